import type { View } from '../machines/player/view.js';

/** A change that has to do with time. */
export type Cue = 'waiting' | 'computerMoved' | 'opponentMoved';

export function cueOf(view: View, before?: View): Cue | undefined {
  if (!before || view.series?.isAuto || view.table?.isSpectator) return undefined;
  const wasFiredOn = view.mine.shots.length > before.mine.shots.length;
  if (view.series?.rival) return wasFiredOn ? 'computerMoved' : undefined;
  const isOurs = ({ phase, ending }: View): boolean =>
    ending !== null || ['aiming', 'arranging', 'choosingStart', 'turning'].includes(phase ?? '');
  if (isOurs(view) === isOurs(before)) return undefined;
  return isOurs(view) ? 'opponentMoved' : 'waiting';
}
