// What an opponent may like or dislike about a berth. Each trait is a number of about unit size.
import { rowOfSquare, SIZE, sumOver, type Berth } from '../strategies/grid.js';
import { depthOf } from '../strategies/hiding.js';
import { countContacts } from './contact.js';
import type { OwnFire } from './own-fire.js';
import { firstHit } from './timing.js';

/** What a ship's owner may have in mind, besides the berth itself. */
export interface Scene {
  readonly others: readonly Berth[];
  readonly ourFire: OwnFire;
}

const MIDDLE = (SIZE - 1) / 2;

export function rimDistance({ first, last }: Berth): number {
  const [top, bottom] = [rowOfSquare(first), rowOfSquare(last)];
  return Math.min(top, first % SIZE, SIZE - 1 - bottom, SIZE - 1 - (last % SIZE));
}

const TRAITS = {
  sides: (berth, { others }) => countContacts(berth, others, 'side'),
  corners: (berth, { others }) => countContacts(berth, others, 'corner'),
  alongRim: ({ lane }) => Number(depthOf(lane % SIZE) === 0),
  reachesRim: (berth) => Number(rimDistance(berth) === 0),
  inland: (berth) => rimDistance(berth) / 3,
  across: ({ step }) => Number(step === 1),
  south: ({ first, last }) => (rowOfSquare(first) + rowOfSquare(last)) / 2 / MIDDLE,
  east: ({ first, last }) => ((first % SIZE) + (last % SIZE)) / 2 / MIDDLE,
  underFire: (berth, { ourFire }) => sumOver(berth, ourFire.earliness),
  reachedLate: (berth, { ourFire }) => firstHit(berth, ourFire.lastTurns) / 15,
  hitBefore: (berth, { ourFire }) => sumOver(berth, ourFire.hitScores) / 2.5,
} satisfies Record<string, (berth: Berth, scene: Scene) => number>;

export type Trait = keyof typeof TRAITS;

export const TRAIT_NAMES = Object.keys(TRAITS) as readonly Trait[];

const MEASURES = Object.values(TRAITS);

/** A berth with its traits, in the order of their names. */
export interface Option {
  readonly berth: Berth;
  readonly traits: readonly number[];
}

export function describe(berth: Berth, scene: Scene): Option {
  return { berth, traits: MEASURES.map((measure) => measure(berth, scene)) };
}
