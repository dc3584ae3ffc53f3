import { required } from '../game/result.js';
import type { Figure } from './figure.js';
import { playWave, startServer, type Server, type WaveCost } from './load.js';

const MEGABYTE = 1e6;
const WARM_UP_WAVES = 2;
const MEASURED_WAVES = 20;
/** Of each of 500 matches. The referee takes about a tenth of a second over them. */
const SLICE_MOVES = 2;

function perMove(waves: readonly WaveCost[], usOf: (wave: WaveCost) => number): number {
  const moves = waves.reduce((sum, wave) => sum + wave.moves, 0);
  return waves.reduce((sum, wave) => sum + usOf(wave), 0) / moves;
}

export const playCost = (waves: readonly WaveCost[]): number =>
  perMove(waves, (wave) => wave.playUs);
const wholeCost = (waves: readonly WaveCost[]): number =>
  perMove(waves, (wave) => wave.playUs + wave.seatingUs);

async function waves(server: Server, count: number, matches: number): Promise<WaveCost[]> {
  const costs: WaveCost[] = [];
  while (costs.length < count) costs.push(...(await playWave([server], matches)));
  return costs;
}

/** The costs of each server's waves, after a warm-up. The two take turns within each wave. */
export async function sideBySide(one: Server, other: Server): Promise<[WaveCost[], WaveCost[]]> {
  for (const server of [one, other]) await waves(server, WARM_UP_WAVES, 500);
  const rounds: WaveCost[][] = [];
  while (rounds.length < MEASURED_WAVES)
    rounds.push(await playWave([one, other], 500, SLICE_MOVES));
  return [rounds.map(([cost]) => required(cost)), rounds.map(([, cost]) => required(cost))];
}

export async function* loadFigures(): AsyncGenerator<Figure> {
  const [referee, relay] = [await startServer('referee'), await startServer('relay')];
  const [ours, bare] = await sideBySide(referee, relay);
  relay.stop();
  const againstRelay = { unit: 'us', baselineName: 'a bare relay' };
  const name = 'Referee: processor time a move';
  yield {
    ...againstRelay,
    name: `${name}, 500 matches at once`,
    value: playCost(ours),
    baseline: playCost(bare),
    mostTimes: 2.6,
  };
  yield {
    ...againstRelay,
    name: `${name}, with connecting and seating counted in`,
    value: wholeCost(ours),
    baseline: wholeCost(bare),
  };

  const crowded = await waves(referee, 3, 5000);
  const { peakRssBytes } = await referee.usage();
  referee.stop();
  yield {
    name: `${name}, 5,000 matches at once`,
    unit: 'us',
    value: playCost(crowded),
    baselineName: '500 matches',
    baseline: playCost(ours),
    mostTimes: 1.5,
  };
  yield {
    name: 'Referee: peak memory, 5,000 matches at once',
    unit: 'MB',
    value: peakRssBytes / MEGABYTE,
    baselineName: 'the limit',
    baseline: 400,
    mostTimes: 1,
  };
}

export async function* memoryFigures(): AsyncGenerator<Figure> {
  const referee = await startServer('referee');
  await waves(referee, 10, 500);
  const early = await referee.usage(true);
  await waves(referee, 90, 500);
  const late = await referee.usage(true);
  referee.stop();
  const common = { unit: 'MB', baselineName: 'after 5,000', mostTimes: 1.1 };
  yield {
    ...common,
    name: 'Referee: live heap after 50,000 matches',
    value: late.heapBytes / MEGABYTE,
    baseline: early.heapBytes / MEGABYTE,
  };
  // The peak, because one reading of resident memory swings by a quarter with the collector.
  yield {
    ...common,
    name: 'Referee: peak memory after 50,000 matches',
    value: late.peakRssBytes / MEGABYTE,
    baseline: early.peakRssBytes / MEGABYTE,
  };
}
