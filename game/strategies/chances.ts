import type { Cell } from '../cell.js';
import type { Shot } from '../shot.js';
import { beliefFrom } from './belief.js';
import { densityOf } from './density.js';
import { Evidence } from './evidence.js';
import { at, cellOf } from './grid.js';

/** For each classic cell not yet fired at, the chance from 0 to 1 that a ship lies there. */
export function shipChances(shots: readonly Shot[]): Map<Cell, number> {
  const evidence = new Evidence(shots);
  const chances =
    beliefFrom(evidence)?.chances ?? densityOf(evidence).ships.map((ships) => 1 - Math.exp(-ships));
  return new Map(evidence.open.map((square) => [cellOf(square), at(chances, square)]));
}
