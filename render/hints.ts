import type { Cell } from '../game/cell.js';
import { MINI, type Rules } from '../game/rules.js';
import type { Shot } from '../game/shot.js';
import { shipChances } from '../game/strategies/chances.js';
import { miniChances } from '../game/strategies/mini.js';

export type Chances = ReadonlyMap<Cell, number>;

// Every key draws a frame, but the chances change only with the shots.
const known = new WeakMap<readonly Shot[], Chances>();

export function chancesAfter(rules: Rules, shots: readonly Shot[]): Chances {
  const chances = known.get(shots) ?? (rules === MINI ? miniChances : shipChances)(shots);
  known.set(shots, chances);
  return chances;
}

export function bestCellsText(chances: Chances): string {
  const best = [...chances].sort(([, one], [, other]) => other - one).slice(0, 3);
  const cells = best.map(([cell, chance]) => `${cell} (${Math.round(chance * 100)}%)`);
  return `Best cells: ${cells.join(', ')}.`;
}

const SHADES = ['░', '▒', '▓', '█'];

/** Darker for a likelier cell, measured against the likeliest. Nothing where no ship can be. */
export function shadeOf(chances: Chances, cell: Cell): string | undefined {
  const share = (chances.get(cell) ?? 0) / Math.max(...chances.values());
  // Squared, because early in a game most cells are close to the best.
  return share > 0 ? SHADES[Math.ceil(share ** 2 * SHADES.length) - 1] : undefined;
}
