// What a real pseudo-terminal does outside raw mode, and SSH leaves to us: it echoes and edits a line.
import { withoutLastGrapheme } from '../../game/text.js';
import { columnsOf } from '../../render/frame.js';
import { MAX_LINE_CHARACTERS } from '../terminal/line-input.js';

export interface LineHandlers {
  echo(text: string): void;
  line(text: string): void;
  /** Ctrl-C, and Ctrl-D on an empty line. */
  interrupt(): void;
  end(): void;
}

/** Returns a function that takes one key at a time. */
export function lineEditor(handlers: LineHandlers): (key: string) => void {
  let line = '';
  function shortenTo(rest: string): void {
    handlers.echo('\b \b'.repeat(columnsOf(line) - columnsOf(rest)));
    line = rest;
  }
  return (key) => {
    if (key === '\r' || key === '\n') {
      const text = line;
      line = '';
      handlers.echo('\n');
      handlers.line(`${text}\n`);
    } else if (key === '\x7f' || key === '\b') shortenTo(withoutLastGrapheme(line));
    else if (key === '\x15') shortenTo('');
    else if (key === '\x03') handlers.interrupt();
    else if (key === '\x04' && line === '') handlers.end();
    else if (!/\p{Cc}/u.test(key) && line.length < MAX_LINE_CHARACTERS) {
      line += key;
      handlers.echo(key);
    }
  };
}
