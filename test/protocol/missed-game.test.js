import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame, play, withFleet, withVerdict } from '../../dist/game/game.js';
import { CLASSIC, SALVO } from '../../dist/game/rules.js';
import {
  concluded,
  MAX_RETOLD_LINES,
  missedLines,
  readMissedGame,
} from '../../dist/protocol/missed-game.js';
import { formatLine, parseRefereeLine } from '../../dist/protocol/refereed.js';
import { happeningText } from '../../dist/render/lounge/sentences.js';
import { FLEET } from '../support/fleet.js';

const PLACED = withFleet(withFleet(newGame(CLASSIC), 1, FLEET), 2, FLEET);
const LATE = { winner: 1, how: 'FORFEIT', cause: 'LATE' };

const played = (...cells) =>
  cells.reduce((game, cell, at) => play(game, (at % 2) + 1, cell), PLACED);

function read(texts) {
  const lines = texts.map(parseRefereeLine);
  return readMissedGame(lines.slice(0, -1), lines.at(-1));
}

function told(game, hinted = []) {
  const table = { game, names: { 1: 'Ann', 2: 'Bob' }, hinted };
  return missedLines({ table, player: 2, token: '7-x' }).map(formatLine);
}

test('a missed game is read back whole', () => {
  const [bow, stern] = FLEET.at(-1).cells;
  const game = withVerdict(played(bow, 'J10', stern), LATE);
  assert.equal(read(told(game, [1])), {
    game,
    player: 2,
    token: '7-x',
    opponent: 'Ann',
    hints: [1],
  });
});

test('the longest game fits the lines that a client keeps', () => {
  const ships = FLEET.flatMap(({ cells }) => cells);
  const grid = [...'ABCDEFGHIJ'].flatMap((row) =>
    Array.from({ length: 10 }, (_, at) => row + (at + 1)),
  );
  const order = [...grid.filter((cell) => !ships.includes(cell)), ...ships];
  const lines = told(played(...order.flatMap((cell) => [cell, cell]).slice(0, -1)), [1, 2]);
  assert.ok(lines.length < MAX_RETOLD_LINES);
  const { moves, verdict } = read(lines).game;
  assert.equal([moves.length, verdict], [199, { winner: 1, how: 'SUNK' }]);
});

test('what does not fit the rules is left out, and without rules or an end there is no game', () => {
  const lines = ['PLACED:A1:A2', 'HIT:1:J9', 'MISS:1:A1', 'MISS:1:A1', 'GAME OVER:1:FORFEIT'];
  const { game, opponent } = read([...lines, 'MISSED:7-x:1:mini']);
  assert.equal([game.fleets, game.moves.length, opponent], [{ 1: null, 2: null }, 1, '']);
  assert.is(read([...lines, 'MISSED:7-x:1:chess']), undefined);
  assert.is(read(['MISS:1:A1', 'MISSED:7-x:1:mini']), undefined);
  assert.is(parseRefereeLine('MISSED:7-x:3:mini'), undefined);
});

test('only the start of the same game is concluded, and it keeps its own facts', () => {
  const missed = read(told(withVerdict(played('J10', 'J9', 'J8'), LATE)));
  const kept = { game: withFleet(played('J10', 'J9'), 1, null), player: 2, time: 'then' };
  assert.equal(concluded(kept, missed), { ...kept, game: missed.game });
  assert.equal(concluded({ ...kept, hints: [2] }, { ...missed, hints: [1] }).hints, [1, 2]);
  assert.is(concluded({ ...kept, game: withVerdict(kept.game, LATE) }, missed).game, missed.game);
  for (const other of [
    { player: 1 },
    { game: { ...kept.game, rules: SALVO } },
    { game: played('J10', 'J1') },
    { game: played('J10', 'J9', 'J8', 'J7') },
    { game: withVerdict(kept.game, { winner: 2, how: 'FORFEIT' }) },
  ])
    assert.is(concluded({ ...kept, ...other }, missed), undefined);
});

test('the player is told who won, and why', () => {
  for (const [facts, text] of [
    [
      { won: false, how: 'FORFEIT' },
      'lost your last game, against Bob: you were away for too long',
    ],
    [
      { won: false, how: 'FORFEIT', cause: 'LATE' },
      'lost your last game, against Bob: you ran out of time',
    ],
    [
      { won: true, how: 'FORFEIT', cause: 'RESIGNED' },
      'won your last game, against Bob: they resigned',
    ],
    [{ won: false, how: 'SUNK' }, 'lost your last game, against Bob: your fleet was sunk'],
    [{ won: true, how: 'SUNK', opponent: '' }, 'won your last game: their fleet was sunk'],
  ])
    assert.is(happeningText('Ann', { kind: 'missed', opponent: 'Bob', ...facts }), `You ${text}.`);
});

test.run();
