import { setImmediate } from 'node:timers/promises';
import type { Captain } from '../game/captain.js';
import { seededRandom } from '../game/random.js';
import { required } from '../game/result.js';
import { ALL_LEVELS, isFixedLevel, LEVELS } from '../game/strategies/levels.js';
import {
  emptyTally,
  mergeTallies,
  playCaptain,
  splitGames,
  summarise,
  type Batch,
  type Tally,
} from '../game/strategies/tally.js';
import { quote } from '../game/text.js';
import { progressBar } from '../io/terminal/progress.js';
import { runOnAllCores } from '../io/processes/workers.js';
import { printReport } from '../io/terminal/print.js';
import { describeError } from '../machines/failure.js';
import { arenaLines, type ArenaReport } from '../render/arena.js';
import type { ArenaJob } from './workers/arena.js';
import {
  EXIT,
  parseArguments,
  parseLevel,
  parseSeed,
  parseGames,
  refuseExtra,
  Stop,
} from './shared/arguments.js';
import { parseBot } from './shared/bot-command.js';
import { levelCaptain, startBot } from '../io/app/program.js';
import { exitCodeFor, onStopSignal } from '../io/processes/signals.js';

const DEFAULT_GAMES = 2000;
const MAX_GAMES = 10_000_000;
/** Small enough to keep the bar moving and every core busy to the end. */
const BATCH_GAMES = 50;

const OPTIONS = {
  games: { type: 'string', default: String(DEFAULT_GAMES) },
  seed: { type: 'string' },
  level: { type: 'string', multiple: true },
  bot: { type: 'string', multiple: true },
  json: { type: 'boolean' },
} as const;

const HELP = `Usage: battleship arena [options]

Lets each level of the computer sink the same random fleets, on all cores, and
reports how many shots that took.

Options:
  --games N      fleets for each level (default ${DEFAULT_GAMES})
  --seed N       repeat the games of an earlier run
  --level LEVEL  only this one of ${ALL_LEVELS.join(', ')}; may be repeated
  --bot COMMAND  a program, in place of a level or beside it
  --json         print the report as JSON
  -h, --help     show this text`;

interface Entrant {
  readonly name: string;
  /** None for a level that any core can play. */
  readonly captain?: Captain;
}

async function compete(
  entrants: readonly Entrant[],
  games: number,
  seed: number,
): Promise<ArenaReport> {
  const batches = splitGames(seed, games, BATCH_GAMES);
  const tallies = new Map(entrants.map(({ name }) => [name, emptyTally()]));
  const progress = progressBar('Games', games * entrants.length);
  let played = 0;
  function count(name: string, tally: Tally, batch: Batch): void {
    tallies.set(name, mergeTallies(required(tallies.get(name)), tally));
    progress.update((played += batch.games));
  }
  try {
    const levels = entrants.flatMap(({ name, captain }) =>
      !captain && isFixedLevel(name) ? name : [],
    );
    const jobs = batches.flatMap((batch) => levels.map((level) => ({ ...batch, level })));
    const script = new URL('workers/arena.js', import.meta.url);
    await runOnAllCores<ArenaJob, Tally>(script, jobs, (tally, job) =>
      count(job.level, tally, job),
    );
    // One that has a memory plays its games one after the other.
    for (const { name, captain } of entrants) {
      for (const batch of captain ? batches : []) {
        const tally = await playCaptain(batch, required(captain), () => performance.now()).catch(
          (error: unknown) => {
            throw new Stop(`${quote(name)} failed: ${describeError(error)}`);
          },
        );
        count(name, tally, batch);
        await setImmediate();
      }
    }
  } finally {
    progress.clear();
  }
  return {
    seed,
    games,
    levels: [...tallies].map(([level, tally]) => ({ level, ...summarise(tally) })),
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => HELP);
  refuseExtra(positionals);
  const chosen = values.level?.map(parseLevel) ?? (values.bot ? [] : [...LEVELS]);
  const [games, seed] = [parseGames(values.games, MAX_GAMES), parseSeed(values.seed)];
  const commands = [...new Set(values.bot)].map(parseBot);
  // An exit, unlike a signal's own ending, lets the bots be killed.
  if (values.bot) onStopSignal((signal) => process.exit(exitCodeFor(signal)));
  const bots = await Promise.all(
    commands.map((command) => startBot(command, seededRandom(seed, 1), console.error)),
  );
  const levels = await Promise.all(
    ALL_LEVELS.filter((name) => chosen.includes(name)).map(async (name) => ({
      name,
      captain: isFixedLevel(name) ? undefined : await levelCaptain(name, seededRandom(seed, 1)),
    })),
  );
  const entrants = [
    ...levels,
    ...commands.map((name, index) => ({ name, captain: bots[index]?.captain })),
  ];
  const report = await compete(entrants, games, seed).finally(() =>
    bots.forEach((bot) => void bot.stop()),
  );
  const text = values.json ? JSON.stringify(report) : arenaLines(report).join('\n');
  printReport(text);
  return EXIT.ok;
}
