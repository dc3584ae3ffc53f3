import { closeSync, constants, fchmodSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { codeOf } from '../../machines/failure.js';
import { formatTraceRecord, type TraceRecord } from '../../protocol/trace.js';

const OWNER_ONLY = 0o600;

export interface TraceFile {
  write(record: TraceRecord): void;
  /** Returns the error code of a write that failed. The game goes on without its trace. */
  close(): string | undefined;
}

/** Each record is written before the next thing happens, so a crash loses none. Opening may throw. */
export function openTraceFile(path: string): TraceFile {
  const file = openSync(
    path,
    constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC,
    OWNER_ONLY,
  );
  // A file that was already there keeps its mode, and a trace may hold ships and seat tokens.
  if (fstatSync(file).isFile()) fchmodSync(file, OWNER_ONLY);
  let failure: string | undefined;
  return {
    write(record) {
      try {
        if (!failure) writeFileSync(file, `${formatTraceRecord(record)}\n`);
      } catch (error) {
        failure = codeOf(error);
      }
    },
    close() {
      closeSync(file);
      return failure;
    },
  };
}
