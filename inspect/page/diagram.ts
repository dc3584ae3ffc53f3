import type { ActorEntry, StepEntry } from '../stream.js';
import { leavesOf } from './model.js';

function isInView(shape: Element, pane: Element): boolean {
  const [inner, outer] = [shape.getBoundingClientRect(), pane.getBoundingClientRect()];
  return (
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom &&
    inner.left >= outer.left &&
    inner.right <= outer.right
  );
}

/** One machine's picture, with its active states lit. */
export class Diagram {
  readonly #pane: HTMLElement;
  readonly #pictures: ReadonlyMap<string, string>;
  #machine = '';
  #leaves: readonly string[] = [];

  constructor(pane: HTMLElement, pictures: ReadonlyMap<string, string>) {
    this.#pane = pane;
    this.#pictures = pictures;
  }

  show({ machine, state }: ActorEntry, move: readonly StepEntry[]): void {
    if (machine !== this.#machine) this.#draw(machine);
    const leaves = leavesOf(state.value);
    const passed = move.slice(0, -1).flatMap((step) => leavesOf(step.state.value));
    const arrows = move.flatMap((step) => step.arrows.map((ends) => ends.join('>')));
    for (const shape of this.#pane.querySelectorAll<SVGElement>('[data-state]')) {
      const path = shape.dataset.state ?? '';
      const isLit = leaves.some((leaf) => `${leaf}.`.startsWith(`${path}.`));
      shape.classList.toggle('lit', isLit);
      shape.classList.toggle('passed', !isLit && passed.includes(path));
    }
    for (const shape of this.#pane.querySelectorAll<SVGElement>('[data-arrow]')) {
      shape.classList.toggle('lit', arrows.includes(shape.dataset.arrow ?? ''));
    }
    const entered = leaves.find((leaf) => !this.#leaves.includes(leaf));
    this.#leaves = leaves;
    if (entered) this.#bringIntoView(entered);
  }

  fit(isWhole: boolean): void {
    this.#pane.classList.toggle('fit', isWhole);
    if (this.#leaves[0]) this.#bringIntoView(this.#leaves[0]);
  }

  #draw(machine: string): void {
    const picture = this.#pictures.get(machine);
    this.#machine = machine;
    this.#leaves = [];
    this.#pane.replaceChildren(
      picture
        ? new DOMParser().parseFromString(picture, 'image/svg+xml').documentElement
        : `There is no diagram of ${machine}.`,
    );
  }

  #bringIntoView(path: string): void {
    const shape = this.#pane.querySelector(`[data-state="${CSS.escape(path)}"]`);
    if (shape && !isInView(shape, this.#pane)) {
      shape.scrollIntoView({ block: 'center', inline: 'center' });
    }
  }
}
