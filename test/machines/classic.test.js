import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor } from 'xstate';
import { captainOf } from '../../dist/game/captain.js';
import { allCells } from '../../dist/game/cell.js';
import { CLASSIC } from '../../dist/game/rules.js';
import { statePath } from '../../dist/inspect/state-name.js';
import { linkMachine } from '../../dist/machines/classic/link.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { captainService } from '../../dist/machines/player/captain.js';
import { delayedEventsOf } from '../../dist/machines/xstate-internals.js';
import {
  ACCEPTED,
  CONNECTED,
  fakeClassic,
  HOST,
  JOIN,
  REFUSED,
  SEARCH,
  startClassic,
} from '../support/classic.js';
import { FLEET, SHIP_CELLS } from '../support/fleet.js';
import { assertEveryTransitionTaken, noteTransitions, start } from '../support/machines.js';

const gunner = (strategy) => captainService(captainOf(strategy, Math.random));

function announced(input) {
  const client = startClassic(input);
  client.wait(30_000);
  client.openPort();
  client.udp.send('announced');
  return client;
}

function asPlayer1(input) {
  const client = announced(input);
  client.port.send(ACCEPTED);
  return client;
}

function asPlayer2(input) {
  const client = startClassic(input);
  client.hear(5001);
  client.dial.send(CONNECTED);
  return client;
}

/** One exchange each way has proven the peer, and our shot at J9 awaits its answer. */
function awaitingAnswer(input) {
  const client = asPlayer2(input);
  client.receive('FIRE:J1\n');
  client.shoot('J9');
  return client;
}

test('an ordinary game passes through the seven states, in order', () => {
  const client = asPlayer1({ fleet: undefined });
  client.captain.send({ type: 'place', fleet: FLEET });
  client.shoot('A1');
  client.receive('MISS:A1\nFIRE:J1\n');
  client.shoot('A2');
  client.receive('GAME OVER:A2\n');
  const seven = /Listening30s|Announcing|AwaitingConnect|Placing|MyTurn|TheirTurn|GameOver/;
  const names = client.snapshots.flatMap(({ value }) => seven.exec(statePath(value)) ?? []);
  assert.is(
    names.filter((name, at) => name !== names[at - 1]).join(' '),
    'Listening30s Announcing AwaitingConnect Placing MyTurn TheirTurn MyTurn GameOver',
  );
});

test('Announcing ends when the datagram has left, and not with time', () => {
  const client = startClassic();
  client.wait(30_000);
  client.openPort();
  client.wait(5000);
  assert.is(client.state(), 'Searching.Offering.Announcing');
  client.udp.send('announced');
  assert.is(client.state(), 'Searching.Offering.AwaitingConnect.JustAnnounced');
});

test('no timer of the search is pending or fires during a game, whichever state it began in', () => {
  const offer = (client) => (client.wait(30_000), client.openPort(), client.udp.send('announced'));
  const accept = (client) => client.port.send(ACCEPTED);
  const dial = (client) => client.dial.send(CONNECTED);
  const hear = (client) => [5001, 5002].forEach((port) => client.hear(port));
  for (const steps of [
    [offer, accept],
    [offer, hear, accept],
    [hear, dial],
  ]) {
    const events = [];
    const inspect = (note) => {
      noteTransitions(note);
      if (note.type === '@xstate.event') events.push(note.event.type);
    };
    const fake = fakeClassic();
    // With no fleet it stays in `Placing`, which has no timer of its own.
    const client = { ...fake, ...start(fake.machine, { meeting: SEARCH }, { inspect }) };
    for (const step of steps) step(client);
    assert.equal([client.state(), delayedEventsOf(client.actor)], ['Playing.Placing', []]);
    events.length = 0;
    client.wait(120_000);
    assert.equal(events, []);
  }
});

