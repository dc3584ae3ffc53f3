// Placement density: each ship is counted alone, so no answers can contradict it.
import { CLASSIC, type ShipKind } from '../rules.js';
import { Evidence, pickBest } from './evidence.js';
import { add, AREA, berths, berthsThrough, cellOf, SquareSet, zeros, type Berth } from './grid.js';
import type { Strategy } from './strategy.js';

/** How much likelier a berth becomes with each hit that it would explain. */
const HIT_ODDS = 30;

/** How likely a ship is to be laid in a berth, relative to its other berths. */
export type Prior = (berth: Berth) => number;

export const UNIFORM: Prior = () => 1;
const LENGTHS = CLASSIC.fleet.map(({ length }) => length);

export interface Density {
  /** For each square, the number of ships to expect there. */
  readonly ships: readonly number[];
  /** Whether a ship afloat may run through one of the hits. */
  readonly hasLead: boolean;
}

/** The squares that surely belong to sunken ships. */
function wreckage(evidence: Evidence): SquareSet {
  const wrecks = new SquareSet();
  for (const { square, name } of evidence.sinkings) {
    const kind = CLASSIC.fleet.find((ship) => ship.name === name);
    const [first, ...others] = (kind ? [kind.length] : LENGTHS)
      .flatMap((length) => berthsThrough(square, length))
      .filter((berth) => evidence.allowsWreck(berth, square) && !wrecks.meets(berth));
    for (const part of first?.squares ?? []) {
      if (others.every(({ squares }) => squares.includes(part))) wrecks.toggle(part);
    }
  }
  return wrecks;
}

function countBerths(kinds: readonly ShipKind[], evidence: Evidence, prior: Prior): Density {
  const wrecks = wreckage(evidence);
  const ships = zeros(AREA);
  let hasLead = false;
  for (const { length } of kinds) {
    const possible = berths(length).filter(
      (berth) => evidence.allowsAfloat(berth) && !wrecks.meets(berth),
    );
    const weigh = (berth: Berth): number => {
      if (!evidence.fired.meets(berth)) return prior(berth);
      const hits = berth.squares.filter((square) => evidence.fired.has(square));
      return prior(berth) * HIT_ODDS ** hits.length;
    };
    const total = possible.reduce((sum, berth) => sum + weigh(berth), 0);
    for (const berth of possible) {
      const share = weigh(berth) / total;
      for (const square of berth.squares) add(ships, square, share);
      hasLead ||= evidence.fired.meets(berth);
    }
  }
  return { ships, hasLead };
}

export function densityOf(evidence: Evidence, prior = UNIFORM): Density {
  const afloat = CLASSIC.fleet.filter(
    ({ name }) => !evidence.sinkings.some((sinking) => sinking.name === name),
  );
  const density = countBerths(afloat, evidence, prior);
  // If none of those fits anywhere, the other fleet is not ours, and may hold any kind of ship.
  return density.ships.some(Boolean) ? density : countBerths(CLASSIC.fleet, evidence, prior);
}

/** Always fires where the density is highest. */
export function densityPlayer(prior = UNIFORM): Strategy {
  return (shots, random) => {
    const evidence = new Evidence(shots);
    return cellOf(pickBest(evidence.open, densityOf(evidence, prior).ships, random));
  };
}
