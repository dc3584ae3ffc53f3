/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const REWRITE_MS = 400;
const WALK = '#walk';

/** The fragment of the page's URL, which is kept up with the run, and the state that a reload keeps. */
export class Address {
  #wanted = '';
  #state: unknown;
  #written = '';
  #timer: number | undefined;

  /**
   * `openRun` gets the page's link, and each other that the reader gives it or goes back to. The walk
   * has an address and an entry in the history of its own, and the run stays as it is behind it.
   */
  follow(openRun: (fragment: string) => void, showWalk: (isOpen: boolean) => void): void {
    window.addEventListener('hashchange', ({ newURL }) => {
      const fragment = new URL(newURL).hash;
      showWalk(fragment === WALK);
      if (fragment === WALK) history.replaceState(this.#state, '');
      else if (fragment === this.#written) this.set(this.#wanted, this.#state);
      else openRun((this.#written = this.#wanted = fragment));
    });
    // A reload takes the address before the page is told, so each key and click is written at once.
    for (const type of ['keyup', 'click', 'beforeunload', 'visibilitychange']) {
      window.addEventListener(type, () => this.#catchUp());
    }
    const isWalk = location.hash === WALK;
    openRun(isWalk ? '' : location.hash);
    // In a new tab, closing the walk would have no run to go back to.
    if (isWalk && history.state === null) {
      this.#write();
      history.pushState(this.#state, '', WALK);
    }
    showWalk(isWalk);
  }

  get href(): string {
    return new URL(this.#wanted, location.href).href;
  }

  set(fragment: string, state: unknown): void {
    [this.#wanted, this.#state] = [fragment, state];
    if (this.#timer !== undefined || fragment === this.#written || location.hash === WALK) return;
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

  #catchUp(): void {
    if (location.hash === this.#written && this.#wanted !== this.#written) this.#write();
  }

  #write(): void {
    history.replaceState(this.#state, '', (this.#written = this.#wanted));
  }
}
