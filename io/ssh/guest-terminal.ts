// A guest's shell as a `Terminal`. All that it knows comes from the guest, and nothing from this process.
import { PassThrough, Writable } from 'node:stream';
import { MAX_COLUMNS, MAX_ROWS, MAX_WAITING_BYTES } from '../../machines/ssh/limits.js';
import { SMALL_WINDOW } from '../../render/frame.js';
import { hasUtf8 } from '../platform.js';
import type { Terminal, TerminalListener } from '../terminal/terminal.js';
import type { Shell, SshConnection } from './connection.js';
import { InputQueue, keysIn, linesIn } from './input-queue.js';
import { lineEditor } from './line-editor.js';
import { pasteCutter } from './paste-cutter.js';
import type { Share } from './processor.js';

/** DEC's own terminals, and the names that terminfo gives to one without colours. */
const MONOCHROME = /^vt\d|-(m|mono)$/;

export interface GuestTerminal extends Terminal {
  /** Ends the application as a hang-up would, so the lounge holds the guest's place. */
  hangUp(): void;
}

export function guestTerminal(
  connection: SshConnection,
  shell: Shell,
  share: Share,
): GuestTerminal {
  const { channel, pty, env } = shell;
  const hasScreen = pty !== undefined && !['', 'dumb', 'unknown'].includes(pty.term);
  let listener: TerminalListener | undefined;
  let hasHungUp = false;

  const input = new PassThrough();
  function pass(text: string): void {
    if (input.writable) input.write(text);
  }
  const end = (): void => void input.end();
  const editor = lineEditor({
    echo: (text) => connection.write(text),
    line: pass,
    interrupt: () => listener?.stop('SIGINT'),
    end,
  });
  const take = pty && !hasScreen ? editor : pass;
  const queue = new InputQueue(share.pace, pty ? keysIn : linesIn, (piece) =>
    piece === null ? end() : take(piece),
  );
  channel.setEncoding('utf8').on('end', () => queue.add(null));
  const cut = hasScreen ? pasteCutter() : undefined;
  channel.on('data', (chunk: string) => {
    const text = cut?.(chunk) ?? chunk;
    const bytes = Buffer.byteLength(chunk) - Buffer.byteLength(text);
    if (bytes > 0) connection.report({ type: 'skipped', bytes });
    const waitingBytes = queue.waitingBytes + input.writableLength + input.readableLength;
    const isTooMuch = waitingBytes + Buffer.byteLength(text) > MAX_WAITING_BYTES;
    share.noteKey();
    if (text && !isTooMuch) queue.add(text);
    connection.report({ type: isTooMuch ? 'typedTooMuch' : 'typed' });
  });

  return {
    input,
    output: new Writable({
      decodeStrings: false,
      write(text: string, _, done) {
        connection.write(text);
        done();
      },
    }),
    isTyped: pty !== undefined,
    isInteractive: pty !== undefined,
    hasScreen,
    hasColour: !env.NO_COLOR && !MONOCHROME.test(pty?.term ?? ''),
    hasUtf8: hasUtf8({ platform: 'ssh', version: '', env }),
    hasMouse: true,
    hasBell: pty !== undefined,
    // A terminal that was never told its size reports 0.
    size: () => ({
      columns: Math.min(pty?.size.columns ?? 0, MAX_COLUMNS) || SMALL_WINDOW.columns,
      rows: Math.min(pty?.size.rows ?? 0, MAX_ROWS) || SMALL_WINDOW.rows,
    }),
    // The guest's `ssh` keeps its own terminal raw, and tells us of every change in size.
    refreshSize: () => undefined,
    setRawMode: () => undefined,
    listen(one) {
      listener = one;
      if (pty) pty.onResize = () => listener?.resized();
      if (hasHungUp) one.stop('SIGHUP');
      return () => (listener = undefined);
    },
    isBusy: share.isBusy,
    warn: () => undefined,
    hangUp() {
      hasHungUp = true;
      listener?.stop('SIGHUP');
    },
  };
}
