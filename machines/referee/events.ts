import type { Cell } from '../../game/cell.js';
import type { Player } from '../../game/game.js';
import type { Bytes } from '../../protocol/lines.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import type { ClientLine, Preamble, RefereeMessage } from '../../protocol/mini.js';
import type { ConnectionId, PortEvent, Service } from '../services.js';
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

export type MatchEvent =
  | ((ClientEvent | { readonly type: 'graceOver' } | { readonly type: 'windowOver' }) & From)
  | ({ readonly type: 'sit' } & From & Claim)
  | ({ readonly type: 'return' } & Claim)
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
  | { readonly kind: 'refused'; readonly player: Player; readonly code: MiniErrorCode }
  | { readonly kind: 'won'; readonly player: Player; readonly how: 'SUNK' | 'FORFEIT' };

/** What a match asks of the world: lines to write, and a line to log. */
export interface Dispatch {
  readonly type: 'dispatch';
  /** A player who is away has no connection, and is skipped. */
  readonly to: readonly (ConnectionId | null)[];
  /** Written first. It stands apart because `messages` keeps its released type. */
  readonly preamble?: readonly Preamble[];
  readonly messages: readonly RefereeMessage[];
  /** For a connection that no seat holds, and so no wire will close. */
  readonly thenClose?: boolean;
  readonly news?: News;
}

/** A game has ended, and the players who were told so may not have heard. */
export interface GameOver {
  readonly type: 'gameOver';
  readonly match: number;
  /** The reply to each one's `RESUME`. As bytes it takes a tenth of the memory of the game. */
  readonly replies: readonly { readonly token: string; readonly bytes: Bytes }[];
}

/** Orders from the lobby to the switchboard, which holds the unseated connections and the matches. */
export type SwitchboardCommand = At &
  (
    | { readonly type: 'admit' }
    | { readonly type: 'turnAway'; readonly code: MiniErrorCode }
    | { readonly type: 'seat'; readonly match: number; readonly player: Player; token?: string }
    | { readonly type: 'tell'; readonly bytes: Bytes }
    | { readonly type: 'sendBack'; readonly match: number; readonly token: string }
  );

export type SwitchboardEvent =
  /** A `JOIN` comes with a random `secret`, of which the lobby makes the seat's token. */
  | ((ClientEvent | { readonly type: 'noSuchSeat' }) & At & { readonly secret?: string })
  | { readonly type: 'matchEnded'; readonly match: number; readonly wasPlayed: boolean }
  | GameOver
  | { readonly type: 'switchboardStarted' };

export type SwitchboardService = Service<{ readonly graceMs: number }, SwitchboardCommand>;

export type LobbyEvent =
  | PortEvent
  | SwitchboardEvent
  | RestoredEvent
  | { readonly type: 'tick' }
  | (({ readonly type: 'silent' } | { readonly type: 'crowdedOut' }) & At)
  | { readonly type: 'halt' };
