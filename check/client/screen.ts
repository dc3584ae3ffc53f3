import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import xterm, { type Terminal } from '@xterm/headless';
import { TERMINAL } from './command.js';

/** A client that has printed nothing for so long has finished drawing. */
const QUIET_MS = 150;
/** One that has not begun by now is not going to. */
const SILENT_MS = 500;
const MAX_UNSEEN_CHARACTERS = 200_000;
const MAX_LINES = 200;
const MAX_LINE_CHARACTERS = 2000;
/** Moves to another row. Editing a line and homing the cursor on a cleared screen do not count. */
const CURSOR_MOVE = /\x1b\[(\d*[ABd]|(?!1;1H)\d+;\d+[Hf])/;

export function openEmulator(): Terminal {
  return new xterm.Terminal({
    ...TERMINAL,
    convertEol: true,
    scrollback: 0,
    allowProposedApi: true,
    logLevel: 'off',
  });
}

export function feed(terminal: Terminal, text: string): Promise<void> {
  // A count in an escape sequence could keep the emulator busy for minutes.
  const tamed = text.replace(/(?<=\x1b\[[\d;]{0,40})\d{4,}/g, '999');
  return new Promise((resolve) => terminal.write(tamed, resolve));
}

/** What a person who watched the client would see. */
export class Screen {
  private readonly terminal = openEmulator();
  private unseen = '';
  private printedAtMs = 0;
  /** A program that paints redraws only what changed, so its text alone would make no sense. */
  private paints = false;

  take(text: string): void {
    this.unseen = (this.unseen + text).slice(-MAX_UNSEEN_CHARACTERS);
    this.printedAtMs = performance.now();
  }

  /** Waits for the client to finish drawing, and gives what is new, or all of a painted screen. */
  async look(mostMs: number, signal: AbortSignal): Promise<string[] | undefined> {
    const startedAtMs = performance.now();
    const isBusy = (): boolean => {
      const waitedMs = performance.now() - startedAtMs;
      const isDrawing = this.unseen
        ? performance.now() - this.printedAtMs < QUIET_MS
        : waitedMs < SILENT_MS;
      return isDrawing && waitedMs < mostMs;
    };
    do await sleep(QUIET_MS / 2);
    while (isBusy());
    if (signal.aborted) return undefined;

    const text = this.unseen;
    this.unseen = '';
    this.paints ||= CURSOR_MOVE.test(text);
    await feed(this.terminal, text);
    const lines = this.paints ? this.painted() : stripVTControlCharacters(text).split(/\r*\n/);
    return lines
      .filter(Boolean)
      .slice(-MAX_LINES)
      .map((line) => line.slice(0, MAX_LINE_CHARACTERS));
  }

  private painted(): string[] {
    const { active } = this.terminal.buffer;
    return Array.from(
      { length: TERMINAL.rows },
      (_, row) => active.getLine(row)?.translateToString(true) ?? '',
    );
  }
}
