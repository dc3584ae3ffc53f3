// What a submission is called in the results, and by a tutor.
import { required } from '../../../game/result.js';
import { keyOf } from '../table.js';
import { ARCHIVE } from './archive.js';
import type { Submission } from './submission.js';

/** What the results' folder holds beside the submissions' own. */
const TAKEN = ['marks.csv', 'index.html', 'worksheet.csv', 'gradebook.csv', 'feedback.zip'];

/** Each name is a folder of the results, so no two may be alike. */
export function withOwnNames(submissions: readonly Submission[]): Submission[] {
  const taken = new Set(TAKEN);
  return submissions.map((one) => {
    const { student, aliases } = one;
    const other = student ? `${one.name} (${student.id})` : required(aliases[0]);
    const alike = submissions.filter(({ name }) => keyOf(name) === keyOf(one.name));
    let name = student && alike.length > 1 ? other : one.name;
    for (let copy = 1; taken.has(keyOf(name)); copy++)
      name = copy === 1 ? other : `${other} (${copy})`;
    taken.add(keyOf(name));
    return { ...one, name: name.replace(/^\./, '_') };
  });
}

/** A spreadsheet drops or adds zeros round a student's number, and we put a quote before a formula. */
export function looseKeyOf(name: string): string {
  return keyOf(name)
    .replace(ARCHIVE, '')
    .replace(/\/$|^'/g, '')
    .replace(/^0*(\d+)([.,]0+)?$/, '$1');
}

/** The submissions that a tutor may mean by `called`: a name, a file's name or a student's id. */
export function calledBy<One extends Submission>(
  called: string,
  submissions: readonly One[],
): One[] {
  const exact = submissions.filter(({ name }) => keyOf(name) === keyOf(called));
  if (exact.length > 0 || !called) return exact;
  return submissions.filter(({ name, aliases, student }) =>
    [name, ...aliases, student?.id ?? ''].some((one) => looseKeyOf(one) === looseKeyOf(called)),
  );
}
