import { assign, setup, type SnapshotFrom } from 'xstate';
import { required } from '../../game/result.js';
import { count } from '../../game/text.js';
import { as, says } from '../events.js';
import { failure, type Failure } from '../failure.js';
import type { KeyboardEvent, KeyboardService } from '../input/keys.js';
import { unprovided, type Endpoint, type Service } from '../services.js';
import { timekeeper } from '../timekeeper.js';

/** With no referee found in this time, the player is told how to come by one. */
export const BROWSE_HINT_MS = 3000;
/** The first referee is joined unless a second is found this soon. */
export const BROWSE_GATHER_MS = 1000;
/** One key picks any of them. */
export const MAX_REFEREES = 9;

/** A referee that the LAN has told of. */
export interface Advert extends Endpoint {
  readonly name: string;
  readonly rules: string;
  /** Only one with a lounge has this. As text, an older lounge's sorts first. */
  readonly rank?: string;
}

export type BrowserEvent =
  | { readonly type: 'found'; readonly advert: Advert }
  | { readonly type: 'gone'; readonly name: string };

/** It keeps its number while others come and go, because the player may be typing that. */
export type Listed = Advert & { readonly number: number };

export function withSighting(referees: readonly Listed[], event: BrowserEvent): readonly Listed[] {
  if (event.type === 'gone') return referees.filter(({ name }) => name !== event.name);
  let number = 1;
  while (referees.some((one) => one.number === number)) number++;
  return number > MAX_REFEREES ? referees : [...referees, { ...event.advert, number }];
}

/** With neither, the player has left. */
export interface Found {
  readonly address?: Endpoint;
  readonly failure?: Failure;
}

export interface FinderContext {
  readonly referees: readonly Listed[];
  /** Counts the lines that named no referee, so that each can be told from the last. */
  readonly refusals: number;
  readonly found: Found;
}

type FinderEvent = BrowserEvent | KeyboardEvent;

function chosen({ referees }: FinderContext, event: FinderEvent): Advert | undefined {
  return referees.find(({ number }) => says(event, [`${number}`]));
}

export const finderMachine = setup({
  types: {} as {
    context: FinderContext;
    events: FinderEvent;
    output: Found;
    tags: 'alone' | 'asking';
  },
  actors: { browser: unprovided<Service>(), keyboard: unprovided<KeyboardService>(), timekeeper },
  delays: { hintTime: BROWSE_HINT_MS, gatherTime: BROWSE_GATHER_MS },
  guards: {
    knowsNone: ({ context }) => context.referees.length === 0,
    knowsOne: ({ context }) => context.referees.length === 1,
    knowsAny: ({ context }) => context.referees.length > 0,
    namesReferee: ({ context, event }) => chosen(context, event) !== undefined,
    saysQuit: ({ event }) => says(event, ['q', 'quit']),
  },
  actions: {
    listReferees: assign({
      referees: ({ context, event }) => withSighting(context.referees, as(event, 'found', 'gone')),
    }),
    takeReferee: assign(({ context, event }) => {
      const { host, port } = chosen(context, event) ?? required(context.referees[0]);
      return { found: { address: { host, port } } };
    }),
    refuseChoice: assign({ refusals: ({ context }) => context.refusals + 1 }),
    noteNoChoice: assign(({ context }) => {
      const referees = count(context.referees.length, 'referee');
      const reason = `The input ended before one of ${referees} was chosen. Give its address.`;
      return { found: { failure: failure('NO_CHOICE', reason) } };
    }),
  },
}).createMachine({
  id: 'finder',
  description: 'Finds a referee on the LAN by DNS-SD, and asks the player if there are several.',
  context: { referees: [], refusals: 0, found: {} },
  output: ({ context }) => context.found,
  invoke: [{ src: 'browser' }, { src: 'timekeeper' }],
  initial: 'Listening',
  on: {
    found: { description: 'A referee has answered, and is listed.', actions: 'listReferees' },
    gone: { description: 'A referee has halted, and leaves the list.', actions: 'listReferees' },
  },
  states: {
    Listening: {
      description: 'No referee has answered yet.',
      always: { description: 'A first referee is listed.', guard: 'knowsAny', target: 'Gathering' },
      after: { hintTime: { description: 'The LAN may have no referee.', target: 'Alone' } },
    },
    Alone: {
      description: 'The player is told how to start a referee, or to give an address.',
      tags: 'alone',
      always: { description: 'A first referee is listed.', guard: 'knowsAny', target: 'Gathering' },
    },
    Gathering: {
      description: 'Other referees may be about to answer.',
      always: { description: 'Every referee has gone.', guard: 'knowsNone', target: 'Listening' },
      after: {
        gatherTime: [
          {
            description: 'There is only one referee, so it is joined.',
            guard: 'knowsOne',
            actions: 'takeReferee',
            target: 'Done',
          },
          { description: 'There are several referees.', target: 'Asking' },
        ],
      },
    },
    Asking: {
      description: 'The player picks a referee by its number.',
      tags: 'asking',
      invoke: { src: 'keyboard', input: { wants: 'answer' } },
      always: { description: 'Every referee has gone.', guard: 'knowsNone', target: 'Listening' },
      on: {
        character: {
          description: 'A key picks a referee.',
          guard: 'namesReferee',
          actions: 'takeReferee',
          target: 'Done',
        },
        line: [
          {
            description: 'A line picks a referee.',
            guard: 'namesReferee',
            actions: 'takeReferee',
            target: 'Done',
          },
          { description: 'The player leaves.', guard: 'saysQuit', target: 'Done' },
          {
            description: 'A line names no referee, so the player is asked again.',
            actions: 'refuseChoice',
            target: 'Asking',
            reenter: true,
          },
        ],
        endOfInput: {
          description: 'The input has ended, so no referee will be chosen.',
          actions: 'noteNoChoice',
          target: 'Done',
        },
      },
    },
    Done: {
      description: "The output has the referee's address, if one was chosen.",
      type: 'final',
    },
  },
});

export interface FinderView extends Pick<FinderContext, 'referees' | 'refusals'> {
  readonly isAlone: boolean;
  readonly isAsking: boolean;
}

export function finderView(snapshot: SnapshotFrom<typeof finderMachine>): FinderView {
  const { referees, refusals } = snapshot.context;
  return {
    referees,
    refusals,
    isAlone: snapshot.hasTag('alone'),
    isAsking: snapshot.hasTag('asking'),
  };
}
