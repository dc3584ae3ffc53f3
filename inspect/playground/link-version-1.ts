// A link of version 1 counts steps, and the classic chart of that release had timers that changed
// nothing. Where today's chart lacks one, its step is counted all the same, at its old time. So a
// move late in a game still meets the message that it was about.
import type { Happening } from './agenda.js';
import { MAX_STEPS } from './link.js';
import type { Action } from './moves.js';
import type { Guide } from './place.js';
import type { Run } from './run.js';

const HEARD_LIFETIME_MS = 2000;

interface OldTimer {
  readonly party: string;
  readonly name: 'waitOver' | 'restOfWait' | 'heardLifetime';
  readonly dueMs: number;
}

/** What a party was doing after the last step, as far as that decides its old timers. */
interface Seen {
  readonly isListening: boolean;
  readonly isPlaying: boolean;
  /** When its wait to announce ends, if it has one. */
  readonly waitEndMs: number | undefined;
}

export class Version1Guide implements Guide<number> {
  readonly #run: Run;
  readonly #seen = new Map<string, Seen>();
  /** Soonest first. */
  #oldTimers: OldTimer[] = [];
  #stepsSinceMove = 0;
  #timeMs = 0;

  constructor(run: Run) {
    this.#run = run;
    this.#updateOldTimers();
  }

  reach(steps: number): number {
    const { agenda } = this.#run;
    for (; this.#stepsSinceMove < steps && this.#run.steps < MAX_STEPS; this.#stepsSinceMove++) {
      const [next] = agenda.upcoming;
      const [old] = this.#oldTimers;
      if (old && (!next || this.#comesFirst(old, next))) {
        this.#oldTimers.shift();
        this.#timeMs = old.dueMs;
      } else if (next) {
        this.#run.advance();
        if (next.name === 'waitOver') this.#endWait(next.party);
        this.#updateOldTimers();
      }
    }
    return this.#timeMs;
  }

  translate(action: Action): Action | undefined {
    const { party, what } = action;
    const old = this.#oldTimers.find((timer) => timer.party === party && timer.name === what);
    if (old) {
      this.#oldTimers = this.#oldTimers.filter((timer) => timer !== old);
      return undefined;
    }
    const isRenamed = what === 'restOfWait' && !this.#run.agenda.find(party, what);
    return isRenamed ? { ...action, what: 'waitOver' } : action;
  }

  moved({ verb, party, what }: Action): void {
    this.#stepsSinceMove = 0;
    if (verb === 'now' && what === 'waitOver') this.#endWait(party);
    this.#updateOldTimers();
  }

  /** Of those due together, the one that was set first runs first. */
  #comesFirst(old: OldTimer, next: Happening): boolean {
    const { agenda } = this.#run;
    const nextMs = agenda.nowMs + agenda.dueInMs(next);
    return old.dueMs === nextMs ? next.name !== 'waitOver' : old.dueMs < nextMs;
  }

  /** The end of a wait took two steps: `waitOver`, and then `restOfWait` with nothing left. */
  #endWait(party: string): void {
    if (this.#seen.get(party)?.isListening) this.#add(party, 'restOfWait', this.#run.agenda.nowMs);
  }

  /** In `Playing`, the wait to announce ran on, and `heardLifetime` ran once. */
  #updateOldTimers(): void {
    const { agenda, parties } = this.#run;
    for (const party of parties) {
      const { name } = party.part;
      const before = this.#seen.get(name);
      const isPlaying = party.isIn('Playing');
      if (isPlaying && !before?.isPlaying) {
        if (before?.waitEndMs !== undefined) this.#add(name, 'waitOver', before.waitEndMs);
        this.#add(name, 'heardLifetime', agenda.nowMs + HEARD_LIFETIME_MS);
      } else if (!isPlaying && before?.isPlaying) {
        this.#oldTimers = this.#oldTimers.filter((timer) => timer.party !== name);
      }
      const wait = agenda.find(name, 'waitOver');
      this.#seen.set(name, {
        isListening: party.isIn('Listening30s') || party.isIn('AwaitingConnect'),
        isPlaying,
        waitEndMs: wait && agenda.nowMs + agenda.dueInMs(wait),
      });
    }
  }

  #add(party: string, name: OldTimer['name'], dueMs: number): void {
    if (this.#run.agenda.find(party, name)) return;
    this.#oldTimers.push({ party, name, dueMs });
    this.#oldTimers.sort((one, other) => one.dueMs - other.dueMs);
  }
}
