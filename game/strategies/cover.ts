// Finding a ship is a covering problem: every berth that it may lie in needs one shot. The likeliest
// square is a poor shot if its berths would be covered anyway, so these look at the search as a whole.
import type { ShipBelief } from './belief.js';
import {
  add,
  addOver,
  AREA,
  at,
  productOver,
  rowOfSquare,
  SIZE,
  zeros,
  type Square,
} from './grid.js';

const ROUNDS = 6;
const FIRST_GUESS = 0.6;
/** How firmly a square joins the plan once it is worth its price. */
const SHARPNESS = 2;
/** Without inertia, all squares would join the plan in one round and leave it in the next. */
const INERTIA = 0.35;

/** A rough plan of the shots that will search for a ship. */
export interface Plan {
  /** For each square, from 0 to 1, how surely the plan does without it. */
  readonly spared: readonly number[];
  /** For each square, how many berths it covers that the rest of the plan leaves out. */
  readonly gains: readonly number[];
}

/**
 * Lets the squares settle among themselves which are worth a shot: those that cover more than
 * `price` berths which no other would. A low price plans to cover all, a high one only rich waters.
 */
export function planSearch(ship: ShipBelief, open: readonly Square[], price: number): Plan {
  const spared = zeros(AREA).fill(FIRST_GUESS);
  let gains = zeros(AREA);
  for (let round = 0; round < ROUNDS && ship.clearBerths.length > 0; round++) {
    gains = zeros(AREA);
    for (const berth of ship.clearBerths) addOver(berth, gains, productOver(berth, spared));
    for (const square of open) {
      const before = at(spared, square);
      const gain = at(gains, square) / before;
      gains[square] = gain;
      spared[square] =
        INERTIA * before + (1 - INERTIA) / (1 + Math.exp(SHARPNESS * (gain - price)));
    }
  }
  return { spared, gains };
}

/**
 * Every nth diagonal meets every ship of length n; for n = 2 that is one colour of a chessboard.
 * Rates each square from 0 to 1 by how near its diagonals are to being finished, against the others.
 */
export function rateStripes({ length, hideouts }: ShipBelief, open: readonly Square[]): number[] {
  const falling = (square: Square): number =>
    (rowOfSquare(square) + SIZE - (square % SIZE)) % length;
  const rising = (square: Square): number =>
    length + ((rowOfSquare(square) + (square % SIZE)) % length);
  const shotsLeft = zeros(2 * length);
  for (const square of open) {
    if (at(hideouts, square) === 0) continue;
    add(shotsLeft, falling(square), 1);
    add(shotsLeft, rising(square), 1);
  }
  const merits = shotsLeft.map((shots) => Math.exp(-shots / 2));
  const total = merits.reduce((sum, merit) => sum + merit);
  const ratings = zeros(AREA);
  for (const square of open) {
    ratings[square] = (at(merits, falling(square)) + at(merits, rising(square))) / total;
  }
  return ratings;
}
