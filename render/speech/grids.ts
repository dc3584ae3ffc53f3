// The grids of line mode: one after the other, so that a screen reader does not mix their rows.
import { gridRows, rowName } from '../../game/cell.js';
import type { Board, GameView } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import { markAt, type Mark } from '../marks.js';

/** All that line mode does differently for the mini game's own program. */
export interface Look {
  readonly grids: (view: GameView) => string[];
  /** What the grids' marks mean. With one, a game starts with an introduction. */
  readonly legend?: string;
}

const SYMBOLS: Readonly<Record<Mark, string>> = { water: '.', ship: '#', hit: 'X', miss: 'o' };

export function spokenGrid({ size }: Rules, title: string, board: Board): string[] {
  const numbers = Array.from({ length: size }, (_, column) => `${column + 1}`.padStart(3));
  const rows = gridRows(size).map((cells, row) =>
    [` ${rowName(row)}`, ...cells.map((cell) => SYMBOLS[markAt(board, cell)])].join('  '),
  );
  return [title, `  ${numbers.join('')}`, ...rows];
}

export const CLASSIC_LOOK: Look = {
  grids: ({ rules, mine, theirs }) => [
    ...spokenGrid(rules, 'Your fleet:', mine),
    ...spokenGrid(rules, "Opponent's waters:", theirs),
  ],
  legend: '# ship  X hit  o miss',
};
