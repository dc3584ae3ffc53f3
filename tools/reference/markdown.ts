export function code(text: string): string {
  return `\`${text}\``;
}

export function codeList(texts: readonly string[]): string {
  return [...new Set(texts)].map(code).join(', ');
}

/** Bytes as a JSON string, so that line ends and NULs can be seen. */
export function quotedBytes(bytes: string): string {
  return code(JSON.stringify(bytes));
}

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

export function bullets(entries: readonly string[]): string {
  return entries.map((entry) => `- ${entry}`).join('\n');
}

export const LONGEST_CELL = 100;

/**
 * A table with sentences in one column. A long cell keeps only its first sentence, and the rest
 * goes into a list below the table, under the row's first cell.
 */
export function tableWithNotes(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  column: number,
): string {
  const notes: string[] = [];
  const shortened = rows.map((row) => {
    const [name = '', text = ''] = [row[0], row[column]];
    const [first = '', ...rest] = text.split(/(?<=\.) /);
    if (text.length <= LONGEST_CELL || rest.length === 0) return row;
    notes.push(`${name}: ${rest.join(' ')}`);
    return row.with(column, `${first} (More below.)`);
  });
  return blocks(table(headings, shortened), ...(notes.length > 0 ? [bullets(notes)] : []));
}

export function blocks(...parts: readonly string[]): string {
  return parts.join('\n\n');
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${ms / 1000} s`;
}

/** Stops the build, so that the reference never has a blank where a meaning belongs. */
export function described(text: string | undefined, subject: string): string {
  if (text?.trim()) return text;
  throw new Error(`${subject} has no description.`);
}

export function listing(lines: readonly string[]): string {
  return ['```text', ...lines, '```'].join('\n');
}
