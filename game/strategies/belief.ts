// Where the ships may be, taken together: they exclude each other, and every hit belongs to one.
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import type { Evidence } from './evidence.js';
import { explainHits, type Claim } from './explanations.js';
import { add, AREA, at, berths, zeros, type Berth } from './grid.js';

/**
 * Ships that lie along each other share several squares, so a product over squares would count one
 * collision several times. In open water about this share of the count is real.
 */
const COLLISION_SHARE = 0.75;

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

function productOver({ squares }: Berth, factors: readonly number[]): number {
  let product = 1;
  for (const square of squares) product *= at(factors, square);
  return product;
}

/** For each square, the chance that the ships other than each one leave it free. */
function vacancies(clear: readonly (readonly Berth[])[]): number[][] {
  const byAll = zeros(AREA).fill(1);
  const byEach = clear.map((options) => {
    const vacancy = zeros(AREA).fill(1);
    const share = COLLISION_SHARE / options.length;
    for (const { squares } of options) for (const square of squares) add(vacancy, square, -share);
    for (let square = 0; square < AREA; square++) {
      byAll[square] = at(byAll, square) * at(vacancy, square);
    }
    return vacancy;
  });
  for (const vacancy of byEach) {
    for (let square = 0; square < AREA; square++) {
      vacancy[square] = at(byAll, square) / at(vacancy, square);
    }
  }
  return byEach;
}

/** The total weight of a ship's berths, and each square's share of it. */
function spread(
  options: readonly Berth[],
  vacancy: readonly number[],
): { room: number; hideouts: number[] } {
  const hideouts = zeros(AREA);
  let room = 0;
  for (const berth of options) {
    const weight = productOver(berth, vacancy);
    room += weight;
    for (const square of berth.squares) add(hideouts, square, weight);
  }
  if (room > 0)
    for (let square = 0; square < AREA; square++) hideouts[square] = at(hideouts, square) / room;
  return { room, hideouts };
}

/** What the answers imply, unless no classic fleet could have given them. */
export function beliefFrom(evidence: Evidence): Belief | undefined {
  const clear = CLASSIC.fleet.map(({ name, length }) =>
    evidence.sinkings.some((sinking) => sinking.name === name)
      ? []
      : berths(length).filter((berth) => !evidence.fired.meets(berth)),
  );
  const vacancy = vacancies(clear);
  const spreads = clear.map((options, ship) => spread(options, required(vacancy[ship])));
  const explained = explainHits(
    evidence,
    spreads.map(({ room }) => room),
    (ship, berth) => productOver(berth, required(vacancy[ship])),
  );
  if (!explained) return undefined;

  const ships = CLASSIC.fleet.map(({ length }, ship) => ({
    length,
    hidden: at(explained.hidden, ship),
    clearBerths: required(clear[ship]),
    hideouts: required(spreads[ship]).hideouts,
  }));
  const leads = zeros(AREA);
  for (const { berth, chance } of explained.claims) {
    for (const square of berth.squares) add(leads, square, chance);
  }
  const chances = zeros(AREA);
  for (const square of evidence.open) {
    let unseen = 0;
    for (const { hidden, hideouts } of ships) unseen += hidden * at(hideouts, square);
    const lead = at(leads, square);
    chances[square] = Math.min(1, lead + (1 - lead) * unseen);
  }
  return { ships, claims: explained.claims, leads, chances };
}
