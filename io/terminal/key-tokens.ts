const ESCAPE = '\x1b';
const MAX_SEQUENCE_LENGTH = 32;

export const CTRL_C = '\x03';
export const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];

// An old-style mouse report, a Linux console function key, a CSI sequence or an SS3 sequence.
const SEQUENCE = /^\x1b(?:\[M[^\0-\x1f]{3}|\[\[[A-E]|\[(?![M[])[0-?]*[ -/]*[@-~]|O[@-~])/;
const UNFINISHED = /^\x1b(?:\[M[^\0-\x1f]{0,2}|\[\[|\[[0-?]*[ -/]*|O)?$/;
// A sequence that was cut short, such as by Ctrl-C, or a key that was pressed with Alt.
const OTHER = /^\x1b(?:\[(?:M[^\0-\x1f]*|[0-?]*[ -/]*)|[^\x1b\x03\x1a])/u;

/**
 * Cuts terminal input into one token for each key. keypress takes a whole chunk as one key, so on
 * its own it loses keys that arrive together and breaks those that arrive in pieces.
 *
 * @returns the tokens, and the start of an escape sequence that may yet go on.
 */
export function splitKeys(input: string): { tokens: string[]; rest: string } {
  const tokens: string[] = [];
  let rest = input;
  while (rest !== '') {
    let token = String.fromCodePoint(rest.codePointAt(0) ?? 0);
    if (token === ESCAPE) {
      const head = rest.slice(0, MAX_SEQUENCE_LENGTH);
      if (rest.length < MAX_SEQUENCE_LENGTH && UNFINISHED.test(rest)) break;
      token = (SEQUENCE.exec(head) ?? OTHER.exec(head))?.[0] ?? ESCAPE;
    }
    tokens.push(token);
    rest = rest.slice(token.length);
  }
  return { tokens, rest };
}

/** Where the left button went down, counted from 0, if that is what this token reports. */
export function parseClick(token: string): { x: number; y: number } | undefined {
  const [, x, y] = /^\x1b\[<0;(\d+);(\d+)M$/.exec(token) ?? [];
  if (x && y) return { x: Number(x) - 1, y: Number(y) - 1 };
  if (token.length !== 6 || !token.startsWith('\x1b[M ')) return undefined;
  return { x: token.charCodeAt(4) - 33, y: token.charCodeAt(5) - 33 };
}

/** What a key of the keypad types, if the terminal is in application mode and sends `ESC O q` for 1. */
export function withPlainKeypad(token: string): string {
  if (!/^\x1bO[Mj-y]$/.test(token)) return token;
  return String.fromCharCode(token.charCodeAt(2) - 64);
}
