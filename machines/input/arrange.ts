import { and, assign, enqueueActions, sendParent, setup } from 'xstate';
import {
  collidingShips,
  moveShip,
  moveShipTo,
  placeByOrder,
  turnShip,
} from '../../game/arrangement.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { hasOverlap, randomFleet, type Fleet, type Ship } from '../../game/ship.js';
import { parseQuestion } from '../../protocol/questions.js';
import { as, says } from '../events.js';
import { unprovided } from '../services.js';
import type { KeyboardEvent, KeyboardService } from './keys.js';

/** Keys that follow each other this closely may be the start of a word. */
export const WORD_GAP_MS = 1000;
/** The runs of this screen's keys with which a message can start, as in "sure", "try" or "2 mins". */
const WORD_START = /^(?=.)(\d\d? ?)?(r ?|s|t|st|tr|str)?$/i;

export interface Arrangement {
  readonly fleet: Fleet;
  readonly selected: number;
  /** Why the last order or key changed nothing. */
  readonly refusal: { readonly reason: string } | null;
  /** Counts requests for help, so that each one can be told from the last. */
  readonly helpRequests: number;
  readonly hasChat?: boolean;
}

export interface ArrangeInput {
  readonly rules: Rules;
  readonly fleet: Fleet;
  /** The shuffles are drawn from these. */
  readonly seeds: readonly number[];
  /** Whether there is anyone to chat with. */
  readonly hasChat?: boolean;
}

export type Arranged = Fleet | 'quit' | null;

export interface ArrangeContext extends ArrangeInput, Arrangement {
  readonly shuffles: number;
  /** The keys that were just pressed, and the fleet before them. "sure" must not shuffle it. */
  readonly recent: (Pick<Arrangement, 'fleet' | 'selected'> & { readonly text: string }) | null;
}

type ArrangeEvent = KeyboardEvent | { readonly type: 'typingPaused' };

function changeSelected(
  { rules, fleet, selected }: ArrangeContext,
  change: (rules: Rules, ship: Ship) => Ship,
): Partial<ArrangeContext> {
  return { fleet: fleet.with(selected, change(rules, required(fleet[selected]))), refusal: null };
}

function shipsAt({ fleet }: ArrangeContext, event: ArrangeEvent): number[] {
  return fleet.flatMap(({ cells }, index) =>
    cells.includes(as(event, 'point').cell) ? index : [],
  );
}

