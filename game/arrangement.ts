import { cellAt, columnOf, parseCell, rowOf, type Cell, type Step } from './cell.js';
import { miniFleet, parseMiniShip, splitCells } from './mini-ship.js';
import { accept, refuse, required, type Result } from './result.js';
import { ACROSS, DOWN, hasOneShip, type Rules } from './rules.js';
import { layShip, type Fleet, type Ship } from './ship.js';
import { quote } from './text.js';

/** A ship's top or left end. */
export function bowOf(ship: Ship): Cell {
  return required(ship.cells[0]);
}

export function liesAcross(ship: Ship): boolean {
  return ship.cells.every((cell) => rowOf(cell) === rowOf(bowOf(ship)));
}

function directionOf({ cells: [bow, next] }: Ship): Step {
  const [from, to] = [required(bow), required(next)];
  return [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
}

/** Lays the ship as near to the given row and column as the edges of the grid allow. */
function layNear({ size }: Rules, ship: Ship, row: number, column: number, direction: Step): Ship {
  const { length } = ship.cells;
  function clamp(at: number, step: number): number {
    const reach = step * (length - 1);
    return Math.max(0, -reach, Math.min(at, size - 1, size - 1 - reach));
  }
  const bow = cellAt(clamp(row, direction[0]), clamp(column, direction[1]), size);
  return { ...ship, cells: required(layShip(required(bow), direction, length, size)) };
}

export function moveShip(rules: Rules, ship: Ship, [rows, columns]: Step): Ship {
  const bow = bowOf(ship);
  return layNear(rules, ship, rowOf(bow) + rows, columnOf(bow) + columns, directionOf(ship));
}

export function moveShipTo(rules: Rules, ship: Ship, bow: Cell): Ship {
  return layNear(rules, ship, rowOf(bow), columnOf(bow), directionOf(ship));
}

/** To the next of the directions that the rules allow. */
export function turnShip(rules: Rules, ship: Ship): Ship {
  const { directions } = rules;
  const now = directions.findIndex((step) => step.join() === directionOf(ship).join());
  const next = required(directions[(now + 1) % directions.length]);
  return layNear(rules, ship, rowOf(bowOf(ship)), columnOf(bowOf(ship)), next);
}

/** With the cells of each ship in reading order, as the functions here expect them. */
export function inReadingOrder(fleet: Fleet): Fleet {
  const byPlace = (a: Cell, b: Cell): number => rowOf(a) - rowOf(b) || columnOf(a) - columnOf(b);
  return fleet.map((ship) => ({ ...ship, cells: ship.cells.toSorted(byPlace) }));
}

/** The ships that share a cell with another. */
export function collidingShips(fleet: Fleet): Ship[] {
  return fleet.filter((ship) =>
    fleet.some((other) => other !== ship && other.cells.some((cell) => ship.cells.includes(cell))),
  );
}

const ORDER = /^(.+?)[\s,:]+([a-z][\s-]*\d+|\d+[a-z])[\s,]+([a-z]+)$/i;
const DIRECTIONS = new Map([
  ...['across', 'a', 'h', 'horizontal', 'right', 'r'].map((word) => [word, ACROSS] as const),
  ...['down', 'd', 'v', 'vertical'].map((word) => [word, DOWN] as const),
]);

/** A ship's number, or the start of its name or of a word in it. */
function findShip(fleet: Fleet, text: string): number {
  const wanted = text.toLowerCase().replace(/\s/g, '');
  return fleet.findIndex(({ name }, index) => {
    const words = name.toLowerCase().split(' ');
    const names = [String(index + 1), words.join(''), ...words];
    return wanted.length < 3 ? wanted === names[0] : names.some((word) => word.startsWith(wanted));
  });
}

/**
 * Carries out a typed order to move one ship. It may overlap another for now.
 *
 * @example
 * placeByOrder(CLASSIC, fleet, 'cruiser B2 down');
 */
export function placeByOrder(rules: Rules, fleet: Fleet, text: string): Result<Fleet> {
  const { size } = rules;
  if (hasOneShip(rules)) {
    const cells = parseMiniShip(rules, splitCells(text));
    return cells.ok ? accept(inReadingOrder(miniFleet(rules, cells.value))) : cells;
  }
  const [, name = '', cell = '', way = ''] = ORDER.exec(text.trim()) ?? [];
  const direction = DIRECTIONS.get(way.toLowerCase());
  if (!direction) {
    const form = 'Give a ship, a cell, and across or down, like: cruiser B2 down.';
    return refuse('BAD_ORDER', `${quote(text.trim())} is not an order. ${form}`);
  }
  const index = findShip(fleet, name);
  const ship = fleet[index];
  if (!ship) return refuse('NO_SUCH_SHIP', `No ship is called ${quote(name)}.`);
  const bow = parseCell(cell, size);
  if (!bow.ok) return bow;
  const cells = layShip(bow.value, direction, ship.cells.length, size);
  if (!cells) return refuse('OFF_GRID', `From ${bow.value} the ${ship.name} would leave the grid.`);
  return accept(fleet.with(index, { ...ship, cells }));
}
