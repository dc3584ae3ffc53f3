import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GameReader } from '../../dist/protocol/recorded-games.js';
import { formatTraceRecord, parseTraceRecord } from '../../dist/protocol/trace.js';

// Format version 1, as users have it on disk. Every later release must read this line.
const VERSION_1 =
  '{"version":1,"program":"classic","time":"2026-01-01T00:00:00.000Z","state":"Playing.TheirTurn","channel":"tcp","direction":"in","connection":1,"peer":"127.0.0.1:5001","bytes":"FIRE:A3\\u009b\\n"}';

test('a version 1 record is read whole and written back the same', () => {
  const { value } = parseTraceRecord(VERSION_1);
  assert.is(value.bytes, 'FIRE:A3\x9b\n');
  assert.is(formatTraceRecord(value), VERSION_1);
  assert.ok(
    parseTraceRecord(
      formatTraceRecord({ ...value, channel: 'udp', direction: 'out', connection: undefined }),
    ).ok,
  );
});

test('a damaged record is told from one of a later version', () => {
  for (const line of [
    'null',
    '[]',
    VERSION_1.slice(0, -1),
    VERSION_1.replace('"in"', '"up"'),
    VERSION_1.replace('classic', 'chess'),
  ])
    assert.is(parseTraceRecord(line).code, 'DAMAGED');
  assert.is(parseTraceRecord('{"version":2}').code, 'NEWER');
});

test('moves are found in any dialect, past strangers, over a series', () => {
  const records = [
    '1>FIRE:A1\n',
    '1<GET /\n',
    '2<FIRE:B',
    '2<7',
    '2>MISS:B7\n',
    '2>FIRE:A1\n',
    '2<game over:a1:Raft',
    '3>FIRE:C1\n',
    '3<FIRE:C1\nHIT:C1\nFIRE:D1\n',
  ].map((text) => ({
    channel: 'tcp',
    connection: Number(text[0]),
    direction: text[1] === '<' ? 'in' : 'out',
    bytes: text.slice(2),
  }));
  const reader = new GameReader();
  const games = [{ channel: 'udp', direction: 'in', bytes: 'NEW PLAYER:5001' }, ...records]
    .flatMap((record) => reader.add(record))
    .concat(reader.finish());
  assert.equal(
    games.map(({ player }) => player),
    [2, 1],
  );
  assert.equal(
    games.map(({ game }) => game.moves),
    [
      [
        { by: 1, shot: { cell: 'B7', result: 'miss' } },
        { by: 2, shot: { cell: 'A1', result: 'gameOver', ship: 'Raft' } },
      ],
      [{ by: 1, shot: { cell: 'C1', result: 'hit' } }],
    ],
  );
});

test.run();
