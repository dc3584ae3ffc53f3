import { arrowsLit, pictureFor, type Excerpt, type Scene } from '../picture.js';
import { isAtOrIn, leafOf, leavesOf } from '../state-name.js';
import type { ActorState } from '../stream.js';

/** The files of docs/machines/ by their names, which the build puts here. */
declare const DIAGRAMS: Readonly<Partial<Record<string, string>>>;
/** What the smaller ones among them show. */
declare const EXCERPTS: Readonly<Record<string, Excerpt>>;

/** How many of the states that were left are still marked, each fainter than the next. */
const TRAIL_STATES = 3;
const TRAIL_STEPS = 40;
/** A picture shrinks to fit its pane, but only until its text of 13 px is 12. */
const LEAST_SCALE = 12 / 13;
const MARGIN_PIXELS = 8;

export function hasDiagram(machine: string): boolean {
  return Object.hasOwn(DIAGRAMS, machine) && !machine.includes('-');
}

export function hasOverview(machine: string): boolean {
  return `${machine}-overview` in DIAGRAMS;
}

/** Such as `Playing.MyTurn.Aiming`, with the status once the machine has ended. */
export function stateText(state: ActorState | undefined): string {
  if (!state) return 'not started';
  const text = leafOf(state);
  return state.status === 'active' ? text : `${text} (${state.status})`;
}

/** How far to scroll along one axis, to have the first of `shapes` in the pane, and each other that fits. */
function shiftFor(shapes: readonly DOMRect[], pane: DOMRect, isAcross: boolean): number {
  const [start, end] = isAcross ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const [from, to] = [pane[start] + MARGIN_PIXELS, pane[end] - MARGIN_PIXELS];
  let [low, high] = [Infinity, -Infinity];
  for (const [index, shape] of shapes.entries()) {
    const [lower, higher] = [Math.min(low, shape[start]), Math.max(high, shape[end])];
    if (index === 0 || higher - lower <= to - from) [low, high] = [lower, higher];
  }
  return low >= from && high <= to ? 0 : (low + high - from - to) / 2;
}

/** One machine's picture, with its active state lit and kept in view, and a trail behind it. */
export class Diagram {
  readonly #pane: HTMLElement;
  #name: string | undefined;
  #states = new Map<string, SVGElement>();
  #arrows = new Map<string, SVGElement>();
  /** What to keep in view, with the most important first. */
  #followed: readonly Element[] = [];

  constructor(pane: HTMLElement) {
    this.#pane = pane;
    new ResizeObserver(() => this.#follow('instant')).observe(pane);
    pane.addEventListener('scroll', () => this.#slideTitles());
  }

  show(scene: Scene, isFull: boolean): void {
    const { machine, state, steps } = scene;
    const name = isFull ? machine : pictureFor(scene, EXCERPTS);
    const isNew = this.#draw(name);
    const here = state ? this.#drawnFor(state) : [];
    const moves = steps.filter(({ arrows }, index) => index === 0 || arrows.length > 0);
    const visited = moves.slice(-TRAIL_STEPS).flatMap((step) => this.#drawnFor(step.state));
    const trail = [...new Set(visited.toReversed())].filter((path) => !here.includes(path));
    for (const [path, shape] of this.#states) {
      const isLit = here.some((leaf) => isAtOrIn(leaf, path));
      const age = isLit ? -1 : trail.slice(0, TRAIL_STATES).indexOf(path);
      shape.classList.toggle('lit', isLit);
      shape.classList.toggle('here', here.includes(path));
      shape.classList.toggle('passed', age >= 0);
      shape.style.setProperty('--age', String(age));
    }

    const taken = arrowsLit(scene, EXCERPTS[name]).toReversed();
    const lit = taken.map((ends) => this.#arrows.get(ends.join('>')));
    for (const shape of this.#arrows.values()) shape.classList.toggle('lit', lit.includes(shape));

    const partOf = (path: string, part: string): Element | null | undefined =>
      this.#states.get(path)?.querySelector(part);
    const [leaf = ''] = here;
    const parents = [...this.#states.keys()].filter((path) => isAtOrIn(leaf, path)).toReversed();
    const exits = [...this.#arrows].filter(([ends]) => ends.startsWith(`${leaf}>`));
    const followed = [
      partOf(leaf, '.name'),
      partOf(leaf, 'rect'),
      ...lit.map((arrow) => arrow?.querySelector('rect')),
      ...taken.map(([source]) => partOf(source, '.name')),
      ...exits.map(([, arrow]) => arrow.querySelector('rect')),
      ...parents.map((path) => partOf(path, '.name')),
    ].flatMap((shape) => shape ?? []);
    const hasMoved = followed.some((shape, index) => shape !== this.#followed[index]);
    this.#followed = followed;
    if (hasMoved) this.#follow(isNew ? 'instant' : 'auto');
  }

  /** An overview leaves states out. For one of those, the nearest that holds it is marked. */
  #drawnFor({ value }: ActorState): string[] {
    const paths = [...this.#states.keys()];
    return leavesOf(value).flatMap((leaf) => paths.findLast((path) => isAtOrIn(leaf, path)) ?? []);
  }

  #shapes(kind: 'state' | 'arrow'): Map<string, SVGElement> {
    const shapes = this.#pane.querySelectorAll<SVGElement>(`[data-${kind}]`);
    return new Map(Array.from(shapes, (shape) => [shape.dataset[kind] ?? '', shape]));
  }

  #draw(name: string): boolean {
    if (name === this.#name) return false;
    this.#name = name;
    this.#pane.classList.toggle('excerpt', Object.hasOwn(EXCERPTS, name));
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

  /** In a picture that is wider than its pane, a parent's name slides along its box to stay in view. */
  #slideTitles(): void {
    const edge = this.#pane.getBoundingClientRect().left;
    for (const name of this.#pane.querySelectorAll<SVGTextElement>('line + .name')) {
      const box = name.previousElementSibling?.getBoundingClientRect() ?? new DOMRect();
      const room = box.width - name.getBoundingClientRect().width - 2 * MARGIN_PIXELS;
      const shift = Math.max(0, Math.min(edge - box.left, room));
      name.style.translate = `${shift / (name.getScreenCTM()?.a ?? 1)}px`;
    }
  }

  /** Only the pane is scrolled, and never the page round it. */
  #follow(behavior: ScrollBehavior): void {
    const pane = this.#pane;
    const shapes = this.#followed.map((shape) => shape.getBoundingClientRect());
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
