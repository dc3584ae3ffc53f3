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
import { digestOf, type Submission } from './intake/submissions.js';
import { fingerprintOf, keep, recall } from './kept.js';
import { markOf, type Graded } from './mark.js';
import { writeClassFiles, writeOwnFiles } from './output/files.js';
import type { Rubric } from './rubric.js';
import type { Settings, Trial, TrialJob } from './trial.js';

export interface ClassOptions {
  readonly folder: string;
  readonly out: string;
  readonly submissions: readonly Submission[];
  readonly overrides: ReadonlyMap<string, Override>;
  readonly rubric: Rubric;
  readonly settings: Settings;
  /** The most submissions that are tried at once. */
  readonly jobs: number;
  /** Ends the trials that are under way. The files then show those that were finished. */
  readonly signal: AbortSignal;
  readonly onGraded: (graded: Graded, wasKept: boolean) => void;
}

const WORKER = new URL('worker.js', import.meta.url);
/** For unpacking and all else that has no limit of its own. */
const SPARE_MS = 120_000;
const WAITING: Trial = { failure: 'It has not been graded yet. Run the same command again.' };

async function tryApart({ name, path }: Submission, options: ClassOptions): Promise<Trial> {
  const { folder, out, overrides, settings, signal } = options;
  const workshop = await realpath(await mkdtemp(join(tmpdir(), 'battleship-grade-')));
  const hidden = [folder, out, homedir(), process.cwd()];
  const job: TrialJob = { path, settings, override: overrides.get(name) ?? {}, workshop, hidden };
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
export async function gradeClass(options: ClassOptions): Promise<Graded[]> {
  const { out, submissions, overrides, rubric, settings, signal, onGraded } = options;
  setMaxListeners(0, signal);
  const results = new Map<string, Graded>();
  const record = (name: string, trial: Trial): Graded => {
    const graded = { ...trial, name, mark: markOf(trial, rubric) };
    results.set(name, graded);
    writeOwnFiles(out, graded);
    return graded;
  };
  const summarise = (): void => writeClassFiles(out, [...results.values()], rubric);

  const due: (Submission & { fingerprint: string })[] = [];
  for (const submission of submissions) {
    const { name, path } = submission;
    // Its trial will say why it cannot be read.
    const digest = await digestOf(path).catch(() => undefined);
    const fingerprint = fingerprintOf(digest, settings, overrides.get(name) ?? {}, CASES.length);
    const kept = recall(out, name, fingerprint);
    const graded = record(name, kept ?? WAITING);
    if (kept) onGraded(graded, true);
    else due.push({ ...submission, fingerprint });
  }
  summarise();

  const gate = new Gate(options.jobs);
  await Promise.all(
    due.map(async (one) => {
      const trial = await gate.together(() => tryApart(one, options));
      if (trial === WAITING) return;
      // One that was not run may have lacked a compiler, and is quick to try again.
      if (trial.cases) keep(out, one.name, one.fingerprint, trial);
      onGraded(record(one.name, trial), false);
      summarise();
    }),
  );
  return [...results.values()];
}
