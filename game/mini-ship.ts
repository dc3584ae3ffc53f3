import { parseCell, type Cell, type Step } from './cell.js';
import { accept, refuse, type Result } from './result.js';
import { MINI, MINI_SHIP } from './rules.js';
import { layShip, placements, type Fleet } from './ship.js';

const CLOCKWISE: readonly Step[] = [
  [0, 1],
  [1, 1],
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [-1, 1],
];

/** The three ships that have one end at `start`, in clockwise order. */
export function shipsFrom(start: Cell): Cell[][] {
  return CLOCKWISE.map((step) => layShip(start, step, MINI_SHIP.length, MINI.size)).filter(
    (cells) => cells !== undefined,
  );
}

export function miniFleet(cells: readonly Cell[] | null): Fleet {
  return cells ? [{ name: MINI_SHIP.name, cells }] : [];
}

/** Reads a mini ship's cells, given in any order. */
export function parseMiniShip(texts: readonly string[]): Result<readonly Cell[]> {
  if (texts.length !== MINI_SHIP.length)
    return refuse('BAD_SHIP', 'A ship is three cells, like A1 B2 C3.');
  const cells: Cell[] = [];
  for (const text of texts) {
    const cell = parseCell(text, MINI.size);
    if (!cell.ok) return cell;
    cells.push(cell.value);
  }
  const isLegal = placements(MINI, MINI_SHIP.length).some((ship) =>
    ship.every((cell) => cells.includes(cell)),
  );
  return isLegal
    ? accept(cells)
    : refuse('BAD_SHIP', 'The three cells must be neighbours along one row, column or diagonal.');
}

/** Cuts typed text such as `a1, b2, c3` or `A 1 B 2 C 3` into its cells. */
export function splitCells(text: string): string[] {
  return text.normalize('NFKC').match(/[a-z][\s,.-]*\d+|\d+[\s,.-]*[a-z]|[^\s,;:./-]+/gi) ?? [];
}
