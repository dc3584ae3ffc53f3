import type { Cell } from '../cell.js';
import type { Shot } from '../shot.js';
import { beliefFrom } from './belief.js';
import { densityOf } from './density.js';
import { Evidence } from './evidence.js';
import { AREA, at, cellOf, zeros } from './grid.js';

function chancesFrom(evidence: Evidence): readonly number[] {
  // Ships counted alone can add up to more than one on a square.
  const atLeastOne = (ships: number): number => 1 - Math.exp(-ships);
  return beliefFrom(evidence)?.chances ?? densityOf(evidence).ships.map(atLeastOne);
}

/** For each classic cell not yet fired at, the chance from 0 to 1 that a ship lies there. */
export function shipChances(shots: readonly Shot[]): Map<Cell, number> {
  const evidence = new Evidence(shots);
  const chances = shots.at(-1)?.result === 'gameOver' ? zeros(AREA) : chancesFrom(evidence);
  return new Map(evidence.open.map((square) => [cellOf(square), at(chances, square)]));
}
