// From the command line to the terms of a tournament.
import { availableParallelism } from 'node:os';
import type { Contest, Format, Named } from '../../game/contest.js';
import type { Rules } from '../../game/rules.js';
import type { SprtTerms } from '../../game/sprt.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { quoteTyped } from '../../game/text.js';
import { printMessage } from '../../io/terminal/print.js';
import type { Standings } from '../../render/tournament.js';
import {
  parseArguments,
  parseGames,
  parseJobs,
  parseMoveTimeMs,
  parseRules,
  parseSeed,
  UsageError,
  type Flags,
} from '../shared/arguments.js';
import { refuseSlip } from '../shared/bot-command.js';
import { isCalled, titleLike } from './lineup.js';
import { readRoster, type Entry } from './roster.js';

const MAX_ENTRANTS = 200;
const MAX_GAMES = 100_000;
const MAX_JOBS = 256;
const MAX_ELO = 1000;
const USUAL_GAMES = { each: '100', sprt: '10000' };

const OPTIONS = {
  roster: { type: 'string' },
  games: { type: 'string' },
  rules: { type: 'string', default: 'classic' },
  'move-time': { type: 'string', default: '1' },
  jobs: { type: 'string' },
  seed: { type: 'string' },
  sandbox: { type: 'boolean' },
  out: { type: 'string' },
  replay: { type: 'string', multiple: true },
  json: { type: 'string' },
  save: { type: 'string' },
  gauntlet: { type: 'boolean' },
  sprt: { type: 'boolean' },
  elo0: { type: 'string' },
  elo1: { type: 'string' },
  alpha: { type: 'string' },
  beta: { type: 'string' },
} as const;

const USAGE = `\
Usage:
  battleship tournament <entrant> <entrant>... [options]
  battleship tournament --roster FILE [<entrant>...] [options]

An entrant is easy, normal, hard or adaptive, or a bot's command in quotes.
Everyone meets everyone, and each moves first equally often. Ctrl-C prints the
standings so far.

Options:
  --roster FILE        more entrants: a CSV with the columns name,command,folder
  --games N            games for each pair (${USUAL_GAMES.each}; with --sprt, at most ${USUAL_GAMES.sprt})
  --rules RULES        classic, salvo or mini (classic)
  --move-time SECONDS  a slower bot loses that game (1; 10 more for its start)
  --jobs N             pairings at once (one for each core)
  --seed N             repeat the games; a bot finds its seed in BATTLESHIP_SEED
  --sandbox            contain each bot, as grade contains a client (Linux)
  --out FOLDER         keep a page for the class there, with each lost game;
                       a later run then plays only the missing games, after
                       Ctrl-C, a change to the roster or more --games
  --replay NAME        with --out, play this entrant's games anew, as for a
                       mended bot; may be given again
  --json FILE          also write the results there
  --save FOLDER        keep each game as a record that review opens

Is my new version better?
  --gauntlet           play only the first entrant against the rest
  --sprt               stop two entrants as soon as a sequential test decides
  --elo0 N, --elo1 N   the first one's lead if it is not, and if it is (0, 30)
  --alpha P, --beta P  the chance of a wrong yes, and of a wrong no (0.05)`;

/** All that the results depend on. */
export interface Terms extends Format {
  readonly entries: readonly Entry[];
  /** For each entry, the number in its seeds and its files' names. A change of roster keeps it. */
  readonly ids: readonly number[];
  readonly rules: Rules;
  readonly moveTimeMs: number;
  readonly seed: number;
  readonly isContained: boolean;
}

export interface Request {
  readonly terms: Terms;
  readonly isSeedGiven: boolean;
  readonly threads: number;
  readonly out?: string;
  /** The names of the entrants whose earlier games are to count no more. */
  readonly replays: readonly string[];
  readonly json?: string;
  readonly save?: string;
}

export function namedOf({ name, command }: Entry): Named {
  return name === undefined ? { name: command } : { name, command };
}

export function standingsOf({ rules, games, seed }: Terms, contest: Contest): Standings {
  return { rules: rules.name, games, seed, ...contest.score() };
}

function parseBetween(name: string, text: string, above: number, below: number): number {
  const value = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
  if (value > above && value < below) return value;
  throw new UsageError(
    `${name} must be a number between ${above} and ${below}, not ${quoteTyped(text)}.`,
  );
}

function parseSprt(values: Flags<typeof OPTIONS>, entrants: number): SprtTerms | undefined {
  if (!values.sprt) {
    const stray = (['elo0', 'elo1', 'alpha', 'beta'] as const).find((name) => name in values);
    if (stray) throw new UsageError(`--${stray} needs --sprt.`);
    return undefined;
  }
  if (entrants !== 2)
    throw new UsageError('--sprt needs exactly two entrants: the new version, then the old.');
  const elo0 = parseBetween('--elo0', values.elo0 ?? '0', -MAX_ELO, MAX_ELO);
  const elo1 = parseBetween('--elo1', values.elo1 ?? '30', -MAX_ELO, MAX_ELO);
  if (elo1 <= elo0) throw new UsageError(`--elo1 (${elo1}) must be above --elo0 (${elo0}).`);
  const alpha = parseBetween('--alpha', values.alpha ?? '0.05', 0, 0.5);
  return { elo0, elo1, alpha, beta: parseBetween('--beta', values.beta ?? '0.05', 0, 0.5) };
}

function parseReplays({ replay = [], out }: Flags<typeof OPTIONS>, entries: Entry[]): string[] {
  if (replay.length > 0 && out === undefined) throw new UsageError('--replay needs --out.');
  const unknown = replay.find((title) => !entries.some((entry) => isCalled(entry, title)));
  if (unknown === undefined) return replay;
  const meant = titleLike(entries, unknown);
  const hint = meant === undefined ? '' : ` Did you mean ${quoteTyped(meant)}?`;
  throw new UsageError(
    `--replay takes an entrant's name, and none is called ${quoteTyped(unknown)}.${hint}`,
  );
}

export function parseRequest(args: string[]): Request {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const entries: Entry[] = [
    ...positionals.map((command) => ({ command, folder: process.cwd() })),
    ...(values.roster === undefined ? [] : readRoster(values.roster, printMessage)),
  ];
  const { length } = entries;
  if (length < 2 || length > MAX_ENTRANTS || entries.some(({ command }) => !command.trim())) {
    const kinds = values.roster ? `, not ${length}` : ': levels, or commands in quotes';
    throw new UsageError(`Give from 2 to ${MAX_ENTRANTS} entrants${kinds}.`);
  }
  // Before any trial, in which the `python3` of an unquoted `python3 bot.py` would be blamed first.
  for (const word of positionals) if (!levelNamed(word)) refuseSlip(word);
  const sprt = parseSprt(values, length);
  return {
    terms: {
      entries,
      ids: [...entries.keys()],
      rules: parseRules(values.rules),
      games: parseGames(values.games ?? USUAL_GAMES[sprt ? 'sprt' : 'each'], MAX_GAMES),
      moveTimeMs: parseMoveTimeMs(values['move-time']),
      seed: parseSeed(values.seed),
      isContained: values.sandbox ?? false,
      isGauntlet: values.gauntlet ?? false,
      sprt,
    },
    isSeedGiven: values.seed !== undefined,
    threads: parseJobs(values.jobs, availableParallelism(), MAX_JOBS),
    out: values.out,
    replays: parseReplays(values, entries),
    json: values.json,
    save: values.save,
  };
}
