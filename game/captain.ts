import type { Cell } from './cell.js';
import type { GameView, Player } from './game.js';
import type { Random } from './random.js';
import type { Rules } from './rules.js';
import { randomFleet, type Fleet } from './ship.js';
import type { Shot } from './shot.js';

/** A program that plays: it places a fleet, and it aims. Either may take its time. */
export interface Captain {
  place(rules: Rules, player?: Player): Fleet | Promise<Fleet>;
  /** In salvo it is asked for each cell of a volley, and told those that it has `named` so far. */
  aim(view: GameView, named: readonly Cell[]): Cell | Promise<Cell>;
  /** It is shown how each game ended. */
  learn?(view: GameView): void;
}

/** A captain's error that explains itself. */
export abstract class CaptainFault extends Error {
  /** A whole sentence for the player. */
  abstract override toString(): string;
}

/** A `Strategy` that may also answer later. */
export type AsyncStrategy = (shots: readonly Shot[], random: Random) => Cell | Promise<Cell>;

/** Places at random, and fires where `strategy` says. */
export function captainOf(strategy: AsyncStrategy, random: Random): Captain {
  return {
    place: (rules) => randomFleet(rules, random),
    aim: ({ theirs }) => strategy(theirs.shots, random),
  };
}
