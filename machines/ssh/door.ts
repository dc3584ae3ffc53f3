// The referee's SSH port. This chart decides all that depends on more than one connection: who may
// log in, and whether there is room. Each connection has a chart of its own, in guest.ts.
import { assign, emit, enqueueActions, setup } from 'xstate';
import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import type { Trouble } from '../app/plan.js';
import { as, connectionOf } from '../events.js';
import { causeOf, failure, type Failure } from '../failure.js';
import {
  unprovided,
  type ConnectionId,
  type Endpoint,
  type PortEvent,
  type PortService,
  type Service,
} from '../services.js';
import type { DoorOrder, DoorQuestion, Verdict } from './guest.js';
import {
  GUESS_WINDOW_MS,
  MAX_GUESSES,
  MAX_GUESSES_FROM_ADDRESS,
  MAX_GUESTS,
  MAX_HANDSHAKES,
  MAX_VISITS_FROM_ADDRESS,
  PASSWORD_FILE_MS,
  VISIT_WINDOW_MS,
} from './limits.js';

interface DoorInput {
  readonly at: Endpoint;
  readonly hasPassword: boolean;
}

interface DoorContext extends DoorInput {
  /** Connections that have not been let in yet, oldest first. */
  readonly callers: readonly { readonly connection: ConnectionId; readonly host: string }[];
  /** Each with the code of their way back. */
  readonly guests: readonly { readonly connection: ConnectionId; readonly code: string }[];
  /** The address of each wrong password in the present window. */
  readonly wrongGuesses: readonly string[];
  /** The same of each guest who was let in, in a window of its own. */
  readonly visits: readonly string[];
  /** Why the password file cannot be used, as the host was last told. */
  readonly passwordFault: string | null;
  readonly failure: Failure | null;
}

/** Reads the password file once, and reports `fileRead`. */
export type PasswordFileService = Service;

type DoorEvent =
  | PortEvent
  | ((DoorQuestion | { readonly type: 'left' }) & { readonly connection: ConnectionId })
  | { readonly type: 'fileRead'; readonly fault: string | null }
  | { readonly type: 'guessWindowOver' | 'visitWindowOver' | 'halt' };

type Emitted =
  | { readonly type: 'order'; readonly connection: ConnectionId; readonly order: DoorOrder }
  | { readonly type: 'opened'; readonly port: number }
  | { readonly type: 'trouble'; readonly trouble: Trouble };

interface Step {
  readonly context: DoorContext;
  readonly event: DoorEvent;
}

function hostOf({ context, event }: Step): string {
  return required(context.callers.find(({ connection }) => connection === connectionOf(event)))
    .host;
}

function isLockedOut(wrongGuesses: readonly string[], host: string): boolean {
  const fromHost = wrongGuesses.filter((one) => one === host).length;
  return fromHost >= MAX_GUESSES_FROM_ADDRESS || wrongGuesses.length >= MAX_GUESSES;
}

