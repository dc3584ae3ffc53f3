// A bot's process, which speaks the refereed wire on its standard input and output.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { CaptainFault } from '../../game/captain.js';
import { randomBelow, type Random } from '../../game/random.js';
import type { Rules } from '../../game/rules.js';
import { legibleLine, printable, quote, sentence } from '../../game/text.js';
import { MAX_LINE_BYTES, NOTHING_UNREAD, readLines, type Bytes } from '../../protocol/lines.js';
import {
  formatLine,
  parseClientLine,
  readShipFields,
  type ClientLine,
} from '../../protocol/refereed.js';
import { patientClock } from '../clock.js';
import { activityOf, type Activity } from './bot-activity.js';
import { killGroup } from './groups.js';
import { signalBehind } from './signals.js';

/** Its first answer may take this much longer. */
export const BOT_START_MS = 10_000;
/** Lines between two answers, with chat and `PING`s. */
export const MAX_BOT_LINES = 1000;
export const MAX_BOT_UNREAD_BYTES = 1024 * 1024;
export const MAX_BOT_LOG_LINES = 10_000;
/** From the end of its input until it is killed. */
export const BOT_EXIT_MS = 1000;

/** A bot that owes an answer is looked at this often. Found waiting twice in a row, it is stuck. */
const LOOK_MS = 1000;
const LOOKS_BEFORE_HINT = 3;
const NOTHING_WRITTEN = 'It has written nothing. Did you flush?';

const MAX_LOG_CHARACTERS = 200;
const LOG_END_CHARACTERS = 4000;
/** As most languages name them in a stack trace. */
const EXCEPTION_NAME = /\b[A-Z]\w{1,40}(?:Error|Exception)\b/g;

/** How the fault of a bot that never ran begins. */
export const UNSTARTED = 'could not be started';
const EXITS: Readonly<Record<number, string>> = {
  0: 'quit before the game was over',
  126: `${UNSTARTED}: its file cannot be run`,
  127: `${UNSTARTED}: there is no such command`,
};

/** The one fault that a bot means. */
export const RESIGNED = 'resigned';

export type BotMove = Extract<ClientLine, { type: 'PLACE' | 'FIRE' }>;

/** What a bot did wrong, as the end of a sentence that starts with its name. */
export class BotFault extends CaptainFault {
  override toString(): string {
    return sentence(`The bot ${this.message}`);
  }
}

/** Starts a bot's command in a sandbox, and calls `fail` if the bot passes a limit there. */
export type Container = (
  command: string,
  env: Readonly<Record<string, string>>,
  fail: (reason: string) => void,
) => ChildProcessWithoutNullStreams;

export interface BotOptions {
  readonly moveTimeMs: number;
  /** The bot finds a seed that is drawn from this in `BATTLESHIP_SEED`. */
  readonly random: Random;
  /** Where its command runs, if not in the current folder. */
  readonly folder?: string;
  readonly container?: Container;
  /** Hears each line of its output, and a last one that it never ended. */
  readonly onLine?: (line: Bytes) => void;
  /** Hears its standard error, line by line and safe to show. */
  readonly log: (line: string) => void;
  /** Hears what may be wrong with a bot that still has time. */
  readonly onHint?: (text: string) => void;
  /** Hears of its process group, which must not outlive this program. */
  readonly onGroup: (pid: number, isAlive: boolean) => void;
}

function exitFault(code: number, signal: string | null, log: string): string {
  const name = signal ?? signalBehind(code);
  if (name) return `crashed or was killed (signal ${name})`;
  if (EXITS[code]) return `${EXITS[code]} (exit code ${code})`;
  // With it, two different crashes are two reasons, and the log of each is shown.
  const exception = log.match(EXCEPTION_NAME)?.at(-1);
  return `stopped with an error (exit code ${code})${exception ? `, after it had logged ${exception}` : ''}`;
}

