import { setMaxListeners } from 'node:events';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { CASES } from '../cases.js';
import { seconds } from '../conversation.js';
import { Gate } from '../gate.js';
import { runApart } from '../sandbox/apart.js';
import { SetupError } from '../setup-error.js';
import { BUILD_TIMEOUT_MS } from './intake/build.js';
import type { Override } from './intake/overrides.js';
import { versionOf } from './intake/submissions.js';
import type { Submission } from './intake/submission.js';
import { fingerprintOf, keep, recall } from './kept.js';
import type { Graded } from './mark.js';
import { copyFiles } from './output/copy.js';
import { Results } from './output/results.js';
import type { Rubric } from './rubric.js';
import type { Settings, TrialJob } from './trial.js';
import type { Trial } from './trial-result.js';

export interface ClassOptions {
  /** The folders that hold the submissions. */
  readonly folders: readonly string[];
  readonly out: string;
  readonly submissions: readonly Submission[];
  readonly overrides: ReadonlyMap<string, Override>;
  readonly rubric: Rubric;
  readonly settings: Settings;
  /** Whether the results get a copy of each submission's files. */
  readonly copiesFiles: boolean;
  /** The most submissions that are tried at once. */
  readonly jobs: number;
  /** Ends the trials that are under way. The files then show those that were finished. */
  readonly signal: AbortSignal;
  readonly onGraded: (graded: Graded, wasKept: boolean) => void;
  readonly warn: (message: string) => void;
}

const WORKER = new URL('worker.js', import.meta.url);
/** For unpacking and all else that has no limit of its own. */
const SPARE_MS = 120_000;
const WAITING: Trial = { failure: 'It has not been graded yet. Run the same command again.' };

async function tryApart({ name, parts }: Submission, options: ClassOptions): Promise<Trial> {
  const { folders, out, overrides, settings, signal } = options;
  const workshop = await realpath(await mkdtemp(join(tmpdir(), 'battleship-grade-')));
  const hidden = [...folders, out, homedir(), process.cwd()];
  const job: TrialJob = { parts, settings, override: overrides.get(name) ?? {}, workshop, hidden };
  const limitMs = (settings.deadlineMs ?? 0) + BUILD_TIMEOUT_MS + SPARE_MS;
  const overdue = AbortSignal.timeout(limitMs);
  try {
    signal.throwIfAborted();
    return await runApart<Trial>(WORKER, job, {
      isContained: settings.isContained,
      signal: AbortSignal.any([signal, overdue]),
    });
  } catch (error) {
    if (signal.aborted) return WAITING;
    if (overdue.aborted) return { failure: `It was stopped after ${seconds(limitMs)}.` };
    if (error instanceof SetupError) return { failure: error.message };
    throw error;
  } finally {
    // With no sandbox, a build may have left what we cannot remove.
    await rm(workshop, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Grades every submission. At any moment, the files in `out` show all that is known. */
export async function gradeClass(options: ClassOptions): Promise<Results> {
  const { out, overrides, rubric, settings, signal, onGraded, warn } = options;
  setMaxListeners(0, signal);
  const submissions = [];
  for (const submission of options.submissions) {
    // Its trial will say why it cannot be read.
    const digest = await versionOf(submission).catch(() => undefined);
    const fingerprint = fingerprintOf(
      digest,
      settings,
      overrides.get(submission.name) ?? {},
      CASES.length,
    );
    // The letter keeps a spreadsheet from taking it for a number.
    const files = `v${digest?.slice(0, 8) ?? ''}`;
    const trial = recall(out, submission.name, fingerprint) ?? WAITING;
    const isCopied = options.copiesFiles && !signal.aborted;
    const copy = isCopied ? await copyFiles(out, submission, files) : undefined;
    submissions.push({ ...submission, fingerprint, files, copy, trial });
  }
  const results = new Results(out, submissions, rubric, warn);
  results.writeAll();
  for (const { name, trial } of submissions)
    if (trial !== WAITING) onGraded(results.of(name), true);

  const gate = new Gate(options.jobs);
  await Promise.all(
    submissions
      .filter(({ trial }) => trial === WAITING)
      .map(async (one) => {
        const trial = await gate.together(() => tryApart(one, options));
        if (trial === WAITING) return;
        // One that was not run may have lacked a compiler, and is quick to try again.
        if (trial.cases) keep(out, one.name, one.fingerprint, trial);
        results.add(one.name, trial);
        onGraded(results.of(one.name), false);
      }),
  );
  results.writeAll();
  return results;
}
