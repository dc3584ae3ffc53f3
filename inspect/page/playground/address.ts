/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const REWRITE_MS = 400;

/** The fragment of the page's URL, which is kept up with the run, and the state that a reload keeps. */
export class Address {
  #wanted = '';
  #state: unknown;
  #written = '';
  #timer: number | undefined;

  /** `opened` is called when the reader gives the page another link, or goes back to one. */
  constructor(opened: (fragment: string) => void) {
    window.addEventListener('hashchange', ({ newURL }) => {
      this.#written = this.#wanted = new URL(newURL).hash;
      opened(this.#written);
    });
  }

  get href(): string {
    return new URL(this.#wanted, location.href).href;
  }

  set(fragment: string, state: unknown): void {
    [this.#wanted, this.#state] = [fragment, state];
    if (this.#timer !== undefined || fragment === this.#written) return;
    this.#write();
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined;
      this.set(this.#wanted, this.#state);
    }, REWRITE_MS);
  }

  /** Leaves the present run in the browser's history, for its Back button. */
  leaveBehind(): void {
    this.#write();
    history.pushState(this.#state, '');
    // Until the new entry has an address of its own, Back would change nothing.
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #write(): void {
    history.replaceState(this.#state, '', (this.#written = this.#wanted));
  }
}
