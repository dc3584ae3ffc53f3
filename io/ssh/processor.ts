// All guests share the referee's one thread, so each one's work waits its turn.
import { AsyncResource } from 'node:async_hooks';
import { BURST_MS, PROCESSOR_PERCENT } from '../../machines/ssh/limits.js';
import type { Pace } from '../app/surroundings.js';

const SHARE = PROCESSOR_PERCENT / 100;
/** For this long after a key, a guest is taken to be waiting for its answer. */
const ANSWER_MS = 100;

/** A guest's turn takes no further job after this. It is enough for a key and its drawing. */
const TURN_MS = 3;

/** The thread is busy if the guests' jobs have taken this share of the last second or so. */
const BUSY_SHARE = 0.25;
const LOAD_MS = 1000;

export interface EventLoop {
  nowMs(): number;
  /** With 0, in the next turn of the event loop, once the sockets have been read. */
  later(run: () => void, delayMs: number): void;
}

const NODE_LOOP: EventLoop = {
  nowMs: () => performance.now(),
  later(run, delayMs) {
    if (delayMs > 0) setTimeout(run, delayMs);
    else setImmediate(run);
  },
};

export interface Share {
  readonly pace: Pace;
  readonly noteKey: () => void;
  /** Whether all guests together leave no time for what is only for show. */
  readonly isBusy: () => boolean;
}

export class Processor {
  /** The guests whose next job can wait, each as the way to wake them. */
  readonly #queue: (() => void)[] = [];

  /** The time that jobs have taken, of which the older counts for less and less. */
  #load = { ms: 0, atMs: 0 };

  constructor(private readonly loop = NODE_LOOP) {}

  /**
   * Runs one guest's jobs in order, until `ended`. Time is a credit that is earned at the guest's
   * share, up to a short burst. Whoever is in debt waits until it is paid off.
   */
  newShare(ended: AbortSignal): Share {
    const { loop } = this;
    const addLoad = (ms: number): number => this.#addLoad(ms);
    const jobs: (() => void)[] = [];
    let [creditMs, earnedAtMs, keyAtMs] = [BURST_MS, loop.nowMs(), -Infinity];
    let isQueued = false;

    function earn(): void {
      const nowMs = loop.nowMs();
      creditMs = Math.min(BURST_MS, creditMs + (nowMs - earnedAtMs) * SHARE);
      earnedAtMs = nowMs;
    }

    // Bound, so that whoever wakes this guest, what a job throws is known to be this guest's.
    const wake = AsyncResource.bind(() => {
      if (isQueued) loop.later(runFirst, 0);
      isQueued = false;
    });

    const schedule = (): void => {
      earn();
      if (creditMs < 0) loop.later(runFirst, Math.ceil(-creditMs / SHARE));
      else if (earnedAtMs - keyAtMs < ANSWER_MS) loop.later(runFirst, 0);
      else {
        isQueued = true;
        if (this.#queue.push(wake) === 1) this.#wakeNext();
      }
    };

    function runFirst(): void {
      if (ended.aborted) return;
      earn();
      do {
        jobs[0]?.();
        jobs.shift();
      } while (jobs.length > 0 && loop.nowMs() - earnedAtMs < TURN_MS);
      const spentMs = loop.nowMs() - earnedAtMs;
      creditMs -= spentMs;
      addLoad(spentMs);
      if (jobs.length > 0) schedule();
    }

    return {
      pace(job) {
        if (jobs.push(job) === 1) schedule();
      },
      noteKey() {
        keyAtMs = loop.nowMs();
        wake();
      },
      isBusy: () => addLoad(0) > BUSY_SHARE * LOAD_MS,
    };
  }

  #addLoad(ms: number): number {
    const atMs = this.loop.nowMs();
    this.#load = { ms: ms + this.#load.ms * Math.exp((this.#load.atMs - atMs) / LOAD_MS), atMs };
    return this.#load.ms;
  }

  /**
   * One chat line makes every guest draw. Only one of them runs in each turn of the event loop, so
   * that a key which comes meanwhile does not wait for them all.
   */
  #wakeNext(): void {
    this.#queue[0]?.();
    this.loop.later(() => {
      this.#queue.shift();
      if (this.#queue.length > 0) this.#wakeNext();
    }, 0);
  }
}
