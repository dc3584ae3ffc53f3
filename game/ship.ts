import { allCells, cellAt, columnOf, rowOf, type Cell, type Step } from './cell.js';
import { pick, type Random } from './random.js';
import { accept, refuse, type Result } from './result.js';
import type { Rules } from './rules.js';
import { quote } from './text.js';

export interface Ship {
  readonly name: string;
  readonly cells: readonly Cell[];
}

/** One side's ships. */
export type Fleet = readonly Ship[];

/** The cells of a ship that runs from `start`, unless it would leave the grid. */
export function layShip(
  start: Cell,
  [rows, columns]: Step,
  length: number,
  size: number,
): Cell[] | undefined {
  const cells = Array.from({ length }, (_, index) =>
    cellAt(rowOf(start) + rows * index, columnOf(start) + columns * index, size),
  );
  return cells.every((cell) => cell !== undefined) ? cells : undefined;
}

type Placements = readonly (readonly Cell[])[];
const knownPlacements = new WeakMap<Rules, Placements[]>();

/** Every way to lay a ship of `length` on an empty grid. */
export function placements(rules: Rules, length: number): Placements {
  const byLength = knownPlacements.get(rules) ?? [];
  knownPlacements.set(rules, byLength);
  return (byLength[length] ??= allCells(rules.size)
    .flatMap((start) => rules.directions.map((step) => layShip(start, step, length, rules.size)))
    .filter((cells) => cells !== undefined));
}

export function cellsOf(fleet: Fleet): Cell[] {
  return fleet.flatMap((ship) => ship.cells);
}

export function shipAt(fleet: Fleet, cell: Cell): Ship | undefined {
  return fleet.find(({ cells }) => cells.includes(cell));
}

export function hasOverlap(fleet: Fleet): boolean {
  const cells = cellsOf(fleet);
  return new Set(cells).size < cells.length;
}

/** Whether the cells, in any order, are neighbours along one line that the rules allow. */
export function isStraight(rules: Rules, cells: readonly Cell[]): boolean {
  return placements(rules, cells.length).some((line) => line.every((cell) => cells.includes(cell)));
}

/** Whether the rules list a ship of this name and length, and let it lie so. */
export function isLegalShip(rules: Rules, { name, cells }: Ship): boolean {
  const isListed = rules.fleet.some((kind) => kind.name === name && kind.length === cells.length);
  return isListed && isStraight(rules, cells);
}

/** Whether ships can lie as these do. They need not be the ones that the rules list. */
export function checkFleet(rules: Rules, fleet: Fleet): Result<Fleet, 'BAD_FLEET'> {
  const grid = allCells(rules.size);
  if (fleet.length === 0) return refuse('BAD_FLEET', 'The fleet has no ship.');
  for (const [index, { name, cells }] of fleet.entries()) {
    const fault = (text: string): Result<never, 'BAD_FLEET'> =>
      refuse('BAD_FLEET', `The ship ${quote(name)} ${text}.`);
    const stray = cells.findIndex((cell) => !grid.includes(cell));
    const other = fleet.slice(0, index).find((ship) => ship.cells.some((at) => cells.includes(at)));
    // The name goes on the wire, where a line end would start another message.
    if (/\p{Cc}/u.test(name)) return fault('has a control code in its name');
    if (cells.length === 0) return fault('has no cell');
    if (stray >= 0) return fault(`is off the grid at ${quote(String(cells[stray]))}`);
    if (!isStraight(rules, cells)) return fault('is not a straight line of neighbouring cells');
    if (other) return fault(`overlaps ${quote(other.name)}`);
  }
  return accept(fleet);
}

/** The same, and the ships must have the lengths that the rules list. */
export function checkFullFleet(rules: Rules, fleet: Fleet): Result<Fleet, 'BAD_FLEET'> {
  const listed = (lengths: number[]): string => lengths.sort((a, b) => b - a).join(', ');
  const wanted = listed(rules.fleet.map(({ length }) => length));
  return listed(fleet.map(({ cells }) => cells.length)) === wanted
    ? checkFleet(rules, fleet)
    : refuse('BAD_FLEET', `The fleet must have ships of ${wanted} cells.`);
}

/**
 * A fleet drawn uniformly from all legal fleets.
 *
 * @example
 * import { MINI, randomFleet } from 'battleship-statecharts';
 *
 * randomFleet(MINI); // such as [{ name: 'Ship', cells: ['B1', 'C2', 'D3'] }]
 */
// eslint-disable-next-line no-restricted-properties -- for the library's users; we always pass one
export function randomFleet(rules: Rules, random: Random = Math.random): Fleet {
  // Drawing again only the ship that collides would favour some fleets over others.
  for (;;) {
    const fleet = rules.fleet.map(({ name, length }) => ({
      name,
      cells: pick(placements(rules, length), random),
    }));
    if (!hasOverlap(fleet)) return fleet;
  }
}
