import type { Writable } from 'node:stream';
import { count } from '../../game/text.js';
import { neverBlock } from './output.js';

/** Past this much unread output, lines are dropped: a stuck reader must not stop the games. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

/** Writes lines to `stream`, all those of one turn of the event loop together. It never waits. */
export function batchedLog(stream: Writable): (line: string) => void {
  neverBlock(stream);
  let batch = '';
  let dropped = 0;
  function flush(): void {
    stream.write(batch);
    batch = '';
  }
  function log(line: string): void {
    if (dropped > 0 || stream.writableLength > MAX_UNREAD_BYTES) {
      dropped++;
      return;
    }
    if (batch === '') setImmediate(flush);
    batch += `${line}\n`;
  }
  stream.on('drain', () => {
    const lost = dropped;
    dropped = 0;
    if (lost > 0) log(`Dropped ${count(lost, 'line')}: the log was not being read.`);
  });
  return log;
}
