import { createInspector, type StatelyInspectionEvent } from '@statelyai/inspect';
import { MACHINES } from './catalogue.js';
import { definitionOf } from './definition.js';
import type { ActorEntry, StepEntry, Update } from './stream.js';

/** Each actor brings its whole definition, and a full referee has thousands. */
export const MAX_STATELY_ACTORS = 64;

const DEFINITIONS = new Map(MACHINES.map((machine) => [machine.id, definitionOf(machine)]));

/**
 * Makes a translator of one reader's updates into the events of Stately's inspector. The package
 * is handed masked entries and never an actor, so it has no secret to leak.
 */
export function statelyTranslator(): (update: Update) => StatelyInspectionEvent[] {
  const actors = new Map<string, ActorEntry>();
  let events: StatelyInspectionEvent[] = [];
  const inspector = createInspector({ send: (event) => events.push(event) });

  /** Given an actor by name, the package knows no more about it, so the rest is filled in. */
  function complete(count: number, fields: object): void {
    for (const event of events.slice(-count)) Object.assign(event, fields);
  }

  function addActor(actor: ActorEntry): void {
    if (actors.size >= MAX_STATELY_ACTORS) return;
    actors.set(actor.session, actor);
    inspector.actor(actor.session, { ...actor.state, context: {} });
    complete(1, {
      name: actor.name,
      definition: DEFINITIONS.get(actor.machine),
      parentId: actor.parentSession,
      rootId: actor.rootSession,
    });
  }

  function addStep({ session, event, state, timeMs }: StepEntry): void {
    const actor = actors.get(session);
    if (!actor) return;
    if (event) inspector.event(session, event);
    inspector.snapshot(session, { ...state, context: {} }, { event });
    complete(event ? 2 : 1, { rootId: actor.rootSession, createdAt: String(timeMs) });
    if (state.status !== 'active') actors.delete(session);
  }

  return ({ isFresh, entries }) => {
    events = [];
    if (isFresh) actors.clear();
    for (const entry of entries) {
      if (entry.kind === 'actor') addActor(entry);
      if (entry.kind === 'step') addStep(entry);
    }
    return events;
  };
}
