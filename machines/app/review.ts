import { assign, setup } from 'xstate';
import { newGame, viewOf, type GameView } from '../../game/game.js';
import { CLASSIC } from '../../game/rules.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import { as, says } from '../events.js';
import type { KeyboardService, KeyEvent } from '../input/keys.js';
import { unprovided, type Service } from '../services.js';

/** Up and Down go this many steps at a time. */
const LEAP_STEPS = 10;

/** A place to stop: after so many moves of one game. */
export interface Step {
  readonly game: number;
  readonly moves: number;
  /** In a review: the first step of a game, and a mistake. */
  readonly isSummary?: boolean;
  readonly isMarked?: boolean;
}

/** Where the viewer goes next. */
export type Exit = 'back' | 'menu' | 'quit';

export interface ReviewInput {
  readonly games: readonly RecordedGame[];
  /** A review stops at the player's shots, which the coach judges. A replay stops at every move. */
  readonly isCoached: boolean;
  /** Line mode is told the whole review at once. */
  readonly hasScreen: boolean;
  /** What Escape leads back to. */
  readonly backTo: 'result' | 'history' | 'menu' | 'lounge';
  readonly hasMenu?: boolean;
}

export interface Review extends ReviewInput {
  readonly steps: readonly Step[];
  /** The index of the step that is on show. */
  readonly shown: number;
}

export interface ReviewView
  extends GameView, Pick<Review, 'shown' | 'isCoached' | 'backTo' | 'hasMenu'> {
  readonly step: Step;
  readonly total: number;
  readonly recorded: RecordedGame;
}

/** The empty grids, and then every move. */
function everyMove(games: readonly RecordedGame[]): Step[] {
  const moves = games.flatMap(({ game: { moves } }, game) =>
    moves.map((_, index) => ({ game, moves: index + 1 })),
  );
  return [{ game: 0, moves: 0 }, ...moves];
}

export function reviewView({
  games,
  steps,
  shown,
  isCoached,
  backTo,
  hasMenu,
}: Review): ReviewView {
  const step = steps[shown] as Step;
  const recorded = games[step.game] ?? { game: newGame(CLASSIC), player: 1 };
  const { game, player } = recorded;
  const isWhole = step.moves === game.moves.length;
  const view = viewOf(
    { ...game, moves: game.moves.slice(0, step.moves), verdict: isWhole ? game.verdict : null },
    player,
  );
  return { ...view, step, shown, total: steps.length - 1, recorded, isCoached, backTo, hasMenu };
}

function moved({ steps, shown }: Review, by: number): Partial<Review> {
  return { shown: Math.max(0, Math.min(steps.length - 1, shown + by)) };
}

/** The index of the summary of the game on show. */
function summaryBefore({ steps, shown }: Review): number {
  return steps.findLastIndex(({ isSummary }, at) => isSummary && at <= shown);
}

/** Judges every shot of the games, and reports the steps of their review. */
export type CoachService = Service<readonly RecordedGame[]>;
type ReviewEvent = KeyEvent | { readonly type: 'coached'; readonly steps: readonly Step[] };

export const reviewMachine = setup({
  types: {} as {
    context: Review;
    events: ReviewEvent;
    input: ReviewInput;
    output: Exit;
    tags: 'ready';
  },
  actors: { coach: unprovided<CoachService>(), keyboard: unprovided<KeyboardService>() },
  delays: { atOnce: 0 },
  guards: {
    isReplay: ({ context }) => !context.isCoached,
    hasScreen: ({ context }) => context.hasScreen,
    isPastSummary: ({ context }) => context.isCoached && summaryBefore(context) < context.shown,
    saysQuit: ({ event }) => says(event, ['q']),
    saysNext: ({ event }) => says(event, ['n']),
    saysMenu: ({ context, event }) => context.hasMenu === true && says(event, ['m']),
  },
  actions: {
    takeEveryMove: assign({ steps: ({ context }) => everyMove(context.games) }),
    takeSteps: assign({ steps: ({ event }) => as(event, 'coached').steps }),
    playNext: assign(({ context }) => moved(context, 1)),
    seek: assign(({ context, event }) => {
      const [rows, columns] = as(event, 'arrow').step;
      return moved(context, rows * LEAP_STEPS + columns);
    }),
    showShot: assign({
      shown: ({ context, event }) => summaryBefore(context) + Number(as(event, 'button').name),
    }),
    showSummary: assign({ shown: ({ context }) => summaryBefore(context) }),
    skipToMark: assign(({ context: { steps, shown } }) => {
      const marks = steps.flatMap(({ isMarked, isSummary }, at) =>
        isMarked || isSummary ? at : [],
      );
      return { shown: marks.find((at) => at > shown) ?? marks[0] ?? shown };
    }),
  },
}).createMachine({
  id: 'review',
  description: 'Steps through recorded games, with the coach or as a plain replay.',
  context: ({ input }) => ({ ...input, steps: [], shown: 0 }),
  output: ({ event }) => (event as { output: Exit }).output,
  initial: 'Coaching',
  states: {
    Coaching: {
      description: "The coach judges the player's shots.",
      invoke: { src: 'coach', input: ({ context }) => context.games },
      always: {
        description: 'A replay needs no coach.',
        guard: 'isReplay',
        actions: 'takeEveryMove',
        target: 'Stepping',
      },
      on: {
        coached: [
          {
            description: 'On a full screen, the player steps through the judged shots.',
            guard: 'hasScreen',
            actions: 'takeSteps',
            target: 'Stepping',
          },
          {
            description: 'Line mode is told every judged shot.',
            actions: 'takeSteps',
            target: 'Telling',
          },
        ],
      },
    },
    Stepping: {
      description: "The screen shows a game's summary, or its grids after some number of moves.",
      tags: 'ready',
      invoke: { src: 'keyboard', input: { wants: 'questions' } },
      on: {
        arrow: { description: 'An arrow goes back or on, by one step or ten.', actions: 'seek' },
        space: { description: 'Space takes the next step.', actions: 'playNext' },
        enter: { description: 'Enter takes the next step.', actions: 'playNext' },
        button: {
          description: "A click on a shot's verdict shows that shot.",
          actions: 'showShot',
        },
        character: [
          {
            description: 'N goes to the next mistake, and after the last to the summary.',
            guard: 'saysNext',
            actions: 'skipToMark',
          },
          { description: 'M goes to the menu.', guard: 'saysMenu', target: 'ToMenu' },
          { description: 'Q quits.', guard: 'saysQuit', target: 'Left' },
        ],
        escape: [
          {
            description: 'From a shot, Escape goes back to the summary.',
            guard: 'isPastSummary',
            actions: 'showSummary',
          },
          {
            description: 'Escape goes back to the result, the menu or the lounge.',
            target: 'Back',
          },
        ],
      },
    },
    Telling: {
      description: 'Line mode prints the whole review.',
      tags: 'ready',
      after: { atOnce: { description: 'The review has been printed.', target: 'Back' } },
    },
    Back: {
      description: 'The viewer goes back to what came before.',
      type: 'final',
      output: 'back',
    },
    ToMenu: { description: 'The viewer wants the menu.', type: 'final', output: 'menu' },
    Left: { description: 'The viewer has quit.', type: 'final', output: 'quit' },
  },
});
