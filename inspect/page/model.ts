import {
  HISTORY_ENTRIES,
  type ActorEntry,
  type StateTree,
  type StepEntry,
  type Update,
  type WireEntry,
} from '../stream.js';

/** The paths of the innermost active states. */
export function leavesOf(value: StateTree): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value).flatMap(([name, inner]) => {
    const leaves = leavesOf(inner);
    return leaves.length > 0 ? leaves.map((leaf) => `${name}.${leaf}`) : [name];
  });
}

/** All that the page has been told. */
export class Model {
  program = '';
  readonly actors = new Map<string, ActorEntry>();
  history: readonly (StepEntry | WireEntry)[] = [];

  apply({ program, isFresh, entries }: Update): void {
    this.program = program;
    if (isFresh) this.actors.clear();
    const history = isFresh ? [] : [...this.history];
    for (const entry of entries) {
      if (entry.kind === 'actor') this.actors.set(entry.name, entry);
      else if (entry.kind === 'forget') this.actors.delete(entry.name);
      else history.push(entry);
      if (entry.kind === 'step') this.#follow(entry);
    }
    this.history = history.slice(-HISTORY_ENTRIES);
  }

  /** The machine's latest move: an event's step, and the `always` steps that followed it. */
  lastMove({ session }: ActorEntry): StepEntry[] {
    const steps = this.history.filter(
      (entry): entry is StepEntry =>
        entry.kind === 'step' && entry.session === session && entry.arrows.length > 0,
    );
    return steps.slice(
      Math.max(
        0,
        steps.findLastIndex((step) => step.event),
      ),
    );
  }

  #follow({ name, session, state }: StepEntry): void {
    const actor = this.actors.get(name);
    if (actor?.session === session) this.actors.set(name, { ...actor, state });
  }
}
