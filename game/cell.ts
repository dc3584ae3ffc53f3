import { accept, refuse, required, type Result } from './result.js';
import { quote } from './text.js';

const ROWS = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'] as const;
const COLUMNS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const;

/** No grid has more rows or columns. */
export const LARGEST_SIZE = ROWS.length;

/** A cell, spelled as in a message: the row's letter, then the column's number, as in `'A3'`. */
export type Cell = `${(typeof ROWS)[number]}${(typeof COLUMNS)[number]}`;

/** A move of so many rows down and columns to the right. */
export type Step = readonly [rows: number, columns: number];

/** To the four neighbours of a cell, clockwise from the one above. */
export const NEIGHBOURS: readonly Step[] = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

const GRID = ROWS.map((row) => COLUMNS.map((column): Cell => `${row}${column}`));

/** Counted from 0. */
export function rowOf(cell: Cell): number {
  return cell.charCodeAt(0) - 65;
}

/** Counted from 0. */
export function columnOf(cell: Cell): number {
  return cell.length === 3 ? 9 : cell.charCodeAt(1) - 49;
}

export function rowName(row: number): string {
  return required(ROWS[row]);
}

/** The cell at a row and column counted from 0, unless that is off a grid of `size`. */
export function cellAt(row: number, column: number, size: number): Cell | undefined {
  return row < size && column < size ? GRID[row]?.[column] : undefined;
}

export function stepFrom(cell: Cell, [rows, columns]: Step, size: number): Cell | undefined {
  return cellAt(rowOf(cell) + rows, columnOf(cell) + columns, size);
}

/** The grid, row by row. */
export function gridRows(size: number): Cell[][] {
  return GRID.slice(0, size).map((row) => row.slice(0, size));
}

/** Every cell of the grid, in reading order. */
export function allCells(size: number): Cell[] {
  return gridRows(size).flat();
}

const BY_NAME = new Map<string, Cell>(GRID.flat().map((cell) => [cell, cell]));
const LETTER_FIRST = /^([a-z])[\s,;:.-]*(\d+)$/i;
const NUMBER_FIRST = /^(\d+)[\s,;:.-]*([a-z])$/i;

/**
 * Reads a cell as people type it.
 *
 * @example
 * import { parseCell } from 'battleship-statecharts';
 *
 * parseCell(' b 4 ', 10); // { ok: true, value: 'B4' }
 * parseCell('K1', 10); // { ok: false, code: 'OFF_GRID', reason: '…' }
 */
export function parseCell(text: string, size: number): Result<Cell, 'BAD_CELL' | 'OFF_GRID'> {
  // Programs send the exact form, and a busy referee reads little else.
  const exact = BY_NAME.get(text);
  if (exact && rowOf(exact) < size && columnOf(exact) < size) return accept(exact);
  // NFKC turns full-width letters and digits into plain ones; trim() also drops a BOM.
  const tidy = text.normalize('NFKC').trim();
  const [, letter, number] = LETTER_FIRST.exec(tidy.replace(NUMBER_FIRST, '$2$1')) ?? [];
  const foreign = /(?![a-z])\p{L}/iu.exec(tidy)?.[0];
  if (foreign) {
    const rows = `Rows are the Latin letters A-${rowName(size - 1)}: check the keyboard layout.`;
    return refuse('BAD_CELL', `"${foreign}" names no row. ${rows}`);
  }
  if (letter === undefined) {
    return refuse('BAD_CELL', `${quote(tidy)} is not a cell: give a letter and a number, like B3.`);
  }
  const cell = cellAt(letter.toUpperCase().charCodeAt(0) - 65, Number(number) - 1, size);
  if (cell) return accept(cell);
  const range = `rows are A-${rowName(size - 1)}, columns 1-${size}`;
  return refuse('OFF_GRID', `${quote(tidy)} is off the grid: ${range}.`);
}
