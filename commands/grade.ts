import { grade } from '../check/grade/command/grade.js';
import {
  faultOf,
  HELP,
  MAX_JOBS,
  OPTIONS,
  USUAL_DEADLINE_SECONDS,
  usualJobs,
  type GradeRequest,
} from '../check/grade/command/options.js';
import { formatRubric, readRubric } from '../check/grade/rubric.js';
import { SetupError } from '../check/setup-error.js';
import {
  EXIT,
  parseArguments,
  parseJobs,
  refuseExtra,
  Stop,
  UsageError,
} from './shared/arguments.js';
import { parseTiming } from './shared/check-options.js';
import { exitCodeFor, onStopSignal } from '../io/processes/signals.js';

async function gradeUntilStopped(request: GradeRequest): Promise<number> {
  const interruption = new AbortController();
  let interruptedCode: number | undefined;
  const release = onStopSignal((signal) => {
    interruptedCode = exitCodeFor(signal);
    interruption.abort();
  });
  const isAllMarked = await grade(request, interruption.signal).finally(release);
  return interruptedCode ?? (isAllMarked ? EXIT.ok : EXIT.failure);
}

async function obey(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => HELP);
  if (values['print-rubric']) {
    process.stdout.write(formatRubric(readRubric(values.rubric)));
    return EXIT.ok;
  }
  const [source = '', ...extra] = positionals;
  refuseExtra(extra);
  const request: GradeRequest = {
    ...values,
    source,
    settings: {
      ...parseTiming({ deadline: `${USUAL_DEADLINE_SECONDS}`, ...values }),
      isStrict: values.strict ?? false,
      isContained: !values['no-sandbox'],
    },
    jobs: parseJobs(values.jobs, usualJobs(), MAX_JOBS),
  };
  const fault = faultOf(request);
  if (fault) throw new UsageError(fault);
  return gradeUntilStopped(request);
}

export function run(args: string[]): Promise<number> {
  return obey(args).catch((error: unknown) => {
    throw error instanceof SetupError ? new Stop(error.message, EXIT.usage) : error;
  });
}
