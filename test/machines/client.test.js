import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor } from 'xstate';
import { captainOf } from '../../dist/game/captain.js';
import { seededRandom } from '../../dist/game/random.js';
import { miniOptimum } from '../../dist/game/strategies/mini.js';
import { miniServices } from '../../dist/io/network/mini-services.js';
import { wiretap } from '../../dist/io/network/wiretap.js';
import { captainService } from '../../dist/machines/player/captain.js';
import { clientMachine } from '../../dist/machines/client/machine.js';
import { seatMachine } from '../../dist/machines/client/seat.js';
import { REFUSED } from '../support/classic.js';
import { assertEveryTransitionTaken } from '../support/machines.js';
import { startMini } from '../support/mini.js';
import { REFEREE, startReferee } from '../support/referee.js';
import './client-lounge.js';
import './client-rules.js';

const computer = (seed) => captainOf(miniOptimum, seededRandom(seed));

function seated() {
  const client = startMini();
  client.connect('SEAT:1:key');
  assert.is(client.sent(), 'JOIN');
  return client;
}

function placed(...lines) {
  const client = seated();
  client.place('A1 B2 C3');
  assert.is(client.sent(), 'PLACE:A1:B2:C3');
  client.hear(...lines);
  return client;
}

test('a ship that the referee refuses is asked for again', () => {
  const client = placed('ERROR:NOPE');
  assert.equal(
    [client.state(), client.captain.input.wants, client.context().notice.reason],
    ['Online.Placing', 'ship', 'The referee says: NOPE'],
  );
});

test('it fires only in turn, never twice at a cell, and again after a refusal', () => {
  const client = placed('TURN:2');
  client.actor.send({ type: 'shoot', text: 'D4' });
  client.hear('TURN:2', 'MISS:2:D4', 'TURN:1');
  client.shoot('B1');
  client.hear('HIT:1:B1', 'TURN:2', 'HIT:2:A1', 'TURN:1');
  client.shoot('B1');
  assert.match(client.context().notice.reason, 'already fired at B1');
  client.shoot('B2');
  client.hear('ERROR:ODD:Try again.');
  client.shoot('b3');
  assert.is(client.sent(), 'FIRE:B1 FIRE:B2 FIRE:B3');
});

const ENDINGS = {
  'the reveal and the close': [
    (client) => (client.hear('GAME OVER:1:SUNK', 'REVEAL:B1:B2:B3'), client.drop()),
    ['B1', 'B2', 'B3'],
  ],
  'a second with no reveal': [(client) => client.wait(1000), null],
  'the close': [(client) => client.drop(), null],
  'a shutdown': [(client) => client.hear('ERROR:SHUTDOWN'), null],
};
for (const [name, [end, theirShip]] of Object.entries(ENDINGS)) {
  test(`after GAME OVER, ${name} ends the game with its result`, () => {
    const client = placed('TURN:1', 'GAME OVER:2:FORFEIT');
    end(client);
    assert.equal([client.state(), client.output(), client.wire.running], ['GameOver', null, []]);
    assert.equal(
      [client.context().ending, client.context().theirShip],
      [{ won: false, how: 'FORFEIT' }, theirShip],
    );
  });
}

test('a drop after the third hit needs no referee to tell the result', () => {
  const client = placed('TURN:2', 'HIT:2:A1', 'HIT:2:B2', 'HIT:2:C3');
  client.drop();
  assert.equal(client.context().ending, { won: false, how: 'SUNK' });
});

test("the opponent's absence is shown until they are back", () => {
  const client = placed('TURN:1', 'AWAY:2', 'MISS:1:A1');
  assert.is(client.context().notice.kind, 'away');
  client.hear('BACK:2');
  assert.is(client.context().notice.kind, 'back');
});

test('on resuming, a lost shot is fired again and old ones are not counted twice', () => {
  const client = placed('TURN:1', 'MISS:1:D4', 'MISS:2:D4', 'TURN:1');
  client.shoot('A1');
  client.sent();
  client.drop();
  assert.is(client.context().notice.kind, 'dropped');
  client.connect('SEAT:1:key', 'PLACED:A1:B2:C3', 'MISS:1:D4', 'MISS:2:D4', 'TURN:1');
  assert.equal([client.sent(), client.context().fired.length], ['RESUME:key FIRE:A1', 1]);
});

test('after a resume, no shot is asked for in a turn that is not ours', () => {
  const client = placed();
  client.drop();
  client.connect('SEAT:1:key', 'PLACED:A1:B2:C3', 'TURN:1');
  client.shoot('D1');
  client.hear('ERROR:ALREADY_PLACED');
  assert.is(client.state(), 'Online.MyTurn.AwaitingAnswer');
  client.drop();
  client.connect('SEAT:1:key', 'MISS:1:D1');
  assert.equal([client.state(), client.captain.running], ['Online.CatchingUp', []]);
  client.hear('TURN:2');
  assert.is(client.sent(), 'RESUME:key PLACE:A1:B2:C3 FIRE:D1 RESUME:key');
  client.drop();
  client.connect('SEAT:1:key');
  assert.equal([client.state(), client.context().notice.kind], ['Online.TheirTurn', 'resumed']);
});

