// A player's shots, each judged by what could be known when it was fired.
import type { Cell } from './cell.js';
import { volleysOf, type Game, type Player } from './game.js';
import { hasOneShip, type Rules } from './rules.js';
import type { Shot } from './shot.js';
import { shipChances } from './strategies/chances.js';
import { miniChances } from './strategies/mini.js';

/** For each open cell, the chance from 0 to 1 that a ship lies there. */
export type Chances = ReadonlyMap<Cell, number>;

const MOST_MISTAKES = 3;
/** A shot that gave away less chance than this is never marked. */
const LEAST_MISTAKE = 0.1;

export interface JudgedShot {
  readonly shot: Shot;
  readonly chances: Chances;
  readonly chance: number;
  readonly best: Cell;
  readonly bestChance: number;
}

export interface Coaching {
  readonly shots: readonly JudgedShot[];
  /** The shots that gave most away, in the order of the game. */
  readonly mistakes: readonly JudgedShot[];
  readonly hits: number;
  /** The hits less the sum of the shots' chances. */
  readonly luck: number;
  /** The mean share that a shot had of the best chance, from 0 to 1. */
  readonly skill: number;
}

export function chancesAfter(rules: Rules, shots: readonly Shot[]): Chances {
  return hasOneShip(rules) ? miniChances(shots) : shipChances(shots);
}

/** A volley is judged by the answers before it, and no cell can be its best twice. */
function judgeVolley(volley: readonly Shot[], chances: Chances): JudgedShot[] {
  const chanceOf = (cell: Cell): number => chances.get(cell) ?? 0;
  const ranked = [...chances.keys()].sort((a, b) => chanceOf(b) - chanceOf(a));
  const least = Math.min(...ranked.slice(0, volley.length).map(chanceOf));
  const missed = ranked.filter((cell) => !volley.some((shot) => shot.cell === cell));
  const worstFirst = volley.toSorted((a, b) => chanceOf(a.cell) - chanceOf(b.cell));
  return volley.map((shot) => {
    const chance = chanceOf(shot.cell);
    const best = (chance < least && missed[worstFirst.indexOf(shot)]) || shot.cell;
    return { shot, chances, chance, best, bestChance: chanceOf(best) };
  });
}

/** Each of a player's turns, with their shots before it. */
export function turnsOf(game: Game, player: Player): { volley: Shot[]; earlier: Shot[] }[] {
  const volleys = volleysOf(game, player);
  return volleys.map((volley, turn) => ({ volley, earlier: volleys.slice(0, turn).flat() }));
}

/** Nearly all of its time goes to `chancesOf`, which a caller may have worked out beforehand. */
export function coach(game: Game, player: Player, chancesOf = chancesAfter): Coaching {
  const shots = turnsOf(game, player).flatMap(({ volley, earlier }) =>
    judgeVolley(volley, chancesOf(game.rules, earlier)),
  );
  const sum = (value: (shot: JudgedShot) => number): number =>
    shots.reduce((total, shot) => total + value(shot), 0);
  const loss = ({ chance, bestChance }: JudgedShot): number => bestChance - chance;
  const worst = shots.toSorted((a, b) => loss(b) - loss(a)).slice(0, MOST_MISTAKES);
  const hits = sum(({ shot }) => Number(shot.result !== 'miss'));
  return {
    shots,
    mistakes: shots.filter((shot) => worst.includes(shot) && loss(shot) >= LEAST_MISTAKE),
    hits,
    luck: hits - sum(({ chance }) => chance),
    skill:
      sum((one) => (loss(one) > 0 ? one.chance / one.bestChance : 1)) / Math.max(1, shots.length),
  };
}
