import type { Cell } from '../game/cell.js';

export type Chances = ReadonlyMap<Cell, number>;

export function bestCellsText(chances: Chances): string {
  const best = [...chances].sort(([, one], [, other]) => other - one).slice(0, 3);
  const cells = best.map(([cell, chance]) => `${cell} (${Math.round(chance * 100)}%)`);
  return `Best cells: ${cells.join(', ')}.`;
}

const SHADES = ['░', '▒', '▓', '█'];

/** Fuller for a likelier cell, measured against the likeliest. Nothing where no ship can be. */
export function shadesOf(chances: Chances): (cell: Cell) => string | undefined {
  const best = Math.max(...chances.values());
  return (cell) => {
    const share = (chances.get(cell) ?? 0) / best;
    // Squared, because early in a game most cells are close to the best.
    return share > 0 ? SHADES[Math.ceil(share ** 2 * SHADES.length) - 1] : undefined;
  };
}