test('it listens in silence for 30 s, then announces once in each 30 s', () => {
  const client = startClassic();
  client.wait(29_999);
  assert.is(client.state(), 'Searching.Listening30s');
  assert.is(client.port.running.length, 0);
  client.wait(1);
  assert.equal(client.udp.commands, [], 'not before the port is open');
  client.openPort();
  assert.is(client.state(), 'Searching.Offering.Announcing');
  client.udp.send('announced');
  client.wait(29_999);
  assert.is(client.state(), 'Searching.Offering.AwaitingConnect.Listening');
  assert.equal(client.udp.commands, [{ type: 'NEW PLAYER', port: 5500 }]);
  client.wait(1);
  assert.is(client.udp.commands.length, 2);
});

test('whoever is connected to fires first, and the search closes its sockets', () => {
  const client = asPlayer1();
  assert.is(client.state(), 'Playing.MyTurn.Aiming');
  assert.is(client.udp.running.length + client.port.running.length, 0);
  assert.is(client.written(), '');
  assert.is(asPlayer2().state(), 'Playing.TheirTurn');
});

test('busy ports are skipped, round the end of the range, until none is left', () => {
  const client = startClassic({ gamePort: 6000 });
  client.wait(30_000);
  const tried = new Set();
  while (client.port.input) {
    tried.add(client.port.input.port);
    client.port.send({ type: 'portFailed', code: 'EADDRINUSE' });
  }
  assert.equal([tried.size, Math.min(...tried), Math.max(...tried)], [1001, 5000, 6000]);
  assert.is(client.output().code, 'PORT_FAILED');
});

test('a UDP port that cannot be used is a clear error', () => {
  for (const [code, reason] of [
    ['EADDRINUSE', /4000.*does not share/],
    ['ENETUNREACH', /10.0.0.255.*unreachable/],
    ['EODD', /EODD/],
  ]) {
    const client = startClassic();
    client.udp.send({ type: 'udpFailed', code });
    assert.match(client.output().reason, reason);
  }
});

test("its own announcement is ignored, but not another machine's with the same port", () => {
  const client = announced();
  client.wait(1000);
  client.hear(5500, '10.0.0.1');
  assert.is(client.state(), 'Searching.Offering.AwaitingConnect.Listening');
  client.hear(5500, '10.0.0.2');
  assert.equal([client.dial.input.host, client.dial.input.port], ['10.0.0.2', 5500]);
  assert.is(client.port.running.length, 1, 'the announced port stays open meanwhile');
});

test('of two crossed announcements, the higher port connects, then the higher address', () => {
  for (const [port, host, waitMs] of [
    [5499, '10.0.0.2', 150],
    [5501, '10.0.0.2', 600],
    [5500, '10.0.0.0', 150],
    [5500, '10.0.0.2', 600],
  ]) {
    const client = announced();
    client.hear(5500, '10.0.0.1');
    client.hear(port, host);
    client.wait(waitMs - 1);
    assert.is(client.dial.input, undefined);
    client.wait(1);
    assert.is(client.dial.input.port, port);
    assert.is(client.udp.commands.length, 1, 'with no third announcement');
  }
});

test('in a crowd, it connects to the announcer ranked just before it', () => {
  const client = announced();
  for (const port of [5100, 5400, 5200, 5900]) client.hear(port);
  client.wait(150);
  assert.is(client.dial.input.port, 5400);
});

test('a foreign client that connects during a tie gets its game', () => {
  const client = announced();
  client.hear(5001);
  client.wait(100);
  client.port.send(ACCEPTED);
  assert.is(client.state(), 'Playing.MyTurn.Aiming');
});

for (const [name, begin] of [
  ['listening', startClassic],
  ['offering', announced],
]) {
  test(`dead announcers do not restart the wait while ${name}`, () => {
    const client = begin();
    const resting = () => /(Listening30s|AwaitingConnect.Listening)$/.test(client.state());
    client.wait(10_000);
    for (const port of [5001, 5002, 5002]) client.hear(port);
    client.dial.send(REFUSED);
    assert.is(client.dial.input.port, 5002);
    client.dial.send(REFUSED);
    assert.ok(resting(), 'a doubled datagram is tried once');
    client.hear(5003);
    client.hear(5004);
    client.wait(750);
    assert.is(client.dial.input.port, 5004, 'a host that never answers does not hold up the next');
    client.wait(1000);
    client.hear(5005);
    client.wait(500);
    assert.is(client.dial.input.port, 5005);
    client.wait(1500);
    client.wait(30_000 - 13_750 - 1);
    assert.ok(resting());
    client.wait(1);
    assert.not.ok(resting());
  });
}

