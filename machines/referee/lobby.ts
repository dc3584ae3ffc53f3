import { assertEvent, assign, emit, enqueueActions, sendTo, setup } from 'xstate';
import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import { isRoomName, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { nowMs } from '../clock.js';
import { causeOf, type Failure } from '../failure.js';
import {
  unprovided,
  type ConnectionId,
  type Endpoint,
  type PortEvent,
  type PortService,
} from '../services.js';
import type { News, SwitchboardEvent, SwitchboardService } from './events.js';

export const GRACE_MS = 30_000;
/** How long a connection may take over its first line. */
export const STRANGER_TIMEOUT_MS = 10_000;
export const MAX_MATCHES = 7500;
/** Each match counts as two, so there is always room for a player who comes back to resume. */
export const MAX_CONNECTIONS = 16_000;

/** What the referee starts with. */
export interface LobbyInput {
  readonly at: Endpoint;
  /** Whether to pair players by room for ever, or to halt after one game. */
  readonly forever: boolean;
  readonly graceMs: number;
}

export interface LobbyContext extends LobbyInput {
  /** Connections that have not sent a first line, oldest first. */
  readonly strangers: readonly { readonly connection: ConnectionId; readonly deadlineMs: number }[];
  /** Matches that have one player. */
  readonly waiting: readonly { readonly room: string; readonly match: number }[];
  readonly runningMatches: number;
  readonly lastMatch: number;
  readonly failure: Failure | null;
}

export type LobbyEvent = PortEvent | SwitchboardEvent | { readonly type: 'halt' };

function roomOf(context: LobbyContext, event: LobbyEvent): string {
  return context.forever && event.type === 'JOIN' ? event.room : '';
}

function waitingFor(
  context: LobbyContext,
  event: LobbyEvent,
): LobbyContext['waiting'][number] | undefined {
  const room = roomOf(context, event);
  return context.waiting.find((waiting) => waiting.room === room);
}

/** An event with no connection of its own is about the stranger who has waited longest. */
function subjectOf(context: LobbyContext, event: LobbyEvent): ConnectionId {
  return 'connection' in event ? event.connection : required(context.strangers[0]).connection;
}

const lobbySetup = setup({
  types: {} as {
    context: LobbyContext;
    events: LobbyEvent;
    input: LobbyInput;
    output: Failure | null;
    emitted: { type: 'news'; news: News };
  },
  actors: { port: unprovided<PortService>(), switchboard: unprovided<SwitchboardService>() },
  delays: {
    oldestStrangersTime: ({ context, self }) =>
      Math.max(0, required(context.strangers[0]).deadlineMs - nowMs(self)),
  },
  guards: {
    hasStrangers: ({ context }) => context.strangers.length > 0,
    isOverfull: ({ context }) =>
      context.strangers.length + 2 * context.runningMatches > MAX_CONNECTIONS,
    isBadRoom: ({ context, event }) => !isRoomName(roomOf(context, event)),
    hasWaitingPlayer: ({ context, event }) => waitingFor(context, event) !== undefined,
    hasRoomForMatch: ({ context }) => context.runningMatches < (context.forever ? MAX_MATCHES : 1),
    wasTheOneGame: ({ context, event }) =>
      !context.forever && event.type === 'matchEnded' && event.wasPlayed,
  },
  actions: {
    reportListening: emit(({ context, event }) => {
      assertEvent(event, 'portOpened');
      return { type: 'news', news: { kind: 'listening', host: context.at.host, port: event.port } };
    }),
    reportShutdown: emit({ type: 'news', news: { kind: 'shutdown' } }),
    admit: enqueueActions(({ context, event, enqueue, self }) => {
      assertEvent(event, 'accepted');
      const { connection } = event;
      const stranger = { connection, deadlineMs: nowMs(self) + STRANGER_TIMEOUT_MS };
      enqueue.assign({ strangers: [...context.strangers, stranger] });
      enqueue.sendTo('switchboard', { type: 'admit', connection });
    }),
    forgetStranger: assign(({ context, event }) => {
      const connection = subjectOf(context, event);
      return {
        strangers: context.strangers.filter((stranger) => stranger.connection !== connection),
      };
    }),
    turnAway: enqueueActions(({ context, event, enqueue }, reason: MiniErrorCode) => {
      const code = event.type === 'overflowed' ? event.code : reason;
      enqueue.sendTo('switchboard', {
        type: 'turnAway',
        connection: subjectOf(context, event),
        code,
      });
      enqueue.emit({ type: 'news', news: { kind: 'turnedAway', code } });
    }),
    makeRoom: enqueueActions(({ context, enqueue }) => {
      const { connection } = required(context.strangers[0]);
      enqueue.assign({ strangers: context.strangers.slice(1) });
      enqueue.sendTo('switchboard', { type: 'turnAway', connection, code: 'FULL' });
      enqueue.emit({ type: 'news', news: { kind: 'turnedAway', code: 'FULL' } });
    }),
    startMatch: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'JOIN');
      const match = context.lastMatch + 1;
      enqueue.assign({
        lastMatch: match,
        runningMatches: context.runningMatches + 1,
        waiting: [...context.waiting, { room: roomOf(context, event), match }],
      });
      enqueue.sendTo('switchboard', {
        type: 'seat',
        connection: event.connection,
        match,
        player: 1,
      });
    }),
    pair: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'JOIN');
      const { match } = required(waitingFor(context, event));
      enqueue.assign({ waiting: context.waiting.filter((waiting) => waiting.match !== match) });
      enqueue.sendTo('switchboard', {
        type: 'seat',
        connection: event.connection,
        match,
        player: 2,
      });
    }),
    sendToMatch: sendTo('switchboard', ({ event }) => {
      assertEvent(event, 'RESUME');
      return { type: 'sendBack', connection: event.connection, token: event.token };
    }),
    forgetMatch: assign(({ context, event }) => {
      assertEvent(event, 'matchEnded');
      return {
        runningMatches: context.runningMatches - 1,
        waiting: context.waiting.filter((waiting) => waiting.match !== event.match),
      };
    }),
    noteFailure: assign(({ context: { at }, event }) => {
      assertEvent(event, 'portFailed');
      const reason = `Cannot listen on ${printable(at.host)}:${at.port}: ${causeOf(event.code)}.`;
      return { failure: { code: 'PORT_FAILED', reason } };
    }),
  },
});

