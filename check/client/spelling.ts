/** One cell a line. */
export const USUAL_INPUT = '{cell}';

const INPUT_FIELDS = ['cell', 'row', 'column', 'row0', 'row1', 'column0'] as const;

/** The keystrokes for text in which `\n` starts a line. The last line is ended too. */
export function spellLines(text: string): string {
  const lines = text.replaceAll('\\n', '\n').replaceAll('\\r', '\r');
  return lines.endsWith('\n') ? lines : `${lines}\n`;
}

/**
 * The keystrokes that give `cell` to a client, by the pattern `format`. The cell may be off the
 * grid, or no cell at all.
 *
 * @example
 * spellCell('{row}\\n{column}', 'B10'); // 'B\n10\n'
 */
export function spellCell(format: string, cell: string): string {
  const [letter, digits] = [cell.charAt(0), cell.slice(1)];
  const row = /[A-Z]/.test(letter) ? letter.charCodeAt(0) - 'A'.charCodeAt(0) : undefined;
  const values: Record<(typeof INPUT_FIELDS)[number], string | number> = {
    cell,
    row: letter,
    column: digits,
    row0: row ?? letter,
    row1: row === undefined ? letter : row + 1,
    column0: /^\d+$/.test(digits) ? Number(digits) - 1 : digits,
  };
  return INPUT_FIELDS.reduce(
    (text, field) => text.replaceAll(`{${field}}`, String(values[field])),
    spellLines(format),
  );
}

/** What is wrong with a pattern, as the end of a sentence. */
export function faultOfPattern(pattern: string): string | undefined {
  const sample = spellCell(pattern, 'B2');
  const unknown = /\{\w*\}/.exec(sample)?.[0];
  if (unknown) return `has no field "${unknown}".`;
  if (['B3', 'C2'].every((cell) => spellCell(pattern, cell) !== sample)) return undefined;
  return 'must hold {cell}, or a field each for the row and the column.';
}
