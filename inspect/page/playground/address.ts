/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const REWRITE_MS = 400;

/** The fragment of the page's URL, which is kept up with the run. */
export class Address {
  #wanted = '';
  #written = '';
  #timer: number | undefined;

  /** `opened` is called when the reader gives the page another link. */
  constructor(opened: (fragment: string) => void) {
    window.addEventListener('hashchange', ({ newURL }) => {
      this.#written = new URL(newURL).hash;
      opened(this.#written);
    });
  }

  get href(): string {
    return new URL(this.#wanted, location.href).href;
  }

  set(fragment: string): void {
    this.#wanted = fragment;
    if (this.#timer !== undefined || fragment === this.#written) return;
    history.replaceState(null, '', (this.#written = fragment));
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined;
      this.set(this.#wanted);
    }, REWRITE_MS);
  }
}
