import { availableParallelism, totalmem } from 'node:os';
import type { Settings } from '../../check/grade/trial.js';
import { parseArguments, parseWhole, refuseExtra, UsageError } from './arguments.js';
import { parseTiming } from './check-options.js';

const HELP = `Grades a class's clients of the classic protocol.

  battleship grade <folder> --out <folder>

Each ZIP or subfolder is one submission. It is built and checked in a sandbox.
The results are marks.csv, index.html, and feedback.md and results.json for each.
Run again, it redoes only what is new, changed or unfinished.

  --out FOLDER        where the results go
  --commands FILE     how to build and run some of them, as CSV with the columns
                      submission,build,run,input,start_input
  --rubric FILE       what each case costs
  --print-rubric      print the rubric, to be edited
  --listen SECONDS    the listening window that was asked for (30)
  --timeout SECONDS   how long a client may take to answer, fire or exit (10)
  --deadline SECONDS  how long one submission's check may take (600)
  --strict            hold the clients to the letter of the fixed rules
  --jobs N            the most submissions at once (three for each core)
  --no-sandbox        run them with your own rights, on your own network

Exits with 0 if all are marked, 1 if a person must look at some, and 2 if
grading cannot be done.`;

const OPTIONS = {
  out: { type: 'string' },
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

/** Most of a check is waiting. */
const JOBS_A_CORE = 3;
/** Sixteen small JVMs. */
const BYTES_A_JOB = 2 ** 30;
const MAX_JOBS = 100;

export interface GradeRequest {
  readonly mode: 'grade';
  readonly folder: string;
  readonly out: string;
  readonly commands?: string;
  readonly rubric?: string;
  readonly settings: Settings;
  readonly jobs: number;
}

export function parseGradeRequest(
  args: string[],
): GradeRequest | { mode: 'printRubric'; rubric?: string } {
  const { values, positionals } = parseArguments(args, OPTIONS, () => HELP);
  const { out, commands, rubric } = values;
  if (values['print-rubric']) return { mode: 'printRubric', rubric };
  const [folder, ...extra] = positionals;
  refuseExtra(extra);
  if (!folder) throw new UsageError('Give the folder of submissions.');
  if (!out) throw new UsageError('Give a folder for the results with --out.');
  const usualJobs = Math.min(
    MAX_JOBS,
    JOBS_A_CORE * availableParallelism(),
    Math.ceil(totalmem() / BYTES_A_JOB / 2),
  );
  return {
    mode: 'grade',
    folder,
    out,
    commands,
    rubric,
    settings: {
      ...parseTiming({ deadline: '600', ...values }),
      isStrict: values.strict ?? false,
      isContained: !values['no-sandbox'],
    },
    jobs: parseWhole('--jobs', values.jobs ?? `${usualJobs}`, 1, MAX_JOBS),
  };
}
