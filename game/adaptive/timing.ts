// How late one player's fire reached each square and berth in a game.
import type { Shot } from '../shot.js';
import { AREA, at, squareOf, zeros, type Berth } from '../strategies/grid.js';

/** A berth that so many shots have not met is as safe as any. */
const HORIZON = 50;

/** For each square, the number of shots before the first at it, or the horizon if that is less. */
export function turnsOf(shots: readonly Shot[]): number[] {
  const turns = zeros(AREA).fill(HORIZON);
  shots.forEach(({ cell }, turn) => {
    turns[squareOf(cell)] = Math.min(turn, at(turns, squareOf(cell)));
  });
  return turns;
}

/** The turn at which a ship in this berth would first have been hit. */
export function firstHit({ squares }: Berth, turns: readonly number[]): number {
  return squares.reduce((first, square) => Math.min(first, at(turns, square)), HORIZON);
}
