// Fills the marks into the gradebook that Canvas, Moodle or Blackboard exported.
import { count, printable } from '../../../game/text.js';
import { SetupError } from '../../setup-error.js';
import { looseKeyOf } from '../intake/names.js';
import type { Graded } from '../mark.js';
import { keyOf, numberIn } from '../table.js';
import { Export } from './export.js';
import { LAYOUTS, Sheet, type Entry, type Layout } from './layouts.js';

export const GRADEBOOK = 'gradebook.csv';

export interface Gradebook extends Layout {
  readonly file: Export;
  readonly heading: string;
  readonly column: number;
}

function choose({ header }: Sheet, choices: readonly number[], wanted: string | undefined): number {
  const all = [...header.keys()];
  const keyAt = (at: number): string => keyOf(header[at] ?? '');
  const key = keyOf(wanted ?? '');
  const ways =
    wanted === undefined
      ? [choices]
      : [
          all.filter((at) => keyAt(at) === key && (choices.includes(at) || choices.length === 0)),
          choices.filter(
            (at) => keyAt(at).replace(/\s*(\(\d+\)|(\[.*\])?\s*\|\s*\d+)$/, '') === key,
          ),
          choices.filter((at) => keyAt(at).includes(key)),
        ];
  const [column] = ways.find((found) => found.length === 1) ?? [];
  if (column !== undefined) return column;
  const list = choices.map((at) => `"${printable(header[at] ?? '')}"`).join(', ');
  throw new SetupError(
    choices.length === 0
      ? 'The gradebook has no column for an assignment. Make one on the platform, and export it again.'
      : `Say with --column which of the gradebook's columns takes the marks: ${list}.`,
  );
}

/** A title may stand above the header. */
const MAX_ROWS_ABOVE = 10;

/** `wanted` is the heading of the column for our marks, or enough of it. */
export function readGradebook(path: string, wanted?: string): Gradebook {
  const files = Export.readings(path);
  for (const layoutOf of LAYOUTS) {
    for (const file of files) {
      for (const top of file.rows.slice(0, MAX_ROWS_ABOVE).keys()) {
        const sheet = new Sheet(file.rows, top);
        const layout = layoutOf(sheet);
        if (!layout) continue;
        const column = choose(sheet, layout.choices, wanted);
        return { ...layout, file, column, heading: sheet.header[column] ?? '' };
      }
    }
  }
  throw new SetupError(
    `${printable(path)} is no gradebook that can be filled in. It must be a CSV file with the columns Student and ID (Canvas), Username (Blackboard), or Identifier and Grade (the grading worksheet of Moodle).`,
  );
}

/** "Smith, Ann" and "ann_smith" are one name. */
const wordsOf = (name: string): string =>
  looseKeyOf(name)
    .split(/[\s,_]+/)
    .sort()
    .join(' ');

type Named = Pick<Graded, 'name' | 'student'>;

