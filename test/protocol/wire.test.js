import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { isCutShort, readClassicLines } from '../../dist/protocol/classic-stream.js';
import {
  formatAnnouncement,
  formatClassicMessage,
  parseAnnouncement,
  parseClassicMessage,
  randomGamePort,
} from '../../dist/protocol/classic.js';
import { NOTHING_UNREAD } from '../../dist/protocol/lines.js';
import {
  CLIENT_MESSAGES,
  formatMiniMessage,
  parseClientMessage,
  parseRefereeMessage,
  REFEREE_MESSAGES,
} from '../../dist/protocol/mini.js';

/** The clean form of each message in a stream that has come to an end. */
function readStream(chunks) {
  let unread = NOTHING_UNREAD;
  const lines = chunks.flatMap((chunk) => {
    const reading = readClassicLines(unread, chunk);
    unread = reading.unread;
    return reading.lines;
  });
  const messages = [...lines, unread.pending].filter(Boolean).map(parseClassicMessage);
  return messages.map((message) => (message ? formatClassicMessage(message) : '?'));
}

const STREAMS = {
  'miss: a3\r\n': ['MISS:A3'],
  '\n\n HIT : J10 \0\0\0': ['HIT:J10'],
  'MISS:A3\nFIRE:B7\n': ['MISS:A3', 'FIRE:B7'],
  'SUNK:A3:BattleshipFIRE:B7': ['SUNK:A3:Battleship', 'FIRE:B7'],
  'MISS:A1FIRE:A10': ['MISS:A1', 'FIRE:A10'],
  'SUNK:A3:SpitfireFIRE:B7': ['SUNK:A3:Spitfire', 'FIRE:B7'],
  'SUNK:A3FIRE:B7': ['SUNK:A3', 'FIRE:B7'],
  'SUNK:A3:AIRCRAFT CARRIER\n': ['SUNK:A3:Aircraft Carrier'],
  'SUNK:A3:AircraftCarrier\n': ['SUNK:A3:Aircraft Carrier'],
  'SUNK:A3: carrier\n': ['SUNK:A3:Aircraft Carrier'],
  'SUNK:A3:PatrolBoat\n': ['SUNK:A3:Patrol Boat'],
  'SUNK:A3:Destroyer\n': ['SUNK:A3:Destroyer'],
  'SUNK:A3:Zerst\xc3\xb6rer\n': ['SUNK:A3:Zerstörer'],
  'SUNK:A3:\x1b[2J\xc2\x9bRaft\n': ['SUNK:A3:?[2J?Raft'],
  'GAME OVER:A10Battleship': ['GAME OVER:A10:Battleship'],
  'GAME OVER:A3:\n': ['GAME OVER:A3'],
  'FIRE:K1\nFIRE:A11\nFIRE:A1x\nFIRE\nHELLO:A1\n': ['?', '?', '?', '?', '?'],
};
for (const [stream, messages] of Object.entries(STREAMS)) {
  test(`${JSON.stringify(stream)} reads the same whole, cut anywhere, and byte by byte`, () => {
    assert.equal(readStream([...stream]), messages);
    for (let at = 0; at <= stream.length; at++)
      assert.equal(readStream([stream.slice(0, at), stream.slice(at)]), messages);
  });
}

test('any split of any stream of messages gives those messages', () => {
  const cell = fc.constantFrom(...allCells(10));
  const message = fc.oneof(
    fc.tuple(fc.constantFrom('FIRE', 'MISS', 'HIT'), cell),
    fc.tuple(fc.constantFrom('SUNK', 'GAME OVER'), cell, fc.constantFrom('Patrol Boat', 'Cruiser')),
  );
  const ended = fc.tuple(
    message.map((fields) => fields.join(':')),
    fc.constantFrom('', '\n', '\r\n', '\0', ' \n\n'),
  );
  const property = fc.property(fc.array(ended), fc.array(fc.nat(300)), (parts, cuts) => {
    const stream = parts.flat().join('');
    const places = [0, ...cuts.sort((a, b) => a - b)];
    const chunks = places.map((from, index) => stream.slice(from, places[index + 1]));
    assert.equal(
      readStream(chunks),
      parts.map(([text]) => text),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a line may be 1,024 bytes and no more', () => {
  assert.is(readClassicLines(NOTHING_UNREAD, `${'x'.repeat(1024)}\n`).overflow, undefined);
  assert.is(readClassicLines(NOTHING_UNREAD, `${'x'.repeat(1025)}\n`).overflow, 'line');
});

test('a pause cannot end bytes that stop inside a keyword or a cell', () => {
  for (const bytes of ['F', 'game o', 'FIRE:', 'FIRE:A', 'MISS:A3FI'])
    assert.ok(isCutShort(bytes), bytes);
  for (const bytes of ['FIRE:A1', 'hello', 'SUNK:A3', 'FIRE:Z'])
    assert.not.ok(isCutShort(bytes), bytes);
});

test('an announcement is exact when sent, and may be padded when heard', () => {
  assert.is(formatAnnouncement(5001), 'NEW PLAYER:5001');
  for (const text of ['NEW PLAYER:5000', 'NEW PLAYER:5000\r\n', 'new player: 5000\0\0junk'])
    assert.is(parseAnnouncement(text).port, 5000);
  for (const text of [
    'NEW PLAYER:4999',
    'NEW PLAYER:6001',
    'NEW PLAYER:5e3',
    'NEW PLAYER',
    'FIRE:A1',
    '',
  ])
    assert.is(parseAnnouncement(text), undefined);
  assert.equal(
    [0, 0.99999].map((share) => randomGamePort(() => share)),
    [5000, 6000],
  );
});

test('each mini message is formatted as it is parsed', () => {
  for (const [table, parse] of [
    [CLIENT_MESSAGES, parseClientMessage],
    [REFEREE_MESSAGES, parseRefereeMessage],
  ]) {
    for (const { example } of table) assert.is(formatMiniMessage(parse(example)), example);
  }
});

test("a referee's odd lines are ignored, and its text is made safe", () => {
  for (const text of ['HELLO', 'TURN:3', 'HIT:1:E1', 'REVEAL:A1:A2', 'TURN'])
    assert.is(parseRefereeMessage(text), undefined);
  assert.equal(parseRefereeMessage('error:x:a:\x1b[2J'), {
    type: 'ERROR',
    code: 'X',
    text: 'a:\\x1b[2J',
  });
});

test.run();
