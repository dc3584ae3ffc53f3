// What the lobby keeps, and how a first line finds its match.
import { otherPlayer, type Player } from '../../game/game.js';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import type { ConnectionId, Endpoint } from '../services.js';
import type { GameOver, LobbyEvent, Terms } from './events.js';

/** What the referee starts with. */
export interface LobbyInput extends Terms {
  readonly at: Endpoint;
  /** Whether to pair players by room for ever, or to halt after one game. */
  readonly forever: boolean;
}

/** A running match, as far as the lobby needs to know it. */
export interface Booking {
  readonly match: number;
  /** A match that the lounge has started is in no room. */
  readonly room: string | null;
  /** But if it is a rematch of a game in a room, it is watched there. */
  readonly watchedIn?: string | null;
  readonly freeSeats: readonly Player[];
  /** The match whose players alone may take these seats. */
  readonly rematchOf?: number;
  /** Whether someone from the lounge plays in it. Any other is watched only by its room's name. */
  readonly isInLounge?: boolean;
  /** Whether the player who waits there has sent `PAUSE`, and whether they are back from it. */
  readonly pause?: 'lasts' | 'over';
}

export interface LobbyContext extends LobbyInput {
  /** Connections that have not sent a first line, oldest first. */
  readonly strangers: readonly ConnectionId[];
  readonly bookings: readonly Booking[];
  /** Games that ended within the grace time, oldest first. */
  readonly results: readonly (GameOver & Pick<Booking, 'room'> & { readonly tick: number })[];
  readonly tick: number;
  readonly spectators: number;
  /** Who is in the lounge, or has a place held there. */
  readonly attendance: readonly string[];
  /** What the lounge was last told: whether somebody waits after a plain `JOIN`. */
  readonly toldOpenSeat?: boolean;
  readonly lastMatch: number;
  readonly failure: Failure | null;
}

export function newLobby(input: LobbyInput): LobbyContext {
  return {
    ...input,
    strangers: [],
    bookings: [],
    results: [],
    tick: 0,
    spectators: 0,
    attendance: [],
    lastMatch: 0,
    failure: null,
  };
}

export function termsOf({ graceMs, rules, moveTimeMs, forever, firstGame }: LobbyContext): Terms {
  return { graceMs, rules, moveTimeMs, forever, firstGame };
}

export interface Step {
  readonly context: LobbyContext;
  readonly event: LobbyEvent;
}

/** A token begins with its match's number, so that no table of tokens is needed. */
export function matchIn(token: string): number {
  return Number.parseInt(token) || 0;
}

type Result = LobbyContext['results'][number];

/** The end of the game that this token's holder was playing, if it is still kept. */
export function resultFor({
  context,
  event,
}: Step): (Result & Result['replies'][number]) | undefined {
  const { token } = as(event, 'RESUME', 'REMATCH');
  const wanted = matchIn(token);
  const result = context.results.findLast(({ match }) => match === wanted);
  const reply = result?.replies.find((one) => one.token === token);
  return result && reply && { ...result, ...reply };
}

/** What a first line asks for. A rematch has one particular seat. */
interface Wish extends Pick<Booking, 'room' | 'rematchOf'> {
  readonly seat?: Player;
}

export function wishOf(step: Step): Wish {
  const last = step.event.type === 'REMATCH' && resultFor(step);
  if (last) return { room: last.room, rematchOf: last.match, seat: otherPlayer(last.player) };
  return { room: step.context.forever ? as(step.event, 'JOIN', 'WATCH').room : '' };
}

/** Whether a plain `JOIN` may take a free seat there. */
export function isOpenToAnyone({ room, rematchOf }: Booking): boolean {
  return room === '' && !rematchOf;
}

/** Whoever waits for one particular opponent is not passed over. Nor is the player of a referee's only match. */
function isPassedOver({ forever }: LobbyContext, booking: Booking): boolean {
  return booking.pause === 'lasts' && forever && isOpenToAnyone(booking);
}

/** Where that seat is free: opposite the right opponent, or in a match of spectators alone. */
export function bookingWithSeat(step: Step): Booking | undefined {
  const { room, rematchOf } = wishOf(step);
  const open = step.context.bookings.filter(
    (one) => one.freeSeats.length > 0 && one.room === room && !isPassedOver(step.context, one),
  );
  return (
    open.find((one) => one.rematchOf === rematchOf) ??
    open.find((one) => one.freeSeats.length === 2)
  );
}

/** Where a plain `JOIN` could meet somebody who is waiting. */
function openSeats(context: LobbyContext): Booking[] {
  return context.bookings.filter(
    (one) => one.freeSeats.length === 1 && isOpenToAnyone(one) && !isPassedOver(context, one),
  );
}

export function hasOpenSeat(context: LobbyContext): boolean {
  return openSeats(context).length > 0;
}

/** Of two who wait apart, the one who has paused must move: the other may be a client that cannot. */
export function bookingToDisband(context: LobbyContext): Booking | undefined {
  const waiting = openSeats(context);
  return waiting.length > 1 ? waiting.find(({ pause }) => pause === 'over') : undefined;
}

/** The match that is named. Or the room's latest game, or else a match that has yet to begin. */
export function bookingToWatch(step: Step): Booking | undefined {
  const { context, event } = step;
  if (event.type === 'SPECTATE')
    return context.bookings.find(({ match, isInLounge }) => match === event.match && isInLounge);
  const { room } = wishOf(step);
  const here = step.context.bookings.filter((one) => (one.room ?? one.watchedIn) === room);
  return here.findLast(({ freeSeats }) => freeSeats.length === 0) ?? here.at(-1);
}

/** Whether a token is one that was offered, and its seat has not been taken with it already. */
export function isRematchOnOffer(step: Step): boolean {
  const last = resultFor(step);
  const booking = last && bookingWithSeat(step);
  return (
    last?.replies.length === 2 &&
    last.room !== null &&
    (!booking || booking.freeSeats.includes(otherPlayer(last.player)))
  );
}
