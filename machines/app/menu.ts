import { assign, enqueueActions, setup, type SnapshotFrom } from 'xstate';
import { required } from '../../game/result.js';
import { CLASSIC, MINI, SALVO, type Rules } from '../../game/rules.js';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import type { GameSummary, LevelTally } from '../../protocol/game-summary.js';
import { as, says } from '../events.js';
import type { KeyboardEvent, KeyboardService } from '../input/keys.js';
import { unprovided, type Service } from '../services.js';
import {
  ANY_REFEREE,
  LAN_REFEREE,
  lanWire,
  LOUNGE_OFFERS,
  planOn,
  soloPlan,
  type Plan,
  type Start,
} from './plan.js';

/** With "Back", each has a key of its own. */
const GAMES_LISTED = 8;

export type Page = 'main' | 'rules' | 'levels' | 'history' | 'help';

/** One line of a page. It names what it stands for, and `render/` words it. */
export interface Entry {
  readonly name: string;
  readonly rules?: Rules;
  /** Where the application goes on. */
  readonly start?: Start;
}

/** What the menu shows of the kept games. */
export interface History {
  /** The latest ones, newest first. */
  readonly games: readonly GameSummary[];
  /** The results of those that are too old to be listed. */
  readonly older?: readonly LevelTally[];
  readonly unfinished?: GameSummary;
}

export interface MenuContext {
  readonly history: History;
  readonly page: Page;
  readonly selected: number;
  readonly rules: Rules;
  /** Counts the lines that named no entry, so that each can be told from the last. */
  readonly refusals: number;
  readonly start: Start | null;
}

export interface MenuView extends Pick<MenuContext, 'history' | 'page' | 'selected' | 'refusals'> {
  readonly entries: readonly Entry[];
  /** Why the last choice failed. */
  readonly notice?: string;
}

const BACK = { name: 'back' };
const QUIT = { name: 'quit' };

const game = (plan: Plan): Start => ({ at: 'game', plan });

const LOUNGE: Start = {
  at: 'lounge',
  plan: { ...planOn({ ...ANY_REFEREE, server: LAN_REFEREE }), offers: LOUNGE_OFFERS },
  seeks: true,
};

function entriesOf({ page, history, rules }: MenuContext): Entry[] {
  switch (page) {
    case 'main':
      return [
        { name: 'computer' },
        { name: 'friends', start: LOUNGE },
        { name: 'resume', start: { at: 'resume' } },
        { name: 'history' },
        { name: 'help' },
        QUIT,
        // Last, so that a script which quits by the number above never starts a broadcast.
        { name: 'broadcast', start: game(planOn(lanWire())) },
      ];
    case 'rules':
      return [...[CLASSIC, SALVO, MINI].map((one) => ({ name: one.name, rules: one })), BACK];
    case 'levels':
      return [
        ...ALL_LEVELS.map((level) => ({ name: level, start: game(soloPlan(rules, { level })) })),
        BACK,
      ];
    case 'history':
      return [
        ...history.games
          .slice(0, GAMES_LISTED)
          .map(({ id }): Entry => ({ name: id, start: { at: 'keptGame', id } })),
        BACK,
      ];
    case 'help':
      return [BACK];
  }
}

type MenuEvent =
  | KeyboardEvent
  | { readonly type: 'listed'; readonly history: History }
  | { readonly type: 'chosen'; readonly entry: Entry };

function entryFor(context: MenuContext, event: MenuEvent): Entry | undefined {
  const entries = entriesOf(context);
  if (event.type === 'escape') return BACK;
  if (!('text' in event)) return entries[context.selected];
  if (says(event, ['q'])) return QUIT;
  return (
    entries.find((_, index) => says(event, [`${index + 1}`])) ??
    [...entries, BACK, QUIT].find(({ name }) => says(event, [name]))
  );
}

