import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  openSync,
  writeSync,
} from 'node:fs';
import { codeOf } from '../../machines/failure.js';
import { formatTraceRecord, type TraceRecord } from '../../protocol/trace.js';
import { pause } from './drafts.js';

const OWNER_ONLY = 0o600;
/** A pipe or a terminal may fall this far behind. Then the trace is cut short. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
const RETRY_MS = 20;
/** At the end, a reader that takes nothing for this many tries is left behind. */
const LAST_TRIES = 50;

export interface TraceFile {
  write(record: TraceRecord): void;
  close(): void;
}

/** A descriptor that never blocks. */
function openForTrace(path: string): number {
  // This one waits for the reader of a named pipe.
  const file = openSync(path, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
  try {
    if (fstatSync(file).isFile()) {
      // A file that was already there keeps its mode, and a trace may hold ships and seat tokens.
      fchmodSync(file, OWNER_ONLY);
      ftruncateSync(file);
    }
    return openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  } finally {
    closeSync(file);
  }
}

/**
 * A file gets each record before the next thing happens, so a crash loses none. Opening may throw.
 * A write that fails is reported once, and the game goes on without its trace.
 */
export function openTraceFile(path: string, cutShort: (code: string) => void): TraceFile {
  const file = openForTrace(path);
  let unwritten: Buffer[] = [];
  let unwrittenBytes = 0;
  let isBroken = false;
  let retry: NodeJS.Timeout | undefined;

  function fail(code: string): void {
    [isBroken, unwritten] = [true, []];
    cutShort(code);
  }

  const flush = (): void => {
    clearTimeout(retry);
    try {
      for (let bytes = unwritten[0]; bytes; bytes = unwritten[0]) {
        const written = writeSync(file, bytes);
        unwrittenBytes -= written;
        if (written < bytes.length) unwritten[0] = bytes.subarray(written);
        else unwritten.shift();
      }
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN' || unwrittenBytes > MAX_UNREAD_BYTES) fail(codeOf(error));
      else retry = setTimeout(flush, RETRY_MS).unref();
    }
  };

  return {
    write(record) {
      if (isBroken) return;
      const bytes = Buffer.from(`${formatTraceRecord(record)}\n`);
      unwritten.push(bytes);
      unwrittenBytes += bytes.length;
      flush();
    },
    close() {
      for (let tries = 0; unwritten.length > 0; tries++) {
        const before = unwrittenBytes;
        pause(RETRY_MS);
        flush();
        if (unwrittenBytes < before) tries = 0;
        else if (tries > LAST_TRIES) fail('EAGAIN');
      }
      isBroken = true;
      closeSync(file);
    },
  };
}
