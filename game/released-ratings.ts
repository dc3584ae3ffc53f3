// The JSON of a finished tournament is released with a number for every entrant's Elo.
import { round, type Score, type Standing } from './contest.js';
import { ratingsOf } from './rating.js';
import { required } from './result.js';

/** Whoever has no rating is given the one that all counted games imply, forfeits too. */
export function withEveryRating(score: Score): (Standing & { isRated: boolean })[] {
  const { entrants, pairings, isComplete } = score;
  const marked = entrants.map((one) => ({ ...one, isRated: one.elo !== null }));
  if (!isComplete || marked.every(({ isRated }) => isRated)) return marked;

  const wins = entrants.map(() => entrants.map(() => 0));
  for (const {
    entrants: [one, other],
    wins: won,
  } of pairings)
    [required(wins[one])[other], required(wins[other])[one]] = won;
  const ratings = ratingsOf(wins);
  // On the scale of the others, whose mean is 0.
  const rated = ratings.filter((_, index) => required(marked[index]).isRated);
  const mean = rated.reduce((sum, { elo }) => sum + elo / rated.length, 0);
  return marked.map((one, index) => {
    if (one.isRated) return one;
    const { elo, margin } = required(ratings[index]);
    const [eloLow, eloHigh] = [round(elo - mean - margin), round(elo - mean + margin)];
    return { ...one, elo: round(elo - mean), eloLow, eloHigh };
  });
}
