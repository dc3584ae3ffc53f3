// Written by bench/strategy/train-hiding.ts. The columns are those of kindOf in hiding.ts.

export const HIDING_WEIGHTS: Readonly<Record<number, readonly number[]>> = {
  2: [1.4, 0.9, 0.9, 0.8, 0.8, 2.9, 0.9, 0.9, 1, 0.9],
  3: [1.1, 1, 0.9, 0.8, 0.9, 2, 1.4, 0.9, 1, 0.8],
  4: [1.2, 1.1, 1, 0.8, 0.7, 1.4, 1.3, 0.9, 1, 1],
  5: [1.2, 1.1, 0.9, 1, 0.8, 1.3, 0.9, 1, 1, 0.7],
};
