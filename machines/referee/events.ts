import type { Cell } from '../../game/cell.js';
import type { Ending, Game, Player } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import type { Bytes } from '../../protocol/lines.js';
import type { GameTerms } from '../../protocol/lounge.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import type { RefereeMessage } from '../../protocol/mini.js';
import type { ClientLine, RefereeLine } from '../../protocol/refereed.js';
import type { Table } from '../../protocol/telling.js';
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

/** A person of the lounge, who is known by the token that it gave them. */
export interface Entrant {
  readonly name: string;
  readonly member: string;
}

/** Seats that are held before their players come, player 1's first. */
export type Reservation = readonly (Entrant & { readonly token: string })[];

export type MatchEvent =
  | { readonly type: 'reserve'; readonly seats: Reservation }
  | { readonly type: 'timeLeft'; readonly seconds: number }
  | ((ClientEvent | { readonly type: 'graceOver' } | { readonly type: 'windowOver' }) & From)
  | ({ readonly type: 'sit'; readonly isRematch?: boolean } & From & Claim)
  | ({ readonly type: 'return' } & Claim)
  | ({ readonly type: 'watch' } & At)
  | LookoutEvent
  | RestoredEvent
  | { readonly type: 'timeUp' }
  | { readonly type: 'disband' }
  | { readonly type: 'halt' };

/** One line of the referee's log. No kind has room for a ship or a token. */
export type News =
  | { readonly kind: 'listening'; readonly host: string; readonly port: number }
  | { readonly kind: 'turnedAway'; readonly code: MiniErrorCode }
  | { readonly kind: 'shutdown' }
  | { readonly kind: 'exhausted' }
  | { readonly kind: 'attendance'; readonly people: number }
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
  readonly winner: Player;
  /** The reply to each one's `RESUME`. As bytes it takes a tenth of the memory of the game. */
  readonly replies: readonly {
    readonly player: Player;
    readonly token: string;
    readonly bytes: Bytes;
  }[];
}

/** The same for the lounge, if someone from there has played. */
export interface GameDecided {
  readonly type: 'gameDecided';
  readonly match: number;
  readonly table: Table;
  /** Those who had lost their connection to it. */
  readonly away: readonly Player[];
}

export interface SeatFreed {
  readonly type: 'seatFreed';
  readonly match: number;
  readonly player: Player;
}

/** A player who has no opponent yet has sent `PAUSE`, or is back from it. */
export interface PauseChanged {
  readonly type: 'pauseChanged';
  readonly match: number;
  readonly isPaused: boolean;
}

/** Who sits at a match in which someone from the lounge plays. Anyone else has no `member`. */
export interface SeatsChanged extends GameTerms {
  readonly type: 'seatsChanged';
  readonly match: number;
  readonly seats: readonly {
    readonly player: Player;
    readonly token: string;
    readonly member: string;
  }[];
}

export interface MatchEnded {
  readonly type: 'matchEnded';
  readonly match: number;
  readonly wasPlayed: boolean;
}

/** The lounge has paired two people, and asks the lobby for a match. */
export interface MatchWanted extends GameTerms {
  readonly type: 'matchWanted';
  /** For a rematch of a game in a room: where its spectators are. */
  readonly room?: string | null;
  readonly entrants: readonly Entrant[];
}

/** Who is in the lounge, or has a place held there. */
export interface Attendance {
  readonly type: 'attendance';
  readonly names: readonly string[];
}

/** What the lobby tells the lounge. */
export type LoungeCommand =
  | ({
      readonly type: 'arrive';
      readonly name: string;
      readonly secret: string;
      readonly isPrivate?: boolean;
    } & Claim)
  /** `isOpen` says that a plain `JOIN` would take a free seat there. */
  | (SeatsChanged & { readonly isOpen: boolean; readonly room: string | null })
  /** Whether somebody sits alone where a plain `JOIN` leads. They need not be in the lounge. */
  | { readonly type: 'openSeat'; readonly isOpen: boolean }
  | { readonly type: 'noMatch'; readonly entrants: readonly Entrant[] };

/** Orders from the lobby to the switchboard, which holds the unseated connections, the matches and the lounge. */
export type SwitchboardCommand =
  | ConnectionCommand
  | { readonly type: 'toLounge'; readonly event: LoungeCommand }
  | { readonly type: 'disband'; readonly match: number }
  | ({ readonly type: 'reserve'; readonly match: number; readonly seats: Reservation } & GameTerms);

export type ConnectionCommand = At &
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
  /** `JOIN`, `REMATCH` and `LOUNGE` come with a random `secret`, of which the lobby makes a token. */
  | ((ClientEvent | { readonly type: 'noSuchSeat' }) & At & { readonly secret?: string })
  | (MatchWanted & { readonly secrets: readonly string[] })
  | Attendance
  | SeatsChanged
  | MatchEnded
  | GameOver
  | SeatFreed
  | PauseChanged
  | { readonly type: 'audienceChanged'; readonly by: 1 | -1 }
  | { readonly type: 'switchboardStarted' };

export type SwitchboardService = Service<Terms, SwitchboardCommand>;

/** Lets the LAN know of a referee. */
export type AdvertService = Service<
  Endpoint & { readonly rules: string; readonly hasLounge?: boolean }
>;

export type LobbyEvent =
  | PortEvent
  | SwitchboardEvent
  | RestoredEvent
  | { readonly type: 'tick' }
  | { readonly type: 'waitersChanged' }
  | (({ readonly type: 'silent' } | { readonly type: 'crowdedOut' }) & At)
  | { readonly type: 'halt' };
