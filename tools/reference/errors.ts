import { CLASSIC_FAILURES } from '../../machines/classic/failures.js';
import { MINI_ERRORS } from '../../protocol/mini-errors.js';
import { blocks, code, table } from './markdown.js';

/** The `code` in the output of the machines that keep no table of their own. */
const OTHER_FAILURES: readonly (readonly [machine: string, code: string, meaning: string])[] = [
  ['series', 'NO_FLEET', 'The input ended before the fleet was arranged.'],
  ['mini', 'NO_REFEREE', 'The referee could not be reached, or gave no seat in time.'],
  ['mini', 'REFUSED', 'The referee sent an `ERROR` that ends the seat.'],
  ['mini', 'LOST', 'The connection dropped and could not be resumed in time.'],
  ['mini', 'FLOOD', 'The referee went past the limit on a line or on padding.'],
  ['mini', 'NO_ANSWER', 'The referee did not answer a shot in time.'],
  ['mini', 'NO_INPUT', 'The input ended when a move was needed.'],
  ['lobby', 'PORT_FAILED', 'The TCP port could not be opened.'],
];

export function errorTables(): string {
  const failures = [
    ...Object.entries(CLASSIC_FAILURES).map((row) => ['classic', ...row] as const),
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
