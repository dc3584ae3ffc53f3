// What to light in a picture of a machine.
import { isAtOrIn, leavesOf } from './state-name.js';
import type { ActorState, StepEntry } from './stream.js';

/** What an overview or a close-up has of its machine. */
export interface Excerpt {
  /** The paths of its boxes that hold no others. */
  readonly boxes: readonly string[];
  /** An arrow stands for a way of one or more transitions, and is listed once for each of its causes. */
  readonly arrows: readonly {
    readonly source: string;
    readonly target: string;
    readonly cause: string;
  }[];
}

/** The paths of an arrow's two ends. */
type Ends = StepEntry['arrows'][number];

/** The event, or for an `always` transition its guard. */
export function causeOf(trigger: string, guard: string | undefined): string {
  return trigger === 'always' ? (guard ?? trigger) : trigger;
}

export function boxFor({ boxes }: Excerpt, { value }: ActorState): string | undefined {
  const [leaf = ''] = leavesOf(value);
  return boxes.find((box) => isAtOrIn(leaf, box));
}

/** A side road that is not drawn may have an arrow's ends, so a step on the way must also have its cause. */
function arrowsBetween(excerpt: Excerpt, [from, to]: Ends, way: readonly StepEntry[]): Ends[] {
  const taken = ['*', ...way.map(({ trigger, guard }) => causeOf(trigger, guard))];
  return excerpt.arrows
    .filter(({ source, target }) => isAtOrIn(from, source) && isAtOrIn(to, target))
    .filter(({ cause }) => taken.includes(cause))
    .map(({ source, target }) => [source, target] as const)
    .slice(-1);
}

/** For each step, the arrows by which it reached another box. Nothing, if it reached none. */
function movesIn(excerpt: Excerpt, steps: readonly StepEntry[]): (Ends[] | undefined)[] {
  let from: string | undefined;
  let way: StepEntry[] = [];
  return steps.map((step, index) => {
    if (index > 0 && step.arrows.length === 0) return undefined;
    way.push(step);
    const to = boxFor(excerpt, step.state);
    if (to === undefined || to === from) return undefined;
    const arrows = from === undefined ? [] : arrowsBetween(excerpt, [from, to], way);
    [from, way] = [to, []];
    return arrows;
  });
}

/**
 * The arrows of the last event that moved the machine, in order: the event's own, and those of the
 * `always` transitions that followed at once. Without an `excerpt`, they are the full chart's.
 */
export function arrowsTaken(steps: readonly StepEntry[], excerpt?: Excerpt): Ends[] {
  const moves = excerpt
    ? movesIn(excerpt, steps)
    : steps.map(({ arrows }) => (arrows.length > 0 ? arrows : undefined));
  const end = moves.findLastIndex((move) => move !== undefined) + 1;
  const start = steps.slice(0, end).findLastIndex(({ trigger }) => trigger !== 'always');
  return moves.slice(Math.max(0, start), end).flatMap((move) => move ?? []);
}
