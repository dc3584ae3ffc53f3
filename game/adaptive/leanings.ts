// How far the opponent's ships have strayed from chance, trait by trait. A theory's weights cannot
// say that, because traits that go together share the credit.
import { add, at, zeros } from '../strategies/grid.js';
import type { Habit } from './lesson.js';
import { RETENTION, type Choice } from './theory.js';
import { TRAIT_NAMES, type Option, type Trait } from './traits.js';

/** In standard deviations. Less than this may well be chance. */
const LEAST_LEANING = 3;

/** Each habit is more (1) or less (-1) of a trait. */
const HABITS: readonly (readonly [Habit, Trait, 1 | -1])[] = [
  ['touching', 'sides', 1],
  ['apart', 'sides', -1],
  ['edge', 'alongRim', 1],
  ['edge', 'reachesRim', 1],
  ['middle', 'reachesRim', -1],
  ['middle', 'inland', 1],
  ['across', 'across', 1],
  ['down', 'across', -1],
  ['bottom', 'south', 1],
  ['top', 'south', -1],
  ['right', 'east', 1],
  ['left', 'east', -1],
  ['sameCells', 'hitBefore', 1],
  ['newCells', 'hitBefore', -1],
  ['awayFromFire', 'underFire', -1],
  ['awayFromFire', 'reachedLate', 1],
];

function momentsOf(options: readonly Option[], trait: number): { mean: number; variance: number } {
  let [sum, squares] = [0, 0];
  for (const { traits } of options) {
    sum += at(traits, trait);
    squares += at(traits, trait) ** 2;
  }
  const mean = sum / options.length;
  return { mean, variance: squares / options.length - mean ** 2 };
}

export class Leanings {
  /** For each trait, how much more of it the ships had than uniform ones, and that sum's variance. */
  private excesses = zeros(TRAIT_NAMES.length);
  private variances = zeros(TRAIT_NAMES.length);

  learn(choices: readonly Choice[]): void {
    this.excesses = this.excesses.map((excess) => RETENTION * excess);
    this.variances = this.variances.map((variance) => RETENTION ** 2 * variance);
    for (const { free, possible } of choices) {
      for (const trait of TRAIT_NAMES.keys()) {
        const byChance = momentsOf(free, trait);
        add(this.excesses, trait, momentsOf(possible, trait).mean - byChance.mean);
        add(this.variances, trait, byChance.variance);
      }
    }
  }

  /** The plainest habit among those that a theory with these odds for each trait acts upon. */
  strongest(oddsOf: (trait: Trait) => number): Habit | undefined {
    const found = HABITS.flatMap(([habit, trait, sign]) => {
      const index = TRAIT_NAMES.indexOf(trait);
      const leaning = (sign * at(this.excesses, index)) / Math.sqrt(at(this.variances, index));
      const isActedOn = sign * Math.log(oddsOf(trait)) > 0;
      return isActedOn && leaning >= LEAST_LEANING ? { habit, leaning } : [];
    });
    return found.sort((one, other) => other.leaning - one.leaning)[0]?.habit;
  }
}
