// The levels in salvo, where a whole volley is named before any of it is answered. Cells that are
// good one at a time may be poor together: they are rival guesses, or they look for the same ship.
import type { Cell } from '../cell.js';
import { pick, type Random } from '../random.js';
import { CLASSIC } from '../rules.js';
import { openCells, type Shot } from '../shot.js';
import { beliefFrom, type Belief, type Habits, type ShipBelief } from './belief.js';
import { densityOf } from './density.js';
import { bestSquares, Evidence, unnamedSquares } from './evidence.js';
import {
  addOver,
  AREA,
  at,
  cellOf,
  neighboursOf,
  squareOf,
  SquareSet,
  zeros,
  type Square,
} from './grid.js';
import { bestByScore, choicesByScore } from './hard.js';

/**
 * Chooses the next cell of a volley, from the answers so far (oldest first) and the cells already
 * `named` for this volley. The cell is in neither list.
 */
export type SalvoStrategy = (
  shots: readonly Shot[],
  named: readonly Cell[],
  random: Random,
) => Cell;

/** `easy` tries so many neighbours of a hit in one volley. */
const GUESSES_PER_HIT = 2;
/** With this density, `normal` wants a square whatever becomes of the one beside it. */
const STRONG_DENSITY = 0.4;
/** What a weaker square keeps of its score beside a named one. */
const CROWDED_SHARE = 0.5;

/** Tries a few neighbours of each hit that sank nothing, and fires the rest at random. */
const easy: SalvoStrategy = (shots, named, random) => {
  const free = openCells(CLASSIC.size, shots).filter((cell) => !named.includes(cell));
  const target = shots
    .filter(({ result }) => result === 'hit')
    .map(({ cell }) => neighboursOf(cell))
    .filter((cells) => cells.filter((cell) => named.includes(cell)).length < GUESSES_PER_HIT)
    .flat()
    .findLast((cell) => free.includes(cell));
  return target ?? pick(free, random);
};

/** Scores squares as the classic level does, but keeps its weaker shots apart. */
function normalChoices(evidence: Evidence, named: readonly Cell[]): Square[] {
  const { ships, hasLead } = densityOf(evidence);
  const besideNamed = new Set(named.flatMap(neighboursOf).map(squareOf));
  const scores = ships.map((density, square) => {
    const score = hasLead ? density : Math.sign(density);
    return density < STRONG_DENSITY && besideNamed.has(square) ? score * CROWDED_SHARE : score;
  });
  return bestSquares(unnamedSquares(evidence, named), scores);
}

const normal: SalvoStrategy = (shots, named, random) =>
  cellOf(pick(normalChoices(new Evidence(shots), named), random));

/** What is left of the search for a ship, since the volley will find it in any berth that it meets. */
function leftToSearch(ship: ShipBelief, volley: SquareSet): ShipBelief {
  const clearBerths = ship.clearBerths.filter((berth) => !volley.meets(berth));
  const before = zeros(AREA);
  const after = zeros(AREA);
  for (const berth of ship.clearBerths) addOver(berth, before, 1);
  for (const berth of clearBerths) addOver(berth, after, 1);
  const hideouts = ship.hideouts.map(
    (chance, square) => (chance * at(after, square)) / Math.max(1, at(before, square)),
  );
  return { ...ship, clearBerths, hideouts };
}

interface Prospects {
  /** The squares that are worth most. */
  readonly best: readonly Square[];
  /** Whether a square owes its worth to a ship that has been hit. */
  readonly isLead: (square: Square) => boolean;
  /** What is left to search for, with the leads set aside. */
  readonly search: Belief;
}

function prospectsOf(belief: Belief, free: readonly Square[], named: readonly Cell[]): Prospects {
  const volley = new SquareSet();
  for (const cell of named) volley.toggle(squareOf(cell));
  const ships = belief.ships.map((ship) => leftToSearch(ship, volley));

  const findChance = (square: Square): number =>
    ships.reduce((sum, { hidden, hideouts }) => sum + hidden * at(hideouts, square), 0);
  // Squaring makes a weak lead wait for this volley's answers, which will often settle it.
  const leadWorth = (square: Square): number => at(belief.leads, square) ** 2;
  const chances = zeros(AREA);
  for (const square of free) chances[square] = findChance(square) + leadWorth(square);

  return {
    best: bestSquares(free, chances),
    isLead: (square) => leadWorth(square) >= findChance(square),
    search: { ships, chances, claims: [], leads: zeros(AREA) },
  };
}

/** Follows the strong leads, and searches with the rest of the volley. */
export function hardSalvoAgainst(habits?: Habits): SalvoStrategy {
  return (shots, named, random) => {
    const evidence = new Evidence(shots);
    const belief = beliefFrom(evidence, habits);
    if (!belief) return normal(shots, named, random);
    const free = unnamedSquares(evidence, named);
    const { best, isLead, search } = prospectsOf(belief, free, named);
    const square = pick(best, random);
    if (isLead(square)) return cellOf(square);
    return cellOf(bestByScore(search, free, shots.length + named.length, random));
  };
}

/** Every square that `hard` may name next, after so many shots and the cells already `named`. */
export function hardSalvoChoices(
  evidence: Evidence,
  belief: Belief | undefined,
  shotsFired: number,
  named: readonly Cell[],
): Square[] {
  if (!belief) return normalChoices(evidence, named);
  const free = unnamedSquares(evidence, named);
  const { best, isLead, search } = prospectsOf(belief, free, named);
  const leads = best.filter(isLead);
  if (leads.length === best.length) return leads;
  return [...leads, ...choicesByScore(search, free, shotsFired + named.length)];
}

export const SALVO_STRATEGIES: Record<'easy' | 'normal' | 'hard', SalvoStrategy> = {
  easy,
  normal,
  hard: hardSalvoAgainst(),
};
