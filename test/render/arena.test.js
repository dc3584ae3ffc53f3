import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emptyTally, summarise } from '../../dist/game/strategies/tally.js';
import { arenaLines } from '../../dist/render/arena.js';

function reportOf(lengthsByLevel) {
  const levels = Object.entries(lengthsByLevel).map(([level, lengths]) => {
    const tally = { ...emptyTally(), totalMs: 9, slowestMoveMs: 1.25 };
    for (const shots of lengths) tally.histogram[shots]++;
    return { level, ...summarise(tally) };
  });
  return { seed: 7, games: levels[0].games, levels };
}

test('shows a table, and a histogram from the shortest game to the longest', () => {
  assert.equal(arenaLines(reportOf({ easy: [45, 55], hard: [36, 40] })), [
    '2 games a level, seed 7. Fewer shots is stronger.',
    '',
    'Level  Mean shots    Mean move  Slowest move',
    'easy   50.00 ± 5.00  0.090 ms   1.3 ms',
    'hard   38.00 ± 2.00  0.118 ms   1.3 ms',
    '',
    'Shots  easy             hard',
    '36-40                   100.0% ###############',
    '41-45   50.0% ########',
    '46-50',
    '51-55   50.0% ########',
  ]);
});

test('the longest bars fit 80 columns, and one game shows no error', () => {
  const lines = arenaLines(reportOf({ easy: [100], normal: [100], hard: [100] }));
  assert.ok(lines.every((line) => line.length <= 80 && !line.includes('±')));
  assert.match(lines.at(-1), /^96-100( +100\.0% #{15}){3}$/);
});

test.run();
