// The clock of a game that has a move time. The referee counts it down.
import type { View } from '../machines/app/view.js';

/** The warning comes this long before the end, or halfway on a short clock. */
const WARNING_SECONDS = 10;

function whatIsDue({ phase }: View): 'place' | 'fire' | undefined {
  if (phase === 'aiming') return 'fire';
  return ['placing', 'choosingStart', 'turning'].includes(phase ?? '') ? 'place' : undefined;
}

function secondsLeft({ table, ending, failure }: View): number | null {
  return ending || failure ? null : (table?.secondsLeft ?? null);
}

export function limitText({ table }: View): string | undefined {
  return table?.moveSeconds
    ? `Placing, and each turn, may take ${table.moveSeconds} s.`
    : undefined;
}

export function countdownText(view: View): string | undefined {
  const seconds = secondsLeft(view);
  if (seconds === null) return undefined;
  return `${whatIsDue(view) ? 'Your' : 'Their'} time: ${seconds} s`;
}

/** Only while the player's own time is about to run out. */
export function hurryText(view: View): string | undefined {
  const [seconds, due] = [secondsLeft(view), whatIsDue(view)];
  const warning = Math.min(WARNING_SECONDS, (view.table?.moveSeconds ?? 0) / 2);
  if (seconds === null || !due || seconds > warning) return undefined;
  return `Hurry: ${seconds} s left to ${due}, or you forfeit.`;
}
