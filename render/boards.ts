import type { Cell } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import type { Fleet } from '../game/ship.js';
import { isSinking, type Shot } from '../game/shot.js';
import { count } from '../game/text.js';
import type { Tone } from './frame.js';

/** One grid: the ships that may be shown on it, and the shots that fell on it. */
export interface Board {
  readonly fleet: Fleet;
  readonly shots: readonly Shot[];
}

/** What one player knows of a game. */
export interface Boards {
  readonly rules: Rules;
  readonly mine: Board;
  readonly theirs: Board;
}

export type Mark = 'water' | 'ship' | 'hit' | 'miss';

export const MARK_TONES: Readonly<Record<Mark, Tone>> = {
  water: 'faint',
  ship: 'ship',
  hit: 'hit',
  miss: 'miss',
};

export function markAt({ fleet, shots }: Board, cell: Cell): Mark {
  const shot = shots.find((fired) => fired.cell === cell);
  if (shot) return shot.result === 'miss' ? 'miss' : 'hit';
  return fleet.some((ship) => ship.cells.includes(cell)) ? 'ship' : 'water';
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

/** `miss`, `hit` or `sunk Cruiser`. */
export function resultText(shot: Shot): string {
  return isSinking(shot) ? `sunk ${shot.ship ?? 'a ship'}` : shot.result;
}

export function outcomeText(won: boolean, shots: number): string {
  return `${won ? 'You won in' : 'You lost after'} ${count(shots, 'shot')}.`;
}

export function myShotText(shot: Shot): string {
  return `You fired at ${shot.cell}: ${resultText(shot)}.`;
}

export function theirShotText(shot: Shot): string {
  return `Your opponent fired at ${shot.cell}: ${resultText(shot)}.`;
}
