// How often a tournament's 95% interval holds the true rating.
import { seededRandom } from '../game/random.js';
import { ratingsOf } from '../game/rating.js';
import { required } from '../game/result.js';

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
