// The moments of a game: a splash, a blast, a sinking and the end. Each lies over a frame that is
// already up to date, so skipping one loses nothing.
import type { Move } from '../game/game.js';
import { required } from '../game/result.js';
import { isSinking } from '../game/shot.js';
import type { View } from '../machines/app/view.js';
import { hasLoneShipSunk } from './marks.js';

export type Effect =
  | { readonly kind: 'splash' | 'blast' | 'sinking'; readonly move: Move }
  | { readonly kind: 'victory' | 'defeat' };

/** An effect that is `progress` of the way through, from 0 to 1. */
export type Playing = Effect & { readonly progress: number };

/** Each is drawn anew this often. */
export const EFFECT_STEP_MS = 110;

/** A sinking is over before the computer's answer is shown. */
export const EFFECT_MS: Readonly<Record<Effect['kind'], number>> = {
  splash: 300,
  blast: 400,
  sinking: 620,
  victory: 2000,
  defeat: 1400,
};

/** More moves at once than a salvo each are an old game that is being told again. */
const MOST_MOVES = 10;

function effectOf(move: Move): Effect {
  if (isSinking(move.shot)) return { kind: 'sinking', move };
  return { kind: move.shot.result === 'miss' ? 'splash' : 'blast', move };
}

export function isSameGame(view?: View, before?: View): boolean {
  return view?.session?.round === before?.session?.round;
}

/** What has happened between two views that were shown one after the other. */
export function effectsBetween(view?: View, before?: View): Effect[] {
  if (!view?.session?.hasEffects || !before?.isPlaying || !isSameGame(view, before)) return [];
  const moves = view.moves.slice(before.moves.length);
  const shots: Effect[] = moves.length > MOST_MOVES ? [] : moves.map(effectOf);
  if (!view.ending || before.ending) return shots;
  if (hasLoneShipSunk(view))
    shots.splice(-1, 1, { kind: 'sinking', move: required(view.moves.at(-1)) });
  if (view.table?.isSpectator) return shots;
  if (view.ending.winner === view.player) return [...shots, { kind: 'victory' }];
  // Whoever resigns needs no telling.
  return view.ending.cause === 'RESIGNED' ? shots : [...shots, { kind: 'defeat' }];
}
