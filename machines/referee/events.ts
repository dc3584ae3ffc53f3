import type { Cell } from '../../game/cell.js';
import type { Ending, Game, Player } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import type { Bytes } from '../../protocol/lines.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import type { RefereeMessage } from '../../protocol/mini.js';
import type { ClientLine, RefereeLine } from '../../protocol/refereed.js';
import type { ConnectionId, Endpoint, PortEvent, Service } from '../services.js';
import type { RestoredEvent } from '../timekeeper.js';

type From = Readonly<Record<'from', Player>>;
type At = Readonly<Record<'connection', ConnectionId>>;
type Claim = At & { readonly token: string };

/** What a client's connection can report. */
export type ClientEvent =
  | ClientLine
  | { readonly type: 'unknownLine' }
  | { readonly type: 'overflowed'; readonly code: 'TOO_LONG' | 'FLOOD' }
  | { readonly type: 'dropped' };

/** Owns a seated player's connection, and marks all that it reports with `from`. */
export type WireService = Service<At & From>;

/** Owns a spectator's connection. */
export type LookoutService = Service<At>;
export type LookoutEvent = At & { readonly type: 'spectatorSpoke' | 'spectatorLeft' };

/** What all of a referee's matches have in common. */
export interface Terms {
  readonly graceMs: number;
  /** `MINI` by default. */
  readonly rules?: Rules;
  /** How long placing, and each turn, may take. There is no limit by default. */
  readonly moveTimeMs?: number;
  /** Whether the referee goes on after a game, and so can offer a rematch. */
  readonly forever?: boolean;
  /** A game with both fleets in, which match 1 carries on. */
  readonly firstGame?: Game;
}

export type MatchEvent =
  | ((ClientEvent | { readonly type: 'graceOver' } | { readonly type: 'windowOver' }) & From)
  | ({ readonly type: 'sit'; readonly isRematch?: boolean } & From & Claim)
  | ({ readonly type: 'return' } & Claim)
  | ({ readonly type: 'watch' } & At)
  | LookoutEvent
  | RestoredEvent
  | { readonly type: 'timeUp' }
  | { readonly type: 'halt' };

/** One line of the referee's log. No kind has room for a ship or a token. */
export type News =
  | { readonly kind: 'listening'; readonly host: string; readonly port: number }
  | { readonly kind: 'turnedAway'; readonly code: MiniErrorCode }
  | { readonly kind: 'shutdown' }
  | { readonly kind: 'exhausted' }
  | ({ readonly match: number } & MatchNews);

export type MatchNews =
  | { readonly kind: 'seated' | 'placed' | 'left' | 'away' | 'back'; readonly player: Player }
  | { readonly kind: 'shot'; readonly player: Player; readonly cell: Cell; readonly hit: boolean }
  | { readonly kind: 'volley'; readonly player: Player; readonly shots: readonly Shot[] }
  | { readonly kind: 'refused'; readonly player: Player; readonly code: MiniErrorCode }
  | ({ readonly kind: 'won'; readonly player: Player } & Omit<Ending, 'winner'>);

/** What a match asks of the world: lines to write, and a line to log. */
export interface Dispatch {
  readonly type: 'dispatch';
  /** A player who is away has no connection, and is skipped. */
  readonly to: readonly (ConnectionId | null)[];
  readonly lines: readonly RefereeLine[];
  /** The released name for those of the lines that the mini game has. */
  readonly messages: readonly RefereeMessage[];
  /** For a connection that no seat holds, and so no wire will close. */
  readonly thenClose?: boolean;
  readonly news?: News;
}

/** A game has ended. Its players may not have heard, or may want a rematch. */
export interface GameOver {
  readonly type: 'gameOver';
  readonly match: number;
  /** The reply to each one's `RESUME`. As bytes it takes a tenth of the memory of the game. */
  readonly replies: readonly {
    readonly player: Player;
    readonly token: string;
    readonly bytes: Bytes;
  }[];
}

export interface SeatFreed {
  readonly type: 'seatFreed';
  readonly match: number;
  readonly player: Player;
}

/** Orders from the lobby to the switchboard, which holds the unseated connections and the matches. */
export type SwitchboardCommand = At &
  (
    | { readonly type: 'admit' }
    | { readonly type: 'turnAway'; readonly code: MiniErrorCode }
    | {
        readonly type: 'seat';
        readonly match: number;
        readonly player: Player;
        readonly token?: string;
        readonly isRematch?: boolean;
      }
    | { readonly type: 'show'; readonly match: number }
    | { readonly type: 'tell'; readonly bytes: Bytes }
    | { readonly type: 'sendBack'; readonly match: number; readonly token: string }
  );

export type SwitchboardEvent =
  /** `JOIN` and `REMATCH` come with a random `secret`, of which the lobby makes a token. */
  | ((ClientEvent | { readonly type: 'noSuchSeat' }) & At & { readonly secret?: string })
  | { readonly type: 'matchEnded'; readonly match: number; readonly wasPlayed: boolean }
  | GameOver
  | SeatFreed
  | { readonly type: 'audienceChanged'; readonly by: 1 | -1 }
  | { readonly type: 'switchboardStarted' };

export type SwitchboardService = Service<Terms, SwitchboardCommand>;

/** Lets the LAN know of a referee. */
export type AdvertService = Service<Endpoint & { readonly rules: string }>;

export type LobbyEvent =
  | PortEvent
  | SwitchboardEvent
  | RestoredEvent
  | { readonly type: 'tick' }
  | (({ readonly type: 'silent' } | { readonly type: 'crowdedOut' }) & At)
  | { readonly type: 'halt' };
