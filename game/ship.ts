import { allCells, cellAt, columnOf, rowOf, type Cell, type Step } from './cell.js';
import { pick, type Random } from './random.js';
import type { Rules } from './rules.js';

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

export function hasOverlap(fleet: Fleet): boolean {
  const cells = fleet.flatMap((ship) => ship.cells);
  return new Set(cells).size < cells.length;
}

/** A fleet drawn uniformly from all legal fleets. */
export function randomFleet(rules: Rules, random: Random): Fleet {
  // Drawing again only the ship that collides would favour some fleets over others.
  for (;;) {
    const fleet = rules.fleet.map(({ name, length }) => ({
      name,
      cells: pick(placements(rules, length), random),
    }));
    if (!hasOverlap(fleet)) return fleet;
  }
}
