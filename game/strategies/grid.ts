// The classic grid in numbers. Strategies count placements by the million, and names are too slow.
import { allCells, columnOf, NEIGHBOURS, rowOf, stepFrom, type Cell } from '../cell.js';
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import { placements } from '../ship.js';

export const SIZE = CLASSIC.size;
export const AREA = SIZE * SIZE;

/** A cell's position in reading order, from 0 to 99. */
export type Square = number;

/** One way to lay a ship. */
export interface Berth {
  readonly squares: readonly Square[];
  /** The same squares as a range, for the loops that run most. */
  readonly first: Square;
  readonly last: Square;
  readonly step: number;
  /** Rows are lanes 0 to 9, columns 10 to 19. */
  readonly lane: number;
  /** The berth's squares within its lane, a bit each. */
  readonly bits: number;
}

/** Delays building a table until its first use, which keeps start-up quick. */
export function lazy<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

// Copying this is several times quicker than making a typed array, and gives the engine the same
// packed doubles, provided that it starts out with a fraction.
const BLANK = Array.from({ length: AREA }, () => 0.5).fill(0);

/** Up to 100 zeros. */
export function zeros(length: number): number[] {
  return BLANK.slice(0, length);
}

/** `values[index]`, for an index known to be in range. */
export function at(values: readonly number[], index: number): number {
  return values[index] as number;
}

export function add(values: number[], index: number, amount: number): void {
  values[index] = at(values, index) + amount;
}

export function productOver({ first, last, step }: Berth, factors: readonly number[]): number {
  let product = 1;
  for (let square = first; square <= last; square += step) product *= at(factors, square);
  return product;
}

export function sumOver({ first, last, step }: Berth, values: readonly number[]): number {
  let sum = 0;
  for (let square = first; square <= last; square += step) sum += at(values, square);
  return sum;
}

export function addOver({ first, last, step }: Berth, values: number[], amount: number): void {
  for (let square = first; square <= last; square += step) add(values, square, amount);
}

export function squareOf(cell: Cell): Square {
  return rowOf(cell) * SIZE + columnOf(cell);
}

const cells = lazy(() => allCells(SIZE));

export function cellOf(square: Square): Cell {
  return required(cells()[square]);
}

export function rowOfSquare(square: Square): number {
  return Math.floor(square / SIZE);
}

export function neighboursOf(cell: Cell): Cell[] {
  return NEIGHBOURS.flatMap((step) => stepFrom(cell, step, SIZE) ?? []);
}

/** The berth of a straight ship whose cells are in reading order. */
export function berthOf(ship: readonly Cell[]): Berth {
  const first = required(ship[0]);
  const isAcross = ship.every((cell) => rowOf(cell) === rowOf(first));
  return {
    squares: ship.map(squareOf),
    first: squareOf(first),
    last: squareOf(required(ship.at(-1))),
    step: isAcross ? 1 : SIZE,
    lane: isAcross ? rowOf(first) : SIZE + columnOf(first),
    bits: ((1 << ship.length) - 1) << (isAcross ? columnOf(first) : rowOf(first)),
  };
}

const berthsByLength: Berth[][] = [];
const berthsBySquare: Berth[][][] = [];

export function berths(length: number): readonly Berth[] {
  return (berthsByLength[length] ??= placements(CLASSIC, length).map(berthOf));
}

/** The berths of every length in the classic fleet. */
export const allBerths = lazy(() => [
  ...new Set(CLASSIC.fleet.flatMap(({ length }) => berths(length))),
]);

export function berthsThrough(square: Square, length: number): readonly Berth[] {
  const bySquare = (berthsBySquare[length] ??= []);
  return (bySquare[square] ??= berths(length).filter(({ squares }) => squares.includes(square)));
}

/** A set of squares that can be tested against a whole berth at once. */
export class SquareSet {
  private readonly lanes = new Uint16Array(2 * SIZE);

  /** Adds the square if it is absent, and removes it if it is present. */
  toggle(square: Square): void {
    const row = rowOfSquare(square);
    const column = square % SIZE;
    this.lanes[row] = this.lane(row) ^ (1 << column);
    this.lanes[SIZE + column] = this.lane(SIZE + column) ^ (1 << row);
  }

  has(square: Square): boolean {
    return (this.lane(rowOfSquare(square)) & (1 << (square % SIZE))) !== 0;
  }

  meets({ lane, bits }: Berth): boolean {
    return (this.lane(lane) & bits) !== 0;
  }

  covers({ lane, bits }: Berth): boolean {
    return (this.lane(lane) & bits) === bits;
  }

  private lane(index: number): number {
    return this.lanes[index] as number;
  }
}
