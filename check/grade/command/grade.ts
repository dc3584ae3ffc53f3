// What `battleship grade` does and prints, once its arguments are read.
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { count, legibleLine } from '../../../game/text.js';
import { tickingBar } from '../../../io/terminal/progress.js';
import { gradeClass } from '../class.js';
import { describeClass, describeMark, needsPerson, type Graded } from '../mark.js';
import { moodleFeedback } from '../output/files.js';
import { classPage } from '../output/page.js';
import type { Results } from '../output/results.js';
import { studentText } from '../output/student.js';
import { standingOf, whatToType } from '../output/words.js';
import { fillGradebook, GRADEBOOK } from '../sheets/gradebook.js';
import { WORKSHEET } from '../sheets/worksheet.js';
import type { GradeRequest } from './options.js';
import { plan, type Plan } from './plan.js';

function describe(graded: Graded, wasKept: boolean): string {
  const { name, mark, recipe } = graded;
  const typed = recipe?.startInput === undefined ? '' : `, after typing "${recipe.startInput}"`;
  const how = recipe?.run ? ` (${recipe.run}${typed})` : '';
  const headline = `${name}: ${describeMark(mark)}${how}${wasKept ? ', from the last run' : ''}`;
  return [headline, ...standingOf(graded).map((line) => `  ${line}`)].map(legibleLine).join('\n');
}

async function withProgress(planned: Plan, isQuiet: boolean, stop: AbortSignal): Promise<Results> {
  const progress = tickingBar('Grading', planned.submissions.length);
  const end = new AbortController();
  const warnings: string[] = [];
  let done = 0;
  return gradeClass({
    ...planned,
    signal: AbortSignal.any([stop, end.signal]),
    onGraded(graded, wasKept) {
      progress.clear();
      if (!isQuiet) console.log(describe(graded, wasKept));
      progress.update(++done);
    },
    warn: (message) => warnings.push(message),
  }).finally(() => {
    // If a file could not be written, trials are still under way.
    end.abort();
    progress.stop();
    // Above a whole class's lines, they would scroll away unread.
    if (warnings.length > 0) console.error(`\n${warnings.join('\n')}`);
  });
}

/** Writes the files that go back to the platform, and gives what there is to say about them. */
async function writeUploads(
  { all, folder }: Results,
  { gradebook }: Plan,
): Promise<{ lines: string[]; isWhole: boolean }> {
  const filled = gradebook && fillGradebook(gradebook, all, folder.gradebook);
  const lines = [];
  if (filled) {
    folder.write(GRADEBOOK, filled.bytes);
    folder.write('index.html', classPage(all, filled.report));
    lines.push(...filled.report.map((line, at) => (at === 0 ? line : `  ${line}`)));
  } else if (existsSync(join(folder.path, GRADEBOOK))) {
    lines.push(`${GRADEBOOK} is from an earlier run. Give --gradebook to bring it up to date.`);
  }
  const zip = await moodleFeedback(all);
  if (zip) {
    folder.write('feedback.zip', zip);
    lines.push("feedback.zip has each student's feedback, for Moodle.");
  }
  folder.saveLedger();
  return { lines, isWhole: filled?.isWhole ?? true };
}

/** Resolves to whether nothing is left for a person to do. */
async function finish(results: Results, planned: Plan, out: string): Promise<boolean> {
  const open = results.all.filter(needsPerson);
  const uploads = await writeUploads(results, planned);
  const advice = `A person must look at ${count(open.length, 'submission')}. ${whatToType(open, join(out, WORKSHEET))}`;
  const lines = [
    `${describeClass(results.all)} See ${join(out, 'index.html')} and marks.csv.`,
    ...uploads.lines,
    ...(open.length > 0 ? [advice] : []),
  ];
  console.log(`\n${lines.map(legibleLine).join('\n')}`);
  return open.length === 0 && uploads.isWhole;
}

/** Resolves to whether all are marked. After `stop`, the files show those that were finished. */
export async function grade(request: GradeRequest, stop: AbortSignal): Promise<boolean> {
  const { one = false, out } = request;
  const staging = realpathSync(mkdtempSync(join(tmpdir(), 'battleship-class-')));
  try {
    const planned = await plan(request, staging);
    const results = await withProgress(planned, one, stop);
    if (stop.aborted) {
      if (out)
        console.log('\nStopped, with nothing new to upload. The same command goes on from here.');
      return false;
    }
    if (!one) return await finish(results, planned, out ?? '');
    console.log(results.all.map(studentText).join('\n'));
    return !results.all.some(needsPerson);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
