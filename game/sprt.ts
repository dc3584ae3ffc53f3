// Wald's sequential probability ratio test, of whether one entrant is stronger than another.
import { winChanceOf } from './rating.js';

export interface SprtTerms {
  /** The first entrant's lead under each hypothesis. `elo1` is the greater. */
  readonly elo0: number;
  readonly elo1: number;
  /** The chance of accepting H1 if H0 is true, and of accepting H0 if H1 is. */
  readonly alpha: number;
  readonly beta: number;
}

export interface Sprt extends SprtTerms {
  /** The logarithm of the likelihood ratio, and the bounds at which it decides. */
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  readonly accepted: 'H0' | 'H1' | null;
}

/** It decides only after an even number of games, when each has moved first equally often. */
export function sprtAfter(wins: number, losses: number, terms: SprtTerms): Sprt {
  const { elo0, elo1, alpha, beta } = terms;
  const [chance0, chance1] = [winChanceOf(elo0), winChanceOf(elo1)];
  const llr = wins * Math.log(chance1 / chance0) + losses * Math.log((1 - chance1) / (1 - chance0));
  const [lower, upper] = [Math.log(beta / (1 - alpha)), Math.log((1 - beta) / alpha)];
  const isDecided = (wins + losses) % 2 === 0 && (llr <= lower || llr >= upper);
  const accepted = isDecided ? (llr > 0 ? 'H1' : 'H0') : null;
  return { elo0, elo1, alpha, beta, llr, lower, upper, accepted };
}
