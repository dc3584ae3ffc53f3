import type { Random } from '../random.js';
import { beliefFrom, type Belief, type Habits } from './belief.js';
import { densityOf, densityPlayer } from './density.js';
import { bestSquares, Evidence, pickBest } from './evidence.js';
import { FEATURE_NAMES, FEATURES, type Weights } from './features.js';
import { add, AREA, at, cellOf, zeros, type Square } from './grid.js';
import { candidatesOf, outlookOf, phaseOf, type Outlook } from './outlook.js';
import type { Strategy } from './strategy.js';
import { WEIGHTS } from './weights.js';

/** So many first shots are drawn among the good squares, so that no opening can be learned. */
export const OPENING_SHOTS = 3;

/** For each of the candidates, the weighted sum of its features. */
export function scoreSquares(
  candidates: readonly Square[],
  outlook: Outlook,
  weights: Weights,
): number[] {
  const scores = zeros(AREA);
  for (const name of FEATURE_NAMES) {
    const feature = FEATURES[name];
    const weight = weights[name].reduce(
      (sum, part, index) => sum + part * at(outlook.situation, index),
      0,
    );
    for (const square of candidates) add(scores, square, weight * feature(outlook, square));
  }
  return scores;
}

/** Draws a candidate with a chance in proportion to e^score, by adding Gumbel noise. */
export function drawByScore(
  candidates: readonly Square[],
  scores: readonly number[],
  random: Random,
): Square {
  const noisy = zeros(AREA);
  for (const square of candidates) {
    noisy[square] = at(scores, square) - Math.log(-Math.log(random()));
  }
  return pickBest(candidates, noisy, random);
}

function scoredCandidates(
  belief: Belief,
  open: readonly Square[],
): { candidates: Square[]; scores: readonly number[] } {
  const phase = phaseOf(belief, open);
  const candidates = candidatesOf(belief, open, phase);
  const scores =
    candidates.length > 1
      ? scoreSquares(candidates, outlookOf(belief, open, phase), WEIGHTS[phase])
      : belief.chances;
  return { candidates, scores };
}

/** The one of the `open` squares with the best learned score, after so many shots. */
export function bestByScore(
  belief: Belief,
  open: readonly Square[],
  shotsFired: number,
  random: Random,
): Square {
  const { candidates, scores } = scoredCandidates(belief, open);
  const choose = shotsFired < OPENING_SHOTS ? drawByScore : pickBest;
  return choose(candidates, scores, random);
}

/** Every square that `bestByScore` may return. */
export function choicesByScore(
  belief: Belief,
  open: readonly Square[],
  shotsFired: number,
): Square[] {
  const { candidates, scores } = scoredCandidates(belief, open);
  return shotsFired < OPENING_SHOTS ? candidates : bestSquares(candidates, scores);
}

const fallback = densityPlayer();

/** Fires at the square with the best learned score, which trades a hit now against the search left. */
export function hardAgainst(habits?: Habits): Strategy {
  return (shots, random) => {
    const evidence = new Evidence(shots);
    const belief = beliefFrom(evidence, habits);
    if (!belief) return fallback(shots, random);
    return cellOf(bestByScore(belief, evidence.open, shots.length, random));
  };
}

/** Every square that `hard` may fire at, after so many shots. */
export function hardChoices(
  evidence: Evidence,
  belief: Belief | undefined,
  shotsFired: number,
): Square[] {
  if (!belief) return bestSquares(evidence.open, densityOf(evidence).ships);
  return choicesByScore(belief, evidence.open, shotsFired);
}

/** The level itself expects uniform fleets. */
export const hard: Strategy = hardAgainst();
