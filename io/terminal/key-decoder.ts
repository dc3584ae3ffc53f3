import { EventEmitter } from 'node:events';
import keypress, { type Key } from 'keypress';
import type { KeyEvent } from '../../machines/input/keys.js';
import { shortened } from '../../protocol/peer-text.js';
import {
  CTRL_C,
  parseClick,
  PASTE_END,
  PASTE_START,
  splitKeys,
  withPlainKeypad,
} from './key-tokens.js';

/** Escape is also how every arrow key begins, so it counts only after this much silence. */
const ESCAPE_WAIT_MS = 50;
/** Nobody types the start of a sequence, so its end can be awaited for longer. */
const SEQUENCE_WAIT_MS = 1000;
/** A click that comes this soon after the window's focus is the one that gave it. */
const FOCUS_CLICK_MS = 200;
const MAX_PASTED_CHARACTERS = 200;
const FOCUS = '\x1b[I';

export type TerminalEvent =
  | KeyEvent
  | { readonly type: 'mouse'; readonly x: number; readonly y: number }
  | { readonly type: 'interrupt' }
  | { readonly type: 'suspend' }
  | { readonly type: 'redraw' }
  | { readonly type: 'help' };

const KEYS: Readonly<Record<string, TerminalEvent>> = {
  up: { type: 'arrow', step: [-1, 0] },
  down: { type: 'arrow', step: [1, 0] },
  left: { type: 'arrow', step: [0, -1] },
  right: { type: 'arrow', step: [0, 1] },
  return: { type: 'enter' },
  enter: { type: 'enter' },
  space: { type: 'space' },
  escape: { type: 'escape' },
  backspace: { type: 'backspace' },
  tab: { type: 'tab' },
  f1: { type: 'help' },
};

const CONTROL_KEYS: Readonly<Record<string, TerminalEvent>> = {
  c: { type: 'interrupt' },
  z: { type: 'suspend' },
  l: { type: 'redraw' },
  u: { type: 'escape' },
};

/** Digits and punctuation come with no `key`. */
function eventOf(character: string | undefined, key: Key | undefined): TerminalEvent | undefined {
  const name = key?.name ?? '';
  const named = KEYS[name] ?? (key?.ctrl ? CONTROL_KEYS[name] : undefined);
  if (named || !character) return named;
  return /^[!-~]$/.test(character) ? { type: 'character', text: character } : undefined;
}

/** Marks, joiners and characters newer than this Node's Unicode are all text. */
function isText(token: string): boolean {
  return /^[^\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]$/u.test(token);
}

export interface Timers {
  setTimeout(run: () => void, delayMs: number): unknown;
  clearTimeout(id: unknown): void;
}

/** Returns a function that takes terminal input, in chunks of any size, and reports each key. */
export function keyDecoder(
  report: (event: TerminalEvent) => void,
  timers: Timers = globalThis,
): (chunk: string) => void {
  const oneKeyAtATime = new EventEmitter();
  keypress(oneKeyAtATime);
  oneKeyAtATime.on('keypress', (character?: string, key?: Key) => {
    const event = eventOf(character, key);
    if (event) report(event);
  });

  let pasted: string[] | undefined;
  let focusTimer: unknown;

  function endPaste(): void {
    const text = shortened(pasted?.join('') ?? '', MAX_PASTED_CHARACTERS).trim();
    pasted = undefined;
    report({ type: 'paste', text });
  }

  /** All of a paste is text, its line ends and control codes too. */
  function paste(characters: string[], token: string): void {
    const character = isText(token) ? token : ' ';
    const isLeadingSpace = characters.length === 0 && character === ' ';
    // One more than the limit shows whether the last grapheme is whole.
    if (!isLeadingSpace && characters.length <= MAX_PASTED_CHARACTERS) characters.push(character);
  }

  function decode(token: string): void {
    const click = parseClick(token);
    // The end of a paste may never come, and the player must always be able to leave.
    if (token === CTRL_C) pasted = undefined;
    if (pasted && token === PASTE_END) endPaste();
    else if (pasted) paste(pasted, token);
    else if (token === PASTE_START) pasted = [];
    else if (token === FOCUS)
      focusTimer = timers.setTimeout(() => (focusTimer = undefined), FOCUS_CLICK_MS);
    else if (click && focusTimer === undefined) report({ type: 'mouse', ...click });
    // keypress knows only ASCII, and would take Alt-Space for Space.
    else if (token > '~' && isText(token)) report({ type: 'character', text: token });
    else if (!/^\x1b(\[[M<]|[^[O])/.test(token)) oneKeyAtATime.emit('data', withPlainKeypad(token));
  }

  let unfinished = '';
  let timer: unknown;
  return (chunk) => {
    if (unfinished) timers.clearTimeout(timer);
    const { tokens, rest } = splitKeys(unfinished + chunk);
    unfinished = rest;
    tokens.forEach(decode);
    if (!rest) return;
    const isEscape = rest.length === 1;
    const giveUp = (): void => {
      if (pasted !== undefined) return;
      unfinished = '';
      if (isEscape) decode(rest);
    };
    timer = timers.setTimeout(giveUp, isEscape ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS);
  };
}
