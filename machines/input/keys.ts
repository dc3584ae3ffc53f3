// What a person can do at a terminal.
import type { Cell, Step } from '../../game/cell.js';
import type { Service } from '../services.js';

export type KeyEvent =
  | { readonly type: 'arrow'; readonly step: Step }
  | { readonly type: 'character'; readonly text: string }
  | { readonly type: 'paste'; readonly text: string }
  /** A slash and the character after it. The slash alone shows the list of keys. */
  | { readonly type: 'command'; readonly text: string }
  /** A click of the mouse on a grid. */
  | { readonly type: 'point'; readonly cell: Cell }
  /** A click on an entry of a list. */
  | { readonly type: 'button'; readonly name: string }
  | { readonly type: 'space' | 'enter' | 'escape' | 'backspace' | 'tab' };

/** A full screen reports keys, and line mode reports whole lines. */
export type KeyboardEvent =
  KeyEvent | { readonly type: 'line'; readonly text: string } | { readonly type: 'endOfInput' };

export interface Listener {
  /**
   * Line mode gives one line to each listener that wants an `answer`, and keeps moves that were
   * typed ahead from one that wants `questions`. A chat `message` gets keys before any other.
   * One that wants `quiet` is given no line but that word.
   */
  readonly wants: 'answer' | 'questions' | 'message' | 'quiet';
}

/** The keyboard, or typed lines. Of several states that listen, the newest is told. */
export type KeyboardService = Service<Listener>;
