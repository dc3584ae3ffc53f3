import {
  assign,
  enqueueActions,
  fromCallback,
  setup,
  spawnChild,
  stopChild,
  type DoneActorEvent,
  type SnapshotFrom,
} from 'xstate';
import type { Player } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { fleetFor, STRATEGIES, type Level } from '../../game/strategies/levels.js';
import { playOut } from '../../game/strategies/strategy.js';
import type { ClassicOutput, Meeting, PeerInput } from '../classic/context.js';
import { classicMachine, classicView } from '../classic/machine.js';
import { as } from '../events.js';
import { NO_FLEET, QUIT, type Failure } from '../failure.js';
import { NEW_HELM, newPlayer } from '../player/context.js';
import { chosenOffer } from '../player/offers.js';
import {
  playerView,
  type Arrangement,
  type GameResult,
  type Offer,
  type View,
} from '../player/view.js';
import {
  EVERY_ADDRESS,
  unprovided,
  type CaptainService,
  type Endpoint,
  type Order,
  type Service,
  type UdpEvent,
  type UdpService,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { arrangeMachine, type Arranged } from '../player/arrange.js';

/** How long the players of a game by broadcast try to meet again directly, before a new search. */
export const REUNION_MS = 5000;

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
  readonly game: Omit<PeerInput, 'fleet' | 'joinPatienceMs'>;
  /** For the screen: where a host can be reached, and what is wrong with a search's address. */
  readonly addresses?: readonly string[];
  readonly warning?: string;
  /** Every fleet of the series is drawn from this. */
  readonly seed: number;
  readonly games: number;
  /** Where a program plays my side: the level that places my fleet, unless its captain does. */
  readonly myLevel: Level | 'captain' | null;
  /** The level of the opponent in a solo game. */
  readonly rivalLevel: Level | null;
  readonly arrangesFleet: boolean;
  readonly offers: readonly Offer[];
}

export interface SeriesContext extends SeriesInput {
  readonly results: readonly GameResult[];
  /** The score counts the results from this one on, which were against the present opponent. */
  readonly scoreFrom: number;
  /** The last game's opponent, with Player 1's port. */
  readonly opponent: (Endpoint & { readonly myPlayer: Player }) | null;
  /** After a game by broadcast, how far the two have come in meeting again directly. */
  readonly reunion: 'trying' | 'overdue' | null;
  /** Counts the fleets that have been drawn, and so tells one game from the next. */
  readonly round: number;
  readonly fleet: Fleet;
  readonly waitingHost: string | null;
  /** What the player chose after the last game. */
  readonly choice?: Offer | 'quit';
  readonly rivalFleet: Fleet | null;
  readonly arrangement: Arrangement | null;
  /** The latest of the running game, or the last of the one that ended. */
  readonly view: View;
  readonly failure: Failure | null;
}

type SeriesEvent =
  | Order
  | UdpEvent
  | { readonly type: 'par'; readonly hardShots: number | null }
  | { readonly type: 'xstate.snapshot.arrange'; readonly snapshot: { context: Arrangement } }
  | {
      readonly type: 'xstate.snapshot.game';
      readonly snapshot: SnapshotFrom<typeof classicMachine>;
    }
  | (DoneActorEvent<Arranged> & { readonly type: 'xstate.done.actor.arrange' })
  | (DoneActorEvent<ClassicOutput> & { readonly type: 'xstate.done.actor.game' });

export function seedsFor({ seed, results }: SeriesContext, use: keyof typeof SEED_USES): number[] {
  return [seed, SEED_USES[use], results.length];
}

/** To meet again with no announcement, Player 1 reopens its port and Player 2 dials it. */
export function meetingOf({ game, opponent, reunion }: SeriesContext): Meeting {
  if (!reunion) return game.meeting;
  const { host, port, myPlayer } = required(opponent);
  return myPlayer === 1 ? { by: 'host', host: EVERY_ADDRESS, port } : { by: 'join', host, port };
}

/** One machine may run several clients, so after a new search its address alone proves nothing. */
function isNewOpponent(context: SeriesContext, { address, player }: View): boolean {
  const { opponent } = context;
  if (!opponent) return false;
  const isSamePort = player === 2 && opponent.myPlayer === 2 && address.port === opponent.port;
  return address.host !== opponent.host || (meetingOf(context).by === 'search' && !isSamePort);
}