function outOfTurn(shot: BotMove, when = ''): string {
  const advice = 'Answer only a TURN with the number from your SEAT';
  return `fired out of turn${when}, with ${quote(formatLine(shot))}. ${advice}`;
}

/** For a line that is none of a client's. */
function adviceOn(line: Bytes): string {
  const keyword = /^\s*(FIRE|PLACE)\b.*\d/i.exec(line)?.[1];
  return keyword
    ? `a colon must follow ${keyword.toUpperCase()}, and stand between its fields`
    : 'a log belongs on standard error';
}

export class Bot {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #options: BotOptions;
  readonly #exited: Promise<void>;
  /** Lines are held until an answer is due, so that the bot is woken once a move. */
  #unsent: Bytes = '';
  #moves: BotMove[] = [];
  #unread = NOTHING_UNREAD;
  #lines = 0;
  #hasWritten = false;
  #hasAnswered = false;
  #logEnd = '';
  #fault: BotFault | undefined;
  #wake: (() => void) | undefined;
  #lastAnswer: Promise<BotMove[]> = Promise.resolve([]);

  constructor(command: string, options: BotOptions) {
    this.#options = options;
    // It fits every language's integer.
    const env = { BATTLESHIP_SEED: `${randomBelow(2 ** 31, options.random)}` };
    const child = (this.#child =
      options.container?.(command, env, (reason) => this.#fail(reason)) ??
      spawn(command, {
        shell: true,
        detached: true,
        windowsHide: true,
        cwd: options.folder,
        env: { ...process.env, ...env },
      }));
    const { pid } = child;
    if (pid) options.onGroup(pid, true);
    // Whatever it has started would hold the pipes open.
    child.on('exit', () => pid && killGroup(pid));
    child.on('error', (error) => this.#fail(`${UNSTARTED}: ${error.message}`));
    this.#exited = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        if (pid) options.onGroup(pid, false);
        this.#fail(exitFault(code ?? 0, signal, this.#logEnd));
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

  /** Its next move, or with `rules` its fleet. After a `BotFault` the bot is of no more use. */
  answer(rules?: Rules): Promise<BotMove[]> {
    // A game can end while an answer is owed, and that one must not be taken for the next game's.
    return (this.#lastAnswer = this.#lastAnswer.then(() => this.#nextMoves(rules)));
  }

  /** The last lines that it has logged since this was last asked, safe to show. */
  takeLogEnd(): string[] {
    const lines = this.#logEnd.split(/\r?\n/).filter(Boolean);
    this.#logEnd = '';
    return lines.map((line) => legibleLine(line.replaceAll('\t', '  ')));
  }

  async #nextMoves(rules?: Rules): Promise<BotMove[]> {
    const count = rules?.fleet.length ?? 1;
    const early = this.#moves.find(({ type }) => type === 'FIRE');
    if (early) this.#fail(outOfTurn(early));
    this.flush();
    const stopWatching = this.#watchSilence(rules);
    while (!this.#fault && this.#moves.length < count)
      await new Promise<void>((wake) => (this.#wake = wake));
    stopWatching();
    // It hears the last lines of a game together with the first of the next.
    const [first] = this.#moves;
    if (rules && this.#hasAnswered && first?.type === 'FIRE')
      throw new BotFault(outOfTurn(first, ' at the end of the game before'));
    if (rules && this.#hasAnswered && this.#child.exitCode === 0)
      throw new BotFault('exited after a game, but must play on until its input ends');
    if (this.#fault) throw this.#fault;
    [this.#hasAnswered, this.#lines] = [true, 0];
    return this.#moves.splice(0, count);
  }

  /** Fails the bot when its time is up, or sooner if it is stuck. Returns how to cancel that. */
  #watchSilence(rules?: Rules): () => void {
    const limitMs = this.#options.moveTimeMs + (this.#hasAnswered ? 0 : BOT_START_MS);
    let [looks, wasWaiting] = [0, false];
    const look = (): void => {
      const activity = activityOf(this.#child.pid ?? 0);
      const leftMs = limitMs - ++looks * LOOK_MS;
      if (leftMs <= 0 || (wasWaiting && activity === 'waiting')) {
        this.#fail(this.#whySilent(activity, limitMs, rules));
        return;
      }
      if (looks === LOOKS_BEFORE_HINT && activity === 'unknown' && !this.#hasWritten)
        this.#options.onHint?.(NOTHING_WRITTEN);
      wasWaiting = activity === 'waiting';
      timer = patientClock.setTimeout(look, Math.min(LOOK_MS, leftMs));
    };
    let timer = patientClock.setTimeout(look, Math.min(LOOK_MS, limitMs));
    return () => patientClock.clearTimeout(timer);
  }

  #whySilent(activity: Activity, limitMs: number, rules?: Rules): string {
    const { pending } = this.#unread;
    const time = `${limitMs / 1000} s`;
    if (pending) return `wrote ${quote(pending)} with no newline after it`;
    if (rules && this.#moves.length > 0) {
      const placed = this.#moves.map((move) => 'cells' in move && readShipFields(move.cells)?.ship);
      const missing = rules.fleet.map(({ name }) => name).filter((name) => !placed.includes(name));
      return `placed only ${this.#moves.length} of its ${rules.fleet.length} ships, and left out ${quote(missing.join(', '))}`;
    }
    if (activity === 'waiting') {
      return this.#hasWritten
        ? `waits for input, though its ${rules ? 'fleet' : 'shot'} is due. Did you flush?`
        : `gave no move. ${NOTHING_WRITTEN}`;
    }
    if (this.#hasWritten) return `gave no move in ${time}`;
    return activity === 'busy'
      ? `was too slow to start: after ${time} it was still busy, and had written nothing`
      : `wrote nothing in ${time}. Is it slow to start, or does it not flush?`;
  }

  /** Ends its input, and kills it unless it then exits. */
  async stop(): Promise<void> {
    const { stdin, stdout, stderr, pid } = this.#child;
    this.flush();
    // At the end of its input, a bot that has failed would only log that its output is closed.
    if (!this.#fault) stdin.end();
    const kill = (): void => {
      if (pid) killGroup(pid);
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
    };
    const timer = setTimeout(kill, this.#fault ? 0 : BOT_EXIT_MS);
    await this.#exited;
    clearTimeout(timer);
  }

  #fail(reason: string): void {
    if (!this.#fault && this.#unread.pending) this.#options.onLine?.(this.#unread.pending);
    this.#fault ??= new BotFault(reason);
    // If it were closed, the bot's next line would add a broken pipe to its log.
    this.#child.stdout.pause();
    this.#wake?.();
  }

  #take(line: Bytes): void {
    this.#options.onLine?.(line);
    const message = parseClientLine(line);
    if (++this.#lines > MAX_BOT_LINES) this.#fail(`sent over ${MAX_BOT_LINES} lines for one move`);
    else if (message?.type === 'PLACE' || message?.type === 'FIRE') this.#moves.push(message);
    else if (message?.type === 'RESIGN') this.#fail(RESIGNED);
    else if (message?.type === 'PING') this.#child.stdin.write('PONG\n');
    else if (!['NAME', 'SAY', 'PAUSE'].includes(message?.type ?? ''))
      this.#fail(`sent ${quote(line)}, which is no move (${adviceOn(line)})`);
  }

  #readMoves(): void {
    this.#child.stdout.setEncoding('latin1').on('data', (bytes: Bytes) => {
      const reading = readLines(this.#unread, bytes);
      [this.#unread, this.#hasWritten] = [reading.unread, true];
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
        this.#logEnd = (this.#logEnd + text).slice(-LOG_END_CHARACTERS);
        const lines = linesLeft > 0 ? (unfinished + text).split(/\r?\n/) : [];
        unfinished = lines.pop()?.slice(0, MAX_LOG_CHARACTERS) ?? '';
        lines.forEach(log);
      })
      .on('close', () => log(unfinished));
  }
}
