import type { AppView, View } from '../machines/app/view.js';
import { hurryText } from './clock.js';

/** A change that has to do with time. */
export type Cue = 'waiting' | 'computerMoved' | 'opponentMoved' | 'urgent' | 'calledAway';

/** A challenge has come, or the lounge has started a game against a person. */
export function loungeCue({ lounge, game }: AppView, before: AppView): Cue | undefined {
  const left = before.game?.isPlaying && !before.game.ending ? before.game.session : undefined;
  if (left && game && game.session?.number !== left.number) return 'calledAway';
  const [now, earlier] = [lounge?.state, before.lounge?.state];
  if (!now || !earlier?.hasEntered) return undefined;
  if (now.challenges.some((one) => one.to === now.name && !earlier.challenges.includes(one)))
    return 'urgent';
  const hasSeat = ({ people, name }: typeof now): boolean =>
    people.some((one) => one.name === name && one.status === 'playing');
  return hasSeat(now) && !hasSeat(earlier) ? 'opponentMoved' : undefined;
}

export function cueOf(view: View, before?: View): Cue | undefined {
  if (!before || view.session?.isAuto || view.table?.isSpectator) return undefined;
  if (hurryText(view) && !hurryText(before)) return 'urgent';
  const wasFiredOn = view.mine.shots.length > before.mine.shots.length;
  if (view.session?.rival) return wasFiredOn ? 'computerMoved' : undefined;
  const isOurs = ({ phase, ending, session }: View): boolean =>
    ending !== null ||
    (phase === 'placing' && Boolean(session?.arrangement)) ||
    ['aiming', 'choosingStart', 'turning'].includes(phase ?? '');
  if (isOurs(view) === isOurs(before)) return undefined;
  return isOurs(view) ? 'opponentMoved' : 'waiting';
}
