// What the answers so far say of the next turn: each cell's chance, and where `hard` would fire.
import type { Cell } from '../cell.js';
import { hasOneShip, type Rules } from '../rules.js';
import type { Shot } from '../shot.js';
import { beliefFrom, type Belief } from './belief.js';
import { densityOf } from './density.js';
import { Evidence } from './evidence.js';
import { AREA, at, cellOf, zeros } from './grid.js';
import { hardChoices } from './hard.js';
import { miniChances, miniChoices } from './mini.js';
import { hardSalvoChoices } from './salvo.js';

/** For each open cell, the chance from 0 to 1 that a ship lies there. */
export type Chances = ReadonlyMap<Cell, number>;

export interface Advice {
  readonly chances: Chances;
  /** Every cell that `hard` may choose. In salvo that depends on the cells already `named`. */
  readonly choices: (named: readonly Cell[]) => Cell[];
}

function chancesFrom(evidence: Evidence, belief: Belief | undefined): readonly number[] {
  // Ships counted alone can add up to more than one on a square.
  const atLeastOne = (ships: number): number => 1 - Math.exp(-ships);
  return belief?.chances ?? densityOf(evidence).ships.map(atLeastOne);
}

/** The belief takes most of the time, so the chances and the choices share one. */
export function adviceAfter(rules: Rules, shots: readonly Shot[]): Advice {
  if (hasOneShip(rules)) return { chances: miniChances(shots), choices: () => miniChoices(shots) };
  const evidence = new Evidence(shots);
  const belief = beliefFrom(evidence);
  const chances = shots.at(-1)?.result === 'gameOver' ? zeros(AREA) : chancesFrom(evidence, belief);
  return {
    chances: new Map(evidence.open.map((square) => [cellOf(square), at(chances, square)])),
    choices(named) {
      const squares = rules.hasVolleys
        ? hardSalvoChoices(evidence, belief, shots.length, named)
        : hardChoices(evidence, belief, shots.length);
      return squares.map(cellOf);
    },
  };
}
