import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  formatMiniMessage,
  lobbyMachine,
  matchMachine,
  parseClientMessage,
} from '../../dist/index.js';
import { assertFields, drive, REFEREE_LINE, words } from './support.js';

const MATCH = { number: 3, graceMs: 5000 };
const sit = (from) => ({ type: 'sit', from, connection: 10 + from, token: `t${from}` });
const says = (from, line) => ({ ...parseClientMessage(line), from });
const STARTED = [
  [sit(1), 'Seating'],
  [says(1, 'PLACE:A1:B2:C3'), 'Seating'],
  [sit(2), 'CollectingBoards'],
  [says(2, 'PLACE:D1:D2:D3'), 'Relaying.TurnOf1'],
];

/** What one connection is told, however it is split into dispatches. An `ERROR` gives its code. */
const toldTo = (connection, emitted) =>
  emitted
    .filter(({ type, to }) => type === 'dispatch' && to.includes(connection))
    .flatMap(({ messages, thenClose }) => [
      ...messages.map(formatMiniMessage).filter((line) => REFEREE_LINE.test(line)),
      ...(thenClose ? ['(close)'] : []),
    ])
    .map((line) => line.replace(/^(ERROR:\w+).*/, '$1'))
    .join(' ');
const newsIn = (emitted, type) =>
  emitted.filter((event) => event.type === type && event.news).map(({ news }) => news);

test('with no services, a match referees a whole game', () => {
  const { walk, now, emitted } = drive(matchMachine, MATCH);
  walk(
    ...STARTED,
    [says(2, 'FIRE:A1'), 'Relaying.TurnOf1'],
    [says(1, 'FIRE:D1'), 'Relaying.TurnOf2'],
    [says(2, 'FIRE:A4'), 'Relaying.TurnOf1'],
    [says(1, 'FIRE:D2'), 'Relaying.TurnOf2'],
    [says(2, 'FIRE:A1'), 'Relaying.TurnOf1'],
    [says(1, 'FIRE:D3'), 'Ended'],
  );
  assertFields(now(), { value: 'Ended', output: { wasPlayed: true } });
  const game =
    'HIT:1:D1 TURN:2 MISS:2:A4 TURN:1 HIT:1:D2 TURN:2 HIT:2:A1 TURN:1 HIT:1:D3 GAME OVER:1:SUNK';
  assert.is(toldTo(11, emitted), `SEAT:1:t1 TURN:1 ${game} REVEAL:D1:D2:D3`);
  assert.is(toldTo(12, emitted), `SEAT:2:t2 TURN:1 ERROR:NOT_YOUR_TURN ${game} REVEAL:A1:B2:C3`);
  const news = [
    ...[1, 2].flatMap((player) => ['seated', 'placed'].map((kind) => ({ kind, player }))),
    { kind: 'refused', player: 2, code: 'NOT_YOUR_TURN' },
    ...words('D1 A4 D2 A1 D3').map((cell, turn) => ({
      kind: 'shot',
      player: 1 + (turn % 2),
      cell,
      hit: cell !== 'A4',
    })),
    { kind: 'won', player: 1, how: 'SUNK' },
  ];
  assertFields(
    newsIn(emitted, 'dispatch'),
    news.map((item) => ({ match: 3, ...item })),
  );
});

test('a match gives each connection a `wire`, and holds a seat for the grace time', () => {
  const { walk, now, emitted, wire } = drive(matchMachine, MATCH, ['wire']);
  walk(...STARTED, [says(1, 'FIRE:A1'), 'Relaying.TurnOf2']);
  wire.report({ type: 'dropped', from: 2 });
  assert.is(wire.running, 1);
  walk(
    [4999, 'Relaying.TurnOf2'],
    [{ type: 'return', connection: 13, token: 'guess' }, 'Relaying.TurnOf2'],
    [{ type: 'return', connection: 14, token: 't2' }, 'Relaying.TurnOf2'],
    [{ type: 'dropped', from: 1 }, 'Relaying.TurnOf2'],
    [4999, 'Relaying.TurnOf2'],
    [1, 'Ended'],
  );
  assertFields([now().output, wire.running], [{ wasPlayed: true }, 0]);
  assertFields(wire.inputs, [
    { connection: 11, from: 1 },
    { connection: 12, from: 2 },
    { connection: 14, from: 2 },
  ]);
  assert.equal(
    [11, 13, 14].map((connection) => toldTo(connection, emitted)),
    [
      'SEAT:1:t1 TURN:1 MISS:1:A1 TURN:2 AWAY:2 BACK:2',
      'ERROR:BAD_TOKEN (close)',
      'SEAT:2:t2 PLACED:D1:D2:D3 MISS:1:A1 TURN:2 AWAY:1 GAME OVER:2:FORFEIT REVEAL:A1:B2:C3',
    ],
  );
  assertFields(newsIn(emitted, 'dispatch').slice(-5), [
    { kind: 'away', player: 2 },
    { kind: 'turnedAway', code: 'BAD_TOKEN' },
    { kind: 'back', player: 2 },
    { kind: 'away', player: 1 },
    { kind: 'won', player: 2, how: 'FORFEIT' },
  ]);
});

