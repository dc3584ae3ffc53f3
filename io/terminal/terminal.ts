import { fromCallback } from 'xstate';
import type { CaptainService, KeyEvent } from '../../machines/services.js';
import type { Frame } from '../../render/frame.js';
import { keyDecoder, type TerminalEvent } from './key-decoder.js';
import { Screen } from './screen.js';

export interface Terminal {
  readonly keyboard: CaptainService;
  show(render: () => Frame): void;
  /** Puts the terminal back as it was, with the last frame left on it. */
  close(): void;
}

/** Takes over the terminal. Raw mode turns Ctrl-C into a key, so it is reported as its signal. */
export function openTerminal(onSignal: (signal: 'SIGINT' | 'SIGHUP') => void): Terminal {
  const { stdin, stdout } = process;
  const screen = new Screen(stdout);
  const listeners = new Set<(event: KeyEvent) => void>();
  let isOpen = true;

  function enter(): void {
    stdin.setRawMode(true);
    screen.enter();
  }

  function leave(): void {
    screen.leave();
    stdin.setRawMode(false);
  }

  function suspend(): void {
    if (process.platform === 'win32') return;
    leave();
    // The whole process group stops, as it would outside raw mode. The call returns after `fg`.
    process.kill(0, 'SIGTSTP');
    enter();
  }

  function handle(event: TerminalEvent): void {
    if (!isOpen) return;
    if (event.type === 'interrupt') onSignal('SIGINT');
    else if (event.type === 'suspend') suspend();
    else if (event.type === 'redraw') screen.redraw();
    else if (event.type === 'mouse') {
      const cell = screen.cellAt(event.x, event.y);
      if (cell) handle({ type: 'click', cell });
    } else [...listeners].at(-1)?.(event);
  }

  function close(): void {
    if (!isOpen) return;
    isOpen = false;
    leave();
    stdin.pause();
    screen.printLastFrame();
  }

  const hangUp = (): void => onSignal('SIGHUP');
  process.once('exit', close);
  stdin.on('error', hangUp).on('end', hangUp);
  enter();
  stdin.setEncoding('utf8').on('data', keyDecoder(handle));

  return {
    keyboard: fromCallback(({ sendBack }) => {
      listeners.add(sendBack);
      return () => listeners.delete(sendBack);
    }),
    show: (render) => screen.show(render),
    close,
  };
}
