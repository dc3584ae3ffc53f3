import type { Shot } from '../../game/shot.js';
import type { ClassicContext } from '../classic/context.js';
import { peerMachine } from '../classic/machine.js';
import { unprovided, type Service } from '../services.js';
import { extend, type Extended } from './extend.js';
import { EVERY_KEY, oneLineAtATime, prompt, QUESTIONS, type ReleasedKey } from './keys.js';

/** A captain that only aims, and is given only its shots. */
type GunnerService = Service<readonly Shot[]>;

const offering = {
  states: {
    // A `udp` service of the user's own does not say when its datagram has left.
    Announcing: {
      always: { guard: 'hasHeard', target: 'Gathering' },
      after: { crossingTime: { target: 'AwaitingConnect' } },
    },
  },
};

const aiming = {
  entry: prompt('shot'),
  exit: prompt('questions'),
  invoke: { src: 'gunner', input: ({ context }: { context: ClassicContext }) => context.fired },
  on: oneLineAtATime('Aiming'),
};

/**
 * The classic peer: one game, from finding an opponent to the result. Its services do nothing
 * until they are provided: see {@link classicServices}. It also takes keys and typed lines.
 */
export const classicMachine = extend(
  peerMachine,
  {
    id: 'classic',
    entry: prompt('questions'),
    invoke: QUESTIONS,
    on: { ...EVERY_KEY, resign: { actions: 'noteFailure', target: '.Failed' } },
    states: {
      Searching: { states: { Offering: offering } },
      Playing: { states: { MyTurn: { states: { Aiming: aiming } } } },
    },
  },
  { gunner: unprovided<GunnerService>() },
) as Extended<
  typeof peerMachine,
  ReleasedKey,
  { src: 'gunner'; logic: GunnerService },
  never,
  unknown
>;
