import { fromCallback, type AnyActorRef, type AnyMachineSnapshot } from 'xstate';
import type { Service } from './services.js';

export interface RestoredEvent {
  readonly type: 'restored';
}

type Delay = number | ((step: { context: unknown }) => number);

const restartTimers = fromCallback(({ input: isRestored, self, system, sendBack }) => {
  if (!isRestored) return;
  const parent = self._parent as AnyActorRef;
  const snapshot = parent.getSnapshot() as AnyMachineSnapshot;
  const timers = snapshot._nodes.flatMap((node) => node.after);
  // Alternatives for one delay share their event.
  for (const [type, name] of new Map(timers.map((one) => [one.eventType as string, one.delay]))) {
    const delay = snapshot.machine.implementations.delays[name as string] as Delay;
    const delayMs = typeof delay === 'number' ? delay : delay(snapshot);
    system.scheduler.schedule(parent, parent, { type }, delayMs, type);
  }
  sendBack({ type: 'restored' } satisfies RestoredEvent);
});

/**
 * XState restores a snapshot's services, but not its timers. So a machine with timers invokes this.
 * After a restore it starts every `after` of the active states anew, and reports `restored` so that
 * the machine can do the same for its delayed events. Otherwise it does nothing.
 */
export const timekeeper = {
  ...restartTimers,
  restoreSnapshot: (snapshot: object) => ({ ...snapshot, input: true }),
} as unknown as Service;
