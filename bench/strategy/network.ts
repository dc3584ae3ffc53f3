// A network with one hidden layer, as plain data that can pass between threads.
import type { Random } from '../../game/random.js';
import { addScaled, dot, matrix, type Matrix } from '../../game/adaptive/vectors.js';
import { rowAt } from './matrices.js';

export interface Network {
  /** For each hidden unit, its weight on each input, and in each output. */
  readonly inward: Matrix;
  readonly outward: Matrix;
}

export function newNetwork(
  inputs: number,
  units: number,
  outputs: number,
  random: Random,
): Network {
  return {
    inward: matrix(units, inputs, () => 0.8 * (random() - 0.5)),
    outward: matrix(units, outputs),
  };
}

export interface Prediction {
  readonly outputs: Float64Array;
  /** Moves each output by a small multiple of its entry in `changes`. */
  learn(changes: Float64Array): void;
}

export function predict({ inward, outward }: Network, inputs: Float64Array): Prediction {
  const levels = inward.map((weights) => dot(weights, inputs));
  const outputs = new Float64Array(rowAt(outward, 0).length);
  levels.forEach((level, unit) => {
    if (level > 0) addScaled(outputs, rowAt(outward, unit), level);
  });
  return {
    outputs,
    learn(changes) {
      levels.forEach((level, unit) => {
        if (level <= 0) return;
        addScaled(rowAt(inward, unit), inputs, dot(changes, rowAt(outward, unit)));
        addScaled(rowAt(outward, unit), changes, level);
      });
    },
  };
}
