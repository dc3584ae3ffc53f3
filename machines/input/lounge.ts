import { assign, enqueueActions, sendParent, setup } from 'xstate';
import { required } from '../../game/result.js';
import { rulesNamed } from '../../game/rules.js';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import { withoutLastGrapheme } from '../../game/text.js';
import { MAX_CHAT_CHARACTERS, shortened } from '../../protocol/peer-text.js';
import { isCommand, wishIn, type Wish } from '../../protocol/questions.js';
import { as } from '../events.js';
import { unprovided } from '../services.js';
import { valueAfter } from './cycle.js';
import type { KeyboardEvent, KeyboardService } from './keys.js';
import {
  entriesOf,
  type Choices,
  type LoungeEntry,
  type LoungePage,
  type Roster,
} from './lounge-entries.js';

/** The seconds for a move that the screen offers. 0 is no clock. */
const CLOCKS = [0, 10, 20, 30, 60];
/** When the selected entry goes, Enter chooses nothing for this long. */
export const REACTION_MS = 1500;

export interface LoungeInputContext extends Choices {
  /** The id of the entry that the player has moved to. Until then it is the first, whichever that is. */
  readonly selected: string | null;
  /** The same on the first page, while another is open. */
  readonly opener: string | null;
  readonly draft: string;
}

/** What the page for a game against the computer opens on, in place of the first page. */
export interface SoloChoice extends Pick<Choices, 'level'> {
  readonly rules: string;
}

type LoungeInputEvent =
  | KeyboardEvent
  | { readonly type: 'listen' }
  | { readonly type: 'reacted' }
  | { readonly type: 'roster'; readonly roster: Roster }
  | { readonly type: 'chosen'; readonly entry: LoungeEntry };

export function selectedIndex(
  { selected }: LoungeInputContext,
  entries: readonly LoungeEntry[],
): number {
  return Math.max(
    0,
    entries.findIndex(({ id }) => id === selected),
  );
}

function selectedEntry(context: LoungeInputContext): LoungeEntry {
  const entries = entriesOf(context);
  return required(entries[selectedIndex(context, entries)]);
}

const wishing = (wish: Wish): { type: 'wish'; wish: Wish } => ({ type: 'wish', wish });

