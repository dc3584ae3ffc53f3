import { button, element, setText, setUsable } from './dom.js';

/** Steps that can be gone through: a playground's run, or what the inspector has been told. */
export interface Reel {
  readonly position: number;
  /** The furthest position that is known. */
  readonly length: number;
  /** The real time for which this step stays on show. Nothing, if there is no next step yet. */
  waitMs(): number | undefined;
  /** It ends by calling the transport's `refresh`. */
  goTo(position: number): void;
}

/** Back, play or pause, step, and a slider. It also has the keys `,` `k` and `.` for them. */
export class Transport {
  readonly #reel: Reel;
  readonly #back = button('Back', 'One step back ( , )', () => this.#move(-1));
  readonly #play = button('Play', 'Play or pause ( k )', () => this.play(!this.#isPlaying));
  readonly #step = button('Step', 'One step on ( . )', () =>
    this.#move(this.#reel.waitMs() === undefined ? 0 : 1),
  );
  readonly #slider = Object.assign(element('input', ''), {
    type: 'range',
    ariaLabel: 'Go to step',
  });
  readonly #count = element('span', 'count');
  #isPlaying = false;
  #timer: number | undefined;

  constructor(bar: HTMLElement, reel: Reel) {
    this.#reel = reel;
    this.#play.className = 'primary';
    bar.prepend(this.#back, this.#play, this.#step, this.#slider, this.#count);
    this.#slider.addEventListener('input', () => this.seek(this.#slider.valueAsNumber));
    const keys = new Map([
      [',', this.#back],
      ['k', this.#play],
      ['.', this.#step],
    ]);
    document.addEventListener('keydown', (press) => {
      const { key, target, ctrlKey, metaKey, altKey } = press;
      const isElsewhere = target instanceof Element && target.closest('.typed, dialog');
      if (!keys.has(key) || isElsewhere || ctrlKey || metaKey || altKey) return;
      // A menu that has the focus would take the key for the start of a choice.
      press.preventDefault();
      keys.get(key)?.click();
    });
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** It also starts the wait anew, as is needed when the reel has changed. */
  play(isPlaying = this.#isPlaying): void {
    this.#setPlaying(isPlaying);
    this.#reel.goTo(this.#reel.position);
  }

  /** Pauses there. */
  seek(position: number): void {
    this.#setPlaying(false);
    this.#reel.goTo(Math.max(0, position));
  }

  refresh(): void {
    const { position, length } = this.#reel;
    const waitMs = this.#reel.waitMs();
    setText(this.#play, this.#isPlaying ? 'Pause' : 'Play');
    setText(this.#count, `step ${position} of ${length}`);
    Object.assign(this.#slider, { max: length, value: position });
    setUsable(this.#back, position > 0);
    setUsable(this.#step, waitMs !== undefined);
    if (!this.#isPlaying || waitMs === undefined) return;
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      this.#reel.goTo(this.#reel.position + 1);
    }, waitMs);
  }

  #move(by: number): void {
    this.seek(this.#reel.position + by);
  }

  #setPlaying(isPlaying: boolean): void {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isPlaying = isPlaying;
  }
}
