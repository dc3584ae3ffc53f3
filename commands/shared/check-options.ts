import { isIPv4 } from 'node:net';
import { sep } from 'node:path';
import { parseArgs } from 'node:util';
import { CASES, type Case } from '../../check/cases.js';
import { USUAL_JOBS, USUAL_SECONDS, type CheckOptions, type Timing } from '../../check/check.js';
import { isMissingAddress } from '../../check/platform.js';
import { faultOfPattern, USUAL_INPUT } from '../../check/client/spelling.js';
import { rerunOf } from '../../check/report/rerun.js';
import { printable, quote } from '../../game/text.js';
import {
  parseArguments,
  parseChoice,
  parseDurationMs,
  parsePort,
  parseJobs,
  parseWhole,
  refuseExtra,
  UsageError,
} from './arguments.js';

const HELP = `Checks a client of the classic protocol against its rules.

  battleship check [options] [--] <command...>  start the client for each case
  battleship check --attach <address> <port>    judge a client that you start

The command gets a broadcast address and a UDP port as its last arguments, or in
place of {address} and {port}. Without --sandbox it runs with your own rights.
Options go before the command: all that follows it is the client's.

  --listen SECONDS    the client's listening window (30)
  --timeout SECONDS   how long it may take to answer, fire or exit
                      (10; attached, 60)
  --deadline SECONDS  how long the whole check may take (no limit)
  --strict            hold the client to the letter of the fixed rules
  --sandbox           contain it, on a network of its own (Linux, bubblewrap)
  --only IDS          run only these cases, as in 3,16-19
  --input PATTERN     how to type a cell ({cell}). For B10, {row} is B,
                      {column} 10, {row1} 2, {row0} 1 and {column0} 9;
                      \\n starts a new line
  --start-input TEXT  what to type when it starts, such as a name; \\n is Enter
  --tty               give it a terminal, and not pipes (Linux)
  --jobs N            the most clients that run at once (16)
  --player 1|2        with --attach: the client's role (whichever comes first)
  --json FILE         also write the verdicts as JSON
  --junit FILE        also write them as JUnit XML
  --list              list the cases

Exits with 0 if no case fails or is blocked, 1 if one does or is, and 2 if the
check cannot be run.`;

const OPTIONS = {
  list: { type: 'boolean' },
  attach: { type: 'boolean' },
  listen: { type: 'string' },
  timeout: { type: 'string' },
  deadline: { type: 'string' },
  strict: { type: 'boolean' },
  sandbox: { type: 'boolean' },
  tty: { type: 'boolean' },
  'start-input': { type: 'string' },
  only: { type: 'string' },
  input: { type: 'string' },
  jobs: { type: 'string' },
  player: { type: 'string' },
  json: { type: 'string' },
  junit: { type: 'string' },
} as const;

const SUITE_ONLY = [
  'listen',
  'only',
  'input',
  'jobs',
  'deadline',
  'sandbox',
  'tty',
  'start-input',
] as const;

export interface Reports {
  readonly json?: string;
  readonly junit?: string;
}

export interface SuiteRequest extends Reports, CheckOptions {
  readonly mode: 'suite';
  readonly isContained: boolean;
  /** The command line that runs one case alone. */
  readonly rerun: (id: number) => string;
}

export interface AttachRequest extends Reports {
  readonly mode: 'attach';
  readonly address: string;
  readonly port: number;
  readonly player?: 1 | 2;
  readonly patienceMs: number;
  readonly isStrict?: boolean;
}

function parseCases(text: string | undefined): readonly Case[] {
  if (text === undefined) return CASES;
  const ranges = text.split(',').map((part) => {
    const [first = '', last = first] = part.trim().split(/-(.*)/);
    const from = parseWhole('A case in --only', first, 1, CASES.length);
    return { from, to: parseWhole('The end of a range in --only', last, from, CASES.length) };
  });
  return CASES.filter(({ id }) => ranges.some(({ from, to }) => id >= from && id <= to));
}

