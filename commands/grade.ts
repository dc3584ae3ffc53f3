import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { gradeClass, type ClassOptions } from '../check/grade/class.js';
import { readOverrides } from '../check/grade/intake/overrides.js';
import { listSubmissions } from '../check/grade/intake/submissions.js';
import { describeClass, describeMark, type Graded } from '../check/grade/mark.js';
import { formatRubric, readRubric, USUAL_RUBRIC, type Rubric } from '../check/grade/rubric.js';
import { legibleLine } from '../check/report/explanation.js';
import { isWithin } from '../check/sandbox/jail.js';
import { assertSandboxWorks } from '../check/sandbox/tools.js';
import { SetupError, setupFailure } from '../check/setup-error.js';
import { quote } from '../game/text.js';
import { tickingBar } from '../io/terminal/progress.js';
import { EXIT, Stop } from './shared/arguments.js';
import { parseGradeRequest, type GradeRequest } from './shared/grade-options.js';
import { exitCodeFor, onStopSignal } from '../io/processes/signals.js';

type Plan = Omit<ClassOptions, 'signal' | 'onGraded'>;

/** Where a path leads, even if its end does not exist yet. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}

function readClass(folder: string): ReturnType<typeof listSubmissions> {
  try {
    return listSubmissions(realpathSync(folder));
  } catch (error) {
    throw setupFailure(`read the folder ${quote(folder)}`, error);
  }
}

/** Finds all that is wrong with a request before anything is written. */
async function plan(request: GradeRequest, rubric: Rubric): Promise<Plan> {
  const { submissions, ignored } = readClass(request.folder);
  const [folder, out] = [realPath(request.folder), realPath(request.out)];
  if (submissions.length === 0)
    throw new SetupError(`${quote(request.folder)} has no ZIP file and no subfolder.`);
  if (isWithin(out, folder) || submissions.some(({ name }) => isWithin(folder, join(out, name)))) {
    throw new SetupError(
      'The folder of submissions is never changed, so --out must lie outside it.',
    );
  }
  const overrides = request.commands
    ? readOverrides(request.commands, submissions, console.error)
    : new Map();
  if (request.settings.isContained) {
    await assertSandboxWorks().catch((error: unknown) => {
      throw new SetupError(
        `${(error as Error).message} With --no-sandbox, the submissions run with your own rights.`,
      );
    });
  }
  const commands = request.commands && realPath(request.commands);
  for (const file of ignored.filter((one) => join(folder, one) !== commands)) {
    console.error(`${quote(file)} is neither a ZIP file nor a folder, and is left out.`);
  }
  return { ...request, folder, out, submissions, overrides, rubric };
}

function describe({ name, mark, recipe }: Graded, wasKept: boolean): string {
  const how = recipe?.run ? ` (${recipe.run})` : '';
  const lines = [`${name}: ${describeMark(mark)}${how}${wasKept ? ', from the last run' : ''}`];
  return [...lines, ...(mark.reason ? [`  ${mark.reason}`] : [])].map(legibleLine).join('\n');
}

async function grade(options: Plan, out: string): Promise<number> {
  const progress = tickingBar('Grading', options.submissions.length);
  let done = 0;
  const interruption = new AbortController();
  let interruptedCode: number | undefined;
  const release = onStopSignal((signal) => {
    interruptedCode = exitCodeFor(signal);
    interruption.abort();
  });
  const results = await gradeClass({
    ...options,
    signal: interruption.signal,
    onGraded(graded, wasKept) {
      progress.clear();
      console.log(describe(graded, wasKept));
      progress.update(++done);
    },
  }).finally(() => {
    // If a file could not be written, trials are still under way.
    interruption.abort();
    progress.stop();
    release();
  });
  console.log(`\n${describeClass(results)} See ${join(out, 'index.html')} and marks.csv.`);
  if (interruptedCode) console.log('Stopped. The same command goes on from here.');
  return (
    interruptedCode ??
    (results.every(({ mark }) => mark.status === 'marked') ? EXIT.ok : EXIT.failure)
  );
}

export async function run(args: string[]): Promise<number> {
  const request = parseGradeRequest(args);
  try {
    const rubric = request.rubric ? readRubric(request.rubric) : USUAL_RUBRIC;
    if (request.mode === 'grade') return await grade(await plan(request, rubric), request.out);
    process.stdout.write(formatRubric(rubric));
    return EXIT.ok;
  } catch (error) {
    throw error instanceof SetupError ? new Stop(error.message, EXIT.usage) : error;
  }
}
