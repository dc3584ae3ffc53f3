// The figures of the history and the coach.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { coach } from '../game/coach.js';
import { endingOf, newGame, play, shotsBy, turnOf, withFleet, type Game } from '../game/game.js';
import { seededRandom } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { randomFleet } from '../game/ship.js';
import { densityPlayer } from '../game/strategies/density.js';
import { STRATEGIES } from '../game/strategies/levels.js';
import type { Strategy } from '../game/strategies/strategy.js';
import { writeGame } from '../io/files/game-store.js';
import { meanAndError, median, type Figure } from './figure.js';

const CLI = fileURLToPath(new URL('../cli.js', import.meta.url));
const COACHED_GAMES = 300;
const KEPT_GAMES = 10_000;

/** From the weakest to the strongest. */
const COACHED_PLAYERS = {
  easy: STRATEGIES.easy,
  normal: STRATEGIES.normal,
  density: densityPlayer(),
  hard: STRATEGIES.hard,
};

/** That strategy is player 1, against `easy`. */
function playedGame(strategy: Strategy, seed: number): Game {
  const random = seededRandom(seed);
  let game = withFleet(
    withFleet(newGame(CLASSIC), 1, randomFleet(CLASSIC, random)),
    2,
    randomFleet(CLASSIC, random),
  );
  while (!endingOf(game)) {
    const player = turnOf(game);
    game = play(
      game,
      player,
      (player === 1 ? strategy : STRATEGIES.easy)(shotsBy(game, player), random),
    );
  }
  return game;
}

function medianMs(runs: number, args: readonly string[], env = process.env, input = ''): number {
  return median(
    Array.from({ length: runs }, () => {
      const startMs = performance.now();
      execFileSync(process.execPath, [CLI, ...args], {
        env,
        input,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
      return performance.now() - startMs;
    }),
  );
}

/** Runs `measure` with the environment of a player who has kept so many finished games. */
function withKeptGames<Value>(count: number, measure: (env: NodeJS.ProcessEnv) => Value): Value {
  const home = mkdtempSync(join(tmpdir(), 'battleship-'));
  try {
    const games = Array.from({ length: 100 }, (_, seed) => playedGame(STRATEGIES.normal, seed));
    for (let index = 0; index < count; index++) {
      const facts = {
        time: new Date(index * 60_000).toISOString(),
        opponent: 'easy',
        against: 'computer',
      } as const;
      writeGame(
        `game${index}`,
        { ...facts, game: games[index % games.length] as Game, player: 1 },
        join(home, 'battleship', 'games'),
      );
    }
    return measure({ ...process.env, XDG_DATA_HOME: home });
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** The players take turns, so that a change in the machine's speed weighs on both alike. */
function startFigures(few: NodeJS.ProcessEnv, many: NodeJS.ProcessEnv): Figure[] {
  // As a player would find it, after a shot. The first run of all makes the index.
  for (const env of [few, many]) {
    execFileSync(process.execPath, [CLI, 'menu'], { env, input: '6\n' });
    execFileSync(process.execPath, [CLI, 'solo'], { env, input: 'A1\nquit\n' });
  }
  return Object.entries({ menu: '6\n', resume: 'quit\n' }).map(([command, input]) => {
    const rounds = Array.from({ length: 21 }, () => ({
      fewMs: medianMs(1, [command], few, input),
      manyMs: medianMs(1, [command], many, input),
    }));
    return {
      name: `${command} with 100,000 games`,
      unit: 'ms',
      value: median(rounds.map(({ manyMs }) => manyMs)),
      baselineName: '1,000 games',
      baseline: median(rounds.map(({ fewMs }) => fewMs)),
      mostTimes: 1.25,
    };
  });
}

export function* historyFigures(): Generator<Figure> {
  const value = withKeptGames(KEPT_GAMES, (env) => medianMs(5, ['history'], env));
  yield {
    name: 'history of 10,000 games',
    unit: 'ms',
    value,
    baselineName: 'the limit',
    baseline: 1000,
    mostTimes: 1,
  };
  yield* withKeptGames(1000, (few) => withKeptGames(100_000, (many) => startFigures(few, many)));
}

export function* coachFigures(): Generator<Figure> {
  let weaker: { level: string; skill: number } | undefined;
  for (const [level, strategy] of Object.entries(COACHED_PLAYERS)) {
    const skills = Array.from(
      { length: COACHED_GAMES },
      (_, seed) => 100 * coach(playedGame(strategy, seed), 1).skill,
    );
    const [skill, error] = meanAndError(skills);
    if (weaker) {
      const name = `The coach's skill figure for ${weaker.level}`;
      yield {
        name,
        unit: '%',
        value: weaker.skill,
        baselineName: `${level}, ± ${error.toFixed(1)}`,
        baseline: skill,
        mostTimes: 1,
      };
    }
    weaker = { level, skill };
  }
}