function parseInput(pattern = USUAL_INPUT): string {
  const fault = faultOfPattern(pattern);
  if (fault) throw new UsageError(`--input ${printable(fault)}`);
  return pattern;
}

/** The limits of time that `check` and `grade` share. */
export function parseTiming(values: {
  listen?: string;
  timeout?: string;
  deadline?: string;
}): Timing {
  const {
    listen = `${USUAL_SECONDS.listen}`,
    timeout = `${USUAL_SECONDS.timeout}`,
    deadline,
  } = values;
  const patienceMs = parseDurationMs('--timeout', timeout, 'refused');
  return {
    listenMs: parseDurationMs('--listen', listen, 'refused'),
    patienceMs,
    startUpMs: 2 * patienceMs,
    deadlineMs:
      deadline === undefined ? undefined : parseDurationMs('--deadline', deadline, 'refused'),
  };
}

/** This program, as the user can start it again. */
function ownCommand(): string[] {
  const script = process.argv[1] ?? '';
  return script.endsWith('.js')
    ? ['node', script.replace(`${process.cwd()}${sep}`, '')]
    : ['battleship'];
}

/** Our own arguments, and the client's command. PowerShell swallows the `--` between them. */
function splitOffCommand(args: string[]): [string[], string[]] {
  const dashes = args.indexOf('--');
  if (dashes >= 0) return [args.slice(0, dashes), args.slice(dashes + 1)];
  const { values, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const start = tokens.find(({ kind }) => kind === 'positional')?.index;
  return values.attach || start === undefined
    ? [args, []]
    : [args.slice(0, start), args.slice(start)];
}

export function parseRequest(args: string[]): SuiteRequest | AttachRequest | 'list' {
  const [own, command] = splitOffCommand(args);
  // An empty start input is the Enter key.
  const words = own.map((word, at) =>
    word === '' && own[at - 1] === '--start-input' ? '\\n' : word,
  );
  const { values, positionals } = parseArguments(words, OPTIONS, () => HELP);
  const { json, junit, strict: isStrict } = values;
  if (values.list) return 'list';

  if (values.attach) {
    const [address, port, ...extra] = positionals;
    const misfit = SUITE_ONLY.find((name) => values[name]);
    if (misfit) throw new UsageError(`--${misfit} does not go with --attach.`);
    refuseExtra([...extra, ...command]);
    if (address === undefined) throw new UsageError('--attach needs an address and a port.');
    if (!isIPv4(address)) throw new UsageError(`${quote(address)} is not an IPv4 address.`);
    if (isMissingAddress(address)) {
      throw new UsageError(
        `macOS has no ${address}. Use your network's broadcast address, or 127.0.0.1 with --player 2.`,
      );
    }
    const patienceMs = parseDurationMs('--timeout', values.timeout ?? '60', 'refused');
    const role = values.player && parseChoice('--player', values.player, ['1', '2']);
    const player = role ? (role === '1' ? 1 : 2) : undefined;
    return {
      mode: 'attach',
      address,
      port: parsePort(port),
      player,
      patienceMs,
      isStrict,
      json,
      junit,
    };
  }

  if (!command[0]) throw new UsageError("Give the client's command after --.");
  if (values.player) throw new UsageError('--player goes with --attach.');
  refuseExtra(positionals);
  const options: CheckOptions = {
    command,
    cases: parseCases(values.only),
    ...parseTiming(values),
    input: parseInput(values.input),
    startInput: values['start-input'],
    usesTerminal: values.tty,
    isStrict,
    jobs: parseJobs(values.jobs, USUAL_JOBS, 100),
  };
  const isContained = values.sandbox ?? false;
  const rerun = rerunOf(ownCommand(), options, isContained);
  return { mode: 'suite', ...options, isContained, json, junit, rerun };
}
