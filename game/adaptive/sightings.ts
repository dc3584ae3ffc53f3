// What a finished game shows of the other fleet. A ship that was never sunk counts too: to leave it
// out would teach us that ships lie where we look first.
import type { Board } from '../game.js';
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import { cellsOf } from '../ship.js';
import { answerShot, type Shot } from '../shot.js';
import { Evidence } from '../strategies/evidence.js';
import { explainHits, type Claim } from '../strategies/explanations.js';
import { at, berths, type Berth } from '../strategies/grid.js';
import { contactOf, countContacts } from './contact.js';

/** A ship counts as located with this chance. Two nameless ships of one length have half each. */
const LOCATED_CHANCE = 0.45;

/** One ship, as a choice that its owner made with the other ships in place. */
export interface Sighting {
  /** The other ships, as far as they were located. */
  readonly others: readonly Berth[];
  /** The berths that those left free. */
  readonly free: readonly Berth[];
  /** The berths that the answers allow. */
  readonly possible: ReadonlySet<Berth>;
}

/** Our shots, or if the fleet was revealed, those that would have sunk it ship by ship. */
export function evidenceOn({ fleet, shots }: Board): Evidence {
  if (fleet.length < CLASSIC.fleet.length) return new Evidence(shots);
  const sinking: Shot[] = [];
  for (const cell of cellsOf(fleet)) sinking.push(answerShot(fleet, sinking, cell));
  return new Evidence(sinking);
}

function locate(claims: readonly Claim[]): Claim[] {
  const located: Claim[] = [];
  for (const claim of claims.filter(({ chance }) => chance > LOCATED_CHANCE)) {
    const isRival = ({ ship, berth }: Claim): boolean =>
      ship === claim.ship || contactOf(berth, claim.berth) === 'overlap';
    if (!located.some(isRival)) located.push(claim);
  }
  return located;
}

/** A sighting of each ship, or none if no classic fleet could have given the answers. */
export function sightingsFrom(evidence: Evidence): Sighting[] {
  const clear = CLASSIC.fleet.map(({ length }) =>
    berths(length).filter((berth) => !evidence.fired.meets(berth)),
  );
  const rooms = clear.map(({ length }) => length);
  const explained = explainHits(evidence, rooms, () => 1);
  if (!explained) return [];
  const { claims, hidden } = explained;
  const located = locate(claims);
  return CLASSIC.fleet
    .map(({ length }, ship) => {
      const others = located.filter((claim) => claim.ship !== ship).map(({ berth }) => berth);
      const struck = claims.filter((claim) => claim.ship === ship).map(({ berth }) => berth);
      const mayHide = at(hidden, ship) > 0 && others.length === located.length;
      return {
        others,
        free: berths(length).filter((berth) => countContacts(berth, others, 'overlap') === 0),
        possible: new Set(mayHide ? [...struck, ...required(clear[ship])] : struck),
      };
    })
    .filter(({ free, possible }) => free.some((berth) => possible.has(berth)));
}
