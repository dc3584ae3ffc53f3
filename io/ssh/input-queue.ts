// A guest's input waits here, and reaches the application a little in each of the guest's jobs.
import type { Pace } from '../app/surroundings.js';
import { splitKeys } from '../terminal/key-tokens.js';

/** A key takes about this long. The characters of a paste take far less, and go hundreds at a time. */
const JOB_MS = 0.5;

export function keysIn(text: string): string[] {
  const { tokens, rest } = splitKeys(text);
  return rest ? [...tokens, rest] : tokens;
}

export function linesIn(text: string): string[] {
  return text.split(/(?<=[\r\n])/);
}

export class InputQueue {
  waitingBytes = 0;
  /** As they came. `null` is the end of the input. */
  readonly #chunks: (string | null)[] = [];
  /** What is left of the oldest chunk, with its next piece last. */
  #pieces: (string | null)[] = [];
  #isDue = false;

  constructor(
    private readonly pace: Pace,
    private readonly split: (chunk: string) => string[],
    private readonly take: (piece: string | null) => void,
  ) {}

  add(chunk: string | null): void {
    this.#chunks.push(chunk);
    this.waitingBytes += Buffer.byteLength(chunk ?? '');
    if (!this.#isDue) this.pace(() => this.#feed());
    this.#isDue = true;
  }

  #next(): string | null | undefined {
    const chunk = this.#pieces.length === 0 ? this.#chunks.shift() : undefined;
    if (chunk !== undefined) this.#pieces = chunk ? this.split(chunk).reverse() : [chunk];
    return this.#pieces.pop();
  }

  #feed(): void {
    const untilMs = performance.now() + JOB_MS;
    do {
      const piece = this.#next();
      if (piece === undefined) break;
      this.waitingBytes -= Buffer.byteLength(piece ?? '');
      this.take(piece);
    } while (performance.now() < untilMs);
    this.#isDue = this.#pieces.length + this.#chunks.length > 0;
    if (this.#isDue) this.pace(() => this.#feed());
  }
}
