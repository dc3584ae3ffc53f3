import { and, assign, enqueueActions, not, or, setup, type SnapshotFrom } from 'xstate';
import { required } from '../../game/result.js';
import { rulesNamed, type Rules } from '../../game/rules.js';
import { withoutLastGrapheme } from '../../game/text.js';
import { loungeName } from '../../protocol/lounge.js';
import { MAX_NAME_CHARACTERS, shortened } from '../../protocol/peer-text.js';
import { as } from '../events.js';
import { indexAfter } from '../input/cycle.js';
import type { KeyboardEvent, KeyboardService } from '../input/keys.js';
import { unprovided, type Service } from '../services.js';
import { type Start } from './plan.js';
import {
  commonWordIn,
  entriesOf,
  entryFor,
  newerGames,
  placeOn,
  selectedSetting,
  stepped,
  type Entry,
  type History,
  type MenuContext,
  type MenuInput,
  type MenuView,
  type Page,
} from './menu-entries.js';

type MenuEvent =
  | KeyboardEvent
  | { readonly type: 'listed'; readonly history: History }
  | { readonly type: 'chosen'; readonly entry: Entry };

function usualRules({ settings }: MenuInput): Rules {
  return required(rulesNamed(settings.rules));
}

/** Its output is where the application goes on, or null if the player has left. */
export const menuMachine = setup({
  types: {} as {
    context: MenuContext;
    events: MenuEvent;
    input: MenuInput;
    output: Start | null;
    tags: 'open';
  },
  actors: {
    history: unprovided<Service>(),
    keyboard: unprovided<KeyboardService>(),
  },
  guards: {
    is: ({ event }, name: string) => as(event, 'chosen').entry.name === name,
    isRules: ({ event }) => as(event, 'chosen').entry.rules !== undefined,
    isSetting: ({ event }) => as(event, 'chosen').entry.setting !== undefined,
    stepsSetting: ({ context, event }) =>
      as(event, 'arrow').step[1] !== 0 && (selectedSetting(context) ?? 'name') !== 'name',
    followsReview: ({ context }) => context.reviewed !== undefined,
    opensLevels: ({ context }) => context.opensLevels === true,
    listsOlderGames: ({ context }) => context.skipped > 0,
    turnsPage: ({ event }) => as(event, 'chosen').entry.skips !== undefined,
    saysBack: ({ context, event }) => commonWordIn(context, as(event, 'line')) === 'back',
    leadsNowhere: ({ context, event }) =>
      ['help', 'resign'].includes(commonWordIn(context, as(event, 'line')) ?? ''),
    isCommonWord: ({ context, event }) => commonWordIn(context, as(event, 'line')) !== undefined,
    isStart: ({ event }) => as(event, 'chosen').entry.start !== undefined,
  },
  actions: {
    takeHistory: assign({ history: ({ event }) => as(event, 'listed').history }),
    open: assign(({ context }, page: Page) => ({
      page,
      ...placeOn(context, page),
    })),
    turnPage: assign({
      skipped: ({ event }) => required(as(event, 'chosen').entry.skips),
      selected: 0,
    }),
    turnBack: assign(({ context }) => newerGames(context)),
    selectChosen: assign(({ context, event }) => {
      const at = entriesOf(context).findIndex(
        ({ name }) => name === as(event, 'chosen').entry.name,
      );
      return at < 0 ? {} : { selected: at };
    }),
    changeSetting: assign(({ context, event }) => {
      const name = required(as(event, 'chosen').entry.setting);
      return name === 'name' ? {} : { settings: stepped(context.settings, name, 1) };
    }),
    stepSetting: assign(({ context, event }) => ({
      settings: stepped(
        context.settings,
        required(selectedSetting(context)),
        as(event, 'arrow').step[1],
      ),
    })),
    startName: assign({ draft: '' }),
    writeName: assign(({ context, event }) => {
      const text = 'text' in event ? event.text : ' ';
      return { draft: shortened(required(context.draft) + text, MAX_NAME_CHARACTERS).trimStart() };
    }),
    eraseName: assign({ draft: ({ context }) => withoutLastGrapheme(required(context.draft)) }),
    takeName: assign(({ context: { settings, draft }, event }) => {
      const name = loungeName(event.type === 'line' ? event.text : required(draft));
      return { settings: { ...settings, name: name || settings.name } };
    }),
    endName: assign({ draft: null }),
    move: assign({
      selected: ({ context, event }) =>
        indexAfter(context.selected, entriesOf(context), as(event, 'arrow').step[0]),
    }),
    choose: enqueueActions(({ context, event, enqueue }) => {
      const answer = as(event, 'enter', 'space', 'character', 'escape', 'line');
      const entry = entryFor(context, answer);
      if (entry) enqueue.raise({ type: 'chosen', entry });
      else
        enqueue.assign({
          refusals: context.refusals + 1,
          refusedWord: commonWordIn(context, answer),
        });
    }),
    takeUsualRules: assign({ rules: ({ context }) => usualRules(context) }),
    takeRules: assign({ rules: ({ event }) => required(as(event, 'chosen').entry.rules) }),
    takeStart: assign({ start: ({ event }) => required(as(event, 'chosen').entry.start) }),
  },
}).createMachine({
  id: 'menu',
  description: 'The menu. Every entry leads to another page, or starts a game or a review.',
  context: ({ input }) => ({
    ...input,
    draft: null,
    history: { games: [] },
    page: 'main',
    selected: 0,
    skipped: 0,
    rules: usualRules(input),
    refusals: 0,
    start: null,
  }),
  output: ({ context }) => context.start,
  initial: 'Loading',
  states: {
    Loading: {
      description: 'The kept games are being listed.',
      invoke: { src: 'history' },
      on: {
        listed: [
          {
            description: 'The player comes back from a review to the list of games.',
            guard: 'followsReview',
            actions: 'takeHistory',
            target: 'Open.Page.History',
          },
          {
            description: 'The player steps back from a new game to the choice of its level.',
            guard: 'opensLevels',
            actions: 'takeHistory',
            target: 'Open.Page.ChoosingLevel',
          },
          { description: 'The kept games are known.', actions: 'takeHistory', target: 'Open' },
        ],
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
                arrow: [
                  {
                    description: 'Left and Right change the selected setting.',
                    guard: 'stepsSetting',
                    actions: 'stepSetting',
                  },
                  { description: 'An arrow selects another entry.', actions: 'move' },
                ],
                chosen: {
                  description: 'The player wants another name.',
                  guard: { type: 'is', params: 'name' },
                  target: 'Naming',
                },
                enter: { description: 'Enter chooses the selected entry.', actions: 'choose' },
                space: { description: 'Space chooses the selected entry.', actions: 'choose' },
                character: {
                  description: 'A digit or a letter chooses that entry, and Q quits.',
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
            Naming: {
              description: 'The keys are for a new name.',
              entry: 'startName',
              invoke: { src: 'keyboard', input: { wants: 'message' } },
              on: {
                character: { description: 'A character is added.', actions: 'writeName' },
                space: { description: 'A space is added.', actions: 'writeName' },
                paste: { description: 'Pasted text is added.', actions: 'writeName' },
                backspace: { description: 'Backspace erases a character.', actions: 'eraseName' },
                enter: {
                  description: 'Enter takes the name.',
                  actions: ['takeName', 'endName'],
                  target: 'Asking',
                },
                line: [
                  {
                    description: '`back` keeps the old name.',
                    guard: 'saysBack',
                    actions: 'endName',
                    target: 'Asking',
                  },
                  {
                    description:
                      '`help` and `resign` are answered, and the name is asked for again.',
                    guard: 'leadsNowhere',
                    actions: 'choose',
                    target: 'Naming',
                    reenter: true,
                  },
                  {
                    description:
                      '`menu` and `quit` keep the old name, and mean what they do on any page.',
                    guard: 'isCommonWord',
                    actions: ['endName', 'choose'],
                    target: 'Asking',
                  },
                  {
                    description: 'Any other line is the name.',
                    actions: ['takeName', 'endName'],
                    target: 'Asking',
                  },
                ],
                escape: {
                  description: 'Escape keeps the old name.',
                  actions: 'endName',
                  target: 'Asking',
                },
                endOfInput: {
                  description: 'The input has ended before a name came.',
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
                description: 'The entry is a setting, which takes its next value.',
                guard: 'isSetting',
                actions: ['selectChosen', 'changeSetting'],
              },
              {
                description: 'The entry turns to older games, or back to the newest.',
                guard: 'turnsPage',
                actions: 'turnPage',
              },
              {
                description: 'From older games, "Back" turns to the newer ones before them.',
                guard: and(['listsOlderGames', { type: 'is', params: 'back' }]),
                actions: 'turnBack',
              },
              {
                description: '"Back" and the word `menu` lead to the first page.',
                guard: or([
                  { type: 'is', params: 'back' },
                  { type: 'is', params: 'menu' },
                ]),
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
                    actions: 'takeUsualRules',
                    target: 'ChoosingRules',
                  },
                  {
                    description: 'The player wants a saved game, and there are several.',
                    guard: and([{ type: 'is', params: 'resume' }, not('isStart')]),
                    target: 'ChoosingSavedGame',
                  },
                  {
                    description: 'The player wants the kept games.',
                    guard: { type: 'is', params: 'history' },
                    target: 'History',
                  },
                  {
                    description: 'The player wants the settings.',
                    guard: { type: 'is', params: 'settings' },
                    target: 'Settings',
                  },
                  {
                    description: 'The player wants help.',
                    guard: { type: 'is', params: 'help' },
                    target: 'Help',
                  },
                  {
                    description: "On the first page, Escape or a script's `back` leaves.",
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
            ChoosingSavedGame: {
              description: 'The player picks the unfinished game to carry on.',
              entry: { type: 'open', params: 'saved' },
            },
            History: {
              description: 'The page lists the latest games, to review.',
              entry: { type: 'open', params: 'history' },
            },
            Settings: {
              description: 'The page lists what the menu remembers.',
              entry: { type: 'open', params: 'settings' },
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
  const { context } = snapshot;
  return snapshot.hasTag('open') ? { ...context, entries: entriesOf(context) } : null;
}
