// The one output that a person is meant to edit. What they type in it is kept, and counts.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { legibleLine, quote } from '../../../game/text.js';
import { calledBy, looseKeyOf } from '../intake/names.js';
import type { Submission } from '../intake/submission.js';
import { describeRange, type Graded, type Hand } from '../mark.js';
import { findingsOn } from '../output/words.js';
import { isByHand, totalOf, WORKSHEET_COLUMNS, type Rubric, type Section } from '../rubric.js';
import { columnName, formatTable, numberIn, readTable, type Row } from '../table.js';

export const WORKSHEET = 'worksheet.csv';

/** The cells that we fill in, by their columns. */
export type OwnCells = Readonly<Partial<Record<string, string>>>;

/** A submission, with a short digest of its files. */
type Versioned = Submission & { readonly files: string };

export interface Worksheet {
  /** By the submissions' names. */
  readonly hands: ReadonlyMap<string, Hand>;
  /** The columns that a person added, and their cells by the submissions' names. */
  readonly added: readonly string[];
  readonly addedCells: ReadonlyMap<string, readonly string[]>;
  /** The rows that have something typed in them, and are nobody's. */
  readonly strays: readonly { readonly cells: OwnCells; readonly added: readonly string[] }[];
  /** Something was typed where we write. */
  readonly isOverwritten: boolean;
  readonly warnings: readonly string[];
}

export const BLANK: Worksheet = {
  hands: new Map(),
  added: [],
  addedCells: new Map(),
  strays: [],
  isOverwritten: false,
  warnings: [],
};

const CHANGED = 'Changed since you marked it. Look again, then empty this cell.';
const STRAY = 'No submission matches this row.';
const WATCHED = ['status', 'computed_mark', 'out_of', 'findings'];

function headingsFor(rubric: Rubric): string[] {
  const at = WORKSHEET_COLUMNS.indexOf('final_mark');
  return WORKSHEET_COLUMNS.toSpliced(at, 0, ...rubric.filter(isByHand).map(({ name }) => name));
}

