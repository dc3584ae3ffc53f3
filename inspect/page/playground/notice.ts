import type { Action } from '../../playground/moves.js';
import type { Run } from '../../playground/run.js';
import { setText } from '../dom.js';

/** What the page could not do. It lies over the key, so that nothing moves when it comes or goes. */
export class Notice {
  readonly #element: HTMLElement;
  #refused: Action | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    element.addEventListener('click', () => this.show(''));
  }

  show(text: string, refused?: Action): void {
    this.#refused = refused;
    setText(this.#element, text);
  }

  /** A refusal goes as soon as it is no longer true. */
  refresh(run: Run): void {
    if (this.#refused && run.allows(this.#refused)) this.show('');
  }
}
