import type { StateValue } from 'xstate';

/** The active states as text: `Playing.MyTurn.Aiming`, with commas between parallel regions. */
export function statePath(value: StateValue): string {
  if (typeof value === 'string') return value;
  const regions = Object.entries(value as Record<string, StateValue>);
  return regions.map(([name, inner]) => `${name}.${statePath(inner)}`).join(', ');
}

/** The paths of the innermost active states. */
export function leavesOf(value: StateValue): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value as Record<string, StateValue>).flatMap(([name, inner]) => {
    const leaves = leavesOf(inner);
    return leaves.length > 0 ? leaves.map((leaf) => `${name}.${leaf}`) : [name];
  });
}

/** `Aiming`, of `Playing.MyTurn.Aiming`. */
export function lastName(path: string): string {
  return path.replace(/.*\./, '');
}

/** Whether `path` is that state, or one inside it. All are inside the root, whose path is empty. */
export function isAtOrIn(path: string, state: string): boolean {
  return state === '' || `${path}.`.startsWith(`${state}.`);
}

/** The path of the innermost active state, or of several with commas between them. */
export function leafOf({ value }: { readonly value: StateValue }): string {
  return leavesOf(value).join(', ');
}
