// The mini game's fleet is one ship, so its cells alone stand for it.
import { parseCell, type Cell, type Step } from './cell.js';
import { accept, refuse, required, type Result } from './result.js';
import type { Rules, ShipKind } from './rules.js';
import { isStraight, layShip, type Fleet } from './ship.js';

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

const NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five'];

function onlyShip(rules: Rules): ShipKind {
  return required(rules.fleet[0]);
}

/** The ships that have one end at `start`, in clockwise order. */
export function shipsFrom(rules: Rules, start: Cell): Cell[][] {
  return CLOCKWISE.map((step) => layShip(start, step, onlyShip(rules).length, rules.size)).filter(
    (cells) => cells !== undefined,
  );
}

export function miniFleet(rules: Rules, cells: readonly Cell[]): Fleet {
  return [{ name: onlyShip(rules).name, cells }];
}

/** Reads the ship's cells, given in any order. */
export function parseMiniShip(rules: Rules, texts: readonly string[]): Result<readonly Cell[]> {
  const { length } = onlyShip(rules);
  const many = required(NUMBERS[length]);
  if (texts.length !== length) return refuse('BAD_SHIP', `A ship is ${many} cells, like A1 B2 C3.`);
  const cells: Cell[] = [];
  for (const text of texts) {
    const cell = parseCell(text, rules.size);
    if (!cell.ok) return cell;
    cells.push(cell.value);
  }
  return isStraight(rules, cells)
    ? accept(cells)
    : refuse('BAD_SHIP', `The ${many} cells must be neighbours along one row, column or diagonal.`);
}

/** Cuts typed text such as `a1, b2, c3` or `A 1 B 2 C 3` into its cells. */
export function splitCells(text: string): string[] {
  return text.normalize('NFKC').match(/[a-z][\s,.-]*\d+|\d+[\s,.-]*[a-z]|[^\s,;:./-]+/gi) ?? [];
}