function turnAway(
  code: MiniErrorCode,
): readonly [{ type: 'turnAway'; params: MiniErrorCode }, 'forgetStranger'] {
  return [{ type: 'turnAway', params: code }, 'forgetStranger'];
}

// Each change to the strangers passes through `Quiet`, which sets the timer for the oldest anew.
const target = '.Quiet';
const notAFirstLine = {
  description: 'That is no first line.',
  actions: turnAway('JOIN_FIRST'),
  target,
};

const open = lobbySetup.createStateConfig({
  description: 'Connections are taken. None has a seat until its first line asks for one.',
  initial: 'Quiet',
  on: {
    accepted: { description: 'Wait for its first line.', actions: 'admit', target },
    JOIN: [
      {
        description: 'The name is unfit.',
        guard: 'isBadRoom',
        actions: turnAway('BAD_ROOM'),
        target,
      },
      {
        description: 'Seat player 2.',
        guard: 'hasWaitingPlayer',
        actions: ['forgetStranger', 'pair'],
        target,
      },
      {
        description: 'Seat player 1 of a new match.',
        guard: 'hasRoomForMatch',
        actions: ['forgetStranger', 'startMatch'],
        target,
      },
      { description: 'No seat is left.', actions: turnAway('FULL'), target },
    ],
    RESUME: {
      description: 'The match that issued the token checks it.',
      actions: ['forgetStranger', 'sendToMatch'],
      target,
    },
    noSuchSeat: {
      description: 'No running match issued it.',
      actions: { type: 'turnAway', params: 'BAD_TOKEN' },
    },
    PLACE: notAFirstLine,
    FIRE: notAFirstLine,
    unknownLine: notAFirstLine,
    overflowed: { description: 'It went past a limit.', actions: turnAway('TOO_LONG'), target },
    dropped: { description: 'It left with no word.', actions: 'forgetStranger', target },
    matchEnded: [
      {
        description: 'Without `--forever`, one game is all.',
        guard: 'wasTheOneGame',
        target: '#lobby.Halted',
      },
      { description: 'Forget the match.', actions: 'forgetMatch' },
    ],
  },
  states: {
    Quiet: {
      description: 'Every connection has a seat.',
      always: [
        {
          description: 'The stranger who has been silent longest gives way.',
          guard: 'isOverfull',
          actions: 'makeRoom',
        },
        { description: 'A first line is due.', guard: 'hasStrangers', target: 'Expecting' },
      ],
    },
    Expecting: {
      description: 'Some connections have yet to send a first line.',
      after: {
        oldestStrangersTime: {
          description: 'One stayed silent.',
          actions: turnAway('TIMEOUT'),
          target: 'Quiet',
        },
      },
    },
  },
});

/** The referee: it pairs players and starts a match for each pair. Its output is a failure or null. */
export const lobbyMachine = lobbySetup.createMachine({
  id: 'lobby',
  description:
    'The referee. It takes connections, pairs players and starts one match for each pair.',
  meta: { sends: { turnAway: ['ERROR'], makeRoom: ['ERROR'] } },
  context: ({ input }) => ({
    ...input,
    strangers: [],
    waiting: [],
    runningMatches: 0,
    lastMatch: 0,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  initial: 'Serving',
  states: {
    Serving: {
      description: 'The port and the switchboard run. Stopping the switchboard halts every match.',
      invoke: [
        { src: 'port', input: ({ context }) => context.at },
        {
          id: 'switchboard',
          src: 'switchboard',
          input: ({ context }) => ({ graceMs: context.graceMs }),
        },
      ],
      initial: 'OpeningPort',
      on: {
        halt: { description: 'Ctrl-C or a signal.', actions: 'reportShutdown', target: 'Halted' },
      },
      states: {
        OpeningPort: {
          description: 'Waiting for the system to grant the port.',
          on: {
            portOpened: { description: 'It is open.', actions: 'reportListening', target: 'Open' },
            portFailed: {
              description: 'It is busy or forbidden.',
              actions: 'noteFailure',
              target: '#lobby.Failed',
            },
          },
        },
        Open: open,
      },
    },
    Halted: { description: 'Every connection is closed.', type: 'final' },
    Failed: { description: 'The port could not be opened. The output says why.', type: 'final' },
  },
});
