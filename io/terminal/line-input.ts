import { once } from 'node:events';
import { fromCallback } from 'xstate';
import type { KeyboardEvent, KeyboardService, Listener } from '../../machines/input/keys.js';
import { shortened } from '../../protocol/peer-text.js';
import { isAside, parseQuestion } from '../../protocol/questions.js';
import { AT_ONCE, type Pace } from '../app/surroundings.js';
import type { Terminal } from './terminal.js';

/** With this many lines waiting, reading pauses. None is lost. */
const MAX_WAITING_LINES = 1000;
export const MAX_LINE_CHARACTERS = 200;

/** Ample for a pipe or a file that has lines ready, and too short for anyone to notice otherwise. */
const READ_AHEAD_MS = 50;

/** A solo game starts sooner than a script's first line is read, and that line may be `quiet`. */
export async function readAhead({ input, isTyped }: Terminal): Promise<void> {
  if (isTyped) return;
  const signal = AbortSignal.timeout(READ_AHEAD_MS);
  await once(input, 'readable', { signal }).catch(() => undefined);
}

/** Windows PowerShell saves text as UTF-16, and says so in the first two bytes. */
function decoderFor(firstChunk: Buffer): InstanceType<typeof TextDecoder> {
  return new TextDecoder(firstChunk[0] === 0xff && firstChunk[1] === 0xfe ? 'utf-16le' : 'utf-8');
}

/**
 * Keeps the input's lines in order, and gives one to each request for a move or an answer. Blank
 * lines are dropped. Lines cause output, so none is taken while the output is behind. The
 * streams are let go of at `ended`.
 */
export function lineService(
  { input: stream, output, isTyped }: Terminal,
  ended?: AbortSignal,
  pace: Pace = AT_ONCE,
): KeyboardService {
  const waiting: string[] = [];
  let unfinished = '';
  let isReading = false;
  let hasEnded = false;
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let takers: (Listener & { report: (event: KeyboardEvent) => void })[] = [];

  function serveNext(): void {
    if (waiting.length >= MAX_WAITING_LINES) stream.pause();
    else stream.resume();
    if (output.writableNeedDrain) return;
    const taker = takers.at(-1);
    // At a terminal, a question that came before anyone listened is answered now.
    const isAsked = isTyped && isAside(waiting[0] ?? '');
    if (taker?.wants === 'questions' && isAsked)
      taker.report({ type: 'line', text: String(waiting.shift()) });
    if (taker?.wants === 'quiet' && parseQuestion(waiting[0] ?? '')?.kind === 'quiet')
      taker.report({ type: 'line', text: String(waiting.shift()) });
    if (!taker || ['questions', 'quiet'].includes(taker.wants)) return;
    if (waiting.length === 0 && !hasEnded) return;
    const text = waiting.shift();
    takers.pop();
    taker.report(text === undefined ? { type: 'endOfInput' } : { type: 'line', text });
  }

  function add(lines: readonly string[]): void {
    for (const line of lines) {
      const text = shortened(line.trim(), MAX_LINE_CHARACTERS);
      if (text === '') continue;
      // A person wants an answer now. A script wants it after the moves that it wrote first.
      const isNext = isTyped || waiting.length === 0;
      const canSkipQueue = isNext && !output.writableNeedDrain && isAside(text);
      const taker = takers.at(-1);
      if (canSkipQueue && taker?.wants === 'questions') taker.report({ type: 'line', text });
      else waiting.push(text);
    }
    serveNext();
  }

  function end(): void {
    if (hasEnded) return;
    add([unfinished]);
    hasEnded = true;
    serveNext();
  }

  function take(chunk: Buffer): void {
    decoder ??= decoderFor(chunk);
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(/[\r\n]/);
    unfinished = shortened((lines.pop() ?? '').trimStart(), 2 * MAX_LINE_CHARACTERS);
    add(lines);
  }

  function read(): void {
    output.on('drain', serveNext);
    hasEnded = stream.readableEnded || stream.errored !== null;
    stream.on('end', end).on('error', end).on('data', take);
    ended?.addEventListener('abort', () => {
      output.off('drain', serveNext);
      stream.off('end', end).off('data', take).pause();
    });
  }

  return fromCallback(({ input, sendBack }) => {
    const mine = { wants: input.wants, report: sendBack };
    // A program that reads its terminal is stopped in the background, so none does until it must.
    if (!isReading) read();
    isReading = true;
    takers.push(mine);
    pace(serveNext);
    return () => (takers = takers.filter((taker) => taker !== mine));
  });
}
