// When a move is shown, how long its effect lasts, and whether it rings. None changes the game.
import type { View } from '../../machines/app/view.js';
import type { Cue } from '../../render/cues.js';
import {
  EFFECT_MS,
  effectsBetween,
  isSameGame,
  type Effect,
  type Playing,
} from '../../render/effects.js';
import type { Timers } from './key-decoder.js';

const BEAT_MS = 700;
export const LONG_WAIT_MS = 10_000;

/** Passes things on to `show`, but holds them back for a beat from the computer's shot, or from a game that interrupts another. */
export class Beat<Picture> {
  #held: { picture: Picture; timer: unknown } | undefined;

  constructor(
    private readonly show: (picture: Picture) => void,
    private readonly timers: Timers = globalThis,
  ) {}

  offer(picture: Picture, cue?: Cue): void {
    if (this.#held) this.#held.picture = picture;
    else if (cue === 'computerMoved' || cue === 'calledAway')
      this.#held = { picture, timer: this.timers.setTimeout(() => this.skip(), BEAT_MS) };
    else this.show(picture);
  }

  /** Says whether anything was held. */
  skip(): boolean {
    const held = this.#held;
    if (!held) return false;
    this.timers.clearTimeout(held.timer);
    this.#held = undefined;
    this.show(held.picture);
    return true;
  }
}

/** Times the effects of the games that it is shown. */
export class Effects {
  #running: readonly { effect: Effect; sinceMs: number }[] = [];
  #shown: View | undefined;

  constructor(private readonly nowMs = (): number => performance.now()) {}

  follow(view?: View): void {
    const sinceMs = this.nowMs();
    const fresh = effectsBetween(view, this.#shown).map((effect) => ({ effect, sinceMs }));
    this.#running = isSameGame(view, this.#shown) ? [...this.#running, ...fresh] : [];
    this.#shown = view;
  }

  playing(): Playing[] {
    const nowMs = this.nowMs();
    this.#running = this.#running.filter(
      ({ effect, sinceMs }) => nowMs - sinceMs < EFFECT_MS[effect.kind],
    );
    return this.#running.map(({ effect, sinceMs }) => ({
      ...effect,
      progress: (nowMs - sinceMs) / EFFECT_MS[effect.kind],
    }));
  }

  /** Returns those that it has cut short. */
  skip(): Playing[] {
    const playing = this.playing();
    this.#running = [];
    return playing;
  }
}

/** Returns a function to tell of every cue. It rings for what is urgent, and when the opponent has ended a long wait. */
export function bell(
  ring: () => void,
  nowMs = (): number => performance.now(),
): (cue?: Cue) => void {
  let sinceMs = nowMs();
  return (cue) => {
    if (cue === 'urgent' || (cue === 'opponentMoved' && nowMs() - sinceMs >= LONG_WAIT_MS)) ring();
    if (cue) sinceMs = nowMs();
  };
}
