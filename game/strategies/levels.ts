import type { Captain } from '../captain.js';
import type { Random } from '../random.js';
import { hasOneShip, type Rules } from '../rules.js';
import { randomFleet, type Fleet } from '../ship.js';
import { easy } from './easy.js';
import { hard } from './hard.js';
import { hidingPrior, weightedFleet } from './hiding.js';
import { MINI_STRATEGIES } from './mini.js';
import { normal } from './normal.js';
import { SALVO_STRATEGIES } from './salvo.js';
import type { Strategy } from './strategy.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

/** `Level` is released, and a strategy has no memory, so the one that learns stands apart. */
export const ALL_LEVELS = [...LEVELS, 'adaptive'] as const;

export type AnyLevel = (typeof ALL_LEVELS)[number];

export function levelNamed(text: string): AnyLevel | undefined {
  return ALL_LEVELS.find((level) => level === text.trim().toLowerCase());
}

export function isFixedLevel(name: string | undefined): name is Level {
  return LEVELS.some((level) => level === name);
}

export const STRATEGIES: Record<Level, Strategy> = { easy, normal, hard };

/** The computer's own fleet. `hard` hides the classic ships; the others place them uniformly. */
export function fleetFor(rules: Rules, level: Level, random: Random): Fleet {
  const hides = level === 'hard' && !hasOneShip(rules);
  return hides ? weightedFleet(hidingPrior, random) : randomFleet(rules, random);
}

/** The computer at one level, under whichever rules it meets. */
export function captainAt(level: Level, random: Random): Captain {
  return {
    place: (rules) => fleetFor(rules, level, random),
    aim({ rules, theirs: { shots } }, named) {
      if (rules.hasVolleys) return SALVO_STRATEGIES[level](shots, named, random);
      return (hasOneShip(rules) ? MINI_STRATEGIES : STRATEGIES)[level](shots, random);
    },
  };
}