test('the computer gives up against a referee that refuses every ship, or every shot', () => {
  for (const lines of [[], ['TURN:1']]) {
    const client = startMini({ captain: captainService(computer(1)) });
    client.connect('SEAT:1:key', ...lines, ...Array(21).fill('ERROR:NO:Never.'));
    assert.is(client.output().reason, 'The referee says: Never.');
  }
});

test('before the game, the ship is sent again, at a new seat if the old one was freed', () => {
  const client = placed();
  client.drop();
  client.connect('ERROR:BAD_TOKEN');
  client.wait(250);
  client.connect('SEAT:2:other');
  assert.equal([client.sent(), client.context().player], ['RESUME:key JOIN PLACE:A1:B2:C3', 2]);
  assert.is(client.context().notice.kind, 'reseated');
  client.drop();
  client.connect('SEAT:2:other', 'PLACED:A1:B2:C3', 'ERROR:ALREADY_PLACED');
  assert.is(client.state(), 'Online.Waiting');
});

test('a resume that the referee never read is tried again, with the same token', () => {
  const client = placed('TURN:2');
  client.drop();
  for (const code of ['TIMEOUT', 'FULL']) {
    client.connect(`ERROR:${code}`);
    client.wait(250);
  }
  client.connect('SEAT:1:key');
  assert.is(client.sent(), 'RESUME:key RESUME:key RESUME:key');
});

test('a client that is replaced by its own late attempt resumes, and by another does not', () => {
  const client = placed('TURN:2');
  client.drop();
  client.connect();
  client.wait(5250);
  client.connect('SEAT:1:key', 'ERROR:REPLACED');
  client.wait(250);
  assert.is(client.output(), undefined);
  client.connect('SEAT:1:key', 'ERROR:REPLACED');
  assert.is(client.output().code, 'REFUSED');
});

function pinging() {
  const client = startMini();
  client.connect('RULES:mini', 'SEAT:1:key');
  assert.is(client.sent(), 'JOIN PING');
  return client;
}

test('it sends PING every 5 s, and only to a referee that has said RULES', () => {
  const solo = startMini({}, { pings: false });
  solo.connect('RULES:mini', 'SEAT:1:key');
  const clients = [pinging(), seated(), solo];
  for (const client of clients) client.wait(20_000);
  assert.equal(
    clients.map((client) => client.sent()),
    ['PING PING PING PING', '', 'JOIN'],
  );
  clients[0].drop();
  clients[0].connect('SEAT:1:key');
  assert.is(clients[0].sent(), 'RESUME:key');
});

test('after a first PONG, 15 s without a line is a drop', () => {
  const client = pinging();
  for (const hear of [
    () => client.hear('PONG'),
    () => client.hear('AWAY:2'),
    () => client.wire.send('unknownLine'),
  ]) {
    hear();
    client.wait(14_950);
  }
  assert.is(client.wire.running.length, 1);
  client.wait(300);
  assert.equal(
    [client.context().notice.kind, client.wire.running, client.dial.input.port],
    ['dropped', [], 4444],
  );
});

test('a suspended client says PAUSE, and neither side waits for the other until it goes on', () => {
  const client = pinging();
  client.hear('PONG');
  client.actor.send({ type: 'suspending' });
  client.hear('PONG', 'AWAY:2');
  client.wait(60_000);
  client.actor.send({ type: 'continued' });
  assert.is(client.sent(), 'PAUSE PING');
});

const ATTEMPTS = {
  refused: (client) => client.dial.input && client.dial.send(REFUSED),
  unanswered: () => undefined,
  'hung up on': (client) => client.dial.input && (client.connect(), client.wire.send('closed')),
  ignored: (client) => client.dial.input && client.connect(),
};
for (const [name, attempt] of Object.entries(ATTEMPTS)) {
  test(`when ${name}, resuming goes on for 30 s and a first connection fails`, () => {
    for (const [client, code] of [
      [placed('TURN:1'), 'LOST'],
      [startMini(), 'NO_REFEREE'],
    ]) {
      if (code === 'LOST') client.drop();
      let waitedMs = 250;
      for (; attempt(client), !client.output(); waitedMs += 350) client.wait(350);
      assert.is(client.output().code, code);
      assert.match(client.output().reason, 'ref:4444');
      assert.ok(
        code === 'LOST' ? waitedMs >= 30_000 && waitedMs < 30_400 : waitedMs < 10_700,
        `${waitedMs} ms`,
      );
    }
  });
}

