// Learns game/strategies/hiding-weights.ts: a kind of berth gains weight while the fleets that use it
// outlast the rest. Run from the project's root: node dist/bench/strategy/train-hiding.js
import { writeFileSync } from 'node:fs';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { densityPlayer } from '../../game/strategies/density.js';
import { add, at, berthOf, SIZE, zeros } from '../../game/strategies/grid.js';
import { kindOf, priorFrom, weightedFleet } from '../../game/strategies/hiding.js';
import { CLASSIC } from '../../game/rules.js';
import { playOut } from '../../game/strategies/strategy.js';

const SEED = 2000;
const ROUNDS = 14;
const GAMES = 3000;
const STEP = 0.3;
/** This share of the games is against a player who expects uniform fleets; the rest know the weights. */
const NAIVE_SHARE = 0.45;
/** Counted into every mean, so that a rare kind does not jump on a few games. */
const STEADYING_GAMES = 200;
/** The table takes the weights to this power, which gives an informed player less to go on. */
const CAUTION = 0.8;
const LENGTHS = [2, 3, 4, 5];
/** The number of values that `kindOf` gives. */
const BERTH_KINDS = SIZE;

function perLength(build: () => number[]): Record<number, number[]> {
  return Object.fromEntries(LENGTHS.map((length) => [length, build()]));
}

const random = seededRandom(SEED);
const weights = perLength(() => zeros(BERTH_KINDS).fill(1));
const prior = priorFrom(weights);
const [naive, informed] = [densityPlayer(), densityPlayer(prior)];

for (let round = 0; round < ROUNDS; round++) {
  const games = Array.from({ length: GAMES }, (_, game) => {
    const fleet = weightedFleet(prior, random);
    return {
      fleet,
      shots: playOut(CLASSIC, game < GAMES * NAIVE_SHARE ? naive : informed, fleet, random).length,
    };
  });
  const mean = games.reduce((sum, { shots }) => sum + shots, 0) / GAMES;
  const uses = perLength(() => zeros(BERTH_KINDS).fill(STEADYING_GAMES));
  const excess = perLength(() => zeros(BERTH_KINDS));
  for (const { fleet, shots } of games) {
    for (const berth of fleet.map(({ cells }) => berthOf(cells))) {
      add(required(uses[berth.squares.length]), kindOf(berth), 1);
      add(required(excess[berth.squares.length]), kindOf(berth), shots - mean);
    }
  }
  const step = STEP / (1 + round / 3);
  for (const length of LENGTHS) {
    const gain = (kind: number): number =>
      at(required(excess[length]), kind) / at(required(uses[length]), kind);
    weights[length] = required(weights[length]).map(
      (old, kind) => old * Math.exp(step * gain(kind)),
    );
  }
  console.log(`round ${round}: ${mean.toFixed(2)} shots`);
}

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
const line = ([length, row]: [string, number[]]): string =>
  `  ${length}: [${row.map((weight) => rounded(rounded(weight, 2) ** CAUTION, 1)).join(', ')}],`;
writeFileSync(
  'game/strategies/hiding-weights.ts',
  [
    '// Written by bench/strategy/train-hiding.ts. The columns are those of kindOf in hiding.ts.',
    '',
    'export const HIDING_WEIGHTS: Readonly<Record<number, readonly number[]>> = {',
    ...Object.entries(weights).map(line),
    '};',
    '',
  ].join('\n'),
);
