// A theory of how the opponent lays ships: a berth is as likely as e to the weighted sum of its
// traits and its squares. It is scored on each game before it learns from it.
import { add, addOver, AREA, at, zeros } from '../strategies/grid.js';
import { TRAIT_NAMES, type Option, type Trait } from './traits.js';

/** What a game still counts for after one more, so that a change of habits is followed. */
export const RETENTION = 0.96;
/** Keeps every berth possible, however long a habit has held. */
const MAX_WEIGHT = 6;

/** The berths that a ship could have had, and those of them that it may have had. */
export interface Choice {
  readonly free: readonly Option[];
  readonly possible: readonly Option[];
}

/** Means and variances for one ship, added up over a fleet. */
class Sums {
  readonly traits = zeros(TRAIT_NAMES.length);
  readonly variances = zeros(TRAIT_NAMES.length);
  readonly squares = zeros(AREA);
}

/** Weights that take a Newton step after each game, each as if the others stood still. */
class Weights {
  readonly values: number[];
  /** How firmly the games so far have fixed each weight. */
  private readonly firmness: number[];

  /** A weight's `freedom` is its variance before any game. With none, it stays at zero. */
  constructor(private readonly freedoms: readonly number[]) {
    this.values = zeros(freedoms.length);
    this.firmness = zeros(freedoms.length);
  }

  step(seen: readonly number[], expected: readonly number[], variances: readonly number[]): void {
    this.freedoms.forEach((freedom, index) => {
      const firmness = RETENTION * at(this.firmness, index) + at(variances, index);
      const surprise = at(seen, index) - at(expected, index);
      const value = at(this.values, index) + (surprise * freedom) / (1 + firmness * freedom);
      this.values[index] = Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, value));
      this.firmness[index] = firmness;
    });
  }
}

export class Theory {
  /** The log of how much better than a uniform prior it foresaw the recent games. */
  score = 0;
  private readonly traits: Weights;
  private readonly squares: Weights;

  constructor(freedomOf: (trait: Trait | 'square') => number) {
    this.traits = new Weights(TRAIT_NAMES.map(freedomOf));
    this.squares = new Weights(zeros(AREA).fill(freedomOf('square')));
  }

  oddsOf(trait: Trait): number {
    return Math.exp(at(this.traits.values, TRAIT_NAMES.indexOf(trait)));
  }

  weigh({ berth, traits }: Option): number {
    let sum = 0;
    for (let index = 0; index < traits.length; index++) {
      sum += at(traits, index) * at(this.traits.values, index);
    }
    for (const square of berth.squares) sum += at(this.squares.values, square);
    return Math.exp(sum);
  }

  learn(choices: readonly Choice[]): void {
    const [seen, expected] = [new Sums(), new Sums()];
    this.score *= RETENTION;
    for (const { free, possible } of choices) {
      this.score += Math.log(this.average(possible, seen) / this.average(free, expected));
    }
    this.traits.step(seen.traits, expected.traits, expected.variances);
    // A square is rarely used, so its variance is about its mean.
    this.squares.step(seen.squares, expected.squares, expected.squares);
  }

  /** Adds to `sums` what the theory expects of a ship among `options`. Returns their mean weight. */
  private average(options: readonly Option[], sums: Sums): number {
    const weights = options.map((option) => this.weigh(option));
    const total = weights.reduce((sum, weight) => sum + weight);
    const means = zeros(TRAIT_NAMES.length);
    options.forEach(({ berth, traits }, option) => {
      const chance = at(weights, option) / total;
      addOver(berth, sums.squares, chance);
      for (let index = 0; index < traits.length; index++) {
        add(means, index, chance * at(traits, index));
        add(sums.variances, index, chance * at(traits, index) ** 2);
      }
    });
    means.forEach((mean, index) => {
      add(sums.traits, index, mean);
      add(sums.variances, index, -(mean ** 2));
    });
    return total / options.length;
  }
}
