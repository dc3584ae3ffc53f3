import { allCells, columnOf, NEIGHBOURS, rowOf, stepFrom, type Cell } from '../../game/cell.js';
import { pick, type Random } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import { placements, randomFleet, type Fleet, type Ship } from '../../game/ship.js';
import { isSunk, openCells, wasFiredAt, type Shot } from '../../game/shot.js';
import { hard } from '../../game/strategies/hard.js';
import { SPECIFIED_SHIP } from '../judge/ending.js';
import { isInColumnTen } from '../judge/game.js';
import { TRIES_AT_COLUMN_TEN } from '../judge/messages.js';
import type { Plan } from '../plans.js';

/** A game as the checker knows it. */
export interface Position {
  readonly plan: Plan;
  readonly fleet: Fleet;
  readonly ourShots: readonly Shot[];
  readonly theirShots: readonly Shot[];
  readonly typed: readonly string[];
}

const BAD_CELLS = ['K1', 'A11', 'B0', 'hello', 'C', '55', ''];
/** A cell typed this lately may still be waiting in the client's input. */
const RECENTLY_TYPED = 6;

/** Picks among the cells that best meet `wishes`, which come in order of importance. */
function prefer(cells: Cell[], random: Random, ...wishes: ((cell: Cell) => boolean)[]): Cell {
  const best = wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), cells);
  return pick(best, random);
}

/** A fleet that a client can sink even if it cannot fire at column 10. */
export function placeFleet(random: Random): Fleet {
  for (;;) {
    const fleet = randomFleet(CLASSIC, random);
    if (!fleet.some(({ cells }) => cells.some(isInColumnTen))) return fleet;
  }
}

/** The checker's next shot. Column 10 comes late, so that a client that trips on it shows more. */
export function chooseShot({ plan, ourShots, theirShots }: Position, random: Random): Cell {
  const hits = ourShots.filter(({ result }) => result !== 'miss').map(({ cell }) => cell);
  const last = ourShots.at(-1);
  if (plan.provocation === 'repeatedShot' && last) {
    const isRepeat = wasFiredAt(last.cell, ourShots.slice(0, -1));
    if (!isRepeat && (ourShots.length === 1 || last.result === 'hit')) return last.cell;
  }
  const open = openCells(CLASSIC.size, ourShots);
  const isHit = (cell: Cell | undefined): boolean => cell !== undefined && hits.includes(cell);
  const isBesideHit = (cell: Cell): boolean =>
    NEIGHBOURS.some((step) => isHit(stepFrom(cell, step, CLASSIC.size)));
  const isEarly = (cell: Cell): boolean => !isInColumnTen(cell);
  if (plan.winner === 'client') return prefer(open, random, (cell) => !isBesideHit(cell), isEarly);
  if (plan.typesColumnTen && ourShots.length === 3) return prefer(open, random, isInColumnTen);
  // The client has cornered a ship, so it aims for itself, and a thorough search would lose to it.
  if (theirShots.some(({ result }) => result !== 'miss')) return hard(ourShots, random);
  // Firing all round a sunk ship too is what shows a SUNK that came early.
  const isEven = (cell: Cell): boolean => (rowOf(cell) + columnOf(cell)) % 2 === 0;
  return prefer(open, random, isBesideHit, isEven, isEarly);
}

/** A watched client hits and misses by turns, so that it has both to tell. */
function shouldHit({ plan, theirShots }: Position): boolean {
  return plan.winner === 'client' || (plan.watchesScreen === true && theirShots.length % 2 === 1);
}

/** What to type next at the client's prompt. */
export function chooseInput(position: Position, random: Random): string[] {
  const { plan, fleet, theirShots, typed } = position;
  const open = openCells(CLASSIC.size, theirShots);
  // A client that fires where it is told has thrown away a typed cell that it never fired at.
  // To any other, the repeats are the cells that were typed, wherever it fired.
  const isObedient = theirShots.every(({ cell }) => typed.includes(cell));
  const spent = isObedient && plan.winner === 'client' ? typed.slice(-RECENTLY_TYPED) : typed;
  const isFresh = (cell: Cell): boolean => !spent.includes(cell);
  const shipAt = (cell: Cell): Ship | undefined => fleet.find(({ cells }) => cells.includes(cell));
  const wantsColumnTen =
    plan.typesColumnTen === true &&
    theirShots.length >= 3 &&
    !theirShots.some(({ cell }) => isInColumnTen(cell)) &&
    typed.filter((text) => text.endsWith('10')).length < TRIES_AT_COLUMN_TEN;
  const wishes: ((cell: Cell) => boolean)[] = shouldHit(position)
    ? [(cell) => shipAt(cell) !== undefined, (cell) => shipAt(cell)?.name === SPECIFIED_SHIP]
    : [(cell) => shipAt(cell) === undefined, (cell) => isInColumnTen(cell) === wantsColumnTen];
  const cell = prefer(
    isObedient && open.length > 0 ? open : allCells(CLASSIC.size),
    random,
    isFresh,
    ...wishes,
  );
  // One a turn: a client may throw away the good cell that was typed along with it.
  const bad = plan.provocation === 'offGridInput' ? BAD_CELLS[theirShots.length] : undefined;
  return bad === undefined || typed.includes(bad) ? [cell] : [bad, cell];
}

/**
 * Moves one ship out of the way of a shot, or into it, as the plan's winner demands. That decides
 * the game even against a client that aims for itself. Every earlier answer stays true.
 */
export function steerFleet(position: Position, shot: Cell, random: Random): Fleet {
  const { fleet, theirShots } = position;
  const wantsHit = shouldHit(position);
  const struck = fleet.find(({ cells }) => cells.includes(shot));
  if (wasFiredAt(shot, theirShots) || wantsHit === (struck !== undefined)) return fleet;
  const fired = new Set(theirShots.map(({ cell }) => cell));
  for (const ship of struck ? [struck] : fleet.filter((one) => !isSunk(one, theirShots))) {
    const wounds = ship.cells.filter((cell) => fired.has(cell));
    const taken = new Set(fleet.flatMap((other) => (other === ship ? [] : other.cells)));
    const berths = placements(CLASSIC, ship.cells.length).filter(
      (cells) =>
        cells.includes(shot) === wantsHit &&
        wounds.every((cell) => cells.includes(cell)) &&
        cells.every((cell) => !taken.has(cell) && (!fired.has(cell) || wounds.includes(cell))),
    );
    if (berths.length === 0) continue;
    return fleet.with(fleet.indexOf(ship), { name: ship.name, cells: pick(berths, random) });
  }
  return fleet;
}
