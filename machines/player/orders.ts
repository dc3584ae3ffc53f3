// All that passes between a protocol chart and whoever plays it: a person, a level or a bot.
import type { Cell } from '../../game/cell.js';
import type { GameView } from '../../game/game.js';
import type { Fleet } from '../../game/ship.js';
import type { Service } from '../services.js';

export type Order =
  | { readonly type: 'place'; readonly fleet: Fleet }
  | { readonly type: 'shoot'; readonly text: string }
  /** Takes back the last cell of a salvo that has not been fired yet. */
  | { readonly type: 'takeBack' }
  | { readonly type: 'say'; readonly text: string }
  | { readonly type: 'resign' }
  | { readonly type: 'quit' }
  /** No move will come: a program has failed, or a person's input has ended. */
  | { readonly type: 'giveUp'; readonly reason: string; readonly code?: string };

/** A move that is due. */
export interface Request {
  readonly wants: 'ship' | 'shot';
  readonly view: GameView;
  /** The cells of the volley so far. */
  readonly named?: readonly Cell[];
}

/** The exported machines also run their captain while no move is due, and this type is released. */
export interface CaptainInput extends Omit<Request, 'wants'> {
  readonly wants: Request['wants'] | 'questions' | 'answer' | 'message';
}

/** Runs while one move is due, and answers with an order, now or later. */
export type CaptainService = Service<CaptainInput>;
