import { assertEvent, type EventObject } from 'xstate';

/** The event, known by the transition to be of this type. Any other is a fault in the chart. */
export function as<Event extends EventObject, const Type extends Event['type']>(
  event: Event,
  ...types: Type[]
): Extract<Event, { type: Type }> {
  assertEvent(event as EventObject, types);
  return event as Extract<Event, { type: Type }>;
}

/** Whether a key or a typed line is one of these lower-case words. */
export function says(event: EventObject & { text?: string }, words: readonly string[]): boolean {
  return event.text !== undefined && words.includes(event.text.trim().toLowerCase());
}

/** For an event that the transition knows to be about a connection. */
export function connectionOf(event: EventObject): number {
  return (event as EventObject & { connection: number }).connection;
}
