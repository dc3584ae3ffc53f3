import { printable } from '../game/text.js';
import type { ConnectionId } from '../machines/services.js';
import { readClassicLines } from '../protocol/classic-stream.js';
import { NOTHING_UNREAD, readLines, type Unread } from '../protocol/lines.js';
import { parseClientLine, parseLoungeRequest, parseRefereeLine } from '../protocol/refereed.js';
import type { Program, WireRecord } from '../protocol/trace.js';
import { maskedLine } from './masking.js';

const MAX_SHOWN_BYTES = 80;
export const NOT_A_MESSAGE = '(a line that is not a message)';

/** Turns traffic into the lines that the page may show. */
export interface WireText {
  linesOf(record: WireRecord): string[];
  closed(connection: ConnectionId): void;
}

/** The classic wire carries no secret, so it is shown as it came, dialects and mistakes included. */
const CLASSIC_TEXT: WireText = {
  linesOf({ bytes }) {
    const { lines, unread } = readClassicLines(NOTHING_UNREAD, bytes);
    return [...lines, unread.pending]
      .filter((line) => line !== '')
      .map(
        (line) => printable(line.slice(0, MAX_SHOWN_BYTES)) + (line[MAX_SHOWN_BYTES] ? '…' : ''),
      );
  },
  closed: () => undefined,
};

/** No byte of the mini wire is shown. Each whole line is parsed, and written anew with masks. */
function miniText(program: 'mini' | 'referee'): WireText {
  const unreadOf = { in: new Map<unknown, Unread>(), out: new Map<unknown, Unread>() };
  return {
    linesOf({ connection, direction, bytes }) {
      const before = unreadOf[direction].get(connection) ?? NOTHING_UNREAD;
      const { lines, unread, overflow } = readLines(before, bytes);
      unreadOf[direction].set(connection, unread);
      const isFromClient = (program === 'mini') === (direction === 'out');
      const texts = lines.map((line) => {
        const message = isFromClient
          ? (parseClientLine(line) ?? parseLoungeRequest(line))
          : parseRefereeLine(line);
        return message ? maskedLine(message) : NOT_A_MESSAGE;
      });
      return overflow ? [...texts, NOT_A_MESSAGE] : texts;
    },
    closed(connection) {
      unreadOf.in.delete(connection);
      unreadOf.out.delete(connection);
    },
  };
}

export function wireTextFor(program: Program): WireText {
  return program === 'classic' ? CLASSIC_TEXT : miniText(program);
}
