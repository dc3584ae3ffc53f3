// A player's shots, each judged by what could be known when it was fired.
import type { Cell } from './cell.js';
import { shotsBy, volleysOf, type Game, type Player } from './game.js';
import { fleetCells, hasOneShip, type Rules } from './rules.js';
import type { Shot } from './shot.js';
import { adviceAfter, type Chances } from './strategies/chances.js';
import { OPENING_SHOTS } from './strategies/hard.js';

export type { Chances };

export const VERDICTS = ['best', 'good', 'inaccuracy', 'mistake', 'blunder'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** The chance that a shot must give away, against `hard`'s, to earn each verdict. */
const LEAST_LOSS = { inaccuracy: 0.03, mistake: 0.2, blunder: 0.5 };
/** A shot with this share of the chance of `hard`'s is good, whatever it gave away. */
const GOOD_SHARE = 0.75;
/** The most that a shot counts for if `hard` would not fire it: chance alone is not the best play. */
const GOOD_CREDIT = 0.95;
/** Equal chances can differ by this much, because they are sums in another order. */
export const ROUNDING = 1e-9;

export interface Turn {
  readonly volley: readonly Shot[];
  /** The same player's shots before it. */
  readonly earlier: readonly Shot[];
}

export interface JudgedShot {
  readonly shot: Shot;
  readonly verdict: Verdict;
  readonly chances: Chances;
  readonly chance: number;
  /** What `hard` would have fired at instead, or the shot's own cell if that was best. */
  readonly best: Cell;
  readonly bestChance: number;
  /** Whether it is one of the first shots, which `hard` draws at random. */
  readonly isOpening: boolean;
}

/** The ship cells that each side has still to find. */
export interface Standing {
  readonly mine: number;
  readonly theirs: number;
}

export interface Coaching {
  readonly shots: readonly JudgedShot[];
  readonly hits: number;
  /** The sum of the shots' chances. Hits beyond it are luck. */
  readonly expectedHits: number;
  /** From 0 to 1, which is what `hard` scores. */
  readonly skill: number;
}

export function isSure(chance: number): boolean {
  return chance >= 1 - ROUNDING;
}

export function isMistake({ verdict }: JudgedShot): boolean {
  return verdict === 'mistake' || verdict === 'blunder';
}

/** For a shot that `hard` would not have fired. */
function verdictOn(chance: number, bestChance: number): Verdict {
  const loss = bestChance - chance;
  if (chance === 0 || loss >= LEAST_LOSS.blunder) return 'blunder';
  if (loss < LEAST_LOSS.inaccuracy || chance >= GOOD_SHARE * bestChance) return 'good';
  return loss < LEAST_LOSS.mistake ? 'inaccuracy' : 'mistake';
}

/** A volley is judged by the answers before it. Nearly all of the coach's time goes here. */
export function judgeTurn(rules: Rules, { volley, earlier }: Turn): JudgedShot[] {
  const { chances, choices } = adviceAfter(rules, earlier);
  const chanceOf = (cell: Cell): number => chances.get(cell) ?? 0;
  const byChance = (one: Cell, other: Cell): number => chanceOf(one) - chanceOf(other);
  const cells = volley.map(({ cell }) => cell);

  // With one cell left to find there is no search to shorten, so no shot beats the likeliest.
  const isLastCell =
    earlier.filter(({ result }) => result !== 'miss').length === fleetCells(rules) - 1;

  // The order of a volley does not matter, so a cell that `hard` would not have named at that point
  // is held against what it would add to all the others. No better cell is proposed twice.
  const better = new Map<Cell, Cell>();
  for (const cell of cells.toSorted(byChance)) {
    if (isSure(chanceOf(cell))) continue;
    const inTurn = choices(cells.slice(0, cells.indexOf(cell)));
    if (inTurn.includes(cell)) continue;
    const others = [...cells.filter((other) => other !== cell), ...better.values()];
    const options = others.length > 0 ? choices(others) : inTurn;
    const likeliest = options.toSorted(byChance).at(-1);
    const isAsGood = (other: Cell): boolean =>
      isLastCell && chanceOf(other) <= chanceOf(cell) + ROUNDING;
    if (likeliest && !options.includes(cell) && !isAsGood(likeliest)) better.set(cell, likeliest);
  }

  return volley.map((shot, index) => {
    const best = better.get(shot.cell) ?? shot.cell;
    const [chance, bestChance] = [chanceOf(shot.cell), chanceOf(best)];
    const verdict = best === shot.cell ? 'best' : verdictOn(chance, bestChance);
    const isOpening = !hasOneShip(rules) && earlier.length + index < OPENING_SHOTS;
    return { shot, verdict, chances, chance, best, bestChance, isOpening };
  });
}

export function turnsOf(game: Game, player: Player): Turn[] {
  const volleys = game.rules.hasVolleys
    ? volleysOf(game, player)
    : shotsBy(game, player).map((shot) => [shot]);
  return volleys.map((volley, turn) => ({ volley, earlier: volleys.slice(0, turn).flat() }));
}

function creditOf({ verdict, chance, bestChance }: JudgedShot): number {
  if (verdict === 'best') return 1;
  return chance === 0 ? 0 : GOOD_CREDIT * Math.min(1, chance / bestChance);
}

/** A caller that has judged the turns beforehand passes its own `judge`. */
export function coach(game: Game, player: Player, judge = judgeTurn): Coaching {
  const shots = turnsOf(game, player).flatMap((turn) => judge(game.rules, turn));
  const sum = (value: (shot: JudgedShot) => number): number =>
    shots.reduce((total, shot) => total + value(shot), 0);
  return {
    shots,
    hits: sum(({ shot }) => Number(shot.result !== 'miss')),
    expectedHits: sum(({ chance }) => chance),
    skill: sum(creditOf) / Math.max(1, shots.length),
  };
}

/** The standing at the start, and after each of the player's shots with the reply to it. */
export function raceOf({ rules, moves }: Game, player: Player): Standing[] {
  const race: Standing[] = [];
  const [mine, theirs] = [new Set<Cell>(), new Set<Cell>()];
  // False answers can give more hits than a fleet has cells.
  const left = (found: Set<Cell>): number => Math.max(0, fleetCells(rules) - found.size);
  const standing = (): Standing => ({ mine: left(mine), theirs: left(theirs) });
  for (const { by, shot } of moves) {
    if (by === player) race.push(standing());
    if (shot.result !== 'miss') (by === player ? mine : theirs).add(shot.cell);
  }
  return [...race, standing()];
}
