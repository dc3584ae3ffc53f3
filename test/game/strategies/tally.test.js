import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC } from '../../../dist/game/rules.js';
import { randomFleet } from '../../../dist/game/ship.js';
import { openCells } from '../../../dist/game/shot.js';
import { easy } from '../../../dist/game/strategies/easy.js';
import {
  emptyTally,
  mergeTallies,
  playBatch,
  splitGames,
  summarise,
} from '../../../dist/game/strategies/tally.js';

const uniform = (random) => randomFleet(CLASSIC, random);

function tallyOf(lengths) {
  const tally = { ...emptyTally(), totalMs: 60, slowestMoveMs: 7 };
  for (const shots of lengths) tally.histogram[shots]++;
  return tally;
}

test('a summary has the mean, its standard error and the time of a move', () => {
  const tally = tallyOf([20, 100]);
  assert.equal(summarise(tally), {
    games: 2,
    meanShots: 60,
    standardError: 40,
    meanMoveMs: 0.5,
    slowestMoveMs: 7,
    histogram: tally.histogram,
  });
});

test('one game has no standard error', () => {
  assert.is(summarise(tallyOf([40])).standardError, null);
});

test('the size of the batches does not change the games', () => {
  const play = (size) =>
    splitGames(9, 10, size)
      .map((batch) => playBatch(batch, easy, uniform, () => 0))
      .reduce(mergeTallies);
  assert.is(summarise(play(3)).games, 10);
  assert.equal(play(3), play(10));
});

test('moves are timed by the given clock', () => {
  let nowMs = 0;
  const sweep = (shots) => {
    nowMs += shots.length === 1 ? 5 : 1;
    return openCells(10, shots)[0];
  };
  const fleet = [{ name: 'Ship', cells: ['A2', 'A3'] }];
  const tally = playBatch(
    { seed: 0, firstGame: 0, games: 2 },
    sweep,
    () => fleet,
    () => nowMs,
  );
  const { totalMs, slowestMoveMs, histogram } = mergeTallies(tally, tally);
  assert.equal([totalMs, slowestMoveMs, histogram[3]], [28, 5, 4]);
});

test.run();
