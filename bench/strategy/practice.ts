// Plays practice games for train.ts, and works out which way the weights should move.
//
// A game's length is mostly luck. So one network learns what each kind of hit is worth, and every
// shot is charged for the hits that it could expect instead of those that it got. That leaves about
// one shot of noise a game instead of nine. A second network predicts the misses still to come, and
// a shot's regret is how much worse things went than that.
import { seededRandom, type Random } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC, fleetCells } from '../../game/rules.js';
import { randomFleet } from '../../game/ship.js';
import { answerShot, type Shot } from '../../game/shot.js';
import { beliefFrom, type Belief } from '../../game/strategies/belief.js';
import { Evidence } from '../../game/strategies/evidence.js';
import { FEATURE_NAMES, FEATURES, type Weights } from '../../game/strategies/features.js';
import { at, cellOf, rowOfSquare, type Square } from '../../game/strategies/grid.js';
import { drawByScore, scoreSquares } from '../../game/strategies/hard.js';
import {
  candidatesOf,
  outlookOf,
  phaseOf,
  PHASES,
  SITUATION,
  type Phase,
} from '../../game/strategies/outlook.js';
import { newNetwork, predict, type Network } from './network.js';
import { addScaled, dot, get, matrix, type Matrix } from '../../game/adaptive/vectors.js';
import { rowAt } from './matrices.js';

export const PARAMETERS = FEATURE_NAMES.length * SITUATION.length;

const SHIPS = CLASSIC.fleet.length;
const SHIP_SQUARES = fleetCells(CLASSIC);
const PUBLIC_INPUTS = 12 + 2 * SHIPS;
/** The networks count in tens of shots. */
const UNIT = 10;
/** How far a shot's regret rests on what followed, and not on the prediction for the next shot. */
const TRUST_IN_OUTCOME = 0.95;
/** The curvature is slow to sum and easy to estimate, so only one shot in so many counts. */
const CURVATURE_STRIDE = 13;

export interface Critic {
  readonly missesLeft: Network;
  readonly hitWorth: Network;
}

export interface Session {
  readonly seeds: readonly number[];
  readonly games: number;
  readonly weights: Record<Phase, Weights>;
  readonly critic: Critic;
  readonly criticRate: number;
}

export interface Lesson {
  /** For each phase, the slope of the misses by each weight, and the Fisher matrix; both a game. */
  readonly slopes: Matrix;
  readonly curvatures: Matrix[];
  readonly critic: Critic;
  /** The mean length of a game, with its luck taken out. */
  readonly shots: number;
}

interface Choice {
  readonly phase: Phase;
  /** How the logarithm of the chosen square's chance of being chosen grows with each weight. */
  readonly slope: Float64Array;
}

interface Turn {
  readonly inputs: Float64Array;
  /** For a first hit on each ship, and for a further hit: whether it happened, less its chance. */
  readonly surprises: Float64Array;
  readonly isMiss: boolean;
  readonly choice: Choice | undefined;
}

export function newCritic(random: Random): Critic {
  return {
    missesLeft: newNetwork(PUBLIC_INPUTS + SHIPS + 1, 40, 1, random),
    hitWorth: newNetwork(PUBLIC_INPUTS, 24, SHIPS + 1, random),
  };
}

/** The critic's inputs. Only `missesLeft` reads the last ones, which the player cannot know. */
function describe(belief: Belief, open: readonly Square[], isHidden: boolean[]): Float64Array {
  const hidden = belief.ships.map((ship) => ship.hidden);
  const rooms = belief.ships.map((ship) => ship.clearBerths.length / ship.length / 40);
  const searches = rooms.map((room, ship) => room * at(hidden, ship));
  const smallest = belief.ships.findLast((ship) => ship.hidden > 0.4);
  let [live, black, lead, chance, focus] = [0, 0, 0, 0, 0];
  for (const square of open) {
    lead = Math.max(lead, at(belief.leads, square));
    chance = Math.max(chance, at(belief.chances, square));
    if (!smallest || at(smallest.hideouts, square) === 0) continue;
    live++;
    black += (rowOfSquare(square) + square) % 2;
    focus += at(smallest.hideouts, square) ** 2;
  }
  const colourLeft = Math.min(black, live - black) / 25;
  return new Float64Array([
    ...[1, open.length / 50 - 1, lead, Number(lead > 0.15), chance, live / 50, colourLeft],
    smallest?.length === 2 ? colourLeft : 0,
    smallest ? smallest.length / focus / 30 : 0,
    belief.ships.filter((ship) => ship.clearBerths.length === 0).length / 2 - 1,
    Math.max(...searches),
    searches.reduce((sum, search) => sum + search) / 2,
    ...hidden,
    ...searches,
    ...isHidden.map(Number),
    Math.max(...rooms.map((room, ship) => (isHidden[ship] ? room : 0))),
  ]);
}

