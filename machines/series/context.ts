import type { DoneActorEvent, SnapshotFrom } from 'xstate';
import type { Cell } from '../../game/cell.js';
import type { Fleet } from '../../game/ship.js';
import type { Level } from '../../game/strategies/levels.js';
import type { ClassicContext, ClassicInput, ClassicOutput } from '../classic/context.js';
import type { classicMachine } from '../classic/machine.js';
import type { Failure } from '../failure.js';
import type { Asking } from '../questions.js';
import type { KeyEvent, LineEvent } from '../services.js';
import type { ArrangeContext } from './arrange.js';

export interface SeriesInput {
  readonly game: Omit<ClassicInput, 'fleet' | 'joinPatienceMs'>;
  /** Every fleet of the series is drawn from this. */
  readonly seed: number;
  readonly games: number;
  /** The level that places my fleet when the computer plays my side. */
  readonly myLevel: Level | null;
  /** The level of the opponent in a solo game. */
  readonly rivalLevel: Level | null;
  readonly arrangesFleet: boolean;
  readonly offersRematch: boolean;
}

/** The running game's latest snapshot, as plain data. */
export interface GameView extends ClassicContext {
  /** Such as `Playing.MyTurn.Aiming`. */
  readonly state: string;
}

export interface GameResult {
  readonly won: boolean;
  readonly shots: number;
  /** In a solo game: the shots that `hard` needs to sink the same fleet. */
  readonly hardShots: number | null;
}

export interface SeriesContext {
  readonly settings: SeriesInput;
  readonly results: readonly GameResult[];
  readonly fleet: Fleet;
  readonly rivalFleet: Fleet | null;
  readonly arrangement: ArrangeContext | null;
  readonly game: GameView | null;
  readonly cursor: Cell;
  readonly typed: string;
  readonly showsHints: boolean;
  /** Set by a try to fire out of turn, until the next turn. */
  readonly firedEarly: boolean;
  readonly asking: Asking;
  readonly failure: Failure | null;
}

export type SeriesEvent =
  | KeyEvent
  | LineEvent
  | { readonly type: 'xstate.snapshot.arrange'; readonly snapshot: { context: ArrangeContext } }
  | (DoneActorEvent<Fleet | null> & { readonly type: 'xstate.done.actor.arrange' })
  | { readonly type: 'shotWanted' }
  | { readonly type: 'shotNotWanted' }
  | {
      readonly type: 'xstate.snapshot.game';
      readonly snapshot: SnapshotFrom<typeof classicMachine>;
    }
  | (DoneActorEvent<ClassicOutput> & { readonly type: 'xstate.done.actor.game' });
