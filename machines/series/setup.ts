import { assign, fromCallback, setup, spawnChild, stopChild } from 'xstate';
import type { DoneActorEvent, SnapshotFrom } from 'xstate';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { fleetFor, STRATEGIES, type Level } from '../../game/strategies/levels.js';
import { playOut } from '../../game/strategies/strategy.js';
import type { ClassicInput, ClassicOutput } from '../classic/context.js';
import { classicMachine, classicView } from '../classic/machine.js';
import { as } from '../events.js';
import { failure, type Failure } from '../failure.js';
import { NEW_HELM, newPlayer } from '../player/context.js';
import { playerView, type Arrangement, type GameResult, type View } from '../player/view.js';
import { unprovided, type CaptainService, type Order, type Service } from '../services.js';
import { arrangeMachine } from './arrange.js';

/** What one seed is used for. Each use has its own stream, so that none disturbs another. */
export const SEED_USES = {
  myFleet: 1,
  rivalFleet: 2,
  myShots: 3,
  rivalShots: 4,
  shuffles: 5,
  par: 6,
};

export interface SeriesInput {
  readonly rules: Rules;
  readonly game: Omit<ClassicInput, 'fleet' | 'joinPatienceMs'>;
  /** Every fleet of the series is drawn from this. */
  readonly seed: number;
  readonly games: number;
  /** The level that places my fleet when the computer plays my side. */
  readonly myLevel: Level | null;
  /** The level of the opponent in a solo game. */
  readonly rivalLevel: Level | null;
  readonly arrangesFleet: boolean;
  readonly offersRematch: boolean;
}

export interface SeriesContext extends SeriesInput {
  readonly results: readonly GameResult[];
  readonly fleet: Fleet;
  readonly rivalFleet: Fleet | null;
  readonly arrangement: Arrangement | null;
  /** The latest of the running game, or the last of the one that ended. */
  readonly view: View;
  readonly failure: Failure | null;
}

type SeriesEvent =
  | Order
  | { readonly type: 'par'; readonly hardShots: number | null }
  | { readonly type: 'xstate.snapshot.arrange'; readonly snapshot: { context: Arrangement } }
  | {
      readonly type: 'xstate.snapshot.game';
      readonly snapshot: SnapshotFrom<typeof classicMachine>;
    }
  | (DoneActorEvent<Fleet | null> & { readonly type: 'xstate.done.actor.arrange' })
  | (DoneActorEvent<ClassicOutput> & { readonly type: 'xstate.done.actor.game' });

export function seedsFor({ seed, results }: SeriesContext, use: keyof typeof SEED_USES): number[] {
  return [seed, SEED_USES[use], results.length];
}

/** Empty grids. Hints and `quiet` last from game to game. */
export function blankView({ rules, game }: SeriesInput, { showsHints, isQuiet } = NEW_HELM): View {
  const context = newPlayer(rules, { ...NEW_HELM, showsHints, isQuiet });
  return playerView(context, [], game.meeting);
}

/** Lets `hard` play a whole game against the computer's fleet, if there is one. */
const par: Service<{ rules: Rules; fleet: Fleet | null; seeds: number[] }> = fromCallback(
  ({ input: { rules, fleet, seeds }, sendBack }) => {
    const shots = fleet && playOut(rules, STRATEGIES.hard, fleet, seededRandom(...seeds));
    sendBack({ type: 'par', hardShots: shots && shots.length });
  },
);

const says = (event: SeriesEvent, letters: string): boolean =>
  letters.includes(as(event, 'character').text.toLowerCase());

export const seriesSetup = setup({
  types: {} as {
    context: SeriesContext;
    events: SeriesEvent;
    input: SeriesInput;
    output: Failure | null;
    tags: 'offersRematch';
  },
  actors: {
    captain: unprovided<CaptainService>(),
    arrange: arrangeMachine,
    game: classicMachine,
    rival: classicMachine,
    par,
  },
  guards: {
    arrangesFleet: ({ context }) => context.arrangesFleet,
    rivalCanJoin: ({ context, event }) =>
      context.rivalFleet !== null &&
      context.view.phase === 'openingPort' &&
      as(event, 'xstate.snapshot.game').snapshot.hasTag('hosting'),
    hasFleet: ({ event }) => as(event, 'xstate.done.actor.arrange').output !== null,
    hasFailed: ({ event }) => as(event, 'xstate.done.actor.game').output.result === 'failed',
    hasGamesLeft: ({ context }) => context.results.length + 1 < context.games,
    offersRematch: ({ context }) => context.offersRematch,
    saysYes: ({ event }) => says(event, 'yr'),
    saysNo: ({ event }) => says(event, 'nq'),
  },
  actions: {
    drawFleets: assign(({ context }) => {
      const { myLevel, rivalLevel, view } = context;
      const draw = (level: Level, use: keyof typeof SEED_USES): Fleet =>
        fleetFor(context.rules, level, seededRandom(...seedsFor(context, use)));
      return {
        // A person's fleet is uniform, like that of every level but `hard`.
        fleet: draw(myLevel ?? 'easy', 'myFleet'),
        rivalFleet: rivalLevel && draw(rivalLevel, 'rivalFleet'),
        view: blankView(context, view.helm),
      };
    }),
    showArrangement: assign({
      arrangement: ({ event }) => as(event, 'xstate.snapshot.arrange').snapshot.context,
    }),
    takeFleet: assign(({ event }) => ({
      fleet: required(as(event, 'xstate.done.actor.arrange').output),
      arrangement: null,
    })),
    showGame: assign(({ context: { game }, event }) => {
      const view = classicView(as(event, 'xstate.snapshot.game').snapshot);
      if (view.phase !== 'hosting') return { view };
      // `host 0` takes any free port, and the opponent knows only that one.
      return { view, game: { ...game, meeting: { ...game.meeting, ...view.address } } };
    }),
    startRival: spawnChild('rival', {
      id: 'rival',
      input: ({ context: { rules, game, rivalFleet } }) => ({
        rules,
        meeting: { ...game.meeting, by: 'join' as const },
        fleet: required(rivalFleet),
      }),
    }),
    stopRival: stopChild('rival'),
    keepScore: assign(({ context: { results, view }, event }) => {
      const [won, shots] = [view.ending?.winner === view.player, view.theirs.shots.length];
      return { results: [...results, { won, shots, hardShots: as(event, 'par').hardShots }] };
    }),
    noteNoFleet: assign({
      failure: failure('NO_FLEET', 'The input ended before the fleet was arranged.'),
    }),
    noteFailure: assign(({ event }) => {
      const { code, reason } = as(event, 'xstate.done.actor.game').output as Failure;
      return { failure: { code, reason } };
    }),
  },
});
