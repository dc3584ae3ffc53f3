import { refuse, type Result } from '../../game/result.js';
import type { Happening } from './agenda.js';
import { MAX_STEPS, type Link } from './link.js';
import type { Action, Move } from './moves.js';
import { placeAfter, type Place } from './place.js';
import { Run } from './run.js';
import type { Scenario } from './scenarios.js';

/** A timer that is further off than this waits for the reader's shot. */
const BRIEF_WAIT_MS = 1500;

/** A move, with the place that a link gives it. */
export interface PlacedMove extends Move {
  readonly place: Place | null;
}

/** All that decides a run of today's machines. Each move fits at its step. */
export interface Script {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly moves: readonly PlacedMove[];
}

/** How far a run has gone since the last of the moves that it has made. */
export function placeOf(run: Run, made: readonly Move[]): Place | null {
  return placeAfter(run.log.slice((made.at(-1)?.step ?? -1) + 1));
}

/**
 * A run that can be wound back. A running actor cannot be copied, so to go back is to start again
 * and make the same moves: the machines are pure, and the seed and the clock are ours.
 */
export class Timeline {
  #script: Script;
  #run: Run;
  #furthest: number;

  constructor(script: Script) {
    this.#script = script;
    this.#run = new Run(script.scenario, script.seed);
    this.#furthest = (script.moves.at(-1)?.step ?? -1) + 1;
  }

  get run(): Run {
    return this.#run;
  }

  get script(): Script {
    return this.#script;
  }

  /** It opens at the present step. */
  get link(): Link {
    const made = this.#movesMade();
    return { ...this.#script, opens: { moves: made.length, place: placeOf(this.#run, made) } };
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

  /** Whether a reader has a shot to choose. */
  get isReadersTurn(): boolean {
    return this.#run.parties.some(({ player }) => player.isHuman && player.isAiming);
  }

  /** Whether the next step would only let the time run away from a reader who has yet to fire. */
  get waitsForReader(): boolean {
    const { agenda, steps } = this.#run;
    const isNew = steps >= this.#furthest;
    const isFarOff = (one: Happening): boolean =>
      one.isTimer === true && agenda.dueInMs(one) > BRIEF_WAIT_MS;
    return this.isReadersTurn && isNew && agenda.upcoming.every(isFarOff);
  }

  /** What is due, less the timers that would change nothing. The next step's is never left out. */
  get upNext(): Happening[] {
    const { heads } = this.#run.agenda;
    const next = this.waitsForReader ? undefined : heads[0];
    return heads.filter((one) => one === next || !one.isMoot?.());
  }

  /** Goes as near to `step` as it can. */
  goTo(step: number): void {
    if (step < this.#run.steps) this.#run = new Run(this.#script.scenario, this.#script.seed);
    while (this.#run.steps < step && this.nextInMs !== undefined) {
      const move = this.#nextMove();
      if (!move) this.#run.advance();
      else if (!this.#run.make(move).ok) throw new Error('A run did not repeat itself.');
    }
    this.#furthest = Math.max(this.#furthest, this.#run.steps);
  }

  /** Takes another way from here: the moves that were made later are forgotten. */
  act(action: Action, waitMs = 0): Result<void> {
    const kept = this.#movesMade();
    const move = { ...action, step: this.#run.steps, place: placeOf(this.#run, kept), waitMs };
    if (move.step >= MAX_STEPS) {
      return refuse('TOO_LONG', `A run has at most ${MAX_STEPS} steps. Go back, or start again.`);
    }
    const made = this.#run.make(move);
    if (!made.ok) return made;
    this.#script = { ...this.#script, moves: [...kept, move] };
    this.#furthest = this.#run.steps;
    return made;
  }

  #nextMove(): Move | undefined {
    return this.#script.moves.find(({ step }) => step === this.#run.steps);
  }

  #movesMade(): PlacedMove[] {
    return this.#script.moves.filter(({ step }) => step < this.#run.steps);
  }
}
