import { densityOf } from './density.js';
import { Evidence, pickBest } from './evidence.js';
import { cellOf } from './grid.js';
import type { Strategy } from './strategy.js';

/** Plays like a careful person: follows up a hit well, but searches anywhere that a ship fits. */
export const normal: Strategy = (shots, random) => {
  const evidence = new Evidence(shots);
  const { ships, hasLead } = densityOf(evidence);
  const scores = hasLead ? ships : ships.map(Math.sign);
  return cellOf(pickBest(evidence.open, scores, random));
};
