import { MACHINES } from '../../inspect/catalogue.js';
import { failureTable } from './errors.js';
import { blocks, table } from './markdown.js';

const NOTATION = table(
  ['In a diagram or a table', 'Meaning'],
  [
    ['An event in capitals', 'That message has arrived.'],
    ['An event in lower case', 'A report from a service, the player or the machine itself.'],
    ['`invoke udp`', 'The service runs exactly as long as the state is active.'],
    [
      '`after gatherTime`',
      'That [delay](protocol.md#timeouts-and-limits) has passed since the state was entered.',
    ],
    ['`restored`', 'The machine was started from a stored snapshot, which holds no timer.'],
    ['`*`', 'Any event that neither the state nor one within it has a transition for.'],
    ['`link done`', 'That invoked machine has ended.'],
    ['`peer snapshot`', 'That invoked machine has taken a step.'],
    ['`always`, or an arrow with no event', 'Taken as soon as its guard holds.'],
    ['`[isHost]`', 'A guard. Alternatives are tried in the order of the table.'],
    ['`/ fire`', 'An action. An arrow names only those that send a message.'],
    ['No next state, or a line inside a state', 'The event is handled, and the state stays.'],
    [
      'A dot, a double border, a dashed border',
      'The first state, a final state, one of several regions that run at once.',
    ],
  ],
);

export function protocolIndex(): string {
  return blocks(
    '# Protocol reference',
    'There are two wires, and each has one page with all that a client needs. The lounge is an optional part of the refereed wire, with a page of its own. The pages are generated from the statecharts and the message tables that the programs run.',
    table(
      ['To write', 'Read'],
      [
        ['A classic client, peer to peer', '[The classic wire](protocol/classic.md)'],
        ['A mini client, or a referee', '[The refereed wire](protocol/refereed.md#the-mini-game)'],
        [
          'A bot, or a client for classic and salvo through a referee',
          '[The refereed wire](protocol/refereed.md), all of it',
        ],
        ['A client that meets people between games', '[The lounge](protocol/lounge.md)'],
      ],
    ),
    '[The machines](machines.md) show how our own programs follow them, and [the playground](playground.md) runs them a step at a time.',
    '## Timeouts and limits',
    'They are listed with [the classic wire](protocol/classic.md#timeouts-and-limits), [the refereed wire](protocol/refereed.md#timeouts-and-limits) and [the lounge](protocol/lounge.md#timeouts-and-limits).',
  );
}

/** `limits` are the tables that belong to neither wire. */
export function machineIndex(limits: readonly string[]): string {
  return blocks(
    '# The machines',
    'Each page is generated from the statechart that the programs run. Start with [the walk through the classic machine](walk.md). `battleship machines <name>` prints a machine as JSON.',
    table(
      ['Machine', 'What it is'],
      MACHINES.map(({ id, root }) => [`[${id}](machines/${id}.md)`, root.description ?? '']),
    ),
    '## Notation',
    'An event goes to the innermost active state that has a transition for it.',
    NOTATION,
    '## Failures',
    'These never go on the wire. A machine that cannot go on ends with one as the `code` in its output, and the program prints the reason and exits with 1.',
    failureTable(),
    ...(limits.length > 0 ? ['## Other limits', ...limits] : []),
  );
}
