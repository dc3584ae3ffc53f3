import type { ActorEntry, Entry, LogEntry, StepEntry } from './stream.js';

/** The most steps and lines that are kept of one match, and of all that belongs to none. */
export const HISTORY_ENTRIES = 4000;
/** The most that are kept in all. Past it, the longest logs lose their oldest. */
export const MAX_HISTORY_ENTRIES = 24_000;

/**
 * The present state of every machine, and what led to it. The program keeps one, and so does each
 * page. A match has a log of its own, so that a busy one does not push out the past of the others.
 */
export class History {
  readonly actors = new Map<string, ActorEntry>();
  readonly #logs = new Map<string, LogEntry[]>();
  #size = 0;

  add(entry: Entry): void {
    if (entry.kind === 'actor') {
      this.actors.set(entry.name, entry);
    } else if (entry.kind === 'forget') {
      this.actors.delete(entry.name);
      this.#trim(entry.name, 0);
      this.#logs.delete(entry.name);
    } else {
      if (entry.kind === 'step') this.#follow(entry);
      this.#log(entry);
    }
  }

  /** Oldest first. */
  entries(): LogEntry[] {
    return [...this.#logs.values()].flat().sort((one, other) => one.serial - other.serial);
  }

  /** The log that holds a machine's steps: its match's, or else the common one. */
  logOf(name: string): readonly LogEntry[] {
    return this.#logs.get(this.#ownerOf(name)) ?? [];
  }

  stepsOf(name: string): StepEntry[] {
    return this.logOf(name).filter(
      (entry): entry is StepEntry => entry.kind === 'step' && entry.name === name,
    );
  }

  #follow({ name, session, state }: StepEntry): void {
    const actor = this.actors.get(name);
    if (actor && actor.session === session) this.actors.set(name, { ...actor, state });
  }

  #ownerOf(name = ''): string {
    const root = name.replace(/\/.*/, '');
    return this.actors.get(root)?.machine === 'match' ? root : '';
  }

  #log(entry: LogEntry): void {
    const owner = this.#ownerOf(entry.kind === 'step' ? entry.name : entry.match);
    const log = this.#logs.get(owner) ?? [];
    this.#logs.set(owner, log);
    log.push(entry);
    this.#size++;
    this.#trim(owner, HISTORY_ENTRIES);
    if (this.#size <= MAX_HISTORY_ENTRIES) return;
    // To half, so that this is seldom done.
    const share = Math.ceil(MAX_HISTORY_ENTRIES / 2 / this.#logs.size);
    for (const each of this.#logs.keys()) this.#trim(each, share);
  }

  #trim(owner: string, length: number): void {
    const log = this.#logs.get(owner) ?? [];
    for (; log.length > length; this.#size--) log.shift();
  }
}
