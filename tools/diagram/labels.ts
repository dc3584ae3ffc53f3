import {
  triggerText,
  type Call,
  type ChartState,
  type ChartTransition,
} from '../../inspect/chart.js';
import { wrap } from './text.js';

const ARROW_COLUMNS = 19;
/** An arrow with more than a few reasons gives each a line to itself. */
const FEW_REASONS = 3;
const WIDE_ARROW_COLUMNS = 52;
const NOTE_COLUMNS = 40;
// SVG drops ordinary spaces at the start of a text.
const INDENT = '\u00a0\u00a0';

/** All the transitions from one state to another, drawn as one. */
export interface Arrow {
  readonly source: string;
  readonly target: string;
  readonly lines: readonly string[];
  readonly description: string;
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

function conditionOf({ guard, isFallback }: ChartTransition): string[] {
  if (guard) return `[${guard}]`.split(/ (?=and |or )/);
  return isFallback ? ['[else]'] : [];
}

function nameOfTrigger({ trigger }: ChartTransition): string {
  return triggerText(trigger).replace(/^\*$/, 'any other event');
}

function textsOf(calls: readonly Call[]): string[] {
  return calls.map(({ text }) => text);
}

function commaList(items: readonly string[]): string[] {
  return items.map((item, index) => (index < items.length - 1 ? `${item},` : item));
}

/** `MISS, HIT [isAboutTarget] / recordAnswer`: triggers that lead to the same share a label. */
function labels(
  transitions: readonly ChartTransition[],
  showsAction: (action: Call) => boolean,
): string[][] {
  const tailOf = (transition: ChartTransition): string[] => {
    const [first, ...others] = commaList(textsOf(transition.actions.filter(showsAction)));
    return [...conditionOf(transition), ...(first ? [`/ ${first}`, ...others] : [])];
  };
  const isAlways = ({ trigger }: ChartTransition): boolean => trigger.kind === 'always';
  const keyOf = (one: ChartTransition): string => [isAlways(one), ...tailOf(one)].join();
  return groupBy(transitions, keyOf).map((alike) => {
    const triggers = alike.filter((one) => !isAlways(one)).map(nameOfTrigger);
    return [...commaList(triggers), ...alike.slice(0, 1).flatMap(tailOf)];
  });
}

/** An arrow names only the actions in `sending`, to stay short. The reference has the rest. */
export function arrowsFrom(state: ChartState, sending: readonly string[]): Arrow[] {
  const targets = new Set(state.transitions.flatMap((transition) => transition.targets));
  return [...targets].map((target) => {
    const transitions = state.transitions.filter(({ targets }) => targets.includes(target));
    const reasons = labels(transitions, (action) => sending.includes(action.name));
    const columns = reasons.length > FEW_REASONS ? WIDE_ARROW_COLUMNS : ARROW_COLUMNS;
    return {
      source: state.path,
      target,
      lines: reasons.flatMap(([first = '', ...rest], index) =>
        wrap([index > 0 ? `or ${first}` : first, ...rest], columns),
      ),
      description: [...new Set(transitions.map(({ description }) => description))].join('\n'),
    };
  });
}

function note(pieces: readonly string[]): string[] {
  return wrap(pieces, NOTE_COLUMNS).map((line, index) => (index > 0 ? INDENT + line : line));
}

/** What stands under a state's name: its services, and all that it does without being left. */
export function notesOf(state: ChartState): string[] {
  const list = (heading: string, names: readonly string[]): string[] =>
    names.length > 0 ? note([heading, ...commaList(names)]) : [];
  const services = state.invokes.map(({ src }) => src);
  const staying = state.transitions.filter(({ targets }) => targets.length === 0);
  return [
    ...list('invoke', services),
    ...list('entry /', textsOf(state.entry)),
    ...list('exit /', textsOf(state.exit)),
    ...labels(staying, () => true).flatMap(note),
  ];
}
