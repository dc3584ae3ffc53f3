import type { Cell } from '../game/cell.js';
import type { Board } from '../game/game.js';

export type Mark = 'water' | 'ship' | 'hit' | 'miss';

export function markAt({ fleet, shots }: Board, cell: Cell): Mark {
  const shot = shots.find((fired) => fired.cell === cell);
  if (shot) return shot.result === 'miss' ? 'miss' : 'hit';
  return fleet.some((ship) => ship.cells.includes(cell)) ? 'ship' : 'water';
}