const loungeInputSetup = setup({
  types: {} as {
    context: LoungeInputContext;
    events: LoungeInputEvent;
    input: { readonly roster: Roster; readonly soloChoice?: SoloChoice };
  },
  actors: { keyboard: unprovided<KeyboardService>() },
  delays: { reactionTime: REACTION_MS },
  guards: {
    losesSelection: ({ context, event }) => {
      const { id } = selectedEntry(context);
      const { roster } = as(event, 'roster');
      return !entriesOf({ ...context, roster }).some((entry) => entry.id === id);
    },
    hasNoSelection: ({ context }) => selectedEntry(context).id !== context.selected,
    hasDraft: ({ context }) => context.draft !== '',
    isCommand: ({ context }) => isCommand(context.draft),
    isWaiting: ({ context }) => context.roster.isWaiting,
    leadsToMenu: ({ context }) => context.roster.leadsToMenu,
    isOnComputerPage: ({ context }) => context.page === 'computer',
    isSideways: ({ event }) => as(event, 'arrow').step[0] === 0,
    isWish: ({ event }) => as(event, 'chosen').entry.wish !== undefined,
    opens: ({ event }, page: LoungePage) => as(event, 'chosen').entry.opens === page,
  },
  actions: {
    takeRoster: assign({ roster: ({ event }) => as(event, 'roster').roster }),
    holdSelection: assign({ selected: ({ context }) => selectedEntry(context).id }),
    awaitReaction: enqueueActions(({ enqueue }) => {
      enqueue.cancel('reactionTime');
      enqueue.raise({ type: 'reacted' }, { id: 'reactionTime', delay: 'reactionTime' });
    }),
    selectFirst: assign({ selected: null }),
    open: assign(({ context }, page: LoungePage) => ({
      page,
      selected: null,
      opener: context.selected,
    })),
    selectUsualRules: assign({
      selected: ({ context }) => rulesNamed(context.roster.terms.rules)?.name ?? null,
    }),
    closePage: assign({ page: 'main', selected: ({ context }) => context.opener }),
    move: assign(({ context, event }) => {
      const ids = entriesOf(context).map(({ id }) => id);
      const steps = event.type === 'tab' ? 1 : as(event, 'arrow').step[0];
      return { selected: valueAfter(selectedEntry(context).id, ids, steps) };
    }),
    choose: enqueueActions(({ context, event, enqueue }) => {
      const entries = entriesOf(context);
      const id = event.type === 'button' ? event.name : context.selected;
      // An entry that has just gone must not stand for the one that has taken its place.
      const entry = id === null ? entries[0] : entries.find((one) => one.id === id);
      if (!entry) return;
      enqueue.assign({ selected: entry.id });
      enqueue.raise({ type: 'chosen', entry });
    }),
    takeOpponent: assign(({ context, event }) => ({
      opponent: required(as(event, 'chosen').entry.person).name,
      seconds: context.roster.terms.seconds,
    })),
    changeSetting: assign(({ context: { page, seconds, level, roster }, event }) => {
      const steps = event.type === 'arrow' ? event.step[1] : 1;
      const clocks = [...new Set([...CLOCKS, roster.terms.seconds])].sort((a, b) => a - b);
      if (page === 'challenge') return { seconds: valueAfter(seconds, clocks, steps) };
      return { level: valueAfter(level, ALL_LEVELS, steps) };
    }),
    tellChoice: sendParent(({ event }) => wishing(required(as(event, 'chosen').entry.wish))),
    tellLine: sendParent(({ event }) => wishing(wishIn(as(event, 'line').text))),
    tellCommand: sendParent(({ context }) => wishing(wishIn(context.draft))),
    stopWaiting: sendParent(wishing({ kind: 'cancel' })),
    tellQuit: sendParent(wishing({ kind: 'quit' })),
    goBack: sendParent({ type: 'back' }),
    write: assign(({ context, event }) => {
      const text = 'text' in event ? event.text : ' ';
      return { draft: shortened(context.draft + text, MAX_CHAT_CHARACTERS).trimStart() };
    }),
    erase: assign({ draft: ({ context }) => withoutLastGrapheme(context.draft) }),
    say: sendParent(({ context }) => wishing({ kind: 'say', text: context.draft })),
    clearDraft: assign({ draft: '' }),
  },
});

