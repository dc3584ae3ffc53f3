import type { AnyActorRef } from 'xstate';
import { required } from '../game/result.js';
import type { ConnectionId } from '../machines/services.js';
import { delayedEventsOf, timerNameOf, type DelayedEvent } from '../machines/xstate-internals.js';

/** Names each timer that a program sets, in the same way at every replay. */
export class TimerNames {
  readonly #named = new WeakSet<object>();

  /** A clock is told only a delay, but XState has just put the event in its own schedule. */
  unnamed(roots: readonly AnyActorRef[]): DelayedEvent {
    return required(roots.flatMap(delayedEventsOf).find((entry) => !this.#named.has(entry)));
  }

  /** A timer that is about a connection has its number, as `numberOf` gives it, after a `#`. */
  newest(roots: readonly AnyActorRef[], numberOf = (id: ConnectionId): number => id): string {
    const scheduled = this.unnamed(roots);
    this.#named.add(scheduled);
    const { source, event } = scheduled;
    const name = Object.entries({ ...event, type: timerNameOf(event.type) })
      .map(([field, value]) => (field === 'connection' ? `#${numberOf(Number(value))}` : value))
      .join(' ');
    // An actor that was given no id has its session's, which differs at every replay.
    return source.id === source.sessionId ? name : `${source.id}: ${name}`;
  }
}
