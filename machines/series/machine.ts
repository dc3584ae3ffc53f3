import { NOTHING_ASKED } from '../questions.js';
import { SEED_USES, seriesSetup } from './setup.js';

/** How long `join` waits for the host to be ready for the next game of a series. */
export const NEXT_GAME_PATIENCE_MS = 120_000;

const fire = {
  description: 'Hand the cell to the game, which checks it.',
  actions: ['shoot', 'pointAtChoice'],
  target: 'Watching',
} as const;

const tooEarly = {
  description: 'Not our turn: move the cursor there, and fire nothing.',
  actions: ['pointAtChoice', 'noteFiredEarly'],
} as const;

const question = {
  description: 'Answer a question.',
  guard: 'isQuestion',
  actions: 'answerQuestion',
} as const;

const playing = seriesSetup.createStateConfig({
  description: 'One game runs, over a connection of its own.',
  invoke: [
    { src: 'keyboard' },
    {
      id: 'game',
      src: 'game',
      input: ({ context: { settings, fleet, results } }) => ({
        ...settings.game,
        fleet,
        joinPatienceMs: results.length > 0 ? NEXT_GAME_PATIENCE_MS : 0,
      }),
      onSnapshot: [
        {
          description: 'In a solo game the port is now open, so the computer joins.',
          guard: 'rivalCanJoin',
          actions: ['showGame', 'startRival'],
        },
        { description: 'Keep the latest view of the game.', actions: 'showGame' },
      ],
      onDone: { description: 'The game ended.', actions: 'keepScore', target: 'Scoring' },
    },
  ],
  exit: ['stopRival', 'forgetFiredEarly'],
  initial: 'Watching',
  on: {
    arrow: { description: 'Move the cursor, which stops at the edges.', actions: 'moveCursor' },
    character: [
      { description: 'Show or hide the hints.', guard: 'asksForHints', actions: 'toggleHints' },
      { description: 'Add it to the typed cell.', actions: 'type' },
    ],
    space: { description: 'Within a typed cell, a space is only a space.', actions: 'type' },
    backspace: { description: 'Erase one character.', actions: 'erase' },
    escape: { description: 'Clear the typed cell.', actions: 'clearTyped' },
  },
  states: {
    Watching: {
      description: 'No shot is wanted from the player. Typed lines wait their turn.',
      invoke: { src: 'lines', input: { wants: 'questions' } },
      on: {
        shotWanted: { description: "The game's gunner asks for a cell.", target: 'Choosing' },
        enter: { ...tooEarly, guard: 'hasTyped' },
        space: { ...tooEarly, guard: 'nothingTyped' },
        click: tooEarly,
        line: question,
      },
    },
    Choosing: {
      description: 'The player picks a cell: typed, under the cursor or clicked.',
      entry: 'forgetFiredEarly',
      invoke: { src: 'lines', input: { wants: 'shot' } },
      on: {
        enter: { ...fire, guard: 'hasTyped' },
        space: { ...fire, guard: 'nothingTyped' },
        click: fire,
        line: [{ ...question, target: 'Choosing', reenter: true }, fire],
        endOfInput: { description: 'No cell can come.', actions: 'giveUp', target: 'Watching' },
        shotNotWanted: { description: 'The connection was lost.', target: 'Watching' },
      },
    },
  },
});

/** All that one run of the classic program does. Its output is the failure, if there was one. */
export const seriesMachine = seriesSetup.createMachine({
  id: 'series',
  description:
    "A player's sitting: it runs classic games, turns keys into shots and keeps the score.",
  context: ({ input }) => ({
    settings: input,
    results: [],
    fleet: [],
    rivalFleet: null,
    arrangement: null,
    game: null,
    cursor: 'A1',
    typed: '',
    showsHints: false,
    firedEarly: false,
    asking: NOTHING_ASKED,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  initial: 'Preparing',
  states: {
    Preparing: {
      description: 'New fleets are drawn.',
      entry: 'drawFleets',
      always: [
        { description: 'With `--place`.', guard: 'arrangesFleet', target: 'Arranging' },
        { description: 'The random fleet stands.', target: 'Playing' },
      ],
    },
    Arranging: {
      description: 'The player arranges the fleet.',
      invoke: {
        id: 'arrange',
        src: 'arrange',
        input: ({ context: { fleet, settings, results } }) => ({
          fleet,
          seeds: [settings.seed, SEED_USES.shuffles, results.length],
        }),
        onSnapshot: {
          description: 'Keep the latest preview.',
          actions: 'showArrangement',
        },
        onDone: [
          {
            description: 'The fleet is ready.',
            guard: 'hasFleet',
            actions: 'takeFleet',
            target: 'Playing',
          },
          { description: 'The input ended first.', actions: 'noteNoFleet', target: 'Done' },
        ],
      },
    },
    Playing: playing,
    Scoring: {
      description: 'Deciding whether another game follows.',
      entry: 'keepPort',
      always: [
        { description: 'A failed game ends the series.', guard: 'hasFailed', target: 'Done' },
        { description: 'With `--games`.', guard: 'hasGamesLeft', target: 'Preparing' },
        { description: 'Solo, in a terminal.', guard: 'offersRematch', target: 'OfferingRematch' },
        { description: 'That was the last game.', target: 'Done' },
      ],
    },
    OfferingRematch: {
      description: "The result and the computer's fleet are shown.",
      invoke: { src: 'keyboard' },
      on: {
        character: [
          { description: 'Play again.', guard: 'saysYes', target: 'Preparing' },
          { description: 'Leave.', guard: 'saysNo', target: 'Done' },
        ],
        escape: { description: 'Leave.', target: 'Done' },
      },
    },
    Done: { description: 'The output is the failure, if there was one.', type: 'final' },
  },
});
