import type { Cell } from '../cell.js';
import { pick } from '../random.js';
import { MINI, MINI_SHIP } from '../rules.js';
import { placements } from '../ship.js';
import { openCells, type Shot } from '../shot.js';
import { lazy } from './grid.js';
import { LastShipSearch } from './last-ship.js';
import type { Strategy } from './strategy.js';

const ships = lazy(() => placements(MINI, MINI_SHIP.length));
const search = lazy(() => new LastShipSearch(ships()));

function agreesWith(shots: readonly Shot[], ship: readonly Cell[]): boolean {
  return shots.every(({ cell, result }) => ship.includes(cell) === (result !== 'miss'));
}

/** The shots that sink the mini ship soonest on average. */
export function miniChoices(shots: readonly Shot[]): Cell[] {
  const open = openCells(MINI.size, shots);
  const left = ships().reduce(
    (set, ship, index) => (agreesWith(shots, ship) ? set | (1 << index) : set),
    0,
  );
  const best = search().bestShots(open, left);
  // Only false answers leave no best shot.
  return best.length > 0 ? best : open;
}

export const miniOptimum: Strategy = (shots, random) => pick(miniChoices(shots), random);

/** For each mini cell not yet fired at, the chance from 0 to 1 that the ship lies there. */
export function miniChances(shots: readonly Shot[]): Map<Cell, number> {
  const left = ships().filter((ship) => agreesWith(shots, ship));
  return new Map(
    openCells(MINI.size, shots).map((cell) => [
      cell,
      left.filter((ship) => ship.includes(cell)).length / Math.max(1, left.length),
    ]),
  );
}

export const MINI_STRATEGIES = {
  easy: (shots, random) => pick(openCells(MINI.size, shots), random),
  /** Anywhere that the ship may still lie. */
  normal(shots, random) {
    const possible = [...miniChances(shots)].flatMap(([cell, chance]) => (chance > 0 ? cell : []));
    return pick(possible.length > 0 ? possible : openCells(MINI.size, shots), random);
  },
  hard: miniOptimum,
} satisfies Record<string, Strategy>;
