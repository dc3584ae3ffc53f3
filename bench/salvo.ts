// The salvo table of docs/opponent.md: node dist/bench/salvo.js <games> <seed>
import { parseWhole, refuseExtra } from '../commands/shared/arguments.js';
import { main } from '../commands/shared/main.js';
import type { Cell } from '../game/cell.js';
import { seededRandom, type Random } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { randomFleet, type Fleet } from '../game/ship.js';
import { answerShot, type Shot } from '../game/shot.js';
import { beliefFrom } from '../game/strategies/belief.js';
import { adviceAfter } from '../game/strategies/chances.js';
import { densityOf } from '../game/strategies/density.js';
import { Evidence, pickBest, unnamedSquares } from '../game/strategies/evidence.js';
import { add, AREA, cellOf, squareOf, zeros } from '../game/strategies/grid.js';
import { bestByScore } from '../game/strategies/hard.js';
import { STRATEGIES } from '../game/strategies/levels.js';
import { SALVO_STRATEGIES, type SalvoStrategy } from '../game/strategies/salvo.js';
import type { Strategy } from '../game/strategies/strategy.js';
import { emptyTally, summarise } from '../game/strategies/tally.js';

const VOLLEY_SIZES = [5, 3];
/** `easy` and `normal` vary more and cost less, so they play so many times as many games. */
const QUICK_FACTOR = 3;

/** Plays a classic strategy as if the cells already named had missed. */
function assumingMisses(strategy: Strategy): SalvoStrategy {
  return (shots, named, random) =>
    strategy([...shots, ...named.map((cell): Shot => ({ cell, result: 'miss' }))], random);
}

const bestChances: SalvoStrategy = (shots, named, random) => {
  const chances = zeros(AREA);
  for (const [cell, chance] of adviceAfter(CLASSIC, shots).chances)
    chances[squareOf(cell)] = chance;
  return cellOf(pickBest(unnamedSquares(new Evidence(shots), named), chances, random));
};

const firstChoicesOfNormal: SalvoStrategy = (shots, named, random) => {
  const evidence = new Evidence(shots);
  const { ships, hasLead } = densityOf(evidence);
  return cellOf(
    pickBest(unnamedSquares(evidence, named), hasLead ? ships : ships.map(Math.sign), random),
  );
};

const firstChoicesOfHard: SalvoStrategy = (shots, named, random) => {
  const evidence = new Evidence(shots);
  const belief = beliefFrom(evidence);
  if (!belief) return bestChances(shots, named, random);
  return cellOf(
    bestByScore(belief, unnamedSquares(evidence, named), shots.length + named.length, random),
  );
};

const QUICK_PLAYERS: Record<string, SalvoStrategy> = {
  '`easy`': SALVO_STRATEGIES.easy,
  // It learns nothing from a miss, so these are its first N choices too.
  'classic `easy`, either way': assumingMisses(STRATEGIES.easy),
  '`normal`': SALVO_STRATEGIES.normal,
  'classic `normal`, first N choices': firstChoicesOfNormal,
  'classic `normal`, assuming misses': assumingMisses(STRATEGIES.normal),
};

const SLOW_PLAYERS: Record<string, SalvoStrategy> = {
  '`hard`': SALVO_STRATEGIES.hard,
  'classic `hard`, first N choices': firstChoicesOfHard,
  'classic `hard`, assuming misses': assumingMisses(STRATEGIES.hard),
  'the N cells with the best chance': bestChances,
};

function volleysToSink(fleet: Fleet, player: SalvoStrategy, size: number, random: Random): number {
  const shots: Shot[] = [];
  let volleys = 0;
  while (!shots.some(({ result }) => result === 'gameOver')) {
    const named: Cell[] = [];
    const count = Math.min(size, AREA - shots.length);
    while (named.length < count) named.push(player(shots, named, random));
    for (const cell of named) shots.push(answerShot(fleet, shots, cell));
    volleys++;
  }
  return volleys;
}

/** The fleets have a random stream of their own, so every player meets the same ones. */
function meanVolleys(player: SalvoStrategy, size: number, games: number, seed: number): string {
  const histogram = [...emptyTally().histogram];
  for (let game = 0; game < games; game++) {
    const fleet = randomFleet(CLASSIC, seededRandom(seed, game, 0));
    add(histogram, volleysToSink(fleet, player, size, seededRandom(seed, game, 1)), 1);
  }
  const { meanShots: mean, standardError } = summarise({ ...emptyTally(), histogram });
  return `${mean.toFixed(2)} ± ${(standardError ?? NaN).toFixed(2)}`;
}

function printRow(...cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function printPlayers(players: Record<string, SalvoStrategy>, games: number, seed: number): void {
  for (const [label, player] of Object.entries(players)) {
    const means = VOLLEY_SIZES.map((size) => meanVolleys(player, size, games, seed));
    printRow(label, ...means, games.toLocaleString('en'));
  }
}

await main(([gamesText = '', seedText = '', ...extra]) => {
  refuseExtra(extra);
  const games = parseWhole('The number of games', gamesText, 2, 10_000_000);
  const seed = parseWhole('The seed', seedText, 0, Number.MAX_SAFE_INTEGER);
  printRow('Player', ...VOLLEY_SIZES.map((size) => `Volleys of ${size}`), 'Games');
  printRow('---', ...VOLLEY_SIZES.map(() => '---'), '---');
  printPlayers(QUICK_PLAYERS, games * QUICK_FACTOR, seed);
  printPlayers(SLOW_PLAYERS, games, seed);
  return Promise.resolve(0);
});
