// What `adaptive` says that it has learned about players with one habit each, or none.
import { adaptiveCaptain } from '../game/adaptive/captain.js';
import { columnOf, rowOf, type Cell } from '../game/cell.js';
import { endingOf, newGame, play, turnOf, viewOf, withFleet } from '../game/game.js';
import { pick, seededRandom } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { openCells } from '../game/shot.js';
import { SIZE } from '../game/strategies/grid.js';
import { STRATEGIES } from '../game/strategies/levels.js';
import type { Strategy } from '../game/strategies/strategy.js';
import { lessonText } from '../render/lesson.js';
import { median } from './figure.js';
import {
  avoiding,
  onTheRim,
  rotating,
  uniform,
  wreckShunner,
  type Opponent,
} from './strategy/opponents.js';

const GAMES = 20;

function firing(strategy: Strategy): Opponent {
  return (random) => ({ ...uniform(random), aim: ({ theirs }) => strategy(theirs.shots, random) });
}

/** Fires at random, and at the `isFirst` cells before any other. */
function startingAt(isFirst: (cell: Cell) => boolean): Opponent {
  return firing((shots, random) => {
    const open = openCells(SIZE, shots);
    return pick(open.some(isFirst) ? open.filter(isFirst) : open, random);
  });
}

const PLAYERS: Readonly<Record<string, Opponent>> = {
  random: startingAt(() => true),
  easy: firing(STRATEGIES.easy),
  density: uniform,
  top: startingAt((cell) => rowOf(cell) < SIZE / 2),
  right: startingAt((cell) => columnOf(cell) >= SIZE / 2),
  shunner: wreckShunner,
  apart: avoiding('side', 'corner'),
  rim: onTheRim,
  rotation: rotating,
};

/** What is said after each game, if anything. As in a solo, both fleets are shown at the end. */
function sayings(opponent: Opponent, seed: number, match: number): (string | undefined)[] {
  const adaptive = adaptiveCaptain(seededRandom(seed, match, 0));
  const sides = { 1: opponent(seededRandom(seed, match, 1)), 2: adaptive };
  return Array.from({ length: GAMES }, () => {
    let game = withFleet(newGame(CLASSIC), 1, sides[1].place(CLASSIC));
    game = withFleet(game, 2, adaptive.place(CLASSIC));
    while (!endingOf(game)) {
      const player = turnOf(game);
      game = play(game, player, sides[player].aim(viewOf(game, player), []));
    }
    adaptive.learn(viewOf(game, 2));
    const lesson = adaptive.lesson();
    return lesson && lessonText(lesson);
  });
}

const [matches = '10', seed = '2026', ...names] = process.argv.slice(2);
for (const [name, opponent] of Object.entries(PLAYERS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  const runs = Array.from({ length: Number(matches) }, (_, match) =>
    sayings(opponent, Number(seed), match),
  );
  const firstGames = runs.map((run) => run.findIndex(Boolean) + 1 || Infinity);
  console.log(`${name}: ${runs.length * GAMES} games, first told after ${median(firstGames)}`);
  const said = runs.flat().filter(Boolean);
  for (const text of new Set(said))
    console.log(`  ${said.filter((one) => one === text).length}: ${text}`);
}
