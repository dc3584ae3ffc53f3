import ansi from 'ansi-escapes';
import { asAscii, paint } from '../../render/ansi.js';
import {
  fit,
  fits,
  SMALL_WINDOW,
  spanUnder,
  type Frame,
  type Line,
  type Span,
  type WindowSize,
} from '../../render/frame.js';
import { AT_ONCE, type Pace } from '../app/surroundings.js';
import { repaint } from './repaint.js';
import type { Terminal } from './terminal.js';

// Pastes are bracketed, and a line that is too long is cut off, not wrapped. Clicks are reported in
// the SGR form, and so is the window's focus, because the click that gives it is not meant for us.
const MODES_ON = '\x1b[?2004h\x1b[?7l';
const MOUSE_ON = '\x1b[?1000h\x1b[?1006h\x1b[?1004h';
const MODES_OFF = '\x1b[?1004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?2004l';

type Render = (window: WindowSize) => Frame;

/** The terminal's alternate screen, showing one frame at a time. */
export class Screen {
  readonly #terminal: Terminal;
  readonly #pace: Pace;
  /** False while the window says that it is too small. */
  showsFrame = true;
  #isEntered = false;
  #render: Render | undefined;
  #shown: readonly Line[] = [];
  #refresh: NodeJS.Timeout | undefined;

  /** The drawing that waits its turn. It will show whatever is newest by then. */
  #due: { preamble: string } | undefined;

  constructor(terminal: Terminal, pace: Pace = AT_ONCE) {
    this.#terminal = terminal;
    this.#pace = pace;
  }

  enter(): void {
    this.#isEntered = true;
    const mouse = this.#terminal.hasMouse ? MOUSE_ON : '';
    this.#write(ansi.enterAlternativeScreen + ansi.cursorHide + MODES_ON + mouse);
    this.redraw();
  }

  leave(): void {
    this.#isEntered = false;
    this.#due = undefined;
    clearTimeout(this.#refresh);
    this.#write(MODES_OFF + ansi.cursorShow + ansi.exitAlternativeScreen);
  }

  /** `render` is kept, to draw again after a resize or when a countdown moves on. */
  show(render: Render): void {
    this.#render = render;
    this.#draw('');
  }

  redraw(): void {
    if (!this.#isEntered) return;
    this.#terminal.refreshSize();
    this.#shown = [];
    this.#draw(ansi.eraseScreen);
  }

  /** After `leave`: puts the last frame on the normal screen, where it stays. */
  printLastFrame(): void {
    const lines = this.#render?.(SMALL_WINDOW).lines ?? [];
    const text = lines.map((line) => paint(line, this.#terminal.hasColour).trimEnd()).join('\n');
    this.#write(`${text.replace(/\n{3,}/g, '\n\n').trimEnd()}\n`);
  }

  spanAt(x: number, y: number): Span | undefined {
    return spanUnder(this.#shown, x, y);
  }

  #write(text: string): void {
    this.#terminal.output.write(this.#terminal.hasUtf8 ? text : asAscii(text));
  }

  #draw(preamble: string): void {
    if (this.#due) {
      this.#due.preamble ||= preamble;
      return;
    }
    const due = (this.#due = { preamble });
    this.#pace(() => {
      if (this.#due !== due) return;
      this.#due = undefined;
      this.#drawNow(due.preamble);
    });
  }

  #drawNow(preamble: string): void {
    const { hasColour, hasUtf8 } = this.#terminal;
    const window = { ...this.#terminal.size(), isPlain: !hasColour || !hasUtf8 };
    const frame = this.#render?.(window);
    if (!frame) {
      // Before the first frame, the screen may still hold that of a program that was killed.
      this.#write(preamble);
      return;
    }
    const lines = fit(frame, window);
    this.showsFrame = fits(frame, window);
    const output = preamble + repaint(this.#shown, lines, hasColour);
    this.#shown = lines;
    if (output) this.#write(output);
    clearTimeout(this.#refresh);
    if (frame.refreshInMs) this.#refresh = setTimeout(() => this.#draw(''), frame.refreshInMs);
  }
}
