import { seededRandom } from '../game/random.js';
import { classicMachine } from '../machines/classic/machine.js';
import { matchMachine } from '../machines/referee/match.js';
import { simulateClassic } from './classic.js';
import { fuzzParsers } from './fuzz.js';
import { simulateMini } from './mini.js';
import { World } from './world.js';

/** The machines under test. A test swaps one for a faulty copy, to show that the fault is found. */
export interface Subjects {
  readonly classic?: typeof classicMachine;
  readonly match?: typeof matchMachine;
}

/** Runs one seed, and returns the invariant that it broke. Even seeds are classic, odd ones mini. */
export function simulateSeed(seed: number, subjects: Subjects = {}): string | undefined {
  const world = new World(seededRandom(seed));
  try {
    if (seed % 2 === 0) simulateClassic(world, subjects.classic ?? classicMachine);
    else simulateMini(world, subjects.match ?? matchMachine);
    if (!world.violation) fuzzParsers(world);
  } catch (error) {
    world.expect(false, `nothing throws: ${String(error)}`);
  }
  return (
    world.violation &&
    `Seed ${seed} broke "${world.violation}". Replay: npm run simulate -- --seed ${seed}`
  );
}

/** The failures among `count` seeds from `first`. */
export function simulateSeeds(first: number, count: number, subjects?: Subjects): string[] {
  const outcomes = Array.from({ length: count }, (_, index) =>
    simulateSeed(first + index, subjects),
  );
  return outcomes.filter((outcome) => outcome !== undefined);
}