function entryFor({ name, student }: Named, { platform, entries }: Gradebook): Entry | undefined {
  const found = entries.filter(({ id, aliases }) =>
    student
      ? student.platform === platform && looseKeyOf(id) === looseKeyOf(student.id)
      : aliases.some((alias) => wordsOf(alias) === wordsOf(name)),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** The submissions, with their students' names as the gradebook spells them. It must know at least one. */
export function matchClass<One extends Named>(book: Gradebook, submissions: readonly One[]): One[] {
  if (!submissions.some((one) => entryFor(one, book))) {
    throw new SetupError(
      `No submission matches a student of this gradebook, which is laid out as ${book.platform}'s. Is it the one for this class?`,
    );
  }
  return submissions.map((one) => {
    const name = entryFor(one, book)?.name.trim();
    return one.student && name ? { ...one, student: { ...one.student, name } } : one;
  });
}

export interface Filled {
  /** The file to upload. */
  readonly bytes: Buffer;
  /** What the tutor should know before they do. */
  readonly report: string[];
  /** Every mark that there is has found its cell. */
  readonly isWhole: boolean;
}

/** Canvas's word for a student who is excused. */
const EXCUSED = /^\s*ex\s*$/i;

/** What the last run knew of one student's cell. */
export interface Remembered {
  /** The mark that it filled in, and any that this replaced. Either may be on the platform. */
  readonly ours: readonly number[];
  /** A person's mark that it found there. */
  readonly theirs?: string;
}

/** We cannot know what was uploaded, and an appeal may restore a mark of ours. So none is lowered. */
function mayFill(cell: string, given: number, { ours }: Remembered): boolean {
  const before = numberIn(cell) ?? given;
  return !EXCUSED.test(cell) && (before === given || (before < given && ours.includes(before)));
}

/** `remembered` goes by the students' ids, and is brought up to date. */
export function fillGradebook(
  book: Gradebook,
  results: readonly Graded[],
  remembered: Map<string, Remembered>,
): Filled {
  const { file, column, entries, heading, platform } = book;
  const rows = file.rows.map((row) => [...row]);
  const mostText = book.mostIn(column)?.trim() ?? '';
  const outOf = results[0]?.mark.outOf ?? 0;
  const most = numberIn(mostText) ?? 0;
  const scale = most > 0 && outOf > 0 ? most / outOf : 1;
  const owners = new Map(results.map((one) => [one, entryFor(one, book)]));
  const claims = (entry?: Entry): number =>
    [...owners.values()].filter((one) => one === entry).length;
  const unmatched: string[] = [];
  const unmarked: string[] = [];
  const replaced: string[] = [];
  const disputed: string[] = [];
  const overruled: string[] = [];
  let filled = 0;
  for (const [{ name, mark }, entry] of owners) {
    const row = entry && claims(entry) === 1 ? rows[entry.line] : undefined;
    if (!entry || !row) unmatched.push(name);
    else if (mark.status !== 'marked') unmarked.push(name);
    else {
      const given = Math.round(mark.least * scale * 100) / 100;
      const last = remembered.get(entry.id) ?? { ours: [] };
      const cell = row[column]?.trim() ?? '';
      if (!mayFill(cell, given, last)) {
        disputed.push(`${name} (${cell} there, ${given} here)`);
        remembered.set(entry.id, { ...last, theirs: cell });
        continue;
      }
      const before = numberIn(cell) ?? given;
      const found = numberIn(last.theirs ?? '');
      const theirs = found === given || found === before ? undefined : last.theirs;
      if (theirs) overruled.push(`${name} (${theirs} by ${given})`);
      if (before !== given) replaced.push(`${name} (${before} by ${given})`);
      row[column] = `${given}`.replace('.', /,\d\d?$/.test(mostText) ? ',' : '.');
      // An empty cell does not show that the platform has our mark, so the warning stays.
      remembered.set(entry.id, { ours: [before, given], theirs: cell ? undefined : theirs });
      filled++;
    }
  }
  const absent = entries
    .filter((entry) => claims(entry) === 0)
    .map(({ name, id }) => `${name} (${id})`.trim());
  const listed = Object.entries({
    'Handed nothing in, as far as this download shows, and left as they were': absent,
    'Not marked yet, and left as they were': unmarked,
    'Filled in, but changed since you marked them': results
      .filter(({ hand, mark }) => hand?.isOutdated && mark.status === 'marked')
      .map(({ name }) => name),
    'Submissions that match nobody in it, or share a student': unmatched,
    'Our earlier marks that were replaced': replaced,
    'Marks of an earlier export that this one lacks, and that an upload would replace': overruled,
    'Marked otherwise in your gradebook, and left as they were': disputed,
  }).flatMap(([label, names]) => (names.length > 0 ? [`${label}: ${names.join('; ')}`] : []));
  const scaling =
    most > 0
      ? `That column is out of ${most}, so the marks out of ${outOf} are scaled to it.`
      : `The file does not say what that column is out of. Check that it is ${outOf}.`;
  const settling = `To use ours, empty that cell of your gradebook. To agree with it, type it under final_mark, out of ${outOf}.`;
  // A gradebook that a tutor writes by hand has Canvas's columns.
  const destination = results.some(({ student }) => student) ? `, for ${platform}` : '';
  const report = [
    `${GRADEBOOK} has ${count(filled, 'mark')} in the column "${heading}"${destination}.`,
    ...(most === outOf ? [] : [scaling]),
    ...listed,
    ...(disputed.length > 0 ? [settling] : []),
  ];
  const isWhole = unmatched.length + disputed.length === 0;
  return { bytes: file.bytesWith(rows), report, isWhole };
}
