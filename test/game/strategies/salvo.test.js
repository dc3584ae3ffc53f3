import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { columnOf, rowOf } from '../../../dist/game/cell.js';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { randomFleet } from '../../../dist/game/ship.js';
import { answerShot } from '../../../dist/game/shot.js';
import { SALVO_STRATEGIES } from '../../../dist/game/strategies/salvo.js';
import { LIARS } from './liars.js';
import { readShots } from './shots.js';

const { easy, normal, hard } = SALVO_STRATEGIES;
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

function volleyOf(strategy, shots, random) {
  const named = [];
  while (named.length < 5) named.push(strategy(shots, named, random));
  return named;
}

function shotsToSink(strategy, seed) {
  const fleet = randomFleet(CLASSIC, seededRandom(seed, 0));
  const random = seededRandom(seed, 1);
  const shots = [];
  while (!shots.some(({ result }) => result === 'gameOver')) {
    for (const cell of volleyOf(strategy, shots, random))
      shots.push(answerShot(fleet, shots, cell));
  }
  return shots;
}

function touches(a, b) {
  return Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b)) === 1;
}

function countBeside(cell, volley) {
  return volley.filter((other) => touches(cell, other)).length;
}

for (const [level, strategy] of Object.entries(SALVO_STRATEGIES)) {
  test(`${level} repeats a game for a seed, whatever it played between`, () => {
    const first = shotsToSink(strategy, 1);
    assert.not.equal(shotsToSink(strategy, 2), first);
    assert.equal(shotsToSink(strategy, 1), first);
  });

  test(`${level} names both ends of a line of hits`, () => {
    const volley = volleyOf(strategy, readShots('D5 F5 D6 F6 E5* E6*'), seededRandom(1));
    assert.equal(volley.slice(0, 2).sort(), ['E4', 'E7']);
  });

  for (const [name, answer] of Object.entries(LIARS)) {
    test(`${level} names every cell once against a peer that ${name}`, () => {
      const random = seededRandom(4);
      const shots = [];
      while (shots.length < 100) {
        for (const cell of volleyOf(strategy, shots, random))
          shots.push({ cell, ...answer(random) });
      }
      assert.is(new Set(shots.map(({ cell }) => cell)).size, 100);
    });
  }
}

test('each level needs fewer volleys than the one below', () => {
  const games = 30;
  const means = [hard, normal, easy].map((strategy) => {
    let shots = 0;
    for (let seed = 0; seed < games; seed++) shots += shotsToSink(strategy, seed).length;
    return shots / 5 / games;
  });
  assert.ok(means[0] < 11 && means[0] < means[1] && means[1] < means[2], `${means}`);
});

test('easy tries two neighbours of a hit, and the others in the next volley', () => {
  const first = volleyOf(easy, readShots('E5*'), seededRandom(1));
  assert.is(countBeside('E5', first), 2);
  const second = volleyOf(easy, readShots(`E5* ${first.join(' ')}`), seededRandom(1));
  assert.is(countBeside('E5', second), 2);
});

test('easy does not follow up a sinking', () => {
  const shots = readShots('B1 A1* A2!Patrol_Boat');
  const cells = SEEDS.map((seed) => easy(shots, [], seededRandom(seed)));
  assert.ok(countBeside('A2', cells) <= 1);
});

for (const [level, strategy] of Object.entries({ normal, hard })) {
  test(`${level} searches with cells that do not touch`, () => {
    for (const seed of SEEDS) {
      const volley = volleyOf(strategy, [], seededRandom(seed));
      for (const cell of volley) assert.is(countBeside(cell, volley), 0, `${volley}`);
    }
  });

  test(`${level} names sure hits even though they touch`, () => {
    const volley = volleyOf(strategy, readShots('A1* B1 A2* B2 A3*'), seededRandom(1));
    assert.equal(volley.slice(0, 2), ['A4', 'A5']);
  });
}

test('hard searches elsewhere while a weak lead waits', () => {
  // After the line's ends, E3 and E8 are the likeliest cells, but each matters only if an end hits.
  const volley = volleyOf(hard, readShots('E5* E6*'), seededRandom(1));
  assert.equal(volley.filter((cell) => cell.startsWith('E')).sort(), ['E4', 'E7']);
});

test('hard spends the whole volley on a lead when no other ship is left', () => {
  const wrecks = [
    'A1* A2* A3* A4* A5!Aircraft_Carrier',
    'B1* B2* B3* B4!Battleship',
    'C1* C2* C3!Cruiser',
    'D1* D2* D3!Submarine',
  ];
  const volley = volleyOf(hard, readShots(`${wrecks.join(' ')} G7*`), seededRandom(1));
  assert.is(countBeside('G7', volley), 4);
});

test.run();
