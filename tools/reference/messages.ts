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
import { blocks, code, codeList, described, table, tableWithNotes } from './markdown.js';

export const GRAMMAR_KEY =
  'Square brackets mark a part that may be left out. A "first line" is a message that must be the first on its connection.';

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
      ? [`[${machine.id}](../machines/${machine.id}.md): ${codeList(paths)}`]
      : [];
  });
  return lists.join('; ');
}

function statesRow(keyword: string, { senders, receivers }: Traffic): string[] {
  const sending = statesWhere(senders, ({ entry, exit, transitions }, sends) => {
    const actions = [...entry, ...exit, ...transitions.flatMap((one) => one.actions)];
    return keywordsSentBy(actions, sends).includes(keyword);
  });
  const accepting = statesWhere(receivers, ({ transitions }) =>
    transitions.some((transition) => accepts(transition, keyword)),
  );
  if (!sending) throw new Error(`No state sends ${keyword}. Is it missing from a meta.sends?`);
  if (!accepting) throw new Error(`No state accepts ${keyword}.`);
  return [code(keyword), sending, accepting];
}

export interface MessageTables {
  /** What each message looks like, and what it means. */
  readonly meanings: string;
  /** The rows for `statesSection`. */
  readonly states: readonly string[][];
}

export function messageTables(...traffics: readonly Traffic[]): MessageTables {
  const specs = traffics.flatMap((traffic) => traffic.specs);
  const hasChannels = new Set(specs.map(({ channel }) => channel)).size > 1;
  return {
    meanings: tableWithNotes(
      ['Grammar', 'Direction', 'Example', 'Meaning'],
      specs.map(({ keyword, grammar, direction, channel, example, meaning }) => [
        code(grammar),
        hasChannels ? `${direction}, by ${channel}` : direction,
        code(example),
        described(meaning, `The message ${keyword}`),
      ]),
      3,
    ),
    states: traffics.flatMap((traffic) =>
      traffic.specs.map(({ keyword }) => statesRow(keyword, traffic)),
    ),
  };
}

/** The last section of a wire's page. A keyword that has several forms gets one row. */
export function statesSection(...tables: readonly MessageTables[]): string {
  const rows = tables.flatMap(({ states }) => states);
  return blocks(
    '## Where our machines handle each message',
    'You do not need this table to write a client. It leads from a message to the states of [our statecharts](../machines.md) that send it and accept it. When a state accepts a message, so do all the states inside it.',
    table(
      ['Message', 'Sent from', 'Accepted in'],
      [...new Map(rows.map((row) => [row.join(), row])).values()],
    ),
  );
}