test('a wait that ends while a host is being tried is over when that fails', () => {
  const client = startClassic();
  client.wait(29_900);
  client.hear(5001);
  client.wait(200);
  client.dial.send(REFUSED);
  client.wait(200);
  assert.is(client.state(), 'Searching.Offering.OpeningPort');
});

test('a flood of announcements is remembered only up to a limit', () => {
  const client = startClassic();
  for (let port = 5000; port < 5200; port++) client.hear(port);
  assert.is(client.context().heard.length, 64);
});

const STRANGERS = {
  'a port scan': (client) => client.socket.send('closed'),
  'a browser': (client) => client.receive('GET / HTTP/1.1\r\n'),
  'another Player 1': (client) => client.receive('FIRE:A1\n'),
  ...Object.fromEntries(
    ['MISS', 'HIT', 'SUNK', 'GAME OVER'].map((word) => [
      `a stray ${word}`,
      (client) => client.receive(`${word}:A1\n`),
    ]),
  ),
  'a flood': (client) => client.receive('x'.repeat(2000)),
};
for (const [name, visit] of Object.entries(STRANGERS)) {
  test(`${name} costs nothing: the same port reopens, and is soon announced again`, () => {
    const client = asPlayer1();
    client.wait(10_000);
    visit(client);
    client.openPort();
    assert.is(client.socket.running.length, 0);
    assert.equal([client.port.input.port, client.context().notice.kind], [5500, 'stranger']);
    client.wait(1999);
    assert.is(client.udp.commands.length, 1);
    client.wait(1);
    assert.is(client.udp.commands.length, 2);
  });
}

test('a first shot that is never answered is fired again at the real opponent', () => {
  const client = asPlayer1();
  client.shoot('c5');
  client.wait(60_000);
  client.openPort();
  client.port.send(ACCEPTED);
  assert.is(client.written(), 'FIRE:C5\nFIRE:C5\n');
  assert.equal(client.captain.running, []);
});

test('after a host that took someone else, it forgets the other announcers and soon announces', () => {
  const client = startClassic();
  client.hear(5001);
  client.hear(5002);
  client.dial.send(CONNECTED);
  client.socket.send('closed');
  assert.equal([client.state(), client.dial.running], ['Searching.Listening30s', []]);
  client.wait(2000);
  assert.is(client.state(), 'Searching.Offering.OpeningPort');
});

test('Player 2 says so after a minute with no first shot, and keeps waiting', () => {
  const client = asPlayer2();
  client.wait(60_000);
  assert.equal(
    [client.state(), client.context().notice],
    ['Playing.TheirTurn', { kind: 'noFirstShot' }],
  );
  client.receive('FIRE:J1\n');
  assert.equal([client.state(), client.context().notice], ['Playing.MyTurn.Aiming', null]);
});

test('host keeps its port through a stranger, and reports a busy one', () => {
  const client = startClassic({ meeting: HOST });
  client.openPort();
  assert.is(client.state(), 'Hosting.AwaitingJoin');
  client.port.send(ACCEPTED);
  client.socket.send('closed');
  assert.is(client.port.input.port, 5555);
  client.port.send({ type: 'portFailed', code: 'EADDRINUSE' });
  assert.match(client.output().reason, /5555.*in use/);
});

test('join fails when refused, unanswered or hung up on, unless it is patient', () => {
  const attempt = (act, input) => {
    const client = startClassic({ meeting: JOIN, gamePort: undefined, ...input });
    act(client);
    return client.output()?.reason ?? client.state();
  };
  assert.match(
    attempt((client) => client.dial.send(REFUSED)),
    /friend:5000: nothing is listening/,
  );
  assert.match(
    attempt((client) => client.wait(10_000)),
    /did not answer/,
  );
  const hungUp = (client) => (client.dial.send(CONNECTED), client.socket.send('closed'));
  assert.match(attempt(hungUp), /closed the connection/);
  const retry = (client) => (
    client.dial.send(REFUSED),
    client.wait(200),
    client.dial.send(CONNECTED)
  );
  assert.is(attempt(retry, { joinPatienceMs: 1000 }), 'Playing.TheirTurn');
});

