// The one allow-list for all that the inspector shows. No context, input or output is on it.
import { LARGEST_SIZE, parseCell } from '../game/cell.js';
import { CLASSIC, RULEBOOK } from '../game/rules.js';
import type { KeyboardEvent } from '../machines/input/keys.js';
import { triggerOf } from '../machines/xstate-internals.js';
import { MINI_ERRORS } from '../protocol/mini-errors.js';
import type { ClientLine, RefereeLine } from '../protocol/refereed.js';
import type { PublicEvent } from './stream.js';

const MASK = '•••';

type Fields = Readonly<Record<string, unknown>>;
type Filter = (value: unknown) => string | number | undefined;

const number: Filter = (value) => (typeof value === 'number' ? value : undefined);

function oneOf(known: readonly string[]): Filter {
  return (value) => known.find((choice) => choice === value);
}

/** A name alone is not enough: a peer can put a ship or a token in any field that holds text. */
const PUBLIC_FIELDS: Readonly<Record<string, Filter>> = {
  match: number,
  connection: number,
  from: number,
  player: number,
  port: number,
  shots: number,
  seconds: number,
  cell: (value) => {
    const cell = parseCell(String(value), LARGEST_SIZE);
    return cell.ok ? cell.value : undefined;
  },
  ship: oneOf(CLASSIC.fleet.map(({ name }) => name)),
  rules: oneOf(RULEBOOK.map(({ name }) => name)),
  how: oneOf(['SUNK', 'FORFEIT']),
  code: oneOf(Object.keys(MINI_ERRORS)),
};

const PLAYER_INPUT: Readonly<Record<KeyboardEvent['type'] | 'dismiss', true>> = {
  arrow: true,
  backspace: true,
  button: true,
  character: true,
  command: true,
  dismiss: true,
  endOfInput: true,
  enter: true,
  escape: true,
  line: true,
  paste: true,
  point: true,
  space: true,
  tab: true,
};

function publicFields(fields: Fields): Record<string, string | number> {
  const shown: Record<string, string | number> = {};
  for (const [name, filter] of Object.entries(PUBLIC_FIELDS)) {
    const value = name in fields ? filter(fields[name]) : undefined;
    if (value !== undefined) shown[name] = value;
  }
  return shown;
}

/** A message as a line, with one mask for all of its fields that are not on the allow-list. */
export function maskedLine(message: ClientLine | RefereeLine): string {
  const { type, ...fields } = message;
  const shown = publicFields(fields);
  const hidesSome = Object.entries(fields).some(
    ([name, value]) => !(name in shown) && value !== '',
  );
  return [type, ...Object.values(shown), ...(hidesSome ? [MASK] : [])].join(':');
}

export function publicEvent(event: { readonly type: string }): PublicEvent {
  const { type } = event;
  if (type in PLAYER_INPUT) return { type };
  if (type !== 'send') return { type, ...publicFields(event) };
  return { type, message: maskedLine((event as Fields).message as ClientLine) };
}

/**
 * Whether an event is shown only when it changes the state. The mere number of keys pressed while
 * placing tells where a ship is, and a child machine reports a snapshot for each of them.
 */
export function isDiscreet(eventType: string): boolean {
  return eventType in PLAYER_INPUT || triggerOf(eventType).kind === 'snapshot';
}
