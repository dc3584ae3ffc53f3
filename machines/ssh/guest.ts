// One SSH connection, from its first byte to its last.
//
//   Handshake (LoggingIn → AwaitingShell) → AwaitingRoom → Visiting → Leaving → Closed
//
// A guest is given a shell and nothing else, and that shell is the application: the same chart that
// `battleship lounge` runs, on another terminal. The door, in door.ts, answers `login` and `shellRequest`.
import { assign, emit, enqueueActions, sendTo, setup } from 'xstate';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import { unprovided, type Service } from '../services.js';
import {
  FAREWELL_MS,
  HANDSHAKE_MS,
  IDLE_MS,
  MAX_GUESSES_IN_CONNECTION,
  MAX_PASTED_BYTES,
  MAX_RECEIVED_BYTES,
  RECEIVE_WINDOW_MS,
  WRONG_PASSWORD_MS,
} from './limits.js';

/** Why a guest is sent away. */
export type Dismissal = 'full' | 'tooOften' | 'replaced' | 'closing' | 'idle' | 'flood' | 'fault';

/** What a caller has given. Nothing can be judged while the password file is `unusable`. */
export type Verdict = 'none' | 'right' | 'wrong' | 'unusable';

export type DoorQuestion =
  | { readonly type: 'login'; readonly password: Verdict }
  /** With the code that the guest has given, or else a new one. */
  | { readonly type: 'shellRequest'; readonly code: string };

export type DoorOrder =
  | { readonly type: 'loggedIn' | 'passwordNeeded' | 'wrongPassword' | 'admitted' }
  | { readonly type: 'lockedOut' | 'outOfOrder' }
  | { readonly type: 'dismiss'; readonly why: Dismissal };

/** With neither, the guest has left of their own will. */
export interface Farewell {
  readonly dismissal: Dismissal | null;
  readonly failure: Failure | null;
}

type LoginAnswer = 'accept' | 'askPassword' | 'explainLockout' | 'explainOutage';

export type SshCommand =
  { readonly type: LoginAnswer } | ({ readonly type: 'farewell' } & Farewell);

export type SshEvent =
  | DoorQuestion
  | { readonly type: 'received'; readonly bytes: number }
  /** The unused rest of a paste. It is `received` too. */
  | { readonly type: 'skipped'; readonly bytes: number }
  | { readonly type: 'typed' | 'typedTooMuch' | 'stalled' | 'closed' };

/** Speaks SSH on the connection, and destroys it when stopped. */
export type SshService = Service<undefined, SshCommand>;

/** Runs the application on the guest's terminal. */
export type VisitService = Service<undefined, { readonly type: 'stop' }>;
export interface VisitEvent {
  readonly type: 'visitEnded';
  readonly failure: Failure | null;
}

interface GuestContext extends Farewell {
  readonly guesses: number;
  /** In the present window. */
  readonly receivedBytes: number;
  readonly skippedBytes: number;
}

export type GuestEvent = SshEvent | DoorOrder | VisitEvent | { readonly type: 'windowOver' };

const guestSetup = setup({
  types: {} as {
    context: GuestContext;
    events: GuestEvent;
    emitted: { type: 'question'; question: DoorQuestion };
  },
  actors: { ssh: unprovided<SshService>(), visit: unprovided<VisitService>() },
  delays: {
    handshakeTime: HANDSHAKE_MS,
    penaltyTime: WRONG_PASSWORD_MS,
    receiveWindow: RECEIVE_WINDOW_MS,
    idleTime: IDLE_MS,
    farewellTime: FAREWELL_MS,
  },
  guards: {
    isFlood: ({ context: { receivedBytes, skippedBytes }, event }) => {
      const allowedBytes = MAX_RECEIVED_BYTES + Math.min(skippedBytes, MAX_PASTED_BYTES);
      return receivedBytes + as(event, 'received').bytes > allowedBytes;
    },
    hasGuessesLeft: ({ context }) => context.guesses < MAX_GUESSES_IN_CONNECTION,
  },
  actions: {
    askDoor: emit(({ event }) => ({
      type: 'question',
      question: as(event, 'login', 'shellRequest'),
    })),
    tellSsh: sendTo('ssh', (_, type: LoginAnswer) => ({ type })),
    countGuess: assign({ guesses: ({ context }) => context.guesses + 1 }),
    countBytes: enqueueActions(({ context: { receivedBytes }, event, enqueue }) => {
      if (receivedBytes === 0) enqueue.raise({ type: 'windowOver' }, { delay: 'receiveWindow' });
      enqueue.assign({ receivedBytes: receivedBytes + as(event, 'received').bytes });
    }),
    countSkipped: assign({
      skippedBytes: ({ context, event }) => context.skippedBytes + as(event, 'skipped').bytes,
    }),
    resetBytes: assign({ receivedBytes: 0, skippedBytes: 0 }),
    noteDismissal: assign({ dismissal: ({ event }) => as(event, 'dismiss').why }),
    dismissFor: assign((_, dismissal: Dismissal) => ({ dismissal })),
    noteFailure: assign({ failure: ({ event }) => as(event, 'visitEnded').failure }),
    stopVisit: sendTo('visit', { type: 'stop' }),
    sayFarewell: sendTo('ssh', ({ context: { dismissal, failure } }) => ({
      type: 'farewell',
      dismissal,
      failure,
    })),
  },
});

