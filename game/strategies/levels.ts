import type { Random } from '../random.js';
import type { Rules } from '../rules.js';
import { randomFleet, type Fleet } from '../ship.js';
import { easy } from './easy.js';
import { hard } from './hard.js';
import { hidingPrior, weightedFleet } from './hiding.js';
import { normal } from './normal.js';
import type { Strategy } from './strategy.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

export const STRATEGIES: Record<Level, Strategy> = { easy, normal, hard };

/** The computer's own fleet. `hard` hides the classic ships; the others place them uniformly. */
export function fleetFor(rules: Rules, level: Level, random: Random): Fleet {
  return level === 'hard' ? weightedFleet(hidingPrior, random) : randomFleet(rules, random);
}
