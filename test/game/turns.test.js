import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame, withForegoneEnding, withWholeTurns } from '../../dist/game/game.js';
import { MINI, SALVO } from '../../dist/game/rules.js';

const movesOf = (by, cells, result = 'miss') =>
  cells.split(' ').map((cell) => ({ by, shot: { cell, result } }));

test('half a salvo is held back until it is whole, the turn has passed or the game is over', () => {
  const first = movesOf(1, 'A1 A2 A3 A4 A5');
  const half = { ...newGame(SALVO), moves: [...first, ...movesOf(2, 'B1 B2')] };
  const over = { ...half, verdict: { winner: 2, how: 'FORFEIT' } };
  const shown = (game, turn) => withWholeTurns(game, turn).moves.length;
  assert.equal(
    [shown(half, 2), shown({ ...half, moves: first }, 1), shown(half, 1), shown(over, 2)],
    [5, 5, 7, 7],
  );
});

test('the last hit on a known fleet is a win, before the referee has said so', () => {
  const fleets = { 1: null, 2: [{ name: 'Ship', cells: ['A1', 'A2', 'A3'] }] };
  const verdictAfter = (moves) => withForegoneEnding({ ...newGame(MINI), fleets, moves }).verdict;
  assert.equal(verdictAfter(movesOf(1, 'A1 A2 A3', 'hit')), { winner: 1, how: 'SUNK' });
  for (const moves of [[], movesOf(1, 'A1 A2', 'hit'), movesOf(2, 'A1 A2 A3', 'hit')])
    assert.is(verdictAfter(moves), null);
});

test.run();
