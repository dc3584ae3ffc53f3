import { printable } from '../game/text.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { EXIT, Stop } from './arguments.js';

/** A command that another asks for, as the menu does. */
export interface Sequel {
  readonly args: readonly string[];
  readonly isFromMenu?: boolean;
  /** For `review`: the game just played, which may not have been kept. */
  readonly game?: RecordedGame;
  /** For `menu`: why the last command failed. */
  readonly notice?: string;
}

/** An exit code, or what to run next. */
export type Outcome = number | Sequel;

export type Command = (args: string[], origin?: Sequel) => Promise<Outcome>;

const releases: (() => void)[] = [];

/** For what lasts from one command to its sequel, and would keep the process alive after the last. */
export function releaseAtEnd(release: () => void): void {
  releases.push(release);
}

const warnings = new Set<string>();

/** Says it once, when the screen is free. */
export function warnAtExit(text: string): void {
  if (warnings.size === 0) process.once('exit', () => console.error([...warnings].join('\n')));
  warnings.add(text);
}

function crash(error: unknown): never {
  // Printed last, after the terminal has been put back.
  process.once('exit', () => console.error(`Internal error: ${printable(String(error))}`));
  process.exit(EXIT.failure);
}

/** Runs a program's command on its arguments. Whatever goes wrong, no stack trace is shown. */
export async function main(command: Command): Promise<void> {
  process.on('uncaughtException', crash);
  // The reader of a pipe has left, as `head` does. Nobody is there to tell.
  process.stdout.on('error', () => process.exit(EXIT.failure));
  process.stderr.on('error', () => undefined);
  try {
    let outcome = await command(process.argv.slice(2));
    while (typeof outcome !== 'number') outcome = await command([...outcome.args], outcome);
    process.exitCode = outcome;
  } catch (error) {
    if (!(error instanceof Stop)) crash(error);
    console[error.exitCode === EXIT.ok ? 'log' : 'error'](error.message);
    process.exitCode = error.exitCode;
  } finally {
    for (const release of releases) release();
  }
}
