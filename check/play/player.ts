import { and, assign, enqueueActions, fromCallback, fromPromise, setup } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { seededRandom, type Random } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { answerShot, openCells, wasFiredAt } from '../../game/shot.js';
import { answerFromShot, formatClassicMessage, shotFromAnswer } from '../../protocol/classic.js';
import type { Gist } from '../gist.js';
import { burstMs } from '../judge/discovery.js';
import type { Plan } from '../plans.js';
import { chooseInput, chooseShot, placeFleet, steerFleet, type Position } from './tactics.js';

/** An announcement's sender, and the port that it names. */
export interface Host {
  readonly address: string;
  readonly port: number;
}

export interface PlayerInput {
  readonly plan: Plan;
  readonly seed: number;
  readonly listenMs: number;
  /** How long the client may take to start. */
  readonly startUpMs: number;
  /** How long the client may take over anything automatic. */
  readonly patienceMs: number;
  /** How long it may take over a shot. */
  readonly thinkingMs: number;
  /** Whether the checker may fire straight after its answer. */
  readonly readsStream: boolean;
}

interface Context extends PlayerInput, Position {
  readonly host?: Host;
  readonly target?: Cell;
  /** The client was seen to wait for a second shot after being hit. */
  readonly grantsExtraShots: boolean;
}

export type PlayerEvent =
  | { readonly type: 'ANNOUNCED'; readonly host?: Host }
  | { readonly type: 'CONNECTED'; readonly player: 1 | 2 }
  | { readonly type: 'SHOT' | 'ANSWER'; readonly gist: Gist }
  | { readonly type: 'EXITED' | 'CLOSED' | 'ABANDON' };

/** The longest that a timer can wait. */
export const FOREVER_MS = 2 ** 31 - 1;

function randomFor({ seed, ourShots, theirShots, typed }: Context): Random {
  return seededRandom(seed, ourShots.length, theirShots.length, typed.length);
}

function gistIn(event: PlayerEvent): Gist {
  return required('gist' in event ? event.gist : undefined);
}

// Stand-ins for the actions that the caller provides.
const takeText: (_: unknown, text: string) => void = () => undefined;
const takeEnding: (_: unknown, kind: 'timeout' | 'left') => void = () => undefined;

