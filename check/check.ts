import type { Case } from './cases.js';
import { findProgram, programOf, whyUnstartable } from './client/command.js';
import { cannotStart } from './client/process.js';
import { seconds } from './conversation.js';
import { durationOf, judge, type Judged, type Outcome, type Runs } from './judge/verdicts.js';
import { PLANS } from './plans.js';
import { HAS_PROC, IS_LINUX, IS_WINDOWS } from './platform.js';
import { promptHint } from './report/hints.js';
import { hasTerminal } from './runner.js';
import { SetupError } from './setup-error.js';
import { runCases, type SuiteOptions } from './suite.js';

export interface CheckOptions extends SuiteOptions {
  readonly isStrict?: boolean;
}

export type Timing = Pick<CheckOptions, 'listenMs' | 'patienceMs' | 'startUpMs' | 'deadlineMs'>;

export const USUAL_SECONDS = { listen: 30, timeout: 10 };
export const USUAL_JOBS = 16;

export interface Checked {
  readonly cases: readonly Judged[];
  /** A sample of what the client showed its player. */
  readonly screen: readonly string[];
}

/** Why a case cannot be judged here, whatever the client does. */
function whyUnjudgeable({ name }: Case, { sandbox }: CheckOptions): string | undefined {
  if (name === 'sharesPort' && !HAS_PROC) return 'This can be judged only on Linux.';
  if (name !== 'destination' || sandbox) return undefined;
  return `This can be judged only ${IS_LINUX ? 'in the sandbox' : 'on Linux, in the sandbox'}.`;
}

/** Behind a shell, a terminal or a sandbox, a program that cannot start would look like a crash. */
export function assertStartable(options: CheckOptions): void {
  const { command, folder = '.', usesTerminal, sandbox } = options;
  const find = sandbox?.findProgram ?? findProgram;
  if (usesTerminal && !hasTerminal(find)) {
    throw new SetupError('A terminal needs Linux, and the program "script" of util-linux.');
  }
  const program = programOf(command, folder);
  if (IS_WINDOWS || program === undefined) return;
  const file = find(program, folder);
  const reason = file ? whyUnstartable(file) : `no such program${sandbox ? ' in the sandbox' : ''}`;
  if (reason) throw cannotStart(program, reason);
}

function screenIn(runs: Runs): readonly string[] {
  const all = [...runs.values()].flat().map(({ conversation }) => conversation);
  const looks = all
    .flatMap(({ entries }) => entries)
    .flatMap((entry) => (entry.kind === 'screen' ? [entry.lines] : []))
    .slice(-2);
  const [fullest = []] = looks.sort((a, b) => b.length - a.length);
  if (fullest.length > 0) return fullest;
  return (all.find(({ plan }) => plan === PLANS.opening) ?? all[0])?.output.split('\n') ?? [];
}

/** Checks a client. A case that no run could put to the test says why. */
export async function checkClient(options: CheckOptions): Promise<Checked> {
  const { cases, isStrict, deadlineMs = 0 } = options;
  assertStartable(options);
  const { runs, overdue } = await runCases({
    ...options,
    cases: cases.filter((one) => !whyUnjudgeable(one, options)),
  });
  const judged = judge(runs, isStrict);
  const outcomeOf = (one: Case): Outcome | undefined => {
    const found = judged.find(({ id }) => id === one.id);
    const cut = overdue.get(one.name);
    if (!cut || (found && 'evidence' in found)) {
      return found ? undefined : { verdict: 'note', reason: whyUnjudgeable(one, options) };
    }
    const reason = [`The deadline of ${seconds(deadlineMs)} passed first.`, promptHint(cut) ?? []];
    return { verdict: 'blocked', reason: reason.flat().join(' ') };
  };
  const others = cases.flatMap((one): Judged[] => {
    const outcome = outcomeOf(one);
    if (!outcome) return [];
    return [{ ...one, ...outcome, durationMs: durationOf({ ...one, ...outcome }, runs) }];
  });
  const kept = judged.filter(({ id }) => !others.some((other) => other.id === id));
  return { cases: [...kept, ...others].sort((a, b) => a.id - b.id), screen: screenIn(runs) };
}
