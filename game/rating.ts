// Elo ratings from games between pairs, by the Bradley–Terry model.

/** `wins[a][b]` is how often entrant `a` beat entrant `b`. */
export type Wins = readonly (readonly number[])[];

export interface Rating {
  /** The mean of all is 0. */
  readonly elo: number;
  /** Half the width of its 95% interval. */
  readonly margin: number;
}

const ELO_PER_LOGIT = 400 / Math.LN10;
const Z_95 = 1.96;
/** Each pair that has met is given one drawn game more, so that an entrant who never loses has a rating. */
const PRIOR_WINS = 0.5;
/** But an entrant gets only about so many, or a large field's ratings would be drawn towards 0. */
const MOST_DRAWS = 4;
/** Groups that no game joins yet are held together by next to nothing. Their intervals are vast. */
const UNMET_WINS = 1e-7;
const MOST_NEWTON_STEPS = 100;
/** Among pairings of very different sizes, a longer step can overshoot and never return. */
const LONGEST_STEP_LOGITS = 1;
const SETTLED_LOGITS = 1e-8;

type Matrix = number[][];

const at = (matrix: Wins, row: number, column: number): number => matrix[row]?.[column] as number;
const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0);

/** By Gauss–Jordan, in place. The matrix is positive definite, so no pivot is 0. */
function inverse(rows: Matrix): Matrix {
  for (const [pivot, unit] of rows.entries()) {
    const scale = at(rows, pivot, pivot);
    unit[pivot] = 1;
    unit.forEach((value, b) => (unit[b] = value / scale));
    for (const row of rows.filter((other) => other !== unit)) {
      const times = row[pivot] as number;
      row[pivot] = 0;
      for (let b = 0; b < row.length; b++) (row[b] as number) -= times * (unit[b] as number);
    }
  }
  return rows;
}

/** The most likely ratings, by Newton's method. Their intervals come from its last matrix. */
export function ratingsOf(wins: Wins): Rating[] {
  const count = wins.length;
  let strengths = wins.map(() => 0);
  let spread: Matrix = [];
  const haveMet = (a: number, b: number): boolean => at(wins, a, b) + at(wins, b, a) > 0;
  const draws = wins.map((row, a) => MOST_DRAWS / row.filter((_, b) => haveMet(a, b)).length);
  const prior = (a: number, b: number): number =>
    haveMet(a, b)
      ? PRIOR_WINS * Math.min(1, Math.max(draws[a] as number, draws[b] as number))
      : UNMET_WINS;
  const won = (a: number, b: number): number => (a === b ? 0 : at(wins, a, b) + prior(a, b));
  const games = (a: number, b: number): number => won(a, b) + won(b, a);
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    const chances = strengths.map((mine) =>
      strengths.map((theirs) => 1 / (1 + Math.exp(theirs - mine))),
    );
    const weights = chances.map((row, a) =>
      row.map((chance, b) => games(a, b) * chance * (1 - chance)),
    );
    const slopes = chances.map((row, a) =>
      sum(row.map((chance, b) => won(a, b) - games(a, b) * chance)),
    );
    // Only differences can be known. The 1 / count in each place pins the mean.
    spread = inverse(
      weights.map((row, a) => row.map((weight, b) => (a === b ? sum(row) : -weight) + 1 / count)),
    );
    const moves = spread.map((_, a) => sum(slopes.map((slope, b) => at(spread, a, b) * slope)));
    const longest = Math.max(...moves.map(Math.abs));
    const share = Math.min(1, LONGEST_STEP_LOGITS / longest);
    strengths = strengths.map((mine, a) => mine + share * (moves[a] as number));
    if (longest < SETTLED_LOGITS) break;
  }
  return strengths.map((strength, a) => ({
    elo: ELO_PER_LOGIT * strength,
    // The pin adds 1 / count to each variance.
    margin: ELO_PER_LOGIT * Z_95 * Math.sqrt(at(spread, a, a) - 1 / count),
  }));
}

/** The chance of a win for an entrant who is so many Elo stronger. */
export function winChanceOf(elo: number): number {
  return 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));
}

/** The chance that two equal players would be this far apart or further: the exact sign test. */
export function pValueOf(wins: number, losses: number): number {
  const games = wins + losses;
  let [logChance, tail] = [-games * Math.LN2, 0];
  for (let fewer = 0; fewer <= Math.min(wins, losses); fewer++) {
    tail += Math.exp(logChance);
    logChance += Math.log((games - fewer) / (fewer + 1));
  }
  return Math.min(1, 2 * tail);
}
