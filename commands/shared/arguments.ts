import { createRequire } from 'node:module';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { required } from '../../game/result.js';
import { RULEBOOK, rulesNamed, type Rules } from '../../game/rules.js';
import { ALL_LEVELS, type AnyLevel } from '../../game/strategies/levels.js';
import { quote } from '../../game/text.js';
import { causeOf, codeOf } from '../../machines/failure.js';

export const EXIT = { ok: 0, failure: 1, usage: 2 } as const;

/** Ends a command early, through no bug of ours. `main` prints the message and exits with the code. */
export class Stop extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failure,
  ) {
    super(message);
  }
}

export class UsageError extends Stop {
  constructor(message: string) {
    super(`${message} See --help.`, EXIT.usage);
  }
}

/** Throws a system error as a sentence, such as "Cannot read a.txt: permission denied." */
export function cannot(action: string, error: unknown): never {
  throw new Stop(`Cannot ${action}: ${causeOf(codeOf(error))}.`);
}

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Known extends Options> = ReturnType<
  typeof parseArgs<{ options: Known; allowPositionals: true }>
>;

/** The values that were given for these options. */
export type Flags<Known extends Options> = Parsed<Known>['values'];

/** The options that all three programs have. */
export const COMMON_OPTIONS = {
  version: { type: 'boolean', short: 'v' },
  inspect: { type: 'boolean' },
  trace: { type: 'string' },
} as const;

export const COMMON_USAGE = `\
  --inspect          watch the statecharts live, in a browser
  --trace FILE       record all network traffic as JSON lines
  --help, --version`;

/** `parseArgs`, with errors that a player can act on. It also answers `--help` and `--version`. */
export function parseArguments<const Known extends Options>(
  args: string[],
  known: Known,
  usage: () => string,
): Parsed<Known> {
  const options: Options = { ...known, help: { type: 'boolean', short: 'h' } };
  const { tokens, ...parsed } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const type = Object.hasOwn(options, token.name) ? options[token.name]?.type : undefined;
    if (!type) throw new UsageError(`Unknown option ${quote(token.rawName)}.`);
    if (type === 'boolean' && token.value !== undefined) {
      throw new UsageError(`${token.rawName} takes no value.`);
    }
    if (
      type === 'string' &&
      (!token.value || (!token.inlineValue && token.value.startsWith('--')))
    ) {
      throw new UsageError(`${token.rawName} needs a value.`);
    }
  }
  if (parsed.values.help) throw new Stop(usage(), EXIT.ok);
  if (!parsed.values.version) return parsed as Parsed<Known>;
  const { version } = createRequire(import.meta.url)('../../../package.json') as {
    version: string;
  };
  throw new Stop(version, EXIT.ok);
}

export function refuseExtra(extra: readonly string[]): void {
  if (extra[0] !== undefined) throw new UsageError(`Unexpected argument ${quote(extra[0])}.`);
}

export function parseWhole(name: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(
    `${name} must be a whole number from ${least} to ${most}, not ${quote(text)}.`,
  );
}

/** `least` is 0 where the system may choose the port. */
export function parsePort(text: string | undefined, least: 0 | 1 = 1): number {
  if (text === undefined) throw new UsageError('The port is missing: give it after the address.');
  return parseWhole('The port', text, least, 65_535);
}

/** With no `--seed`, one that nobody could guess. */
export function parseSeed(text: string | undefined): number {
  if (text === undefined) return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return parseWhole('--seed', text, 0, Number.MAX_SAFE_INTEGER);
}

// Well within what a timer can hold, which is about 24 days.
const MAX_SECONDS = 1_000_000;

/** Reads seconds, fractions allowed, and returns milliseconds. */
export function parseDurationMs(name: string, text: string, zero: 'allowed' | 'refused'): number {
  const seconds = /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
  if (seconds <= MAX_SECONDS && (seconds > 0 || zero === 'allowed'))
    return Math.ceil(seconds * 1000);
  const range = `${zero === 'allowed' ? 'from 0 to' : 'above 0, up to'} ${MAX_SECONDS}`;
  throw new UsageError(`${name} must be a number of seconds ${range}, not ${quote(text)}.`);
}

export function parseChoice<Choice extends string>(
  name: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((known) => known.toLowerCase() === text.toLowerCase());
  if (choice) return choice;
  throw new UsageError(`${name} must be one of ${choices.join(', ')}, not ${quote(text)}.`);
}

export function parseRules(text: string): Rules {
  const name = parseChoice(
    '--rules',
    text,
    RULEBOOK.map((rules) => rules.name),
  );
  return required(rulesNamed(name));
}

export function parseLevel(text: string): AnyLevel {
  return parseChoice('--level', text, ALL_LEVELS);
}

const MAX_GAMES = 10_000;

export function parseGames(text = '1', most = MAX_GAMES): number {
  return parseWhole('--games', text, 1, most);
}

export function parseJobs(text: string | undefined, usual: number, most: number): number {
  return parseWhole('--jobs', text ?? `${usual}`, 1, most);
}

export function parseMoveTimeMs(text: string): number {
  return parseDurationMs('--move-time', text, 'refused');
}
