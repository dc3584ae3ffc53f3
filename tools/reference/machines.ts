import type { AnyStateMachine } from 'xstate';
import {
  chartOf,
  sendsOf,
  statesOf,
  triggerText,
  type Call,
  type ChartState,
  type ChartTransition,
  type Sends,
} from '../../inspect/chart.js';
import { groupBy } from '../diagram/labels.js';
import { CLOSE_UPS, OVERVIEWS } from '../diagram/overview.js';
import { blocks, code, codeList, described, table } from './markdown.js';

export function keywordsSentBy(actions: readonly Call[], sends: Sends): string[] {
  return actions.flatMap(({ name }) => sends[name] ?? []);
}

function stateRow(state: ChartState, sends: Sends, machineId: string): string[] {
  const meaning = described(state.description, `The state ${state.path} of ${machineId}`);
  const sentOn = (moment: 'entry' | 'exit'): string => {
    const keywords = keywordsSentBy(state[moment], sends);
    return keywords.length > 0 ? ` On ${moment} it sends ${codeList(keywords)}.` : '';
  };
  const kind = state.type === 'final' || state.type === 'parallel' ? ` (${state.type})` : '';
  return [
    code(state.path || machineId) + kind,
    meaning + sentOn('entry') + sentOn('exit'),
    codeList(state.invokes.map(({ src }) => src)),
  ];
}

function transitionRows(state: ChartState, sends: Sends, machineId: string): string[][] {
  const outcomeOf = (transition: ChartTransition): string[] => {
    const { trigger, guard, isFallback, actions, targets, description } = transition;
    const subject = `The transition on ${triggerText(trigger)} from ${state.path} of ${machineId}`;
    return [
      guard ? code(guard) : isFallback ? 'otherwise' : '',
      codeList(keywordsSentBy(actions, sends)),
      codeList(targets),
      described(description, subject),
    ];
  };
  // Alternatives are tried in order, so events share rows only if all their alternatives agree.
  const byEvent = groupBy(state.transitions, ({ trigger }) => triggerText(trigger));
  return groupBy(byEvent, (alternatives) => JSON.stringify(alternatives.map(outcomeOf))).flatMap(
    (alike) => {
      const events = codeList(alike.flat().map(({ trigger }) => triggerText(trigger)));
      return (alike[0] ?? []).map((one) => [
        code(state.path || machineId),
        events,
        ...outcomeOf(one),
      ]);
    },
  );
}

function diagramsOf(id: string): string[] {
  const full = `![The statechart of ${id}](${id}.svg)`;
  const heading = [
    '## The full chart',
    `[Open it by itself](${id}.svg), or read [the notation](../machines.md#notation).`,
  ];
  if (!(id in OVERVIEWS)) return [...heading, full];
  return [
    '## Overview',
    'The main states, and the shortest ways between them. [The full chart](#the-full-chart) has the rest.',
    `![An overview of ${id}](${id}-overview.svg)`,
    ...Object.keys(CLOSE_UPS[id] ?? {}).flatMap((part) => [
      `A closer look at the ${part}, as the playground and the inspector show it:`,
      `![The states of ${id} during the ${part}](${id}-${part}.svg)`,
    ]),
    ...heading,
    full,
  ];
}

/** A machine's diagrams, its states and its transitions. */
export function machinePage(machine: AnyStateMachine): string {
  const { id } = machine;
  const [chart, sends] = [chartOf(machine), sendsOf(machine)];
  const states = statesOf(chart);
  const used = states.flatMap(({ entry, exit, transitions }) =>
    [...entry, ...exit, ...transitions.flatMap(({ actions }) => actions)].map(({ name }) => name),
  );
  const unused = Object.keys(sends).find((action) => !used.includes(action));
  if (unused) throw new Error(`The meta.sends of ${id} names ${unused}, which no state uses.`);

  return blocks(
    `# The ${id} machine`,
    described(chart.description, `The machine ${id}`),
    ...diagramsOf(id),
    '## States',
    table(
      ['State', 'Meaning', 'Invokes'],
      states
        .filter((state) => state !== chart || state.invokes.length > 0)
        .map((state) => stateRow(state, sends, id)),
    ),
    '## Transitions',
    table(
      ['State', 'Event', 'Guard', 'Sends', 'Next state', 'Meaning'],
      states.flatMap((state) => transitionRows(state, sends, id)),
    ),
  );
}
