// The exported machines with their exported services, on the in-memory network.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, SimulatedClock, toPromise, waitFor } from 'xstate';
import * as library from '../../dist/index.js';
import { until } from '../support/programs.js';
import { assertFields, cellsOf, FLEET } from './support.js';

const { CLASSIC, MINI, SALVO, memoryNetwork, playClassic } = library;
const AT = { host: 'localhost', port: 4444 };
const SHIP_CELLS = FLEET.flatMap(({ cells }) => cells);
const WATER_FIRST = cellsOf(10).reverse();

/** Places `FLEET`, fires at `targets` in order, and keeps the views that it is shown. */
function captainFor(targets) {
  const captain = {
    shown: [],
    learned: [],
    place: async () => FLEET,
    aim(view, named) {
      captain.shown.push(view);
      return targets[view.theirs.shots.length + named.length];
    },
    learn: (view) => captain.learned.push(view),
  };
  return captain;
}

test('the three rule sets', () => {
  const fleet = FLEET.map(({ name, cells }) => ({ name, length: cells.length }));
  const straight = [
    [0, 1],
    [1, 0],
  ];
  assertFields(CLASSIC, { name: 'classic', size: 10, fleet, directions: straight });
  assertFields(SALVO, { name: 'salvo', size: 10, fleet, directions: straight, hasVolleys: true });
  assertFields(MINI, {
    name: 'mini',
    size: 4,
    fleet: [{ name: 'Ship', length: 3 }],
    directions: [...straight, [1, 1], [1, -1]],
  });
});

test('randomFleet and adaptiveCaptain give a fleet and a shot that the rules allow', () => {
  const captain = library.adaptiveCaptain(Math.random);
  for (const fleet of [library.randomFleet(CLASSIC), captain.place(CLASSIC)]) {
    assert.equal(
      fleet.map(({ name, cells }) => ({ name, length: cells.length })),
      CLASSIC.fleet,
    );
    assert.is(new Set(fleet.flatMap(({ cells }) => cells)).size, 17);
  }
  const [mine, theirs] = [FLEET, []].map((fleet) => ({ fleet, shots: [] }));
  const view = { rules: CLASSIC, player: 1, mine, theirs, moves: [], ending: null };
  assert.ok(cellsOf(10).includes(captain.aim(view, [])));
  assert.type(captain.learn, 'function');
});

test('playClassic takes a network, a captain that learns, and a strategy that waits', async () => {
  const [network, captain] = [memoryNetwork(), captainFor(SHIP_CELLS)];
  const strategy = async (shots) => WATER_FIRST[shots.length];
  const outcomes = await Promise.all([
    playClassic({ meeting: { by: 'host', ...AT }, network, captain }),
    playClassic({ meeting: { by: 'join', ...AT }, network, strategy, fleet: FLEET }),
  ]);
  assert.equal(outcomes, [
    { result: 'won', shots: 17 },
    { result: 'lost', shots: 16 },
  ]);
  const [hit, miss] = [
    { cell: 'A1', result: 'hit' },
    { cell: 'J10', result: 'miss' },
  ];
  assertFields(captain.shown[1], {
    rules: CLASSIC,
    player: 1,
    mine: { fleet: FLEET, shots: [miss] },
    theirs: { fleet: [], shots: [hit] },
    moves: [
      { by: 1, shot: hit },
      { by: 2, shot: miss },
    ],
    ending: null,
  });
  assertFields(captain.learned, [{ ending: { winner: 1, how: 'SUNK' } }]);
});

for (const [code, options] of Object.entries({
  BAD_OPTIONS: { meeting: { by: 'host', ...AT, port: 65_536 } },
  BAD_FLEET: { fleet: [FLEET[0], FLEET[0]] },
  ABORTED: { signal: AbortSignal.abort() },
})) {
  test(`playClassic resolves with ${code}`, async () => {
    const outcome = await playClassic({
      meeting: { by: 'host', ...AT },
      network: memoryNetwork(),
      strategy: () => 'A1',
      ...options,
    });
    assertFields(outcome, { result: 'failed', code });
    assert.type(outcome.reason, 'string');
  });
}

