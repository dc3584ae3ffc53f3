// Online ridge regression. It keeps only sums, so its memory does not grow with the examples.
import { addScaled, dot, get, matrix, solve, type Matrix } from './vectors.js';

/** What a batch of examples still counts for after one more: in the fit, and in its record. */
const FIT_RETENTION = 0.99;
const RECORD_RETENTION = 0.8;

export interface Example {
  readonly inputs: Float64Array;
  readonly outcome: number;
}

/** It has no intercept, so inputs and outcomes must be centred. */
export class Regression {
  private inputProducts: Matrix;
  private outcomeProducts: Float64Array;
  private coefficients: Float64Array;
  /** Sums over predictions that were made before their outcomes were known. */
  private readonly record = { products: 0, predictionSquares: 0, outcomeSquares: 0 };

  constructor(
    size: number,
    private readonly ridge: number,
  ) {
    this.inputProducts = matrix(size, size);
    this.outcomeProducts = new Float64Array(size);
    this.coefficients = new Float64Array(size);
  }

  predict(inputs: Float64Array): number {
    return dot(this.coefficients, inputs);
  }

  /** The correlation of its recent predictions with their outcomes, or 0 if it has made none. */
  skill(): number {
    const { products, predictionSquares, outcomeSquares } = this.record;
    return products === 0 ? 0 : products / Math.sqrt(predictionSquares * outcomeSquares);
  }

  learn(batch: readonly Example[]): void {
    this.score(batch);
    const fade = (sums: Float64Array): Float64Array => sums.map((sum) => FIT_RETENTION * sum);
    this.inputProducts = this.inputProducts.map(fade);
    this.outcomeProducts = fade(this.outcomeProducts);
    for (const { inputs, outcome } of batch) {
      this.inputProducts.forEach((row, index) => addScaled(row, inputs, get(inputs, index)));
      addScaled(this.outcomeProducts, inputs, outcome);
    }
    this.coefficients = solve(this.inputProducts, this.ridge, this.outcomeProducts);
  }

  private score(batch: readonly Example[]): void {
    const { record } = this;
    record.products *= RECORD_RETENTION;
    record.predictionSquares *= RECORD_RETENTION;
    record.outcomeSquares *= RECORD_RETENTION;
    for (const { inputs, outcome } of batch) {
      const prediction = this.predict(inputs);
      record.products += prediction * outcome;
      record.predictionSquares += prediction ** 2;
      record.outcomeSquares += outcome ** 2;
    }
  }
}
