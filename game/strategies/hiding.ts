// Players search the middle first, so `hard` leans towards the rim. Only a little: whatever it
// favours too much, a player who knows of it finds sooner.
import type { Random } from '../random.js';
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import { hasOverlap, type Fleet } from '../ship.js';
import type { Prior } from './density.js';
import { at, berths, cellOf, SIZE, type Berth } from './grid.js';
import { HIDING_WEIGHTS } from './hiding-weights.js';

/** For each ship length, a weight for each kind of berth. */
export type HidingWeights = typeof HIDING_WEIGHTS;

const LANE_ENDS = 1 | (1 << (SIZE - 1));

/** How far a row or a column is from the rim, from 0 to 4. */
export function depthOf(line: number): number {
  return Math.min(line, SIZE - 1 - line);
}

/** 0 to 4 for the lane's distance from the rim, and 5 more if the ship reaches an end of its lane. */
export function kindOf({ lane, bits }: Berth): number {
  const depth = depthOf(lane % SIZE);
  return bits & LANE_ENDS ? depth + SIZE / 2 : depth;
}

export function priorFrom(weights: HidingWeights): Prior {
  return (berth) => at(required(weights[berth.squares.length]), kindOf(berth));
}

/** How much `hard` favours each berth for its own ships. */
export const hidingPrior: Prior = priorFrom(HIDING_WEIGHTS);

export function drawBerth(length: number, prior: Prior, random: Random): Berth {
  const options = berths(length);
  const mark = random() * options.reduce((sum, berth) => sum + prior(berth), 0);
  let passed = 0;
  return required(options.find((berth) => (passed += prior(berth)) > mark));
}

/** A legal fleet, as likely as the product of its berths' weights. */
export function weightedFleet(prior: Prior, random: Random): Fleet {
  for (;;) {
    const fleet = CLASSIC.fleet.map(({ name, length }) => ({
      name,
      cells: drawBerth(length, prior, random).squares.map(cellOf),
    }));
    if (!hasOverlap(fleet)) return fleet;
  }
}