/** Lets a player arrange a fleet. Its output is the fleet, `quit`, or null if the input ended. */
export const arrangeMachine = setup({
  types: {} as {
    context: ArrangeContext;
    events: ArrangeEvent;
    input: ArrangeInput;
    output: Arranged;
  },
  actors: { keyboard: unprovided<KeyboardService>() },
  delays: { wordGap: WORD_GAP_MS },
  guards: {
    hasChat: ({ context }) => context.hasChat === true,
    isChat: ({ event }) => parseQuestion(as(event, 'line').text)?.kind === 'say',
    asksToTurn: ({ event }) => says(event, ['r', 't']),
    asksToShuffle: ({ event }) => says(event, ['s', 'shuffle']),
    asksForHelp: ({ event }) => says(event, ['help', '?', 'show']),
    saysDone: ({ event }) => says(event, ['done', 'ok', 'start', 'ready']),
    namesShip: ({ context, event }) => context.fleet.some((_, at) => says(event, [`${at + 1}`])),
    isOnSelected: ({ context, event }) => shipsAt(context, event).includes(context.selected),
    isOnShip: ({ context, event }) => shipsAt(context, event).length > 0,
    saysQuit: ({ event }) => says(event, ['quit', 'exit', 'resign']),
    shipsOverlap: ({ context }) => hasOverlap(context.fleet),
  },
  actions: {
    move: assign(({ context, event }) =>
      changeSelected(context, (rules, ship) => moveShip(rules, ship, as(event, 'arrow').step)),
    ),
    moveThere: assign(({ context, event }) =>
      changeSelected(context, (rules, ship) => moveShipTo(rules, ship, as(event, 'point').cell)),
    ),
    selectThere: assign({ selected: ({ context, event }) => required(shipsAt(context, event)[0]) }),
    turn: assign(({ context }) => changeSelected(context, turnShip)),
    selectNext: assign({
      selected: ({ context }) => (context.selected + 1) % context.fleet.length,
    }),
    select: assign({ selected: ({ event }) => Number(as(event, 'character').text) - 1 }),
    shuffle: assign(({ context: { rules, seeds, shuffles } }) => ({
      fleet: randomFleet(rules, seededRandom(...seeds, shuffles)),
      shuffles: shuffles + 1,
      refusal: null,
    })),
    obeyOrder: assign(({ context, event }) => {
      const fleet = placeByOrder(context.rules, context.fleet, as(event, 'line').text);
      return fleet.ok
        ? { fleet: fleet.value, refusal: null }
        : { refusal: { reason: fleet.reason } };
    }),
    noteKey: enqueueActions(({ context: { recent, fleet, selected }, event, enqueue }) => {
      const key = event.type === 'character' ? event.text : ' ';
      const runs = [
        recent && { ...recent, text: recent.text + key },
        { fleet, selected, text: key },
      ];
      enqueue.assign({ recent: runs.find((run) => run && WORD_START.test(run.text)) ?? null });
      enqueue.cancel('wordGap');
      enqueue.raise({ type: 'typingPaused' }, { id: 'wordGap', delay: 'wordGap' });
    }),
    forgetKeys: assign({ recent: null }),
    startChat: enqueueActions(({ context, event, enqueue }) => {
      const { text = '', ...before } = context.recent ?? {};
      enqueue.assign({ ...before, recent: null });
      enqueue.sendParent({ type: 'startChat', draft: text + as(event, 'character').text });
    }),
    handOverText: sendParent(({ event }) => ({
      type: 'startChat',
      draft: as(event, 'paste', 'command').text,
    })),
    say: sendParent(({ event }) => ({
      ...parseQuestion(as(event, 'line').text),
      type: 'say',
    })),
    goBack: sendParent({ type: 'back' }),
    giveHelp: assign({ helpRequests: ({ context }) => context.helpRequests + 1 }),
    refuseOverlap: assign(({ context }) => {
      const names = collidingShips(context.fleet).map((ship) => ship.name);
      return { refusal: { reason: `These ships overlap: ${names.join(', ')}.` } };
    }),
  },
}).createMachine({
  id: 'arrange',
  description: 'With `--place`, the player arranges the fleet before a game.',
  context: ({ input }) => ({
    ...input,
    selected: 0,
    shuffles: 0,
    refusal: null,
    helpRequests: 0,
    recent: null,
  }),
  output: ({ event }) => (event as { output?: Arranged }).output ?? null,
  initial: 'Arranging',
  states: {
    Arranging: {
      description: 'The fleet is shown as it would be. Ships may overlap on their way.',
      invoke: { src: 'keyboard', input: { wants: 'answer' } },
      on: {
        arrow: {
          description: 'An arrow moves the selected ship.',
          actions: ['move', 'forgetKeys'],
        },
        space: { description: 'Space turns the selected ship.', actions: ['noteKey', 'turn'] },
        point: [
          {
            description: 'A click on the selected ship turns it.',
            guard: 'isOnSelected',
            actions: ['turn', 'forgetKeys'],
          },
          {
            description: 'A click on another ship selects it.',
            guard: 'isOnShip',
            actions: ['selectThere', 'forgetKeys'],
          },
          {
            description: 'A click on water moves the selected ship there.',
            actions: ['moveThere', 'forgetKeys'],
          },
        ],
        tab: { description: 'Tab selects the next ship.', actions: ['selectNext', 'forgetKeys'] },
        character: [
          {
            description: 'R or T turns the selected ship.',
            guard: 'asksToTurn',
            actions: ['noteKey', 'turn'],
          },
          {
            description: 'S draws a new fleet.',
            guard: 'asksToShuffle',
            actions: ['noteKey', 'shuffle'],
          },
          {
            description: 'A digit selects that ship.',
            guard: 'namesShip',
            actions: ['noteKey', 'select'],
          },
          {
            description:
              'Any other character starts a message. The keys just before it were its first letters, so what they did is undone.',
            guard: 'hasChat',
            actions: 'startChat',
          },
        ],
        paste: {
          description: 'Pasted text starts a message.',
          guard: 'hasChat',
          actions: 'handOverText',
        },
        command: {
          description: 'A slash and a letter start a command.',
          guard: 'hasChat',
          actions: 'handOverText',
        },
        typingPaused: {
          description: 'No word has followed, so the last keys were meant as keys.',
          actions: 'forgetKeys',
        },
        escape: { description: 'Escape asks to go back.', actions: 'goBack' },
        enter: { description: 'Enter takes the fleet as it is.', target: 'Checking' },
        line: [
          {
            description: '`done` takes the fleet as it is.',
            guard: 'saysDone',
            target: 'Checking',
          },
          { description: '`quit` leaves without a fleet.', guard: 'saysQuit', target: 'Left' },
          {
            description: '`shuffle` draws a new fleet.',
            guard: 'asksToShuffle',
            actions: 'shuffle',
            target: 'Arranging',
            reenter: true,
          },
          {
            description: '`help` shows the fleet, and lists the orders.',
            guard: 'asksForHelp',
            actions: 'giveHelp',
            target: 'Arranging',
            reenter: true,
          },
          {
            description: 'A line that starts with `say` is chat.',
            guard: and(['hasChat', 'isChat']),
            actions: 'say',
            target: 'Arranging',
            reenter: true,
          },
          {
            description: 'Any other line places one ship, or is refused with the reason.',
            actions: 'obeyOrder',
            target: 'Arranging',
            reenter: true,
          },
        ],
        endOfInput: {
          description: 'The input has ended, so no fleet will come.',
          target: 'Abandoned',
        },
      },
    },
    Checking: {
      description: 'Only a legal fleet may sail.',
      always: [
        {
          description: 'Some ships overlap, and the player is told which.',
          guard: 'shipsOverlap',
          actions: 'refuseOverlap',
          target: 'Arranging',
        },
        { description: 'The fleet is legal.', target: 'Arranged' },
      ],
    },
    Arranged: {
      description: 'The output is the fleet.',
      type: 'final',
      output: ({ context }) => context.fleet,
    },
    Left: { description: 'The player has typed `quit`.', type: 'final', output: 'quit' },
    Abandoned: { description: 'The input ended, so no fleet was arranged.', type: 'final' },
  },
});
