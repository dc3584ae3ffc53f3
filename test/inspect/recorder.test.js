// The strongest form of "no secret leaks": change every secret, and the stream stays the same.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, createMachine, fromCallback, SimulatedClock } from 'xstate';
import { seededRandom } from '../../dist/game/random.js';
import { Journal } from '../../dist/inspect/journal.js';
import { recordInto } from '../../dist/inspect/recorder.js';
import { appOn } from '../../dist/io/app/services.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
import { miniServices } from '../../dist/io/network/mini-services.js';
import { lobbyServices } from '../../dist/io/network/referee-services.js';
import { wiretap } from '../../dist/io/network/wiretap.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { memberMachine } from '../../dist/machines/client/member.js';
import { lobbyMachine } from '../../dist/machines/referee/lobby.js';
import { planOn } from '../../dist/machines/app/plan.js';
import { JumpingClock } from '../../dist/io/jumping-clock.js';
import { parseLoungeRequest } from '../../dist/protocol/refereed.js';
import { SimulatedLan } from '../../dist/simulation/network.js';

const REFEREE = { host: '192.0.2.1', port: 4444 };
const [DOWN, RIGHT] = [
  [1, 0],
  [0, 1],
].map((step) => ({ type: 'arrow', step }));
const SPACE = { type: 'space' };

function watch(program) {
  const journal = new Journal(program);
  const varying = ['timeMs', 'session', 'parentSession', 'rootSession'];
  const text = () =>
    JSON.stringify(journal.since(0).entries, (key, value) =>
      varying.includes(key) ? undefined : value,
    );
  return { ...recordInto(journal, program), entries: () => JSON.parse(text()) };
}

/** The application, for a player who places by hand. */
function startApp(wire, seed, network, options) {
  const listeners = [];
  const keyboard = fromCallback(({ sendBack }) => {
    listeners.push(sendBack);
    return () => listeners.splice(listeners.indexOf(sendBack), 1);
  });
  const tokenStore = fromCallback(({ sendBack }) => sendBack({ type: 'claimed', token: null }));
  const machine = appOn({ network, store: EMPTY_STORE }, keyboard).provide({
    actors: { tokenStore },
  });
  const plan = { ...planOn(wire), seed, placesByHand: true };
  const input = { start: { at: 'game', plan }, entropy: 1, isInteractive: true, hasScreen: true };
  const actor = createActor(machine, { ...options, id: 'app', input }).start();
  return { actor, send: (key) => listeners.at(-1)(key) };
}

/** A game in which Player 1 misses, drops and resumes, and then wins by forfeit. */
function miniGame({ keys, theirShip, secret }) {
  const clock = new JumpingClock();
  const lan = new SimulatedLan(clock, seededRandom(1));
  const [referee, client] = [watch('referee'), watch('mini')];
  const options = { clock, inspect: referee.inspect };
  const newSecret = () => `${secret}${clock.now()}`;
  const network = wiretap(lan.attach(REFEREE.host), referee);
  const lobby = lobbyMachine.provide(
    lobbyServices(network, { newSecret, inspect: referee.inspect }),
  );
  const settings = { at: REFEREE, forever: false, graceMs: 5000 };
  createActor(lobby, { ...options, id: 'lobby', input: settings }).start();
  const join = (network, inspect) => {
    clock.advance(100);
    const wire = { kind: 'refereed', address: REFEREE, room: secret };
    const app = startApp(wire, 1, network, { clock, inspect });
    clock.advance(100);
    return app;
  };
  const me = join(wiretap(lan.attach('192.0.2.2'), client), client.inspect);
  const them = join(lan.attach('192.0.2.3'));
  for (const key of keys) me.send(key);
  them.send({ type: 'line', text: theirShip });
  clock.advance(100);
  me.send({ type: 'line', text: 'A1' });
  clock.advance(100);
  lan.cut(client.entries().find(({ trigger }) => trigger === 'connected').event.connection);
  clock.advance(1000);
  them.actor.stop();
  clock.advance(10_000);
  assert.equal(me.actor.getSnapshot().value, { Session: 'Result' });
  return { referee: referee.entries(), client: client.entries() };
}

const GAME = { keys: [SPACE, SPACE], theirShip: 'B1 B2 B3', secret: 'aaaa' };

