import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { hasOverlap, placements, randomFleet } from '../../../dist/game/ship.js';
import { densityPlayer } from '../../../dist/game/strategies/density.js';
import { fleetFor, LEVELS, STRATEGIES } from '../../../dist/game/strategies/levels.js';
import { playOut } from '../../../dist/game/strategies/strategy.js';
import { playBatch, summarise } from '../../../dist/game/strategies/tally.js';
import { LIARS } from './liars.js';
import { readShots } from './shots.js';

const uniform = (random) => randomFleet(CLASSIC, random);

function meanShots(strategy, drawFleet, games) {
  const batch = { seed: 1, firstGame: 0, games };
  return summarise(playBatch(batch, strategy, drawFleet, () => 0)).meanShots;
}

function fleetOf(lengths, nameOf) {
  const fleet = lengths.map((length, index) => ({ name: nameOf(index), length }));
  return (random) => randomFleet({ ...CLASSIC, fleet }, random);
}

const ourName = (index) => CLASSIC.fleet[index % 5].name;
const FOREIGN_FLEETS = {
  'foreign names': fleetOf([5, 4, 3, 3, 2], (index) => `Vessel ${index}`),
  'no names': fleetOf([5, 4, 3, 3, 2], () => undefined),
  'our names on other lengths': fleetOf([2, 3, 3, 4, 5], ourName),
  'seven ships': fleetOf([6, 4, 3, 3, 2, 2, 2], ourName),
};

// The bounds leave about three standard errors; docs/opponent.md has the exact figures.
for (const [level, least, most] of [
  ['easy', 62, 70],
  ['normal', 52, 57],
  ['hard', 42, 46],
]) {
  const strategy = STRATEGIES[level];

  test(`${level} needs ${least} to ${most} shots`, () => {
    const mean = meanShots(strategy, uniform, 200);
    assert.ok(mean > least && mean < most, `${mean}`);
  });

  test(`${level} repeats a game for a seed, whatever it played between`, () => {
    const play = (seed) =>
      playOut(CLASSIC, strategy, uniform(seededRandom(seed)), seededRandom(seed, 1));
    const first = play(1);
    assert.not.equal(play(2), first);
    assert.equal(play(1), first);
  });

  test(`${level} varies its opening`, () => {
    const openings = Array.from({ length: 40 }, (_, seed) => {
      const random = seededRandom(seed);
      const shots = [];
      while (shots.length < 3) shots.push({ cell: strategy(shots, random), result: 'miss' });
      return shots.map(({ cell }) => cell).join();
    });
    assert.ok(new Set(openings).size >= 20);
  });

  for (const [name, drawFleet] of Object.entries(FOREIGN_FLEETS)) {
    test(`${level} does far better than chance against ${name}`, () => {
      assert.ok(meanShots(strategy, drawFleet, 10) < 85);
    });
  }

  for (const [name, answer] of Object.entries(LIARS)) {
    test(`${level} fires at every cell once against a peer that ${name}`, () => {
      const random = seededRandom(4);
      const shots = [];
      while (shots.length < 100) shots.push({ cell: strategy(shots, random), ...answer(random) });
      assert.is(new Set(shots.map(({ cell }) => cell)).size, 100);
    });
  }
}

test('hard loses little when ships have no names', () => {
  assert.ok(meanShots(STRATEGIES.hard, FOREIGN_FLEETS['no names'], 100) < 48);
});

test('hard takes a sure hit at once', () => {
  assert.is(STRATEGIES.hard(readShots('A1* B1'), seededRandom(1)), 'A2');
});

test('every level lays a legal classic fleet', () => {
  const random = seededRandom(5);
  for (const level of LEVELS) {
    for (let round = 0; round < 100; round++) {
      const fleet = fleetFor(CLASSIC, level, random);
      assert.equal(
        fleet.map(({ name, cells }) => ({ name, length: cells.length })),
        CLASSIC.fleet,
      );
      assert.not(hasOverlap(fleet));
      for (const { cells } of fleet) {
        assert.ok(placements(CLASSIC, cells.length).some((legal) => legal.join() === cells.join()));
      }
    }
  }
});

test('easy and normal lay their fleets uniformly', () => {
  for (const level of ['easy', 'normal']) {
    assert.equal(fleetFor(CLASSIC, level, seededRandom(6)), uniform(seededRandom(6)));
  }
});

test("hard's fleets outlast uniform ones", () => {
  const against = (drawFleet) => meanShots(densityPlayer(), drawFleet, 600);
  assert.ok(against((random) => fleetFor(CLASSIC, 'hard', random)) > against(uniform) + 0.5);
});

test.run();
