// Written by bench/strategy/train-hiding.ts. The columns are those of kindOf in hiding.ts.
import type { HidingWeights } from './hiding.js';

export const HIDING_WEIGHTS: HidingWeights = {
  2: [1.56, 0.82, 0.84, 0.79, 0.79, 3.82, 0.87, 0.88, 0.94, 0.87],
  3: [1.12, 0.97, 0.82, 0.7, 0.85, 2.39, 1.58, 0.83, 1.03, 0.74],
  4: [1.22, 1.09, 0.96, 0.7, 0.66, 1.59, 1.33, 0.86, 1.06, 0.98],
  5: [1.21, 1.19, 0.9, 0.98, 0.75, 1.4, 0.87, 1.05, 1.05, 0.69],
};
