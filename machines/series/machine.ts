import { and, type SnapshotFrom } from 'xstate';
import { offerChoices } from '../player/offers.js';
import type { View } from '../player/view.js';
import { blankView, meetingOf, seedsFor, seriesSetup } from './setup.js';

/** How long `join` waits for the host to be ready for the next game of a series. */
export const NEXT_GAME_PATIENCE_MS = 120_000;

const searchAnew = { actions: 'searchAnew', target: 'Playing', reenter: true } as const;

/** All that one run of the classic program does. Its output is the failure, if there was one. */
export const seriesMachine = seriesSetup.createMachine({
  id: 'series',
  description: "A player's sitting: it runs classic games and keeps the score.",
  context: ({ input }) => ({
    ...input,
    results: [],
    scoreFrom: 0,
    opponent: null,
    reunion: null,
    round: 0,
    fleet: [],
    waitingHost: null,
    rivalFleet: null,
    arrangement: null,
    view: blankView(input),
    failure: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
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
      description: "The player arranges the fleet now, as a peer's first shot will not wait.",
      entry: 'overhear',
      exit: 'stopOverhearing',
      on: { 'NEW PLAYER': { description: 'Say that a host is waiting.', actions: 'noteHost' } },
      invoke: {
        id: 'arrange',
        src: 'arrange',
        input: ({ context }) => ({
          rules: context.rules,
          fleet: context.fleet,
          seeds: seedsFor(context, 'shuffles'),
        }),
        onSnapshot: { description: 'Keep the latest preview.', actions: 'showArrangement' },
        onDone: [
          {
            description: 'It is ready.',
            guard: 'hasFleet',
            actions: 'takeFleet',
            target: 'Playing',
          },
          { description: 'The player has left.', guard: 'hasLeft', target: 'Done' },
          { description: 'The input ended first.', actions: 'noteNoFleet', target: 'Done' },
        ],
      },
    },
    Playing: {
      description: 'One game runs, over a connection of its own.',
      invoke: {
        id: 'game',
        src: 'game',
        input: ({ context }) => ({
          ...context.game,
          meeting: meetingOf(context),
          rules: context.rules,
          fleet:
            context.myLevel === 'captain' && !context.arrangesFleet ? undefined : context.fleet,
          helm: context.view.helm,
          joinPatienceMs: context.results.length > 0 ? NEXT_GAME_PATIENCE_MS : 0,
        }),
        onSnapshot: [
          {
            description: 'The computer joins.',
            guard: 'rivalCanJoin',
            actions: ['showGame', 'startRival'],
          },
          { description: 'Keep the latest view of the game.', actions: 'showGame' },
        ],
        onDone: [
          { description: 'The player has left.', guard: 'hasQuit', target: 'Done' },
          {
            ...searchAnew,
            description: 'The last opponent has gone.',
            guard: and(['isReuniting', 'isNotOurFailure']),
          },
          {
            description: 'That ends the series.',
            guard: 'hasFailed',
            actions: 'noteFailure',
            target: 'Done',
          },
          { description: 'The game has a winner.', target: 'Scoring' },
        ],
      },
      after: {
        reunionTime: {
          description: 'The last opponent has not come back.',
          guard: 'isReuniting',
          actions: 'noteOverdue',
        },
      },
      always: { ...searchAnew, description: 'Look for anyone.', guard: 'isOverdue' },
      exit: 'stopRival',
    },
    Scoring: {
      description: 'In a solo game, `hard` tries the same fleet.',
      invoke: {
        src: 'par',
        input: ({ context }) => ({
          rules: context.rules,
          fleet: context.rivalFleet,
          seeds: seedsFor(context, 'par'),
        }),
      },
      exit: ['debrief', 'keepScore'],
      on: {
        par: [
          { description: 'With `--games`.', guard: 'hasGamesLeft', target: 'Preparing' },
          {
            description: 'Solo or from the menu, at a terminal.',
            guard: 'hasOffers',
            target: 'OfferingRematch',
          },
          { description: 'That was the last game.', target: 'Done' },
        ],
      },
    },
    OfferingRematch: {
      description: "The result and the computer's fleet are shown.",
      tags: 'offersRematch',
      invoke: { src: 'captain', input: ({ context: { view } }) => ({ wants: 'answer', view }) },
      on: offerChoices({ target: 'Preparing' }, 'Done'),
    },
    Done: { description: 'The output is the failure, if there was one.', type: 'final' },
  },
});

export function seriesView(snapshot: SnapshotFrom<typeof seriesMachine>): View {
  const { view, fleet, rivalFleet, games, results, rivalLevel, arrangement, ...context } =
    snapshot.context;
  const isJoiningAgain = meetingOf(snapshot.context).by === 'join' && results.length > 0;
  return {
    ...view,
    // A random fleet is placed once the players are connected.
    mine: context.arrangesFleet ? { ...view.mine, fleet } : view.mine,
    theirs: { ...view.theirs, fleet: (view.ending && rivalFleet) ?? [] },
    failure: context.failure ?? view.failure,
    series: {
      games,
      results,
      rival: rivalLevel,
      arrangement,
      offers: snapshot.hasTag('offersRematch') ? context.offers : [],
      waitingHost: context.waitingHost,
      isJoiningAgain,
      scoreFrom: context.scoreFrom,
      addresses: results.length > 0 ? undefined : context.addresses,
      warning: context.warning,
      isAuto: context.myLevel !== null,
    },
  };
}
