// Slips of the hand in a bot's command, which show before it is run.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import { quoteTyped, sentence } from '../../game/text.js';
import { EXIT, Stop } from './arguments.js';

const MOST_TYPOS = 2;

/** Whether so many changes of one letter turn one word into the other. */
function isNear(one: string, other: string, changes: number): boolean {
  if (changes < 0 || !one || !other) return one.length + other.length <= changes;
  const [rest, otherRest] = [one.slice(1), other.slice(1)];
  if (one[0] === other[0]) return isNear(rest, otherRest, changes);
  return (
    isNear(rest, otherRest, changes - 1) ||
    isNear(rest, other, changes - 1) ||
    isNear(one, otherRest, changes - 1)
  );
}

/** What was meant by a word that names no program. `levelFlag` is what must precede a level. */
export function slipIn(word: string, levelFlag = '', cwd = '.'): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  if (!/^[\w.+-]+$/.test(word) || folders.some((folder) => existsSync(join(folder, word))))
    return undefined;
  if (existsSync(join(cwd, word)))
    return 'a file needs its interpreter or its path, in quotes, as in "python3 bot.py" or "./bot"';
  const meant = ALL_LEVELS.find((level) => isNear(word.toLowerCase(), level, MOST_TYPOS));
  return meant && `no program has that name; did you mean ${levelFlag}${meant}?`;
}

export function cannotStart(command: string, cause: string, exitCode: number = EXIT.usage): Stop {
  return new Stop(sentence(`Cannot start ${quoteTyped(command)}: ${cause}`), exitCode);
}

/** Windows finds programs by other rules, so there the shell must tell. */
export function refuseSlip(command: string, levelFlag = '', exitCode: number = EXIT.usage): void {
  const slip = process.platform === 'win32' ? undefined : slipIn(command, levelFlag);
  if (slip) throw cannotStart(command, slip, exitCode);
}

/** The value of `--bot`. Its commands are released with exit code 1 for a bot that cannot start. */
export function parseBot(command: string): string {
  refuseSlip(command, '--level ', EXIT.failure);
  return command;
}
