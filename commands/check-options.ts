import { isIPv4 } from 'node:net';
import { sep } from 'node:path';
import { parseArgs } from 'node:util';
import { CASES, type Case } from '../check/cases.js';
import { isMissingAddress, shellWord } from '../check/play/platform.js';
import { spellCell, USUAL_INPUT } from '../check/spelling.js';
import type { SuiteOptions } from '../check/suite.js';
import { printable, quote } from '../game/text.js';
import {
  parseArguments,
  parseChoice,
  parseDurationMs,
  parsePort,
  parseWhole,
  refuseExtra,
  UsageError,
} from './arguments.js';

const HELP = `Checks a client of the classic protocol against its rules.

  battleship check [options] [--] <command...>  start the client for each case
  battleship check --attach <address> <port>    judge one game of a client run by hand

The command gets a broadcast address and a UDP port as its last arguments, or in
place of {address} and {port}. It runs with your own rights: there is no sandbox.
Options go before the command: all that follows it is the client's.

  --listen SECONDS    the client's listening window (30)
  --timeout SECONDS   how long it may take to answer, fire or exit (10; attached, 60)
  --only IDS          run only these cases, as in 3,16-19
  --input PATTERN     how to type a cell ({cell}). For B10, {row} is B, {column} 10,
                      {row1} 2, {row0} 1 and {column0} 9; \\n starts a new line
  --jobs N            the most clients that run at once (16)
  --player 1|2        with --attach: the client's role (whichever comes first)
  --json FILE         also write the verdicts as JSON
  --junit FILE        also write them as JUnit XML
  --list              list the cases

Exits with 0 if no case fails, 1 if one does, and 2 if the check cannot be run.`;

const OPTIONS = {
  list: { type: 'boolean' },
  attach: { type: 'boolean' },
  listen: { type: 'string' },
  timeout: { type: 'string' },
  only: { type: 'string' },
  input: { type: 'string' },
  jobs: { type: 'string' },
  player: { type: 'string' },
  json: { type: 'string' },
  junit: { type: 'string' },
} as const;

export interface Reports {
  readonly json?: string;
  readonly junit?: string;
}

export interface SuiteRequest extends Reports, SuiteOptions {
  readonly mode: 'suite';
  /** The command line that runs one case alone. */
  readonly rerun: (id: number) => string;
}

export interface AttachRequest extends Reports {
  readonly mode: 'attach';
  readonly address: string;
  readonly port: number;
  readonly player?: 1 | 2;
  readonly patienceMs: number;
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
  const sample = spellCell(pattern, 'B2');
  const unknown = /\{\w*\}/.exec(sample)?.[0];
  if (unknown) throw new UsageError(`--input has no field ${quote(unknown)}.`);
  if (['B3', 'C2'].every((cell) => spellCell(pattern, cell) !== sample)) return pattern;
  throw new UsageError('--input must hold {cell}, or a field each for the row and the column.');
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
  const { values, positionals } = parseArguments(own, OPTIONS, () => HELP);
  const { json, junit } = values;
  if (values.list) return 'list';
  const timeout = values.timeout ?? (values.attach ? '60' : '10');
  const patienceMs = parseDurationMs('--timeout', timeout, 'refused');

  if (values.attach) {
    const [address, port, ...extra] = positionals;
    const misfit = (['listen', 'only', 'input', 'jobs'] as const).find((name) => values[name]);
    if (misfit) throw new UsageError(`--${misfit} does not go with --attach.`);
    refuseExtra([...extra, ...command]);
    if (address === undefined) throw new UsageError('--attach needs an address and a port.');
    if (!isIPv4(address)) throw new UsageError(`${quote(address)} is not an IPv4 address.`);
    if (isMissingAddress(address)) {
      throw new UsageError(
        `macOS has no ${address}. Use your network's broadcast address, or 127.0.0.1 with --player 2.`,
      );
    }
    const role = values.player && parseChoice('--player', values.player, ['1', '2']);
    const player = role ? (role === '1' ? 1 : 2) : undefined;
    return { mode: 'attach', address, port: parsePort(port), player, patienceMs, json, junit };
  }

  if (!command[0]) throw new UsageError("Give the client's command after --.");
  if (values.player) throw new UsageError('--player goes with --attach.');
  refuseExtra(positionals);
  const kept = (['listen', 'timeout', 'input'] as const).flatMap((name) =>
    values[name] ? [`--${name}`, values[name]] : [],
  );
  return {
    mode: 'suite',
    command,
    cases: parseCases(values.only),
    listenMs: parseDurationMs('--listen', values.listen ?? '30', 'refused'),
    patienceMs,
    startUpMs: 2 * patienceMs,
    input: parseInput(values.input),
    jobs: parseWhole('--jobs', values.jobs ?? '16', 1, 100),
    json,
    junit,
    rerun: (id) =>
      [...ownCommand(), 'check', ...kept, '--only', `${id}`, '--', ...command]
        .map((word) => shellWord(word.replace(/\p{Cc}/gu, printable)))
        .join(' '),
  };
}
