import { clockText, withSubject, type Row } from '../../playground/sequence.js';
import { element, setText } from '../dom.js';
import { Log } from '../log.js';

/** What became of a row, in a word or two. That a close finds the other end closed is not worth one. */
function resultOf({ kind, text, fate, verdict, outcome }: Row): string {
  if (fate === 'lost') return 'lost';
  if (fate === 'unread') return kind === 'signal' && text === 'close' ? '' : 'not read';
  return [verdict, outcome && `→\u00a0${outcome}`].filter(Boolean).join(' ');
}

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
    this.#log.show(rows, (item, row) => {
      const { kind, from, to, text, fate = 'arrived', verdict = '' } = row;
      const result = resultOf(row);
      const said = fate === 'flying' ? 'on its way' : result;
      item.className = `${kind} ${fate} ${verdict}`;
      item.ariaLabel = `${from}${to ? ` to ${to}` : ''}: ${text}${said && `, ${said}`}`;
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
      element('span', 'text', kind === 'note' ? withSubject(from, text) : text),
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
