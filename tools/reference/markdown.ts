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
