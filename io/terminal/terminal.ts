import type { Readable, Writable } from 'node:stream';
import type { WindowSize } from '../../render/frame.js';
import type { StopSignal } from '../processes/signals.js';

export interface TerminalListener {
  /** Ctrl-C, a hang-up, or another signal that asks the program to end. */
  stop(signal: StopSignal): void;
  /** The program is about to be suspended. The terminal must be put back now. */
  suspending(): void;
  /** The same before a crash. */
  exiting(): void;
  /** It goes on after a suspension. This may be said twice. */
  continued(): void;
  resized(): void;
}

/**
 * All that the application knows of where its player sits. The process's own terminal is one, and
 * two streams with a size are enough for another. Like a pseudo-terminal, it turns LF into CR LF where
 * that is needed, and it handles the errors of its output.
 */
export interface Terminal {
  readonly input: Readable;
  readonly output: Writable;
  /** Whether a person types the input, and whether they also see the output as it comes. */
  readonly isTyped: boolean;
  readonly isInteractive: boolean;
  /** Whether it is used as a full screen, and not in line mode. */
  readonly hasScreen: boolean;
  readonly hasColour: boolean;
  readonly hasUtf8: boolean;
  readonly hasMouse: boolean;
  readonly hasBell: boolean;
  size(): WindowSize;
  /** Asks for the size anew, because a program that is suspended is not told of a change. */
  refreshSize(): void;
  setRawMode(isRaw: boolean): void;
  /** Returns how to stop listening. */
  listen(listener: TerminalListener): () => void;
  /** Suspends the program, as Ctrl-Z would outside raw mode. A guest's terminal cannot. */
  suspend?(): void;
  /** Where terminals share a thread: whether it has no time for effects now. */
  isBusy?(): boolean;
  /** Says something that is no part of the game, as soon as that spoils no screen. */
  warn(text: string): void;
}
