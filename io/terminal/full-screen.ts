import { fromCallback } from 'xstate';
import type { View } from '../../machines/app/view.js';
import type { KeyboardService, KeyEvent, Listener } from '../../machines/input/keys.js';
import type { Cue } from '../../render/cues.js';
import { EFFECT_STEP_MS, type Playing } from '../../render/effects.js';
import type { Frame, WindowSize } from '../../render/frame.js';
import { keysFrame } from '../../render/frames/keys.js';
import type { Pace } from '../app/surroundings.js';
import { keyDecoder, type TerminalEvent } from './key-decoder.js';
import { Beat, Effects } from './pacing.js';
import { Screen } from './screen.js';
import type { Terminal } from './terminal.js';

export interface Picture {
  /** The game on show, from whose changes the effects follow. */
  readonly game?: View;
  readonly render: (window: WindowSize, effects: readonly Playing[]) => Frame;
}

export interface FullScreen {
  readonly keyboard: KeyboardService;
  show(picture: Picture, cue?: Cue): void;
  /** Takes the terminal again, whatever has been done to it meanwhile. */
  enter(): void;
  leave(): void;
  redraw(): void;
  /** Puts the terminal back as it was, and may leave the last frame on it. */
  close(leavesFrame: boolean): void;
}

/** Outside a message, the full-width letters and digits of an input method mean the ASCII ones. */
function asCommand(key: KeyEvent): KeyEvent {
  return key.type === 'character' ? { ...key, text: key.text.normalize('NFKC') } : key;
}

/** Takes over the terminal. Raw mode turns Ctrl-C and Ctrl-Z into keys, so they are reported. */
export function openFullScreen(
  terminal: Terminal,
  onSignal: (signal: 'SIGINT' | 'SIGHUP') => void,
  pace?: Pace,
): FullScreen {
  const { input } = terminal;
  const screen = new Screen(terminal, pace);
  let listeners: (Listener & { report: (event: KeyEvent) => void })[] = [];
  let [isOpen, showsKeys, followsSlash] = [true, false, false];
  const typistNow = (): (typeof listeners)[number] | undefined =>
    listeners.find(({ wants }) => wants === 'message');
  const effects = new Effects();
  let picture: Picture | undefined;
  const beat = new Beat((next: Picture) => {
    picture = next;
    effects.follow(next.game);
    if (terminal.isBusy?.()) effects.skip();
    draw();
  });

  function draw(): void {
    if (!picture) return;
    const { render } = picture;
    screen.show((window) => {
      const playing = effects.playing();
      const frame = render(window, playing);
      if (showsKeys) return keysFrame(frame.keys, 'suspend' in terminal, typistNow() !== undefined);
      return playing.length > 0 ? { ...frame, refreshInMs: EFFECT_STEP_MS } : frame;
    });
  }

  /** Says whether the player has yet to see the screen as it now is. */
  function skipAhead(): boolean {
    const wasHeld = beat.skip();
    const skipped = effects.skip();
    if (skipped.length > 0) draw();
    return wasHeld || skipped.some((effect) => !('move' in effect));
  }

  function enter(): void {
    if (!isOpen) return;
    terminal.setRawMode(true);
    screen.enter();
  }

  function leave(): void {
    if (!isOpen) return;
    screen.leave();
    terminal.setRawMode(false);
  }

  function keyOf(event: KeyEvent | (TerminalEvent & { type: 'mouse' })): KeyEvent | undefined {
    if (event.type !== 'mouse') return event;
    const { cell, key, button } = screen.spanAt(event.x, event.y) ?? {};
    if (key) return key === '\x1b' ? { type: 'escape' } : { type: 'character', text: key };
    if (button) return { type: 'button', name: button };
    return cell && { type: 'point', cell };
  }

  function handle(event: TerminalEvent): void {
    if (!isOpen) return;
    const typist = typistNow();
    const isSlash = event.type === 'character' && event.text.normalize('NFKC') === '/' && !typist;
    // A key that only confirms must not act on a screen that the player has yet to see.
    // Escape is such a key only at the end of a game, where it would lead away from the result.
    const wasBehind = skipAhead();
    const confirming = ['space', 'enter', ...(picture?.game?.ending ? ['escape'] : [])];
    if (wasBehind && !typist && confirming.includes(event.type)) return;
    if (event.type === 'interrupt') {
      // The answer may be a question, which the list of keys would hide.
      showsKeys = false;
      onSignal('SIGINT');
    } else if (event.type === 'suspend') terminal.suspend?.();
    else if (event.type === 'redraw') screen.redraw();
    else if (event.type === 'help' || isSlash || showsKeys) {
      // The slash that opened the list may have been the start of a word. The charts decide.
      if (showsKeys && followsSlash && event.type === 'character' && !isSlash)
        listeners.at(-1)?.report({ type: 'command', text: `/${event.text}` });
      [showsKeys, followsSlash] = [!showsKeys, isSlash];
      screen.redraw();
    } else {
      const key = keyOf(event);
      if (!key || !screen.showsFrame) return;
      if (typist) typist.report(key);
      else listeners.at(-1)?.report(asCommand(key));
    }
  }

  function close(leavesFrame: boolean): void {
    if (!isOpen) return;
    showsKeys = false;
    skipAhead();
    leave();
    isOpen = false;
    input.pause().off('end', hangUp).off('data', decode);
    if (leavesFrame) screen.printLastFrame();
  }

  const hangUp = (): void => onSignal('SIGHUP');
  const decode = keyDecoder(handle);
  input.on('error', hangUp).on('end', hangUp);
  enter();
  input.setEncoding('utf8').on('data', decode).resume();

  const keyboard: KeyboardService = fromCallback(({ input: { wants }, sendBack }) => {
    const mine = { wants, report: sendBack };
    listeners.push(mine);
    return () => (listeners = listeners.filter((listener) => listener !== mine));
  });
  return {
    keyboard,
    show: (next, cue) => beat.offer(next, cue),
    redraw: () => screen.redraw(),
    enter,
    leave,
    close,
  };
}
