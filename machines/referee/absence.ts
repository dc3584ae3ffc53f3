import { sendParent, setup } from 'xstate';
import type { Player } from '../../game/game.js';
import { timerMs } from '../services.js';
import { timekeeper } from '../timekeeper.js';

export interface Absence {
  readonly player: Player;
  readonly graceMs: number;
}

/** A match spawns one for a player whose connection drops, and stops it if they resume. */
export const absenceMachine = setup({
  types: {} as { context: Absence; input: Absence },
  actors: { timekeeper },
  delays: { grace: ({ context }) => timerMs(context.graceMs) },
  actions: {
    tellMatch: sendParent(({ context }) => ({ type: 'graceOver', from: context.player })),
  },
}).createMachine({
  id: 'absence',
  description: 'One seat of a match, from a drop until its player resumes or the grace time ends.',
  context: ({ input }) => input,
  invoke: { src: 'timekeeper' },
  initial: 'Away',
  states: {
    Away: {
      description: 'The seat is held, and `RESUME` with its token still opens it.',
      after: {
        grace: {
          description: 'The grace time has passed with no `RESUME`, and the match is told so.',
          actions: 'tellMatch',
          target: 'Gone',
        },
      },
    },
    Gone: {
      description: 'The player did not resume in time, and has lost the seat.',
      type: 'final',
    },
  },
});
