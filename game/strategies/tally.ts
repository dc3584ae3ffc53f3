// The record of many games of one player, and the statistics that follow from it.
import type { Captain } from '../captain.js';
import { allCells } from '../cell.js';
import { endingOf, newGame, play, shotsBy, viewOf, withFleet } from '../game.js';
import { seededRandom, type Random } from '../random.js';
import { CLASSIC } from '../rules.js';
import { cellsOf, randomFleet, type Fleet } from '../ship.js';
import { add, AREA, at } from './grid.js';
import { playOut, type Strategy } from './strategy.js';

export interface Tally {
  /** For each number of shots from 0 to 100, the games that took so many. */
  readonly histogram: readonly number[];
  readonly totalMs: number;
  readonly slowestMoveMs: number;
}

export interface Summary {
  readonly games: number;
  readonly meanShots: number;
  /** Null after a single game, which says nothing about the spread. */
  readonly standardError: number | null;
  readonly meanMoveMs: number;
  readonly slowestMoveMs: number;
  readonly histogram: readonly number[];
}

/** Consecutive games of a seed. A game is the same whichever batch it is played in. */
export interface Batch {
  readonly seed: number;
  readonly firstGame: number;
  readonly games: number;
}

export function emptyTally(): Tally {
  return { histogram: new Array<number>(AREA + 1).fill(0), totalMs: 0, slowestMoveMs: 0 };
}

export function splitGames(seed: number, games: number, batchSize: number): Batch[] {
  return Array.from({ length: Math.ceil(games / batchSize) }, (_, index) => ({
    seed,
    firstGame: index * batchSize,
    games: Math.min(batchSize, games - index * batchSize),
  }));
}

/** The fleets have a random stream of their own, so every strategy meets the same ones. */
export function playBatch(
  { seed, firstGame, games }: Batch,
  strategy: Strategy,
  drawFleet: (random: Random) => Fleet,
  nowMs: () => number,
): Tally {
  const histogram = [...emptyTally().histogram];
  let totalMs = 0;
  let slowestMoveMs = 0;
  const timed: Strategy = (shots, random) => {
    const startMs = nowMs();
    const cell = strategy(shots, random);
    const moveMs = nowMs() - startMs;
    totalMs += moveMs;
    slowestMoveMs = Math.max(slowestMoveMs, moveMs);
    return cell;
  };
  for (let game = firstGame; game < firstGame + games; game++) {
    const fleet = drawFleet(seededRandom(seed, game, 0));
    add(histogram, playOut(CLASSIC, timed, fleet, seededRandom(seed, game, 1)).length, 1);
  }
  return { histogram, totalMs, slowestMoveMs };
}

/**
 * The same for a captain, which expects a whole game. Its opponent fires at the open water first,
 * and so is never the first to finish.
 */
export async function playCaptain(
  { seed, firstGame, games }: Batch,
  captain: Captain,
  nowMs: () => number,
): Promise<Tally> {
  const histogram = [...emptyTally().histogram];
  let [totalMs, slowestMoveMs] = [0, 0];
  for (let number = firstGame; number < firstGame + games; number++) {
    const own = await captain.place(CLASSIC, 1);
    const ships = cellsOf(own);
    const replies = [...allCells(CLASSIC.size).filter((cell) => !ships.includes(cell)), ...ships];
    let game = withFleet(
      withFleet(newGame(CLASSIC), 1, own),
      2,
      randomFleet(CLASSIC, seededRandom(seed, number, 0)),
    );
    for (const reply of replies) {
      const startMs = nowMs();
      const cell = await captain.aim(viewOf(game, 1), []);
      const moveMs = nowMs() - startMs;
      [totalMs, slowestMoveMs] = [totalMs + moveMs, Math.max(slowestMoveMs, moveMs)];
      game = play(game, 1, cell);
      if (endingOf(game)) break;
      game = play(game, 2, reply);
    }
    captain.learn?.(viewOf(game, 1));
    add(histogram, shotsBy(game, 1).length, 1);
  }
  return { histogram, totalMs, slowestMoveMs };
}

export function mergeTallies(left: Tally, right: Tally): Tally {
  return {
    histogram: left.histogram.map((games, shots) => games + at(right.histogram, shots)),
    totalMs: left.totalMs + right.totalMs,
    slowestMoveMs: Math.max(left.slowestMoveMs, right.slowestMoveMs),
  };
}

export function summarise({ histogram, totalMs, slowestMoveMs }: Tally): Summary {
  const sumOf = (value: (shots: number) => number): number =>
    histogram.reduce((sum, games, shots) => sum + games * value(shots), 0);
  const games = sumOf(() => 1);
  const moves = sumOf((shots) => shots);
  const meanShots = moves / games;
  const squares = sumOf((shots) => (shots - meanShots) ** 2);
  const standardError = games > 1 ? Math.sqrt(squares / (games - 1) / games) : null;
  return { games, meanShots, standardError, meanMoveMs: totalMs / moves, slowestMoveMs, histogram };
}
