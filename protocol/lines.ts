/** Raw wire bytes, one character (0–255) for each byte. Unlike a buffer, this survives JSON. */
export type Bytes = string;

export const MAX_LINE_BYTES = 1024;
/** Clients written in C pad messages to a buffer's size with NULs, so this is generous. */
export const MAX_PADDING_BYTES = 65_536;

/** What a reader carries from one read to the next. */
export interface Unread {
  /** The start of a line whose end has not come. */
  readonly pending: Bytes;
  /** Line ends and spaces since the last line. */
  readonly paddingBytes: number;
}

export const NOTHING_UNREAD: Unread = { pending: '', paddingBytes: 0 };

export interface Reading {
  readonly lines: readonly Bytes[];
  readonly unread: Unread;
  /** The limit that the stream broke after `lines`. Nothing more can be read from it. */
  readonly overflow?: 'line' | 'padding';
}

export const LINE_END = /[\n\r\0]/;
const NOT_PADDING = /[^\n\r\0 \t]|$/;

/**
 * Cuts a stream into lines, dropping blank ones. However the stream is split into chunks, the
 * lines are the same. `boundary` matches where a line stops.
 *
 * @example
 * readLines(NOTHING_UNREAD, 'MISS:A3\r\nFI'); // lines ['MISS:A3'], pending 'FI'
 */
export function readLines(unread: Unread, chunk: Bytes, boundary: RegExp = LINE_END): Reading {
  const lines: Bytes[] = [];
  let pending = unread.pending + chunk;
  let { paddingBytes } = unread;
  for (;;) {
    const start = pending.search(NOT_PADDING);
    paddingBytes += start;
    if (paddingBytes > MAX_PADDING_BYTES) {
      return { lines, unread: NOTHING_UNREAD, overflow: 'padding' };
    }
    pending = pending.slice(start);
    const longest = pending.slice(0, MAX_LINE_BYTES + 1);
    const end = longest.search(boundary);
    if (end < 0) {
      const rest = { pending: longest, paddingBytes };
      if (longest.length > MAX_LINE_BYTES) return { lines, unread: rest, overflow: 'line' };
      return { lines, unread: rest };
    }
    lines.push(pending.slice(0, end));
    pending = pending.slice(end);
    paddingBytes = 0;
  }
}
