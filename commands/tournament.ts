import { availableParallelism } from 'node:os';
import { isFixedLevel, levelNamed } from '../game/strategies/levels.js';
import { splitGames } from '../game/strategies/tally.js';
import { printReport } from '../io/terminal/print.js';
import { killGroup } from '../io/processes/bot.js';
import { runOnAllCores } from '../io/processes/workers.js';
import { progressBar } from '../io/terminal/progress.js';
import { exitCodeFor, onStopSignal, type StopSignal } from '../io/processes/signals.js';
import { causeOf } from '../machines/failure.js';
import { standingsOf, tournamentLines, type GameReport } from '../render/tournament.js';
import {
  EXIT,
  parseArguments,
  parseGames,
  parseJobs,
  parseMoveTimeMs,
  parseRules,
  parseSeed,
  UsageError,
} from './shared/arguments.js';
import { warnAtExit } from './shared/main.js';
import { openReport } from './shared/outputs.js';
import { makeFolder, setEarlierRunAside } from './tournament/saved-games.js';
import type { Pairing, PairingNews } from './tournament/worker.js';

const MAX_ENTRANTS = 32;
const MAX_GAMES = 100_000;
const MAX_JOBS = 256;
/** Two levels with no memory are played in batches of so many games, on any core. */
const BATCH_GAMES = 50;

const RESULTS = {
  name: 'the results of a tournament',
  start: /^\{\s*"rules":\s*"\w+",\s*"games":\s*\d+,\s*"seed":\s*\d+,\s*"entrants":/,
};

const OPTIONS = {
  games: { type: 'string', default: '100' },
  rules: { type: 'string', default: 'classic' },
  'move-time': { type: 'string', default: '1' },
  jobs: { type: 'string' },
  seed: { type: 'string' },
  json: { type: 'string' },
  save: { type: 'string' },
} as const;

const USAGE = `\
Usage: battleship tournament <entrant> <entrant>... [options]

An entrant is easy, normal, hard or adaptive, or a bot's command in quotes.
Everyone meets everyone, and each moves first equally often.

Options:
  --games N            games for each pair (100)
  --rules RULES        classic, salvo or mini (classic)
  --move-time SECONDS  a slower bot loses that game (1; 10 more for its start)
  --jobs N             pairings at once (one for each core)
  --seed N             repeat the levels' fleets and shots
  --json FILE          also write the results there
  --save FOLDER        keep each game as a record that review opens`;

type Terms = Omit<Pairing, 'pair' | 'firstGame'>;

function pairingsOf(terms: Terms): Pairing[] {
  const { entrants, games, seed } = terms;
  const pairs = entrants.flatMap((_, one) =>
    entrants.slice(one + 1).map((__, after) => [one, one + 1 + after] as const),
  );
  const hasMemory = (pair: readonly number[]): boolean =>
    !pair.every((one) => isFixedLevel(levelNamed(entrants[one] ?? '')));
  // The long ones go first, so that the cores finish together.
  return [
    ...pairs.filter(hasMemory).map((pair) => ({ ...terms, pair, firstGame: 0 })),
    ...pairs.flatMap((pair) =>
      hasMemory(pair)
        ? []
        : splitGames(seed, games, BATCH_GAMES).map((batch) => ({ ...terms, ...batch, pair })),
    ),
  ];
}

async function compete(terms: Terms, threads: number): Promise<GameReport[] | StopSignal> {
  const pairings = pairingsOf(terms);
  const progress = progressBar(
    'Games',
    pairings.reduce((sum, { games }) => sum + games, 0),
  );
  const [reports, groups, stopped] = [[] as GameReport[], new Set<number>(), new AbortController()];
  const releaseSignals = onStopSignal((signal) => stopped.abort(signal));
  process.once('exit', () => groups.forEach(killGroup));
  function onNews(news: PairingNews): void {
    if (news.kind === 'game') progress.update(reports.push(news));
    else if (news.kind === 'group') groups[news.isAlive ? 'add' : 'delete'](news.pid);
    else if (news.kind === 'unsaved')
      warnAtExit(`Warning: not every game was saved: ${causeOf(news.code)}.`);
    else {
      progress.clear();
      console.error(`[${news.entrant + 1}] ${news.line}`);
    }
  }
  const script = new URL('tournament/worker.js', import.meta.url);
  await runOnAllCores(script, pairings, () => undefined, {
    threads,
    onNews,
    signal: stopped.signal,
  }).finally(() => progress.clear());
  releaseSignals();
  return stopped.signal.aborted ? (stopped.signal.reason as StopSignal) : reports;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals: entrants } = parseArguments(args, OPTIONS, () => USAGE);
  if (
    entrants.length < 2 ||
    entrants.length > MAX_ENTRANTS ||
    entrants.some((text) => !text.trim())
  )
    throw new UsageError(`Give from 2 to ${MAX_ENTRANTS} entrants: levels, or commands in quotes.`);
  const terms = {
    entrants,
    rules: parseRules(values.rules),
    games: parseGames(values.games, MAX_GAMES),
    moveTimeMs: parseMoveTimeMs(values['move-time']),
    seed: parseSeed(values.seed),
    folder: values.save,
  };
  const threads = parseJobs(values.jobs, availableParallelism(), MAX_JOBS);
  // The results may go into the new folder, and nothing moves until they are known to have a place.
  if (values.save !== undefined) makeFolder(values.save);
  const json = values.json === undefined ? undefined : openReport(values.json, RESULTS);
  if (values.save !== undefined) setEarlierRunAside(values.save);

  const reports = await compete(terms, threads);
  if (typeof reports === 'string') return exitCodeFor(reports);
  const standings = {
    rules: terms.rules.name,
    games: terms.games,
    seed: terms.seed,
    ...standingsOf(entrants, reports),
  };
  const text = tournamentLines(standings).join('\n');
  printReport(text);
  json?.write(`${JSON.stringify(standings, null, 2)}\n`);
  return EXIT.ok;
}