const FAILURES = [
  [
    'LOST',
    seated,
    (client) => (
      client.drop(),
      client.wait(25_000),
      client.dial.send(REFUSED),
      client.wait(4650),
      client.dial.send(REFUSED),
      client.wait(100)
    ),
  ],
  ['REFUSED', () => startMini(), (client) => client.connect('ERROR:FULL:The referee is full.')],
  [
    'REFUSED',
    () => placed('TURN:1'),
    (client) => (client.drop(), client.connect('ERROR:BAD_TOKEN')),
  ],
  ['REFUSED', placed, (client) => client.hear('ERROR:SHUTDOWN:Bye.')],
  ['FLOOD', seated, (client) => client.wire.send('overflowed')],
  ['NO_INPUT', seated, (client) => client.captain.send({ type: 'giveUp', reason: 'No.' })],
  [
    'NO_INPUT',
    () => placed('TURN:1'),
    (client) => client.captain.send({ type: 'giveUp', reason: 'No.' }),
  ],
  ['NO_ANSWER', () => placed('TURN:1'), (client) => (client.shoot('A1'), client.wait(60_000))],
];
for (const [index, [code, begin, act]] of FAILURES.entries()) {
  test(`failure ${index + 1} is ${code}, and closes the connection`, () => {
    const client = begin();
    act(client);
    assert.equal([client.state(), client.output().code, client.wire.running], ['Failed', code, []]);
  });
}

test('the computer gives up against a referee that never ends the game', () => {
  const client = startMini({ captain: captainService(computer(1)) });
  client.connect('SEAT:1:key', 'TURN:1');
  while (!client.output()) client.hear(`MISS:1:${client.context().volley}`, 'TURN:1');
  assert.equal([client.context().fired.length, client.output().code], [16, 'NEVER_ENDS']);
});

/** Two computers play, and `victim` loses its connection at its `cutAt`th read or write. */
function playWithCut(victim, cutAt) {
  const { clock, lan } = startReferee({ forever: true });
  let records = 0;
  const clients = [0, 1].map((index) => {
    const record = ({ connection }) =>
      index === victim && ++records === cutAt && lan.cut(connection);
    const network = wiretap(lan.attach(`10.0.0.${index}`), { record });
    const machine = clientMachine.provide(miniServices(network, computer(index)));
    const client = createActor(machine, { input: { referee: REFEREE, room: '' }, clock }).start();
    clock.advance(10);
    return client;
  });
  clock.advance(100_000);
  const views = clients.map((client) => client.getSnapshot().context);
  return {
    records,
    outcome: views.map(({ fired, ending, failure }) => ({ fired, ending, failure })),
  };
}

test('a connection cut at any point after SEAT resumes, and the game is the same', () => {
  for (const victim of [0, 1]) {
    const { records, outcome } = playWithCut(victim, 0);
    assert.ok(records > 12 && outcome[0].ending.won !== outcome[1].ending.won);
    // Player 1's first five records come before the opponent does, when a drop frees the seat.
    for (let cutAt = victim === 0 ? 6 : 2; cutAt <= records; cutAt++)
      assert.equal(playWithCut(victim, cutAt).outcome, outcome, `cut ${cutAt}`);
  }
});

test('a resume tells of shots at any stage of the game, and none counts before the ship is in', () => {
  const early = seated();
  early.hear('HIT:2:A1');
  assert.equal(early.context().game.moves, []);
  const client = placed('MISS:2:D1', 'HIT:1:A1', 'TURN:1');
  client.drop();
  client.connect('SEAT:1:key', 'HIT:2:B2', 'TURN:1');
  client.captain.send({ type: 'giveUp', reason: 'Enough.' });
  assert.equal([client.context().game.moves.length, client.output().reason], [3, 'Enough.']);
});

test('a restored client resumes its seat, and still gives up in time', () => {
  const client = placed('TURN:1');
  client.restore();
  client.wait(60_000);
  client.drop();
  client.restore();
  client.connect('SEAT:1:key', 'TURN:1');
  client.shoot('D4');
  assert.is(client.sent(), 'RESUME:key FIRE:D4');
  client.drop();
  client.restore();
  client.wait(30_000);
  assert.is(client.output().code, 'LOST');
});

test('a result that was inferred waits for the fleet', () => {
  const client = placed('HIT:1:A1', 'HIT:1:A2', 'HIT:1:A3');
  client.drop();
  client.connect('SEAT:1:key', 'REVEAL:A1:A2:A3');
  assert.equal(
    [client.context().ending.won, client.context().theirShip],
    [true, ['A1', 'A2', 'A3']],
  );
});

test('the close after a result is no drop, and a resignation then comes too late', () => {
  const client = placed('TURN:1', 'GAME OVER:2:FORFEIT');
  const seat = client.actor.getSnapshot().children.seat;
  client.actor.send({ type: 'resign' });
  client.drop();
  assert.equal([seat.getSnapshot().value, client.state()], ['Closed', 'GameOver']);
});

test('a result that was inferred outlasts a second drop', () => {
  const client = placed('HIT:1:A1', 'HIT:1:A2', 'HIT:1:A3');
  client.drop();
  client.connect('SEAT:1:key');
  client.drop();
  assert.equal([client.state(), client.context().ending.won], ['GameOver', true]);
});

test('these tests take every transition', () => {
  [clientMachine, seatMachine].forEach(assertEveryTransitionTaken);
});

test.run();
