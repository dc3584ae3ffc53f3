import { assign, setup } from 'xstate';
import { newGame, viewOf, type GameView } from '../game/game.js';
import { CLASSIC } from '../game/rules.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { as, says } from './events.js';
import { unprovided, type CaptainService, type KeyEvent } from './services.js';

/** Up and Down go this many steps at a time. */
const LEAP_STEPS = 10;

/** A place to stop: after so many moves of one game. */
export interface Step {
  readonly game: number;
  readonly moves: number;
  /** In a review: the last step of a game, and a shot that gave much away. */
  readonly isSummary?: boolean;
  readonly isMarked?: boolean;
}

export interface Replay {
  readonly games: readonly RecordedGame[];
  readonly steps: readonly Step[];
  /** The index of the step that is on show. */
  readonly shown: number;
  readonly offersMenu?: boolean;
}

export interface ReplayView extends GameView, Pick<Replay, 'shown' | 'offersMenu'> {
  readonly step: Step;
  readonly total: number;
  readonly recorded: RecordedGame;
}

/** The empty grids, and then every move. */
export function everyMove(games: readonly RecordedGame[]): Step[] {
  const moves = games.flatMap(({ game: { moves } }, game) =>
    moves.map((_, index) => ({ game, moves: index + 1 })),
  );
  return [{ game: 0, moves: 0 }, ...moves];
}

export function replayView({ games, steps, shown, offersMenu }: Replay): ReplayView {
  const step = steps[shown] as Step;
  const recorded = games[step.game] ?? { game: newGame(CLASSIC), player: 1 };
  const { game, player } = recorded;
  const isWhole = step.moves === game.moves.length;
  const view = viewOf(
    { ...game, moves: game.moves.slice(0, step.moves), verdict: isWhole ? game.verdict : null },
    player,
  );
  return { ...view, step, shown, total: steps.length - 1, recorded, offersMenu };
}

function moved({ steps, shown }: Replay, by: number): Partial<Replay> {
  return { shown: Math.max(0, Math.min(steps.length - 1, shown + by)) };
}

const next = { description: 'Take the next step.', actions: 'playNext' } as const;

export const replayMachine = setup({
  types: {} as { context: Replay; events: KeyEvent; input: Replay; output: null; tags: 'menu' },
  actors: { captain: unprovided<CaptainService>() },
  guards: {
    saysQuit: ({ event }) => says(event, ['q']),
    saysNext: ({ event }) => says(event, ['n']),
    saysMenu: ({ context, event }) => context.offersMenu === true && says(event, ['m']),
  },
  actions: {
    playNext: assign(({ context }) => moved(context, 1)),
    seek: assign(({ context, event }) => {
      const [rows, columns] = as(event, 'arrow').step;
      return moved(context, rows * LEAP_STEPS + columns);
    }),
    skipToMark: assign(({ context: { steps, shown } }) => {
      const marks = steps.flatMap(({ isMarked, isSummary }, at) =>
        isMarked || isSummary ? at : [],
      );
      return { shown: marks.find((at) => at > shown) ?? marks[0] ?? shown };
    }),
  },
}).createMachine({
  id: 'replay',
  description: 'Steps through recorded games, for `replay` and `review`.',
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
        character: [
          { description: 'Go to the next marked shot.', guard: 'saysNext', actions: 'skipToMark' },
          { description: 'Go to the menu.', guard: 'saysMenu', target: 'ToMenu' },
          { description: 'Leave.', guard: 'saysQuit', target: 'Done' },
        ],
        escape: { description: 'Leave.', target: 'Done' },
      },
    },
    ToMenu: { description: 'The viewer wants the menu.', tags: 'menu', type: 'final' },
    Done: { description: 'The viewer has left.', type: 'final' },
  },
});
