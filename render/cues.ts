import type { View } from '../machines/app/view.js';

/** A change that has to do with time. */
export type Cue = 'waiting' | 'computerMoved' | 'opponentMoved';

export function cueOf(view: View, before?: View): Cue | undefined {
  if (!before || view.session?.isAuto || view.table?.isSpectator) return undefined;
  const wasFiredOn = view.mine.shots.length > before.mine.shots.length;
  if (view.session?.rival) return wasFiredOn ? 'computerMoved' : undefined;
  const isOurs = ({ phase, ending, session }: View): boolean =>
    ending !== null ||
    (phase === 'placing' && Boolean(session?.arrangement)) ||
    ['aiming', 'choosingStart', 'turning'].includes(phase ?? '');
  if (isOurs(view) === isOurs(before)) return undefined;
  return isOurs(view) ? 'opponentMoved' : 'waiting';
}
