import { assign, setup } from 'xstate';
import { newGame, viewOf, type GameView, type Move } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { as, says } from './events.js';
import { unprovided, type CaptainService, type KeyEvent } from './services.js';

/** Up and Down go this many moves at a time. */
const LEAP_MOVES = 10;

export interface Replay {
  readonly rules: Rules;
  readonly games: readonly RecordedGame[];
  /** How many moves have been played, over all the games. */
  readonly shown: number;
}

export interface ReplayView extends GameView {
  /** Counted from 1. */
  readonly gameNumber: number;
  readonly move?: Move;
  readonly shown: number;
  readonly total: number;
}

function movesIn({ games }: Replay): number {
  return games.reduce((sum, { game }) => sum + game.moves.length, 0);
}

export function replayView(replay: Replay): ReplayView {
  const counts = { shown: replay.shown, total: movesIn(replay) };
  let left = replay.shown;
  for (const [index, { game, player }] of replay.games.entries()) {
    const moves = game.moves.slice(0, left);
    left -= moves.length;
    if (left === 0)
      return {
        ...viewOf({ ...game, moves }, player),
        ...counts,
        gameNumber: index + 1,
        move: moves.at(-1),
      };
  }
  return { ...viewOf(newGame(replay.rules), 1), ...counts, gameNumber: 1 };
}

function moved(replay: Replay, by: number): Partial<Replay> {
  return { shown: Math.max(0, Math.min(movesIn(replay), replay.shown + by)) };
}

const next = { description: 'Play the next move.', actions: 'playNext' } as const;

export const replayMachine = setup({
  types: {} as { context: Replay; events: KeyEvent; input: Replay; output: null },
  actors: { captain: unprovided<CaptainService>() },
  guards: {
    saysQuit: ({ event }) => says(event, ['q']),
  },
  actions: {
    playNext: assign(({ context }) => moved(context, 1)),
    seek: assign(({ context, event }) => {
      const [rows, columns] = as(event, 'arrow').step;
      return moved(context, rows * LEAP_MOVES + columns);
    }),
  },
}).createMachine({
  id: 'replay',
  description: 'Steps through a traced classic game.',
  context: ({ input }) => input,
  output: null,
  initial: 'Stepping',
  states: {
    Stepping: {
      description: 'The grids show the game after some number of moves.',
      invoke: {
        src: 'captain',
        input: ({ context }) => ({ wants: 'questions', view: replayView(context) }),
      },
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