/** The checker's life as the client's opponent, for one run. It plays; it does not judge. */
export const player = setup({
  types: { context: {} as Context, input: {} as PlayerInput, events: {} as PlayerEvent },
  actors: {
    invite: fromCallback(() => undefined),
    join: fromCallback<PlayerEvent, Host>(() => undefined),
    untilRead: fromPromise(() => Promise.resolve()),
    part: fromPromise(() => Promise.resolve()),
  },
  actions: {
    send: takeText,
    type: takeText,
    record: takeEnding,
    noteHost: assign({ host: ({ event }) => ('host' in event ? event.host : undefined) }),
    typeCell: enqueueActions(({ context, enqueue }) => {
      const lines = chooseInput(context, randomFor(context));
      enqueue.assign({ typed: [...context.typed, ...lines] });
      for (const line of lines) enqueue({ type: 'type', params: line });
    }),
    fire: enqueueActions(({ context, enqueue }) => {
      const cell = chooseShot(context, randomFor(context));
      enqueue.assign({ target: cell });
      enqueue({ type: 'send', params: formatClassicMessage({ type: 'FIRE', cell }) });
    }),
    answer: enqueueActions(({ context, event, enqueue }) => {
      const { cell, offGrid = '' } = gistIn(event);
      // The protocol has no error message, so a miss is the only way to play on.
      if (!cell) {
        enqueue({ type: 'send', params: `MISS:${offGrid}` });
        return;
      }
      const fleet = steerFleet(context, cell, randomFor(context));
      const shot = answerShot(fleet, context.theirShots, cell);
      enqueue.assign({ fleet, theirShots: [...context.theirShots, shot] });
      enqueue({ type: 'send', params: formatClassicMessage(answerFromShot(shot)) });
    }),
    noteAnswer: assign({
      ourShots: ({ context: { ourShots, target }, event }) => {
        const { type } = gistIn(event);
        if (type === 'FIRE') return ourShots;
        return [...ourShots, shotFromAnswer({ type, cell: required(target) })];
      },
    }),
    expectExtraShots: assign({ grantsExtraShots: true }),
  },
  guards: {
    meetingIs: ({ context }, meetings: Plan['meeting'][]) =>
      meetings.includes(context.plan.meeting),
    wantsToJoin: ({ context }) => ['join', 'either'].includes(context.plan.meeting),
    knowsHost: ({ context }) => context.host !== undefined,
    clientHosts: ({ event }) => 'player' in event && event.player === 1,
    clientLost: ({ event }) => gistIn(event).type === 'GAME OVER',
    clientWon: ({ context }) => context.theirShots.at(-1)?.result === 'gameOver',
    hasSeenEnough: ({ context: { plan, ourShots } }) => {
      const repeats = ourShots.filter(({ cell }, at) => wasFiredAt(cell, ourShots.slice(0, at)));
      return ourShots.length === plan.shots || repeats.some(({ result }) => result !== 'miss');
    },
    isOutOfCells: ({ context }) => openCells(CLASSIC.size, context.ourShots).length === 0,
    shouldTempt: ({ context }) => context.ourShots.length < (context.plan.temptations ?? 0),
    mayFireAtOnce: ({ context }) => context.readsStream || context.theirShots.length === 0,
    justHit: ({ context }) => (context.ourShots.at(-1)?.result ?? 'miss') !== 'miss',
    grantsExtraShots: ({ context }) => context.grantsExtraShots,
    isTryingStream: ({ context }) =>
      context.plan.provocation === 'greeting' && context.ourShots.length > 0,
  },
  delays: {
    // Room for a slow start and a window twice too long, which is then one case and no more.
    search: ({ context }) => Math.min(FOREVER_MS, 2 * context.listenMs + context.startUpMs),
    // A client may well sit out its window before it looks at what it heard.
    invitation: ({ context }) => Math.min(FOREVER_MS, context.listenMs + context.startUpMs),
    burst: ({ context }) => burstMs(context.listenMs),
    patience: ({ context }) => context.patienceMs,
    thinking: ({ context }) => context.thinkingMs,
    moment: ({ context }) => Math.min(2000, context.patienceMs / 5),
    temptation: ({ context }) => Math.min(1000, context.patienceMs / 10),
  },
}).createMachine({
  id: 'checker',
  context: ({ input }) => ({
    ...input,
    fleet: placeFleet(seededRandom(input.seed)),
    ourShots: [],
    theirShots: [],
    typed: [],
    grantsExtraShots: false,
  }),
  on: { ABANDON: '.Done' },
  initial: 'Meeting',
  states: {
    Meeting: {
      description: 'Finds the client in the way that the plan says.',
      on: {
        CONNECTED: [{ guard: 'clientHosts', target: 'Playing.TheirTurn' }, { target: 'Playing' }],
        EXITED: 'Done',
      },
      initial: 'Listening',
      states: {
        Listening: {
          description: "Waits for the client's first announcement.",
          always: {
            guard: { type: 'meetingIs', params: ['invite', 'either'] },
            target: 'Inviting',
          },
          on: { ANNOUNCED: { target: 'Heard', actions: 'noteHost' } },
          after: { search: '#checker.GaveUp' },
        },
        Heard: {
          description: 'Lets copies of the announcement go by, unless it is to be answered.',
          always: [
            { guard: { type: 'meetingIs', params: ['hearOnce'] }, target: '#checker.Left' },
            { guard: and(['wantsToJoin', 'knowsHost']), target: 'Joining' },
            { guard: 'wantsToJoin', target: '#checker.Done' },
          ],
          after: {
            burst: [
              { guard: { type: 'meetingIs', params: ['hearTwice'] }, target: 'ListeningAgain' },
              { target: 'InvitingLate' },
            ],
          },
        },
        ListeningAgain: {
          description: 'Waits for the next announcement.',
          on: { ANNOUNCED: '#checker.Left' },
          after: { search: '#checker.GaveUp' },
        },
        Inviting: {
          description: 'Announces a port of its own until the client connects.',
          invoke: { src: 'invite' },
          on: {
            ANNOUNCED: {
              guard: { type: 'meetingIs', params: ['either'] },
              target: 'Heard',
              actions: 'noteHost',
            },
          },
          after: { invitation: '#checker.GaveUp' },
        },
        InvitingLate: {
          description: 'The same, to a client that may first spend a window on accepting.',
          invoke: { src: 'invite' },
          after: { search: '#checker.GaveUp' },
        },
        Joining: {
          description: 'Connects to the announced port, trying again while it refuses.',
          invoke: { src: 'join', input: ({ context }) => required(context.host) },
          after: { patience: '#checker.GaveUp' },
        },
      },
    },
    Playing: {
      description: 'Takes turns, and answers even a shot that is out of turn.',
      always: { guard: 'clientWon', target: 'Parting' },
      on: {
        SHOT: { actions: 'answer' },
        ANSWER: { guard: 'clientLost', target: 'Parting' },
        CLOSED: 'Deserted',
      },
      initial: 'OurTurn',
      states: {
        OurTurn: {
          description: 'Holds fire until a client that reads one message at a time has done so.',
          always: [
            { guard: 'clientWon', target: '#checker.Parting' },
            { guard: 'isOutOfCells', target: '#checker.Left' },
            { guard: 'shouldTempt', target: 'Tempting' },
            { guard: 'mayFireAtOnce', target: 'AwaitingAnswer' },
          ],
          invoke: { src: 'untilRead', onDone: 'AwaitingAnswer' },
          after: { patience: 'AwaitingAnswer' },
        },
        Tempting: {
          description: 'Types a cell before its time, to see whether the client fires it.',
          entry: 'typeCell',
          after: { temptation: 'AwaitingAnswer' },
        },
        AwaitingAnswer: {
          description:
            'Has fired. A client that is silent may believe it is its turn: type a cell.',
          entry: 'fire',
          on: {
            ANSWER: [
              { guard: 'clientLost', target: '#checker.Parting' },
              { target: 'Answered', actions: 'noteAnswer' },
            ],
          },
          after: {
            moment: [{ guard: 'isTryingStream', target: '#checker.Left' }, { actions: 'typeCell' }],
            patience: '#checker.GaveUp',
          },
        },
        Answered: {
          description: 'Decides who goes on.',
          always: [
            { guard: 'hasSeenEnough', target: '#checker.Left' },
            { guard: and(['justHit', 'grantsExtraShots']), target: 'OurTurn' },
            { target: 'TheirTurn' },
          ],
        },
        TheirTurn: {
          description: 'Waits for a shot. A client that was hit may be waiting for another.',
          on: { SHOT: { target: 'OurTurn', actions: 'answer' } },
          after: {
            thinking: [
              { guard: 'justHit', target: 'OurTurn', actions: 'expectExtraShots' },
              { target: '#checker.GaveUp' },
            ],
          },
          initial: 'Typing',
          states: {
            Typing: {
              description: 'Types a cell, and another if the client threw that away.',
              entry: 'typeCell',
              after: { moment: { target: 'Typing', reenter: true } },
            },
          },
        },
      },
    },
    Parting: {
      description: 'The game is over. Hangs up, and waits for the client to exit.',
      invoke: { src: 'part', onDone: 'Done' },
      after: { patience: 'GaveUp' },
    },
    Deserted: {
      description: 'The client hung up. Waits a little, to learn whether it crashed.',
      invoke: { src: 'part', onDone: 'Done' },
      after: { moment: 'Done' },
    },
    Left: {
      description: 'Has seen what the plan came for.',
      type: 'final',
      entry: { type: 'record', params: 'left' },
    },
    GaveUp: {
      description: 'Has waited in vain.',
      type: 'final',
      entry: { type: 'record', params: 'timeout' },
    },
    Done: { description: 'Nothing more can happen.', type: 'final' },
  },
});
