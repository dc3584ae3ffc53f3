import { printable, quote, quoteTyped } from '../../../game/text.js';
import { faultOfPattern } from '../../client/spelling.js';
import { readTable } from '../table.js';
import { calledBy } from './names.js';
import type { Submission } from './submission.js';

/** What a tutor has said about one submission. The rest is worked out. */
export interface Override {
  readonly build?: string;
  readonly run?: string;
  readonly input?: string;
  readonly startInput?: string;
}

const COLUMNS = ['submission', 'build', 'run', 'input', 'start_input'] as const;

/** By the submissions' names. */
export function readOverrides(
  path: string,
  submissions: readonly Submission[],
  warn: (message: string) => void,
): Map<string, Override> {
  const overrides = new Map<string, Override>();
  const { rows, unread, warnings } = readTable(path, COLUMNS, ['submission']);
  warnings.forEach((warning) => warn(warning));
  for (const name of unread)
    warn(`${printable(path)}: the column ${quoteTyped(name)} is not read.`);
  for (const { cells, refuse } of rows) {
    const [one, another] = calledBy(cells.submission, submissions);
    if (!one) return refuse(`no submission is named ${quote(cells.submission)}.`);
    if (another)
      refuse(`${quote(cells.submission)} may be ${quote(one.name)} or ${quote(another.name)}.`);
    if (overrides.has(one.name)) refuse(`${quote(one.name)} is listed twice.`);
    const fault = cells.input && faultOfPattern(cells.input);
    if (fault) refuse(`input ${printable(fault)}`);
    const [build, run, input, startInput] = [
      cells.build,
      cells.run,
      cells.input,
      cells.start_input,
    ].map((cell) => cell || undefined);
    overrides.set(one.name, { build, run, input, startInput });
  }
  return overrides;
}
