import { clockText, type Row } from '../../playground/sequence.js';
import { element, setText } from '../dom.js';
import { Log } from '../log.js';

const FATES = { flying: ', on its way', lost: ', lost', arrived: '' };

/** The growing sequence diagram. It is a list, so that it wraps, scrolls and can be read out. */
export class Sequence {
  readonly #heading: HTMLElement;
  readonly #log: Log<Row>;
  readonly #seek: (step: number) => void;
  #parties: readonly string[] = [];

  constructor(heading: HTMLElement, list: HTMLElement, seek: (step: number) => void) {
    this.#heading = heading;
    this.#log = new Log(list, (row) => this.#draw(row));
    this.#seek = seek;
  }

  cast(parties: readonly string[]): void {
    this.#parties = parties;
    this.#heading.parentElement?.style.setProperty('--gaps', String(parties.length - 1));
    this.#heading.replaceChildren(...parties.map((name) => element('b', '', name)));
  }

  show(rows: readonly Row[]): void {
    this.#log.show(rows, (item, { kind, from, to, text, fate = 'arrived', outcome }) => {
      item.className = `${kind} ${fate}`;
      item.ariaLabel = `${from}${to ? ` to ${to}` : ''}: ${text}${FATES[fate]}`;
      const result = fate === 'lost' ? 'lost' : outcome ? `→\u00a0${outcome}` : '';
      setText(item.querySelector('.outcome'), result);
    });
  }

  #draw({ kind, from, to, text, timeMs, step }: Row): HTMLElement {
    const [start, end] = [this.#parties.indexOf(from), this.#parties.indexOf(to ?? from)];
    const gaps = this.#parties.length - 1;
    const side = start === 0 ? 'first' : start === gaps ? 'final' : 'middle';
    const body = element(
      'div',
      to ? `message ${end > start ? 'rightward' : 'leftward'}` : `remark ${side}`,
      element('span', 'text', kind === 'note' ? `${from} ${text}` : text),
      element('span', 'outcome'),
    );
    body.style.setProperty('--left', String(Math.min(start, end) / gaps));
    body.style.setProperty('--width', String(Math.abs(end - start) / gaps));
    const time = element('time', 'faint', clockText(timeMs));
    const item = element('li', '', time, element('div', 'track', body));
    item.title = `Go back to step ${step}`;
    item.addEventListener('click', () => this.#seek(step));
    return item;
  }
}
