import type { GameView } from '../game/game.js';
import { adviceAfter, type Chances } from '../game/strategies/chances.js';

// Every key draws a frame, but the chances change only with the last shot.
const known = new WeakMap<object, Chances>();

export function chancesOn({ rules, theirs: { shots } }: GameView): Chances {
  const key = shots.at(-1) ?? rules;
  const chances = known.get(key) ?? adviceAfter(rules, shots).chances;
  known.set(key, chances);
  return chances;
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
