// The figures of docs/opponent.md that the arena does not give:
// node dist/bench/strategy/measure.js <hiding|time> <games> <seed>
import { parseChoice, parseWhole, refuseExtra } from '../../commands/shared/arguments.js';
import { main } from '../../commands/shared/main.js';
import type { Random } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import { randomFleet, type Fleet } from '../../game/ship.js';
import { densityPlayer } from '../../game/strategies/density.js';
import { hidingPrior } from '../../game/strategies/hiding.js';
import { fleetFor, LEVELS, STRATEGIES } from '../../game/strategies/levels.js';
import { playBatch, summarise, type Batch } from '../../game/strategies/tally.js';
import { processorMs } from './processor.js';

const uniform = (random: Random): Fleet => randomFleet(CLASSIC, random);
const hidden = (random: Random): Fleet => fleetFor(CLASSIC, 'hard', random);

function measureHiding(batch: Batch): void {
  const matches = [
    ['density player, uniform fleets', densityPlayer(), uniform],
    ["density player, hard's fleets", densityPlayer(), hidden],
    ["density player who knows the weights, hard's fleets", densityPlayer(hidingPrior), hidden],
  ] as const;
  for (const [label, player, drawFleet] of matches) {
    const { meanShots, standardError } = summarise(playBatch(batch, player, drawFleet, () => 0));
    console.log(`${label}: ${meanShots.toFixed(2)} ± ${(standardError ?? NaN).toFixed(2)} shots`);
  }
}

function measureTime(batch: Batch): void {
  // `hard` goes first, so that its slowest move includes building the tables.
  for (const level of LEVELS.toReversed()) {
    const summary = summarise(playBatch(batch, STRATEGIES[level], uniform, processorMs));
    const [mean, slowest] = [summary.meanMoveMs.toFixed(3), summary.slowestMoveMs.toFixed(1)];
    console.log(`${level}: ${mean} ms a move, ${slowest} ms at most`);
  }
}

await main(([topic = '', games = '', seed = '', ...extra]) => {
  refuseExtra(extra);
  const measures = { hiding: measureHiding, time: measureTime };
  measures[parseChoice('The topic', topic, ['hiding', 'time'])]({
    firstGame: 0,
    games: parseWhole('The number of games', games, 2, 10_000_000),
    seed: parseWhole('The seed', seed, 0, Number.MAX_SAFE_INTEGER),
  });
  return Promise.resolve(0);
});