/** Its output is where the application goes on, or null if the player has left. */
export const menuMachine = setup({
  types: {} as { context: MenuContext; events: MenuEvent; output: Start | null; tags: 'open' },
  actors: {
    history: unprovided<Service>(),
    keyboard: unprovided<KeyboardService>(),
  },
  guards: {
    is: ({ event }, name: string) => as(event, 'chosen').entry.name === name,
    isRules: ({ event }) => as(event, 'chosen').entry.rules !== undefined,
    isStart: ({ event }) => as(event, 'chosen').entry.start !== undefined,
  },
  actions: {
    takeHistory: assign({ history: ({ event }) => as(event, 'listed').history }),
    open: assign((_, page: Page) => ({ page, selected: page === 'levels' ? 1 : 0 })),
    move: assign(({ context, event }) => {
      const { length } = entriesOf(context);
      return { selected: (context.selected + as(event, 'arrow').step[0] + length) % length };
    }),
    choose: enqueueActions(({ context, event, enqueue }) => {
      const entry = entryFor(context, event);
      if (entry) enqueue.raise({ type: 'chosen', entry });
      else enqueue.assign({ refusals: context.refusals + 1 });
    }),
    takeRules: assign({ rules: ({ event }) => required(as(event, 'chosen').entry.rules) }),
    takeStart: assign({ start: ({ event }) => required(as(event, 'chosen').entry.start) }),
  },
}).createMachine({
  id: 'menu',
  description: 'The menu. Every entry leads to another page, or starts a game or a review.',
  context: {
    history: { games: [] },
    page: 'main',
    selected: 0,
    rules: CLASSIC,
    refusals: 0,
    start: null,
  },
  output: ({ context }) => context.start,
  initial: 'Loading',
  states: {
    Loading: {
      description: 'The kept games are being listed.',
      invoke: { src: 'history' },
      on: {
        listed: {
          description: 'The kept games are known.',
          actions: 'takeHistory',
          target: 'Open',
        },
      },
    },
    Open: {
      description: 'One page is on show, and the keyboard chooses among its entries.',
      type: 'parallel',
      tags: 'open',
      states: {
        Keys: {
          description: 'Keys and lines become a chosen entry.',
          initial: 'Asking',
          states: {
            Asking: {
              description: 'The keyboard is asked for one answer at a time.',
              invoke: { src: 'keyboard', input: { wants: 'answer' } },
              on: {
                arrow: { description: 'An arrow selects another entry.', actions: 'move' },
                enter: { description: 'Enter chooses the selected entry.', actions: 'choose' },
                space: { description: 'Space chooses the selected entry.', actions: 'choose' },
                character: {
                  description: 'A digit chooses that entry, and Q quits.',
                  actions: 'choose',
                },
                escape: { description: 'Escape chooses "Back".', actions: 'choose' },
                line: {
                  description: 'A line chooses an entry by its number or its name.',
                  actions: 'choose',
                  target: 'Asking',
                  reenter: true,
                },
                endOfInput: {
                  description: 'With no more input, the player has left.',
                  target: '#menu.Done',
                },
              },
            },
          },
        },
        Page: {
          description: 'A chosen entry opens another page, or ends the menu.',
          initial: 'Main',
          on: {
            chosen: [
              {
                description: 'The entry starts a game or a review.',
                guard: 'isStart',
                actions: 'takeStart',
                target: '#menu.Done',
              },
              {
                description: '"Back" leads to the first page.',
                guard: { type: 'is', params: 'back' },
                target: '.Main',
              },
              { description: 'The player quits.', target: '#menu.Done' },
            ],
          },
          states: {
            Main: {
              description: 'The first page lists what there is to do.',
              entry: { type: 'open', params: 'main' },
              on: {
                chosen: [
                  {
                    description: 'The player wants a solo game.',
                    guard: { type: 'is', params: 'computer' },
                    target: 'ChoosingRules',
                  },
                  {
                    description: 'The player wants the kept games.',
                    guard: { type: 'is', params: 'history' },
                    target: 'History',
                  },
                  {
                    description: 'The player wants help.',
                    guard: { type: 'is', params: 'help' },
                    target: 'Help',
                  },
                  {
                    description: 'Going back from the first page leaves.',
                    guard: { type: 'is', params: 'back' },
                    target: '#menu.Done',
                  },
                ],
              },
            },
            ChoosingRules: {
              description: 'The player picks the game to play against the computer.',
              entry: { type: 'open', params: 'rules' },
              on: {
                chosen: {
                  description: 'The player has picked the rules.',
                  guard: 'isRules',
                  actions: 'takeRules',
                  target: 'ChoosingLevel',
                },
              },
            },
            ChoosingLevel: {
              description: 'The player picks how well the computer plays.',
              entry: { type: 'open', params: 'levels' },
              on: {
                chosen: {
                  description: '"Back" leads to the choice of rules.',
                  guard: { type: 'is', params: 'back' },
                  target: 'ChoosingRules',
                },
              },
            },
            History: {
              description: 'The page lists the latest games, to review.',
              entry: { type: 'open', params: 'history' },
            },
            Help: {
              description: 'The page says how to play.',
              entry: { type: 'open', params: 'help' },
            },
          },
        },
      },
    },
    Done: { description: 'The output is what was chosen, or null.', type: 'final' },
  },
});

/** Nothing, until the first page is open. */
export function menuView(snapshot: SnapshotFrom<typeof menuMachine>): MenuView | null {
  const { history, page, selected, refusals } = snapshot.context;
  if (!snapshot.hasTag('open')) return null;
  return { history, page, selected, refusals, entries: entriesOf(snapshot.context) };
}
