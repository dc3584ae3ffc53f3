import { required } from '../../game/result.js';
import type { Host } from './local-state.js';
import { stepsFrom, type Schedule, type Step } from './steps.js';
import { keyOf, startWorld, type Faults, type World } from './world.js';

/** A faulty machine can have endless states. To reach this many is a failure, never a pass. */
const MAX_STATES = 3_000_000;

/** From every state where it `applies`, steps without a fault can lead to one where it `isMet`. */
export interface Goal {
  readonly name: string;
  readonly applies: (world: World) => boolean;
  readonly isMet: (world: World) => boolean;
}

export interface Model extends Schedule {
  readonly name: string;
  /** What the players may do, in words. */
  readonly game: string;
  /** The playground's classic clients only search, so it cannot show every model's failure. */
  readonly hasNoLink?: boolean;
  readonly hosts: readonly Host[];
  readonly faults: Faults;
  /** Whether the search starts only once the programs have connected, in one order, and are idle. */
  readonly startsSettled?: boolean;
  /** The property that a state breaks, among those that no one program's witness can judge. */
  readonly violationIn: (world: World) => string | undefined;
  readonly goals: readonly Goal[];
}

export interface Failure {
  readonly property: string;
  readonly start: World;
  readonly steps: readonly Step[];
}

export interface Verdict {
  readonly states: number;
  readonly failure?: Failure;
}

/** All that is kept of a state once it has been expanded. */
interface Node {
  /** The state that first led here, and which of its steps did. */
  readonly origin: { readonly node: Node; readonly step: number } | undefined;
  /** The states that lead here by a step that is no fault. */
  readonly sources: Node[];
  isStuck: boolean;
}

/** Visits every state, breadth first, so that the first failure has the shortest trace. */
export function explore(model: Model): Verdict {
  const first = startWorld(model.hosts, model.faults);
  const start = model.startsSettled ? settled(first, model) : first;
  const nodes = new Map<string, Node>();
  const goals = model.goals.map((goal) => ({ goal, bound: [] as Node[], met: [] as Node[] }));
  const fail = (property: string, node: Node): Verdict => ({
    states: nodes.size,
    failure: { property, start, steps: stepsTo(node, start, model) },
  });

  let frontier: [World, Node][] = [];
  function visit(world: World, origin: Node['origin']): Node {
    const key = keyOf(world);
    let node = nodes.get(key);
    if (!node) {
      node = { origin, sources: [], isStuck: true };
      nodes.set(key, node);
      frontier.push([world, node]);
    }
    return node;
  }

  visit(start, undefined);
  while (frontier.length > 0) {
    const level = frontier;
    frontier = [];
    for (const [world, node] of level) {
      const violation =
        world.locals.find((local) => local.violation)?.violation ?? model.violationIn(world);
      if (violation) return fail(violation, node);
      if (nodes.size > MAX_STATES) return fail(`there are at most ${MAX_STATES} states`, node);
      for (const { goal, bound, met } of goals) {
        if (goal.isMet(world)) met.push(node);
        else if (goal.applies(world)) bound.push(node);
      }
      for (const [step, { next, isFault }] of stepsFrom(world, model).entries()) {
        const target = visit(next, { node, step });
        if (isFault || target === node) continue;
        target.sources.push(node);
        node.isStuck = false;
      }
    }
  }

  for (const { goal, bound, met } of goals) {
    const hopeful = new Set(met);
    for (const node of hopeful) for (const source of node.sources) hopeful.add(source);
    const doomed = bound.filter((node) => !hopeful.has(node));
    // A run can be doomed from its start, so a state where nothing more happens tells more.
    const shown = doomed.find(({ isStuck }) => isStuck) ?? doomed[0];
    if (shown) return fail(goal.name, shown);
  }
  return { states: nodes.size };
}

function settled(world: World, schedule: Schedule): World {
  const step = stepsFrom(world, schedule).find(({ isFault }) => !isFault);
  return step ? settled(step.next, schedule) : world;
}

function stepsTo({ origin }: Node, start: World, schedule: Schedule): Step[] {
  if (!origin) return [];
  const steps = stepsTo(origin.node, start, schedule);
  return [...steps, required(stepsFrom(steps.at(-1)?.next ?? start, schedule)[origin.step])];
}
