// A command that the shell cannot start is a slip of the hand, and no entrant.
import { spawnSync } from 'node:child_process';
import { findProgram, whyUnstartable } from '../../check/client/command.js';
import { IS_WINDOWS } from '../../check/platform.js';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import { UNSTARTED } from '../../io/processes/bot.js';
import { slipIn } from '../shared/bot-command.js';
import type { Entry } from './roster.js';

function hasBadSyntax(command: string): boolean {
  return !IS_WINDOWS && spawnSync('/bin/sh', ['-n', '-c', command]).status !== 0;
}

function hintFor({ command, folder }: Entry): string | undefined {
  const [program = '', ...rest] = command.trim().split(/\s+/);
  const file = findProgram(program, folder);
  if (file) return whyUnstartable(file);
  const mayMeanLevel = rest.length === 0 && /^[a-z]+$/i.test(program);
  const levels = `no program has that name, and the levels are ${ALL_LEVELS.join(', ')}`;
  return slipIn(program, '', folder) ?? (mayMeanLevel ? levels : undefined);
}

/** The cause, if an entrant that failed its trial with this fault and log never started. */
export function whyUnstarted(
  entry: Entry,
  fault: string,
  log: readonly string[],
): string | undefined {
  if (!fault.startsWith(UNSTARTED) && !hasBadSyntax(entry.command)) return undefined;
  const shellSaid = log.at(-1)?.replace(/^\S*sh: (line )?\d+: /, '');
  return hintFor(entry) ?? shellSaid ?? 'the shell cannot run it';
}
