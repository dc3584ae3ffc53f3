/** `values[index]`, for an index known to be in range. */
export function get(values: Float64Array, index: number): number {
  return values[index] as number;
}

/** Adds `factor` times `source` to `target`. */
export function addScaled(target: Float64Array, source: Float64Array, factor: number): void {
  for (let index = 0; index < target.length; index++) {
    target[index] = get(target, index) + factor * get(source, index);
  }
}

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += get(left, index) * get(right, index);
  return sum;
}

export type Matrix = Float64Array[];

export function matrix(rows: number, columns: number, fill = (): number => 0): Matrix {
  return Array.from({ length: rows }, () => Float64Array.from({ length: columns }, fill));
}

/** Solves `(rows + ridge * identity) x = right` for positive semidefinite `rows`, by elimination. */
export function solve(rows: Matrix, ridge: number, right: Float64Array): Float64Array {
  const size = right.length;
  const system = rows.map((row, index) => {
    const equation = Float64Array.of(...row, get(right, index));
    equation[index] = get(row, index) + ridge;
    return equation;
  });
  system.forEach((pivot, column) => {
    for (const other of system) {
      if (other !== pivot) addScaled(other, pivot, -get(other, column) / get(pivot, column));
    }
  });
  return Float64Array.from(system, (row, index) => get(row, size) / get(row, index));
}
