import type { Writable } from 'node:stream';

/** Past this much unread output, lines are dropped: a stuck reader must not stop the games. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

/** Writes lines to `stream`, all those of one turn of the event loop together. */
export function batchedLog(stream: Writable): (line: string) => void {
  let batch = '';
  let isBehind = false;
  function flush(): void {
    const wasBehind = isBehind;
    isBehind = stream.writableLength > MAX_UNREAD_BYTES;
    if (!isBehind)
      stream.write(
        wasBehind ? `(Lines were dropped: the log was not being read.)\n${batch}` : batch,
      );
    batch = '';
  }
  return (line) => {
    if (batch === '') setImmediate(flush);
    batch += `${line}\n`;
  };
}
