import type { Cell } from '../../game/cell.js';
import {
  newGame,
  otherPlayer,
  viewOf,
  withFleet,
  type GameView,
  type Player,
} from '../../game/game.js';
import type { Fleet } from '../../game/ship.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import type { Failure } from '../failure.js';
import type { Endpoint } from '../services.js';
import type { Helm, Notice, PlayerContext } from './context.js';

type Searching = 'listening' | 'openingPort' | 'announced' | 'settlingTie';
type Meeting = Searching | 'dialling' | 'hosting' | 'browsing' | 'choosingReferee' | 'seeking';
type Placing = 'arranging' | 'choosingStart' | 'turning' | 'waiting';
type Firing = 'aiming' | 'fired' | 'catchingUp' | 'theirTurn';
export type Phase = Meeting | Placing | Firing | 'watching' | 'over' | 'left' | 'failed';

/** All that the screen knows of a chart. A state has one phase, and may be within `meeting`. */
export type Tag = Phase | 'meeting';

export interface GameResult {
  readonly won: boolean;
  readonly shots: number;
  /** In a solo game: the shots that `hard` took on the same fleet, in one try. */
  readonly hardShots: number | null;
  /** No legal fleet fits the opponent's answers. */
  readonly isDoubted?: boolean;
  readonly hasResigned?: boolean;
}

/** What a person may do after a game, other than leave. */
export type Offer = 'rematch' | 'review' | 'menu';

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
  /** The computer also places, and not only fires. */
  readonly placesItself?: boolean;
  /** In a solo game: the computer's level, or `bot`. */
  readonly rival: string | null;
  readonly arrangement: Arrangement | null;
  /** Empty unless the player is being asked now. */
  readonly offers: readonly Offer[];
  readonly isJoiningAgain: boolean;
  /** The results before this one were against other opponents. */
  readonly scoreFrom: number;
  readonly addresses?: readonly string[];
  readonly warning?: string;
  /** One that has announced itself while the fleet was being arranged. */
  readonly waitingHost?: string | null;
}

export interface Remark {
  readonly player: Player;
  readonly text: string;
}

/** A referee that the LAN has told of. */
export interface Advert extends Endpoint {
  readonly name: string;
  readonly rules: string;
}

/** What only a game through a referee has. */
export interface TableView {
  readonly room: string;
  readonly isSpectator?: boolean;
  readonly names: Readonly<Record<Player, string>>;
  /** The latest few, oldest first. */
  readonly chat: readonly Remark[];
  /** The chat message that is being typed. */
  readonly draft?: string;
  readonly turn: Player | null;
  readonly moveSeconds: number | null;
  readonly referees?: readonly Advert[];
  /** No referee has been found for a while. */
  readonly isAlone?: boolean;
}

/** All that `render/` is given, in every game, for the terminal and for line mode. */
export interface View extends GameView {
  /** None between two games, and while a machine is still deciding. */
  readonly phase?: Phase;
  readonly isPlaying: boolean;
  /** Where the phase listens or connects. In a classic game, the opponent. */
  readonly address: Endpoint;
  /** A search's wait for its next announcement. */
  readonly wait?: { readonly announcements: number; readonly lengthMs: number };
  readonly volley: readonly Cell[];
  readonly shotsDue: number;
  readonly helm: Helm;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
  /** Set once no legal fleet fits the opponent's answers. */
  readonly isImplausible?: boolean;
  readonly table?: TableView;
  readonly series?: SeriesView;
}

export function playerView(
  context: PlayerContext,
  tags: Iterable<string>,
  address: Endpoint,
): View {
  const { game, player, volley, shotsDue, helm, notice, failure } = context;
  const active = [...tags] as Tag[];
  const phase = active.find((tag) => tag !== 'meeting');
  const isPlaying = phase !== undefined && !active.includes('meeting');
  return {
    ...viewOf(game, player),
    phase,
    isPlaying,
    address,
    volley,
    shotsDue,
    helm,
    notice,
    failure,
  };
}

/** All that a view knows of its game, to keep or to review. */
export function recordedGame(view: GameView, rivalFleet?: Fleet | null): RecordedGame {
  const { rules, player, mine, theirs, moves, ending } = view;
  const known = withFleet(newGame(rules), player, mine.fleet);
  const game = withFleet(
    known,
    otherPlayer(player),
    theirs.fleet.length > 0 ? theirs.fleet : (rivalFleet ?? null),
  );
  return { game: { ...game, moves, verdict: ending }, player };
}
