import { fromCallback } from 'xstate';
import { required } from '../game/result.js';
import type { Service } from './services.js';
import { parentOf, restartTimersOf, toldIfRestored } from './xstate-internals.js';

export interface RestoredEvent {
  readonly type: 'restored';
}

/**
 * XState restores a snapshot's services, but not its timers. So a machine with timers invokes this.
 * After a restore it starts every `after` of the active states anew, and reports `restored` so that
 * the machine can do the same for its delayed events. Otherwise it does nothing.
 */
export const timekeeper: Service = toldIfRestored(
  fromCallback(({ input: isRestored, self, sendBack }) => {
    if (!isRestored) return;
    restartTimersOf(required(parentOf(self)));
    sendBack({ type: 'restored' } satisfies RestoredEvent);
  }),
);
