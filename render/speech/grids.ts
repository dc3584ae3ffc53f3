// The grids of line mode: one after the other, so that a screen reader does not mix their rows.
import { gridRows, rowName, type Cell } from '../../game/cell.js';
import type { Board, GameView } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { shipAt } from '../../game/ship.js';
import { markAt, wrecksOn } from '../marks.js';

/** All that line mode does differently for the mini game's own program. */
export interface Look {
  readonly grids: (view: GameView) => string[];
  /** What the grids' marks mean. With one, a game starts with an introduction. */
  readonly legend?: string;
}

const SYMBOLS = { water: '.', hit: 'X', miss: 'o' };

/** The marks are those of the screen: a ship has its initial, and a wreck is `#`. */
export function spokenGrid(rules: Rules, title: string, board: Board): string[] {
  const wrecks = wrecksOn(rules, board);
  function symbolAt(cell: Cell): string {
    const mark = markAt(board, cell);
    if (shipAt(wrecks, cell)) return '#';
    return mark === 'ship' ? required(shipAt(board.fleet, cell)).name.charAt(0) : SYMBOLS[mark];
  }
  const numbers = Array.from({ length: rules.size }, (_, column) => `${column + 1}`.padStart(3));
  const rows = gridRows(rules.size).map((cells, row) =>
    [` ${rowName(row)}`, ...cells.map(symbolAt)].join('  '),
  );
  return [title, `  ${numbers.join('')}`, ...rows];
}

export const CLASSIC_LOOK: Look = {
  grids: ({ rules, mine, theirs }) => [
    ...spokenGrid(rules, 'Your fleet:', mine),
    ...spokenGrid(rules, "Opponent's waters:", theirs),
  ],
  legend: "a ship's initial, X hit, o miss, # sunk",
};
