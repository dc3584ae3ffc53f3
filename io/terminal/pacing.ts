// When a move is shown, and whether it rings. Neither changes the game.
import type { Cue } from '../../render/cues.js';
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
