import type { Cell } from '../game/cell.js';
import type { Board, GameView } from '../game/game.js';
import { hasOneShip, type Rules } from '../game/rules.js';
import type { Fleet } from '../game/ship.js';
import { isSunk } from '../game/shot.js';
import { wrecksIn } from '../game/wrecks.js';

export type Mark = 'water' | 'ship' | 'hit' | 'miss';

export function markAt({ fleet, shots }: Board, cell: Cell): Mark {
  const shot = shots.find((fired) => fired.cell === cell);
  if (shot) return shot.result === 'miss' ? 'miss' : 'hit';
  return fleet.some((ship) => ship.cells.includes(cell)) ? 'ship' : 'water';
}

/** A referee does not say that a lone ship has sunk, because the end of the game says so. */
export function hasLoneShipSunk({ rules, ending }: GameView): boolean {
  return hasOneShip(rules) && ending?.how === 'SUNK';
}

/** The sunken ships of a fleet that is known, or else as much of them as the answers tell. */
export function wrecksOn(rules: Rules, { fleet, shots }: Board): Fleet {
  return fleet.length > 0 ? fleet.filter((ship) => isSunk(ship, shots)) : wrecksIn(rules, shots);
}
