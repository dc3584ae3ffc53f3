// Where each platform's gradebook has its students and its marks.
import type { Student } from '../intake/platforms.js';

type Cells = readonly string[];

export interface Entry {
  /** Its place among the file's rows. */
  readonly line: number;
  readonly id: string;
  readonly name: string;
  /** What a submission may be named after, where no platform has named it. */
  readonly aliases: Cells;
}

export interface Layout {
  readonly platform: Student['platform'];
  readonly entries: readonly Entry[];
  /** The columns that take marks. */
  readonly choices: readonly number[];
  readonly mostIn: (column: number) => string | undefined;
}

/** The rows of a table, of which the header is at `top`. */
export class Sheet {
  readonly header: Cells;

  constructor(
    readonly rows: readonly Cells[],
    readonly top: number,
  ) {
    this.header = rows[top]?.map((heading) => heading.trim()) ?? [];
  }

  where(heading: RegExp): number[] {
    return [...this.header.keys()].filter((at) => heading.test(this.header[at] ?? ''));
  }

  entries(
    idOf: (row: Cells) => string | undefined,
    names: readonly number[],
    aliases: RegExp,
  ): Entry[] {
    return this.rows.flatMap((row, line) => {
      const id = line > this.top && idOf(row)?.trim();
      const cellsAt = (places: readonly number[]): string[] =>
        places.map((at) => row[at]?.trim() ?? '');
      const name = cellsAt(names).join(' ');
      return id ? [{ line, id, name, aliases: [id, name, ...cellsAt(this.where(aliases))] }] : [];
    });
  }
}

function canvas(sheet: Sheet): Layout | undefined {
  const [[name], [id]] = [sheet.where(/^student$/i), sheet.where(/^id$/i)];
  if (name === undefined || id === undefined) return undefined;
  const points = sheet.rows.find((row) => /points possible/i.test(row[name] ?? ''));
  const numbered = sheet.where(/\(\d+\)$/);
  // A column without a number makes a new assignment.
  const others = sheet.where(
    /^(?!student$|id$|sis |section$|integration|root account|notes$).+(?<! (score|grade|points))$/i,
  );
  return {
    platform: 'Canvas',
    entries: sheet.entries((row) => row[id], [name], /^sis /i),
    choices: numbered.length > 0 ? numbered : others,
    mostIn: (column) => points?.[column],
  };
}

function blackboard(sheet: Sheet): Layout | undefined {
  const [id] = sheet.where(/^username$/i);
  if (id === undefined) return undefined;
  const names = [...sheet.where(/^first name$/i), ...sheet.where(/^last name$/i)];
  return {
    platform: 'Blackboard',
    entries: sheet.entries((row) => row[id], names, /^student id$/i),
    choices: sheet.where(/^(?!(weighted )?total \[|overall grade).*\|\s*\d+$/i),
    mostIn: (column) => /\[[^:]*: *([\d.,]+)/.exec(sheet.header[column] ?? '')?.[1],
  };
}

/** Its headings may be in any language, so it is also known by what its columns hold. */
function moodle(sheet: Sheet): Layout | undefined {
  const { rows, top, header } = sheet;
  const [id = 0] = sheet.where(/^identifier$/i);
  const idOf = (row: Cells): string | undefined => /^\D+(\d+)\s*$/.exec(row[id] ?? '')?.[1];
  const below = rows.slice(top + 1).filter(idOf);
  const isMost = (at: number): boolean =>
    /^\d+[.,]\d+$/.test(below[0]?.[at] ?? '') && below.every((row) => row[at] === below[0]?.[at]);
  const most = sheet.where(/^maximum grade$/i)[0] ?? [...header.keys()].findLast(isMost);
  // Known only by its place, a header must be the last row above the students.
  const isLastAbove = rows.slice(top + 1).find((row) => row.join('').trim()) === below[0];
  const grade = sheet.where(/^grade$/i)[0] ?? (isLastAbove && most && most - 1);
  if (!grade || below.length === 0 || !header[grade] || /\d/.test(header[id] ?? ''))
    return undefined;
  const [name = id + 1] = sheet.where(/^full name$/i);
  return {
    platform: 'Moodle',
    entries: sheet.entries(idOf, [name], /^(id number|username)$/i),
    choices: [grade],
    mostIn: () => below[0]?.[most ?? -1],
  };
}

/** In the order in which they are tried: Moodle's may have a Username too. */
export const LAYOUTS = [canvas, moodle, blackboard];
