// A bot's process, which speaks the refereed wire on its standard input and output.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { printable, quote } from '../../game/text.js';
import { MAX_LINE_BYTES, NOTHING_UNREAD, readLines, type Bytes } from '../../protocol/lines.js';
import { parseClientLine, type ClientLine } from '../../protocol/refereed.js';
import { patientClock } from '../clock.js';

/** Its first answer may take this much longer. */
export const BOT_START_MS = 10_000;
/** Lines between two answers, with chat and `PING`s. */
export const MAX_BOT_LINES = 1000;
export const MAX_BOT_UNREAD_BYTES = 1024 * 1024;
export const MAX_BOT_LOG_LINES = 10_000;
/** From the end of its input until it is killed. */
export const BOT_EXIT_MS = 1000;

const MAX_LOG_CHARACTERS = 200;
const SHELL_CODES: Readonly<Record<number, string>> = {
  126: ' (it cannot be run)',
  127: ' (no such command)',
};

export type BotMove = Extract<ClientLine, { type: 'PLACE' | 'FIRE' }>;

/** What a bot did wrong, as the end of a sentence that starts with its name. */
export class BotFault extends Error {
  override toString(): string {
    return `the bot ${this.message}.`;
  }
}

export interface BotOptions {
  readonly moveTimeMs: number;
  /** Hears its standard error, line by line and safe to show. */
  readonly log: (line: string) => void;
  /** Hears of its process group, which must not outlive this program. */
  readonly onGroup: (pid: number, isAlive: boolean) => void;
}

export function killGroup(pid: number): void {
  try {
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

export class Bot {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #options: BotOptions;
  readonly #exited: Promise<void>;
  /** Lines are held until an answer is due, so that the bot is woken once a move. */
  #unsent: Bytes = '';
  #moves: BotMove[] = [];
  #lines = 0;
  #hasAnswered = false;
  #fault: BotFault | undefined;
  #wake: (() => void) | undefined;
  #lastAnswer: Promise<BotMove[]> = Promise.resolve([]);

  constructor(command: string, options: BotOptions) {
    this.#options = options;
    const child = (this.#child = spawn(command, {
      shell: true,
      detached: true,
      windowsHide: true,
    }));
    const { pid } = child;
    if (pid) options.onGroup(pid, true);
    // Whatever it has started would hold the pipes open.
    child.on('exit', () => pid && killGroup(pid));
    child.on('error', (error) => this.#fail(`could not be started: ${error.message}`));
    this.#exited = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        if (pid) options.onGroup(pid, false);
        this.#fail(
          signal ? `was ended by ${signal}` : `exited with ${code}${SHELL_CODES[code ?? 0] ?? ''}`,
        );
        resolve();
      });
    });
    child.stdin.on('error', () => undefined);
    this.#readMoves();
    this.#readLog();
  }

  hear(bytes: Bytes): void {
    this.#unsent += bytes;
  }

  flush(): void {
    if (this.#unsent) this.#child.stdin.write(this.#unsent, 'latin1');
    if (this.#child.stdin.writableLength > MAX_BOT_UNREAD_BYTES)
      this.#fail('does not read its input');
    this.#unsent = '';
  }

  /** Its next `count` moves. It rejects with a `BotFault`, after which the bot is of no more use. */
  answer(count: number): Promise<BotMove[]> {
    // A game can end while an answer is owed, and that one must not be taken for the next game's.
    return (this.#lastAnswer = this.#lastAnswer.then(() => this.#nextMoves(count)));
  }

  async #nextMoves(count: number): Promise<BotMove[]> {
    if (this.#moves.some(({ type }) => type === 'FIRE')) this.#fail('fired out of turn');
    this.flush();
    const limitMs = this.#options.moveTimeMs + (this.#hasAnswered ? 0 : BOT_START_MS);
    const timer = patientClock.setTimeout(
      () => this.#fail(`gave no move in ${limitMs / 1000} s`),
      limitMs,
    );
    while (!this.#fault && this.#moves.length < count)
      await new Promise<void>((wake) => (this.#wake = wake));
    patientClock.clearTimeout(timer);
    if (this.#fault) throw this.#fault;
    [this.#hasAnswered, this.#lines] = [true, 0];
    return this.#moves.splice(0, count);
  }

  /** Ends its input, and kills it unless it then exits. */
  async stop(): Promise<void> {
    const { stdin, stdout, stderr, pid } = this.#child;
    this.flush();
    stdin.end();
    const kill = (): void => {
      if (pid) killGroup(pid);
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
    };
    const timer = setTimeout(kill, this.#fault ? 0 : BOT_EXIT_MS);
    await this.#exited;
    clearTimeout(timer);
  }

  #fail(reason: string): void {
    this.#fault ??= new BotFault(reason);
    this.#child.stdout.destroy();
    this.#wake?.();
  }

  #take(line: Bytes): void {
    const message = parseClientLine(line);
    if (++this.#lines > MAX_BOT_LINES) this.#fail(`sent over ${MAX_BOT_LINES} lines for one move`);
    else if (message?.type === 'PLACE' || message?.type === 'FIRE') this.#moves.push(message);
    else if (message?.type === 'RESIGN') this.#fail('resigned');
    else if (message?.type === 'PING') this.#child.stdin.write('PONG\n');
    else if (!['NAME', 'SAY', 'PAUSE'].includes(message?.type ?? ''))
      this.#fail(`sent ${quote(line)}, which is no move (a log belongs on standard error)`);
  }

  #readMoves(): void {
    let unread = NOTHING_UNREAD;
    this.#child.stdout.setEncoding('latin1').on('data', (bytes: Bytes) => {
      const reading = readLines(unread, bytes);
      unread = reading.unread;
      for (const line of reading.lines) if (!this.#fault) this.#take(line);
      if (reading.overflow)
        this.#fail(`flooded its output, or sent a line of over ${MAX_LINE_BYTES} bytes`);
      this.#wake?.();
    });
  }

  #readLog(): void {
    let [unfinished, linesLeft] = ['', MAX_BOT_LOG_LINES];
    const log = (line: string): void => {
      if (line && linesLeft-- > 0) this.#options.log(printable(line.slice(0, MAX_LOG_CHARACTERS)));
    };
    this.#child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => {
        const lines = linesLeft > 0 ? (unfinished + text).split(/\r?\n/) : [];
        unfinished = lines.pop()?.slice(0, MAX_LOG_CHARACTERS) ?? '';
        lines.forEach(log);
      })
      .on('close', () => log(unfinished));
  }
}
