import { addScaled, type Matrix } from '../../game/adaptive/vectors.js';

export function rowAt(rows: Matrix, index: number): Float64Array {
  return rows[index] as Float64Array;
}

/** Sets `target` to `keep` times itself plus `factor` times `source`. */
export function blend(target: Matrix, keep: number, source: Matrix, factor: number): void {
  target.forEach((row, index) => {
    row.set(row.map((value) => value * keep));
    addScaled(row, rowAt(source, index), factor);
  });
}
