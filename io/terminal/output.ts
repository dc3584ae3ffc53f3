import type { Writable } from 'node:stream';

/** From now on, what a terminal does not take, as after Ctrl-S, waits in the stream's own queue. */
export function neverBlock(
  stream: Writable & { _handle?: { setBlocking?(blocks: boolean): void } },
): void {
  // Node writes to a terminal synchronously, and has no public way to ask otherwise.
  stream._handle?.setBlocking?.(false);
}

/** Asks the terminal for its size. A process that is suspended is not told of a resize. */
export function refreshSize(): void {
  // Node asks only on this signal. `getWindowSize` just repeats the last answer.
  process.emit('SIGWINCH', 'SIGWINCH');
}
