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

/** A time in ISO 8601 as the player's clock had it, such as `2026-12-25 10:00`. */
export function localTime(time: string): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return (shifted.toJSON() as string | null)?.slice(0, 16).replace('T', ' ') ?? time;
}
