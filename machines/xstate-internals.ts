// All that the project reads of XState beyond its documented interface.
//
// XState offers no way to restart a restored machine's timers, to learn which transitions a step
// took, to walk from an actor to its parent or its clock, to clean up after an error, or to
// tell what one of its own events or
// combined guards stands for. Restoring a game, the inspector, the diagrams and the explorer need
// those. Any release of XState may change them, so package.json holds it at one minor version, and
// an upgrade starts with this file. The linter keeps such code out of every other.
import {
  StateMachine,
  type ActorOptions,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyTransitionDefinition,
  type CallbackActorLogic,
  type EventObject,
  type InspectedMicrostepEvent,
} from 'xstate';

/** What `onSnapshot` is given. XState's own type leaves the child's id open. */
export interface SnapshotOf<Id extends string, Snapshot> {
  readonly type: `xstate.snapshot.${Id}`;
  readonly snapshot: Snapshot;
}

/** The object that a machine was made from, for the exported machines to add to. */
export function configOf(machine: AnyStateMachine): unknown {
  return machine.config;
}

/** An actor that has thrown leaves its children running, and XState lets nobody else stop them. */
export function stopChildrenOf(actor: AnyActorRef): void {
  const { children = {} } = actor.getSnapshot() as { children?: Record<string, AnyActorRef> };
  for (const child of Object.values(children)) {
    stopChildrenOf(child);
    (child as unknown as { _stop(): void })._stop();
  }
}

export function parentOf(actor: AnyActorRef): AnyActorRef | undefined {
  return actor._parent;
}

/** The id of the machine that an actor runs. A plain service has none. */
export function machineIdOf(actor: AnyActorRef): string | undefined {
  const { logic } = actor as { logic?: unknown };
  return logic instanceof StateMachine ? logic.id : undefined;
}

export function clockOf(actor: AnyActorRef): ActorOptions<AnyActorLogic>['clock'] {
  return actor.system._clock;
}

export function transitionsTakenIn(step: InspectedMicrostepEvent): AnyTransitionDefinition[] {
  return step._transitions;
}

/** An event that waits for its delay to pass. The object stays the same for as long as it waits. */
export interface DelayedEvent {
  readonly source: AnyActorRef;
  readonly event: EventObject;
}

/** Those of every actor in this actor's system. */
export function delayedEventsOf(actor: AnyActorRef): DelayedEvent[] {
  return Object.values(actor.system.getSnapshot()._scheduledEvents);
}

type Delay = number | ((step: { context: unknown }) => number);

/** Starts every `after` of a machine's active states anew. Each must name a delay of `setup()`. */
export function restartTimersOf(actor: AnyActorRef): void {
  const snapshot = actor.getSnapshot() as AnyMachineSnapshot;
  const timers = snapshot._nodes.flatMap((node) => node.after);
  // Alternatives for one delay share their event.
  for (const [type, name] of new Map(timers.map((one) => [one.eventType as string, one.delay]))) {
    const delay = snapshot.machine.implementations.delays[name as string] as Delay;
    const delayMs = typeof delay === 'number' ? delay : delay(snapshot);
    actor.system.scheduler.schedule(actor, actor, { type }, delayMs, type);
  }
}

/** The same service, but its input is `true` when it starts from a restored snapshot. */
export function toldIfRestored(
  service: CallbackActorLogic<EventObject, boolean | undefined>,
): CallbackActorLogic<EventObject, undefined> {
  const restoreSnapshot = (snapshot: object): object => ({ ...snapshot, input: true });
  return { ...service, restoreSnapshot } as unknown as CallbackActorLogic<EventObject, undefined>;
}

/** What sets a transition off. */
export type Trigger =
  | { readonly kind: 'event'; readonly name: string }
  | { readonly kind: 'after'; readonly name: string }
  | { readonly kind: 'done' | 'error' | 'snapshot'; readonly name: string }
  | { readonly kind: 'always' };

const BUILT_IN_EVENT = /^xstate\.(after|done|error|snapshot)\.(?:actor\.|state\.)?(.*)$/;

/** Reads the meaning of an event's type, XState's own included. */
export function triggerOf(eventType: string): Trigger {
  if (eventType === '') return { kind: 'always' };
  const [, kind, subject = ''] = BUILT_IN_EVENT.exec(eventType) ?? [];
  if (kind === 'after') return { kind, name: subject.replace(/\..*/, '') };
  if (kind === 'done' || kind === 'error' || kind === 'snapshot') {
    return { kind, name: subject.replace(/.*\./, '') };
  }
  return { kind: 'event', name: eventType };
}

/** For an `after`, its delay and its state, as in `grace.absence.Away`. Otherwise the type itself. */
export function timerNameOf(eventType: string): string {
  return eventType.replace(/^xstate\.after\./, '');
}

/** Whether this is the event with which XState starts an actor, or stops one. */
export function lifeEventOf(eventType: string): 'start' | 'stop' | undefined {
  if (eventType === 'xstate.init') return 'start';
  return eventType === 'xstate.stop' ? 'stop' : undefined;
}

/** What `and`, `or` or `not` made a guard of. Any other guard has no parts. */
export function partsOfGuard(
  guard: unknown,
): { readonly operator: string; readonly parts: readonly unknown[] } | undefined {
  const { name, guards } = guard as { name: string; guards?: readonly unknown[] };
  return guards && { operator: name, parts: guards };
}
