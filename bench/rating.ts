// Simulations: how often a 95% interval holds the true rating, and how often a sequential test errs.
import { seededRandom } from '../game/random.js';
import { ratingsOf, winChanceOf } from '../game/rating.js';
import { required } from '../game/result.js';
import { sprtAfter, type Sprt, type SprtTerms } from '../game/sprt.js';

export interface Field {
  /** The true ratings, whose mean is 0. */
  readonly elos: readonly number[];
  readonly games: number;
  readonly tournaments: number;
  readonly seed: number;
}

export function coverageOf({ elos, games, tournaments, seed }: Field): number {
  const random = seededRandom(seed);
  let covered = 0;
  for (let tournament = 0; tournament < tournaments; tournament++) {
    const upper = elos.map((mine, a) =>
      elos.map((theirs, b) => {
        const chance = 1 / (1 + 10 ** ((theirs - mine) / 400));
        return a < b
          ? Array.from({ length: games }, random).filter((draw) => draw < chance).length
          : 0;
      }),
    );
    const wins = upper.map((row, a) =>
      row.map((won, b) => (a > b ? games - required(upper[b]?.[a]) : won)),
    );
    covered += ratingsOf(wins).filter(
      ({ elo, margin }, index) => Math.abs(elo - required(elos[index])) <= margin,
    ).length;
  }
  return covered / (tournaments * elos.length);
}

export interface SprtRun {
  readonly terms: SprtTerms;
  /** The first entrant's true lead, over both seats. */
  readonly elo: number;
  /** What the first move is worth between equals. */
  readonly firstMoveElo: number;
  readonly tests: number;
  readonly mostGames: number;
  readonly seed: number;
}

export function sprtOutcomes({ terms, elo, firstMoveElo, tests, mostGames, seed }: SprtRun): {
  shares: Record<'H0' | 'H1' | 'neither', number>;
  meanGames: number;
} {
  const random = seededRandom(seed);
  const [chance, edge] = [winChanceOf(elo), winChanceOf(firstMoveElo) - 0.5];
  const counts = { H0: 0, H1: 0, neither: 0 };
  let allGames = 0;
  for (let test = 0; test < tests; test++) {
    let [wins, games, accepted] = [0, 0, null as Sprt['accepted']];
    while (!accepted && games < mostGames) {
      if (random() < chance + (games++ % 2 === 0 ? edge : -edge)) wins++;
      accepted = sprtAfter(wins, games - wins, terms).accepted;
    }
    counts[accepted ?? 'neither']++;
    allGames += games;
  }
  const shares = { H0: counts.H0 / tests, H1: counts.H1 / tests, neither: counts.neither / tests };
  return { shares, meanGames: allGames / tests };
}
