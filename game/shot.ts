import { allCells, type Cell } from './cell.js';
import type { Rules } from './rules.js';
import { shipAt, type Fleet, type Ship } from './ship.js';

/** A shot and its answer: all that the protocol tells about the other fleet. */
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
  const target = shipAt(fleet, cell);
  if (!target) return { cell, result: 'miss' };
  const hit: Shot = { cell, result: 'hit' };
  const shots = [...earlier, hit];
  if (wasFiredAt(cell, earlier) || !isSunk(target, shots)) return hit;
  const isLast = fleet.every((ship) => isSunk(ship, shots));
  return { cell, result: isLast ? 'gameOver' : 'sunk', ship: target.name };
}

export interface ShipStatus {
  readonly name: string;
  /** Unknown for a ship that a peer named differently. */
  readonly length?: number;
  readonly isSunk: boolean;
}

/**
 * A fleet as the answers tell it. A ship sunk under a name that is not ours takes the last place
 * that is still afloat, since such a name is most often that of the smallest ship.
 */
export function fleetStatus(rules: Rules, shots: readonly Shot[]): ShipStatus[] {
  const ships: ShipStatus[] = rules.fleet.map((kind) => ({ ...kind, isSunk: false }));
  const strangeNames: string[] = [];
  for (const { ship: name = 'Unnamed ship' } of shots.filter(isSinking)) {
    const index = ships.findIndex((ship) => ship.name === name && !ship.isSunk);
    if (index < 0) strangeNames.push(name);
    else ships[index] = { ...ships[index], name, isSunk: true };
  }
  for (const name of strangeNames) {
    const index = ships.findLastIndex((ship) => !ship.isSunk);
    if (index >= 0) ships[index] = { name, isSunk: true };
  }
  return ships;
}
