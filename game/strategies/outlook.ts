// What `hard` works out once a move, before it compares squares.
import type { Belief, ShipBelief } from './belief.js';
import { planSearch, rateStripes, type Plan } from './cover.js';
import { AREA, at, zeros, type Square } from './grid.js';

/** Hunting while the Patrol Boat is hidden, hunting once it is found, and following up a hit. */
export const PHASES = ['huntSmall', 'huntLarge', 'chase'] as const;

export type Phase = (typeof PHASES)[number];

/** A hit is being followed up while it gives some square this chance. */
const LEAD_CHANCE = 0.15;
/** A ship is searched for while it has this chance of being hidden. */
const HIDDEN_CHANCE = 0.4;
/** A hit this sure has to be fired some time, and firing it now can only tell more. */
const SURE_CHANCE = 0.97;
/** Squares with less than this share of the best chance are not considered. */
const LEAST_SHARE = { huntSmall: 0.3, huntLarge: 0.3, chase: 0.45 };

/** A ship that is being searched for. */
interface Quarry {
  /** For each square, the chance that the ship lies there, as a share of the best such chance. */
  readonly heat: readonly number[];
  readonly stripes: readonly number[];
  readonly plan: Plan;
}

export interface Outlook {
  /** The chances of a hit, and of one on a ship already struck, as shares of the best chance. */
  readonly chances: readonly number[];
  readonly leads: readonly number[];
  /** The shortest hidden ship, which usually takes longest to find, and the next longer one. */
  readonly smallest: Quarry;
  readonly next: Quarry;
  /** A plan for the smallest ship that takes only its best shots. */
  readonly quickPlan: Plan;
  /** Numbers between about -1 and 1 that describe the state of the game: see {@link SITUATION}. */
  readonly situation: readonly number[];
}

export const SITUATION = [
  'constant',
  'shots fired',
  'phase detail',
  'Cruiser and Submarine hidden',
  'Battleship hidden',
  'Aircraft Carrier hidden',
] as const;

const NO_SHIP: ShipBelief = { length: 2, hidden: 0, clearBerths: [], hideouts: zeros(AREA) };

function highest(values: readonly number[], open: readonly Square[]): number {
  let best = Number.MIN_VALUE;
  for (const square of open) best = Math.max(best, at(values, square));
  return best;
}

function sharesOf(values: readonly number[], whole: number, open: readonly Square[]): number[] {
  const shares = zeros(AREA);
  for (const square of open) shares[square] = at(values, square) / whole;
  return shares;
}

function shortestHidden({ ships }: Belief, longerThan = 0): ShipBelief {
  return (
    ships.findLast((ship) => ship.hidden > HIDDEN_CHANCE && ship.length > longerThan) ?? NO_SHIP
  );
}

function quarryOf(ship: ShipBelief, open: readonly Square[], price: number): Quarry {
  return {
    heat: sharesOf(ship.hideouts, highest(ship.hideouts, open), open),
    stripes: rateStripes(ship, open),
    plan: planSearch(ship, open, price),
  };
}

export function phaseOf(belief: Belief, open: readonly Square[]): Phase {
  if (highest(belief.leads, open) > LEAD_CHANCE) return 'chase';
  return shortestHidden(belief).length === 2 ? 'huntSmall' : 'huntLarge';
}

/** The squares worth a closer look. */
export function candidatesOf({ chances }: Belief, open: readonly Square[], phase: Phase): Square[] {
  const best = highest(chances, open);
  if (best > SURE_CHANCE) return open.filter((square) => at(chances, square) === best).slice(0, 1);
  return open.filter((square) => at(chances, square) >= best * LEAST_SHARE[phase]);
}

export function outlookOf(belief: Belief, open: readonly Square[], phase: Phase): Outlook {
  const smallest = shortestHidden(belief);
  const next = shortestHidden(belief, smallest.length);
  const best = highest(belief.chances, open);
  const hidden = (length: number): number =>
    belief.ships.reduce((sum, ship) => (ship.length === length ? sum + ship.hidden - 0.5 : sum), 0);
  const detail = {
    huntSmall: Number(next === NO_SHIP),
    huntLarge: Number(smallest.length > 3),
    chase: hidden(2),
  };
  return {
    chances: sharesOf(belief.chances, best, open),
    leads: sharesOf(belief.leads, best, open),
    smallest: quarryOf(smallest, open, 0.9),
    next: quarryOf(next, open, 1.8),
    quickPlan: planSearch(smallest, open, 1.1 * smallest.length),
    situation: [1, (70 - open.length) / 20, detail[phase], hidden(3), hidden(4), hidden(5)],
  };
}
