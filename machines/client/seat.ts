import { assign, cancel, enqueueActions, not, raise, sendParent, sendTo, setup } from 'xstate';
import { printable } from '../../game/text.js';
import { isLoungeLine } from '../../protocol/lounge.js';
import { isClosingError } from '../../protocol/mini-errors.js';
import { PING_MS, SILENCE_MS, type ClientLine, type RefereeLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import { causeOf, failure, type Failure } from '../failure.js';
import {
  unprovided,
  type ConnectionId,
  type DialEvent,
  type DialService,
  type Endpoint,
  type Service,
} from '../services.js';
import { timekeeper, type RestoredEvent } from '../timekeeper.js';

/** How long the first connection and its `SEAT` may take. */
export const SEAT_TIMEOUT_MS = 10_000;
export const RESUME_TIMEOUT_MS = 30_000;
export const RESUME_ATTEMPT_MS = 5000;
export const RESUME_PAUSE_MS = 250;

export interface SendCommand {
  readonly type: 'send';
  readonly message: ClientLine;
}

/** Owns the connection to the referee. */
export type RefereeWireService = Service<ConnectionId, SendCommand>;
export type RefereeWireEvent =
  | RefereeLine
  | { readonly type: 'unknownLine' }
  | { readonly type: 'closed' }
  | { readonly type: 'overflowed' };

export interface SeatInput {
  readonly referee: Endpoint;
  readonly room: string;
  /** False where the referee is in this process, and so is suspended with it. */
  readonly pings?: boolean;
  readonly name?: string;
  /** A seat to resume, which an earlier run held. */
  readonly token?: string | null;
  /** An offer of a rematch, to take up in place of joining. */
  readonly rematch?: string | null;
  /** Whether to watch, in place of joining. */
  readonly watches?: boolean;
  /** From the lounge: the token of a seat that it has reserved (empty for a `JOIN`), or the match to watch. */
  readonly ticket?: string;
  readonly match?: number;
  /** Whether the place that it keeps is one in the lounge, and not a seat at a game. */
  readonly entersLounge?: boolean;
  /** There: whether our standing is for the holder of the token alone. */
  readonly isPrivate?: boolean;
}

/** The process is about to be suspended, or goes on. */
export type SuspensionEvent = { readonly type: 'suspending' } | { readonly type: 'continued' };

/** What the seat tells the game, other than the referee's lines. */
export type SeatReport =
  | { readonly type: 'dropped' }
  | { readonly type: 'reseating' }
  | { readonly type: 'said'; readonly text: string }
  | { readonly type: 'muted'; readonly code: string; readonly text: string }
  | { readonly type: 'unsent'; readonly message: ClientLine };

export interface SeatContext extends SeatInput {
  readonly token: string | null;
  /** The furthest that this seat has come, which decides what a lost connection means. */
  readonly reached: 'nothing' | 'seat' | 'turn' | 'result';
  /** On this connection: whether the referee has said `RULES`, and `PONG` since our last pause. */
  readonly hasRules: boolean;
  readonly hasPong: boolean;
  /** Attempts that were given up after `RESUME` was sent. Each may yet reach the referee. */
  readonly staleResumes: number;
  /** Lines that are sent after every `SEAT`, because a drop may have lost them. */
  readonly declarations: readonly ClientLine[];
  readonly failure: Failure | null;
}

export type SeatEvent =
  | DialEvent
  | RefereeWireEvent
  | SendCommand
  | { readonly type: 'declare'; readonly message: ClientLine }
  | RestoredEvent
  | SuspensionEvent
  | { readonly type: 'outOfTime' };

export function refusalText({ code, text }: { code: string; text: string }): string {
  return `The referee says: ${text || code}`;
}

function firstLine(context: SeatContext): ClientLine {
  const { token, ticket, match, rematch, watches, room, name = '', isPrivate } = context;
  if (context.entersLounge) return { type: 'LOUNGE', name, token: token ?? '', isPrivate };
  const held = token ?? ticket;
  if (held) return { type: 'RESUME', token: held };
  if (match) return { type: 'SPECTATE', match };
  return rematch ? { type: 'REMATCH', token: rematch } : { type: watches ? 'WATCH' : 'JOIN', room };
}

export const LOUNGE_CLOSED = 'The lounge has been closed.';

/** For whoever has come by the lounge, and need not know what a referee is. */
function loungeRefusalText(
  { code, text }: { code: string; text: string },
  address: string,
): string {
  if (code === 'SHUTDOWN') return LOUNGE_CLOSED;
  if (code === 'BAD_TOKEN') return 'That game is off, or over: you were away for too long.';
  if (code === 'REPLACED') return 'You have come back from another terminal.';
  if (code !== 'JOIN_FIRST' && code !== 'NO_LOUNGE') return text || code;
  return `There is no lounge at ${address}. To play there, use battleship play.`;
}

function failureOf(context: SeatContext, event: SeatEvent): Failure {
  const { referee, reached, entersLounge, ticket, match } = context;
  const address = `${printable(referee.host)}:${referee.port}`;
  const place = entersLounge || match || ticket !== undefined ? 'lounge' : 'referee';
  if (event.type === 'ERROR')
    return failure(
      'REFUSED',
      place === 'lounge' ? loungeRefusalText(event, address) : refusalText(event),
    );
  if (event.type === 'overflowed')
    return failure('FLOOD', `${address} sent more than any ${place} would.`);
  if (reached !== 'nothing') {
    const reason = `Lost the ${place} at ${address}, and could not resume in ${RESUME_TIMEOUT_MS / 1000} s.`;
    return failure('LOST', reason);
  }
  const cause = event.type === 'refused' ? causeOf(event.code) : 'it gave no seat';
  return failure('NO_REFEREE', `Cannot connect to a ${place} at ${address}: ${cause}.`);
}

/** The lines that mean nothing to the seat. */
const FOR_THE_GAME: readonly SeatEvent['type'][] = [
  'PLACED',
  'CLOCK',
  'TIME',
  'HINTED',
  'HIT',
  'MISS',
  'SUNK',
  'NAME',
  'SAID',
  'AWAY',
  'BACK',
  'RESIGNED',
  'LATE',
  'FLEET',
  'REVEAL',
  'REMATCH',
];

const seatSetup = setup({
  types: {} as {
    context: SeatContext;
    events: SeatEvent;
    input: SeatInput;
    output: Failure | null;
  },
  actors: { dial: unprovided<DialService>(), wire: unprovided<RefereeWireService>(), timekeeper },
  delays: {
    patience: ({ context }) =>
      context.reached === 'nothing' ? SEAT_TIMEOUT_MS : RESUME_TIMEOUT_MS,
    attemptTime: RESUME_ATTEMPT_MS,
    pause: RESUME_PAUSE_MS,
    pingTime: PING_MS,
    silence: SILENCE_MS,
  },
  guards: {
    wasSeated: ({ context }) => context.reached !== 'nothing',
    hasResult: ({ context }) => context.reached === 'result' && !context.entersLounge,
    canJoinAnew: ({ context: { reached, token, ticket, entersLounge } }) =>
      reached !== 'turn' && token !== null && !ticket && !entersLounge,
    watches: ({ context }) => context.watches === true,
    entersLounge: ({ context }) => context.entersLounge === true,
    canPing: ({ context }) => context.hasRules && context.pings !== false && !context.watches,
    isForTheGame: ({ event }) => FOR_THE_GAME.includes(event.type) || isLoungeLine(event),
    isChat: ({ event }) => as(event, 'send').message.type === 'SAY',
    isAboutChat: ({ event }) => ['LONG_TEXT', 'TOO_FAST'].includes(as(event, 'ERROR').code),
    isAboutDeclaration: ({ context, event }) =>
      context.declarations.length > 0 && as(event, 'ERROR').code === 'UNKNOWN',
    isDeclared: ({ context, event }) =>
      context.declarations.some(({ type }) => type === as(event, 'declare').message.type),
    wasNotHeard: ({ context, event }) =>
      context.token !== null && ['TIMEOUT', 'FULL'].includes(as(event, 'ERROR').code),
    isOurOwnDoing: ({ context, event }) =>
      context.staleResumes > 0 && as(event, 'ERROR').code === 'REPLACED',
    endsSeat: ({ event }) => isClosingError(as(event, 'ERROR').code),
  },
  actions: {
    // Not `after`, because the wait spans any number of attempts.
    startWait: raise({ type: 'outOfTime' }, { id: 'wait', delay: 'patience' }),
    endWait: cancel('wait'),
    greet: sendTo('wire', ({ context }) => ({ type: 'send', message: firstLine(context) })),
    introduce: enqueueActions(({ context: { hasRules, name: text }, enqueue }) => {
      if (hasRules && text)
        enqueue.sendTo('wire', { type: 'send', message: { type: 'NAME', text } });
    }),
    keepDeclaration: assign({
      declarations: ({ context, event }) => [...context.declarations, as(event, 'declare').message],
    }),
    sendDeclarations: enqueueActions(({ context, event, enqueue }) => {
      if (!context.hasRules) return;
      for (const message of event.type === 'declare' ? [event.message] : context.declarations)
        enqueue.sendTo('wire', { type: 'send', message });
    }),
    keepToken: assign(({ context, event }) => ({
      token: as(event, 'SEAT', 'WELCOME').token,
      reached: context.reached === 'turn' ? 'turn' : 'seat',
    })),
    countStale: assign(({ context }, by: number) => ({ staleResumes: context.staleResumes + by })),
    noteRules: assign((_, hasRules: boolean) => ({ hasRules })),
    notePong: assign({ hasPong: true }),
    ping: sendTo('wire', { type: 'send', message: { type: 'PING' } }),
    pause: sendTo('wire', { type: 'send', message: { type: 'PAUSE' } }),
    expectLine: enqueueActions(({ context, enqueue }) => {
      enqueue.cancel('silence');
      if (context.hasPong) enqueue.raise({ type: 'closed' }, { id: 'silence', delay: 'silence' });
    }),
    stopWatching: enqueueActions(({ enqueue }) => {
      enqueue.assign({ hasPong: false });
      enqueue.cancel('silence');
    }),
    forgetToken: assign({ token: null }),
    noteTurn: assign({ reached: 'turn' }),
    noteResult: assign({ reached: 'result' }),
    passUp: sendParent(({ event }) => event),
    passDown: sendTo('wire', ({ event }) => event),
    reportReseating: sendParent({ type: 'reseating' }),
    reportMuted: sendParent(({ event }) => ({ ...event, type: 'muted' })),
    reportSaid: sendParent(({ event }) => ({ ...as(event, 'send').message, type: 'said' })),
    reportUnsent: sendParent(({ event }) => ({ ...event, type: 'unsent' })),
    reportDrop: sendParent({ type: 'dropped' }),
    noteFailure: assign({ failure: ({ context, event }) => failureOf(context, event) }),
  },
});

/** A seat at the referee, or a place in its lounge, kept over any number of connections. It ends with its game, or by failing. */
export const seatMachine = seatSetup.createMachine({
  id: 'seat',
  description:
    "A refereed client's connection. It joins, keeps the token, and resumes after a drop.",
  meta: {
    sends: {
      greet: ['JOIN', 'RESUME', 'REMATCH', 'WATCH', 'LOUNGE', 'SPECTATE'],
      sendDeclarations: ['HINTS', 'COUNTDOWN', 'MEMBER'],
      introduce: ['NAME'],
      ping: ['PING'],
      pause: ['PAUSE'],
    },
  },
  context: ({ input }) => ({
    ...input,
    token: input.token ?? null,
    reached: 'nothing',
    hasRules: false,
    hasPong: false,
    staleResumes: 0,
    declarations: [],
    failure: null,
  }),
  output: ({ context }) => context.failure,
  entry: 'startWait',
  invoke: { src: 'timekeeper' },
  initial: 'Dialling',
  on: {
    outOfTime: { description: 'No seat came in time.', actions: 'noteFailure', target: '.Failed' },
    restored: { description: 'A restored seat starts its wait anew.', actions: 'startWait' },
    send: {
      description: "The game's line cannot be written without a seat.",
      actions: 'reportUnsent',
    },
    declare: [
      { description: 'We have declared that already.', guard: 'isDeclared' },
      { description: 'A declaration waits for the next `SEAT`.', actions: 'keepDeclaration' },
    ],
  },
  states: {
    Dialling: {
      description: 'Opening a TCP connection.',
      invoke: { src: 'dial', input: ({ context }) => context.referee },
      on: {
        connected: { description: 'The connection is open.', target: 'Online' },
        refused: [
          {
            description: 'The referee that seated us may soon be back.',
            guard: 'wasSeated',
            target: 'Pausing',
          },
          {
            description: 'No referee is at that address.',
            actions: 'noteFailure',
            target: 'Failed',
          },
        ],
      },
      after: {
        attemptTime: {
          description: 'This attempt to resume is too slow.',
          guard: 'wasSeated',
          target: 'Pausing',
        },
      },
    },
    Online: {
      description: 'A connection is open.',
      invoke: {
        id: 'wire',
        src: 'wire',
        input: ({ event }) => as(event, 'connected').connection,
      },
      initial: 'Greeting',
      on: {
        overflowed: {
          description: 'The peer sent more than any referee would.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      states: {
        Greeting: {
          description: 'Asking for a seat, or for the old one back.',
          entry: [{ type: 'noteRules', params: false }, 'greet'],
          on: {
            RULES: [
              {
                description: 'A spectator is admitted by `RULES`, and gets no `SEAT`.',
                guard: 'watches',
                actions: ['endWait', 'noteTurn', 'passUp'],
                target: 'Seated',
              },
              {
                description:
                  'A referee that says `RULES` also knows `NAME` and `PING`, so we may send those.',
                actions: [{ type: 'noteRules', params: true }, 'passUp'],
              },
            ],
            SEAT: {
              description: "We keep the seat's token, and give our name if we have one.",
              actions: ['endWait', 'keepToken', 'introduce', 'sendDeclarations', 'passUp'],
              target: 'Seated',
            },
            WELCOME: {
              description: 'The lounge has let us in, and we keep its token.',
              guard: 'entersLounge',
              actions: ['endWait', 'keepToken', { type: 'noteRules', params: true }, 'passUp'],
              target: 'Seated',
            },
            ERROR: [
              {
                description: 'The referee closed before it read our token, so we try again.',
                guard: 'wasNotHeard',
                target: '#seat.Pausing',
              },
              {
                description:
                  'The seat was freed or forfeited before any shot, so we ask for another.',
                guard: 'canJoinAnew',
                actions: ['forgetToken', 'reportReseating'],
                target: '#seat.Pausing',
              },
              {
                description: 'The referee will not seat us.',
                actions: 'noteFailure',
                target: '#seat.Failed',
              },
            ],
            closed: [
              {
                description: 'This attempt to resume was cut off.',
                guard: 'wasSeated',
                target: '#seat.Pausing',
              },
              {
                description: 'The peer hung up without a seat, so it is no referee.',
                actions: 'noteFailure',
                target: '#seat.Failed',
              },
            ],
          },
          after: {
            attemptTime: {
              description: 'Our `RESUME` got no answer, so we try on a new connection.',
              guard: 'wasSeated',
              actions: { type: 'countStale', params: 1 },
              target: '#seat.Pausing',
            },
          },
        },
        Seated: {
          description: 'We have a seat, and lines pass between the game and the referee.',
          exit: 'stopWatching',
          initial: 'NoHeartbeat',
          states: {
            NoHeartbeat: {
              description:
                'No heartbeat is sent: the referee has not said `RULES`, we only watch, or it is switched off.',
              always: {
                description: 'The referee has said `RULES`, so it knows `PING`.',
                guard: 'canPing',
                target: 'Pinging',
              },
            },
            Pinging: {
              description: 'Each side can tell when the other has gone silent.',
              entry: 'ping',
              after: {
                pingTime: {
                  description: 'The next `PING` is due.',
                  target: 'Pinging',
                  reenter: true,
                },
              },
              on: {
                PONG: {
                  description: 'The referee answers `PING`, so its silence now counts as a drop.',
                  actions: ['notePong', 'expectLine'],
                },
                suspending: {
                  description: 'The program is about to sleep, so we send `PAUSE`.',
                  actions: ['stopWatching', 'pause'],
                  target: 'Paused',
                },
              },
            },
            Paused: {
              description: 'The program is suspended, and the referee knows it.',
              on: { continued: { description: 'The program is awake again.', target: 'Pinging' } },
            },
          },
          on: {
            restored: {
              description: 'A restored seat listens for silence anew.',
              actions: 'expectLine',
            },
            unknownLine: {
              description: 'A line that we do not know only shows that the link is alive.',
              actions: 'expectLine',
            },
            send: [
              {
                description: "We write the player's chat message, and say so.",
                guard: 'isChat',
                actions: ['passDown', 'reportSaid'],
              },
              { description: "We write the game's line.", actions: 'passDown' },
            ],
            declare: {
              description:
                'A referee that has said `RULES` is sent `HINTS`, `COUNTDOWN` or `MEMBER` once, and again after each drop.',
              guard: not('isDeclared'),
              actions: ['keepDeclaration', 'sendDeclarations'],
            },
            TURN: {
              description: 'The game has begun, so no other seat can replace this one.',
              actions: ['expectLine', 'noteTurn', 'passUp'],
            },
            'GAME OVER': {
              description: 'The game has a result, so there will be nothing to resume.',
              actions: ['expectLine', 'noteResult', 'passUp'],
            },
            ERROR: [
              {
                description: 'An attempt that we gave up has arrived late, and taken the seat.',
                guard: 'isOurOwnDoing',
                actions: [{ type: 'countStale', params: -1 }, 'startWait', 'reportDrop'],
                target: '#seat.Pausing',
              },
              {
                description: 'The referee has taken our seat away.',
                guard: 'endsSeat',
                actions: 'noteFailure',
                target: '#seat.Failed',
              },
              {
                description: 'The referee refuses a chat message, and not a move.',
                guard: 'isAboutChat',
                actions: ['expectLine', 'reportMuted'],
              },
              {
                description: 'An older referee does not know a declaration, which does no harm.',
                guard: 'isAboutDeclaration',
                actions: 'expectLine',
              },
              {
                description: 'The referee refuses a move, and the game is told.',
                actions: ['expectLine', 'passUp'],
              },
            ],
            closed: [
              {
                description: 'The connection has closed, as it does after a game.',
                guard: 'hasResult',
                target: '#seat.Closed',
              },
              {
                description: 'The connection has dropped, so we will try to resume.',
                actions: ['startWait', 'reportDrop'],
                target: '#seat.Pausing',
              },
            ],
            '*': {
              description: 'Any other line from the referee is passed to the game.',
              guard: 'isForTheGame',
              actions: ['expectLine', 'passUp'],
            },
          },
        },
      },
    },
    Pausing: {
      description: 'We wait 250 ms before the next attempt to resume.',
      after: { pause: { description: 'We try the referee again.', target: 'Dialling' } },
    },
    Closed: { description: 'The game is over, and so is the connection.', type: 'final' },
    Failed: { description: 'The seat is lost. The output says why.', type: 'final' },
  },
});
