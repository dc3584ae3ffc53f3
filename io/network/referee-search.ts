// When a search by DNS-SD asks, and how long it believes an answer (RFC 6762, section 5.2).
import type { Advert } from '../../machines/app/view.js';
import type { BrowserEvent } from '../../machines/app/finder.js';
import type { Timers } from '../terminal/key-decoder.js';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 3_600_000;
/** A referee that was killed says no goodbye, so one that is silent for this long is gone. */
const LIFETIME_MS = 10_000;
/** Before that it is asked for this often, a second apart, since a question may be lost. */
const LAST_CALLS = 2;
const LAST_CALL_MS = 1000;
const MAX_LISTED = 100;

export class RefereeSearch {
  readonly #listed = new Map<string, { advert: Advert; timer?: unknown }>();
  #nextQuestion: unknown;
  #quiet: unknown;
  #isStopped = false;

  constructor(
    private readonly ask: () => void,
    private readonly report: (event: BrowserEvent) => void,
    private readonly timers: Timers = globalThis,
  ) {}

  /** After a first question. The next comes a second later, and each pause is twice the last. */
  begin(pauseMs = FIRST_PAUSE_MS): void {
    if (this.#isStopped) return;
    this.#cancel(this.#nextQuestion);
    this.#nextQuestion = this.timers.setTimeout(() => {
      this.ask();
      this.begin(Math.min(2 * pauseMs, LONGEST_PAUSE_MS));
    }, pauseMs);
  }

  /** One that is heard on several networks keeps the address at which it was first heard. */
  heard(advert: Advert): void {
    if (this.#isStopped) return;
    const isNew = !this.#listed.has(advert.name);
    if (isNew) {
      // A referee that was started again has a new name, and the address of the one that it replaces.
      for (const [name, { advert: old }] of this.#listed)
        if (old.host === advert.host && old.port === advert.port) this.forget(name);
      if (this.#listed.size >= MAX_LISTED) return;
      this.#listed.set(advert.name, { advert });
    }
    this.#expect(advert.name, LIFETIME_MS - LAST_CALLS * LAST_CALL_MS, LAST_CALLS);
    if (isNew) this.report({ type: 'found', advert });
  }

  forget(name: string): void {
    this.#cancel(this.#listed.get(name)?.timer);
    if (this.#listed.delete(name)) this.report({ type: 'gone', name });
  }

  stop(): void {
    this.#isStopped = true;
    this.#cancel(this.#nextQuestion);
    this.#cancel(this.#quiet);
    for (const { timer } of this.#listed.values()) this.#cancel(timer);
    this.#listed.clear();
  }

  #cancel(timer: unknown): void {
    if (timer !== undefined) this.timers.clearTimeout(timer);
  }

  #expect(name: string, waitMs: number, callsLeft: number): void {
    const entry = this.#listed.get(name);
    if (!entry) return;
    this.#cancel(entry.timer);
    entry.timer = this.timers.setTimeout(() => {
      if (callsLeft > 0) {
        this.#expect(name, LAST_CALL_MS, callsLeft - 1);
        this.#askOnce();
        return;
      }
      // It may be the network that has failed, and only for a while.
      this.begin();
      this.forget(name);
    }, waitMs);
  }

  /** Referees that answered together fall due together, and one question serves them all. */
  #askOnce(): void {
    if (this.#quiet !== undefined) return;
    this.#quiet = this.timers.setTimeout(() => (this.#quiet = undefined), LAST_CALL_MS / 2);
    this.ask();
  }
}
