import { allCells, parseCell, type Cell } from './cell.js';
import { refuse, type Result } from './result.js';
import type { Fleet, Ship } from './ship.js';

/** A shot and its answer: all that the wire tells about the other fleet. */
export interface Shot {
  readonly cell: Cell;
  /** `gameOver` is a sinking too: that of the last ship. */
  readonly result: 'miss' | 'hit' | 'sunk' | 'gameOver';
  /** The ship that sank, if the answer named one. Other clients may have other names than ours. */
  readonly ship?: string;
}

export function wasFiredAt(cell: Cell, shots: readonly Shot[]): boolean {
  return shots.some((shot) => shot.cell === cell);
}

export function isSinking({ result }: Shot): boolean {
  return result === 'sunk' || result === 'gameOver';
}

export function isSunk(ship: Ship, shots: readonly Shot[]): boolean {
  return ship.cells.every((cell) => wasFiredAt(cell, shots));
}

/** The cells not yet fired at, in reading order. */
export function openCells(size: number, shots: readonly Shot[]): Cell[] {
  const fired = new Set(shots.map((shot) => shot.cell));
  return allCells(size).filter((cell) => !fired.has(cell));
}

/** What a shot at `cell` does to `fleet`. A repeat hits or misses, but never sinks a ship again. */
export function answerShot(fleet: Fleet, earlier: readonly Shot[], cell: Cell): Shot {
  const target = fleet.find((ship) => ship.cells.includes(cell));
  if (!target) return { cell, result: 'miss' };
  const hit: Shot = { cell, result: 'hit' };
  const shots = [...earlier, hit];
  if (wasFiredAt(cell, earlier) || !isSunk(target, shots)) return hit;
  const isLast = fleet.every((ship) => isSunk(ship, shots));
  return { cell, result: isLast ? 'gameOver' : 'sunk', ship: target.name };
}

/** Reads a cell to fire at: one on the grid that has not been tried. */
export function parseTarget(
  text: string,
  size: number,
  earlier: readonly Shot[],
): Result<Cell, 'BAD_CELL' | 'OFF_GRID' | 'REPEATED'> {
  const cell = parseCell(text, size);
  return cell.ok && wasFiredAt(cell.value, earlier)
    ? refuse('REPEATED', `You already fired at ${cell.value}.`)
    : cell;
}
