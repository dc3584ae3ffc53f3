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
import { CLOSE_UPS, OVERVIEWS } from '../diagram/selections.js';
import { blocks, bullets, code, codeList, described } from './markdown.js';

export function keywordsSentBy(actions: readonly Call[], sends: Sends): string[] {
  return actions.flatMap(({ name }) => sends[name] ?? []);
}

/** All of a transition's entry but its event. */
function outcomeOf(transition: ChartTransition, sends: Sends, source: string): string {
  const { trigger, guard, isFallback, actions, targets, description } = transition;
  const condition = guard ? `, if ${code(guard)}` : isFallback ? ', otherwise' : '';
  const next = targets.length > 0 ? ` → ${codeList(targets)}` : '';
  const meaning = described(
    description,
    `The transition on ${triggerText(trigger)} from ${source}`,
  );
  const keywords = keywordsSentBy(actions, sends);
  // Most descriptions name all that is sent.
  const isTold = keywords.every((one) => meaning.includes(`\`${one}`));
  return `${condition}${next}. ${meaning}${isTold ? '' : ` It can send ${codeList(keywords)}.`}`;
}

function transitionEntries(state: ChartState, sends: Sends, source: string): string[] {
  const outcomesOf = (alternatives: readonly ChartTransition[]): string[] =>
    alternatives.map((one) => outcomeOf(one, sends, source));
  // Alternatives are tried in order, so events share entries only if all their alternatives agree.
  const byEvent = groupBy(state.transitions, ({ trigger }) => triggerText(trigger));
  return groupBy(byEvent, (alternatives) => outcomesOf(alternatives).join()).flatMap((alike) => {
    const events = codeList(alike.flat().map(({ trigger }) => triggerText(trigger)));
    return outcomesOf(alike[0] ?? []).map((outcome) => events + outcome);
  });
}

/** The machine itself has a section only for what holds in all its states. */
function stateSection(state: ChartState, sends: Sends, machineId: string): string[] {
  const { path, type, description } = state;
  const source = `${path} of ${machineId}`;
  const services = state.invokes.map(({ src }) => src);
  const sentOn = (moment: 'entry' | 'exit'): string[] => {
    const keywords = keywordsSentBy(state[moment], sends);
    return keywords.length > 0 ? [`On ${moment} it sends ${codeList(keywords)}.`] : [];
  };
  const sentences = [
    ...(path ? [described(description, `The state ${source}`)] : []),
    ...(type === 'final' || type === 'parallel' ? [`This is a ${type} state.`] : []),
    ...(services.length > 0
      ? [`${path ? 'It' : 'The machine'} invokes ${codeList(services)}.`]
      : []),
    ...sentOn('entry'),
    ...sentOn('exit'),
  ];
  const body = [sentences.join(' '), bullets(transitionEntries(state, sends, source))].filter(
    Boolean,
  );
  return body.length > 0 ? [`### ${path ? code(path) : 'In every state'}`, ...body] : [];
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
    'Under each state are its transitions: the event, any guard, and after an arrow the next state. Those for one event are tried in order. If none fits, those of the parent state are tried.',
    ...states.flatMap((state) => stateSection(state, sends, id)),
  );
}
