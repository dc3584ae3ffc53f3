import { accept, refuse, type Result } from '../../game/result.js';
import { MAX_STEPS, type Script } from './link.js';
import type { Action, Move } from './moves.js';
import { Run } from './run.js';

/**
 * A run that can be wound back. A running actor cannot be copied, so to go back is to start again
 * and make the same moves: the machines are pure, and the seed and the clock are ours.
 */
export class Timeline {
  #script: Script;
  #run: Run;
  #furthest: number;

  /** It starts at step 0, whatever the script's step is. */
  constructor(script: Script) {
    this.#script = script;
    this.#run = new Run(script.scenario, script.seed);
    this.#furthest = (script.moves.at(-1)?.step ?? -1) + 1;
  }

  get run(): Run {
    return this.#run;
  }

  get script(): Script {
    return { ...this.#script, step: this.#run.steps };
  }

  /** The last step that is known to exist. */
  get furthest(): number {
    return this.#furthest;
  }

  /** How much time the next step lets pass. Nothing, if there is no next step. */
  get nextInMs(): number | undefined {
    const { agenda, steps } = this.#run;
    const [next] = agenda.upcoming;
    if (steps >= MAX_STEPS) return undefined;
    return this.#nextMove()?.waitMs ?? (next && agenda.dueInMs(next));
  }

  /** Goes as near to `step` as it can. A move that no longer fits is dropped, with all after it. */
  goTo(step: number): Result<void> {
    if (step < this.#run.steps) this.#run = new Run(this.#script.scenario, this.#script.seed);
    while (this.#run.steps < step && this.nextInMs !== undefined) {
      const move = this.#nextMove();
      if (!move) this.#run.advance();
      const made = move && this.#run.make(move);
      if (made?.ok === false) {
        this.#branch(this.#run.steps);
        return refuse(made.code, `The link stops at step ${this.#run.steps}. ${made.reason}`);
      }
    }
    this.#furthest = Math.max(this.#furthest, this.#run.steps);
    return accept(undefined);
  }

  /** Takes another way from here: the moves that were made later are forgotten. */
  act(action: Action, waitMs = 0): Result<void> {
    const move = { ...action, step: this.#run.steps, waitMs };
    if (move.step >= MAX_STEPS) {
      return refuse('TOO_LONG', `A run has at most ${MAX_STEPS} steps. Go back, or start again.`);
    }
    const made = this.#run.make(move);
    if (made.ok) this.#branch(move.step, move);
    return made;
  }

  #nextMove(): Move | undefined {
    return this.#script.moves.find(({ step }) => step === this.#run.steps);
  }

  #branch(from: number, ...more: Move[]): void {
    const kept = this.#script.moves.filter(({ step }) => step < from);
    this.#script = { ...this.#script, moves: [...kept, ...more] };
    this.#furthest = this.#run.steps;
  }
}
