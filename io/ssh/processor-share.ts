// All guests share the referee's one thread, so each one's work waits its turn.
import { BURST_MS, LEAST_JOB_MS, PROCESSOR_PERCENT } from '../../machines/ssh/limits.js';
import type { Pace } from '../app/surroundings.js';

export interface Scheduler {
  nowMs(): number;
  /** With 0, as soon as the sockets have been read. */
  later(run: () => void, delayMs: number): void;
}

const NODE_SCHEDULER: Scheduler = {
  nowMs: () => performance.now(),
  later: (run, delayMs) => void (delayMs > 0 ? setTimeout(run, delayMs) : setImmediate(run)),
};

/**
 * Runs one guest's jobs in order, one for each turn of the event loop. Time is a credit that is
 * earned at the guest's share, up to a short burst. Whoever is in debt waits until it is paid off.
 */
export function processorShare(ended: AbortSignal, scheduler = NODE_SCHEDULER): Pace {
  const share = PROCESSOR_PERCENT / 100;
  const jobs: (() => void)[] = [];
  let [creditMs, earnedAtMs] = [BURST_MS, scheduler.nowMs()];

  function earn(): number {
    const nowMs = scheduler.nowMs();
    creditMs = Math.min(BURST_MS, creditMs + (nowMs - earnedAtMs) * share);
    return (earnedAtMs = nowMs);
  }

  function schedule(): void {
    earn();
    scheduler.later(runFirst, Math.max(0, -creditMs / share));
  }

  function runFirst(): void {
    if (ended.aborted) return;
    const startedAtMs = earn();
    jobs[0]?.();
    jobs.shift();
    creditMs -= Math.max(LEAST_JOB_MS, scheduler.nowMs() - startedAtMs);
    if (jobs.length > 0) schedule();
  }

  return (job) => {
    if (jobs.push(job) === 1) schedule();
  };
}
