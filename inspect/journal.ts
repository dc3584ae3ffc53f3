import { required } from '../game/result.js';
import { History, HISTORY_ENTRIES } from './history.js';
import type { ActorEntry, Entry, Update } from './stream.js';

export const MAX_ENDED_ACTORS = 20;

/**
 * A history, and its latest entries in order. A reader holds only a position in it, so one that is
 * slow costs no memory.
 */
export class Journal {
  readonly history = new History();
  readonly #program: string;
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
    return this.history.actors.get(name);
  }

  add(entry: Entry): void {
    this.#ring[this.#position++ % HISTORY_ENTRIES] = entry;
    this.history.add(entry);
    if (entry.kind === 'wire') return;
    this.#ended.delete(entry.name);
    const status = this.actor(entry.name)?.state.status;
    if (status && status !== 'active') this.#ended.add(entry.name);
    const [oldest] = this.#ended;
    if (oldest && this.#ended.size > MAX_ENDED_ACTORS) this.add({ kind: 'forget', name: oldest });
  }

  /** What a reader at `position` lacks. One that is new, or too far behind, starts afresh. */
  since(position: number | undefined): Update {
    const { history } = this;
    const program = this.#program;
    if (position === undefined || position < this.#position - HISTORY_ENTRIES) {
      const entries = [...history.actors.values(), ...history.entries()];
      return { program, isFresh: true, entries };
    }
    const entries = Array.from({ length: this.#position - position }, (_, index) =>
      required(this.#ring[(position + index) % HISTORY_ENTRIES]),
    );
    return { program, isFresh: false, entries };
  }
}
