import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame } from '../../dist/game/game.js';
import { CLASSIC, SALVO } from '../../dist/game/rules.js';
import { formatRecord, parseRecord } from '../../dist/protocol/game-record.js';
import { encodeText } from '../../dist/protocol/peer-text.js';
import { formatLine, parseRefereeLine } from '../../dist/protocol/refereed.js';
import { retelling } from '../../dist/protocol/telling.js';
import { shots } from '../support/fleet.js';

test("a referee's line that is malformed is no message, and its text is cut to the limit", () => {
  for (const line of [
    'SUNK:1:K1:Cruiser',
    'SUNK:1:A1',
    'SUNK:1',
    'CLOCK:soon',
    'REVEAL:Cruiser:A0',
    'NAME:3:x',
  ])
    assert.is(parseRefereeLine(line), undefined, line);
  assert.is(parseRefereeLine(`NAME:1:${encodeText('é'.repeat(99))}`).text, 'é'.repeat(24));
  assert.equal(parseRefereeLine('TURN:1:99'), { type: 'TURN', player: 1 });
  assert.is(formatLine({ type: 'WATCH', room: '' }), 'WATCH');
});

test('a bot is told the turns and shots that it has yet to hear, as a referee would tell them', () => {
  const movesOf = (by, text) => shots(text).map((shot) => ({ by, shot }));
  const told = (rules, moves, ...from) =>
    retelling({ ...newGame(rules), moves }, ...from)
      .map(formatLine)
      .join(' ');
  const salvo = [...movesOf(1, 'A1 hit, A2 sunk Patrol Boat'), ...movesOf(2, 'B1 miss')];
  assert.is(
    told(SALVO, salvo, 0, false),
    'TURN:1:5 HIT:1:A1 HIT:1:A2 SUNK:1:A2:Patrol Boat TURN:2:4 MISS:2:B1 TURN:1:5',
  );
  assert.is(told(SALVO, salvo, 2, true), 'MISS:2:B1 TURN:1:5');
  assert.is(
    told(CLASSIC, [...movesOf(1, 'A1 sunk Båt'), ...movesOf(2, 'B1 gameOver')], 0, true),
    'HIT:1:A1 SUNK:1:A1:B\\xe5t TURN:2 HIT:2:B1 SUNK:2:B1:Ship',
  );
});

const SAMPLE = readFileSync('test/samples/game-v1.json', 'utf8');

test('a record of version 1 opens whole, and is written as it was', () => {
  const { value } = parseRecord(
    `\ufeff${JSON.stringify(JSON.parse(SAMPLE), null, 2).replaceAll('\n', '\r\n')}`,
  );
  assert.equal(
    [value.player, value.game.moves[1]],
    [2, { by: 2, shot: { cell: 'B2', result: 'hit' } }],
  );
  assert.equal(JSON.parse(formatRecord(value)), JSON.parse(SAMPLE));
});

test("a peer's names in a record stay text, and a fleet may be unknown", () => {
  const changes = {
    opponent: 'a\x1b[2J',
    moves: '1 A1 sunk B\x07oat',
    fleets: { 1: null, 2: null },
    ending: { winner: 1, how: 'SUNK' },
  };
  const { opponent, game } = parseRecord(
    JSON.stringify({ ...JSON.parse(SAMPLE), ...changes }),
  ).value;
  assert.equal([opponent, game.moves[0].shot.ship, game.verdict.winner], ['a[2J', 'Boat', 1]);
  assert.match(formatRecord({ game }), '"1 A1 sunk Boat"');
  const moves = [{ by: 1, shot: { cell: 'A1', result: 'sunk', ship: 'a; 2 A2 hit' } }];
  assert.match(formatRecord({ game: { ...game, moves } }), '"1 A1 sunk a, 2 A2 hit"');
  assert.equal(parseRecord(SAMPLE.replace(/"1 D1.*miss"/, '""')).value.game.moves, []);
});

test('a damaged record names its field', () => {
  const ship = (name, cells) => ({ 1: [{ name, cells }], 2: null });
  const damage = {
    version: [0, 'x'],
    rules: ['chess'],
    time: [1, 'today'],
    player: [3],
    against: ['cat'],
    opponent: [null],
    fleets: [null, {}, { 1: [null] }, ship('Raft', []), ship('Ship', ['A1', 'A2', 'E1'])],
    moves: [{}, '1 A1', '1 J1 miss', Array(40).fill('1 A1 miss').join('; ')],
    ending: [undefined, { winner: 3 }, { winner: 1 }],
  };
  for (const [field, values] of Object.entries(damage)) {
    for (const value of values) {
      const { reason } = parseRecord(JSON.stringify({ ...JSON.parse(SAMPLE), [field]: value }));
      assert.is(reason, `its "${field}" is missing or wrong`);
    }
  }
  const codes = [SAMPLE.slice(0, 50), 'null', '{"version":2,"rules":"x"}'].map(
    (text) => parseRecord(text).code,
  );
  assert.equal(codes, ['DAMAGED', 'DAMAGED', 'NEWER']);
});

test('a time in any zone is read as UTC, and a file that is no record is told from a trace', () => {
  const withTime = (time) => parseRecord(JSON.stringify({ ...JSON.parse(SAMPLE), time }));
  for (const time of [
    '2026-12-25T12:00:00+02:00',
    '2026-12-25 05:00-05',
    '2026-12-25T11:30:00.000+0130',
  ])
    assert.is(withTime(time).value.time, '2026-12-25T10:00:00.000Z');
  assert.match(withTime('2026-12-25T12:00:00').reason, 'no zone');
  for (const time of ['25/12/2026', '2026-13-25T12:00+02:00'])
    assert.match(withTime(time).reason, '"time"');
  assert.equal(
    [' ', '{}', '{"version":1,"program":"classic"}\n{}'].map((text) => parseRecord(text).reason),
    ['it is empty', 'it is not the record of a game', 'it is a trace, not the record of a game'],
  );
});

test.run();
