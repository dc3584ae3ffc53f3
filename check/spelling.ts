/** One cell a line. */
export const USUAL_INPUT = '{cell}';

const INPUT_FIELDS = ['cell', 'row', 'column', 'row0', 'row1', 'column0'] as const;

/**
 * The keystrokes that give `cell` to a client, by the pattern `format`. The cell may be off the grid.
 *
 * @example
 * spellCell('{row}\\n{column}', 'B10'); // 'B\n10\n'
 */
export function spellCell(format: string, cell: string): string {
  const row = cell.charCodeAt(0) - 'A'.charCodeAt(0);
  const column = Number(cell.slice(1));
  const values: Record<(typeof INPUT_FIELDS)[number], string | number> = {
    cell,
    row: cell.charAt(0),
    column,
    row0: row,
    row1: row + 1,
    column0: column - 1,
  };
  const line = INPUT_FIELDS.reduce(
    (text, field) => text.replaceAll(`{${field}}`, String(values[field])),
    format.replaceAll('\\n', '\n').replaceAll('\\r', '\r'),
  );
  return line.endsWith('\n') ? line : `${line}\n`;
}
