import { readdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BotFault } from '../../dist/io/processes/bot.js';
import { createActor, toPromise, waitFor } from 'xstate';
import { seededRandom } from '../../dist/game/random.js';
import * as library from '../../dist/index.js';
import { MemoryLan } from '../../dist/io/network/memory.js';
import { FLEET } from '../support/fleet.js';
import { launch, resultsOf, stopPrograms } from '../support/programs.js';

const {
  classicMachine,
  classicServices,
  CLASSIC,
  memoryNetwork,
  nodeNetwork,
  openCells,
  playClassic,
  randomFleet,
  STRATEGIES,
} = library;
const [HOST, JOIN] = ['host', 'join'].map((by) => ({ by, host: 'localhost', port: 5000 }));
const sweep = (shots) => openCells(10, shots)[0];

test.after.each(stopPrograms);

/** The host plays with `options`. Gives both outcomes, once nothing is left open. */
async function hostWith(options) {
  const lan = new MemoryLan();
  const common = { network: lan.attach('127.0.0.1'), strategy: sweep, fleet: FLEET };
  const outcomes = await Promise.all([
    playClassic({ ...common, meeting: HOST, ...options }),
    playClassic({ ...common, meeting: JOIN }),
  ]);
  await nextTurn();
  assert.is(lan.openSockets, 0);
  assert.not.match(process.getActiveResourcesInfo().join(), /Timeout|TCP|UDP/);
  return outcomes;
}

test('two calls on one memory network play a whole game, whichever is made first', async () => {
  const result = (word, shots) => ({ result: word, shots });
  assert.equal(await hostWith({}), [result('won', 42), result('lost', 41)]);
  const network = memoryNetwork();
  const games = [JOIN, HOST].map((meeting) =>
    playClassic({ network, meeting, strategy: sweep, fleet: FLEET }),
  );
  assert.equal(await Promise.all(games), [result('lost', 41), result('won', 42)]);
});

test('two searches on one memory network find each other', async () => {
  const options = { network: memoryNetwork(), strategy: sweep, gamePort: 5000 };
  const meeting = { by: 'search', host: '10.0.0.255', port: 4000 };
  const games = [1, 60_000].map((listenMs) => playClassic({ ...options, meeting, listenMs }));
  assert.equal((await Promise.all(games)).map(({ result }) => result).sort(), ['lost', 'won']);
});

test('a strategy may answer later, and what it does to its list changes nothing', async () => {
  async function vandal(shots) {
    const cell = sweep(shots);
    for (const shot of shots) shot.result = 'gameOver';
    shots.length = 0;
    await nextTurn();
    return cell;
  }
  assert.equal(await hostWith({ strategy: vandal }), await hostWith({}));
});

const ship = (cells, name = 'Raft') => ({ name, cells: cells.match(/\S+/g) ?? [] });
const FAULTS = [
  [{ strategy: () => JSON.parse('') }, 'NO_SHOT', /strategy failed: SyntaxError/],
  [{ strategy: () => Promise.reject(new Error('no\nluck')) }, 'NO_SHOT', /no\\x0aluck/],
  [{ strategy: () => Promise.reject(new BotFault('resigned')) }, 'NO_SHOT', /^The bot resigned\.$/],
  [{ strategy: () => Promise.reject(Object.create(null)) }, 'NO_SHOT', /has no text/],
  [{ strategy: () => undefined }, 'NO_SHOT', /"undefined" is not a cell/],
  [{ strategy: async () => 'K1' }, 'NO_SHOT', /off the grid/],
  [{ strategy: () => 'J1' }, 'NO_SHOT', /already fired at J1/],
  [{ strategy: undefined }, 'NO_SHOT', /strategy is missing/],
  [{ fleet: 5 }, 'BAD_OPTIONS', /could not be played/],
  [{ meeting: { ...HOST, port: 70_000 } }, 'BAD_OPTIONS', /port "70000"/],
  [{ meeting: { ...HOST, by: 'luck' } }, 'BAD_OPTIONS', /search, host or join/],
  [{ meeting: undefined }, 'BAD_OPTIONS', /meeting is missing/],
  [{ gamePort: -1 }, 'BAD_OPTIONS', /port "-1"/],
  [{ fleet: [ship('J9 J10 J11')] }, 'BAD_FLEET', /"Raft" is off the grid at "J11"/],
  [{ fleet: [ship('A1 A2'), ship('A2 B2', 'Tub')] }, 'BAD_FLEET', /"Tub" overlaps "Raft"/],
  [{ fleet: [ship('A1 B2')] }, 'BAD_FLEET', /not a straight line/],
  [{ fleet: [ship('A1 A3')] }, 'BAD_FLEET', /not a straight line/],
  [{ fleet: [ship('A1 A1')] }, 'BAD_FLEET', /not a straight line/],
  [{ fleet: [ship('')] }, 'BAD_FLEET', /has no cell/],
  [{ fleet: [ship('A1', 'Raft\nFIRE:A1')] }, 'BAD_FLEET', /control code/],
  [{ fleet: [] }, 'BAD_FLEET', /no ship/],
  [{ signal: AbortSignal.abort('Late.') }, 'ABORTED', /aborted: Late\./],
];
for (const [options, code, reason] of FAULTS) {
  test(`it resolves with ${code} and ${reason}, and leaves nothing open`, async () => {
    const [outcome] = await hostWith(options);
    assert.equal([outcome.result, outcome.code], ['failed', code]);
    assert.match(outcome.reason, reason);
  });
}

