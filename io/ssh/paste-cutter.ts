// Only the start of a paste is ever used. The rest is dropped here, before it can wait in a queue
// or count against a guest's input, so that pasting the wrong thing costs nobody their game.
import { CTRL_C, PASTE_END, PASTE_START } from '../terminal/key-tokens.js';

/** Once a paste is this long, the chunks that follow are dropped. */
const LONG_PASTE_CHARACTERS = 2000;

/** Where a paste ends in this text. As in the key decoder, Ctrl-C ends it too. */
function endIn(text: string): number | undefined {
  const ends = [text.indexOf(PASTE_END), text.indexOf(CTRL_C)].filter((at) => at >= 0);
  return ends.length > 0 ? Math.min(...ends) : undefined;
}

/** Returns a function that takes a terminal's input in chunks, and gives what is left of each. */
export function pasteCutter(): (chunk: string) => string {
  /** It is 0 outside a paste. */
  let pasteLength = 0;
  /** The end of the last chunk, which may be half of a marker. */
  let tail = '';
  return (chunk) => {
    const text = tail + chunk;
    const [start, end] = [text.lastIndexOf(PASTE_START), endIn(text)];
    const kept = pasteLength > LONG_PASTE_CHARACTERS ? text.slice(end ?? text.length) : chunk;
    if (start >= 0 && endIn(text.slice(start)) === undefined) pasteLength = text.length - start;
    else if (end !== undefined) pasteLength = 0;
    else if (pasteLength > 0) pasteLength += chunk.length;
    tail = text.slice(1 - PASTE_END.length);
    return kept;
  };
}