/** Takes off the quote that keeps a spreadsheet from running a cell. */
const asTyped = (cell = ''): string => cell.replace(/^'(?=[=+\-@＝＋－＠])/, '');

/** What is left of a cell, however a spreadsheet has saved it. */
const gistOf = (cell = ''): string => `${numberIn(cell) ?? cell.replace(/\W/g, '')}`;

/** Each row's submission. A spreadsheet may have spoilt a name, and a namesake's arrival changes it. */
function ownersOf(
  rows: readonly Row<string>[],
  submissions: readonly Versioned[],
): (Versioned | undefined)[] {
  const only = (found: readonly Versioned[]): Versioned | undefined =>
    found.length === 1 ? found[0] : undefined;
  const named = rows.map(
    ({ cells: { submission, id = '' } }) =>
      only(
        submissions.filter(({ student }) => student && looseKeyOf(student.id) === looseKeyOf(id)),
      ) ?? only(calledBy(asTyped(submission), submissions)),
  );
  // Two students may have handed in the same files, so these tell only among those without a row.
  const others = submissions.filter((one) => !named.includes(one));
  return rows.map(
    ({ cells }, at) => named[at] ?? only(others.filter(({ files }) => files === cells.files)),
  );
}

function markIn({ cells, refuse }: Row<string>, heading: string, most: number): number | undefined {
  const text = cells[columnName(heading)];
  if (!text) return undefined;
  const mark = numberIn(text.replace(new RegExp(`\\s*(/|of)\\s*${most}$`), ''));
  if (mark !== undefined && mark <= most) return mark;
  return refuse(
    `${legibleLine(heading)} must be a number from 0 to ${most} with at most two decimals, not ${quote(text)}.`,
  );
}

function handIn(row: Row<string>, rubric: Rubric): Hand {
  const sections = rubric.filter(isByHand).flatMap(({ name, marks }): [string, number][] => {
    const mark = markIn(row, name, marks);
    return mark === undefined ? [] : [[name, mark]];
  });
  return {
    mark: markIn(row, 'final_mark', totalOf(rubric)),
    sections: new Map(sections),
    comment: asTyped(row.cells.comment).replace(/\r\n?/g, '\n'),
  };
}

/** A spreadsheet offers to save in its own format, and leaves the CSV file as it was. */
function unreadCopies(out: string): string[] {
  const advice = `If it has newer marks, save it as CSV, over ${WORKSHEET}.`;
  return readdirSync(out)
    .filter((file) => /^worksheet.*\.(xlsx?|ods|numbers)$/i.test(file))
    .map((file) => `${legibleLine(file)} is not read. ${advice}`);
}

/** A typed mark means something else once what it is out of has changed. Emptying `out_of` accepts that. */
function refuseOtherScale(
  { cells, record, refuse }: Row<string>,
  headings: readonly string[],
  rubric: Rubric,
  earlier: Rubric = [],
): void {
  const outOf = numberIn(cells.out_of ?? '');
  if (outOf === undefined) return;
  const handSection = (name: string): Section | undefined =>
    rubric.find((one) => isByHand(one) && columnName(one.name) === columnName(name));
  const scales = [
    { name: 'final_mark', before: outOf, now: totalOf(rubric) },
    ...earlier
      .filter(isByHand)
      .map(({ name, marks }) => ({ name, before: marks, now: handSection(name)?.marks })),
  ];
  for (const { name, before, now } of scales) {
    const isTyped = record[headings.map(columnName).indexOf(columnName(name))]?.trim();
    if (!isTyped || before === now) continue;
    const change = now === undefined ? 'has no such section' : `makes it out of ${now}`;
    refuse(
      `${legibleLine(name)} was marked out of ${before}, and this rubric ${change}. Give the same --rubric as in the last run. If you mean to change it, correct your marks and empty the cells under out_of.`,
    );
  }
}

/** What the last run wrote: its cells, by the submissions' names, and its rubric. */
interface LastRun {
  readonly worksheet: ReadonlyMap<string, OwnCells>;
  readonly rubric?: Rubric;
}

export function readWorksheet(
  out: string,
  submissions: readonly Versioned[],
  rubric: Rubric,
  last: LastRun,
): Worksheet {
  const path = join(out, WORKSHEET);
  if (!existsSync(path)) return BLANK;
  const columns = headingsFor(rubric).map(columnName);
  const table = readTable(path, columns, ['submission', 'final_mark']);
  const { headings, rows, preamble } = table;
  const places = [...headings.keys()].filter(
    (at) =>
      !columns.includes(columnName(headings[at] ?? '')) &&
      [headings[at], ...rows.map(({ record }) => record[at])].some(Boolean),
  );
  const typedColumns = [
    'final_mark',
    'comment',
    ...rubric.filter(isByHand).map(({ name }) => columnName(name)),
  ];
  const hands = new Map<string, Hand>();
  const addedCells = new Map<string, string[]>();
  const strays = [];
  const warnings = [...table.warnings, ...unreadCopies(out)];
  let isOverwritten = preamble.some((cell) => cell && !cell.startsWith('sep='));

  const owners = ownersOf(rows, submissions);
  for (const [at, row] of rows.entries()) {
    const { cells, record, refuse } = row;
    const owner = owners[at];
    const added = places.map((place) => asTyped(record[place]));
    const isTyped = typedColumns.some((column) => cells[column]);
    const ours = last.worksheet.get(owner?.name ?? '');
    const isOurFlag = ['', CHANGED, STRAY].includes(cells.flag ?? '');
    isOverwritten ||=
      !isOurFlag ||
      WATCHED.some(
        (column) => ours && cells[column] && gistOf(cells[column]) !== gistOf(ours[column]),
      );
    if (!isTyped && !added.some(Boolean)) continue;
    if (!owner) {
      strays.push({ cells, added });
      if (cells.submission)
        warnings.push(
          `${WORKSHEET}: no submission is named "${legibleLine(cells.submission)}" in this download. Its row is kept, and does not count.`,
        );
      continue;
    }
    if (addedCells.has(owner.name))
      refuse(`"${legibleLine(owner.name)}" has two rows. Delete one.`);
    // After a comment of several lines, the line's number is not that of the spreadsheet's row.
    const ownRow = {
      ...row,
      refuse: (fault: string) =>
        refuse(`${fault} This is the row of "${legibleLine(owner.name)}".`),
    };
    refuseOtherScale(ownRow, headings, rubric, last.rubric);
    addedCells.set(owner.name, added);
    const markedFiles = [cells.files, ours?.files].find(Boolean) ?? owner.files;
    const isOutdated = markedFiles !== owner.files || cells.flag === CHANGED;
    if (isTyped) hands.set(owner.name, { ...handIn(ownRow, rubric), isOutdated });
  }
  const added = places.map((at) => asTyped(headings[at]));
  return { hands, added, addedCells, strays, isOverwritten, warnings };
}

export function ownCellsOf(graded: Graded): OwnCells {
  const { name, student, mark, hand, files } = graded;
  const late = student?.isLate ? 'yes' : 'no';
  return {
    submission: legibleLine(name),
    id: legibleLine(student?.id ?? ''),
    name: legibleLine(student?.name ?? ''),
    late: student?.isLate === undefined ? '' : late,
    status: mark.status,
    computed_mark: graded.failure === undefined ? describeRange(mark.computed) : '',
    out_of: `${mark.outOf}`,
    flag: hand?.isOutdated ? CHANGED : '',
    findings: findingsOn(graded).map(legibleLine).join(' '),
    files,
  };
}

export function formatWorksheet(
  results: readonly Graded[],
  rubric: Rubric,
  sheet: Worksheet,
): string {
  const headings = headingsFor(rubric);
  const rowOf = (cells: OwnCells, added: readonly string[] = []): string[] => [
    ...headings.map((heading) => asTyped(cells[columnName(heading)])),
    ...sheet.added.map((_, at) => added[at] ?? ''),
  ];
  const rows = results.map((graded) => {
    const { mark = '', comment, sections = [] } = graded.hand ?? {};
    const marks = [...sections].map(([name, given]): [string, string] => [
      columnName(name),
      `${given}`,
    ]);
    const cells = {
      ...ownCellsOf(graded),
      ...Object.fromEntries(marks),
      final_mark: `${mark}`,
      comment,
    };
    return rowOf(cells, sheet.addedCells.get(graded.name));
  });
  const strays = sheet.strays.map(({ cells, added }) => rowOf({ ...cells, flag: STRAY }, added));
  // Without the byte-order mark, Excel would not take it for UTF-8.
  return `\ufeff${formatTable([[...headings, ...sheet.added], ...rows, ...strays])}`;
}
