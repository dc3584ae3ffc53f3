import { createReadStream } from 'node:fs';
import { refuse } from '../../game/result.js';
import { parseTraceRecord } from '../../protocol/trace.js';

/** A record holds one read, at most 64 KiB, and a byte takes at most six characters. */
const MAX_LINE_CHARACTERS = 2 ** 20;

export type TraceLine = ReturnType<typeof parseTraceRecord> & { readonly number: number };

/** The lines of a trace as they are read, blank ones left out. Stop at the first that is refused. */
export async function* readTrace(path: string): AsyncGenerator<TraceLine> {
  let number = 0;
  let unfinished = '';
  function* parse(lines: readonly string[]): Generator<TraceLine> {
    for (const line of lines) {
      number++;
      if (line.length > MAX_LINE_CHARACTERS)
        yield { ...refuse('DAMAGED', 'is over 1 MiB long'), number };
      else if (line.trim()) yield { ...parseTraceRecord(line.trim()), number };
    }
  }
  for await (const chunk of createReadStream(path, 'utf8') as AsyncIterable<string>) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    yield* parse(lines);
    if (unfinished.length > MAX_LINE_CHARACTERS) break;
  }
  yield* parse([unfinished]);
}
