import type { Cell } from '../cell.js';
import type { Random } from '../random.js';
import type { Fleet } from '../ship.js';
import { answerShot, type Shot } from '../shot.js';

/**
 * Chooses a cell that has not been fired at, from the answers so far (oldest first).
 *
 * @example
 * const sweep: Strategy = (shots) => openCells(10, shots)[0];
 */
export type Strategy = (shots: readonly Shot[], random: Random) => Cell;

/** Lets `strategy` fire at `fleet` until the last ship sinks, and returns its shots. */
export function playOut(strategy: Strategy, fleet: Fleet, random: Random): Shot[] {
  let shots: Shot[] = [];
  while (shots.at(-1)?.result !== 'gameOver') {
    shots = [...shots, answerShot(fleet, shots, strategy(shots, random))];
  }
  return shots;
}
