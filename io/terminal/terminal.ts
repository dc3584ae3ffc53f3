import { fromCallback } from 'xstate';
import type { CaptainService, KeyEvent, Request } from '../../machines/services.js';
import type { Frame } from '../../render/frame.js';
import { keyDecoder, type TerminalEvent } from './key-decoder.js';
import { Screen } from './screen.js';

export interface Terminal {
  readonly keyboard: CaptainService;
  show(render: () => Frame): void;
  /** Takes the terminal again, whatever has been done to it meanwhile. */
  enter(): void;
  leave(): void;
  /** Puts the terminal back as it was, with the last frame left on it. */
  close(): void;
}

/** Takes over the terminal. Raw mode turns Ctrl-C and Ctrl-Z into keys, so they are reported. */
export function openTerminal(
  onSignal: (signal: 'SIGINT' | 'SIGHUP') => void,
  suspend: () => void,
): Terminal {
  const { stdin, stdout } = process;
  const screen = new Screen(stdout);
  let listeners: { wants: Request['wants']; report: (event: KeyEvent) => void }[] = [];
  let isOpen = true;

  function enter(): void {
    if (!isOpen) return;
    // Node skips the call if it believes that the mode is set, though a shell may have reset it.
    stdin.setRawMode(false).setRawMode(true);
    screen.enter();
  }

  function leave(): void {
    if (!isOpen) return;
    screen.leave();
    stdin.setRawMode(false);
  }

  function handle(event: TerminalEvent): void {
    if (!isOpen) return;
    if (event.type === 'interrupt') onSignal('SIGINT');
    else if (event.type === 'suspend') suspend();
    else if (event.type === 'redraw') screen.redraw();
    else if (event.type === 'mouse') {
      const cell = screen.cellAt(event.x, event.y);
      if (cell) handle({ type: 'point', cell });
    } else if (screen.showsFrame)
      (listeners.find(({ wants }) => wants === 'message') ?? listeners.at(-1))?.report(event);
  }

  function close(): void {
    if (!isOpen) return;
    leave();
    isOpen = false;
    stdin.pause();
    screen.printLastFrame();
  }

  const hangUp = (): void => onSignal('SIGHUP');
  process.once('exit', close);
  stdin.on('error', hangUp).on('end', hangUp);
  enter();
  stdin.setEncoding('utf8').on('data', keyDecoder(handle));

  const keyboard: CaptainService = fromCallback(({ input, sendBack }) => {
    const mine = { wants: input.wants, report: sendBack };
    listeners.push(mine);
    return () => (listeners = listeners.filter((listener) => listener !== mine));
  });
  return { keyboard, show: (render) => screen.show(render), enter, leave, close };
}
