// The table of `adaptive` in docs/opponent.md: node dist/bench/adaptive.js <matches> <seed> [row…]
import { parseChoice, parseWhole } from '../commands/shared/arguments.js';
import { main } from '../commands/shared/main.js';
import { adaptiveCaptain, type Learner } from '../game/adaptive/captain.js';
import {
  endingOf,
  newGame,
  otherPlayer,
  play,
  shotsBy,
  turnOf,
  viewOf,
  withFleet,
  type Game,
  type GameView,
  type Player,
} from '../game/game.js';
import { seededRandom, type Random } from '../game/random.js';
import { required } from '../game/result.js';
import { CLASSIC } from '../game/rules.js';
import { processorMs } from './strategy/processor.js';
import {
  adaptiveGunner,
  avoiding,
  hider,
  onTheRim,
  rotating,
  shipLearner,
  uniform,
  wreckShunner,
  type Opponent,
} from './strategy/opponents.js';
import { meanAndError } from './figure.js';

const GAMES = 101;
/** The games before these are left out of the mean of shots. */
const FIRST_COUNTED = 21;

const OPPONENTS = {
  uniform,
  apart: avoiding('side', 'corner'),
  corners: avoiding('side'),
  rim: onTheRim,
  rotation: rotating,
  learner: shipLearner,
  gunner: adaptiveGunner,
  hider,
  shunner: wreckShunner,
} satisfies Record<string, Opponent>;

const ROWS = Object.keys(OPPONENTS) as (keyof typeof OPPONENTS)[];

/** A captain that learns nothing stays `hard`. */
function hardCaptain(random: Random): Learner {
  return { ...adaptiveCaptain(random), learn: () => undefined };
}

const slowestMs = { place: 0, aim: 0, learn: 0 };

function timed<Value>(call: keyof typeof slowestMs, run: () => Value): Value {
  const startMs = processorMs();
  const value = run();
  slowestMs[call] = Math.max(slowestMs[call], processorMs() - startMs);
  return value;
}

function timedCaptain(random: Random): Learner {
  const captain = adaptiveCaptain(random);
  return {
    place: (rules) => timed('place', () => captain.place(rules)),
    aim: (view, named) => timed('aim', () => captain.aim(view, named)),
    learn(view) {
      timed('learn', () => {
        captain.learn(view);
      });
    },
  };
}

/** Only the player's own fleet, even after the end. */
function unrevealed(game: Game, player: Player): GameView {
  return viewOf(withFleet(game, otherPlayer(player), null), player);
}

function fire(game: Game, player: Player, captain: Learner): Game {
  return play(game, player, captain.aim(unrevealed(game, player), []));
}

interface Outcome {
  readonly shots: number;
  readonly winPercent: number;
}

function playMatch(entrant: Opponent, opponent: Opponent, seed: number, match: number): Outcome {
  let ourRandom = seededRandom(seed, match, 0, 0);
  let theirRandom = seededRandom(seed, match, 0, 1);
  const ours = entrant(() => ourRandom());
  const theirs = opponent(() => theirRandom());
  let [shots, wins] = [0, 0];
  for (let round = 1; round <= GAMES; round++) {
    const us: Player = (match + round) % 2 === 0 ? 1 : 2;
    const them = otherPlayer(us);
    const fleet = ours.place(CLASSIC);
    // With the same fleets and luck in each game, two entrants differ only by what they learn.
    ourRandom = seededRandom(seed, match, round, 0);
    theirRandom = seededRandom(seed, match, round, 1);
    let game = withFleet(withFleet(newGame(CLASSIC), us, fleet), them, theirs.place(CLASSIC));
    while (!endingOf(game)) game = fire(game, turnOf(game), turnOf(game) === us ? ours : theirs);
    if (endingOf(game)?.winner === us) wins++;

    // A lost game is played on to count its shots, but nobody learns from those.
    let rest = game;
    while (shotsBy(rest, us).at(-1)?.result !== 'gameOver') rest = fire(rest, us, ours);
    if (round >= FIRST_COUNTED) shots += shotsBy(rest, us).length;
    ours.learn(unrevealed(game, us));
    theirs.learn(unrevealed(game, them));
  }
  return { shots: shots / (GAMES - FIRST_COUNTED + 1), winPercent: (100 * wins) / GAMES };
}

/** The mean over matches, with its standard error. The games of one match are not independent. */
function estimate(values: readonly number[], digits: number): string {
  const [mean, error] = meanAndError(values);
  return `${mean.toFixed(digits)} ± ${error.toFixed(digits)}`;
}

await main(([matchesText = '', seedText = '', ...names]) => {
  const length = parseWhole('The number of matches', matchesText, 2, 10_000);
  const seed = parseWhole('The seed', seedText, 0, Number.MAX_SAFE_INTEGER);
  const rows = names.length > 0 ? names.map((name) => parseChoice('A row', name, ROWS)) : ROWS;
  for (const row of rows) {
    const measure = (label: string, entrant: Opponent): Outcome[] => {
      const outcomes = Array.from({ length }, (_, match) =>
        playMatch(entrant, OPPONENTS[row], seed, match),
      );
      const shots = estimate(
        outcomes.map((outcome) => outcome.shots),
        2,
      );
      const wins = estimate(
        outcomes.map((outcome) => outcome.winPercent),
        1,
      );
      console.log(`${row}, ${label}: ${shots} shots, wins ${wins}%`);
      return outcomes;
    };
    const adaptive = measure('adaptive', timedCaptain);
    const extra = measure('hard', hardCaptain).map(
      ({ shots }, match) => required(adaptive[match]).shots - shots,
    );
    console.log(`${row}: ${estimate(extra, 2)} shots more than hard`);
  }
  for (const [call, ms] of Object.entries(slowestMs))
    console.log(`${call}: ${ms.toFixed(1)} ms at most`);
  return Promise.resolve(0);
});
