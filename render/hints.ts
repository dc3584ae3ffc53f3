import type { GameView } from '../game/game.js';
import { adviceAfter, type Chances } from '../game/strategies/chances.js';
import { newMemory } from './memory.js';

const known = newMemory<Chances>();

export function chancesOn({ rules, theirs: { shots } }: GameView): Chances {
  return known(shots.at(-1) ?? rules, shots, () => adviceAfter(rules, shots).chances);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function bestCellsText(chances: Chances): string {
  const possible = [...chances].filter(([, chance]) => chance > 0);
  const best = possible.sort(([, one], [, other]) => other - one).slice(0, 3);
  return `Best cells: ${best.map(([cell, chance]) => `${cell} (${percent(chance)})`).join(', ')}.`;
}

/** From 0 to 4, measured against the likeliest cell. */
export function heatOf(chances: Chances): (chance: number) => number {
  const best = Math.max(...chances.values());
  // Steeper than a straight line, because early in a game most cells are close to the best.
  return (chance) => Math.round((chance / best) ** 1.5 * 4);
}
