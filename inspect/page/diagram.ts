import { isAtOrIn, leavesOf } from '../state-name.js';
import type { ActorState, StepEntry } from '../stream.js';

/** The files of docs/machines/ by their names, which the build puts here. */
declare const DIAGRAMS: Readonly<Partial<Record<string, string>>>;

/** How many of the states that were left are still marked, each fainter than the next. */
const TRAIL_STATES = 3;
const TRAIL_STEPS = 40;
/** A picture shrinks to fit its pane, but only until its text of 13 px is 12. */
const LEAST_SCALE = 12 / 13;
const MARGIN_PIXELS = 12;

export function hasDiagram(machine: string): boolean {
  return Object.hasOwn(DIAGRAMS, machine) && !machine.includes('-');
}

/** The length of the path of the innermost box that holds a state. A box that holds others does not count. */
function depthIn(picture: string, leaf: string): number {
  const paths = Array.from(picture.matchAll(/data-state="([^"]+)"/g), ([, path = '']) => path);
  const holder = paths.findLast((path) => isAtOrIn(leaf, path));
  if (!holder || paths.some((path) => path.startsWith(`${holder}.`))) return 0;
  return holder.length;
}

/** The small picture that shows a state most closely. If none has it, that is the full chart. */
function pictureFor(machine: string, state: ActorState | undefined): string {
  const overview = `${machine}-overview`;
  const [leaf] = state ? leavesOf(state.value) : [];
  if (leaf === undefined) return hasOverview(machine) ? overview : machine;
  const closeUps = Object.keys(DIAGRAMS).filter(
    (name) => name.startsWith(`${machine}-`) && name !== overview,
  );
  const names = [...closeUps, overview];
  const depths = names.map((name) => depthIn(DIAGRAMS[name] ?? '', leaf));
  const deepest = Math.max(...depths);
  return (deepest > 0 ? names[depths.indexOf(deepest)] : undefined) ?? machine;
}

export function hasOverview(machine: string): boolean {
  return `${machine}-overview` in DIAGRAMS;
}

/** Such as `Playing.MyTurn.Aiming`, with the status once the machine has ended. */
export function stateText(state: ActorState | undefined): string {
  if (!state) return 'not started';
  const text = leavesOf(state.value).join(', ');
  return state.status === 'active' ? text : `${text} (${state.status})`;
}

export interface Scene {
  readonly machine: string;
  readonly isFull: boolean;
  readonly state: ActorState | undefined;
  /** Those that led to the state, oldest first. */
  readonly steps: readonly StepEntry[];
}

/** How far to scroll along one axis, to have all of `shapes` in the pane, or else the first. */
function shiftFor(shapes: readonly DOMRect[], pane: DOMRect, isAcross: boolean): number {
  const [start, end] = isAcross ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const [from, to] = [pane[start] + MARGIN_PIXELS, pane[end] - MARGIN_PIXELS];
  const low = Math.min(...shapes.map((shape) => shape[start]));
  const high = Math.max(...shapes.map((shape) => shape[end]));
  if (high - low > to - from) {
    return shapes.length > 1 ? shiftFor(shapes.slice(0, -1), pane, isAcross) : low - from;
  }
  return low >= from && high <= to ? 0 : (low + high - from - to) / 2;
}

function isLabelOf(arrow: SVGElement | undefined, { trigger, guard, arrows }: StepEntry): boolean {
  // A label may be broken over several lines.
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  const lines = Array.from(arrow?.querySelectorAll('text') ?? [], (line) => line.textContent);
  const names = trigger === 'always' ? [guard ?? '[else]', 'always'] : [trigger, 'any other event'];
  return (
    arrows.length > 0 && names.some((name) => squeezed(lines.join('')).includes(squeezed(name)))
  );
}

/** One machine's picture, with its active state lit and kept in view, and a trail behind it. */
export class Diagram {
  readonly #pane: HTMLElement;
  #name: string | undefined;
  #states = new Map<string, SVGElement>();
  #arrows = new Map<string, SVGElement>();
  #followed = '';

