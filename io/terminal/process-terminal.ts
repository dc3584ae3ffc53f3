// The terminal that this process was started in. No other module of a game reads `process` for it.
import { SMALL_WINDOW } from '../../render/frame.js';
import { hasMouse, hasUtf8 } from '../platform.js';
import { onStopSignal } from '../processes/signals.js';
import { neverBlock, refreshSize } from './output.js';
import { printMessage } from './print.js';
import { onSuspension } from './suspension.js';
import type { Terminal } from './terminal.js';

/** Of what would spoil a full screen, the latest lines are kept until the program ends. */
const MAX_HELD_LINES = 20;

export function isAtTerminal(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY;
}

export function canUseScreen(isPlain = false): boolean {
  return !isPlain && isAtTerminal() && process.env.TERM !== 'dumb';
}

function heldUntilExit(): (text: string) => void {
  const held: string[] = [];
  return (text) => {
    if (held.length === 0) process.once('exit', () => printMessage(held.join('\n')));
    if (held.push(text) > MAX_HELD_LINES) held.shift();
  };
}

export function processTerminal({ isPlain = false, isSilent = false } = {}): Terminal {
  const { stdin, stdout, stderr } = process;
  const hasScreen = canUseScreen(isPlain);
  let suspension: ReturnType<typeof onSuspension> | undefined;
  // A blocked write would stop the heartbeat, and the answers to the opponent's shots.
  if (!hasScreen) neverBlock(stdout);
  return {
    input: stdin,
    output: stdout,
    isTyped: stdin.isTTY,
    isInteractive: isAtTerminal(),
    hasScreen,
    hasColour: !process.env.NO_COLOR,
    hasUtf8: hasUtf8(),
    hasMouse: hasMouse(),
    hasBell: stdout.isTTY && !isSilent,
    // A terminal that was never told its size reports 0.
    size: () => ({
      columns: stdout.columns || SMALL_WINDOW.columns,
      rows: stdout.rows || SMALL_WINDOW.rows,
    }),
    refreshSize,
    setRawMode(isRaw) {
      // Node skips the call if it believes that the mode is set, though a shell may have reset it.
      stdin.setRawMode(false).setRawMode(isRaw);
    },
    listen(listener) {
      const [resized, exiting] = [(): void => listener.resized(), (): void => listener.exiting()];
      const releaseSignals = onStopSignal((signal) => listener.stop(signal));
      suspension = onSuspension(listener);
      stdout.on('resize', resized);
      process.prependListener('exit', exiting);
      return () => {
        process.off('exit', exiting);
        stdout.off('resize', resized);
        suspension?.release();
        releaseSignals();
      };
    },
    suspend: () => suspension?.suspend(),
    warn: hasScreen && stderr.isTTY ? heldUntilExit() : printMessage,
  };
}
