import { asAscii } from '../../render/ansi.js';
import { sentenceLines } from '../../render/frame.js';
import { hasUtf8 } from '../platform.js';

/** Prints a report. Only a terminal without UTF-8 gets stand-ins: a file or a pipe has it as it is. */
export function printReport(text: string): void {
  console.log(process.stdout.isTTY && !hasUtf8() ? asAscii(text) : text);
}

/** Prints on standard error. On a terminal, lines break between words. */
export function printMessage(text: string): void {
  const { columns } = process.stderr;
  // A path or an address that is wider than the terminal must stay one line, so that it can be copied.
  const fits = (line: string): boolean => line.split(' ').every((word) => word.length <= columns);
  const lines = text
    .split('\n')
    .flatMap((line) => (line && fits(line) ? sentenceLines(line, columns) : line));
  console.error(lines.join('\n'));
}
