import type { DoneActorEvent } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { shipsFrom } from '../../game/mini-ship.js';
import { required } from '../../game/result.js';
import { MINI_SHIP } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import type { Player, RefereeMessage } from '../../protocol/mini.js';
import type { Failure } from '../failure.js';
import type { Asking } from '../questions.js';
import type { KeyEvent, LineEvent } from '../services.js';
import type { SeatInput } from './seat.js';

export type MiniNotice =
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'notYourTurn' | 'dropped' | 'resumed' | 'reseated' | 'away' | 'back' };

export interface MiniContext extends SeatInput {
  readonly player: Player;
  readonly cursor: Cell;
  /** Which of the three ships from the cursor is on show while turning. */
  readonly heading: number;
  readonly ship: readonly Cell[] | null;
  /** Whether the referee has said that it holds the ship, since the last `SEAT`. */
  readonly isShipConfirmed: boolean;
  /** The shot that has been chosen and not yet answered. */
  readonly target: Cell | null;
  readonly fired: readonly Shot[];
  readonly received: readonly Shot[];
  /** Ships and shots that passed our own checks, and that the referee still refused. */
  readonly refusals: number;
  readonly ending: { readonly won: boolean; readonly how: 'SUNK' | 'FORFEIT' } | null;
  readonly theirShip: readonly Cell[] | null;
  readonly notice: MiniNotice | null;
  readonly asking: Asking;
  readonly failure: Failure | null;
}

export type MiniEvent =
  | RefereeMessage
  | KeyEvent
  | LineEvent
  | { readonly type: 'dropped' }
  | { readonly type: 'reseating' }
  | (DoneActorEvent<Failure> & { readonly type: 'xstate.done.actor.seat' });

/** The ship that is on show while it is being turned. */
export function turnedShip({ cursor, heading }: MiniContext): readonly Cell[] {
  return required(shipsFrom(cursor)[heading]);
}

/** What is left on show after a move: the opponent's absence lasts until `BACK`. */
export function lastingNotice({ notice }: MiniContext): MiniNotice | null {
  return notice?.kind === 'away' ? notice : null;
}

export function sinksShip(shots: readonly Shot[]): boolean {
  return shots.filter((shot) => shot.result === 'hit').length === MINI_SHIP.length;
}
