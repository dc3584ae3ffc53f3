import { printable } from '../../game/text.js';
import { printMessage } from '../../io/terminal/print.js';
import { EXIT, Stop } from './arguments.js';

/** It returns an exit code. */
export type Command = (args: string[]) => Promise<number>;

const warnings = new Set<string>();

/** Says it once, when the screen is free. */
export function warnAtExit(text: string): void {
  if (warnings.size === 0) process.once('exit', () => printMessage([...warnings].join('\n')));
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
    process.exitCode = await command(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Stop)) crash(error);
    if (error.exitCode === EXIT.ok) console.log(error.message);
    else printMessage(error.message);
    process.exitCode = error.exitCode;
  }
}
