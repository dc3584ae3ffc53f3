import { CLASSIC_FAILURES } from '../../machines/classic/failures.js';
import { MINI_FAILURES } from '../../machines/mini/setup.js';
import { MINI_ERRORS } from '../../protocol/mini-errors.js';
import { blocks, code, table } from './markdown.js';

/** The `code` in the output of the machines that keep no table of their own. */
const OTHER_FAILURES: readonly (readonly [machine: string, code: string, meaning: string])[] = [
  ['series', 'NO_FLEET', 'The input ended before the fleet was arranged.'],
  ['lobby', 'PORT_FAILED', 'The TCP port could not be opened.'],
];

export function errorTables(): string {
  const failures = [
    ...Object.entries(CLASSIC_FAILURES).map((row) => ['classic', ...row] as const),
    ...Object.entries(MINI_FAILURES).map((row) => ['mini', ...row] as const),
    ...OTHER_FAILURES,
  ];
  return blocks(
    "### The referee's errors",
    table(
      ['Code', 'Text', 'Then the connection'],
      Object.entries(MINI_ERRORS).map(([name, { text, closes }]) => [
        code(name),
        text,
        closes ? 'closes' : 'stays open',
      ]),
    ),
    '### Failures',
    'These never go on the wire. A machine that cannot go on ends with one as the `code` in its output, and the program prints the reason and exits with 1.',
    table(
      ['Machine', 'Code', 'Meaning'],
      failures.map(([machine, name, meaning]) => [machine, code(name), meaning]),
    ),
  );
}
