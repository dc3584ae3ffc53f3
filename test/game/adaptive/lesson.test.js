import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  avoiding,
  onTheRim,
  uniform,
  wreckShunner,
} from '../../../dist/bench/strategy/opponents.js';
import { adaptiveCaptain } from '../../../dist/game/adaptive/captain.js';
import { allCells, columnOf, rowOf } from '../../../dist/game/cell.js';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { randomFleet } from '../../../dist/game/ship.js';
import { weightedFleet } from '../../../dist/game/strategies/hiding.js';
import { lessonText } from '../../../dist/render/lesson.js';
import { shotsAt, sink, taught, viewWith } from './games.js';

const fleetsOf = (opponent) => opponent(seededRandom(2)).place;
const laidBy = (prior) => (random) => ({ place: () => weightedFleet(prior, random) });

/** The lesson after each game against a player who lays uniform fleets, and fires by `fire`. */
function lessonsFrom(games, seed, fire) {
  const random = seededRandom(seed);
  const captain = adaptiveCaptain(random);
  return Array.from({ length: games }, () => {
    const [ours, theirs] = [randomFleet(CLASSIC, random), randomFleet(CLASSIC, random)];
    const mine = { fleet: ours, shots: fire(ours, random) };
    captain.learn(viewWith({ mine, theirs: { shots: shotsAt(theirs) } }));
    return captain.lesson();
  });
}

/** Fires at random, and where `lateness` is least first. */
const firingBy = (lateness) => (fleet, random) => {
  const turns = new Map(allCells(10).map((cell) => [cell, lateness(cell) + random()]));
  const cells = allCells(10).sort((one, other) => turns.get(one) - turns.get(other));
  return shotsAt(fleet, cells.slice(0, 45));
};

test('it has nothing to say at first, or of a player who places and fires at random', () => {
  assert.is(adaptiveCaptain(seededRandom(1)).lesson(), undefined);
  for (const seed of [1, 2, 3])
    assert.not(
      lessonsFrom(
        12,
        seed,
        firingBy(() => 0),
      ).some(Boolean),
    );
});

test('it names where ships are laid', () => {
  for (const [habit, opponent] of Object.entries({
    edge: onTheRim,
    apart: avoiding('side', 'corner'),
    across: laidBy(({ step }) => Number(step === 1)),
    bottom: laidBy(({ first }) => Number(first >= 50)),
    left: laidBy(({ last }) => Number(last % 10 < 5)),
  }))
    assert.equal(taught(14, fleetsOf(opponent)).lesson(), { kind: 'laysShips', habit });
});

test('a repeated fleet comes first, and is dropped when the player stops', () => {
  const draw = fleetsOf(uniform);
  const fleet = draw();
  const captain = taught(2, () => fleet);
  assert.is(
    lessonText(captain.lesson()),
    'Adaptive has learned that you use the same fleet more than once.',
  );
  captain.learn(viewWith({ theirs: { shots: shotsAt(draw()) } }));
  assert.is(captain.lesson(), undefined);
});

test('it names where the fire comes first', () => {
  for (const [region, lateness] of Object.entries({
    top: rowOf,
    right: (cell) => -columnOf(cell),
    middle: (cell) => Math.hypot(rowOf(cell) - 4.5, columnOf(cell) - 4.5),
  }))
    assert.equal(lessonsFrom(5, 1, firingBy(lateness)).at(-1), { kind: 'firesFirst', region });
});

test('it notices a player who shuns wrecks', () => {
  const lessons = lessonsFrom(6, 1, (fleet, random) => sink(wreckShunner(random), fleet));
  assert.ok(lessons.some((lesson) => lesson?.kind === 'shunsWrecks'));
});

test('the longest sentences have at most 75 characters', () => {
  for (const lesson of [
    { kind: 'laysShips', habit: 'newCells' },
    { kind: 'firesFirst', region: 'bottom' },
    { kind: 'shunsWrecks' },
  ])
    assert.ok(lessonText(lesson).length <= 75);
});

test.run();
