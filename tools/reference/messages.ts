import type { AnyStateMachine } from 'xstate';
import {
  chartOf,
  sendsOf,
  statesOf,
  type ChartState,
  type ChartTransition,
  type Sends,
} from '../../inspect/chart.js';
import type { MessageSpec } from '../../protocol/message-spec.js';
import { keywordsSentBy } from './machines.js';
import { blocks, bullets, code, codeList, described } from './markdown.js';

export const GRAMMAR_KEY =
  'Square brackets mark a part that may be left out, and `…` a part that may be repeated. A "first line" is a message that must be the first on its connection.';

/** A table of messages, and the machines at either end of them. */
export interface Traffic {
  readonly specs: readonly MessageSpec<unknown>[];
  readonly senders: readonly AnyStateMachine[];
  readonly receivers: readonly AnyStateMachine[];
}

/** A state that answers a message with one of these has an event for it, but does not accept it. */
const REFUSALS = ['noteFailure', 'noteStranger', 'holdShot', 'refuse', 'turnAway'];

function accepts({ trigger, actions }: ChartTransition, keyword: string): boolean {
  const isRefusal = actions.some(({ name }) => REFUSALS.includes(name));
  return trigger.kind === 'event' && trigger.name === keyword && !isRefusal;
}

function statesWhere(
  machines: readonly AnyStateMachine[],
  holds: (state: ChartState, sends: Sends) => boolean,
): string {
  const lists = machines.flatMap((machine) => {
    const states = statesOf(chartOf(machine)).filter((state) => holds(state, sendsOf(machine)));
    const paths = states.map(({ path }) => path || machine.id);
    return paths.length > 0
      ? [`[${machine.id}](../machines/${machine.id}.md) (${codeList(paths)})`]
      : [];
  });
  return lists.join(' and ');
}

function statesEntry(keyword: string, { senders, receivers }: Traffic): string {
  const sending = statesWhere(senders, ({ entry, exit, transitions }, sends) => {
    const actions = [...entry, ...exit, ...transitions.flatMap((one) => one.actions)];
    return keywordsSentBy(actions, sends).includes(keyword);
  });
  const accepting = statesWhere(receivers, ({ transitions }) =>
    transitions.some((transition) => accepts(transition, keyword)),
  );
  if (!sending) throw new Error(`No state sends ${keyword}. Is it missing from a meta.sends?`);
  if (!accepting) throw new Error(`No state accepts ${keyword}.`);
  return `${code(keyword)}: from ${sending} to ${accepting}`;
}

/** tools/manual/search-index.ts knows a message by the bold code at the start of its entry. */
function entryFor({ keyword, grammar, example, meaning }: MessageSpec<unknown>): string {
  const form = `**${code(grammar)}**${example === grammar ? '' : `, as in ${code(example)}`}`;
  return `${form}. ${described(meaning, `The message ${keyword}`)}`;
}

/** A list for each direction. Many meanings are too long for a table's cell. */
function meaningsOf(specs: Traffic['specs']): string {
  const hasChannels = new Set(specs.map(({ channel }) => channel)).size > 1;
  const headingOf = ({ direction, channel }: MessageSpec<unknown>): string => {
    const ends = direction.split(' → ').map((end) => (end === 'everyone' ? end : `the ${end}`));
    return `From ${ends.join(' to ')}${hasChannels ? `, by ${channel}` : ''}:`;
  };
  return blocks(
    ...[...new Set(specs.map(headingOf))].flatMap((heading) => [
      heading,
      bullets(specs.filter((spec) => headingOf(spec) === heading).map(entryFor)),
    ]),
  );
}

export interface MessageLists {
  /** What each message looks like, and what it means. */
  readonly meanings: string;
  /** The entries for `statesSection`. */
  readonly states: readonly string[];
}

export function messageLists(...traffics: readonly Traffic[]): MessageLists {
  return {
    meanings: meaningsOf(traffics.flatMap((traffic) => traffic.specs)),
    states: traffics.flatMap((traffic) =>
      traffic.specs.map(({ keyword }) => statesEntry(keyword, traffic)),
    ),
  };
}

/** The last section of a protocol's page. A keyword that has several forms gets one entry. */
export function statesSection(...lists: readonly MessageLists[]): string {
  return blocks(
    '## Where our machines handle each message',
    'You do not need this list to write a client. It names [the statecharts](../machines.md) that send and accept each message, with their states in brackets. When a state accepts a message, so do all the states inside it.',
    bullets([...new Set(lists.flatMap(({ states }) => states))]),
  );
}
