// A client's input: what is typed, and a terminal's answers to queries such as "where is the cursor?".
import type { Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Terminal } from '@xterm/headless';
import { feed, openEmulator } from './screen.js';

/** Those for the cursor's place, and for the terminal's kind. */
const QUERY = /\x1b\[(\??[56]n|>?0?c)/;
const LONGEST_QUERY = 5;
/** Enough to fill the screen twice. */
const KEPT_CHARACTERS = 20_000;
/** A client that has made no query by then is typed at without a pause. */
const FIRST_LINES = 5;
const QUIET_MS = 30;
/** A client that animates its screen is never quiet. */
const MAX_WAITS = 10;

export class Keyboard {
  /** It is opened at the first query. */
  private emulator?: Terminal;
  private unseen = '';
  private isAnswering = false;
  private lines = 0;
  private wasQuiet = true;
  private typing = Promise.resolve();

  constructor(
    private readonly input: Writable,
    private readonly isOnTerminal = false,
  ) {}

  /** Takes all that a client prints. */
  see(text: string): void {
    if (!this.isOnTerminal) return;
    const hasAsked = QUERY.test(this.unseen.slice(-LONGEST_QUERY) + text);
    this.unseen = (this.unseen + text).slice(-KEPT_CHARACTERS);
    this.wasQuiet = false;
    if (hasAsked && !this.isAnswering) void this.answer();
  }

  /** Mono garbles keys that come between its query and the answer. So we wait, as a person does. */
  type(text: string): void {
    if (!this.isOnTerminal) return void this.input.write(text);
    for (const line of text.split(/(?<=\r)/)) {
      this.typing = this.typing.then(async () => {
        if (this.emulator ?? ++this.lines <= FIRST_LINES) await this.untilQuiet();
        this.input.write(line);
      });
    }
  }

  private async untilQuiet(): Promise<void> {
    for (let waits = 0; waits < MAX_WAITS; waits++) {
      this.wasQuiet = !this.isAnswering;
      await sleep(QUIET_MS);
      // On a busy machine, the timer fires before waiting output is read.
      await nextTurn();
      if (this.wasQuiet) return;
    }
  }

  private async answer(): Promise<void> {
    this.isAnswering = true;
    const terminal = (this.emulator ??= this.open());
    while (QUERY.test(this.unseen)) {
      const text = this.unseen;
      this.unseen = '';
      await feed(terminal, text);
    }
    this.isAnswering = false;
  }

  private open(): Terminal {
    const terminal = openEmulator();
    terminal.onData((text) => {
      // Answers that it does not read are not piled up.
      if (!this.input.writableNeedDrain) this.input.write(text);
    });
    return terminal;
  }
}
