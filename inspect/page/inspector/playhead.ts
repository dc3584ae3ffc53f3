import type { StepEntry } from '../../stream.js';

/** A round of a game takes less time than this. Each of its steps is shown for so long anyway. */
const DWELL_MS = 300;
/** The page falls no further behind a live program than this. */
const MAX_LAG_STEPS = 12;

/** How far into the program's past the page has got. */
export class Playhead {
  /** The serial of the last entry on show. */
  horizon = -1;
  /** Whether it keeps up with the program, and is not replaying. */
  isLive = true;
  #steps: readonly StepEntry[] = [];
  #latest = -1;
  #movedAtMs = -Infinity;

  get position(): number {
    return this.#steps.findLastIndex(({ serial }) => serial <= this.horizon) + 1;
  }

  get length(): number {
    return this.#steps.length;
  }

  /** Gives it the steps to stop at, and the serial of the program's latest entry. */
  load(steps: readonly StepEntry[], latest: number, isPlaying: boolean): void {
    [this.#steps, this.#latest] = [steps, latest];
    this.isLive = isPlaying && (this.isLive || this.position === this.length);
    if (this.isLive) this.#stopAt(Math.max(this.position, this.length - MAX_LAG_STEPS));
  }

  moveTo(position: number): void {
    if (position === this.position) return;
    this.#movedAtMs = performance.now();
    this.#stopAt(position);
  }

  waitMs(): number | undefined {
    if (this.position === this.length) return undefined;
    const hasMoved = this.#steps[this.position - 1]?.arrows.length;
    return hasMoved ? Math.max(0, this.#movedAtMs + DWELL_MS - performance.now()) : 0;
  }

  /** A step is shown with all that it caused, which is all before the next. */
  #stopAt(position: number): void {
    this.horizon = (this.#steps[position]?.serial ?? this.#latest + 1) - 1;
  }
}
