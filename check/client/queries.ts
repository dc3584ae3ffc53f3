// A terminal answers some of what a program prints, such as "where is the cursor?".
import type { Terminal } from '@xterm/headless';

/** Those for the cursor's place, and for the terminal's kind. */
const QUERY = /\x1b\[(\??[56]n|>?0?c)/;
const LONGEST_QUERY = 5;
/** Enough to fill the screen twice. */
const KEPT_CHARACTERS = 20_000;

/** Gives the function that takes all that a program prints. The emulator is loaded at its first query. */
export function answerQueries(type: (answer: string) => void): (text: string) => void {
  let emulator: Promise<Terminal> | undefined;
  let unseen = '';
  let isBusy = false;

  async function open(): Promise<Terminal> {
    const terminal = (await import('./screen.js')).openEmulator();
    terminal.onData(type);
    return terminal;
  }

  async function catchUp(): Promise<void> {
    isBusy = true;
    const [terminal, { feed }] = [await (emulator ??= open()), await import('./screen.js')];
    while (QUERY.test(unseen)) {
      const text = unseen;
      unseen = '';
      await feed(terminal, text);
    }
    isBusy = false;
  }

  return (text) => {
    const hasAsked = QUERY.test(unseen.slice(-LONGEST_QUERY) + text);
    unseen = (unseen + text).slice(-KEPT_CHARACTERS);
    if (hasAsked && !isBusy) void catchUp();
  };
}