for (const [event, told] of [
  [{ type: 'halt' }, 'SEAT:1:t1 ERROR:SHUTDOWN'],
  [{ type: 'dropped', from: 1 }, 'SEAT:1:t1'],
]) {
  test(`\`${event.type}\` ends a match of one player, unplayed`, () => {
    const { walk, now, emitted } = drive(matchMachine, MATCH);
    walk(STARTED[0], [event, 'Ended']);
    assertFields([now().output, toldTo(11, emitted)], [{ wasPlayed: false }, told]);
  });
}

const AT = { host: '127.0.0.1', port: 0 };
const QUIET = 'Serving.Open.Quiet';
const EXPECTING = 'Serving.Open.Expecting';
const OPENED = [{ type: 'portOpened', port: 4444 }, QUIET];
const LISTENING = { kind: 'listening', host: '127.0.0.1', port: 4444 };
const accepted = (connection) => [{ type: 'accepted', connection, host: '127.0.0.1' }, EXPECTING];
const comes = (connection, line) => [
  accepted(connection),
  [{ ...parseClientMessage(line), connection }, QUIET],
];
const turnedAway = (code) => ({ kind: 'turnedAway', code });

test('with no services, a lobby seats two players and halts after their game', () => {
  const { walk, isIn, now, emitted } = drive(lobbyMachine, { at: AT, forever: false, graceMs: 5 });
  isIn('Serving.OpeningPort');
  walk(OPENED, ...comes(1, 'JOIN:a'), ...comes(2, 'JOIN:b'), ...comes(3, 'JOIN'));
  walk([{ type: 'matchEnded', match: 1, wasPlayed: true }, 'Halted']);
  assert.equal([now().value, now().output], ['Halted', null]);
  assertFields(newsIn(emitted, 'news'), [LISTENING, turnedAway('FULL')]);
});

test('a lobby that runs for ever gives its orders to the `switchboard`', () => {
  const input = { at: AT, forever: true, graceMs: 5 };
  const { walk, emitted, port, switchboard } = drive(lobbyMachine, input, ['port', 'switchboard']);
  walk(
    OPENED,
    ...['JOIN:a', 'JOIN:b', 'JOIN:a', 'RESUME:1-abc', 'FIRE:A1'].flatMap((line, index) =>
      comes(index + 1, line),
    ),
    accepted(6),
    [9999, EXPECTING],
    [1, QUIET],
    [{ type: 'noSuchSeat', connection: 4 }, QUIET],
    [{ type: 'matchEnded', match: 1, wasPlayed: true }, QUIET],
    [{ type: 'halt' }, 'Halted'],
  );
  assertFields([port.inputs, switchboard.inputs], [[AT], [{ graceMs: 5 }]]);
  const orders = [
    { type: 'seat', connection: 1, match: 1, player: 1 },
    { type: 'seat', connection: 2, match: 2, player: 1 },
    { type: 'seat', connection: 3, match: 1, player: 2 },
    { type: 'sendBack', connection: 4, token: '1-abc' },
    { type: 'turnAway', connection: 5, code: 'JOIN_FIRST' },
    { type: 'turnAway', connection: 6, code: 'TIMEOUT' },
  ];
  assertFields(switchboard.commands, [
    ...orders.flatMap((order) => [{ type: 'admit', connection: order.connection }, order]),
    { type: 'turnAway', connection: 4, code: 'BAD_TOKEN' },
  ]);
  assertFields(newsIn(emitted, 'news'), [
    LISTENING,
    ...words('JOIN_FIRST TIMEOUT BAD_TOKEN').map(turnedAway),
    { kind: 'shutdown' },
  ]);
  assert.equal([port.running, switchboard.running], [0, 0]);
});

test('a lobby fails with PORT_FAILED', () => {
  const { walk, now } = drive(lobbyMachine, { at: AT, forever: false, graceMs: 5 });
  walk([{ type: 'portFailed', code: 'EADDRINUSE' }, 'Failed']);
  assertFields(now().output, { code: 'PORT_FAILED' });
});

test.run();
