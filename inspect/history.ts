import type { ActorEntry, Entry, LogEntry, StepEntry } from './stream.js';

/** The most steps and lines that are kept of one match, and of all that belongs to none. */
export const HISTORY_ENTRIES = 4000;
/** The most that are kept in all. Past it, the longest logs lose their oldest. */
export const MAX_HISTORY_ENTRIES = 24_000;
/** The same two limits for heartbeats, which are kept apart so that they push nothing else out. */
export const HEARTBEAT_ENTRIES = 1000;
export const MAX_HEARTBEAT_ENTRIES = 6000;

/** A log for each owner, with a limit on each and on all together. */
class Logs {
  readonly #logs = new Map<string, LogEntry[]>();
  readonly #limitOfEach: number;
  readonly #limitOfAll: number;
  #size = 0;

  constructor(limitOfEach: number, limitOfAll: number) {
    this.#limitOfEach = limitOfEach;
    this.#limitOfAll = limitOfAll;
  }

  all(): LogEntry[] {
    return [...this.#logs.values()].flat();
  }

  of(owner: string): readonly LogEntry[] {
    return this.#logs.get(owner) ?? [];
  }

  add(owner: string, entry: LogEntry): void {
    const log = this.#logs.get(owner) ?? [];
    this.#logs.set(owner, log);
    log.push(entry);
    this.#size++;
    this.#trim(owner, this.#limitOfEach);
    if (this.#size <= this.#limitOfAll) return;
    // To half, so that this is seldom done.
    const share = Math.ceil(this.#limitOfAll / 2 / this.#logs.size);
    for (const each of this.#logs.keys()) this.#trim(each, share);
  }

  forget(owner: string): void {
    this.#trim(owner, 0);
    this.#logs.delete(owner);
  }

  #trim(owner: string, length: number): void {
    const log = this.#logs.get(owner) ?? [];
    for (; log.length > length; this.#size--) log.shift();
  }
}

function merged(some: readonly LogEntry[], others: readonly LogEntry[]): LogEntry[] {
  return [...some, ...others].sort((one, other) => one.serial - other.serial);
}

/**
 * The present state of every machine, and what led to it. The program keeps one, and so does each
 * page. A match has a log of its own, so that a busy one does not push out the past of the others.
 */
export class History {
  readonly actors = new Map<string, ActorEntry>();
  readonly #logs = new Logs(HISTORY_ENTRIES, MAX_HISTORY_ENTRIES);
  readonly #heartbeats = new Logs(HEARTBEAT_ENTRIES, MAX_HEARTBEAT_ENTRIES);

  add(entry: Entry): void {
    if (entry.kind === 'actor') {
      this.actors.set(entry.name, entry);
    } else if (entry.kind === 'forget') {
      this.actors.delete(entry.name);
      this.#logs.forget(entry.name);
      this.#heartbeats.forget(entry.name);
    } else {
      if (entry.kind === 'step') this.#follow(entry);
      const owner = this.#ownerOf(entry.kind === 'step' ? entry.name : entry.match);
      (entry.isHeartbeat ? this.#heartbeats : this.#logs).add(owner, entry);
    }
  }

  /** Oldest first. */
  entries({ withHeartbeats = true } = {}): LogEntry[] {
    return merged(this.#logs.all(), withHeartbeats ? this.#heartbeats.all() : []);
  }

  /** The log that holds a machine's steps: its match's, or else the common one. */
  logOf(name: string, { withHeartbeats = true } = {}): readonly LogEntry[] {
    const owner = this.#ownerOf(name);
    const log = this.#logs.of(owner);
    const heartbeats = withHeartbeats ? this.#heartbeats.of(owner) : [];
    return heartbeats.length > 0 ? merged(log, heartbeats) : log;
  }

  stepsOf(name: string, { withHeartbeats = true } = {}): StepEntry[] {
    return this.logOf(name, { withHeartbeats }).filter(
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
}