/** It tells its parent each `wish`. In line mode it then reads no further until it is told to `listen`. */
export const loungeInputMachine = loungeInputSetup.createMachine({
  id: 'loungeInput',
  description:
    "In the lounge, a person's keys, clicks and typed lines become requests, such as a challenge or a message.",
  context: ({ input: { roster, soloChoice } }) => ({
    roster,
    page: soloChoice ? 'computer' : 'main',
    selected: soloChoice?.rules ?? null,
    opener: soloChoice ? 'computer' : null,
    draft: '',
    opponent: '',
    seconds: 0,
    level: soloChoice?.level ?? roster.level,
  }),
  initial: 'Off',
  on: {
    roster: [
      {
        description:
          'The selected entry has gone. An Enter that was meant for it must not choose another.',
        guard: 'losesSelection',
        actions: ['holdSelection', 'awaitReaction', 'takeRoster'],
      },
      { description: 'The people or the challenges have changed.', actions: 'takeRoster' },
    ],
    reacted: {
      description: 'The player has had time to see that, so the first entry is selected.',
      guard: 'hasNoSelection',
      actions: 'selectFirst',
    },
  },
  states: {
    Off: {
      description: 'No line is read, because the next may be meant for a game.',
      on: {
        listen: [
          {
            description:
              'The player has stepped back from a game against the computer to its choice.',
            guard: 'isOnComputerPage',
            target: 'Listening.ChoosingGame',
          },
          { description: 'The lounge wants the next key or line.', target: 'Listening' },
        ],
      },
    },
    Listening: {
      description: 'The arrows and Enter choose from a list.',
      invoke: { src: 'keyboard', input: { wants: 'message' } },
      initial: 'Main',
      on: {
        arrow: { description: 'Up and Down select another entry.', actions: 'move' },
        tab: { description: 'Tab selects the next entry.', actions: 'move' },
        enter: { description: 'Enter chooses the selected entry.', actions: 'choose' },
        button: { description: 'A click chooses an entry.', actions: 'choose' },
        line: { description: 'A line is one wish.', actions: 'tellLine', target: 'Off' },
        endOfInput: {
          description: 'With no more input, the player has left.',
          actions: 'tellQuit',
          target: 'Off',
        },
      },
      states: {
        Main: {
          description: 'The list has the challenges and the people. Whatever is typed is chat.',
          on: {
            character: { description: 'A character is added to the message.', actions: 'write' },
            paste: { description: 'Pasted text is added to the message.', actions: 'write' },
            space: { description: 'A space is added to the message.', actions: 'write' },
            backspace: { description: 'Backspace erases a character.', actions: 'erase' },
            enter: [
              {
                description: 'After a slash, what is typed is a word of the lounge, as in `/quit`.',
                guard: 'isCommand',
                actions: ['tellCommand', 'clearDraft'],
              },
              {
                description: 'Enter sends the message that is typed.',
                guard: 'hasDraft',
                actions: ['say', 'clearDraft'],
              },
            ],
            escape: [
              {
                description: 'Escape drops the message.',
                guard: 'hasDraft',
                actions: 'clearDraft',
              },
              {
                description: 'Escape ends a wait for an opponent.',
                guard: 'isWaiting',
                actions: 'stopWaiting',
              },
              {
                description: 'With nothing to undo, Escape goes back to the menu.',
                guard: 'leadsToMenu',
                actions: 'goBack',
              },
              {
                description:
                  'With no menu behind the lounge, one Escape too many must not end the program.',
                actions: { type: 'open', params: 'leaving' },
                target: 'Confirming',
              },
            ],
            chosen: [
              {
                description: 'The entry is a wish. The first entry is then selected again.',
                guard: 'isWish',
                actions: ['tellChoice', 'selectFirst'],
              },
              {
                description: 'The player wants to challenge this person.',
                guard: { type: 'opens', params: 'challenge' },
                actions: [
                  'takeOpponent',
                  { type: 'open', params: 'challenge' },
                  'selectUsualRules',
                ],
                target: 'ChoosingGame',
              },
              {
                description: 'The player wants to play the computer.',
                guard: { type: 'opens', params: 'computer' },
                actions: [{ type: 'open', params: 'computer' }, 'selectUsualRules'],
                target: 'ChoosingGame',
              },
              {
                description: 'The host wants to let friends in by SSH, which cannot be undone.',
                guard: { type: 'opens', params: 'ssh' },
                actions: { type: 'open', params: 'ssh' },
                target: 'Confirming',
              },
            ],
          },
        },
        Confirming: {
          description: 'The player is asked whether to quit, or whether to open a port for SSH.',
          exit: ['closePage', 'awaitReaction'],
          on: {
            escape: { description: 'Escape means no.', target: 'Main' },
            character: {
              description: 'Whoever types means to chat, and so says no.',
              actions: 'write',
              target: 'Main',
            },
            chosen: [
              {
                description: 'The player says yes.',
                guard: 'isWish',
                actions: 'tellChoice',
                target: 'Main',
              },
              { description: 'The player says no.', target: 'Main' },
            ],
          },
        },
        ChoosingGame: {
          description: 'The list has the rules, and one setting: the clock, or the level.',
          exit: ['closePage', 'awaitReaction'],
          on: {
            arrow: {
              description: 'Left and Right change the setting.',
              guard: 'isSideways',
              actions: 'changeSetting',
            },
            escape: {
              description: 'Escape goes back to the entry that opened this page.',
              target: 'Main',
            },
            chosen: [
              {
                description: 'The player has picked the rules.',
                guard: 'isWish',
                actions: ['tellChoice', 'selectFirst'],
                target: 'Main',
              },
              {
                description: '"Back" leads to the people.',
                guard: { type: 'opens', params: 'main' },
                target: 'Main',
              },
              { description: 'Choosing the setting changes it.', actions: 'changeSetting' },
            ],
          },
        },
      },
    },
  },
});
