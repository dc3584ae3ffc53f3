import { LEVELS, type Level } from '../game/strategies/levels.js';
import {
  emptyTally,
  mergeTallies,
  splitGames,
  summarise,
  type Tally,
} from '../game/strategies/tally.js';
import { progressBar } from '../io/terminal/progress.js';
import { runOnAllCores } from '../io/processes/workers.js';
import { hasUtf8 } from '../io/platform.js';
import { asAscii } from '../render/ansi.js';
import { arenaLines, type ArenaReport } from '../render/arena.js';
import type { ArenaJob } from './arena-worker.js';
import {
  EXIT,
  parseArguments,
  parseChoice,
  parseSeed,
  parseWhole,
  refuseExtra,
} from './arguments.js';

const DEFAULT_GAMES = 2000;
const MAX_GAMES = 10_000_000;
/** Small enough to keep the bar moving and every core busy to the end. */
const BATCH_GAMES = 50;

const OPTIONS = {
  games: { type: 'string', default: String(DEFAULT_GAMES) },
  seed: { type: 'string' },
  level: { type: 'string', multiple: true },
  json: { type: 'boolean' },
} as const;

const HELP = `Usage: battleship arena [options]

Lets each level of the computer sink the same random fleets, on all cores, and
reports how many shots that took.

Options:
  --games N      fleets for each level (default ${DEFAULT_GAMES})
  --seed N       repeat the games of an earlier run
  --level LEVEL  only this one of ${LEVELS.join(', ')}; may be given again
  --json         print the report as JSON
  -h, --help     show this text`;

async function compete(
  levels: readonly Level[],
  games: number,
  seed: number,
): Promise<ArenaReport> {
  const jobs = splitGames(seed, games, BATCH_GAMES).flatMap((batch) =>
    levels.map((level) => ({ ...batch, level })),
  );
  const tallies = { easy: emptyTally(), normal: emptyTally(), hard: emptyTally() };
  const progress = progressBar('Games', games * levels.length);
  let played = 0;
  try {
    const script = new URL('arena-worker.js', import.meta.url);
    await runOnAllCores<ArenaJob, Tally>(script, jobs, (tally, job) => {
      tallies[job.level] = mergeTallies(tallies[job.level], tally);
      progress.update((played += job.games));
    });
  } finally {
    progress.clear();
  }
  return { seed, games, levels: levels.map((level) => ({ level, ...summarise(tallies[level]) })) };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => HELP);
  refuseExtra(positionals);
  const chosen = values.level?.map((text) => parseChoice('--level', text, LEVELS)) ?? LEVELS;
  const report = await compete(
    LEVELS.filter((level) => chosen.includes(level)),
    parseWhole('--games', values.games, 1, MAX_GAMES),
    parseSeed(values.seed),
  );
  const text = values.json ? JSON.stringify(report) : arenaLines(report).join('\n');
  console.log(process.stdout.isTTY && !hasUtf8() ? asAscii(text) : text);
  return EXIT.ok;
}
