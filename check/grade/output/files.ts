import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { legibleLine } from '../../../game/text.js';
import type { Graded, Range } from '../mark.js';
import type { Rubric } from '../rubric.js';
import { formatTable } from '../table.js';
import { feedback } from './feedback.js';
import type { ResultsFolder } from './folder.js';
import { gradescopeResults } from './gradescope.js';
import { classPage } from './page.js';
import { studentPage } from './student.js';
import { standingOf } from './words.js';

export function marksTable(results: readonly Graded[], rubric: Rubric): string {
  const header = [
    'submission',
    'mark',
    'out_of',
    'status',
    ...rubric.map(({ name }) => name),
    'least',
    'most',
    'reason',
  ];
  const rows = results.map((graded) => {
    const { name, mark, hand, failure } = graded;
    const { status, outOf, sections, least, most } = mark;
    const certain = (range: Range): number | '' =>
      failure === undefined && range.least === range.most ? range.least : '';
    const bounds = status === 'incomplete' ? [least, most] : ['', ''];
    const comment = hand?.comment ? hand.comment.split('\n').map(legibleLine) : [];
    return [
      legibleLine(name),
      status === 'marked' ? least : '',
      outOf,
      status,
      ...sections.map(certain),
      ...bounds,
      [...standingOf(graded), ...comment].join(' '),
    ];
  });
  return formatTable([header, ...rows]);
}

export function writeClassFiles(
  out: ResultsFolder,
  results: readonly Graded[],
  rubric: Rubric,
): void {
  out.write('marks.csv', marksTable(results, rubric));
  out.write('index.html', classPage(results));
}

export function writeOwnFiles(out: ResultsFolder, graded: Graded): void {
  out.write(`${graded.name}/feedback.md`, feedback(graded));
  out.write(`${graded.name}/feedback.html`, studentPage(graded));
  out.write(`${graded.name}/results.json`, gradescopeResults(graded));
}

/** Each student's page, in the folder by which Moodle knows them. There is none for other platforms. */
export async function moodleFeedback(results: readonly Graded[]): Promise<Buffer | undefined> {
  const ofMoodle = results.filter(({ student }) => student?.folder);
  if (ofMoodle.length === 0) return undefined;
  const zip = new yazl.ZipFile();
  for (const graded of ofMoodle) {
    zip.addBuffer(
      Buffer.from(studentPage(graded)),
      `${graded.student?.folder ?? ''}/feedback.html`,
    );
  }
  zip.end();
  return buffer(zip.outputStream);
}
