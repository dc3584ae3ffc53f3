// The tables of `adaptive` in docs/opponent.md:
// node dist/bench/adaptive.js <adaptive|released|hard> <matches> <seed> [row…]
import { parseChoice, parseWhole } from '../commands/shared/arguments.js';
import { main } from '../commands/shared/main.js';
import { adaptiveCaptain } from '../game/adaptive/captain.js';
import type { Random } from '../game/random.js';
import { playMatch } from './strategy/match.js';
import { processorMs } from './strategy/processor.js';
import {
  adaptiveGunner,
  avoiding,
  hider,
  informed,
  insider,
  mirror,
  mirrorHiding,
  mirrorSearch,
  onTheRim,
  rotating,
  shipLearner,
  uniform,
  wreckShunner,
  type Contender,
  type Opponent,
} from './strategy/opponents.js';
import { releasedAdaptive } from './strategy/released.js';
import { meanAndError } from './figure.js';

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
  mirror,
  'mirror-hiding': mirrorHiding,
  'mirror-search': mirrorSearch,
  informed,
  insider,
} satisfies Record<string, Opponent>;

const ROWS = [...(Object.keys(OPPONENTS) as (keyof typeof OPPONENTS)[]), 'released'] as const;

/** A captain that learns nothing stays `hard`. */
function hardCaptain(random: Random): Contender {
  return { ...adaptiveCaptain(random), learn: () => undefined };
}

const slowestMs = { place: 0, aim: 0, learn: 0 };

function timed<Value>(call: keyof typeof slowestMs, run: () => Value): Value {
  const startMs = processorMs();
  const value = run();
  slowestMs[call] = Math.max(slowestMs[call], processorMs() - startMs);
  return value;
}

function timedCaptain(captain: Contender): Contender {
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

/** The mean over matches, with its standard error. The games of one match are not independent. */
function estimate(values: readonly number[], digits: number): string {
  const [mean, error] = meanAndError(values);
  return `${mean.toFixed(digits)} ± ${error.toFixed(digits)}`;
}

await main(async ([playerText = '', matchesText = '', seedText = '', ...names]) => {
  const name = parseChoice('The player', playerText, ['adaptive', 'released', 'hard']);
  const length = parseWhole('The number of matches', matchesText, 2, 10_000);
  const seed = parseWhole('The seed', seedText, 0, Number.MAX_SAFE_INTEGER);
  const rows = names.length > 0 ? names.map((row) => parseChoice('A row', row, ROWS)) : ROWS;
  const levels = { adaptive: adaptiveCaptain, hard: hardCaptain };
  const player = name === 'released' ? await releasedAdaptive() : levels[name];
  for (const row of rows) {
    const opponent = row === 'released' ? await releasedAdaptive() : OPPONENTS[row];
    const outcomes = Array.from({ length }, (_, match) =>
      playMatch((random) => timedCaptain(player(random)), opponent, seed, match),
    );
    const shots = outcomes.map((outcome) => outcome.shots);
    const wins = outcomes.map((outcome) => outcome.winPercent);
    console.log(`${row}: ${estimate(shots, 2)} shots, wins ${estimate(wins, 1)}%`);
  }
  for (const [call, ms] of Object.entries(slowestMs))
    console.log(`${call}: ${ms.toFixed(1)} ms at most`);
  return 0;
});
