import { assign, enqueueActions, not, setup, type SnapshotFrom } from 'xstate';
import { newGame, viewOf } from '../game/game.js';
import { required } from '../game/result.js';
import { CLASSIC } from '../game/rules.js';
import { as, says } from './events.js';
import type { Advert } from './player/view.js';
import { unprovided, type CaptainService, type Order, type Service } from './services.js';
import { withSighting, type BrowserEvent } from './sitting/referees.js';

export type Page = 'main' | 'rules' | 'levels' | 'lan' | 'history' | 'help';

/** One line of a page. It names what it stands for, and `render/` words it. */
export interface Entry {
  readonly name: string;
  readonly advert?: Advert;
  /** The command line that it runs. */
  readonly args?: readonly string[];
}

export interface MenuInput {
  readonly levels: readonly string[];
  /** The ids of the latest kept games. */
  readonly games: readonly string[];
}

interface MenuContext extends MenuInput {
  readonly page: Page;
  readonly selected: number;
  readonly rules: string;
  readonly referees: readonly Advert[];
  /** Counts the lines that named no entry, so that each can be told from the last. */
  readonly refusals: number;
  readonly args: readonly string[] | null;
}

export interface MenuView extends Pick<MenuContext, 'page' | 'selected' | 'refusals'> {
  readonly entries: readonly Entry[];
}

const BACK = { name: 'back' };

function entriesOf({ page, levels, games, rules, referees }: MenuContext): Entry[] {
  const pages: Record<Page, Entry[]> = {
    main: [
      { name: 'computer' },
      { name: 'lan' },
      { name: 'resume', args: ['resume'] },
      { name: 'history' },
      { name: 'help' },
      { name: 'quit' },
    ],
    rules: [...['classic', 'salvo', 'mini'].map((name) => ({ name })), BACK],
    levels: [
      ...levels.map((name) => ({ name, args: ['solo', '--rules', rules, '--level', name] })),
      BACK,
    ],
    // Referees come last, so that no number changes as they appear.
    lan: [
      { name: 'broadcast', args: ['lan'] },
      { name: 'serve', args: ['play', '--serve'] },
      BACK,
      ...referees.slice(0, 6).map((advert) => ({
        name: 'referee',
        advert,
        args: ['play', advert.host, `${advert.port}`],
      })),
    ],
    history: [...games.map((name) => ({ name, args: ['review', name] })), BACK],
    help: [BACK],
  };
  return pages[page];
}

type MenuEvent = Order | BrowserEvent | { readonly type: 'chosen'; readonly entry: Entry };

const menuSetup = setup({
  types: {} as { context: MenuContext; events: MenuEvent; input: MenuInput; output: null },
  actors: { captain: unprovided<CaptainService>(), browser: unprovided<Service>() },
  guards: {
    is: ({ event }, name: string) => as(event, 'chosen').entry.name === name,
    isCommand: ({ event }) => as(event, 'chosen').entry.args !== undefined,
  },
  actions: {
    open: assign((_, page: Page) => ({ page, selected: page === 'levels' ? 1 : 0, referees: [] })),
    move: assign(({ context, event }) => {
      const { length } = entriesOf(context);
      return { selected: (context.selected + as(event, 'arrow').step[0] + length) % length };
    }),
    choose: enqueueActions(({ context, event, enqueue }) => {
      const entries = entriesOf(context);
      const named = [...entries, BACK, { name: 'quit' }].find(({ name }) => says(event, [name]));
      const entry = entries.find((_, index) =>
        'text' in event ? says(event, [`${index + 1}`]) : index === context.selected,
      );
      const chosen = entry ?? named ?? (says(event, ['q']) ? { name: 'quit' } : undefined);
      if (chosen) enqueue.raise({ type: 'chosen', entry: chosen });
      else enqueue.assign({ refusals: context.refusals + 1 });
    }),
    takeRules: assign({ rules: ({ event }) => as(event, 'chosen').entry.name }),
    takeCommand: assign({ args: ({ event }) => required(as(event, 'chosen').entry.args) }),
    listReferees: assign({
      referees: ({ context, event }) => withSighting(context.referees, as(event, 'found', 'gone')),
    }),
  },
});

type State = Parameters<typeof menuSetup.createStateConfig>[0];

const choose = { description: 'Choose an entry.', actions: 'choose' } as const;
const listReferees = {
  description: 'List the referees as they come and go.',
  actions: 'listReferees',
} as const;
const goTo = (name: string, target: string) =>
  ({ description: `Open the ${name} page.`, guard: { type: 'is', params: name }, target }) as const;

function page(
  name: Page,
  description: string,
  back: string,
  more: State = {},
): ReturnType<typeof menuSetup.createStateConfig> {
  const goBack = { description: 'Go back.', target: back };
  const chosen = [
    { ...goBack, guard: { type: 'is', params: 'back' } },
    more.on?.chosen ?? [],
  ].flat();
  return menuSetup.createStateConfig({
    ...more,
    description,
    entry: { type: 'open', params: name },
    initial: 'Asking',
    states: {
      Asking: {
        description: 'A typed line answers one request, so the next line takes another.',
        invoke: { src: 'captain', input: { wants: 'answer', view: viewOf(newGame(CLASSIC), 1) } },
        on: { line: { ...choose, target: 'Asking', reenter: true } },
      },
    },
    on: { ...more.on, chosen, escape: goBack },
  } as State);
}

/** It ends with a command line in its context, or with none if the player has left. */
export const menuMachine = menuSetup.createMachine({
  id: 'menu',
  description: 'The menu. Every entry leads to another page, or to a command line.',
  context: ({ input }) => ({
    ...input,
    page: 'main',
    selected: 0,
    rules: '',
    referees: [],
    refusals: 0,
    args: null,
  }),
  output: null,
  initial: 'Main',
  on: {
    arrow: { description: 'Select another entry.', actions: 'move' },
    enter: choose,
    space: choose,
    character: choose,
    chosen: [
      { description: 'Run it.', guard: 'isCommand', actions: 'takeCommand', target: '.Done' },
      { description: 'Leave.', target: '.Done' },
    ],
    endOfInput: { description: 'No choice will come.', target: '.Done' },
  },
  states: {
    Main: page('main', 'What to do.', 'Done', {
      on: {
        chosen: [
          goTo('computer', 'ChoosingRules'),
          goTo('lan', 'Lan'),
          goTo('history', 'History'),
          goTo('help', 'Help'),
        ],
      },
    }),
    ChoosingRules: page('rules', 'Which game to play against the computer.', 'Main', {
      on: {
        chosen: {
          description: 'Take those rules.',
          guard: not({ type: 'is', params: 'quit' }),
          actions: 'takeRules',
          target: 'ChoosingLevel',
        },
      },
    }),
    ChoosingLevel: page('levels', 'How well it plays.', 'ChoosingRules'),
    Lan: page('lan', 'The broadcast game, and the referees on the LAN.', 'Main', {
      invoke: { src: 'browser' },
      on: { found: listReferees, gone: listReferees },
    }),
    History: page('history', 'The latest games, to review.', 'Main'),
    Help: page('help', 'How to play.', 'Main'),
    Done: { description: 'A command is chosen, or the player has left.', type: 'final' },
  },
});

export function menuView({ context }: SnapshotFrom<typeof menuMachine>): MenuView {
  const { page, selected, refusals } = context;
  return { page, selected, refusals, entries: entriesOf(context) };
}
