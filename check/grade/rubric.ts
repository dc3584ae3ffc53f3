import { stringify } from 'csv-stringify/sync';
import { printable, quote } from '../../game/text.js';
import { caseNamed, CASES, type CaseName } from '../cases.js';
import { SetupError } from '../setup-error.js';
import { columnName, keyOf, numberIn, readTable, type Row } from './table.js';

/** A section starts at its `marks`, loses the cost of each case that fails, and stops at 0. One with no case is marked by a person. */
export interface Section {
  readonly name: string;
  readonly marks: number;
  readonly costs: readonly { readonly id: number; readonly cost: number }[];
}

export type Rubric = readonly Section[];

const VERSION = 1;
const COLUMNS = ['section', 'case', 'marks', 'title'] as const;
const MAX_MARKS = 1000;
/** A spreadsheet's row of totals is no section. */
const TOTAL = /^((grand |sub-? ?)?totals?|sum)\b/i;

/** Among a section's costs, the id of a missing README. */
export const README = 0;

/** Each section that a person marks is a column among these. */
export const WORKSHEET_COLUMNS: readonly string[] = [
  ...['submission', 'id', 'name', 'late', 'status', 'computed_mark', 'out_of'],
  ...['final_mark', 'comment', 'flag', 'findings', 'files'],
];

export const isByHand = ({ costs }: Section): boolean => costs.length === 0;

/** In hundredths, which is all that a rubric has, so that 0.1 and 0.2 make 0.3. */
export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + Math.round(amount * 100), 0) / 100;
}

export const totalOf = (rubric: Rubric): number => sum(rubric.map(({ marks }) => marks));

function section(name: string, marks: number, costs: Partial<Record<CaseName, number>>): Section {
  const listed = Object.entries(costs).map(([one, cost]) => ({
    id: caseNamed(one as CaseName).id,
    cost,
  }));
  return { name, marks, costs: listed };
}

// A fault that keeps the rest of its section from being judged costs the whole section. Then the
// mark does not hang on what could not be seen.
export const USUAL_RUBRIC: Rubric = [
  section('Hosting', 4, {
    silence: 1,
    announces: 4,
    announcementForm: 1,
    portRange: 1,
    portRandom: 1,
    announcesAgain: 1,
    accepts: 4,
    joinsLate: 1,
    firesFirst: 2,
    destination: 1,
  }),
  section('Joining', 2, { joins: 2, waitsFirst: 2 }),
  section('Turns', 4, { answers: 4, takesTurn: 4, keepsTurn: 2, noExtraShot: 2 }),
  section('Messages', 3, {
    fireForm: 1,
    missHitForm: 1,
    sunkForm: 1,
    gameOverForm: 1,
    onlyMessages: 1,
    echo: 2,
    columnTen: 1,
  }),
  section('Fleet and ending', 4, {
    sunkDue: 2,
    gameOverDue: 2,
    fiveShips: 2,
    fleetRandom: 1,
    exitAfterWin: 1,
    exitAfterLoss: 1,
    longShips: 2,
  }),
  section('Interface', 3, {
    typedCell: 2,
    onGrid: 1,
    showsGrids: 2,
    narrates: 1,
    obeys: 2,
    onlyCells: 1,
  }),
];

export function formatRubric(rubric: Rubric): string {
  const rows = rubric.flatMap(({ name, marks, costs }) => [
    [
      name,
      '',
      marks,
      `What the section is worth. ${costs.length > 0 ? 'Each case below it costs its marks if it fails.' : 'A person marks it.'}`,
    ],
    ...costs.map(({ id, cost }) =>
      id === README
        ? [name, 'README', cost, 'Has a README']
        : [name, id, cost, CASES[id - 1]?.title],
    ),
  ]);
  return stringify([[`Rubric version ${VERSION}`, '', '', ''], COLUMNS, ...rows]);
}

type RubricRow = Row<(typeof COLUMNS)[number]>;

function marksIn({ cells, refuse }: RubricRow): number {
  const marks = numberIn(cells.marks) ?? NaN;
  if (marks <= MAX_MARKS) return marks;
  return refuse(
    `marks must be a number from 0 to ${MAX_MARKS} with at most two decimals, not ${quote(cells.marks)}.`,
  );
}

function caseIn({ cells, refuse }: RubricRow): number {
  if (keyOf(cells.case) === 'readme') return README;
  const known = CASES.find(({ id }) => id === Number(cells.case.replace(',', '.')));
  if (!known)
    return refuse(`there is no case ${quote(cells.case)}. They run from 1 to ${CASES.length}.`);
  return known.id;
}

/** With no file, it is the usual one. */
export function readRubric(path?: string): Rubric {
  if (path === undefined) return USUAL_RUBRIC;
  const { preamble, rows } = readTable(path, COLUMNS, ['section', 'case', 'marks']);
  const version = /rubric version (\d+)/i.exec(preamble.join(' '))?.[1] ?? VERSION;
  if (Number(version) > VERSION) {
    throw new SetupError(
      `${printable(path)} is a rubric of version ${version}, and this program reads version ${VERSION}.`,
    );
  }
  const sections = new Map<string, Section & { costs: Section['costs'][number][] }>();
  for (const row of rows.filter(({ cells }) => !cells.case)) {
    const { section: name } = row.cells;
    if (!name) row.refuse('it names neither a section nor a case.');
    if (sections.has(keyOf(name)))
      row.refuse(`the section ${quote(name)} is given its marks twice.`);
    sections.set(keyOf(name), { name, marks: marksIn(row), costs: [] });
  }
  const seen = new Set<number>();
  for (const row of rows.filter(({ cells }) => cells.case)) {
    const id = caseIn(row);
    const cost = marksIn(row);
    if (seen.has(id)) row.refuse(`case ${id === README ? 'README' : id} is listed twice.`);
    if (cost > 0 && CASES[id - 1]?.isOpen)
      row.refuse(`case ${id} is a note at most, so it cannot cost marks.`);
    seen.add(id);
    const owner = sections.get(keyOf(row.cells.section));
    if (owner) owner.costs.push({ id, cost });
    else
      row.refuse(
        `no row with an empty case says what the section ${quote(row.cells.section)} is worth.`,
      );
  }
  const columns = new Set(WORKSHEET_COLUMNS);
  for (const { cells, refuse } of rows) {
    const { section: name } = cells;
    if (sections.get(keyOf(name))?.costs.length !== 0) continue;
    if (TOTAL.test(name))
      refuse(`the section ${quote(name)} has no case, and looks like a total. Delete its row.`);
    if (columns.has(columnName(name)))
      refuse(`the worksheet has a column ${quote(name)} already. Rename the section.`);
    columns.add(columnName(name));
  }
  if (sections.size === 0) throw new SetupError(`${printable(path)} has no section.`);
  return [...sections.values()];
}