function hasBegun({ mine, theirs }: View): boolean {
  return mine.shots.length + theirs.shots.length > 0;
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
    udp: unprovided<UdpService>(),
    game: classicMachine,
    rival: classicMachine,
    par,
    timekeeper,
  },
  delays: { reunionTime: REUNION_MS },
  guards: {
    isReuniting: ({ context }) => context.reunion !== null && !hasBegun(context.view),
    isOverdue: ({ context }) => context.reunion === 'overdue' && !context.view.isPlaying,
    arrangesFleet: ({ context }) => context.arrangesFleet,
    rivalCanJoin: ({ context, event }) =>
      context.rivalFleet !== null &&
      context.view.phase === 'openingPort' &&
      as(event, 'xstate.snapshot.game').snapshot.hasTag('hosting'),
    hasFleet: ({ event }) => Array.isArray(as(event, 'xstate.done.actor.arrange').output),
    hasLeft: ({ event }) => as(event, 'xstate.done.actor.arrange').output === 'quit',
    hasFailed: ({ event }) => as(event, 'xstate.done.actor.game').output.result === 'failed',
    isNotOurFailure: ({ event }) =>
      (as(event, 'xstate.done.actor.game').output as Failure).code !== 'NO_SHOT',
    hasGamesLeft: ({ context }) => context.results.length + 1 < context.games,
    hasQuit: ({ event }) =>
      (as(event, 'xstate.done.actor.game').output as Failure).code === QUIT.code,
    hasOffers: ({ context }) => context.offers.length > 0,
    wantsRematch: ({ context, event }) => chosenOffer(event, context.offers) === 'rematch',
    makesChoice: ({ context, event }) => chosenOffer(event, context.offers) !== undefined,
  },
  actions: {
    drawFleets: assign(({ context }) => {
      const { myLevel, rivalLevel, view } = context;
      const draw = (level: Level, use: keyof typeof SEED_USES): Fleet =>
        fleetFor(context.rules, level, seededRandom(...seedsFor(context, use)));
      return {
        // A person's fleet is uniform, like that of every level but `hard`.
        fleet: draw(myLevel && myLevel !== 'captain' ? myLevel : 'easy', 'myFleet'),
        round: context.round + 1,
        waitingHost: null,
        rivalFleet: rivalLevel && draw(rivalLevel, 'rivalFleet'),
        view: blankView(context, view.helm),
      };
    }),
    overhear: enqueueActions(({ context: { game }, enqueue }) => {
      if (game.meeting.by === 'search')
        enqueue.spawnChild('udp', { id: 'udp', input: game.meeting });
    }),
    stopOverhearing: stopChild('udp'),
    noteHost: assign({ waitingHost: ({ event }) => as(event, 'NEW PLAYER').host }),
    noteChoice: assign({ choice: ({ context, event }) => chosenOffer(event, context.offers) }),
    /** Provided where a program plays my side, and learns from each game. */
    debrief: () => undefined,
    showArrangement: assign({
      arrangement: ({ event }) => as(event, 'xstate.snapshot.arrange').snapshot.context,
    }),
    takeFleet: assign(({ event }) => ({
      fleet: as(event, 'xstate.done.actor.arrange').output as Fleet,
      arrangement: null,
    })),
    showGame: assign(({ context, event }) => {
      const view = classicView(as(event, 'xstate.snapshot.game').snapshot);
      const { game, results } = context;
      // Until a shot is answered, it may be a stranger.
      if (hasBegun(view) && isNewOpponent(context, view))
        return { view, scoreFrom: results.length };
      if (view.phase !== 'hosting' || game.meeting.by !== 'host') return { view };
      // `host` may take any free port, and the opponent knows only that one.
      return {
        view,
        game: { ...game, takesAnyPort: false, meeting: { ...game.meeting, ...view.address } },
      };
    }),
    noteOverdue: assign({ reunion: 'overdue' }),
    searchAnew: assign({ reunion: null }),
    startRival: spawnChild('rival', {
      id: 'rival',
      input: ({ context: { rules, game, rivalFleet } }) => ({
        rules,
        meeting: { ...game.meeting, by: 'join' as const },
        fleet: required(rivalFleet),
      }),
    }),
    stopRival: stopChild('rival'),
    keepScore: assign(({ context: { results, view, game }, event }) => {
      const [won, shots] = [view.ending?.winner === view.player, view.theirs.shots.length];
      const marks = {
        ...(view.isImplausible && { isDoubted: true }),
        ...(view.ending?.cause && { hasResigned: true }),
      };
      return {
        results: [...results, { won, shots, hardShots: as(event, 'par').hardShots, ...marks }],
        opponent: { ...view.address, myPlayer: view.player },
        reunion: game.meeting.by === 'search' ? 'trying' : null,
      };
    }),
    noteNoFleet: assign({ failure: NO_FLEET }),
    noteFailure: assign(({ event }) => {
      const { code, reason } = as(event, 'xstate.done.actor.game').output as Failure;
      return { failure: { code, reason } };
    }),
  },
});
