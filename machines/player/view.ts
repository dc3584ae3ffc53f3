import type { Cell } from '../../game/cell.js';
import { viewOf, type GameView } from '../../game/game.js';
import type { Fleet } from '../../game/ship.js';
import type { Level } from '../../game/strategies/levels.js';
import type { Failure } from '../failure.js';
import type { Endpoint } from '../services.js';
import type { Helm, Notice, PlayerContext } from './context.js';

type Searching = 'listening' | 'openingPort' | 'announced' | 'settlingTie';
type Meeting = Searching | 'dialling' | 'hosting' | 'seeking';
type Placing = 'choosingStart' | 'turning' | 'waiting';
type Firing = 'aiming' | 'fired' | 'catchingUp' | 'theirTurn';
export type Phase = Meeting | Placing | Firing | 'over' | 'failed';

/** All that the screen knows of a chart. A state has one phase, and may be within `meeting`. */
export type Tag = Phase | 'meeting';

export interface GameResult {
  readonly won: boolean;
  readonly shots: number;
  /** In a solo game: the shots that `hard` needs to sink the same fleet. */
  readonly hardShots: number | null;
}

export interface Arrangement {
  readonly fleet: Fleet;
  readonly selected: number;
  /** Why the last order or key changed nothing. */
  readonly refusal: { readonly reason: string } | null;
  /** Counts requests for help, so that each one can be told from the last. */
  readonly helpRequests: number;
}

export interface SeriesView {
  readonly games: number;
  readonly results: readonly GameResult[];
  readonly isAuto: boolean;
  readonly rivalLevel: Level | null;
  readonly arrangement: Arrangement | null;
  readonly offersRematch: boolean;
  readonly isJoiningAgain: boolean;
  /** The results before this one were against other opponents. */
  readonly scoreFrom: number;
  readonly addresses?: readonly string[];
  readonly warning?: string;
}

/** All that `render/` is given, in either game, for the terminal and for line mode. */
export interface View extends GameView {
  /** None between two games, and while a machine is still deciding. */
  readonly phase?: Phase;
  readonly isPlaying: boolean;
  /** Where the phase listens or connects. In a classic game, the opponent. */
  readonly address: Endpoint;
  /** A search's wait for its next announcement. */
  readonly wait?: { readonly announcements: number; readonly lengthMs: number };
  readonly target: Cell | null;
  readonly helm: Helm;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
  /** Set once no legal fleet fits the opponent's answers. */
  readonly isImplausible?: boolean;
  readonly room?: string;
  readonly series?: SeriesView;
}

export function playerView(
  context: PlayerContext,
  tags: Iterable<string>,
  address: Endpoint,
): View {
  const { game, player, target, helm, notice, failure } = context;
  const active = [...tags] as Tag[];
  const phase = active.find((tag) => tag !== 'meeting');
  const isPlaying = phase !== undefined && !active.includes('meeting');
  return { ...viewOf(game, player), phase, isPlaying, address, target, helm, notice, failure };
}
