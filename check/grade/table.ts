import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { printable, quote } from '../../game/text.js';
import { SetupError, setupFailure } from '../setup-error.js';

export interface Row<Column extends string> {
  readonly cells: Record<Column, string>;
  /** Stops the command, with the file and the line before `fault`. */
  readonly refuse: (fault: string) => never;
}

export interface Table<Column extends string> {
  /** The cells above the header, such as a title. */
  readonly preamble: readonly string[];
  /** The headings that name none of the columns. */
  readonly unread: readonly string[];
  readonly rows: readonly Row<Column>[];
}

interface Line {
  readonly record: string[];
  readonly info: { readonly lines: number };
}

/** Spreadsheets choose among these by the user's country. */
const SEPARATORS = [',', ';', '\t', '|'];

/** Names that differ only in how they were typed or saved have one key. */
export function keyOf(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

function columnName(heading: string): string {
  return keyOf(heading).replace(/[\s-]+/g, '_');
}

function readLines(bytes: Buffer, delimiter: string): Line[] | Error {
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true, bom: true };
  try {
    const lines = parse(bytes, {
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
    throw new SetupError(`${printable(path)}${fault}`);
  };
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw setupFailure(`read ${quote(path)}`, error);
  }
  const isHeader = ({ record }: Line): boolean => {
    const names = record.map(columnName);
    const known = columns.filter((column) => names.includes(column));
    return known.length > 1 && needed.every((column) => known.includes(column));
  };
  const readings = SEPARATORS.map((separator) => readLines(bytes, separator));
  const lines = readings.find(
    (reading): reading is Line[] => Array.isArray(reading) && reading.some(isHeader),
  );
  if (!lines) {
    const error = readings.find((reading) => reading instanceof Error);
    return refuse(
      error
        ? ` is not CSV: ${printable(error.message)}.`
        : ` needs a header row: ${columns.join(',')}. Save it as CSV.`,
    );
  }

  const at = lines.findIndex(isHeader);
  const names = lines[at]?.record.map(columnName) ?? [];
  const twice = columns.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) refuse(` has two columns named ${twice}.`);
  const unread = names.filter((name) => name && !columns.some((column) => column === name));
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
      return { cells: Object.fromEntries(cells) as Record<Column, string>, refuse: refuseRow };
    });
  return { preamble: lines.slice(0, at).flatMap(({ record }) => record), unread, rows };
}