test('the mini streams do not depend on the ships, the keys that placed them, or the tokens', () => {
  const keys = [DOWN, DOWN, RIGHT, SPACE, RIGHT, SPACE];
  assert.equal(miniGame({ keys, theirShip: 'd4 c4 b4', secret: 'bbbbbb' }), miniGame(GAME));
});

/** Some chat in the lounge, and a challenge that is accepted. */
function evening({ names: [one, two], text, secret }) {
  const { clock, lan, referee } = watchedReferee(secret);
  const client = watch('mini');
  const [first, second] = [one, two].map((name) => {
    clock.advance(100);
    const machine = memberMachine.provide(miniServices(wiretap(lan.attach('192.0.2.2'), client)));
    const input = { referee: REFEREE, name, key: null };
    return createActor(machine, { clock, inspect: client.inspect, id: 'member', input }).start();
  });
  for (const [member, line] of [
    [first, `SAY:${text}`],
    [first, `TELL:${two}:${text}`],
    [first, `CHALLENGE:${two}`],
    [second, `ACCEPT:${one}`],
  ]) {
    clock.advance(100);
    member.send({ type: 'ask', message: parseLoungeRequest(line) });
  }
  clock.advance(100);
  return { referee: referee.entries(), client: client.entries() };
}

test("the lounge's streams do not depend on the names, the chat or the tokens", () => {
  const streams = evening({ names: ['Ann', 'Bob'], text: 'hello', secret: 'aaaa' });
  assert.equal(evening({ names: ['Cy', 'Dee'], text: 'A1', secret: 'bb' }), streams);
  for (const entries of Object.values(streams))
    assert.ok(entries.some(({ text }) => text === 'PLAY:•••'));
});

test('each secret message is there, masked', () => {
  for (const entries of Object.values(miniGame(GAME))) {
    const lines = entries.map(({ text }) => text);
    for (const line of [
      'SEAT:1:•••',
      'PLACE:•••',
      'RESUME:•••',
      'PLACED:•••',
      'REVEAL:•••',
      'MISS:1:A1',
    ]) {
      assert.ok(lines.includes(line), line);
    }
  }
});

test("a seated connection's lines belong to its match, also after it resumes", () => {
  const { referee } = miniGame(GAME);
  const matchOf = (text) => referee.find((entry) => entry.text === text).match;
  assert.equal(['JOIN:•••', 'FIRE:A1', 'PLACED:•••'].map(matchOf), [
    undefined,
    'match-1',
    'match-1',
  ]);
});

function arranging(seed, keys) {
  const { inspect, entries } = watch('classic');
  const clock = new JumpingClock();
  const network = new SimulatedLan(clock, seededRandom(1)).attach('192.0.2.2');
  const wire = { kind: 'classic', meeting: { by: 'host', host: '0.0.0.0', port: 5000 } };
  const app = startApp(wire, seed, network, { inspect, clock });
  for (const key of [...keys, { type: 'enter' }]) app.send(key);
  assert.ok(app.actor.getSnapshot().matches('Session.Playing'));
  return entries();
}

test('the classic stream does not depend on the seed, the fleet or the keys that arranged it', () => {
  const keys = [{ type: 'tab' }, DOWN, RIGHT, { type: 'character', text: 's' }];
  assert.equal(arranging(2, keys), arranging(1, []));
});

test('states that are left at once are recorded, in order', () => {
  const { inspect, entries } = watch('classic');
  const input = { meeting: { by: 'join', host: '127.0.0.1', port: 5000 }, fleet: [] };
  const game = createActor(peerMachine, { input, inspect, clock: new JumpingClock() }).start();
  game.send({ type: 'connected', connection: 1, host: '127.0.0.1' });
  game.send({ type: 'FIRE', cell: 'B7', line: 'FIRE:B7' });
  game.stop();
  const steps = entries().filter(({ kind, name }) => kind === 'step' && name === 'classic');
  assert.equal(
    steps.map(({ trigger, arrows }) => [trigger, ...arrows.flat()].join(' ')),
    [
      'always Starting Joining',
      'connected Joining Playing',
      'always Playing.Placing Playing.TheirTurn',
      'FIRE Playing.TheirTurn Playing.Answered',
      'always Playing.Answered Playing.MyTurn',
      'stop',
    ],
  );
  assert.is(steps.at(-1).state.status, 'stopped');
});

