import type { Random } from '../random.js';
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import { hasOverlap, type Fleet } from '../ship.js';
import type { Prior } from './density.js';
import { berths, cellOf, SIZE, type Berth } from './grid.js';

/** How much `hard` favours a berth for its own ships. */
export const hidingWeight: Prior = ({ lane }) =>
  lane % SIZE === 0 || lane % SIZE === SIZE - 1 ? 2 : 1;

function drawBerth(length: number, prior: Prior, random: Random): Berth {
  const options = berths(length);
  let left = random() * options.reduce((sum, berth) => sum + prior(berth), 0);
  return required(options.find((berth) => (left -= prior(berth)) < 0));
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
