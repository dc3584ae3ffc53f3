import { assign, emit, enqueueActions, sendTo, setup } from 'xstate';
import { PLAYERS } from '../../game/game.js';
import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import { isRoomName, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { recap, RULES } from '../../protocol/telling.js';
import { as } from '../events.js';
import { causeOf, type Failure } from '../failure.js';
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
  readonly results: readonly GameOver[];
  readonly hasWarned: boolean;
  readonly runningMatches: number;
  readonly lastMatch: number;
  readonly failure: Failure | null;
}

interface Step {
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
  const result = context.results.find(({ match }) => match === matchIn(token));
  const player = PLAYERS.find((seat) => result?.tokens[seat] === token);
  return (
    result &&
    player && { type: 'tell', connection, lines: [...RULES, ...recap(result.game, player, token)] }
  );
}

const expiryOf = (match: number) =>
  [
    { type: 'resultExpired', match },
    { id: `result${match}`, delay: 'grace' },
  ] as const;

const timerFor = (connection: ConnectionId) =>
  [
    { type: 'silent', connection },
    { id: `silent${connection}`, delay: 'firstLineTime' },
  ] as const;

const lobbySetup = setup({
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
  delays: { firstLineTime: STRANGER_TIMEOUT_MS, grace: ({ context }) => timerMs(context.graceMs) },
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
      for (const { match } of context.results) enqueue.raise(...expiryOf(match));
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
    keepResult: enqueueActions(({ context: { results }, event, enqueue }) => {
      const result = as(event, 'gameOver');
      const oldest = results.length < MAX_RESULTS ? undefined : results[0];
      if (oldest) enqueue.cancel(`result${oldest.match}`);
      enqueue.assign({ results: results.slice(oldest ? 1 : 0).concat(result) });
      enqueue.raise(...expiryOf(result.match));
    }),
    tellResult: sendTo('switchboard', (step) => required(resultFor(step))),
    forgetResult: assign(({ context, event }) => {
      const { match } = as(event, 'resultExpired');
      return { results: context.results.filter((result) => result.match !== match) };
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
      return { failure: { code: 'PORT_FAILED', reason } };
    }),
  },
});

const turnAway = (code: MiniErrorCode, description: string) =>
  ({ description, actions: [{ type: 'turnAway', params: code }, 'forgetStranger'] }) as const;

const notAFirstLine = turnAway('JOIN_FIRST', 'That is no first line.');

const open = lobbySetup.createStateConfig({
  description: 'Connections are taken. None has a seat until its first line asks for one.',
  initial: 'Quiet',
  on: {
    accepted: { description: 'Wait for its first line.', actions: 'admit' },
    JOIN: [
      { ...turnAway('BAD_ROOM', 'The name is unfit.'), guard: 'isBadRoom' },
      {
        description: 'Seat player 2.',
        guard: 'hasWaitingPlayer',
        actions: ['forgetStranger', 'pair'],
      },
      {
        description: 'Seat player 1 of a new match.',
        guard: 'hasRoomForMatch',
        actions: ['forgetStranger', 'startMatch'],
      },
      turnAway('FULL', 'No seat is left.'),
    ],
    RESUME: [
      {
        description: 'The game has ended: tell it all.',
        guard: 'hasResult',
        actions: ['forgetStranger', 'tellResult'],
      },
      {
        description: 'The match that the token names checks it.',
        actions: ['forgetStranger', 'sendToMatch'],
      },
    ],
    noSuchSeat: turnAway('BAD_TOKEN', 'No such match is running.'),
    PLACE: notAFirstLine,
    FIRE: notAFirstLine,
    PING: notAFirstLine,
    PAUSE: notAFirstLine,
    unknownLine: notAFirstLine,
    overflowed: turnAway('TOO_LONG', 'It went past a limit.'),
    crowdedOut: turnAway('FULL', 'It has been silent longest.'),
    dropped: { description: 'It left with no word.', actions: 'forgetStranger' },
    exhausted: {
      description: 'No descriptor is left.',
      guard: 'hasNotWarned',
      actions: 'warnOnce',
    },
    gameOver: {
      description: 'A player may have missed the end.',
      guard: 'goesOn',
      actions: 'keepResult',
    },
    resultExpired: { description: 'Its grace time is over.', actions: 'forgetResult' },
    restored: { description: 'Every timer starts over.', actions: 'restartTimers' },
    matchEnded: [
      { description: 'One game was all.', guard: 'wasTheOneGame', target: '#lobby.Halted' },
      { description: 'Forget the match.', actions: 'forgetMatch' },
    ],
    switchboardStarted: {
      description: 'After a restore: a new switchboard holds no connection and no match.',
      actions: 'forgetAll',
    },
  },
  states: {
    Quiet: {
      description: 'Every connection has a seat.',
      always: { description: 'A first line is due.', guard: 'hasStrangers', target: 'Expecting' },
    },
    Expecting: {
      description: 'Some connections have yet to send a first line. Each has a timer.',
      always: [
        { description: 'None is left.', guard: 'hasNoStrangers', target: 'Quiet' },
        { description: 'A stranger gives way.', guard: 'isOverfull', actions: 'makeRoom' },
      ],
      on: {
        silent: turnAway('TIMEOUT', 'Its time is up.'),
      },
    },
  },
});

/** The referee: it pairs players and starts a match for each pair. Its output is a failure or null. */
export const lobbyMachine = lobbySetup.createMachine({
  id: 'lobby',
  description: 'The referee. It takes connections, and starts a match for each pair of players.',
  meta: {
    sends: {
      turnAway: ['ERROR'],
      tellResult: ['RULES', 'SEAT', 'PLACED', 'HIT', 'MISS', 'GAME OVER', 'REVEAL'],
    },
  },
  context: ({ input }) => ({
    ...input,
    strangers: [],
    waiting: [],
    results: [],
    hasWarned: false,
    runningMatches: 0,
    lastMatch: 0,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Serving',
  states: {
    Serving: {
      description: 'The port and the switchboard run. Stopping the switchboard halts every match.',
      invoke: [
        { src: 'port', input: ({ context }) => context.at },
        {
          id: 'switchboard',
          src: 'switchboard',
          input: ({ context: { graceMs } }) => ({ graceMs }),
        },
      ],
      initial: 'OpeningPort',
      on: {
        halt: { description: 'Ctrl-C or a signal.', actions: 'reportShutdown', target: 'Halted' },
        portFailed: {
          description: 'It is busy or forbidden.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      states: {
        OpeningPort: {
          description: 'Waiting for the system to grant the port.',
          on: {
            portOpened: { description: 'It is open.', actions: 'reportListening', target: 'Open' },
          },
        },
        Open: open,
      },
    },
    Halted: { description: 'Every connection is closed.', type: 'final' },
    Failed: { description: 'The port could not be opened. The output says why.', type: 'final' },
  },
});
