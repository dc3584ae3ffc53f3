import type { Cell } from '../../game/cell.js';
import { miniFleet } from '../../game/mini-ship.js';
import { refuse, type Result } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
import { answerShot, parseTarget, type Shot } from '../../game/shot.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { otherPlayer, type Player, type RefereeMessage } from '../../protocol/mini.js';
import type { ConnectionId } from '../services.js';
import type { ClientEvent } from './events.js';

export interface Seat {
  readonly connection: ConnectionId | null;
  /** Null before a player sits, and once they are gone for good. */
  readonly token: string | null;
  readonly ship: readonly Cell[] | null;
  /** Refused lines since `strikesSinceMs`. The rules themselves limit all other lines. */
  readonly strikes: number;
  readonly strikesSinceMs: number;
}

export const EMPTY_SEAT: Seat = {
  connection: null,
  token: null,
  ship: null,
  strikes: 0,
  strikesSinceMs: 0,
};

export interface MatchInput {
  readonly number: number;
  readonly graceMs: number;
}

export interface MatchContext extends MatchInput {
  readonly seats: Readonly<Record<Player, Seat>>;
  /** Both players' shots, in the order played. Player 1's are the even ones. */
  readonly shots: readonly Shot[];
  readonly ending: (RefereeMessage & { readonly type: 'GAME OVER' }) | null;
}

export type MatchEvent =
  | (ClientEvent & { readonly from: Player })
  | {
      readonly type: 'sit';
      readonly from: Player;
      readonly connection: ConnectionId;
      readonly token: string;
    }
  | { readonly type: 'return'; readonly connection: ConnectionId; readonly token: string }
  | { readonly type: 'graceOver'; readonly from: Player }
  | { readonly type: 'halt' };

export function withSeat(
  context: MatchContext,
  player: Player,
  change: Partial<Seat>,
): MatchContext['seats'] {
  return { ...context.seats, [player]: { ...context.seats[player], ...change } };
}

/** Whether the seat is being held for a player whose connection dropped. */
export function isAway({ token, connection }: Seat): boolean {
  return token !== null && connection === null;
}

export function isStarted({ seats }: MatchContext): boolean {
  return seats[1].ship !== null && seats[2].ship !== null;
}

/** Who fires the shot with this index. */
export function shooterOf(index: number): Player {
  return index % 2 === 0 ? 1 : 2;
}

function shotsBy({ shots }: MatchContext, player: Player): Shot[] {
  return shots.filter((_, index) => shooterOf(index) === player);
}

/** The cell that a player may fire at, or why the shot is refused. */
export function judgeShot(
  context: MatchContext,
  from: Player,
  text: string,
): Result<Cell, MiniErrorCode> {
  if (!isStarted(context)) return refuse('NOT_STARTED', '');
  if (shooterOf(context.shots.length) !== from) return refuse('NOT_YOUR_TURN', '');
  return parseTarget(text, MINI.size, shotsBy(context, from));
}

/** What a legal shot does. */
export function shotAt(context: MatchContext, from: Player, cell: Cell): Shot {
  return answerShot(miniFleet(context.seats[otherPlayer(from)].ship), shotsBy(context, from), cell);
}

export function shotMessage({ cell, result }: Shot, index: number): RefereeMessage {
  return { type: result === 'miss' ? 'MISS' : 'HIT', player: shooterOf(index), cell };
}

/** The only place where a ship is put into a message for its opponent. */
export function endingMessages({ ending, seats }: MatchContext, player: Player): RefereeMessage[] {
  const cells = seats[otherPlayer(player)].ship;
  return ending ? [ending, ...(cells ? [{ type: 'REVEAL', cells } as const] : [])] : [];
}

/** The game so far, for a player who resumes. */
export function recap(context: MatchContext, player: Player, token: string): RefereeMessage[] {
  const { seats, shots, ending } = context;
  const cells = seats[player].ship;
  const other = otherPlayer(player);
  const messages: RefereeMessage[] = [{ type: 'SEAT', player, token }];
  if (cells) messages.push({ type: 'PLACED', cells });
  messages.push(...shots.map(shotMessage), ...endingMessages(context, player));
  if (ending) return messages;
  if (isStarted(context)) messages.push({ type: 'TURN', player: shooterOf(shots.length) });
  if (isAway(seats[other])) messages.push({ type: 'AWAY', player: other });
  return messages;
}
