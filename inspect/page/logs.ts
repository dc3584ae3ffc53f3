import type { StepEntry, WireEntry } from '../stream.js';
import { element } from './dom.js';

const MAX_ROWS = 500;
/** A reader who is this near the end of a list is following it. */
const NEAR_END_PIXELS = 30;

const CLOCK = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
});

function row(
  timeMs: number,
  parts: readonly (readonly [style: string, text: string])[],
): HTMLElement {
  const spans = parts
    .filter(([, text]) => text)
    .map(([style, text]) => element('span', style, text));
  return element('li', '', element('span', 'faint', CLOCK.format(timeMs)), ...spans);
}

/** `series/game/link` is `game/link`: the root's name would only repeat. */
export function shortName(name: string): string {
  return name.replace(/^series\//, '');
}

export function stepRow({ timeMs, name, trigger, event, arrows }: StepEntry): HTMLElement {
  const fields = Object.entries(event ?? {}).filter(([field]) => field !== 'type');
  return row(timeMs, [
    ['faint', shortName(name)],
    ['trigger', trigger],
    ['faint', fields.map(([field, value]) => `${field}=${value}`).join(' ')],
    ['target', arrows.map(([, target]) => `→\u00a0${target.replace(/.*\./, '')}`).join(' ')],
  ]);
}

export function wireRow({ timeMs, direction, channel, peer, text }: WireEntry): HTMLElement {
  return row(timeMs, [
    [direction, direction === 'in' ? 'from' : 'to\u00a0\u00a0'],
    ['faint', channel === 'udp' ? `${peer} UDP` : peer],
    ['text', text],
  ]);
}

/** A list of the latest entries. Rows that stay are left alone, so that they can be read. */
export class Log<Entry extends object> {
  readonly #list: HTMLElement;
  readonly #rowOf: (entry: Entry) => HTMLElement;
  #rows = new Map<Entry, HTMLElement>();

  constructor(list: HTMLElement, rowOf: (entry: Entry) => HTMLElement) {
    this.#list = list;
    this.#rowOf = rowOf;
  }

  show(entries: readonly Entry[]): void {
    const list = this.#list;
    const follows = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PIXELS;
    const rows = new Map(
      entries.slice(-MAX_ROWS).map((entry) => [entry, this.#rows.get(entry) ?? this.#rowOf(entry)]),
    );
    for (const [entry, old] of this.#rows) if (!rows.has(entry)) old.remove();
    let next = list.firstChild;
    for (const wanted of rows.values()) {
      if (wanted === next) next = next.nextSibling;
      else list.insertBefore(wanted, next);
    }
    this.#rows = rows;
    if (follows) list.scrollTop = list.scrollHeight;
  }
}
