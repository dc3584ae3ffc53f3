import { Children } from './dom.js';

const MAX_ROWS = 500;
/** A reader who is this near the end of a list is following it. */
const NEAR_END_PIXELS = 30;

/** A list of the latest entries, which follows its end unless the reader has scrolled away. */
export class Log<Entry> {
  readonly #list: HTMLElement;
  readonly #rows: Children<Entry, HTMLElement>;
  #follows = true;
  #endPixels = 0;

  constructor(list: HTMLElement, rowOf: (entry: Entry) => HTMLElement) {
    this.#list = list;
    this.#rows = new Children(list, rowOf);
    list.addEventListener('scroll', () => {
      const end = Math.min(this.#endPixels, list.scrollHeight - list.clientHeight);
      this.#follows = end - list.scrollTop < NEAR_END_PIXELS;
    });
    new ResizeObserver(() => this.#follow()).observe(list);
  }

  /** `refresh` is for rows whose entries can change. */
  show(entries: readonly Entry[], refresh?: (row: HTMLElement, entry: Entry) => void): void {
    for (const [entry, row] of this.#rows.show(entries.slice(-MAX_ROWS))) refresh?.(row, entry);
    this.#follow();
  }

  #follow(): void {
    const list = this.#list;
    this.#endPixels = list.scrollHeight - list.clientHeight;
    if (this.#follows) list.scrollTop = this.#endPixels;
  }
}
