import { EXIT, parseArguments, parseWhole, refuseExtra } from '../commands/shared/arguments.js';
import { main } from '../commands/shared/main.js';
import { progressBar } from '../io/terminal/progress.js';
import { runOnAllCores } from '../io/processes/workers.js';
import type { Outcome } from './seed.js';

const SEEDS = 100_000;
const SEEDS_PER_JOB = 100;

const OPTIONS = { seed: { type: 'string' }, seeds: { type: 'string' } } as const;
const USAGE =
  'npm run simulate -- [--seed FIRST] [--seeds COUNT]. With --seed alone, just that one.';

async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals);
  const first = parseWhole('--seed', values.seed ?? '0', 0, 2 ** 40);
  const total = parseWhole('--seeds', values.seeds ?? String(values.seed ? 1 : SEEDS), 1, 10 ** 8);
  const jobs = Array.from({ length: Math.ceil(total / SEEDS_PER_JOB) }, (_, index) => ({
    first: first + index * SEEDS_PER_JOB,
    count: Math.min(SEEDS_PER_JOB, total - index * SEEDS_PER_JOB),
  }));

  const progress = progressBar('Seeds', total);
  let [done, failed, games, fullGames] = [0, 0, 0, 0];
  await runOnAllCores(new URL('worker.js', import.meta.url), jobs, (outcome: Outcome, job) => {
    const { failures } = outcome;
    games += outcome.games;
    fullGames += outcome.fullGames;
    if (failures.length > 0) progress.clear();
    for (const failure of failures) console.log(failure);
    failed += failures.length;
    progress.update((done += job.count));
  });
  progress.clear();
  console.log(`${games} classic games were won, ${fullGames} of them with the full fleet.`);
  console.log(`${total - failed} passed, ${failed} failed`);
  return failed > 0 ? EXIT.failure : EXIT.ok;
}

await main(run);