test('our own broadcast is told from that of another client, on this machine or on the same port', () => {
  const journal = new Journal('classic');
  const { record } = recordInto(journal, 'classic', (host) => host === '192.0.2.1');
  for (const [direction, host, port] of [
    ['out', '192.0.2.255', 5001],
    ['in', '192.0.2.1', 5001],
    ['in', '192.0.2.1', 5002],
    ['in', '192.0.2.2', 5001],
  ]) {
    record({ channel: 'udp', direction, peer: `${host}:4000`, bytes: `NEW PLAYER:${port}` });
  }
  assert.equal(
    journal.since(0).entries.map(({ direction }) => direction),
    ['out', 'echo', 'in', 'in'],
  );
});

/** A referee whose wire and machines are recorded. */
function watchedReferee(secret) {
  const clock = new JumpingClock();
  const lan = new SimulatedLan(clock, seededRandom(1));
  const referee = watch('referee');
  const { inspect } = referee;
  let secrets = 0;
  const network = wiretap(lan.attach(REFEREE.host), referee);
  const services = lobbyServices(network, { newSecret: () => secret + ++secrets, inspect });
  const input = { at: REFEREE, forever: true, graceMs: 5000 };
  createActor(lobbyMachine.provide(services), { clock, inspect, id: 'lobby', input }).start();
  return { clock, lan, referee };
}

test('all that happens in an idle match and an idle lounge is marked as a heartbeat', () => {
  const { clock, lan, referee } = watchedReferee('aaaa');
  const client = watch('mini');
  const network = wiretap(lan.attach('192.0.2.2'), client);
  const options = { clock, inspect: client.inspect };
  clock.advance(100);
  startApp({ kind: 'refereed', address: REFEREE, room: '' }, 1, network, options);
  const input = { referee: REFEREE, name: 'Ann', key: null };
  createActor(memberMachine.provide(miniServices(network)), { ...options, input }).start();
  clock.advance(1000);
  const before = [referee, client].map((side) => side.entries().length);
  clock.advance(30_000);
  for (const [index, side] of [referee, client].entries()) {
    const idle = side.entries().slice(before[index]);
    assert.ok(idle.length >= 24);
    assert.equal(
      idle.filter(({ isHeartbeat }) => !isHeartbeat),
      [],
    );
  }
});

test('a PING that is a mistake is no heartbeat: as a first line, from a spectator, or in a classic game', () => {
  for (const [program, bytes, expected] of [
    ['referee', 'PING\n', [false]],
    ['referee', 'JOIN\nPING\nPAUSE\n', [false, true, false]],
    ['referee', 'WATCH\nPING\n', [false, false]],
    ['classic', 'FIRE:A1\nPING\n', [false, false]],
  ]) {
    const recorder = watch(program);
    recorder.record({ channel: 'tcp', direction: 'in', peer: 'a:1', connection: 1, bytes });
    assert.equal(
      recorder.entries().map(({ isHeartbeat }) => isHeartbeat === true),
      expected,
    );
  }
});

const verdictsIn = (entries) =>
  entries.flatMap(({ trigger, verdict }) => (verdict ? `${trigger} ${verdict}` : []));

test('in a fair game nothing is refused, and only the rules that a resume repeats are ignored', () => {
  assert.equal(Object.values(miniGame(GAME)).flatMap(verdictsIn), ['RULES ignored']);
});

test('a shot or a line that a classic client turns down is marked', () => {
  const { inspect, entries } = watch('classic');
  const input = { meeting: { by: 'join', host: '127.0.0.1', port: 5000 }, fleet: [] };
  const game = createActor(peerMachine, { input, inspect, clock: new JumpingClock() }).start();
  const shot = { type: 'FIRE', cell: 'B7', line: 'FIRE:B7' };
  game.send(shot);
  game.send({ type: 'connected', connection: 1, host: '127.0.0.1' });
  game.send(shot);
  game.send({ type: 'shoot', text: 'Z9' });
  game.send({ type: 'shoot', text: 'A1' });
  game.send(shot);
  assert.equal(verdictsIn(entries()), ['FIRE ignored', 'shoot refused', 'FIRE refused']);
});

test('a timer that no transition takes is not shown', () => {
  const [clock, recorder] = [new SimulatedClock(), watch('classic')];
  const machine = createMachine({
    id: 'waiter',
    after: { 10: { guard: () => false }, 20: { guard: () => true } },
  });
  createActor(machine, { clock, inspect: recorder.inspect }).start();
  clock.increment(20);
  const triggers = recorder.entries().flatMap(({ trigger }) => trigger ?? []);
  assert.equal(triggers, ['start', 'after 20']);
});

test.run();
