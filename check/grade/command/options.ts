import { availableParallelism, totalmem } from 'node:os';
import type { Settings } from '../trial.js';

export const HELP = `Grades a class's clients of the classic protocol.

  battleship grade <download or folder> --out <folder> [--gradebook FILE]
  battleship grade --one <ZIP or folder>

It takes the ZIP from Canvas, Moodle or Blackboard, or a folder of submissions.
Each is built and checked in a sandbox. Read index.html, type your own marks and
comments into worksheet.csv, and run it again: it redoes only what has changed.

  --out FOLDER        where the results go
  --gradebook FILE    the platform's exported CSV, to fill in as gradebook.csv
  --column NAME       which of its columns takes the marks
  --one               grade one project, and print its mark and its feedback
  --commands FILE     how to build and run some of them, as CSV with the columns
                      submission,build,run,input,start_input
  --rubric FILE       what each case costs
  --print-rubric      print the rubric, to be edited
  --listen SECONDS    the listening window that was asked for (30)
  --timeout SECONDS   how long a client may take to answer, fire or exit (10)
  --deadline SECONDS  how long one submission's check may take (600)
  --strict            hold the clients to the letter of the fixed rules
  --jobs N            the most submissions at once (three a core, and at most
                      one for each 2 GB)
  --no-sandbox        run them with your own rights, on your own network

Exits with 0 if all are marked, 1 if a person must look at some, and 2 if
grading cannot be done.`;

export const OPTIONS = {
  out: { type: 'string' },
  gradebook: { type: 'string' },
  column: { type: 'string' },
  one: { type: 'boolean' },
  commands: { type: 'string' },
  rubric: { type: 'string' },
  'print-rubric': { type: 'boolean' },
  listen: { type: 'string' },
  timeout: { type: 'string' },
  deadline: { type: 'string' },
  strict: { type: 'boolean' },
  jobs: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
} as const;

export const USUAL_DEADLINE_SECONDS = 600;
export const MAX_JOBS = 100;
/** Most of a check is waiting. */
const JOBS_A_CORE = 3;
/** Sixteen small JVMs. */
const BYTES_A_JOB = 2 ** 30;

export function usualJobs(): number {
  return Math.min(
    MAX_JOBS,
    JOBS_A_CORE * availableParallelism(),
    Math.ceil(totalmem() / BYTES_A_JOB / 2),
  );
}

export interface GradeRequest {
  /** A download or a folder of submissions or, with `one`, a single project. */
  readonly source: string;
  readonly one?: boolean;
  readonly out?: string;
  readonly gradebook?: string;
  readonly column?: string;
  readonly commands?: string;
  readonly rubric?: string;
  readonly settings: Settings;
  readonly jobs: number;
}

/** What is wrong with the way in which the options go together. */
export function faultOf({ source, one, out, gradebook, column }: GradeRequest): string | undefined {
  if (!source)
    return one
      ? "Give the project's ZIP or folder."
      : 'Give the download, or the folder of submissions.';
  if (!out && !one) return 'Give a folder for the results with --out.';
  if (gradebook && one) return '--gradebook does not go with --one.';
  return column && !gradebook ? '--column goes with --gradebook.' : undefined;
}
