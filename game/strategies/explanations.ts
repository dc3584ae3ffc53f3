// An explanation gives every hit to a ship in a berth, with no two ships overlapping.
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import type { Evidence } from './evidence.js';
import { add, at, berthsThrough, SquareSet, zeros, type Berth, type Square } from './grid.js';

/** Honest games stay far below this; it bounds the time that a liar can cost. */
const MAX_STEPS = 50_000;

const SHIPS = CLASSIC.fleet.length;

/** A ship, by its index in the classic fleet, in a berth that has been hit. */
export interface Claim {
  readonly ship: number;
  readonly berth: Berth;
  readonly weight: number;
  /** The share of all explanations that hold this claim. */
  chance: number;
}

export interface Explained {
  readonly claims: readonly Claim[];
  /** For each ship, the share of explanations in which it has not been hit. */
  readonly hidden: readonly number[];
}

/** The weight of all explanations, and for each ship that of those which leave it hidden. */
interface Sums {
  readonly total: number;
  readonly hidden: readonly number[];
}

type Weigh = (ship: number, berth: Berth) => number;

/** How much likelier two berths are to be used together than each alone would suggest. */
export type Affinity = (one: Berth, other: Berth) => number;

function claimsOn(square: Square, evidence: Evidence, weigh: Weigh): Claim[] {
  const sinking = evidence.sinkings.find((other) => other.square === square);
  const isNamed = CLASSIC.fleet.some(({ name }) => name === sinking?.name);
  const claims: Claim[] = [];
  CLASSIC.fleet.forEach(({ name, length }, ship) => {
    // A foreign name, or none, may stand for any ship.
    if (isNamed && name !== sinking?.name) return;
    for (const berth of berthsThrough(square, length)) {
      if (sinking ? evidence.allowsWreck(berth, square) : evidence.allowsAfloat(berth)) {
        claims.push({ ship, berth, weight: weigh(ship, berth), chance: 0 });
      }
    }
  });
  return claims;
}

/** Sums the explanations that involve at most `maxShips` ships. */
function sumExplanations(
  struck: readonly Square[],
  claimsAt: (index: number) => readonly Claim[],
  rooms: readonly number[],
  maxShips: number,
  affinity?: Affinity,
): Sums {
  const taken = new SquareSet();
  const laid: Berth[] = [];
  const hidden = zeros(SHIPS);
  let steps = 0;

  function hideRest(placed: number, weight: number): number {
    let total = weight;
    for (let ship = 0; ship < SHIPS; ship++) if (!(placed & (1 << ship))) total *= at(rooms, ship);
    for (let ship = 0; ship < SHIPS; ship++) if (!(placed & (1 << ship))) add(hidden, ship, total);
    return total;
  }

  // `placed` has a bit for each ship that is in a berth already.
  function extend(from: number, placed: number, shipsLeft: number, weight: number): number {
    let next = from;
    while (next < struck.length && taken.has(required(struck[next]))) next++;
    if (next === struck.length) return hideRest(placed, weight);
    if (shipsLeft === 0) return 0;
    let total = 0;
    for (const claim of claimsAt(next)) {
      const bit = 1 << claim.ship;
      if (placed & bit || taken.meets(claim.berth) || ++steps > MAX_STEPS) continue;
      let joint = weight * claim.weight;
      if (affinity) for (const berth of laid) joint *= affinity(berth, claim.berth);
      for (const square of claim.berth.squares) taken.toggle(square);
      laid.push(claim.berth);
      const share = extend(next + 1, placed | bit, shipsLeft - 1, joint);
      laid.pop();
      for (const square of claim.berth.squares) taken.toggle(square);
      claim.chance += share;
      total += share;
    }
    return total;
  }

  return { total: extend(0, 0, maxShips, 1), hidden };
}

/**
 * Weighs the explanations of the hits, if there are any. A ship that has been hit counts with
 * `weigh`; one that has not counts with its entry in `rooms`, the weight of all its clear berths.
 */
export function explainHits(
  evidence: Evidence,
  rooms: readonly number[],
  weigh: Weigh,
  affinity?: Affinity,
): Explained | undefined {
  // Sinkings come first because they leave the least choice.
  const struck = [...evidence.sinkings.map(({ square }) => square), ...evidence.hits];
  const known: Claim[][] = [];
  const claimsAt = (index: number): Claim[] =>
    (known[index] ??= claimsOn(required(struck[index]), evidence, weigh));

  const sumUpTo = (maxShips: number): Sums => {
    for (const claims of Object.values(known)) for (const claim of claims) claim.chance = 0;
    return sumExplanations(struck, claimsAt, rooms, maxShips, affinity);
  };

  // Allow one ship more than the fewest that will do: any further ones are most of the work and
  // little of the weight.
  let fewest = evidence.sinkings.length;
  while (fewest < SHIPS && sumUpTo(fewest).total === 0) fewest++;
  const { total, hidden } = sumUpTo(fewest + 1);
  if (total === 0) return undefined;
  const claims = known.flat().filter(({ chance }) => chance > 0);
  for (const claim of claims) claim.chance /= total;
  return { claims, hidden: hidden.map((weight) => weight / total) };
}
