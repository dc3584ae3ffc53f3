import { pick } from '../../../dist/game/random.js';

/** Opponents whose answers fit no fleet. */
export const LIARS = {
  'always misses': () => ({ result: 'miss' }),
  'always hits': () => ({ result: 'hit' }),
  'always sinks': () => ({ result: 'sunk', ship: 'Cruiser' }),
  'answers at random': (random) => ({
    result: pick(['miss', 'miss', 'miss', 'hit', 'hit', 'sunk'], random),
    ship: pick(['', 'Destroyer', 'Cruiser', 'Patrol Boat'], random),
  }),
};