test('a classic snapshot survives JSON, and finds its connection closed', async () => {
  const network = memoryNetwork();
  const machineOn = (...given) => library.classicMachine.provide(library.classicServices(...given));
  const [host, guest] = [
    ['host', machineOn(network, captainFor(SHIP_CELLS))],
    ['join', machineOn(network)],
  ].map(([by, machine]) =>
    createActor(machine, { input: { meeting: { by, ...AT }, fleet: FLEET } }).start(),
  );
  await waitFor(guest, (snapshot) => snapshot.matches('Playing.MyTurn.Aiming'));
  const snapshot = JSON.parse(JSON.stringify(guest.getPersistedSnapshot()));
  host.stop();
  guest.stop();

  const restored = createActor(machineOn(memoryNetwork()), { snapshot }).start();
  assertFields(await toPromise(restored), { result: 'failed', code: 'HUNG_UP' });
  assertFields(restored.getSnapshot().context, { player: 2, received: [{ cell: 'A1' }] });
});

test('a lobby runs a game of salvo for two captains and a spectator', async () => {
  const [network, news] = [memoryNetwork(), []];
  const services = library.lobbyServices(network, { log: (item) => news.push(item) });
  const lobby = createActor(library.lobbyMachine.provide(services), {
    input: { at: AT, forever: false, graceMs: 0, rules: SALVO },
  }).start();
  const client = (input, captain) =>
    createActor(library.miniMachine.provide(library.miniServices(network, captain)), {
      input: { referee: AT, room: '', rulebook: [CLASSIC, SALVO], ...input },
    }).start();
  const spectator = client({ watches: true });
  await waitFor(spectator, (snapshot) => snapshot.matches('Online.Watching'));
  const players = [[...SHIP_CELLS, ...WATER_FIRST], WATER_FIRST].map((targets) =>
    client({ name: 'Sample' }, captainFor(targets)),
  );

  const outputs = await Promise.all([lobby, spectator, ...players].map(toPromise));
  assert.equal(outputs, [null, null, null, null]);
  const [winner, loser] = players.map((player) => player.getSnapshot().context);
  assertFields(winner, {
    player: 1,
    fired: SHIP_CELLS.map((cell) => ({ cell })),
    ending: { won: true, how: 'SUNK' },
  });
  // Its volleys shrink with its fleet: four ships, then three, then one.
  assertFields(loser, {
    player: 2,
    fired: WATER_FIRST.slice(0, 8).map((cell) => ({ cell, result: 'miss' })),
    ending: { won: false, how: 'SUNK' },
  });
  assertFields(news[0], { kind: 'seated', player: 1 });
});

test('a match with its own services relays a shot, and forfeits after `moveTimeMs`', async () => {
  const [network, clock] = [memoryNetwork(), new SimulatedClock()];
  const { actors, dispatch } = library.matchServices(network);
  const match = createActor(library.matchMachine.provide({ actors }), {
    input: { number: 1, graceMs: 0, rules: MINI, moveTimeMs: 5000 },
    clock,
  });
  match.on('dispatch', dispatch);
  match.start();
  let seated = 0;
  network.listen(AT, {
    listening: () => undefined,
    connected: (connection) =>
      match.send({ type: 'sit', from: ++seated, connection, token: `t${seated}` }),
  });
  const [one] = [1, 2].map(() => {
    const player = { heard: '' };
    network.connect(AT, {
      connected(connection) {
        player.say = (text) => network.write(connection, `${text}\n`);
        const data = (bytes) => (player.heard += bytes);
        network.read(connection, { data, closed: () => network.close(connection) });
        player.say('PLACE:A1:B2:C3');
      },
    });
    return player;
  });
  await until(() => one.heard.includes('TURN:1\n'));
  one.say('FIRE:B2');
  await until(() => one.heard.includes('HIT:1:B2\nTURN:2\n'));
  clock.increment(5000);
  await until(() => one.heard.includes('GAME OVER:1:FORFEIT\n'));
  assertFields(await toPromise(match), { wasPlayed: true });
});

test('nodeNetwork opens a real port', async () => {
  let close;
  const port = await new Promise((listening, failed) => {
    close = library.nodeNetwork().listen({ host: '127.0.0.1', port: 0 }, { listening, failed });
  });
  close();
  assert.ok(port > 0);
});

test.run();
