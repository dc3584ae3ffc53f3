import { and, enqueueActions, not } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { hasPlaced, otherPlayer } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { hasOneShip } from '../../game/rules.js';
import { randomFleet, type Fleet } from '../../game/ship.js';
import type { Shot } from '../../game/shot.js';
import type { ClientContext } from '../client/context.js';
import { clientMachine } from '../client/machine.js';
import { NO_FLEET } from '../failure.js';
import { arrangeMachine, type Arranged } from '../input/arrange.js';
import type { Order } from '../player/orders.js';
import { unprovided, type Service } from '../services.js';
import { extend, type Extended } from './extend.js';
import {
  EVERY_KEY,
  isTurning,
  oneLineAtATime,
  prompt,
  QUESTIONS,
  type ReleasedKey,
} from './keys.js';

/** A captain that only types. It is asked for one line at a time. */
type LinesService = Service<{ wants: 'ship' | 'shot' | 'questions'; fired?: readonly Shot[] }>;

interface ReleasedInput {
  /** A fleet is drawn from these, and the captain is not asked for one. */
  readonly seeds?: readonly number[];
  /** Whether the player may change that fleet first. */
  readonly arranges?: boolean;
  /** Whether `quit` only hangs up. */
  readonly isSolo?: boolean;
}

interface Step {
  readonly context: ClientContext & ReleasedInput;
  readonly event: { readonly type: string; readonly output?: Arranged; readonly cell?: Cell };
}

function drawnFleet({ context: { game, seeds = [] } }: Step): Fleet {
  return randomFleet(game.rules, seededRandom(...seeds));
}

function raising(orderFor: (step: Step) => Order): unknown {
  return enqueueActions<Step['context'], Order, undefined>(({ enqueue, ...step }) =>
    enqueue.raise(orderFor(step)),
  );
}

function orderAfterArranging({ event: { output } }: Step): Order {
  if (!output) return { type: 'giveUp', ...NO_FLEET };
  return output === 'quit' ? { type: 'quit' } : { type: 'place', fleet: output };
}

function hasSeeds({ context: { seeds, arranges, game } }: Step): boolean {
  return seeds !== undefined && !(arranges && hasOneShip(game.rules));
}

function isAllTold({ context: { game, player, watches } }: Step): boolean {
  return !watches && hasPlaced(game, otherPlayer(player));
}

const TYPED_QUESTIONS = { src: 'lines', input: { wants: 'questions' } };
const SENDS_FLEET = { guard: 'hasFleet', actions: 'sendFleet', target: 'Waiting' };

const placing = {
  entry: prompt('ship'),
  exit: prompt('questions'),
  invoke: { src: 'lines', input: { wants: 'ship' } },
  always: [
    {
      guard: and([hasSeeds, ({ context }: Step) => context.arranges === true]),
      target: 'Arranging',
    },
    { guard: hasSeeds, target: 'Seated' },
  ],
  on: oneLineAtATime('Placing'),
  initial: 'ChoosingStart',
  states: {
    ChoosingStart: { always: { guard: isTurning, target: 'Rotating' } },
    Rotating: { always: { guard: not(isTurning), target: 'ChoosingStart' } },
  },
};

const seated = {
  entry: raising((step) => ({ type: 'place', fleet: drawnFleet(step) })),
  always: SENDS_FLEET,
  on: { place: { actions: 'takeFleet' } },
};

const arranging = {
  invoke: {
    id: 'arrange',
    src: 'arrange',
    input: (step: Step) => ({
      rules: step.context.game.rules,
      fleet: drawnFleet(step),
      seeds: step.context.seeds,
    }),
    onDone: { actions: raising(orderAfterArranging) },
  },
  always: SENDS_FLEET,
  on: { place: { actions: 'takeFleet' } },
};

const aiming = {
  entry: prompt('shot'),
  exit: prompt('questions'),
  invoke: { src: 'lines', input: ({ context }: Step) => ({ wants: 'shot', fired: context.fired }) },
  on: {
    ...oneLineAtATime('Aiming'),
    click: { actions: raising(({ event }) => ({ type: 'shoot', text: String(event.cell) })) },
  },
};

const online = {
  invoke: { src: 'keyboard' },
  on: {
    ...EVERY_KEY,
    quit: { guard: ({ context }: Step) => context.isSolo === true, target: 'Left' },
    dropped: { guard: 'isFleetSunk', actions: 'inferEnding', target: 'GameOver' },
  },
  states: {
    Placing: placing,
    Seated: seated,
    Arranging: arranging,
    Waiting: { entry: prompt('questions'), invoke: [TYPED_QUESTIONS, QUESTIONS] },
    MyTurn: { states: { Aiming: aiming, AwaitingAnswer: { invoke: QUESTIONS } } },
    TheirTurn: { invoke: [TYPED_QUESTIONS, QUESTIONS] },
    CatchingUp: { invoke: QUESTIONS },
    Watching: { entry: prompt('questions'), invoke: QUESTIONS },
    // It ends as soon as it has seen the fleet, and does not wait for the offer of a rematch.
    Revealing: { always: { guard: isAllTold, target: '#mini.GameOver' } },
  },
};

type ReleasedServices =
  | { src: 'keyboard'; logic: Service }
  | { src: 'lines'; logic: LinesService }
  | { src: 'arrange'; logic: typeof arrangeMachine };

interface ReleasedStates {
  Online: 'Seated' | 'Arranging' | { Placing: 'ChoosingStart' | 'Rotating' };
}

/**
 * The refereed client: one game, as a player or a spectator. It plays the mini game unless it is
 * given a `rulebook`, and also takes keys and typed lines. Its output is a failure, or null after a
 * result. Its services do nothing until they are provided: see {@link miniServices}.
 */
export const miniMachine = extend(
  clientMachine,
  { id: 'mini', states: { Online: online } },
  { keyboard: unprovided<Service>(), lines: unprovided<LinesService>(), arrange: arrangeMachine },
) as Extended<typeof clientMachine, ReleasedKey, ReleasedServices, ReleasedStates, ReleasedInput>;
