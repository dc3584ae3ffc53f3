export interface Timer {
  readonly atMs: number;
  readonly run: () => void;
}

/** A clock for XState and the simulated network alike, which jumps from one timer to the next. */
export class JumpingClock {
  /** Latest first, so that the next one is popped. */
  #timers: Timer[] = [];
  #nowMs = 0;

  now(): number {
    return this.#nowMs;
  }

  get pendingTimers(): number {
    return this.#timers.length;
  }

  /** Soonest first. */
  get timers(): Timer[] {
    return this.#timers.toReversed();
  }

  /** Timers for the same moment run in the order in which they were set. */
  setTimeout(run: () => void, delayMs: number): Timer {
    const timer = { atMs: this.#nowMs + delayMs, run };
    const later = this.#timers.findLastIndex((other) => other.atMs > timer.atMs);
    this.#timers.splice(later + 1, 0, timer);
    return timer;
  }

  clearTimeout(timer: Timer): void {
    const index = this.#timers.indexOf(timer);
    if (index >= 0) this.#timers.splice(index, 1);
  }

  /** Runs timers until `isDone`, and says whether that came about within `limitMs`. */
  runUntil(isDone: () => boolean, limitMs: number): boolean {
    const endMs = this.#nowMs + limitMs;
    while (!isDone()) {
      const timer = this.#timers.at(-1);
      if (!timer || timer.atMs > endMs) {
        this.#nowMs = endMs;
        return false;
      }
      this.#timers.pop();
      this.#nowMs = Math.max(this.#nowMs, timer.atMs);
      timer.run();
    }
    return true;
  }

  advance(ms: number): void {
    this.runUntil(() => false, ms);
  }

  /** Lets time pass and runs nothing, so a timer may become overdue. */
  skip(ms: number): void {
    this.#nowMs += ms;
  }
}
