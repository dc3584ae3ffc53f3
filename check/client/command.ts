// From the command that a person gave to the words that are run.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { quote } from '../../game/text.js';
import type { Endpoint } from '../../machines/services.js';
import { lineAsWords, orElse, shellWord } from '../platform.js';

const PLACEHOLDER = /\{(address|port)\}/;
export const TERMINAL = { rows: 60, cols: 160 };

export function isFile(path: string): boolean {
  return orElse(() => statSync(path).isFile(), false);
}

/** A command that is one word with spaces or quotes in it is a line for the shell, unless it names a file. */
export function isShellLine([word = '', ...rest]: readonly string[], folder: string): boolean {
  return rest.length === 0 && /[\s'"]/.test(word) && !isFile(resolve(folder, word));
}

/** Fills `{address}` and `{port}` in, or appends the two if the command has neither. */
export function fillCommand(command: readonly string[], { host, port }: Endpoint): string[] {
  if (!command.some((word) => PLACEHOLDER.test(word))) return [...command, host, String(port)];
  return command.map((word) => word.replaceAll('{address}', host).replaceAll('{port}', `${port}`));
}

export function clientWords(command: readonly string[], given: Endpoint, folder: string): string[] {
  const words = fillCommand(command, given);
  return isShellLine(command, folder) ? lineAsWords(words.join(' ')) : words;
}

/** Runs `words` on a pseudo-terminal. Its echo is off, so that all output is the program's own. */
export function inTerminal(words: readonly string[]): string[] {
  const size = `stty -echo rows ${TERMINAL.rows} cols ${TERMINAL.cols}`;
  const line = `${size}; exec ${words.map(shellWord).join(' ')}`;
  return ['env', 'SHELL=/bin/sh', 'TERM=xterm', 'script', '-qefc', line, '/dev/null'];
}

/** The file that a shell in `folder` would run for `program`. */
export function findProgram(
  program: string,
  folder = '.',
  path = process.env.PATH ?? '',
): string | undefined {
  const places = program.includes('/') ? [''] : path.split(delimiter);
  return places.map((place) => resolve(folder, place, program)).find(isFile);
}

function firstLine(file: string): string {
  const start = Buffer.alloc(256);
  const descriptor = openSync(file, 'r');
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString('utf8', 0, length).split('\n')[0] ?? '';
}

/** Why this file cannot be run, if that shows beforehand. The system would say "no such file". */
export function whyUnstartable(file: string): string | undefined {
  const line = orElse(() => firstLine(file), '');
  const interpreter = /^#!\s*(\S+)/.exec(line)?.[1];
  if (interpreter && line.endsWith('\r')) {
    return 'the script has Windows (CRLF) line ends. Save it with LF, or name its interpreter first';
  }
  if (interpreter && !isFile(interpreter))
    return `its interpreter ${quote(interpreter)} is missing`;
  return statSync(file).mode & 0o111 ? undefined : 'not executable';
}

/** The program that a command starts, unless that is for a shell to work out. */
export function programOf(command: readonly string[], folder: string): string | undefined {
  const [word = ''] = command;
  if (!isShellLine(command, folder)) return word;
  const first = /^([\w./+-]+) [^;&|]*$/.exec(word.trim())?.[1];
  return first === 'exec' ? undefined : first;
}