test('an abort ends a game whose strategy never answers, and the opponent is hung up on', async () => {
  const stop = new AbortController();
  const strategy = (shots) => (shots.length < 3 ? sweep(shots) : new Promise(() => stop.abort()));
  const outcomes = await hostWith({ strategy, signal: stop.signal });
  assert.equal(
    outcomes.map(({ code }) => code),
    ['ABORTED', 'HUNG_UP'],
  );
});

test('a timer can abort a game in memory', async () => {
  const stop = new AbortController();
  const strategy = (shots) => (setImmediate(() => stop.abort()), sweep(shots));
  assert.is((await hostWith({ strategy, signal: stop.signal }))[0].code, 'ABORTED');
});

test('the real network reports a port that does not exist, and throws nothing', async () => {
  const meeting = { by: 'search', host: '127.255.255.255', port: 0 };
  assert.match(
    (await playClassic({ meeting, strategy: sweep, listenMs: 1 })).reason,
    'no such port',
  );
  for (const call of ['listen', 'connect']) {
    const code = new Promise((failed) =>
      nodeNetwork()[call]({ host: '127.0.0.1', port: 70_000 }, { failed }),
    );
    assert.is(await code, 'ERR_SOCKET_BAD_PORT');
  }
});

test("a captain's fleet must be the one that the rules list", async () => {
  const network = memoryNetwork();
  const play = (meeting, place) =>
    toPromise(
      createActor(classicMachine.provide(classicServices(network, { place, aim: () => 'A1' })), {
        input: { meeting },
      }).start(),
    );
  const [, outcome] = await Promise.all([
    playClassic({ network, meeting: JOIN, strategy: sweep }),
    play(HOST, async () => FLEET.slice(1)),
  ]);
  assert.is(outcome.reason, 'The fleet must have ships of 5, 4, 3, 3, 2 cells.');
  assert.equal(
    randomFleet(CLASSIC, seededRandom(1)).map(({ cells }) => cells.length),
    [5, 4, 3, 3, 2],
  );
});

for (const newNetwork of [memoryNetwork, nodeNetwork]) {
  test(`a game restored on a fresh ${newNetwork.name} finds its connection gone, and ends`, async () => {
    const on = (network) => classicMachine.provide(classicServices(network));
    const network = memoryNetwork();
    const host = playClassic({ network, meeting: HOST, strategy: sweep });
    const guest = createActor(on(network), { input: { meeting: JOIN, fleet: FLEET } }).start();
    await waitFor(guest, (snapshot) => snapshot.hasTag('aiming'));
    const snapshot = JSON.parse(JSON.stringify(guest.getPersistedSnapshot()));
    guest.stop();
    const restored = createActor(on(newNetwork()), { snapshot }).start();
    assert.equal([(await toPromise(restored)).code, (await host).result], ['HUNG_UP', 'failed']);
  });
}

test('a captain places and plays in place of a strategy, and is shown how the game ended', async () => {
  const [network, at, endings] = [memoryNetwork(), { host: 'localhost', port: 5000 }, []];
  const captain = {
    place: (rules) => randomFleet(rules, seededRandom(1)),
    aim: ({ theirs }) => STRATEGIES.easy(theirs.shots, seededRandom(2)),
    learn: ({ ending, player }) => endings.push(ending.winner === player ? 'won' : 'lost'),
  };
  const outcomes = await Promise.all(
    ['host', 'join'].map((by) => playClassic({ meeting: { by, ...at }, network, captain })),
  );
  assert.equal(
    [outcomes.map(({ result }) => result).sort(), endings.sort()],
    [
      ['lost', 'won'],
      ['lost', 'won'],
    ],
  );
});

// Those that take an address are given that of a host.
const EXAMPLES = {
  'adaptive.js': [/^(\{ result: '(won|lost)', shots: \d+ \}\n){8}$/],
  'bot.js': [/^The bot (won|lost) after \d+ shots/, 'joins'],
  'classic.js': [/"MyTurn":"AwaitingAnswer"[^]*"GameOver"\n\{ result: '(won|lost)'/, 'joins'],
  'in-memory.js': [/^hard (won, and the sweep lost|lost, and the sweep won)/],
  'match.js': [/first hears RULES:mini\nSEAT:1[^]*second hears TURN:1/],
  'refereed.js': [/Player 1 (won\.\nPlayer 2 lost|lost\.\nPlayer 2 won)/],
};
test('every example runs', async () => {
  // The bots have tests of their own.
  assert.equal(
    readdirSync('examples').filter((name) => /^(?!wire-).*\.js$/.test(name)),
    Object.keys(EXAMPLES),
  );
  for (const [name, [output, joins]] of Object.entries(EXAMPLES)) {
    const host = joins && launch('cli host 0 --auto --level easy');
    const address = host ? ` 127.0.0.1 ${(await host.says(/TCP port (\d+)/))[1]}` : '';
    const example = await launch(`examples/${name}${address}`).ended();
    assert.equal([example.code, example.stderr], [0, ''], name);
    assert.match(example.stdout, output);
    if (host) assert.not.match(example.stdout, (await resultsOf([host]))[0]);
  }
});

test.run();
