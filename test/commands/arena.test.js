import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { STRATEGIES } from '../../dist/game/strategies/levels.js';
import { playBatch } from '../../dist/game/strategies/tally.js';

function arena(...args) {
  return spawnSync(process.execPath, ['dist/cli.js', 'arena', ...args], { encoding: 'utf8' });
}

test('--json reports the games of the seed, and keeps progress off standard output', () => {
  const { status, stdout, stderr } = arena('--games', '60', '--seed', '3', '--json');
  assert.is(status, 0);
  assert.match(stderr, 'Games: 180 of 180');
  const { seed, games, levels } = JSON.parse(stdout);
  assert.equal(
    [seed, games, ...levels.map(({ level }) => level)],
    [3, 60, 'easy', 'normal', 'hard'],
  );
  const uniform = (random) => randomFleet(CLASSIC, random);
  for (const { level, histogram } of levels) {
    const alone = playBatch({ seed, firstGame: 0, games }, STRATEGIES[level], uniform, () => 0);
    assert.equal(histogram, alone.histogram);
  }
});

test('--level picks the rows of the table', () => {
  const { status, stdout } = arena('--games', '2', '--level', 'hard', '--level', 'easy');
  assert.is(status, 0);
  assert.equal(stdout.match(/^\w+(?= +[\d.]+ ± )/gm), ['easy', 'hard']);
});

test('--help explains the options', () => {
  const { status, stdout } = arena('--help');
  assert.is(status, 0);
  assert.match(stdout, '--games N');
});

for (const [args, cause] of [
  [['--games', '0'], '--games must be a whole number'],
  [['--seed', 'x'], '--seed must be a whole number'],
  [['--level', 'brutal'], '--level must be one of easy, normal, hard'],
  [['--fast'], 'Unknown option "--fast"'],
  [['100'], 'Unexpected argument "100"'],
]) {
  test(`${args.join(' ')} is wrong usage`, () => {
    const { status, stdout, stderr } = arena(...args);
    assert.equal([status, stdout], [2, '']);
    assert.match(stderr, cause);
  });
}

test.run();
