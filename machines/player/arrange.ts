import { assign, setup } from 'xstate';
import {
  collidingShips,
  moveShip,
  moveShipTo,
  placeByOrder,
  turnShip,
} from '../../game/arrangement.js';
import { newGame, viewOf } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { hasOverlap, randomFleet, type Fleet, type Ship } from '../../game/ship.js';
import { as, says } from '../events.js';
import type { Arrangement } from './view.js';
import { unprovided, type CaptainService, type Order } from '../services.js';

export interface ArrangeInput {
  readonly rules: Rules;
  readonly fleet: Fleet;
  /** The shuffles are drawn from these. */
  readonly seeds: readonly number[];
}

export type Arranged = Fleet | 'quit' | null;

export type ArrangeContext = ArrangeInput & Arrangement & { readonly shuffles: number };

function changeSelected(
  { rules, fleet, selected }: ArrangeContext,
  change: (rules: Rules, ship: Ship) => Ship,
): Partial<ArrangeContext> {
  return { fleet: fleet.with(selected, change(rules, required(fleet[selected]))), refusal: null };
}

function shipsAt({ fleet }: ArrangeContext, event: Order): number[] {
  return fleet.flatMap(({ cells }, index) =>
    cells.includes(as(event, 'point').cell) ? index : [],
  );
}

const again = { target: 'Arranging', reenter: true } as const;
const turn = { description: 'Turn the selected ship.', actions: 'turn' } as const;
const finish = { description: 'The player is done.', target: 'Checking' } as const;

/** Lets a player arrange a fleet. Its output is the fleet, `quit`, or null if the input ended. */
export const arrangeMachine = setup({
  types: {} as {
    context: ArrangeContext;
    events: Order;
    input: ArrangeInput;
    output: Arranged;
  },
  actors: { captain: unprovided<CaptainService>() },
  guards: {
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
    giveHelp: assign({ helpRequests: ({ context }) => context.helpRequests + 1 }),
    refuseOverlap: assign(({ context }) => {
      const names = collidingShips(context.fleet).map((ship) => ship.name);
      return { refusal: { reason: `These ships overlap: ${names.join(', ')}.` } };
    }),
  },
}).createMachine({
  id: 'arrange',
  description: 'With `--place`, the player arranges the fleet before a game.',
  context: ({ input }) => ({ ...input, selected: 0, shuffles: 0, refusal: null, helpRequests: 0 }),
  output: ({ event }) => (event as { output?: Arranged }).output ?? null,
  initial: 'Arranging',
  states: {
    Arranging: {
      description: 'The fleet is shown as it would be. Ships may overlap on their way.',
      invoke: {
        src: 'captain',
        input: ({ context }) => ({ wants: 'ship', view: viewOf(newGame(context.rules), 1) }),
      },
      on: {
        arrow: { description: 'Move the selected ship.', actions: 'move' },
        space: turn,
        point: [
          { ...turn, guard: 'isOnSelected' },
          { description: 'Select that ship.', guard: 'isOnShip', actions: 'selectThere' },
          { description: 'Move the selected ship there.', actions: 'moveThere' },
        ],
        tab: { description: 'Select the next ship.', actions: 'selectNext' },
        character: [
          { ...turn, guard: 'asksToTurn' },
          { description: 'Draw a new fleet.', guard: 'asksToShuffle', actions: 'shuffle' },
          { description: 'Select a ship by its number.', guard: 'namesShip', actions: 'select' },
        ],
        enter: finish,
        line: [
          { ...finish, guard: 'saysDone' },
          { description: 'The player leaves.', guard: 'saysQuit', target: 'Left' },
          {
            ...again,
            description: 'Draw a new fleet.',
            guard: 'asksToShuffle',
            actions: 'shuffle',
          },
          { ...again, description: 'List the orders.', guard: 'asksForHelp', actions: 'giveHelp' },
          { ...again, description: 'Place one ship, or say why not.', actions: 'obeyOrder' },
        ],
        endOfInput: { description: 'No more orders can come.', target: 'Abandoned' },
      },
    },
    Checking: {
      description: 'Only a legal fleet may sail.',
      always: [
        {
          description: 'Name the ships that overlap.',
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
    Abandoned: { description: 'There is no fleet.', type: 'final' },
  },
});
