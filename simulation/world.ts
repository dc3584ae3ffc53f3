import { randomBelow, type Random } from '../game/random.js';
import { JumpingClock } from '../io/jumping-clock.js';
import { randomFaults, type Faults } from './faults.js';
import { SimulatedLan } from './network.js';

const HOUR_MS = 3_600_000;

/** One simulated run: its time, its network, and the first invariant that it broke. */
export class World {
  readonly clock = new JumpingClock();
  readonly faults: Faults;
  readonly lan: SimulatedLan;
  violation: string | undefined;
  /** For each classic game that was won, whether it had the full fleet. */
  readonly games: boolean[] = [];

  constructor(readonly random: Random) {
    this.faults = randomFaults(random);
    this.lan = new SimulatedLan(this.clock, random, this.faults);
  }

  /** Noted and not thrown, because XState would catch what is thrown inside an actor. */
  expect(holds: boolean, invariant: string): void {
    if (!holds) this.violation ??= `${invariant} (at ${this.clock.now()} ms)`;
  }

  noteThrown(thrown: unknown): void {
    this.expect(false, `no machine throws: ${String(thrown)}`);
  }

  within(ms: number, run: () => void): () => void {
    const timer = this.clock.setTimeout(run, randomBelow(ms + 1, this.random));
    return () => this.clock.clearTimeout(timer);
  }

  runUntil(isDone: () => boolean): void {
    const hasEnded = this.clock.runUntil(() => this.violation !== undefined || isDone(), HOUR_MS);
    this.expect(hasEnded, 'every run ends');
  }

  /** Call it once every program has stopped. */
  expectNothingOpen(): void {
    if (this.violation) return;
    this.runUntil(() => this.clock.pendingTimers === 0);
    this.expect(this.lan.openSockets === 0, 'no socket is left open');
  }
}
