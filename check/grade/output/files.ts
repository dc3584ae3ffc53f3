import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { quote } from '../../../game/text.js';
import { legibleLine } from '../../report/explanation.js';
import { setupFailure } from '../../setup-error.js';
import type { Graded, Range } from '../mark.js';
import type { Rubric } from '../rubric.js';
import { feedback, gradescopeResults } from './feedback.js';
import { classPage } from './page.js';

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw setupFailure(`write ${quote(path)}`, error);
  }
}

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
  const rows = results.map(({ name, mark }) => {
    const { status, outOf, sections, least, most, reason } = mark;
    const certain = (range: Range): number | '' =>
      status !== 'not run' && range.least === range.most ? range.least : '';
    const bounds = status === 'incomplete' ? [least, most] : ['', ''];
    return [
      legibleLine(name),
      certain(mark),
      outOf,
      status,
      ...sections.map(certain),
      ...bounds,
      reason,
    ];
  });
  // A spreadsheet would run a cell that starts with =. One set to split at ; would find such a start inside.
  return stringify([header, ...rows], { escape_formulas: true, quoted_match: /[;\t]/ });
}

export function writeClassFiles(out: string, results: readonly Graded[], rubric: Rubric): void {
  write(join(out, 'marks.csv'), marksTable(results, rubric));
  write(join(out, 'index.html'), classPage(results));
}

export function writeOwnFiles(out: string, graded: Graded): void {
  write(join(out, graded.name, 'feedback.md'), feedback(graded));
  write(join(out, graded.name, 'results.json'), gradescopeResults(graded));
}
