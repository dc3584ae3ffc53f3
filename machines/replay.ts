import { assertEvent, assign, setup } from 'xstate';
import type { Move } from '../protocol/recorded-moves.js';
import { unprovided, type KeyboardService, type KeyEvent } from './services.js';

/** Up and Down go this many moves at a time. */
const LEAP_MOVES = 10;

export interface ReplayContext {
  readonly moves: readonly Move[];
  /** How many of the moves have been played. */
  readonly shown: number;
}

function moved({ moves, shown }: ReplayContext, by: number): Partial<ReplayContext> {
  return { shown: Math.max(0, Math.min(moves.length, shown + by)) };
}

const next = { description: 'Play the next move.', actions: 'playNext' } as const;

export const replayMachine = setup({
  types: {} as { context: ReplayContext; events: KeyEvent; input: readonly Move[]; output: null },
  actors: { keyboard: unprovided<KeyboardService>() },
  guards: {
    saysQuit: ({ event }) => event.type === 'character' && event.text.toLowerCase() === 'q',
  },
  actions: {
    playNext: assign(({ context }) => moved(context, 1)),
    seek: assign(({ context, event }) => {
      assertEvent(event, 'arrow');
      const [rows, columns] = event.step;
      return moved(context, rows * LEAP_MOVES + columns);
    }),
  },
}).createMachine({
  id: 'replay',
  description: 'Steps through a traced classic game.',
  context: ({ input }) => ({ moves: input, shown: 0 }),
  output: null,
  initial: 'Stepping',
  states: {
    Stepping: {
      description: 'The grids show the game after some number of moves.',
      invoke: { src: 'keyboard' },
      on: {
        arrow: { description: 'Go back or on.', actions: 'seek' },
        space: next,
        enter: next,
        character: { description: 'Leave.', guard: 'saysQuit', target: 'Done' },
        escape: { description: 'Leave.', target: 'Done' },
      },
    },
    Done: { description: 'The viewer has left.', type: 'final' },
  },
});