test('a bad, off-grid or repeated cell is refused and costs no turn', () => {
  const client = awaitingAnswer();
  client.receive('HIT:J9\nFIRE:J2\n');
  for (const [text, reason] of [
    ['fish', /not a cell/],
    ['K1', /off the grid/],
    ['б7', /"б" names no row.*Latin letters A-J/],
    ['9j', /already fired at J9/],
  ]) {
    client.shoot(text);
    assert.match(client.context().notice.reason, reason);
  }
  client.shoot('j 10');
  assert.is(client.written(), 'MISS:J1\nFIRE:J9\nMISS:J2\nFIRE:J10\n');
});

test('it loses with exactly the specified answers, whatever follows its last', () => {
  const client = asPlayer2();
  const mine = allCells(10).values();
  for (const cell of ['E1', 'E1', 'E2', 'E2', ...SHIP_CELLS.slice(0, 14)]) {
    client.receive(`FIRE:${cell}\n`);
    const { value } = mine.next();
    client.shoot(value);
    client.receive(`MISS:${value}\n`);
  }
  client.receive('FIRE:D3\nrubbish\n');
  const answers = client
    .written()
    .split('\n')
    .filter((text) => !text.startsWith('FIRE'));
  assert.equal(answers.slice(0, 4), ['HIT:E1', 'HIT:E1', 'SUNK:E2:Patrol Boat', 'HIT:E2']);
  assert.equal(answers.slice(-2), ['GAME OVER:D3:Submarine', '']);
  assert.equal(client.output(), { result: 'lost', shots: 18 });
  assert.is(client.socket.running.length, 0);
});

test('GAME OVER wins, even with no line end before the close', () => {
  const client = awaitingAnswer();
  client.receive('GAME OVER:J9:Cruiser');
  client.socket.send('closed');
  assert.equal([client.state(), client.output()], ['GameOver', { result: 'won', shots: 1 }]);
});

const BREACHES = [
  ['hello\x1b[2J\n', 'MALFORMED', '"hello\\x1b[2J"'],
  ['FIRE:A1\n', 'OUT_OF_TURN', '"FIRE:A1"'],
  ['MISS:J9\nMISS:J9\n', 'OUT_OF_TURN', '"MISS:J9"'],
  ['HIT:J8\n', 'WRONG_CELL', '"HIT:J8", but the shot was at J9'],
  ['SUNK:J8\n', 'WRONG_CELL', 'J9'],
  ['GAME OVER:J8\n', 'WRONG_CELL', 'J9'],
  ['x'.repeat(1025), 'FLOOD', '1024 bytes'],
  ['\n'.repeat(70_000), 'FLOOD', 'blank lines'],
];
for (const [bytes, code, words] of BREACHES) {
  test(`${JSON.stringify(bytes.slice(0, 20))} from an opponent ends the game with ${code}`, () => {
    const client = awaitingAnswer();
    client.receive(bytes);
    assert.is(client.output().code, code);
    assert.match(client.output().reason, words);
    assert.is(client.socket.running.length, 0);
  });
}

test('an answer or half a message may take 60 s, or for ever with a timeout of 0; thinking has no limit', () => {
  for (const bytes of ['', 'MISS:J9\nFIRE:']) {
    for (const [answerTimeoutMs, code] of [
      [undefined, 'NO_ANSWER'],
      [0, undefined],
      [Infinity, undefined],
    ]) {
      const client = awaitingAnswer({ answerTimeoutMs });
      client.receive(bytes);
      client.wait(59_999);
      assert.is(client.output(), undefined);
      client.wait(1);
      assert.is(client.output()?.code, code);
    }
  }
  const client = awaitingAnswer();
  client.receive('MISS:J9\n');
  client.wait(300_000);
  assert.equal([client.state(), client.context().notice], ['Playing.TheirTurn', null]);
});

