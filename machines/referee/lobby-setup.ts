import { assign, emit, enqueueActions, raise, sendTo, setup } from 'xstate';
import { PLAYERS } from '../../game/game.js';
import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import { RETOLD_KEYWORDS } from '../../protocol/missed-game.js';
import { isRoomName, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { as, connectionOf } from '../events.js';
import { causeOf, failure, type Failure } from '../failure.js';
import { timerMs, unprovided, type ConnectionId, type PortService } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import type {
  AdvertService,
  LobbyEvent,
  News,
  SwitchboardCommand,
  SwitchboardService,
} from './events.js';
import {
  bookingToDisband,
  bookingToWatch,
  bookingWithSeat,
  hasOpenSeat,
  isOpenToAnyone,
  isRematchOnOffer,
  matchIn,
  resultFor,
  wishOf,
  type LobbyContext,
  type LobbyInput,
} from './lobby-context.js';

export const GRACE_MS = 30_000;
/** How long a connection may take over its first line. */
export const STRANGER_TIMEOUT_MS = 10_000;
export const MAX_MATCHES = 7500;
/** Each match counts as two, so there is always room for a player who comes back to resume. */
export const MAX_CONNECTIONS = 16_000;
/** Over all matches. They do not count as connections, so they cannot crowd a player out. */
export const MAX_AUDIENCE = 1000;
/** Past this many, the oldest is forgotten before its grace time is over. */
export const MAX_RESULTS = 5000;
/** All results share one timer, which ticks this often in a grace time. One each cost a kilobyte. */
const TICKS = 10;

const nextTick = [{ type: 'tick' }, { id: 'tick', delay: 'tickTime' }] as const;

const timerFor = (connection: ConnectionId) =>
  [
    { type: 'silent', connection },
    { id: `silent${connection}`, delay: 'firstLineTime' },
  ] as const;

/** The keywords that each action may put on the wire, for the diagrams and the reference. */
export const LOBBY_SENDS = {
  turnAway: ['ERROR'],
  tellResult: ['RULES', 'SEAT', 'CLOCK', ...RETOLD_KEYWORDS],
};

export const lobbySetup = setup({
  types: {} as {
    context: LobbyContext;
    events: LobbyEvent;
    input: LobbyInput;
    output: Failure | null;
    emitted: { type: 'news'; news: News };
  },
  actors: {
    port: unprovided<PortService>(),
    switchboard: unprovided<SwitchboardService>(),
    advert: unprovided<AdvertService>(),
    timekeeper,
  },
  delays: {
    firstLineTime: STRANGER_TIMEOUT_MS,
    tickTime: ({ context }) => timerMs(context.graceMs / TICKS),
  },
  guards: {
    hasStrangers: ({ context }) => context.strangers.length > 0,
    hasNoStrangers: ({ context }) => context.strangers.length === 0,
    isOverfull: ({ context }) =>
      context.strangers.length + 2 * context.bookings.length > MAX_CONNECTIONS,
    hasResult: (step) => resultFor(step) !== undefined,
    isBadRoom: (step) => !isRoomName(required(wishOf(step).room)),
    isNotOnOffer: (step) => !isRematchOnOffer(step),
    hasFreeSeat: (step) => bookingWithSeat(step) !== undefined,
    isAudienceFull: ({ context }) => context.spectators >= MAX_AUDIENCE,
    isOpenSeatNews: ({ context }) =>
      context.attendance.length > 0 && hasOpenSeat(context) !== (context.toldOpenSeat ?? false),
    twoWaitApart: ({ context }) => bookingToDisband(context) !== undefined,
    hasLounge: ({ context }) => context.forever,
    hasMatchToWatch: (step) => bookingToWatch(step) !== undefined,
    hasRoomForMatch: ({ context }) => context.bookings.length < (context.forever ? MAX_MATCHES : 1),
    wasTheOneGame: ({ context, event }) => !context.forever && as(event, 'matchEnded').wasPlayed,
  },
  actions: {
    reportListening: emit(({ context, event }) => ({
      type: 'news',
      news: { kind: 'listening', host: context.at.host, port: as(event, 'portOpened').port },
    })),
    reportShutdown: emit({ type: 'news', news: { kind: 'shutdown' } }),
    reportExhausted: emit({ type: 'news', news: { kind: 'exhausted' } }),
    admit: enqueueActions(({ context, event, enqueue }) => {
      const connection = connectionOf(event);
      enqueue.assign({ strangers: [...context.strangers, connection] });
      enqueue.sendTo('switchboard', { type: 'admit', connection });
      enqueue.raise(...timerFor(connection));
    }),
    restartTimers: enqueueActions(({ context, enqueue }) => {
      for (const connection of context.strangers) enqueue.raise(...timerFor(connection));
      if (context.results.length > 0) enqueue.raise(...nextTick);
    }),
    forgetStranger: enqueueActions(({ context, event, enqueue }) => {
      const connection = connectionOf(event);
      enqueue.assign({ strangers: context.strangers.filter((other) => other !== connection) });
      enqueue.cancel(`silent${connection}`);
    }),
    turnAway: enqueueActions(({ event, enqueue }, reason: MiniErrorCode) => {
      const code = event.type === 'overflowed' ? event.code : reason;
      enqueue.sendTo('switchboard', { type: 'turnAway', connection: connectionOf(event), code });
      enqueue.emit({ type: 'news', news: { kind: 'turnedAway', code } });
    }),
    makeRoom: enqueueActions(({ context, enqueue }) => {
      enqueue.assign({ strangers: context.strangers.slice(1) });
      enqueue.raise({ type: 'crowdedOut', connection: required(context.strangers[0]) });
    }),
    bookMatch: assign((step) => {
      const match = step.context.lastMatch + 1;
      const booking = { match, room: wishOf(step).room, freeSeats: PLAYERS };
      return { lastMatch: match, bookings: [...step.context.bookings, booking] };
    }),
    seatPlayer: enqueueActions(({ enqueue, ...step }) => {
      const { connection, secret } = as(step.event, 'JOIN', 'REMATCH');
      const { bookings, results } = step.context;
      const booking = required(bookingWithSeat(step));
      const { match } = booking;
      const { rematchOf, seat: player = required(booking.freeSeats[0]) } = wishOf(step);
      const freeSeats = booking.freeSeats.filter((seat) => seat !== player);
      enqueue.assign({
        bookings: bookings.with(bookings.lastIndexOf(booking), {
          ...booking,
          freeSeats,
          rematchOf,
        }),
      });
      // Both have heard how the last game ended, and their offer is spent.
      if (rematchOf && freeSeats.length === 0)
        enqueue.assign({ results: results.filter((result) => result.match !== rematchOf) });
      enqueue.sendTo('switchboard', {
        type: 'seat',
        connection,
        match,
        player,
        ...(secret && { token: `${match}-${secret}` }),
        ...(rematchOf && { isRematch: true }),
      } satisfies SwitchboardCommand);
    }),
    sendToLounge: sendTo('switchboard', ({ event }): SwitchboardCommand => {
      const { connection, name, token, isPrivate, secret } = as(event, 'LOUNGE');
      const arrival = { connection, name, token, isPrivate, secret: required(secret) };
      return { type: 'toLounge', event: { type: 'arrive', ...arrival } };
    }),
    reserveMatch: enqueueActions(({ context, event, enqueue }) => {
      const { entrants, secrets, rules, seconds, room = null } = as(event, 'matchWanted');
      // Spectators may be waiting in that room already, in a match that has no player.
      const awaited = context.bookings.find(
        (one) => one.room === room && one.freeSeats.length === 2,
      );
      const match = awaited?.match ?? context.lastMatch + 1;
      const seats = entrants.map((one, at) => ({
        ...one,
        token: `${match}-${required(secrets[at])}`,
      }));
      const booking = { match, room: null, watchedIn: room, freeSeats: [] };
      enqueue.assign({
        lastMatch: Math.max(match, context.lastMatch),
        bookings: [...context.bookings.filter((one) => one !== awaited), booking],
      });
      enqueue.sendTo('switchboard', { type: 'reserve', match, seats, rules, seconds });
    }),
    refuseMatch: sendTo('switchboard', ({ event }): SwitchboardCommand => {
      const { entrants } = as(event, 'matchWanted');
      return { type: 'toLounge', event: { type: 'noMatch', entrants } };
    }),
    tellSeats: sendTo('switchboard', ({ context, event }): SwitchboardCommand => {
      const seats = as(event, 'seatsChanged');
      const booking = context.bookings.find(({ match }) => match === seats.match);
      const isOpen = booking !== undefined && isOpenToAnyone(booking);
      const room = booking?.room ?? booking?.watchedIn ?? null;
      return { type: 'toLounge', event: { ...seats, isOpen, room } };
    }),
    markBooking: assign(({ context, event }) => {
      const { match, seats } = as(event, 'seatsChanged');
      const isInLounge = seats.some(({ member }) => member !== '');
      return {
        bookings: context.bookings.map((one) =>
          one.match === match ? { ...one, isInLounge } : one,
        ),
      };
    }),
    tellOpenSeat: enqueueActions(({ context, enqueue }) => {
      const isOpen = hasOpenSeat(context);
      enqueue.assign({ toldOpenSeat: isOpen });
      enqueue.sendTo('switchboard', { type: 'toLounge', event: { type: 'openSeat', isOpen } });
    }),
    noteAttendance: enqueueActions(({ event, enqueue }) => {
      const { names } = as(event, 'attendance');
      enqueue.assign({ attendance: names });
      enqueue.emit({ type: 'news', news: { kind: 'attendance', people: names.length } });
    }),
    freeSeat: assign(({ context, event }) => {
      const { match, player } = as(event, 'seatFreed');
      return {
        bookings: context.bookings.map((one) =>
          one.match === match
            ? { match, room: one.room, pause: one.pause, freeSeats: [player] }
            : one,
        ),
      };
    }),
    notePause: assign(({ context, event }) => {
      const { match, isPaused } = as(event, 'pauseChanged');
      const pause = isPaused ? 'lasts' : 'over';
      return {
        bookings: context.bookings.map((one) => (one.match === match ? { ...one, pause } : one)),
      };
    }),
    reviewSeats: raise({ type: 'waitersChanged' }),
    disbandMatch: sendTo('switchboard', ({ context }): SwitchboardCommand => {
      const { match } = required(bookingToDisband(context));
      return { type: 'disband', match };
    }),
    showMatch: sendTo('switchboard', (step): SwitchboardCommand => {
      const { match } = required(bookingToWatch(step));
      return { type: 'show', connection: connectionOf(step.event), match };
    }),
    countSpectators: assign(({ context, event }) => ({
      spectators: context.spectators + as(event, 'audienceChanged').by,
    })),
    sendToMatch: sendTo('switchboard', ({ event }): SwitchboardCommand => {
      const { connection, token } = as(event, 'RESUME');
      return { type: 'sendBack', connection, token, match: matchIn(token) };
    }),
    keepResult: enqueueActions(({ context: { results, bookings, tick }, event, enqueue }) => {
      const result = as(event, 'gameOver');
      const { room } = required(bookings.find(({ match }) => match === result.match));
      const kept = results.slice(1 - MAX_RESULTS);
      kept.push({ ...result, room, tick });
      enqueue.assign({ results: kept });
      if (results.length > 0) return;
      // A rematch may have emptied the list while the timer ran.
      enqueue.cancel('tick');
      enqueue.raise(...nextTick);
    }),
    tellResult: sendTo('switchboard', (step): SwitchboardCommand => {
      const { bytes } = required(resultFor(step));
      return { type: 'tell', connection: connectionOf(step.event), bytes };
    }),
    forgetOldResults: enqueueActions(({ context, enqueue }) => {
      const results = context.results.filter(({ tick }) => context.tick - tick < TICKS);
      enqueue.assign({ results, tick: context.tick + 1 });
      if (results.length > 0) enqueue.raise(...nextTick);
    }),
    forgetMatch: assign(({ context, event }) => {
      const ended = as(event, 'matchEnded').match;
      return { bookings: context.bookings.filter(({ match }) => match !== ended) };
    }),
    forgetAll: enqueueActions(({ context, enqueue }) => {
      for (const connection of context.strangers) enqueue.cancel(`silent${connection}`);
      enqueue.assign({
        strangers: [],
        bookings: [],
        spectators: 0,
        attendance: [],
        toldOpenSeat: false,
      });
    }),
    noteFailure: assign(({ context: { at }, event }) => {
      const cause = causeOf(as(event, 'portFailed').code);
      const reason = `Cannot listen on ${printable(at.host)}:${at.port}: ${cause}.`;
      return { failure: failure('PORT_FAILED', reason) };
    }),
  },
});
