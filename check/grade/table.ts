import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { legibleLine, quoteTyped } from '../../game/text.js';
import { SetupError, setupFailure } from '../setup-error.js';

export interface Row<Column extends string> {
  readonly cells: Record<Column, string>;
  /** All of its cells, in the file's order. */
  readonly record: readonly string[];
  /** Stops the command, with the file and the line before `fault`. */
  readonly refuse: (fault: string) => never;
}

export interface Table<Column extends string> {
  /** The cells above the header, such as a title. */
  readonly preamble: readonly string[];
  readonly headings: readonly string[];
  /** The headings that name none of the columns, as they were typed. */
  readonly unread: readonly string[];
  readonly rows: readonly Row<Column>[];
  readonly warnings: readonly string[];
}

interface Line {
  readonly record: string[];
  readonly info: { readonly lines: number };
}

/** Spreadsheets choose among these by the user's country. */
export const SEPARATORS = [',', ';', '\t', '|'];

/** Names that differ only in how they were typed or saved have one key. */
export function keyOf(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

export function columnName(heading: string): string {
  // A spreadsheet that took the file for Western European saves its byte-order mark as letters.
  return keyOf(heading.replace(/^ï»¿/, '')).replace(/[\s-]+/g, '_');
}

/** A number of marks, with a decimal point or comma. With three decimals, that might group thousands. */
export function numberIn(cell: string): number | undefined {
  const text = keyOf(cell);
  const isNumber = /^(\d+([.,]\d\d?(00+)?)?|[.,]\d\d?)(E\+\d+)?$/i.test(text);
  return isNumber ? Number(text.replace(',', '.')) : undefined;
}

export function formatTable(rows: unknown[][]): string {
  // A spreadsheet would run a cell that starts with =. One set to split at ; would find such a start inside.
  return stringify(rows, { escape_formulas: true, quoted_match: /[;\t]/ });
}

/** Excel saves "CSV UTF-8" as UTF-8, "Unicode Text" as UTF-16, and plain "CSV" as Windows-1252. */
export function readText(path: string): { text: string; encoding: string; hasMark: boolean } {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw setupFailure(`read ${quoteTyped(path)}`, error);
  }
  const mark = /^(efbbbf|fffe)/.exec(bytes.toString('hex', 0, 3))?.[0];
  const encoding = mark === 'fffe' ? 'utf-16le' : isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no curly quotes.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  return { text, encoding, hasMark: mark !== undefined };
}

function readLines(text: string, delimiter: string): Line[] | Error {
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true };
  try {
    const lines = parse(text, {
      ...lenient,
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      info: true,
    });
    return (lines as unknown as Line[]).filter(({ record }) => record.join('').trim() !== '');
  } catch (error) {
    return error as Error;
  }
}

/** Reads a CSV file as spreadsheets save it. Its header has the `needed` columns, in any order. */
export function readTable<Column extends string>(
  path: string,
  columns: readonly Column[],
  needed: readonly Column[],
): Table<Column> {
  const refuse = (fault: string): never => {
    throw new SetupError(`${legibleLine(path)}${fault}`);
  };
  const { text, encoding } = readText(path);
  const isHeader = ({ record }: Line): boolean => {
    const names = record.map(columnName);
    const known = columns.filter((column) => names.includes(column));
    return known.length > 1 && needed.every((column) => known.includes(column));
  };
  const readings = SEPARATORS.map((separator) => readLines(text, separator));
  const lines = readings.find(
    (reading): reading is Line[] => Array.isArray(reading) && reading.some(isHeader),
  );
  if (!lines) {
    const error = readings.find((reading) => reading instanceof Error);
    return refuse(
      error
        ? ` is not CSV: ${legibleLine(error.message)}.`
        : ` needs a header row: ${columns.join(',')}. Save it as CSV.`,
    );
  }

  const at = lines.findIndex(isHeader);
  const headings = lines[at]?.record ?? [];
  const names = headings.map(columnName);
  const twice = columns.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) refuse(` has two columns named ${twice}.`);
  const unread = headings
    .filter((_, index) => names[index] && !columns.some((column) => column === names[index]))
    .map((heading) => heading.trim());
  const rows = lines
    .slice(at + 1)
    .filter((line) => !isHeader(line))
    .map(({ record, info }): Row<Column> => {
      const refuseRow = (fault: string): never => refuse(`, line ${info.lines}: ${fault}`);
      if (record.slice(names.length).join('').trim()) {
        refuseRow(
          'it has more cells than the header. Put quotes round a cell that holds the separator.',
        );
      }
      const cells = columns.map((column) => [column, record[names.indexOf(column)]?.trim() ?? '']);
      return {
        cells: Object.fromEntries(cells) as Record<Column, string>,
        record,
        refuse: refuseRow,
      };
    });
  const preamble = lines.slice(0, at).flatMap(({ record }) => record);
  const warning = `${legibleLine(path)} is not UTF-8, and is read as Western European. If letters come out wrong, save it as "CSV UTF-8".`;
  return {
    preamble,
    headings,
    unread,
    rows,
    warnings: encoding === 'windows-1252' ? [warning] : [],
  };
}
