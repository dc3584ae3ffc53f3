import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { seededRandom } from '../../../dist/game/random.js';
import { MINI } from '../../../dist/game/rules.js';
import { placements } from '../../../dist/game/ship.js';
import { miniChances, miniOptimum } from '../../../dist/game/strategies/mini.js';
import { playOut } from '../../../dist/game/strategies/strategy.js';
import { readShots } from './shots.js';

const SHIPS = placements(MINI, 3);

test('sinks the 24 placements in 145 shots, however it breaks ties', () => {
  assert.is(SHIPS.length, 24);
  for (let seed = 0; seed < 20; seed++) {
    const games = SHIPS.map((cells) =>
      playOut(MINI, miniOptimum, [{ name: 'Ship', cells }], seededRandom(seed)),
    );
    assert.is(games.flat().length, 145);
  }
});

test('no strategy needs fewer than 145', () => {
  const known = new Map();
  // Tries every shot that could hit, with none of the shortcuts of the real search.
  function fewestShots(ships, hits) {
    if (ships.length === 0 || hits.length === 3) return 0;
    const key = `${ships.join(' ')} ${hits.toSorted()}`;
    if (!known.has(key)) {
      const cells = [...new Set(ships.flat())].filter((cell) => !hits.includes(cell));
      const totals = cells.map((cell) => {
        const struck = ships.filter((ship) => ship.includes(cell));
        const missed = ships.filter((ship) => !ship.includes(cell));
        return ships.length + fewestShots(struck, [...hits, cell]) + fewestShots(missed, hits);
      });
      known.set(key, Math.min(...totals));
    }
    return known.get(key);
  }
  assert.is(fewestShots(SHIPS, []), 145);
});

test('varies its opening, and repeats it for a seed', () => {
  const openings = () =>
    Array.from({ length: 30 }, (_, seed) => miniOptimum([], seededRandom(seed)));
  assert.ok(new Set(openings()).size >= 4);
  assert.equal(openings(), openings());
});

for (const result of ['miss', 'hit']) {
  test(`fires at every cell once when each answer is "${result}"`, () => {
    const random = seededRandom(1);
    const shots = [];
    while (shots.length < 16) shots.push({ cell: miniOptimum(shots, random), result });
    assert.is(new Set(shots.map(({ cell }) => cell)).size, 16);
  });
}

test('chances count the placements that are left', () => {
  assert.is(miniChances([]).get('A1'), 3 / 24);
  assert.is(miniChances([]).get('B2'), 7 / 24);
  const chances = miniChances(readShots('A1* A2'));
  assert.is(chances.size, 14);
  assert.equal(
    [...chances].filter(([, chance]) => chance > 0),
    ['B1', 'B2', 'C1', 'C3'].map((cell) => [cell, 0.5]),
  );
});

test('chances are zero once no placement is left', () => {
  assert.equal(new Set(miniChances(readShots('A1* D4*')).values()), new Set([0]));
});

test.run();
