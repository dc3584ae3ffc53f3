import type { Cell } from '../cell.js';
import { endingOf, newGame, play, shotsBy, withFleet } from '../game.js';
import type { Random } from '../random.js';
import type { Rules } from '../rules.js';
import type { Fleet } from '../ship.js';
import type { Shot } from '../shot.js';

/**
 * Chooses a cell that has not been fired at, from the answers so far (oldest first).
 *
 * @example
 * import { openCells, type Strategy } from 'battleship-statecharts';
 *
 * const sweep: Strategy = (shots) => openCells(10, shots)[0];
 */
export type Strategy = (shots: readonly Shot[], random: Random) => Cell;

/** Lets `strategy` fire at `fleet` until the last ship sinks, and returns its shots. */
export function playOut(rules: Rules, strategy: Strategy, fleet: Fleet, random: Random): Shot[] {
  let game = withFleet(newGame(rules), 2, fleet);
  while (!endingOf(game)) game = play(game, 1, strategy(shotsBy(game, 1), random));
  return shotsBy(game, 1);
}
