import { assertEvent, type EventObject } from 'xstate';

/** The event, known by the transition to be of this type. Any other is a fault in the chart. */
export function as<Event extends EventObject, const Type extends Event['type']>(
  event: Event,
  ...types: Type[]
): Extract<Event, { type: Type }> {
  assertEvent(event as EventObject, types);
  return event as Extract<Event, { type: Type }>;
}
