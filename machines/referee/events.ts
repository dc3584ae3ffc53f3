import type { Cell } from '../../game/cell.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import type { ClientMessage, Player, RefereeMessage } from '../../protocol/mini.js';
import type { ConnectionId, Service } from '../services.js';

/** What a client's connection can report. */
export type ClientEvent =
  | ClientMessage
  | { readonly type: 'unknownLine' }
  | { readonly type: 'overflowed'; readonly code: 'TOO_LONG' | 'FLOOD' }
  | { readonly type: 'dropped' };

/** Owns a seated player's connection, and marks all that it reports with `from`. */
export type WireService = Service<{ readonly connection: ConnectionId; readonly from: Player }>;

/** One line of the referee's log. No kind has room for a ship or a token. */
export type News =
  | { readonly kind: 'listening'; readonly host: string; readonly port: number }
  | { readonly kind: 'turnedAway'; readonly code: MiniErrorCode }
  | { readonly kind: 'shutdown' }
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
  readonly messages: readonly RefereeMessage[];
  /** For a connection that no seat holds, and so no wire will close. */
  readonly thenClose?: boolean;
  readonly news?: News;
}

/** Orders from the lobby to the switchboard, which holds the unseated connections and the matches. */
export type SwitchboardCommand =
  | { readonly type: 'admit'; readonly connection: ConnectionId }
  | { readonly type: 'turnAway'; readonly connection: ConnectionId; readonly code: MiniErrorCode }
  | {
      readonly type: 'seat';
      readonly connection: ConnectionId;
      readonly match: number;
      readonly player: Player;
    }
  | { readonly type: 'sendBack'; readonly connection: ConnectionId; readonly token: string };

export type SwitchboardEvent =
  | (ClientEvent & { readonly connection: ConnectionId })
  | { readonly type: 'noSuchSeat'; readonly connection: ConnectionId }
  | { readonly type: 'matchEnded'; readonly match: number; readonly wasPlayed: boolean };

export type SwitchboardService = Service<{ readonly graceMs: number }, SwitchboardCommand>;
