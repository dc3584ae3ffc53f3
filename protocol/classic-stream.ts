import { CLASSIC_MESSAGES, parseClassicMessage } from './classic.js';
import { LINE_END, readLines, type Bytes, type Reading, type Unread } from './lines.js';

const KEYWORDS = CLASSIC_MESSAGES.map(({ keyword }) => keyword);

// Some clients send no line ends, so the next keyword ends a message too.
const NEXT_KEYWORD = `(?!^)(?=(?:${KEYWORDS.join('|').replaceAll(' ', '[ \\t]*')})[ \\t]*:)`;
const BOUNDARY = new RegExp(`${LINE_END.source}|${NEXT_KEYWORD}`, 'i');

/** Cuts a classic TCP stream into one line for each message, with or without line ends. */
export function readClassicLines(unread: Unread, chunk: Bytes): Reading {
  return readLines(unread, chunk, BOUNDARY);
}

/** `F`, `FI`, `FIR`, `FIRE` and so on, for every keyword. */
const HALF_OPENINGS = KEYWORDS.flatMap((keyword) =>
  Array.from(keyword, (_, index) => keyword.slice(0, index + 1)),
);

/**
 * Whether these bytes stop partway through a message, so that a pause cannot be their end.
 * `FIRE:A` does; `FIRE:A1` and `hello` do not.
 */
export function isCutShort(pending: Bytes): boolean {
  if (parseClassicMessage(pending)) return false;
  const upper = pending.toUpperCase().trimEnd();
  const needsCell = [`${pending}A1`, `${pending}1`].some((line) => parseClassicMessage(line));
  const needsKeyword = HALF_OPENINGS.some(
    (half) =>
      upper === half || (upper.endsWith(half) && parseClassicMessage(upper.slice(0, -half.length))),
  );
  return needsCell || needsKeyword;
}
