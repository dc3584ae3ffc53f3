// A command that the shell cannot start is a slip of the hand, and no entrant.
import { spawnSync } from 'node:child_process';
import { findProgram, isFile, whyUnstartable } from '../../check/client/command.js';
import { IS_WINDOWS } from '../../check/platform.js';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import { quote, sentence } from '../../game/text.js';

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

function hasBadSyntax(command: string): boolean {
  return !IS_WINDOWS && spawnSync('/bin/sh', ['-n', '-c', command]).status !== 0;
}

function causeOf(command: string, logged?: string): string {
  const [program = '', ...others] = command.trim().split(/\s+/);
  const file = findProgram(program);
  const meant = ALL_LEVELS.find((level) => isNear(program.toLowerCase(), level, MOST_TYPOS));
  if (!file && meant && others.length === 0)
    return `no level or program has that name; did you mean ${meant}?`;
  if (!file && isFile(program))
    return 'a file needs its interpreter or its path, in quotes, as in "python3 bot.py" or "./bot"';
  const shellSaid = logged?.replace(/^\S*sh: (line )?\d+: /, '');
  return (file && whyUnstartable(file)) ?? shellSaid ?? 'the shell cannot run it';
}

/** The error for a command that failed its trial with this fault and log, if it never started. */
export function startError(
  command: string,
  fault: string,
  log: readonly string[],
): string | undefined {
  const isUnstarted =
    /^(exited with 12[67]|could not be started)/.test(fault) ||
    (fault.startsWith('exited') && hasBadSyntax(command));
  if (!isUnstarted) return undefined;
  return sentence(`Cannot start ${quote(command)}: ${causeOf(command, log.at(-1))}`);
}
