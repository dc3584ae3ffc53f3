import type { AnyActorRef, AnyMachineSnapshot, StateValue } from 'xstate';
import type { Rules } from '../../game/rules.js';
import type { Part } from '../../inspect/playground/scenarios.js';
import { Sandbox, type Effect, type Handles, type Input } from './sandbox.js';
import type { Testimony, Witness } from './witnesses.js';

/** How a program says that its game ended. */
export interface Outcome {
  readonly result: 'won' | 'lost' | 'failed' | 'left';
  /** A refereed client's seat, and each shot that it knows of, in the wire's words. */
  readonly player?: number;
  readonly moves?: readonly string[];
}

/** What a lounge holds to be so, or one person's program does. */
export interface Beliefs {
  /** Each as the two names, the challenger's first. */
  readonly challenges: readonly (readonly [string, string])[];
  readonly seeker: string | undefined;
  /** The token of each seat, by the name of its holder. */
  readonly seats: Readonly<Record<string, string | undefined>>;
}

export interface Running {
  readonly outcome?: () => Outcome | undefined;
  readonly beliefs?: () => Beliefs | undefined;
  /** Whatever decides the program's future and is in no snapshot. */
  readonly hiddenState?: () => unknown;
}

/** A real machine with its real services, as a black box. */
export interface Program {
  /** With `part`, what the playground needs to run the same program. */
  readonly rules: Rules;
  readonly part?: Omit<Part, 'name'>;
  /** Fields that decide nothing, so that states which differ only in them count as one. */
  readonly ignoredFields: readonly string[];
  /** Prompts that may never be taken up. Like faults, they are explored and not counted on. */
  readonly whims?: readonly string[];
  start(sandbox: Sandbox): Running;
}

/** A program on the network. Its name is also its address. */
export interface Host {
  readonly name: string;
  readonly program: Program;
  readonly newWitnesses: () => readonly Witness[];
  /** No fault strikes its connections, so none excuses its failure. */
  readonly isSpared?: boolean;
}

export interface LocalStep {
  readonly state: LocalState;
  readonly effects: readonly Effect[];
}

/** One run of a program, with its witnesses looking on. */
class Run {
  readonly sandbox: Sandbox;
  readonly witnesses: readonly Witness[];
  readonly running: Running;
  effects: readonly Effect[] = [];
  violation: string | undefined;

  constructor(readonly host: Host) {
    this.sandbox = new Sandbox(host.name);
    this.witnesses = host.newWitnesses();
    this.running = host.program.start(this.sandbox);
    this.#observe([]);
  }

  get actors(): AnyActorRef[] {
    // The first is the program itself, whose final state matters. A match that is over is gone.
    return this.sandbox.roots.filter((root, index) => !index || snapshotOf(root).status !== 'done');
  }

  apply(input: Input): this {
    this.sandbox.apply(input);
    this.#observe([input]);
    return this;
  }

  /** Two runs with the same key have the same future. */
  key(): string {
    const { ignoredFields } = this.host.program;
    const sessions: string[] = [];
    return JSON.stringify(
      [
        this.actors.map(futureOf),
        this.running.outcome?.(),
        this.sandbox.handles,
        this.running.hiddenState?.(),
        this.witnesses.map(({ notes }) => notes),
        this.violation,
      ],
      (field, value: unknown) => (ignoredFields.includes(field) ? undefined : value),
    ).replace(/\bx:\d+/g, (id) => {
      if (!sessions.includes(id)) sessions.push(id);
      return `x:${sessions.indexOf(id)}`;
    });
  }

  #observe(inputs: readonly Input[]): void {
    this.effects = this.sandbox.takeEffects();
    for (const { status, error } of this.sandbox.roots.map(snapshotOf))
      if (status === 'error') this.violation ??= `no machine throws (${String(error)})`;
    for (const event of [...inputs, ...this.effects])
      for (const witness of this.witnesses) this.violation ??= witness.see(event);
  }
}

function snapshotOf(actor: AnyActorRef): AnyMachineSnapshot {
  return actor.getSnapshot() as AnyMachineSnapshot;
}

/** An actor that is done does nothing more, whatever is left in its context. */
function futureOf(actor: AnyActorRef): unknown {
  const snapshot = snapshotOf(actor);
  return snapshot.status === 'done' ? snapshot.value : actor.getPersistedSnapshot();
}

/**
 * One state of one program. A running actor cannot be copied, so a step is found by replaying the
 * inputs that led here. That is slow, but it is done once, however many worlds share this state.
 */
export class LocalState {
  readonly id: number;
  readonly host: Host;
  readonly handles: Handles;
  /** The state of the program's machine, then of any lounge and each match that it runs. */
  readonly values: readonly StateValue[];
  readonly isDone: boolean;
  readonly outcome: Outcome | undefined;
  readonly beliefs: Beliefs | undefined;
  readonly testimony: Testimony;
  readonly violation: string | undefined;
  readonly #known: Map<string, LocalState>;
  readonly #inputs: readonly Input[];
  readonly #steps = new Map<string, LocalStep>();
  /** A run that has come to this state. It saves the next step a replay. */
  #spareRun: Run | undefined;

  static start(host: Host): LocalStep {
    return LocalState.#reach(new Run(host), [], new Map());
  }

  static #reach(run: Run, inputs: readonly Input[], known: Map<string, LocalState>): LocalStep {
    const key = run.key();
    const state = known.get(key) ?? new LocalState(run, inputs, known);
    known.set(key, state);
    state.#spareRun = run;
    return { state, effects: run.effects };
  }

  private constructor(run: Run, inputs: readonly Input[], known: Map<string, LocalState>) {
    const snapshots = run.actors.map(snapshotOf);
    this.id = known.size;
    this.host = run.host;
    this.handles = run.sandbox.handles;
    this.values = snapshots.map(({ value }) => value as StateValue);
    this.isDone = snapshots.every(({ status }) => status === 'done');
    this.outcome = run.running.outcome?.();
    this.beliefs = run.running.beliefs?.();
    this.testimony = run.witnesses.reduce((all, { notes }) => ({ ...all, ...notes }), {});
    this.violation = run.violation;
    this.#known = known;
    this.#inputs = inputs;
  }

  after(input: Input): LocalStep {
    const key = Object.values(input).join();
    let step = this.#steps.get(key);
    if (!step) {
      const run =
        this.#spareRun ?? this.#inputs.reduce((run, past) => run.apply(past), new Run(this.host));
      this.#spareRun = undefined;
      step = LocalState.#reach(run.apply(input), [...this.#inputs, input], this.#known);
      this.#steps.set(key, step);
    }
    return step;
  }
}
