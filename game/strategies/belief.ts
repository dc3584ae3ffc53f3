// Where the ships may be, taken together: they exclude each other, and every hit belongs to one.
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import { UNIFORM, type Prior } from './density.js';
import type { Evidence } from './evidence.js';
import { explainHits, type Affinity, type Claim } from './explanations.js';
import { Footprint } from './footprint.js';
import { addOver, AREA, at, berths, zeros, type Berth } from './grid.js';

/** Collisions are estimated, so they may make a berth unlikely but never rule it out. */
const LEAST_VACANCY = 0.01;

/** A berth with less than this share of the mean weight is left out of the search, for now. */
const NEGLIGIBLE_SHARE = 0.2;

/** How an opponent's fleets differ from uniform ones. */
export interface Habits {
  readonly prior: Prior;
  readonly affinity: Affinity;
}

export interface ShipBelief {
  readonly length: number;
  /** The chance that no shot has touched this ship. */
  readonly hidden: number;
  /** Where it may lie if so. */
  readonly clearBerths: readonly Berth[];
  /** For each square, the chance that it lies there if so. */
  readonly hideouts: readonly number[];
}

export interface Belief {
  /** In the order of the classic fleet. */
  readonly ships: readonly ShipBelief[];
  /** The ways in which a ship may have been hit, each with its chance. */
  readonly claims: readonly Claim[];
  /** For each open square, the chance that a ship which has been hit lies there. */
  readonly leads: readonly number[];
  /** For each open square, the chance that any ship lies there. */
  readonly chances: readonly number[];
}

/** Something that may be in a ship's way, and the chance that it is there at all. */
interface Obstacle {
  readonly footprint: Footprint;
  readonly presence: number;
}

function vacancy(berth: Berth, obstacles: readonly Obstacle[]): number {
  let chance = 1;
  for (const { footprint, presence } of obstacles) {
    chance *= Math.max(LEAST_VACANCY, 1 - presence * footprint.collision(berth));
  }
  return chance;
}

/** The total weight of a ship's berths, and each square's share of it. */
function spread(
  options: readonly Berth[],
  obstacles: readonly Obstacle[],
  prior: Prior,
): { room: number; hideouts: number[] } {
  const hideouts = zeros(AREA);
  if (options.length === 0) return { room: 0, hideouts };
  let room = 0;
  for (const berth of options) {
    const weight = prior(berth) * vacancy(berth, obstacles);
    room += weight;
    addOver(berth, hideouts, weight);
  }
  for (let square = 0; square < AREA; square++) hideouts[square] = at(hideouts, square) / room;
  return { room, hideouts };
}

/** For each ship, the other ships as obstacles, each spread over its clear berths. */
function rivalsAmong(
  clear: readonly (readonly Berth[])[],
  prior: Prior,
): (ship: number, hidden?: readonly number[]) => Obstacle[] {
  const footprints: { ship: number; footprint: Footprint }[] = [];
  clear.forEach((options, ship) => {
    if (options.length === 0) return;
    const footprint = new Footprint();
    const total = options.reduce((sum, berth) => sum + prior(berth), 0);
    for (const berth of options) footprint.add(berth, prior(berth) / total);
    footprints.push({ ship, footprint });
  });
  return (ship, hidden) =>
    footprints
      .filter((other) => other.ship !== ship)
      .map((other) => ({
        footprint: other.footprint,
        presence: hidden ? Math.max(0, 1 - (1 - at(hidden, other.ship)) / at(hidden, ship)) : 1,
      }));
}

/** The berths that are worth searching, and their weights, given the ships that were hit. */
function favoured(
  options: readonly Berth[],
  struck: readonly Claim[],
  { prior, affinity }: Habits,
): { likely: readonly Berth[]; weigh: Prior } {
  const weights = new Map<Berth, number>();
  let total = 0;
  for (const berth of options) {
    let weight = prior(berth);
    for (const claim of struck) weight *= 1 + claim.chance * (affinity(claim.berth, berth) - 1);
    weights.set(berth, weight);
    total += weight;
  }
  const weigh: Prior = (berth) => required(weights.get(berth));
  const least = (NEGLIGIBLE_SHARE * total) / options.length;
  return { likely: options.filter((berth) => weigh(berth) >= least), weigh };
}

/** What the answers imply, unless no classic fleet with a ship still afloat could have given them. */
export function beliefFrom(evidence: Evidence, habits?: Habits): Belief | undefined {
  if (evidence.sinkings.length >= CLASSIC.fleet.length) return undefined;
  const clear = CLASSIC.fleet.map(({ name, length }) =>
    evidence.sinkings.some((sinking) => sinking.name === name)
      ? []
      : berths(length).filter((berth) => !evidence.fired.meets(berth)),
  );
  const prior = habits?.prior ?? UNIFORM;
  const rivalsOf = rivalsAmong(clear, prior);
  const rivals = clear.map((_, ship) => rivalsOf(ship));
  const spreads = clear.map((options, ship) => spread(options, required(rivals[ship]), prior));
  const explained = explainHits(
    evidence,
    spreads.map(({ room }) => room),
    (ship, berth) => prior(berth) * vacancy(berth, required(rivals[ship])),
    habits?.affinity,
  );
  if (!explained) return undefined;

  const { claims, hidden } = explained;
  const live = claims.filter(({ berth }) => !evidence.fired.covers(berth));
  const ships = CLASSIC.fleet.map(({ length }, ship) => {
    const options = required(clear[ship]);
    const others = claims.filter((claim) => claim.ship !== ship);
    const { likely, weigh } = habits
      ? favoured(options, others, habits)
      : { likely: options, weigh: prior };
    let { hideouts } = required(spreads[ship]);
    if ((habits || live.length > 0) && at(hidden, ship) > 0) {
      // If this ship is hidden, the hits belong to others, which are then in its way near them.
      const footprint = new Footprint();
      for (const claim of live) if (claim.ship !== ship) footprint.add(claim.berth, claim.chance);
      const struck = { footprint, presence: 1 / at(hidden, ship) };
      ({ hideouts } = spread(likely, [...rivalsOf(ship, hidden), struck], weigh));
    }
    return { length, hidden: at(hidden, ship), clearBerths: likely, hideouts };
  });
  const leads = zeros(AREA);
  for (const { berth, chance } of live) addOver(berth, leads, chance);
  const chances = zeros(AREA);
  for (const square of evidence.open) {
    let chance = at(leads, square);
    for (const ship of ships) chance += ship.hidden * at(ship.hideouts, square);
    chances[square] = Math.min(1, chance);
  }
  return { ships, claims, leads, chances };
}
