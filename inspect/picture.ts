// Which picture of a machine to show, and what to light in it.
import { isAtOrIn, leafOf, leavesOf } from './state-name.js';
import type { ActorState, StepEntry } from './stream.js';
import { isLine } from './verdict.js';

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

export interface Scene {
  readonly machine: string;
  readonly state: ActorState | undefined;
  /** Those that led to the state, oldest first. */
  readonly steps: readonly StepEntry[];
  /** From this serial on, sentences name the steps' states, so the picture must draw each as it is. */
  readonly toldFrom?: number;
}

/** The paths of an arrow's two ends. */
type Ends = StepEntry['arrows'][number];

/** The event, or for an `always` transition its guard. */
export function causeOf(trigger: string, guard: string | undefined): string {
  return trigger === 'always' ? (guard ?? trigger) : trigger;
}

function boxFor({ boxes }: Excerpt, { value }: ActorState): string | undefined {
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
function arrowsTaken(steps: readonly StepEntry[], excerpt?: Excerpt): Ends[] {
  const moves = excerpt
    ? movesIn(excerpt, steps)
    : steps.map(({ arrows }) => (arrows.length > 0 ? arrows : undefined));
  const end = moves.findLastIndex((move) => move !== undefined) + 1;
  const start = steps.slice(0, end).findLastIndex(({ trigger }) => trigger !== 'always');
  return moves.slice(Math.max(0, start), end).flatMap((move) => move ?? []);
}

/** Whether a step led to another state. A state that is only entered anew has no arrow in an excerpt. */
export function isMove(step: StepEntry, index: number, steps: readonly StepEntry[]): boolean {
  const before = steps[index - 1];
  return step.arrows.length > 0 && (!before || leafOf(before.state) !== leafOf(step.state));
}

function movesTold({ steps, toldFrom = Infinity }: Scene): StepEntry[] {
  return steps.filter(isMove).filter(({ serial }) => serial >= toldFrom);
}

/** The arrow of this very transition, if the excerpt has it and the state that it led to. */
function ownArrow({ boxes, arrows }: Excerpt, step: StepEntry): Ends | undefined {
  const leaf = leafOf(step.state);
  const causes = [causeOf(step.trigger, step.guard), ...(isLine(step.trigger) ? ['*'] : [])];
  const arrow = arrows.find(
    ({ source, target, cause }) =>
      source === step.arrows[0]?.[0] && isAtOrIn(leaf, target) && causes.includes(cause),
  );
  return arrow && boxes.includes(leaf) ? [arrow.source, arrow.target] : undefined;
}

function drawsAllTold(excerpt: Excerpt, scene: Scene, state: ActorState): boolean {
  if (scene.toldFrom === undefined) return true;
  const hasArrows = movesTold(scene).every((step) => ownArrow(excerpt, step));
  return hasArrows && excerpt.boxes.includes(leafOf(state));
}

/** The name of the small picture that shows a scene most closely. If none can, that is the full chart. */
export function pictureFor(scene: Scene, excerpts: Readonly<Record<string, Excerpt>>): string {
  const { machine, state } = scene;
  const own = Object.entries(excerpts).filter(([name]) => name.startsWith(`${machine}-`));
  // Before its start, a program looks like its neighbour that has just started.
  if (!state || leafOf(state) === '') return own[0]?.[0] ?? machine;
  let closest = { name: machine, box: '' };
  for (const [name, excerpt] of own) {
    if (!drawsAllTold(excerpt, scene, state)) continue;
    const box = boxFor(excerpt, state) ?? '';
    if (box.length > closest.box.length) closest = { name, box };
  }
  return closest.name;
}

/** In order. Without an `excerpt`, they are the full chart's. */
export function arrowsLit(scene: Scene, excerpt?: Excerpt): Ends[] {
  if (scene.toldFrom === undefined) return arrowsTaken(scene.steps, excerpt);
  return movesTold(scene).flatMap((step) => {
    if (!excerpt) return step.arrows;
    const arrow = ownArrow(excerpt, step);
    return arrow ? [arrow] : [];
  });
}