function choose(
  belief: Belief,
  open: readonly Square[],
  weights: Session['weights'],
  random: Random,
): { square: Square; choice?: Choice } {
  const phase = phaseOf(belief, open);
  const candidates = candidatesOf(belief, open, phase);
  if (candidates.length === 1) return { square: required(candidates[0]) };
  const outlook = outlookOf(belief, open, phase);
  const scores = scoreSquares(candidates, outlook, weights[phase]);
  const square = drawByScore(candidates, scores, random);
  const rivals = candidates
    .map((rival) => ({ rival, odds: Math.exp(at(scores, rival) - at(scores, square)) }))
    .filter(({ odds }) => odds > 1e-3);
  const total = rivals.reduce((sum, { odds }) => sum + odds, 0);
  const slope = new Float64Array(PARAMETERS);
  let index = 0;
  for (const name of FEATURE_NAMES) {
    const feature = FEATURES[name];
    let excess = feature(outlook, square);
    for (const { rival, odds } of rivals) excess -= (odds / total) * feature(outlook, rival);
    for (const part of outlook.situation) slope[index++] = excess * part;
  }
  return { square, choice: { phase, slope } };
}

function playGame(weights: Session['weights'], random: Random): Turn[] {
  const fleet = randomFleet(CLASSIC, random);
  const isHidden = fleet.map(() => true);
  const shots: Shot[] = [];
  const turns: Turn[] = [];
  while (shots.at(-1)?.result !== 'gameOver') {
    const evidence = new Evidence(shots);
    const belief = required(beliefFrom(evidence));
    const { square, choice } = choose(belief, evidence.open, weights, random);
    const cell = cellOf(square);
    const struck = fleet.findIndex(({ cells }) => cells.includes(cell));
    const surprises = new Float64Array([
      ...belief.ships.map(({ hidden, hideouts }) => -hidden * at(hideouts, square)),
      -at(belief.leads, square),
    ]);
    const inputs = describe(belief, evidence.open, isHidden);
    turns.push({ inputs, surprises, isMiss: struck < 0, choice });
    if (struck >= 0) {
      const kind = isHidden[struck] ? struck : SHIPS;
      surprises[kind] = get(surprises, kind) + 1;
      isHidden[struck] = false;
    }
    shots.push(answerShot(fleet, shots, cell));
  }
  return turns;
}

export function practise({ seeds, games, weights, critic, criticRate }: Session): Lesson {
  const random = seededRandom(...seeds);
  const slopes = matrix(PHASES.length, PARAMETERS);
  const curvatures = PHASES.map(() => matrix(PARAMETERS, PARAMETERS));
  let misses = 0;
  let choices = 0;
  for (let game = 0; game < games; game++) {
    let toCome = 0;
    for (const { inputs, surprises, isMiss, choice } of playGame(weights, random).reverse()) {
      const missesLeft = predict(critic.missesLeft, inputs);
      const hitWorth = predict(critic.hitWorth, inputs);
      const cost = Number(isMiss) - UNIT * dot(hitWorth.outputs, surprises);
      const expected = UNIT * get(missesLeft.outputs, 0);
      const regret = cost + toCome - expected;
      misses += cost;
      toCome = expected + TRUST_IN_OUTCOME * regret;

      const change = (criticRate * regret) / UNIT;
      missesLeft.learn(Float64Array.of(change));
      hitWorth.learn(surprises.map((surprise) => 4 * change * surprise));
      if (!choice) continue;
      const phase = PHASES.indexOf(choice.phase);
      addScaled(rowAt(slopes, phase), choice.slope, regret / games);
      if (++choices % CURVATURE_STRIDE > 0) continue;
      required(curvatures[phase]).forEach((row, index) => {
        addScaled(row, choice.slope, (get(choice.slope, index) * CURVATURE_STRIDE) / games);
      });
    }
  }
  return { slopes, curvatures, critic, shots: SHIP_SQUARES + misses / games };
}
