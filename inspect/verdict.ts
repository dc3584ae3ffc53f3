// Whether a line or a shot was refused or ignored. The inspector and the playground both ask here.
import type { AnyTransitionDefinition } from 'xstate';
import type { PlayerContext } from '../machines/player/context.js';
import { callOf } from './chart.js';
import type { Verdict } from './stream.js';

/** The referee's actions that answer with `ERROR`. */
const REFUSALS = ['refuse', 'refuseSpectator', 'turnAway'];

/** Whether an event is a line from the network. A message is an event in capitals. */
export function isLine(eventType: string): boolean {
  return /^[A-Z ]+$/.test(eventType) || eventType === 'malformed' || eventType === 'unknownLine';
}

function hasEffect({ actions, target = [] }: AnyTransitionDefinition): boolean {
  return actions.length + target.length > 0;
}

export function verdictOnStep(
  eventType: string,
  transitions: readonly AnyTransitionDefinition[],
  { context }: { readonly context?: Partial<PlayerContext> },
): Verdict | undefined {
  const actions = transitions.flatMap((one) => one.actions).map((action) => callOf(action).name);
  if (actions.some((name) => REFUSALS.includes(name))) return 'refused';
  if (actions.includes('aim') && context?.notice?.kind === 'refused') return 'refused';
  if (!isLine(eventType)) return undefined;
  // The classic protocol has no error message. A line that only `*` takes ends the game.
  if (transitions.some((one) => one.eventType === '*' && one.target)) return 'refused';
  // To take an unknown line as a sign of life is not to act on it.
  return eventType !== 'unknownLine' && transitions.some(hasEffect) ? undefined : 'ignored';
}
