import type { StateValue } from 'xstate';

/** The active states as text: `Playing.MyTurn.Aiming`, with commas between parallel regions. */
export function statePath(value: StateValue): string {
  if (typeof value === 'string') return value;
  const regions = Object.entries(value as Record<string, StateValue>);
  return regions.map(([name, inner]) => `${name}.${statePath(inner)}`).join(', ');
}