test('a wait that no timer holds is not cut to nothing', () => {
  const delays = [];
  const clock = { setTimeout: (_, delayMs) => delays.push(delayMs), clearTimeout: () => undefined };
  for (const meeting of [SEARCH, JOIN]) {
    const input = {
      meeting,
      fleet: FLEET,
      listenMs: Infinity,
      joinPatienceMs: 2 ** 32,
      answerTimeoutMs: 2 ** 31,
    };
    const actor = createActor(peerMachine, { input, clock }).start();
    for (const event of [CONNECTED, { type: 'FIRE', cell: 'J1' }, { type: 'shoot', text: 'A1' }])
      actor.send(event);
  }
  assert.is(Math.max(...delays), 2 ** 31 - 1);
});

test('a connection that ends is said to be closed, reset or lost, as it was', () => {
  for (const [code, words] of [
    [undefined, 'The opponent closed the'],
    ['ECONNRESET', 'was reset before'],
    ['ETIMEDOUT', 'was lost before'],
  ]) {
    const client = awaitingAnswer();
    client.socket.send({ type: 'closed', code });
    assert.match(client.output().reason, words);
  }
});

test('an announcement that cannot leave is told once, and the search goes on', () => {
  const client = announced();
  client.udp.send({ type: 'unsent', code: 'ENETUNREACH' });
  const { notice } = client.context();
  client.wait(30_000);
  client.udp.send({ type: 'unsent', code: 'ENETUNREACH' }, 'announced');
  assert.is(client.context().notice, notice);
  client.wait(30_000);
  client.hear(5500, '10.0.0.1');
  assert.equal(
    [notice.kind, client.context().notice.kind, client.udp.commands.length],
    ['offline', 'online', 3],
  );
});

test('a host that was given no port takes the next free one', () => {
  const client = startClassic({ meeting: { ...HOST, port: 5000 }, takesAnyPort: true });
  client.port.send({ type: 'portFailed', code: 'EADDRINUSE' });
  assert.is(client.port.input.port, 5001);
});

test('a line cut off by the close is no message', () => {
  const client = awaitingAnswer();
  client.receive('MISS:J9\nFIRE:A1');
  client.socket.send('closed');
  assert.equal([client.output().code, client.context().received.length], ['HUNG_UP', 1]);
});

test('without line ends a pause ends a message; after one, no pause does', () => {
  const client = asPlayer2();
  for (const [bytes, waitMs] of [
    ['FIR', 500],
    ['E:A1', 199],
    ['0', 200],
  ]) {
    client.receive(bytes);
    client.wait(waitMs);
  }
  client.shoot('B1');
  client.receive('SUNK:B1:BattleshipFIRE:B7');
  client.wait(200);
  client.shoot('B2');
  client.receive('MISS:B2\nFIRE:C1');
  client.wait(5000);
  client.receive('0\n');
  assert.is(client.written(), 'MISS:A10\nFIRE:B1\nMISS:B7\nFIRE:B2\nMISS:C10\n');
});

test('a peer with no line ends may stall, or end its last message by closing', () => {
  const stalled = startClassic({ meeting: JOIN });
  stalled.dial.send(CONNECTED);
  stalled.receive('FIRE:');
  stalled.wait(60_200);
  assert.match(stalled.output().reason, '"FIRE:" and never finished');
  const closing = asPlayer1();
  closing.shoot('A1');
  closing.receive('game over:a1');
  closing.socket.send('closed');
  assert.is(closing.output().result, 'won');
});

test('an opponent that survives all 100 cells ends the game', () => {
  const client = asPlayer1();
  for (const cell of allCells(10)) {
    client.shoot(cell);
    client.receive(`MISS:${cell}\nFIRE:J10\n`);
  }
  assert.is(client.output().code, 'NEVER_ENDS');
});

