// A command that the shell cannot start is a slip of the hand, and no entrant.
import { spawnSync } from 'node:child_process';
import { findProgram, whyUnstartable } from '../../check/client/command.js';
import { IS_WINDOWS } from '../../check/platform.js';
import { UNSTARTED } from '../../io/processes/bot.js';
import type { Stop } from '../shared/arguments.js';
import { cannotStart, slipIn } from '../shared/bot-command.js';

function hasBadSyntax(command: string): boolean {
  return !IS_WINDOWS && spawnSync('/bin/sh', ['-n', '-c', command]).status !== 0;
}

function causeOf(command: string, logged?: string): string {
  const [program = ''] = command.trim().split(/\s+/);
  const file = findProgram(program);
  const shellSaid = logged?.replace(/^\S*sh: (line )?\d+: /, '');
  return (file ? whyUnstartable(file) : slipIn(program)) ?? shellSaid ?? 'the shell cannot run it';
}

/** The error for a command that failed its trial with this fault and log, if it never started. */
export function startError(
  command: string,
  fault: string,
  log: readonly string[],
): Stop | undefined {
  if (!fault.startsWith(UNSTARTED) && !hasBadSyntax(command)) return undefined;
  return cannotStart(command, causeOf(command, log.at(-1)));
}
