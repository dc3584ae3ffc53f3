import { assign, emit, enqueueActions, sendTo, setup } from 'xstate';
import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import { isRoomName, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { as } from '../events.js';
import { causeOf, failure, type Failure } from '../failure.js';
import {
  timerMs,
  unprovided,
  type ConnectionId,
  type Endpoint,
  type PortService,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';
import type {
  GameOver,
  LobbyEvent,
  News,
  SwitchboardCommand,
  SwitchboardService,
} from './events.js';

export const GRACE_MS = 30_000;
/** How long a connection may take over its first line. */
export const STRANGER_TIMEOUT_MS = 10_000;
export const MAX_MATCHES = 7500;
/** Each match counts as two, so there is always room for a player who comes back to resume. */
export const MAX_CONNECTIONS = 16_000;
/** Past this many, the oldest is forgotten before its grace time is over. */
export const MAX_RESULTS = 5000;
/** All results share one timer, which ticks this often in a grace time. One each cost a kilobyte. */
const TICKS = 10;

/** What the referee starts with. */
export interface LobbyInput {
  readonly at: Endpoint;
  /** Whether to pair players by room for ever, or to halt after one game. */
  readonly forever: boolean;
  readonly graceMs: number;
}

export interface LobbyContext extends LobbyInput {
  /** Connections that have not sent a first line, oldest first. */
  readonly strangers: readonly ConnectionId[];
  /** Matches that have one player. */
  readonly waiting: readonly { readonly room: string; readonly match: number }[];
  /** Games that ended within the grace time, oldest first. */
  readonly results: readonly (GameOver & { readonly tick: number })[];
  readonly tick: number;
  readonly hasWarned: boolean;
  readonly runningMatches: number;
  readonly lastMatch: number;
  readonly failure: Failure | null;
}

export interface Step {
  readonly context: LobbyContext;
  readonly event: LobbyEvent;
}

function roomOf({ context, event }: Step): string {
  return context.forever ? as(event, 'JOIN').room : '';
}

function waitingFor(step: Step): number | undefined {
  const room = roomOf(step);
  return step.context.waiting.find((waiting) => waiting.room === room)?.match;
}

function without({ waiting }: LobbyContext, match: number): LobbyContext['waiting'] {
  return waiting.filter((other) => other.match !== match);
}

function connectionOf(event: LobbyEvent): ConnectionId {
  return (event as { connection: ConnectionId }).connection;
}

/** A token begins with its match's number, so that no table of tokens is needed. */
function matchIn(token: string): number {
  return Number.parseInt(token) || 0;
}

function seatCommand(event: LobbyEvent, match: number, player: 1 | 2): SwitchboardCommand {
  const { connection, secret } = as(event, 'JOIN');
  return {
    type: 'seat',
    connection,
    match,
    player,
    ...(secret && { token: `${match}-${secret}` }),
  };
}

/** The end of the game that this token's holder was playing, if it is still kept. */
function resultFor({ context, event }: Step): SwitchboardCommand | undefined {
  const { connection, token } = as(event, 'RESUME');
  const wanted = matchIn(token);
  const result = context.results.find(({ match }) => match === wanted);
  const reply = result?.replies.find((one) => one.token === token);
  return reply && { type: 'tell', connection, bytes: reply.bytes };
}

const nextTick = [{ type: 'tick' }, { id: 'tick', delay: 'tickTime' }] as const;

const timerFor = (connection: ConnectionId) =>
  [
    { type: 'silent', connection },
    { id: `silent${connection}`, delay: 'firstLineTime' },
  ] as const;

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
      context.strangers.length + 2 * context.runningMatches > MAX_CONNECTIONS,
    goesOn: ({ context }) => context.forever,
    hasResult: (step) => resultFor(step) !== undefined,
    hasNotWarned: ({ context }) => !context.hasWarned,
    isBadRoom: (step) => !isRoomName(roomOf(step)),
    hasWaitingPlayer: (step) => waitingFor(step) !== undefined,
    hasRoomForMatch: ({ context }) => context.runningMatches < (context.forever ? MAX_MATCHES : 1),
    wasTheOneGame: ({ context, event }) => !context.forever && as(event, 'matchEnded').wasPlayed,
  },
  actions: {
    reportListening: emit(({ context, event }) => ({
      type: 'news',
      news: { kind: 'listening', host: context.at.host, port: as(event, 'portOpened').port },
    })),
    reportShutdown: emit({ type: 'news', news: { kind: 'shutdown' } }),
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
    startMatch: enqueueActions(({ enqueue, ...step }) => {
      const { lastMatch, runningMatches, waiting } = step.context;
      const match = lastMatch + 1;
      enqueue.assign({
        lastMatch: match,
        runningMatches: runningMatches + 1,
        waiting: [...waiting, { room: roomOf(step), match }],
      });
      enqueue.sendTo('switchboard', seatCommand(step.event, match, 1));
    }),
    pair: enqueueActions(({ enqueue, ...step }) => {
      const match = required(waitingFor(step));
      enqueue.assign({ waiting: without(step.context, match) });
      enqueue.sendTo('switchboard', seatCommand(step.event, match, 2));
    }),
    sendToMatch: sendTo('switchboard', ({ event }): SwitchboardCommand => {
      const { connection, token } = as(event, 'RESUME');
      return { type: 'sendBack', connection, token, match: matchIn(token) };
    }),
    keepResult: enqueueActions(({ context: { results, tick }, event, enqueue }) => {
      const kept = results.slice(1 - MAX_RESULTS);
      kept.push({ ...as(event, 'gameOver'), tick });
      enqueue.assign({ results: kept });
      if (results.length === 0) enqueue.raise(...nextTick);
    }),
    tellResult: sendTo('switchboard', (step) => required(resultFor(step))),
    forgetOldResults: enqueueActions(({ context, enqueue }) => {
      const results = context.results.filter(({ tick }) => context.tick - tick < TICKS);
      enqueue.assign({ results, tick: context.tick + 1 });
      if (results.length > 0) enqueue.raise(...nextTick);
    }),
    warnOnce: enqueueActions(({ enqueue }) => {
      enqueue.assign({ hasWarned: true });
      enqueue.emit({ type: 'news', news: { kind: 'exhausted' } });
    }),
    forgetMatch: assign(({ context, event }) => ({
      runningMatches: context.runningMatches - 1,
      waiting: without(context, as(event, 'matchEnded').match),
    })),
    forgetAll: enqueueActions(({ context, enqueue }) => {
      for (const connection of context.strangers) enqueue.cancel(`silent${connection}`);
      enqueue.assign({ strangers: [], runningMatches: 0, waiting: [] });
    }),
    noteFailure: assign(({ context: { at }, event }) => {
      const cause = causeOf(as(event, 'portFailed').code);
      const reason = `Cannot listen on ${printable(at.host)}:${at.port}: ${cause}.`;
      return { failure: failure('PORT_FAILED', reason) };
    }),
  },
});