  constructor(pane: HTMLElement) {
    this.#pane = pane;
    new ResizeObserver(() => this.#follow('instant')).observe(pane);
  }

  show({ machine, isFull, state, steps }: Scene): void {
    const name = isFull ? machine : pictureFor(machine, state);
    const isOverview = name !== machine;
    const isNew = this.#draw(name);
    const here = state ? this.#drawnFor(state) : [];
    const visited = steps.slice(-TRAIL_STEPS).flatMap((step) => this.#drawnFor(step.state));
    const trail = [...new Set(visited.toReversed())].filter((path) => !here.includes(path));
    for (const [path, shape] of this.#states) {
      const isLit = here.some((leaf) => isAtOrIn(leaf, path));
      const age = isLit ? -1 : trail.slice(0, TRAIL_STATES).indexOf(path);
      shape.classList.toggle('lit', isLit);
      shape.classList.toggle('here', here.includes(path));
      shape.classList.toggle('passed', age >= 0);
      shape.style.setProperty('--age', String(age));
    }

    const last = steps.findLast(({ arrows }) => arrows.length > 0)?.arrows ?? [];
    const taken = isOverview
      ? [this.#arrowTaken(steps, trail[0], here[0])]
      : last.map((ends) => ends.join('>'));
    for (const [ends, shape] of this.#arrows) shape.classList.toggle('lit', taken.includes(ends));

    const followed = [here, last].join();
    if (isNew || followed !== this.#followed) this.#follow(isNew ? 'instant' : 'auto');
    this.#followed = followed;
  }

  /** An overview leaves states out. For one of those, the nearest that holds it is marked. */
  #drawnFor({ value }: ActorState): string[] {
    const paths = [...this.#states.keys()];
    return leavesOf(value).flatMap((leaf) => paths.findLast((path) => isAtOrIn(leaf, path)) ?? []);
  }

  /**
   * An overview's arrow stands for several transitions, so it is known by its two ends. A side road
   * may have the same ends, so its label must also name a step that was taken between them.
   */
  #arrowTaken(steps: readonly StepEntry[], from: string | undefined, to = ''): string | undefined {
    const recent = steps.slice(-TRAIL_STEPS);
    const way = recent.slice(
      recent.findLastIndex(({ state }) => this.#drawnFor(state)[0] === from) + 1,
    );
    return [...this.#states.keys()]
      .filter((source) => from !== undefined && isAtOrIn(from, source))
      .map((source) => `${source}>${to}`)
      .findLast((name) => way.some((step) => isLabelOf(this.#arrows.get(name), step)));
  }

  #shapes(kind: 'state' | 'arrow'): Map<string, SVGElement> {
    const shapes = this.#pane.querySelectorAll<SVGElement>(`[data-${kind}]`);
    return new Map(Array.from(shapes, (shape) => [shape.dataset[kind] ?? '', shape]));
  }

  #draw(name: string): boolean {
    if (name === this.#name) return false;
    this.#name = name;
    const picture = DIAGRAMS[name];
    this.#pane.replaceChildren(
      picture
        ? new DOMParser().parseFromString(picture, 'image/svg+xml').documentElement
        : `There is no diagram of ${name}.`,
    );
    const svg = this.#pane.querySelector('svg');
    if (svg) svg.style.minWidth = `${Math.ceil(svg.width.baseVal.value * LEAST_SCALE)}px`;
    [this.#states, this.#arrows] = [this.#shapes('state'), this.#shapes('arrow')];
    return true;
  }

  /** Only the pane is scrolled, and never the page round it. */
  #follow(behavior: ScrollBehavior): void {
    const pane = this.#pane;
    const shapes = ['.here > .name', '.here > rect', '.arrow.lit rect'].flatMap(
      (selector) => pane.querySelector(selector)?.getBoundingClientRect() ?? [],
    );
    if (shapes.length === 0) return;
    const { x, y } = pane.getBoundingClientRect();
    const view = new DOMRect(x, y, pane.clientWidth, pane.clientHeight);
    pane.scrollTo({
      left: pane.scrollLeft + shiftFor(shapes, view, true),
      top: pane.scrollTop + shiftFor(shapes, view, false),
      behavior,
    });
  }
}