/** The oldest caller from the address that has most, so that a flood crowds out only itself. */
function callerToDrop({ callers }: DoorContext): ConnectionId {
  const counts = new Map<string, number>();
  for (const { host } of callers) counts.set(host, (counts.get(host) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return required(callers.find(({ host }) => counts.get(host) === most)).connection;
}

function without({ callers, guests }: DoorContext, gone: ConnectionId): Partial<DoorContext> {
  return {
    callers: callers.filter(({ connection }) => connection !== gone),
    guests: guests.filter(({ connection }) => connection !== gone),
  };
}

const doorSetup = setup({
  types: {} as {
    context: DoorContext;
    events: DoorEvent;
    input: DoorInput;
    output: Failure | null;
    emitted: Emitted;
  },
  actors: { port: unprovided<PortService>(), passwordFile: unprovided<PasswordFileService>() },
  delays: {
    guessWindow: GUESS_WINDOW_MS,
    visitWindow: VISIT_WINDOW_MS,
    rereadTime: PASSWORD_FILE_MS,
  },
  guards: {
    isOverfull: ({ context }) => context.callers.length > MAX_HANDSHAKES,
    needsNoPassword: ({ context }) => !context.hasPassword,
    isLockedOut: (step) => isLockedOut(step.context.wrongGuesses, hostOf(step)),
    isRepaired: ({ event }) => as(event, 'fileRead').fault === null,
    comesTooOften: (step) => {
      const caller = hostOf(step);
      return (
        step.context.visits.filter((host) => host === caller).length >= MAX_VISITS_FROM_ADDRESS
      );
    },
    gives: ({ event }, password: Verdict) => as(event, 'login').password === password,
    isReturning: ({ context, event }) =>
      context.guests.some(({ code }) => code === as(event, 'shellRequest').code),
    hasRoom: ({ context }) => context.guests.length < MAX_GUESTS,
    isEmpty: ({ context }) => context.callers.length + context.guests.length === 0,
  },
  actions: {
    reportOpen: emit(({ event }) => ({ type: 'opened', port: as(event, 'portOpened').port })),
    noteCaller: assign(({ context, event }) => {
      const { connection, host } = as(event, 'accepted');
      return { callers: [...context.callers, { connection, host }] };
    }),
    makeRoom: enqueueActions(({ context, enqueue }) => {
      const connection = callerToDrop(context);
      enqueue.assign(without(context, connection));
      enqueue.emit({ type: 'order', connection, order: { type: 'dismiss', why: 'full' } });
    }),
    answer: emit(({ event }, order: DoorOrder) => ({
      type: 'order',
      connection: connectionOf(event),
      order,
    })),
    countGuess: enqueueActions(({ enqueue, ...step }) => {
      const host = hostOf(step);
      const wrongGuesses = [...step.context.wrongGuesses, host];
      if (wrongGuesses.length === 1)
        enqueue.raise({ type: 'guessWindowOver' }, { delay: 'guessWindow' });
      enqueue.assign({ wrongGuesses });
      enqueue.emit({ type: 'trouble', trouble: { kind: 'wrongPassword', detail: host } });
      if (!isLockedOut(wrongGuesses, host)) return;
      const detail = wrongGuesses.length < MAX_GUESSES ? host : '';
      enqueue.emit({ type: 'trouble', trouble: { kind: 'lockout', detail } });
    }),
    forgetGuesses: enqueueActions(({ context: { wrongGuesses }, enqueue }) => {
      enqueue.assign({ wrongGuesses: [] });
      if (wrongGuesses.some((host) => isLockedOut(wrongGuesses, host)))
        enqueue.emit({ type: 'trouble', trouble: { kind: 'lockout', detail: '', isOver: true } });
    }),
    notePasswordFault: enqueueActions(({ context, event, enqueue }) => {
      const { fault } = as(event, 'fileRead');
      if (fault === context.passwordFault) return;
      enqueue.assign({ passwordFault: fault });
      const trouble = { kind: 'noPassword', detail: fault ?? '', isOver: fault === null } as const;
      enqueue.emit({ type: 'trouble', trouble });
    }),
    forgetVisits: assign({ visits: [] }),
    dismissEarlier: enqueueActions(({ context, event, enqueue }) => {
      const { code } = as(event, 'shellRequest');
      const { connection } = required(context.guests.find((guest) => guest.code === code));
      enqueue.assign(without(context, connection));
      enqueue.emit({ type: 'order', connection, order: { type: 'dismiss', why: 'replaced' } });
    }),
    admit: enqueueActions(({ context, event, enqueue }) => {
      const { connection, code } = as(event, 'shellRequest');
      const guests = [...context.guests, { connection, code }];
      const visits = [...context.visits, hostOf({ context, event })];
      if (visits.length === 1) enqueue.raise({ type: 'visitWindowOver' }, { delay: 'visitWindow' });
      enqueue.assign({ ...without(context, connection), guests, visits });
      enqueue.emit({ type: 'order', connection, order: { type: 'admitted' } });
    }),
    forget: assign(({ context, event }) => without(context, connectionOf(event))),
    dismissAll: enqueueActions(({ context: { callers, guests }, enqueue }) => {
      for (const { connection } of [...callers, ...guests])
        enqueue.emit({ type: 'order', connection, order: { type: 'dismiss', why: 'closing' } });
    }),
    noteFailure: assign(({ context: { at }, event }) => {
      const cause = causeOf(as(event, 'portFailed').code);
      const reason = `Cannot listen for SSH on ${printable(at.host)}:${at.port}: ${cause}.`;
      return { failure: failure('PORT_FAILED', reason) };
    }),
  },
});

/** Its output is a failure, or null once it has been halted and every connection has gone. */
export const doorMachine = doorSetup.createMachine({
  id: 'door',
  description: "The referee's SSH port: who may log in, and whether there is room for them.",
  context: ({ input }) => ({
    ...input,
    callers: [],
    guests: [],
    wrongGuesses: [],
    visits: [],
    passwordFault: null,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  initial: 'Serving',
  on: { left: { description: 'A connection has ended, which makes room.', actions: 'forget' } },
  states: {
    Serving: {
      description: 'The port takes connections.',
      invoke: { src: 'port', input: ({ context }) => context.at },
      always: {
        description:
          'Too many connections are logging in, so the oldest from the busiest address must go.',
        guard: 'isOverfull',
        actions: 'makeRoom',
      },
      initial: 'InOrder',
      states: {
        InOrder: {
          description: 'No login has found a fault in the password file, if there is one.',
        },
        OutOfOrder: {
          description: 'The password file cannot be used, and is read every second until it can.',
          invoke: { src: 'passwordFile' },
          after: {
            rereadTime: { description: 'It is read again.', target: 'OutOfOrder', reenter: true },
          },
          on: {
            fileRead: [
              {
                description: "It can be used again, and the host's warning is taken back.",
                guard: 'isRepaired',
                actions: 'notePasswordFault',
                target: 'InOrder',
              },
              {
                description: 'The host is told what is wrong with it, if that is news.',
                actions: 'notePasswordFault',
              },
            ],
          },
        },
      },
      on: {
        portOpened: { description: 'The port is open.', actions: 'reportOpen' },
        portFailed: {
          description: 'The port is busy or forbidden.',
          actions: 'noteFailure',
          target: 'Closed',
        },
        accepted: { description: 'Somebody has connected.', actions: 'noteCaller' },
        login: [
          {
            description: 'With no password set, anyone may log in.',
            guard: 'needsNoPassword',
            actions: { type: 'answer', params: { type: 'loggedIn' } },
          },
          {
            description: 'After too many wrong passwords, not even the right one is taken.',
            guard: 'isLockedOut',
            actions: { type: 'answer', params: { type: 'lockedOut' } },
          },
          {
            description: 'The password file cannot be used, which counts against nobody.',
            guard: { type: 'gives', params: 'unusable' },
            actions: { type: 'answer', params: { type: 'outOfOrder' } },
            target: '.OutOfOrder',
          },
          {
            description: 'The password is right.',
            guard: { type: 'gives', params: 'right' },
            actions: { type: 'answer', params: { type: 'loggedIn' } },
          },
          {
            description:
              'The password is wrong, and counts against its address. The host is told, and of any lockout too.',
            guard: { type: 'gives', params: 'wrong' },
            actions: ['countGuess', { type: 'answer', params: { type: 'wrongPassword' } }],
          },
          {
            description: 'The caller has tried a key, or nothing, and is asked for the password.',
            actions: { type: 'answer', params: { type: 'passwordNeeded' } },
          },
        ],
        visitWindowOver: {
          description: 'A minute after the first arrival, arrivals are counted anew.',
          actions: 'forgetVisits',
        },
        guessWindowOver: {
          description:
            'Ten minutes after the first wrong password, all are forgotten, and any lockout ends.',
          actions: 'forgetGuesses',
        },
        shellRequest: [
          {
            description:
              'Every guest is told of each arrival, so one address may cause only so many.',
            guard: 'comesTooOften',
            actions: { type: 'answer', params: { type: 'dismiss', why: 'tooOften' } },
          },
          {
            description:
              'A guest comes back with their code while their old connection still seems alive, and takes its place.',
            guard: 'isReturning',
            actions: ['dismissEarlier', 'admit'],
          },
          { description: 'There is room for another guest.', guard: 'hasRoom', actions: 'admit' },
          {
            description: 'The caller is told that there is no room.',
            actions: { type: 'answer', params: { type: 'dismiss', why: 'full' } },
          },
        ],
        halt: {
          description: 'The referee is shutting down, so everyone is told to go.',
          actions: 'dismissAll',
          target: 'Closing',
        },
      },
    },
    Closing: {
      description: "The guests' terminals are being put back as they were.",
      always: { description: 'The last connection has ended.', guard: 'isEmpty', target: 'Closed' },
    },
    Closed: {
      description: 'The port is closed. The output says if that is a failure.',
      type: 'final',
    },
  },
});