test('a strategy fires by itself, and one that errs ends the game with the reason', () => {
  const outcome = (strategy) => {
    const client = startClassic({ meeting: HOST }, gunner(strategy));
    client.port.send(ACCEPTED);
    return client.output()?.reason ?? client.written();
  };
  assert.is(
    outcome(() => 'B2'),
    'FIRE:B2\n',
  );
  assert.match(
    outcome(() => 'Z2'),
    /chose badly.*off the grid/,
  );
  assert.match(
    outcome(() => JSON.parse('')),
    /strategy failed: SyntaxError/,
  );
});

test('a shot is answered even when the game fails in the same moment', () => {
  const giveUp = gunner(() => 'Z9');
  for (const captain of [giveUp, undefined]) {
    const client = startClassic({ meeting: JOIN }, captain);
    client.dial.send(CONNECTED);
    client.receive('FIRE:A1\nrubbish\n');
    assert.equal([client.state(), client.written()], ['Failed', 'HIT:A1\n']);
  }
});

test('with no fleet given, the captain places one in Placing, and an early shot waits for it', () => {
  const client = asPlayer2({ fleet: undefined });
  client.receive('FIRE:A1\n');
  assert.equal(
    [client.state(), client.captain.input.wants, client.written()],
    ['Playing.Placing', 'ship', ''],
  );
  client.captain.send({ type: 'place', fleet: FLEET });
  assert.equal([client.state(), client.written()], ['Playing.MyTurn.Aiming', 'HIT:A1\n']);

  const unplaced = asPlayer1({ fleet: undefined });
  unplaced.captain.send({ type: 'giveUp', reason: 'No fleet.' });
  assert.is(unplaced.output().reason, 'No fleet.');
});

test('the rules decide the size of the grid', () => {
  const client = asPlayer1({ rules: { ...CLASSIC, size: 5 } });
  client.shoot('F1');
  assert.match(client.context().notice.reason, 'rows are A-E');
});

test('a game that is restored from JSON after every step is played to its end', () => {
  const client = startClassic();
  const steps = [
    () => client.wait(30_000),
    () => client.openPort(),
    () => client.udp.send('announced'),
    () => client.wait(1000),
    () => client.port.send(ACCEPTED),
    () => client.shoot('A1'),
    () => client.receive('MISS:A1'),
    () => client.wait(200),
    () => client.receive('FIRE:A1\n'),
    () => client.shoot('A2'),
    () => client.receive('GAME OVER:A2\n'),
  ];
  for (const step of steps) {
    client.restore();
    step();
  }
  assert.equal(
    [client.written(), client.output()],
    ['FIRE:A1\nHIT:A1\nFIRE:A2\n', { result: 'won', shots: 2 }],
  );
});

test('after a restore, each timer starts over', () => {
  const [searcher, shooter] = [announced(), awaitingAnswer()];
  for (const client of [searcher, shooter]) {
    client.wait(20_000);
    if (client === searcher) client.hear(5001);
    client.restore();
  }
  searcher.wait(29_999);
  shooter.wait(59_999);
  assert.equal([searcher.udp.commands.length, shooter.output()], [1, undefined]);
  [searcher, shooter].forEach((client) => client.wait(1));
  assert.equal([searcher.udp.commands.length, shooter.output().code], [2, 'NO_ANSWER']);
});

test('the context survives JSON', () => {
  const context = awaitingAnswer().context();
  assert.equal(JSON.parse(JSON.stringify(context)), context);
  assert.equal(context.fleet, FLEET);
});

test('`resign` loses the game and `quit` leaves it, and before a game there is none to resign', () => {
  const outputs = [true, false].flatMap((isConnected) =>
    ['resign', 'quit'].map((word) => {
      const client = startClassic({ meeting: JOIN });
      if (isConnected) client.dial.send(CONNECTED);
      for (const order of [{ type: 'say', text: 'hello' }, { type: word }])
        client.actor.send(order);
      assert.is(client.written(), '');
      return client.output()?.code ?? client.output()?.result;
    }),
  );
  assert.equal(outputs, ['lost', 'QUIT', undefined, 'QUIT']);
});

test('these tests take every transition', () => {
  assertEveryTransitionTaken(peerMachine);
  assertEveryTransitionTaken(linkMachine);
});

test.run();
