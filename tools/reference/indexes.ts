import { MACHINES } from '../../inspect/catalogue.js';
import { failureTable } from './errors.js';
import { blocks, bullets, table } from './markdown.js';

const NOTATION = table(
  ['In a diagram or a table', 'Meaning'],
  [
    ['An event in capitals', 'That message has arrived from the network.'],
    ['An event in lower case', 'A report from a service, the player or the machine itself.'],
    ['`invoke udp`', 'The service `udp` runs for exactly as long as the state is active.'],
    [
      '`after gatherTime`',
      'That [delay](protocol.md#timeouts-and-limits) has passed since the state was entered.',
    ],
    [
      '`restored`',
      'The machine was started from a stored snapshot, so its timers must be set again.',
    ],
    ['`*`', 'Any event for which neither this state nor a state inside it has a transition.'],
    ['`link done`', 'The invoked machine `link` has ended.'],
    ['`peer snapshot`', 'The invoked machine `peer` has taken a step.'],
    [
      '`always`, or an arrow with no event',
      'The transition is taken as soon as its guard is true.',
    ],
    [
      '`[isHost]`',
      'A guard. If an event has several transitions, they are tried in the order of the table.',
    ],
    ['`/ fire`', 'An action. An arrow names only the actions that send a message.'],
    ['No next state, or a line inside a state', 'The event is handled without leaving the state.'],
    ['An arrow from a dot', 'It points to the state that is entered first.'],
    ['A double border', 'A final state.'],
    ['A dashed border', 'One of several regions that are active at the same time.'],
  ],
);

const OTHER_LIMITS =
  'These limits belong to no protocol. Each is named by its constant in the source. The limits of the protocols are in [the protocol reference](protocol.md#timeouts-and-limits).';

export function protocolIndex(): string {
  return blocks(
    '# Protocol reference',
    'These pages are for writing a program that plays against ours. There are two protocols. In the classic protocol, two clients talk directly to each other. In the refereed protocol, each talks to a server, the referee, which holds both fleets. The lounge, where people meet between games, is an optional part of the refereed protocol.',

    table(
      ['To write', 'Read'],
      [
        ['A classic client, peer to peer', '[The classic protocol](protocol/classic.md)'],
        [
          'A mini client, or a referee',
          '[The refereed protocol](protocol/refereed.md#the-mini-game)',
        ],
        [
          'A client for classic and salvo through a referee',
          '[The refereed protocol](protocol/refereed.md), all of it',
        ],
        ['A bot, which only places ships and chooses shots', '[Writing a bot](bots.md)'],
        ['A client that meets people between games', '[The lounge](protocol/lounge.md)'],
      ],
    ),
    'The pages are generated from the statecharts and the message tables that our programs run. [The machines](machines.md) show those statecharts, and [the playground](playground.md) runs them a step at a time.',
    '## Timeouts and limits',
    'Each page lists its own: see those of [the classic protocol](protocol/classic.md#timeouts-and-limits), [the refereed protocol](protocol/refereed.md#timeouts-and-limits) and [the lounge](protocol/lounge.md#timeouts-and-limits). The limits that belong to no protocol are listed with [the machines](machines.md#other-limits).',
  );
}

/** `limits` are the tables that belong to neither protocol. */
export function machineIndex(limits: readonly string[]): string {
  return blocks(
    '# The machines',
    'Use these pages to look up what a program does in a given state. Each shows one statechart, or machine, as a diagram and as a list of its states and their transitions. They are generated from the code that the programs run.',
    'If statecharts are new to you, start with [the walk through the classic machine](walk.md). To get a machine as JSON, run `battleship machines <name>`.',

    bullets(
      MACHINES.map(({ id, root }) => `[${id}](machines/${id}.md): ${root.description ?? ''}`),
    ),
    '## Notation',
    'A box in a diagram is a state, and an arrow is a transition. A label such as `connected [isHost] / fire` would mean: when the event `connected` arrives and the condition `isHost` is true, run the action `fire` and follow the arrow. Such a condition is called a guard.',
    'States can lie inside other states. An event goes to the innermost active state that has a transition for it. A state can also invoke a service, which is work that runs beside the machine, such as a socket or another machine.',

    NOTATION,
    '## Failures',
    'A machine that cannot go on ends with one of these codes as the `code` in its output. The program then prints the reason and exits with 1. These codes are never sent to the other side.',
    failureTable(),
    ...(limits.length > 0 ? ['## Other limits', OTHER_LIMITS, ...limits] : []),
  );
}
