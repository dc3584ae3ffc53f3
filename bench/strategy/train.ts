// Learns game/strategies/weights.ts by natural policy gradient, and rewrites it after each round.
// Run from the project's root: node dist/bench/strategy/train.js
import { writeFileSync } from 'node:fs';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { FEATURE_NAMES, type Feature, type Weights } from '../../game/strategies/features.js';
import { PHASES, SITUATION, type Phase } from '../../game/strategies/outlook.js';
import { runOnAllCores } from '../../io/processes/workers.js';
import { newCritic, PARAMETERS, type Critic, type Lesson, type Session } from './practice.js';
import { addScaled, dot, matrix, solve, type Matrix } from '../../game/adaptive/vectors.js';
import { blend, rowAt } from './matrices.js';

const SEED = 1000;
/** Fixed, so that the result does not depend on the number of cores. */
const SESSIONS = 2;
/** Each stage's rounds, its games a session, and how far a shot of regret moves a score. */
const STAGES = [
  { rounds: 1, games: 1500, step: 0, criticRate: 0.01 },
  { rounds: 14, games: 1000, step: 15, criticRate: 0.003 },
  { rounds: 7, games: 2500, step: 25, criticRate: 0.001 },
];
/** The weights shrink by this share a round, which keeps the player exploring. */
const DECAY = 0.05;
const RIDGE = 0.005;
/** The table is a running mean of the rounds' weights, in which the newest has this share. */
const NEWEST_SHARE = 0.08;
const FIRST_WEIGHTS: Partial<Record<Feature, number>> = {
  chance: 16,
  smallestNeed: 2,
  smallestStripes: 3,
};

function byPhase(parameters: Matrix): Record<Phase, Weights> {
  const table = (row: Float64Array): Weights =>
    Object.fromEntries(
      FEATURE_NAMES.map((name, index): [Feature, readonly number[]] => [
        name,
        [...row.subarray(index * SITUATION.length, (index + 1) * SITUATION.length)],
      ]),
    ) as Weights;
  const tables = PHASES.map((phase, index) => [phase, table(rowAt(parameters, index))]);
  return Object.fromEntries(tables) as Record<Phase, Weights>;
}

function sourceOf(weights: Record<Phase, Weights>): string {
  const line = (phase: Phase, name: Feature): string =>
    `    ${name}: [${weights[phase][name].map((part) => Number(part.toFixed(1))).join(', ')}],`;
  return [
    '// Written by bench/strategy/train.ts. The columns are those of SITUATION in outlook.ts.',
    "import type { Weights } from './features.js';",
    "import type { Phase } from './outlook.js';",
    '',
    'export const WEIGHTS: Record<Phase, Weights> = {',
    ...PHASES.flatMap((phase) => [
      `  ${phase}: {`,
      ...FEATURE_NAMES.map((name) => line(phase, name)),
      '  },',
    ]),
    '};',
    '',
  ].join('\n');
}

function meanOf(matrices: readonly Matrix[]): Matrix {
  const first = required(matrices[0]);
  const mean = matrix(first.length, rowAt(first, 0).length);
  for (const each of matrices) blend(mean, 1, each, 1 / matrices.length);
  return mean;
}

function meanCritic(lessons: readonly Lesson[]): Critic {
  const mean = (name: keyof Critic): Critic[keyof Critic] => ({
    inward: meanOf(lessons.map(({ critic }) => critic[name].inward)),
    outward: meanOf(lessons.map(({ critic }) => critic[name].outward)),
  });
  return { missesLeft: mean('missesLeft'), hitWorth: mean('hitWorth') };
}

async function runSessions(round: number, plan: Omit<Session, 'seeds'>): Promise<Lesson[]> {
  const sessions = Array.from({ length: SESSIONS }, (_, index) => ({
    ...plan,
    seeds: [SEED, round, index],
  }));
  const lessons: Lesson[] = [];
  const script = new URL('practice-worker.js', import.meta.url);
  await runOnAllCores<(typeof sessions)[number], Lesson>(script, sessions, (lesson, session) => {
    lessons[sessions.indexOf(session)] = lesson;
  });
  return lessons;
}

const parameters = PHASES.map(() => {
  const row = new Float64Array(PARAMETERS);
  FEATURE_NAMES.forEach(
    (name, index) => (row[index * SITUATION.length] = FIRST_WEIGHTS[name] ?? 0),
  );
  return row;
});
const table = meanOf([parameters]);
const curvatures = PHASES.map(() => matrix(PARAMETERS, PARAMETERS));
let critic = newCritic(seededRandom(SEED));
let round = 0;

for (const { rounds, games, step, criticRate } of STAGES) {
  for (const end = round + rounds; round < end; round++) {
    const weights = byPhase(parameters);
    const lessons = await runSessions(round, { games, weights, critic, criticRate });
    critic = meanCritic(lessons);
    const slopes = meanOf(lessons.map((lesson) => lesson.slopes));
    curvatures.forEach((curvature, phase) => {
      const newest = meanOf(lessons.map((lesson) => required(lesson.curvatures[phase])));
      blend(curvature, round === 0 ? 0 : 0.5, newest, round === 0 ? 1 : 0.5);
      const row = rowAt(parameters, phase);
      // Decay passes through the curvature, so it spares weights that the games did not put to a test.
      const pull = Float64Array.from(curvature, (bend) => DECAY * dot(bend, row));
      addScaled(pull, rowAt(slopes, phase), step);
      addScaled(row, solve(curvature, RIDGE, pull), -1);
    });
    blend(table, 1 - NEWEST_SHARE, parameters, NEWEST_SHARE);
    writeFileSync('game/strategies/weights.ts', sourceOf(byPhase(table)));
    const shots = lessons.reduce((sum, lesson) => sum + lesson.shots, 0) / SESSIONS;
    console.log(`round ${round}: about ${shots.toFixed(3)} shots while exploring`);
  }
}
