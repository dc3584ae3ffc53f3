import { asAscii } from '../../render/ansi.js';
import { hasUtf8 } from '../platform.js';

/** Prints a report. Only a terminal without UTF-8 gets stand-ins: a file or a pipe has it as it is. */
export function printReport(text: string): void {
  console.log(process.stdout.isTTY && !hasUtf8() ? asAscii(text) : text);
}
