import { lastName } from '../../state-name.js';
import type { StepEntry, WireEntry } from '../../stream.js';
import { element } from '../dom.js';

const CLOCK = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
});

const DIRECTIONS = { in: 'from', out: 'to\u00a0\u00a0', echo: 'our own, heard back from' };

export function timeText(timeMs: number): string {
  return CLOCK.format(timeMs);
}

/** `app/peer/link` is `peer/link`: the root's name would only repeat. */
export function shortName(name: string): string {
  return name.replace(/^app\//, '');
}

function row(
  timeMs: number,
  parts: readonly (readonly [style: string, text: string])[],
): HTMLElement {
  const spans = parts
    .filter(([, text]) => text)
    .flatMap(([style, text]) => [' ', element('span', style, text)]);
  return element('li', '', element('span', 'faint', timeText(timeMs)), ...spans);
}

export function stepRow(step: StepEntry): HTMLElement {
  const { timeMs, name, trigger, guard, event, arrows, verdict = '' } = step;
  const fields = Object.entries(event ?? {}).filter(([field]) => field !== 'type');
  return row(timeMs, [
    ['faint', shortName(name)],
    ['trigger', trigger],
    ['faint', fields.map(([field, value]) => `${field}=${value}`).join(' ')],
    ['guard', guard ? `[${guard}]` : ''],
    [`verdict ${verdict}`, verdict],
    ['target', arrows.map(([, target]) => `→\u00a0${lastName(target)}`).join(' ')],
  ]);
}

export function wireRow({ timeMs, direction, channel, peer, seat, text }: WireEntry): HTMLElement {
  return row(timeMs, [
    [direction, DIRECTIONS[direction]],
    ['seat', seat ? `player ${seat}` : ''],
    ['faint', channel === 'udp' ? `${peer} UDP` : peer],
    ['text', text],
  ]);
}
