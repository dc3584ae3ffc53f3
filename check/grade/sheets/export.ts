// A platform's exported CSV file, which goes back to it with nothing but some cells changed.
import { parse } from 'csv-parse/sync';
import { orElse } from '../../platform.js';
import { readText, SEPARATORS } from '../table.js';

interface Field {
  readonly text: string;
  readonly isQuoted: boolean;
}

export class Export {
  readonly rows: string[][];

  private constructor(
    private readonly fields: readonly Field[][],
    private readonly separator: string,
    private readonly original: ReturnType<typeof readText>,
  ) {
    this.rows = fields.map((row) => row.map(({ text }) => text));
  }

  /** The file as it reads with each separator that makes it CSV. */
  static readings(path: string): Export[] {
    const original = readText(path);
    const fieldsBy = (delimiter: string): unknown =>
      parse(original.text, {
        delimiter,
        record_delimiter: ['\r\n', '\n', '\r'],
        relax_column_count: true,
        relax_quotes: true,
        cast: (text, { quoting }): Field => ({ text, isQuoted: quoting }),
      });
    return SEPARATORS.flatMap((separator) =>
      orElse(() => [new Export(fieldsBy(separator) as Field[][], separator, original)], []),
    );
  }

  /** The file, with `rows` in place of its own. */
  bytesWith(rows: readonly (readonly (string | undefined)[])[]): Buffer {
    const { text, encoding, hasMark } = this.original;
    const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    const lines = rows.map((row, line) => {
      const cells = Array.from(row, (cell = '', at) => {
        const isQuoted =
          (this.fields[line]?.[at]?.isQuoted ?? false) || cell.includes(this.separator);
        return isQuoted ? `"${cell.replaceAll('"', '""')}"` : cell;
      });
      return cells.join(this.separator);
    });
    const whole =
      (hasMark ? '\ufeff' : '') + lines.join(lineEnd) + (/[\r\n]$/.test(text) ? lineEnd : '');
    return Buffer.from(whole, encoding === 'utf-16le' ? encoding : 'utf8');
  }
}
