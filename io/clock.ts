import type { ActorOptions, AnyActorLogic } from 'xstate';

export type Clock = NonNullable<ActorOptions<AnyActorLogic>['clock']>;

interface Timer {
  readonly timeout: NodeJS.Timeout;
  immediate?: NodeJS.Immediate;
}

/**
 * A clock for XState on which input that has already arrived is read before a timer fires. After a
 * stall or a suspension Node runs the timers first, and so would blame a peer for our own lateness.
 */
export const patientClock = {
  setTimeout(run: () => void, delayMs: number): Timer {
    const timer: Timer = {
      timeout: setTimeout(() => (timer.immediate = setImmediate(run)), delayMs),
    };
    return timer;
  },
  clearTimeout({ timeout, immediate }: Timer): void {
    clearTimeout(timeout);
    clearImmediate(immediate);
  },
};
