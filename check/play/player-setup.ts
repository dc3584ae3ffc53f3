import { assign, enqueueActions, fromCallback, fromPromise, setup } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { seededRandom, type Random } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { answerShot, openCells, wasFiredAt } from '../../game/shot.js';
import type { Endpoint } from '../../machines/services.js';
import { answerFromShot, formatClassicMessage, shotFromAnswer } from '../../protocol/classic.js';
import type { Gist } from '../gist.js';
import type { Plan } from '../plans.js';
import { chooseInput, chooseShot, steerFleet, type Position } from './tactics.js';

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

export interface Context extends PlayerInput, Position {
  /** The sender of the announcement, and the port that it named. */
  readonly host?: Endpoint;
  /** How long copies of it may follow. */
  readonly burstMs: number;
  readonly target?: Cell;
  /** The client was seen to wait for a second shot after being hit. */
  readonly grantsExtraShots: boolean;
}

export type PlayerEvent =
  | { readonly type: 'ANNOUNCED'; readonly host?: Endpoint; readonly burstMs: number }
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

/** The words in which the statechart of the checker's player is written. */
export const playerSetup = setup({
  types: { context: {} as Context, input: {} as PlayerInput, events: {} as PlayerEvent },
  actors: {
    invite: fromCallback(() => undefined),
    join: fromCallback<PlayerEvent, Endpoint>(() => undefined),
    spot: fromCallback(() => undefined),
    look: fromPromise(() => Promise.resolve()),
    untilRead: fromPromise(() => Promise.resolve()),
    part: fromPromise(() => Promise.resolve()),
  },
  actions: {
    send: takeText,
    type: takeText,
    record: takeEnding,
    noteHost: assign(({ event }) =>
      event.type === 'ANNOUNCED' ? { host: event.host, burstMs: event.burstMs } : {},
    ),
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
    isWatching: ({ context }) => context.plan.watchesScreen === true,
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
    burst: ({ context }) => context.burstMs,
    patience: ({ context }) => context.patienceMs,
    thinking: ({ context }) => context.thinkingMs,
    moment: ({ context }) => Math.min(2000, context.patienceMs / 5),
    temptation: ({ context }) => Math.min(1000, context.patienceMs / 10),
  },
});
