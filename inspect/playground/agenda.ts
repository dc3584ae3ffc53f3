import { JumpingClock, type Timer } from '../../io/jumping-clock.js';
import type { Cancel } from '../../io/network/network.js';
import type { Row } from './sequence.js';

/** Something that will happen to one party: a timer, an arrival, or the computer's move. */
export interface Happening {
  readonly party: string;
  /** What a link calls it. Of those with one party and name, it means the soonest. */
  readonly name: string;
  /** What a reader is told. */
  readonly text: string;
  /** Whether it is a machine's own timer, which another release may not have. */
  readonly isTimer?: boolean;
  /** Whether it is a timer that no transition would take, if it ran out now. */
  readonly isMoot?: () => boolean;
  /** Those of one lane keep their order, as on a TCP connection. */
  readonly lane?: string;
  /** Its arrow, if it is on its way from another party. */
  readonly row?: Row;
  readonly run: () => void;
}

/** `gatherTime.classic.Searching` is `gatherTime`, so that a link outlasts a move of its state. */
export function withoutState(timer: string): string {
  return timer.replace(/\..*/, '');
}

/** The simulated clock, with a name on all that is due, so that any of it can be picked out. */
export class Agenda {
  readonly #clock = new JumpingClock();
  readonly #timers = new Map<Happening, Timer>();

  get nowMs(): number {
    return this.#clock.now();
  }

  /** Soonest first. */
  get upcoming(): Happening[] {
    const happenings = new Map(Array.from(this.#timers, ([each, timer]) => [timer, each]));
    return this.#clock.timers.flatMap((timer) => happenings.get(timer) ?? []);
  }

  /** Those that could happen next: all that nothing is ahead of in their lane. */
  get heads(): Happening[] {
    const keyOf = ({ lane, party, name }: Happening): string => lane ?? `${party} ${name}`;
    return this.upcoming.filter(
      (one, index, all) => all.findIndex((other) => keyOf(other) === keyOf(one)) === index,
    );
  }

  /** The one of the `heads` that a move means by this party and name. */
  find(party: string, name: string): Happening | undefined {
    return this.heads.find((one) => one.party === party && one.name === name);
  }

  dueInMs(happening: Happening): number {
    return Math.max(0, (this.#timers.get(happening)?.atMs ?? 0) - this.nowMs);
  }

  add(happening: Happening, delayMs: number): Cancel {
    const ahead = this.#inLane(happening.lane).map((other) => this.dueInMs(other));
    this.#timers.set(happening, this.#clock.setTimeout(happening.run, Math.max(delayMs, ...ahead)));
    return () => this.drop(happening, 'unread');
  }

  skip(ms: number): void {
    this.#clock.skip(ms);
  }

  /** Makes it happen now, whenever it was due. */
  take(happening: Happening): void {
    this.#remove(happening);
    if (happening.row) happening.row.fate = 'arrived';
    happening.run();
  }

  drop(happening: Happening, fate: Row['fate']): void {
    if (this.#remove(happening) && happening.row) happening.row.fate = fate;
  }

  dropLane(lane: string, fate: Row['fate']): void {
    for (const happening of this.#inLane(lane)) this.drop(happening, fate);
  }

  /** The head of a lane holds up all that is behind it. */
  postpone(head: Happening, ms: number): void {
    const delayMs = this.dueInMs(head) + ms;
    const held = head.lane ? this.#inLane(head.lane) : [head];
    for (const happening of held) this.#remove(happening);
    for (const happening of held) this.add(happening, delayMs);
  }

  #inLane(lane: string | undefined): Happening[] {
    return lane ? this.upcoming.filter((happening) => happening.lane === lane) : [];
  }

  #remove(happening: Happening): boolean {
    const timer = this.#timers.get(happening);
    if (timer) this.#clock.clearTimeout(timer);
    return this.#timers.delete(happening);
  }
}
