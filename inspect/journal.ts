import { required } from '../game/result.js';
import { HISTORY_ENTRIES, type ActorEntry, type Entry, type Update } from './stream.js';

export const MAX_ENDED_ACTORS = 20;

/**
 * The present state of every machine, and the latest entries. A reader holds only a position in
 * it, so one that is slow costs no memory.
 */
export class Journal {
  readonly #program: string;
  readonly #actors = new Map<string, ActorEntry>();
  /** Names, in the order in which they ended. */
  readonly #ended = new Set<string>();
  readonly #ring: Entry[] = [];
  #position = 0;

  constructor(program: string) {
    this.#program = program;
  }

  /** How many entries there have ever been. */
  get position(): number {
    return this.#position;
  }

  actor(name: string): ActorEntry | undefined {
    return this.#actors.get(name);
  }

  add(entry: Entry): void {
    this.#ring[this.#position++ % HISTORY_ENTRIES] = entry;
    if (entry.kind === 'wire') return;
    this.#ended.delete(entry.name);
    const actor = entry.kind === 'actor' ? entry : this.#actors.get(entry.name);
    if (entry.kind === 'forget' || !actor) {
      this.#actors.delete(entry.name);
      return;
    }
    this.#actors.set(entry.name, { ...actor, state: entry.state });
    if (entry.state.status !== 'active') this.#ended.add(entry.name);
    const [oldest] = this.#ended;
    if (oldest && this.#ended.size > MAX_ENDED_ACTORS) this.add({ kind: 'forget', name: oldest });
  }

  /** What a reader at `position` lacks. One that is new, or too far behind, starts afresh. */
  since(position: number | undefined): Update {
    const program = this.#program;
    const oldest = Math.max(0, this.#position - HISTORY_ENTRIES);
    if (position !== undefined && position >= oldest) {
      return { program, isFresh: false, entries: this.#from(position) };
    }
    const history = this.#from(oldest).filter(({ kind }) => kind === 'step' || kind === 'wire');
    return { program, isFresh: true, entries: [...this.#actors.values(), ...history] };
  }

  #from(position: number): Entry[] {
    return Array.from({ length: this.#position - position }, (_, index) =>
      required(this.#ring[(position + index) % HISTORY_ENTRIES]),
    );
  }
}