export const guestMachine = guestSetup.createMachine({
  id: 'guest',
  description: 'One SSH connection: logging in, the visit to the lounge, and its limits.',
  context: { guesses: 0, receivedBytes: 0, skippedBytes: 0, dismissal: null, failure: null },
  invoke: { id: 'ssh', src: 'ssh' },
  initial: 'Handshake',
  on: {
    received: [
      {
        description: 'More has come in 10 s than any terminal sends, so the connection is cut.',
        guard: 'isFlood',
        target: '.Closed',
      },
      { description: 'All that comes is counted, whatever it is for.', actions: 'countBytes' },
    ],
    skipped: {
      description: 'The rest of a long paste costs little, so up to 4 MiB of it is no flood.',
      actions: 'countSkipped',
    },
    windowOver: {
      description: 'Ten seconds have passed, so we count anew.',
      actions: 'resetBytes',
    },
    stalled: {
      description: 'The other end does not read, so the connection is cut.',
      target: '.Closed',
    },
    closed: {
      description:
        'The connection has closed or broken. The lounge holds a place and a seat, as after any drop.',
      target: '.Closed',
    },
  },
  states: {
    Handshake: {
      description: 'The client has 60 s to agree on keys, log in and ask for a shell.',
      initial: 'LoggingIn',
      after: { handshakeTime: { description: 'It has taken too long.', target: 'Closed' } },
      on: { dismiss: { description: 'The door has no room, or is closing.', target: 'Closed' } },
      states: {
        LoggingIn: {
          description: 'The door judges each attempt to log in.',
          on: {
            login: { description: 'The client tries to log in.', actions: 'askDoor' },
            loggedIn: {
              description: 'The door accepts that.',
              actions: { type: 'tellSsh', params: 'accept' },
              target: 'AwaitingShell',
            },
            passwordNeeded: {
              description: 'The client is told that only a password will do.',
              actions: { type: 'tellSsh', params: 'askPassword' },
            },
            wrongPassword: {
              description: 'The password was wrong.',
              actions: 'countGuess',
              target: 'Penalty',
            },
            lockedOut: {
              description: 'The client is told that there have been too many wrong passwords.',
              actions: { type: 'tellSsh', params: 'explainLockout' },
            },
            outOfOrder: {
              description:
                "The client is told that the fault is the server's. That costs no guess.",
              actions: { type: 'tellSsh', params: 'explainOutage' },
            },
          },
        },
        Penalty: {
          description: 'A wrong password is answered late, which slows guessing down.',
          after: {
            penaltyTime: [
              {
                description: 'The client may try again.',
                guard: 'hasGuessesLeft',
                actions: { type: 'tellSsh', params: 'askPassword' },
                target: 'LoggingIn',
              },
              { description: 'That was its third guess.', target: '#guest.Closed' },
            ],
          },
        },
        AwaitingShell: {
          description:
            'The client may describe its terminal. A command, a subsystem and any forwarding are refused.',
          on: {
            shellRequest: {
              description: 'The client asks for a shell, and the door is asked for room.',
              actions: 'askDoor',
              target: '#guest.AwaitingRoom',
            },
          },
        },
      },
    },
    AwaitingRoom: {
      description: 'The door decides whether there is room.',
      on: {
        admitted: { description: 'There is room.', target: 'Visiting' },
        dismiss: {
          description: 'There is none, or too many have come from that address.',
          actions: 'noteDismissal',
          target: 'Leaving',
        },
      },
    },
    Visiting: {
      description: "The application runs on the guest's terminal.",
      invoke: { id: 'visit', src: 'visit' },
      initial: 'Present',
      on: {
        visitEnded: {
          description: 'The application has ended, and has put the terminal back.',
          actions: 'noteFailure',
          target: 'Leaving',
        },
      },
      states: {
        Present: {
          description: 'The guest has typed something within the last hour.',
          after: {
            idleTime: {
              description: 'The guest has been idle for an hour.',
              actions: { type: 'dismissFor', params: 'idle' },
              target: 'Stopping',
            },
          },
          on: {
            typed: { description: 'The hour starts again.', target: 'Present', reenter: true },
            typedTooMuch: {
              description: 'Input piles up faster than the application may take it.',
              actions: { type: 'dismissFor', params: 'flood' },
              target: 'Stopping',
            },
            dismiss: {
              description:
                'The guest has come back on another connection, the lounge closes, or their application has a fault.',
              actions: 'noteDismissal',
              target: 'Stopping',
            },
          },
        },
        Stopping: {
          description: 'The application is told to stop.',
          entry: 'stopVisit',
          after: { farewellTime: { description: 'It has not ended.', target: '#guest.Leaving' } },
        },
      },
    },
    Leaving: {
      description: 'The last words and the exit status are sent, and the client closes.',
      entry: 'sayFarewell',
      after: { farewellTime: { description: 'We wait no longer for that.', target: 'Closed' } },
    },
    Closed: { description: 'The connection is destroyed.', type: 'final' },
  },
});
