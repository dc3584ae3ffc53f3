import { assign, enqueueActions, sendTo, setup } from 'xstate';
import { isCutShort, readClassicLines } from '../../protocol/classic-stream.js';
import {
  formatClassicMessage,
  parseClassicMessage,
  type ClassicMessage,
} from '../../protocol/classic.js';
import { LINE_END, NOTHING_UNREAD, type Bytes, type Unread } from '../../protocol/lines.js';
import { as } from '../events.js';
import {
  isLimit,
  timerMs,
  unprovided,
  type ConnectionId,
  type SocketEvent,
  type SocketService,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';

/** Without line ends, only silence shows that `FIRE:A1` will not become `FIRE:A10`. */
export const MESSAGE_PAUSE_MS = 200;

/** What the link tells the machine that invoked it: each message, with the bytes that it came as. */
export type LinkReport = (ClassicMessage | { readonly type: 'malformed' }) & {
  readonly line: Bytes;
};

export interface LinkInput {
  readonly connection: ConnectionId;
  /** How long half a message may stay unfinished. 0 is for ever. */
  readonly stallTimeoutMs: number;
}

export interface LinkOutput {
  readonly ending: 'closed' | 'stalled' | 'line' | 'padding';
  readonly pending: Bytes;
  /** The error that closed the connection, if one did. */
  readonly code?: string;
}

export interface LinkContext extends LinkInput {
  readonly unread: Unread;
  readonly ending: LinkOutput['ending'];
  readonly code?: string;
}

export type LinkEvent =
  | SocketEvent
  | { readonly type: 'send'; readonly message: ClassicMessage }
  | { readonly type: 'hangUp' }
  | { readonly type: 'overflowed'; readonly limit: 'line' | 'padding' };

function report(line: Bytes): LinkReport {
  return { ...(parseClassicMessage(line) ?? { type: 'malformed' }), line };
}

const linkSetup = setup({
  types: {} as { context: LinkContext; events: LinkEvent; input: LinkInput; output: LinkOutput },
  actors: { socket: unprovided<SocketService>(), timekeeper },
  delays: {
    messagePause: MESSAGE_PAUSE_MS,
    stallTimeout: ({ context }) => timerMs(context.stallTimeoutMs),
  },
  guards: {
    hasLineEnd: ({ event }) => LINE_END.test(as(event, 'data').bytes),
    hasPending: ({ context }) => context.unread.pending !== '',
    isPendingGameOver: ({ context }) => report(context.unread.pending).type === 'GAME OVER',
    isCutShort: ({ context }) => isCutShort(context.unread.pending),
    hasTimeLimit: ({ context }) => isLimit(context.stallTimeoutMs),
  },
  actions: {
    reportMessages: enqueueActions(({ context, event, enqueue }) => {
      const { lines, unread, overflow } = readClassicLines(context.unread, as(event, 'data').bytes);
      enqueue.assign({ unread });
      for (const line of lines) enqueue.sendParent(report(line));
      if (overflow) enqueue.raise({ type: 'overflowed', limit: overflow });
    }),
    reportPending: enqueueActions(({ context, enqueue }) => {
      enqueue.sendParent(report(context.unread.pending));
      enqueue.assign({ unread: NOTHING_UNREAD });
    }),
    writeLine: sendTo('socket', ({ event }) => ({
      type: 'write',
      bytes: `${formatClassicMessage(as(event, 'send').message)}\n`,
    })),
    noteClose: assign({ code: ({ event }) => as(event, 'closed').code }),
    noteStall: assign({ ending: 'stalled' }),
    noteOverflow: assign({ ending: ({ event }) => as(event, 'overflowed').limit }),
  },
});

/** Turns one TCP connection's bytes into classic messages, and messages into bytes. */
export const linkMachine = linkSetup.createMachine({
  id: 'link',
  description: 'One classic TCP connection. It finds where each message ends, in every dialect.',
  context: ({ input }) => ({ ...input, unread: NOTHING_UNREAD, ending: 'closed' }),
  output: ({ context }) => ({
    ending: context.ending,
    pending: context.unread.pending,
    ...(context.code && { code: context.code }),
  }),
  invoke: { src: 'timekeeper' },
  initial: 'Open',
  states: {
    Open: {
      description: 'The connection is up.',
      invoke: { id: 'socket', src: 'socket', input: ({ context }) => context.connection },
      initial: 'NoLineEnds',
      on: {
        send: { description: 'Write one message, with LF after it.', actions: 'writeLine' },
        hangUp: {
          description: 'We have no more to send, so we close the connection.',
          target: 'Closed',
        },
        overflowed: {
          description: 'The peer sent too long a line, or too many blank ones.',
          actions: 'noteOverflow',
          target: 'Closed',
        },
        closed: {
          description: 'The peer hung up, or the connection broke.',
          actions: 'noteClose',
          target: 'Closed',
        },
      },
      states: {
        NoLineEnds: {
          description: 'The peer has used no line end, so a keyword or a pause ends a message.',
          initial: 'Idle',
          on: {
            closed: {
              description: "The end of the stream also ends the peer's last message.",
              guard: 'hasPending',
              actions: ['reportPending', 'noteClose'],
              target: '#link.Closed',
            },
            data: [
              {
                description: 'The peer does use line ends, so we rely on them from now on.',
                guard: 'hasLineEnd',
                actions: 'reportMessages',
                target: 'LineEnds',
              },
              {
                description:
                  'Bytes have come with no line end. A message is complete if another follows it.',
                actions: 'reportMessages',
                target: '.Idle',
              },
            ],
          },
          states: {
            Idle: {
              description: 'No part of a message is waiting.',
              always: {
                description: 'The first bytes of a message have come.',
                guard: 'hasPending',
                target: 'Pausing',
              },
            },
            Pausing: {
              description: 'The bytes so far may be a whole message, or may go on.',
              after: {
                messagePause: [
                  {
                    description: 'The bytes stop partway through a keyword or a cell.',
                    guard: 'isCutShort',
                    target: 'Unfinished',
                  },
                  {
                    description: 'A pause ends the message.',
                    actions: 'reportPending',
                    target: 'Idle',
                  },
                ],
              },
            },
            Unfinished: {
              description: 'Part of a message has come, and the rest is due.',
              after: {
                stallTimeout: {
                  description: 'The rest of a message never came.',
                  guard: 'hasTimeLimit',
                  actions: 'noteStall',
                  target: '#link.Closed',
                },
              },
            },
          },
        },
        LineEnds: {
          description: 'The peer uses line ends, so no pause can cut a message short.',
          initial: 'Idle',
          on: {
            closed: {
              description:
                'A last `GAME OVER` counts without its line end. Any other line was cut off.',
              guard: 'isPendingGameOver',
              actions: 'reportPending',
              target: '#link.Closed',
            },
            data: {
              description: 'Each line that has its line end is reported as a message.',
              actions: 'reportMessages',
              target: '.Idle',
            },
          },
          states: {
            Idle: {
              description: 'No part of a line is waiting.',
              always: {
                description: 'The first bytes of a line have come, with no line end yet.',
                guard: 'hasPending',
                target: 'Unfinished',
              },
            },
            Unfinished: {
              description: 'Part of a message has come, and the rest is due.',
              after: {
                stallTimeout: {
                  description: 'The rest of a message never came.',
                  guard: 'hasTimeLimit',
                  actions: 'noteStall',
                  target: '#link.Closed',
                },
              },
            },
          },
        },
      },
    },
    Closed: { description: 'The connection is closed. The output says why.', type: 'final' },
  },
});
