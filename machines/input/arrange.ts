import { and, assign, not, raise, sendParent, setup } from 'xstate';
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
import { parseQuestion, wishIn } from '../../protocol/questions.js';
import { as, says } from '../events.js';
import { unprovided } from '../services.js';
import type { KeyboardEvent, KeyboardService } from './keys.js';

export type ArrangeButton = 'shuffle' | 'last' | 'start';

export interface Arrangement {
  readonly fleet: Fleet;
  /** The ships are counted first, and then the buttons. */
  readonly selected: number;
  readonly buttons: readonly ArrangeButton[];
  /** Why the last order or key changed nothing. */
  readonly refusal: { readonly reason: string } | null;
  /** Counts requests for help, so that each one can be told from the last. */
  readonly helpRequests: number;
  /** Whether the last of them was `show`. */
  readonly wantsFleetOnly?: boolean;
  readonly hasChat?: boolean;
  /** Whether a menu or a lounge lies behind, to which the player can go at no cost. */
  readonly hasWayBack?: boolean;
  /** Whether `back`, `menu` and `resign` mean what they do in a game. */
  readonly takesWaysOut?: boolean;
}

export interface ArrangeInput extends Pick<Arrangement, 'hasWayBack' | 'takesWaysOut'> {
  readonly rules: Rules;
  readonly fleet: Fleet;
  /** That of the game before, if it had this grid. */
  readonly lastFleet?: Fleet;
  /** The shuffles are drawn from these. */
  readonly seeds: readonly number[];
  /** Whether there is anyone to chat with. */
  readonly hasChat?: boolean;
}

/** `fleets` and `grids` show the fleet during a game, so they do that here too. */
const SHOW_WORDS = ['show', 'fleets', 'grids'];

export type Arranged = Fleet | 'quit' | null;

export interface ArrangeContext extends ArrangeInput, Arrangement {
  readonly shuffles: number;
}

function changeSelected(
  { rules, fleet, selected }: ArrangeContext,
  change: (rules: Rules, ship: Ship) => Ship,
): Partial<ArrangeContext> {
  return { fleet: fleet.with(selected, change(rules, required(fleet[selected]))), refusal: null };
}

function shipsAt({ fleet }: ArrangeContext, event: KeyboardEvent): number[] {
  return fleet.flatMap(({ cells }, index) =>
    cells.includes(as(event, 'point').cell) ? index : [],
  );
}

