// What `hard` notices about a square. Each feature is scaled to lie roughly between 0 and 1.
import { allCells, stepFrom, type Step } from '../cell.js';
import { required } from '../result.js';
import type { Plan } from './cover.js';
import { at, lazy, SIZE, squareOf, type Square } from './grid.js';
import type { Outlook } from './outlook.js';

type Ring = (square: Square) => readonly Square[];

/** The squares that lie `near` away along one axis and `far` along the other. */
function ring(near: number, far: number): Ring {
  const table = lazy(() => {
    const steps = [near, -near].flatMap((a) =>
      [far, -far].flatMap((b): Step[] => [
        [a, b],
        [b, a],
      ]),
    );
    return allCells(SIZE).map((cell) => {
      const cells = new Set(steps.map((step) => stepFrom(cell, step, SIZE)));
      return [...cells].filter((other) => other !== undefined).map(squareOf);
    });
  });
  return (square) => required(table()[square]);
}

const sides = ring(0, 1);
const corners = ring(1, 1);
const twoAway = ring(0, 2);
const threeAway = ring(0, 3);
const knightMoves = ring(1, 2);

function sum(values: readonly number[], squares: readonly Square[]): number {
  let total = 0;
  for (const square of squares) total += at(values, square);
  return total / 4;
}

function countPositive(values: readonly number[], squares: readonly Square[]): number {
  let count = 0;
  for (const square of squares) if (at(values, square) > 0) count++;
  return count / 4;
}

function need({ spared }: Plan, square: Square): number {
  return 1 - at(spared, square);
}

/** A hit is cheap to follow up where a ship can lie in only one direction. */
function lopsidedness({ chances }: Outlook, square: Square): number {
  let acrossLessDown = 0;
  for (const side of sides(square)) {
    acrossLessDown += Math.abs(side - square) === 1 ? at(chances, side) : -at(chances, side);
  }
  return Math.abs(acrossLessDown) / 2;
}

export const FEATURES = {
  chance: ({ chances }, square) => at(chances, square),
  chanceSquared: ({ chances }, square) => at(chances, square) ** 2,
  lead: ({ leads }, square) => at(leads, square),

  smallestHeat: ({ smallest }, square) => at(smallest.heat, square),
  smallestHeatSquared: ({ smallest }, square) => at(smallest.heat, square) ** 2,
  smallestHeatAtCorners: ({ smallest }, square) => sum(smallest.heat, corners(square)),
  smallestStripes: ({ smallest }, square) => at(smallest.stripes, square),
  smallestNeed: ({ smallest }, square) => need(smallest.plan, square),
  smallestGain: ({ smallest }, square) => at(smallest.plan.gains, square) / 3,
  chanceIfNeeded: ({ chances, smallest }, square) =>
    at(chances, square) * need(smallest.plan, square),

  quickNeed: ({ quickPlan }, square) => need(quickPlan, square),
  quickGain: ({ quickPlan }, square) => at(quickPlan.gains, square) / 3,
  chanceIfQuick: ({ chances, quickPlan }, square) => at(chances, square) * need(quickPlan, square),

  nextHeat: ({ next }, square) => at(next.heat, square),
  nextStripes: ({ next }, square) => at(next.stripes, square),
  nextNeed: ({ next }, square) => need(next.plan, square),
  nextGain: ({ next }, square) => at(next.plan.gains, square) / 3,

  liveSides: ({ chances }, square) => countPositive(chances, sides(square)),
  liveCorners: ({ chances }, square) => countPositive(chances, corners(square)),
  chanceAtSides: ({ chances }, square) => sum(chances, sides(square)),
  chanceTwoAway: ({ chances }, square) => sum(chances, twoAway(square)),
  chanceThreeAway: ({ chances }, square) => sum(chances, threeAway(square)),
  chanceAtKnightMoves: ({ chances }, square) => sum(chances, knightMoves(square)),
  rim: (_, square) => (4 - sides(square).length) / 2,
  lopsidedness,
} satisfies Record<string, (outlook: Outlook, square: Square) => number>;

export type Feature = keyof typeof FEATURES;

export const FEATURE_NAMES = Object.keys(FEATURES) as readonly Feature[];

/** For each feature, what each number of the situation adds to its weight. */
export type Weights = Readonly<Record<Feature, readonly number[]>>;
