import { EventEmitter } from 'node:events';
import keypress, { type Key } from 'keypress';
import type { KeyEvent } from '../../machines/services.js';
import { parseClick, splitKeys } from './key-tokens.js';

/** Escape is also how every arrow key begins, so it counts only after this much silence. */
const ESCAPE_WAIT_MS = 50;
/** Nobody types the start of a sequence, so its end can be awaited for longer. */
const SEQUENCE_WAIT_MS = 1000;

export type TerminalEvent =
  | KeyEvent
  | { readonly type: 'mouse'; readonly x: number; readonly y: number }
  | { readonly type: 'interrupt' }
  | { readonly type: 'suspend' }
  | { readonly type: 'redraw' };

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
  const text = character.normalize('NFKC');
  return /^[!-~]$/.test(text) ? { type: 'character', text } : undefined;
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

  function decode(token: string): void {
    const click = parseClick(token);
    if (click) report({ type: 'mouse', ...click });
    else if (!/^\x1b\[[M<]/.test(token)) oneKeyAtATime.emit('data', token);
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
      unfinished = '';
      if (isEscape) decode(rest);
    };
    timer = timers.setTimeout(giveUp, isEscape ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS);
  };
}