/** Lets a player arrange a fleet. Its output is the fleet, `quit`, or null if the input ended. */
export const arrangeMachine = setup({
  types: {} as {
    context: ArrangeContext;
    events: KeyboardEvent;
    input: ArrangeInput;
    output: Arranged;
  },
  actors: { keyboard: unprovided<KeyboardService>() },
  delays: { atOnce: 0 },
  guards: {
    hasChat: ({ context }) => context.hasChat === true,
    isChat: ({ event }) => parseQuestion(as(event, 'line').text)?.kind === 'say',
    asksToTurn: ({ event }) => says(event, ['r', 't']),
    asksToShuffle: ({ event }) => says(event, ['s', 'shuffle']),
    asksForLast: ({ context, event }) =>
      context.lastFleet !== undefined && says(event, ['l', 'last']),
    saysWayOut: ({ context, event }) =>
      context.takesWaysOut === true && says(event, ['back', 'menu', 'lounge', 'resign']),
    saysQuiet: ({ event }) => says(event, ['quiet']),
    hasRefusal: ({ context }) => context.refusal !== null,
    isOnButton: ({ context }) => context.selected >= context.fleet.length,
    isButton: ({ event }, name: ArrangeButton) => as(event, 'button').name === name,
    asksForHelp: ({ event }) => says(event, ['help', '?', ...SHOW_WORDS]),
    saysDone: ({ event }) => says(event, ['done', 'ok', 'start', 'ready']),
    namesShip: ({ context, event }) => context.fleet.some((_, at) => says(event, [`${at + 1}`])),
    isOnSelected: ({ context, event }) => shipsAt(context, event).includes(context.selected),
    isOnShip: ({ context, event }) => shipsAt(context, event).length > 0,
    saysQuit: ({ event }) => says(event, ['q', 'quit', 'exit', 'resign']),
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
      selected: ({ context: { selected, fleet, buttons } }) =>
        (selected + 1) % (fleet.length + buttons.length),
    }),
    selectNamed: assign({
      selected: ({ context, event }) =>
        Math.max(
          0,
          context.fleet.findIndex(({ name }) => name === as(event, 'button').name),
        ),
    }),
    press: raise(({ context: { buttons, selected, fleet } }) => ({
      type: 'button' as const,
      name: required(buttons[selected - fleet.length]),
    })),
    takeLastFleet: assign({ fleet: ({ context }) => required(context.lastFleet), refusal: null }),
    clearRefusal: assign({ refusal: null }),
    toggleQuiet: sendParent({ type: 'wish', wish: { kind: 'quiet' } }),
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
    handOverText: sendParent(({ event }) => ({
      type: 'startChat',
      draft: as(event, 'character', 'paste', 'command').text,
    })),
    say: sendParent(({ event }) => ({
      ...parseQuestion(as(event, 'line').text),
      type: 'say',
    })),
    goBack: sendParent({ type: 'back' }),
    tellWish: sendParent(({ event }) => ({ type: 'wish', wish: wishIn(as(event, 'line').text) })),
    giveHelp: assign(({ context, event }) => ({
      helpRequests: context.helpRequests + 1,
      wantsFleetOnly: says(event, SHOW_WORDS),
    })),
    refuseOverlap: assign(({ context }) => {
      const names = collidingShips(context.fleet).map((ship) => ship.name);
      return { refusal: { reason: `These ships overlap: ${names.join(', ')}.` } };
    }),
  },
}).createMachine({
  id: 'arrange',
  description: 'From the menu, or with `--place`, the player arranges the fleet before a game.',
  context: ({ input }) => ({
    ...input,
    selected: 0,
    shuffles: 0,
    refusal: null,
    helpRequests: 0,
    buttons: input.lastFleet ? ['shuffle', 'last', 'start'] : ['shuffle', 'start'],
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
          guard: not('isOnButton'),
          actions: 'move',
        },
        space: [
          {
            description: 'Space presses the selected button.',
            guard: 'isOnButton',
            actions: 'press',
          },
          { description: 'Space turns the selected ship.', actions: 'turn' },
        ],
        point: [
          {
            description: 'A click on the selected ship turns it.',
            guard: 'isOnSelected',
            actions: 'turn',
          },
          {
            description: 'A click on another ship selects it.',
            guard: 'isOnShip',
            actions: 'selectThere',
          },
          {
            description: 'A click on water moves the selected ship there.',
            guard: not('isOnButton'),
            actions: 'moveThere',
          },
        ],
        button: [
          {
            description: 'The button for a new fleet draws one.',
            guard: { type: 'isButton', params: 'shuffle' },
            actions: 'shuffle',
          },
          {
            description: "The button for the last game's fleet brings it back.",
            guard: { type: 'isButton', params: 'last' },
            actions: 'takeLastFleet',
          },
          {
            description: 'The start button takes the fleet as it is.',
            guard: { type: 'isButton', params: 'start' },
            target: 'Checking',
          },
          { description: "A click on a ship's name selects it.", actions: 'selectNamed' },
        ],
        tab: { description: 'Tab selects the next ship or button.', actions: 'selectNext' },
        character: [
          {
            description:
              'Where there is chat, no letter is a key, so that no word can undo the work.',
            guard: 'hasChat',
            actions: 'handOverText',
          },
          {
            description: 'R or T turns the selected ship.',
            guard: and(['asksToTurn', not('isOnButton')]),
            actions: 'turn',
          },
          { description: 'S draws a new fleet.', guard: 'asksToShuffle', actions: 'shuffle' },
          {
            description: "L brings back the last game's fleet.",
            guard: 'asksForLast',
            actions: 'takeLastFleet',
          },
          { description: 'A digit selects that ship.', guard: 'namesShip', actions: 'select' },
          { description: 'Q leaves without a fleet.', guard: 'saysQuit', target: 'Left' },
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
        escape: [
          { description: 'Escape clears a refusal.', guard: 'hasRefusal', actions: 'clearRefusal' },
          { description: 'Escape asks to go back.', actions: 'goBack' },
        ],
        enter: [
          {
            description: 'Enter presses the selected button.',
            guard: 'isOnButton',
            actions: 'press',
          },
          { description: 'Enter takes the fleet as it is.', target: 'Checking' },
        ],
        line: [
          {
            description: '`done` takes the fleet as it is.',
            guard: 'saysDone',
            target: 'Checking',
          },
          {
            description: '`back`, `menu`, `lounge` and `resign` are for the application.',
            guard: 'saysWayOut',
            actions: 'tellWish',
            target: 'Pausing',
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
            description: "`last` brings back the last game's fleet.",
            guard: 'asksForLast',
            actions: 'takeLastFleet',
            target: 'Arranging',
            reenter: true,
          },
          {
            description: '`quiet` turns the grids off before the game starts, or on again.',
            guard: 'saysQuiet',
            actions: 'toggleQuiet',
            target: 'Arranging',
            reenter: true,
          },
          {
            description: '`show` shows the fleet, and `help` also lists the orders.',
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
    Pausing: {
      description: 'No line is read, because the next may be meant for the menu or the lounge.',
      after: { atOnce: { description: 'The word was refused.', target: 'Arranging' } },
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
    Left: { description: 'The player has quit.', type: 'final', output: 'quit' },
    Abandoned: { description: 'The input ended, so no fleet was arranged.', type: 'final' },
  },
});
