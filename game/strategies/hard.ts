import { beliefFrom } from './belief.js';
import { densityOf } from './density.js';
import { Evidence, pickBest } from './evidence.js';
import { cellOf } from './grid.js';
import type { Strategy } from './strategy.js';

export const hard: Strategy = (shots, random) => {
  const evidence = new Evidence(shots);
  const scores = beliefFrom(evidence)?.chances ?? densityOf(evidence).ships;
  return cellOf(pickBest(evidence.open, scores, random));
};
