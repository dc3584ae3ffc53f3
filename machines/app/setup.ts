import { assign, enqueueActions, fromCallback, raise, sendTo, setup, stopChild } from 'xstate';
import { otherPlayer, viewOf } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { peerMachine } from '../classic/machine.js';
import { clientMachine } from '../client/machine.js';
import { noTokens } from '../client/token-store.js';
import { as } from '../events.js';
import { NO_FLEET, type Failure } from '../failure.js';
import { arrangeMachine } from '../input/arrange.js';
import { inputMachine } from '../input/machine.js';
import type { Offer } from '../input/setup.js';
import { unprovided, type UdpService } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { computerMachine } from './computer.js';
import {
  canPlayAgain,
  classicWire,
  dealtFleet,
  freshSeed,
  keptComputerFleet,
  NEW_GAME,
  newSession,
  offersOf,
  planOf,
  refereedWire,
  rulesOf,
  seatKey,
  type AppContext,
  type AppEvent,
  type AppInput,
} from './context.js';
import { finderMachine, finderView } from './finder.js';
import { clientState, dueMoveIn, noGame, peerState, recordedGame } from './game-state.js';
import {
  isNewOpponent,
  isReuniting,
  nextMeeting,
  noticeAfter,
  promptFor,
  resultOf,
} from './games.js';
import { menuMachine, menuView } from './menu.js';
import { resumedPlan, type Plan, type Start } from './plan.js';
import { reviewMachine, type Exit } from './review.js';
import type {
  KeptGameService,
  PlausibilityService,
  ProgramService,
  ReferenceService,
  RefereeService,
} from './services.js';

/** How long the players of a game by broadcast try to meet again directly, before a new search. */
export const REUNION_MS = 5000;

/** Shorter than the reunion, so that an opponent who does not pause is still waiting. */
export const INTERVAL_MS = 3000;

/** After these the referee still holds the seat, so another run can take it up. */
const RESUMABLE = ['NO_INPUT', 'NO_FLEET', 'NO_ANSWER', 'NO_REFEREE', 'LOST'];
/** With these, a rematch fails because the opponent or the referee has gone. */
const NOBODY_THERE = ['REFUSED', 'NO_REFEREE', 'LOST'];

const noReference: ReferenceService = fromCallback(({ sendBack }) =>
  sendBack({ type: 'referenceShots', shots: null }),
);

function startingPlan({ start }: AppContext): Plan | undefined {
  return start.at === 'game' ? start.plan : undefined;
}

/** The id of the protocol chart that plays this session's games. */
function gameId(context: AppContext): 'peer' | 'client' {
  return refereedWire(context) ? 'client' : 'peer';
}

function failureIn(event: AppEvent): Failure | null {
  switch (event.type) {
    case 'xstate.done.actor.peer': {
      const { output } = event;
      return output.result === 'failed' ? { code: output.code, reason: output.reason } : null;
    }
    case 'xstate.done.actor.client':
    case 'xstate.done.actor.computer':
      return event.output;
    case 'xstate.done.actor.finder':
      return event.output.failure ?? null;
    case 'xstate.done.actor.arrange':
      return NO_FLEET;
    default:
      return as(event, 'failed').failure;
  }
}

function wantsShip(event: AppEvent): boolean {
  return as(event, 'moveDue').request?.wants === 'ship';
}

/** The vocabulary of the application's chart: its children, services, guards and actions. */
export const appSetup = setup({
  types: {} as { context: AppContext; events: AppEvent; input: AppInput; output: Failure | null },
  actors: {
    input: inputMachine,
    menu: menuMachine,
    finder: finderMachine,
    arrange: arrangeMachine,
    peer: peerMachine,
    client: clientMachine,
    computer: computerMachine,
    review: reviewMachine,
    udp: unprovided<UdpService>(),
    program: unprovided<ProgramService>(),
    referee: unprovided<RefereeService>(),
    tokenStore: noTokens,
    keptGame: unprovided<KeptGameService>(),
    plausibility: unprovided<PlausibilityService>(),
    reference: noReference,
    timekeeper,
  },
  delays: { reunionTime: REUNION_MS, intervalTime: INTERVAL_MS },
  guards: {
    startsAt: ({ context }, at: Start['at']) => context.start.at === at,
    seeksReferee: ({ context }) => {
      const wire = startingPlan(context)?.wire;
      return wire?.kind === 'refereed' && !wire.address && !wire.ownReferee;
    },
    hasChosen: ({ event }) => as(event, 'xstate.done.actor.menu').output !== null,
    hasFoundReferee: ({ event }) =>
      as(event, 'xstate.done.actor.finder').output.address !== undefined,
    exitsTo: ({ event }, exit: Exit) => as(event, 'xstate.done.actor.review').output === exit,
    // In a pipe nothing is offered after a game, so the menu comes back unasked.
    goesBackToMenu: ({ context }) =>
      context.returnsToMenu && (context.failure !== null || !context.isInteractive),

    hasOwnReferee: ({ context }) => refereedWire(context)?.ownReferee !== undefined,
    keepsSeat: ({ context }) => seatKey(context) !== null,
    isComputerFirst: ({ context }) => planOf(context).unfinished?.player === 2,
    isRefereed: ({ context }) => refereedWire(context) !== undefined,
    placesByHand: ({ context }) => planOf(context).placesByHand === true,
    isArranged: ({ event }) => Array.isArray(as(event, 'xstate.done.actor.arrange').output),
    hasLeftArranging: ({ event }) => as(event, 'xstate.done.actor.arrange').output === 'quit',

    opensToComputer: ({ context, event }) =>
      planOf(context).computer !== undefined &&
      context.game.phase !== 'hosting' &&
      as(event, 'xstate.snapshot.peer').snapshot.hasTag('hosting'),
    seatsUsBeforeComputer: ({ context, event }) =>
      planOf(context).computer !== undefined &&
      context.token === null &&
      Boolean(as(event, 'xstate.snapshot.client').snapshot.context.token),
    wantsReadyFleet: ({ context, event }) => {
      const { placesByHand, autopilot } = planOf(context);
      return wantsShip(event) && (context.fleet !== null || !(placesByHand || autopilot));
    },
    wantsArrangedFleet: ({ context, event }) =>
      wantsShip(event) && planOf(context).placesByHand === true && !hasOneShip(context.game.rules),
    isForAutopilot: ({ context, event }) => {
      const { placesByHand, autopilot } = planOf(context);
      return autopilot !== undefined && !(wantsShip(event) && placesByHand);
    },
    isOpponentSeated: ({ context }) =>
      !planOf(context).computer || context.computerSeats > context.results.length,
    isPlaying: ({ context }) => context.game.isPlaying,
    hasHumanOpponent: ({ context }) => !planOf(context).computer && !refereedWire(context)?.watches,
    isRefusal: ({ context }) => context.notice?.kind === 'refused',

    isReuniting: ({ context }) => isReuniting(context),
    isOurOwnFailure: ({ event }) => failureIn(event)?.code === 'NO_SHOT',
    hasResult: ({ context, event }) => context.game.ending !== null && failureIn(event) === null,
    isRematchOff: ({ context: { rematch, game }, event }) =>
      rematch !== null && !game.table?.turn && NOBODY_THERE.includes(failureIn(event)?.code ?? ''),
    hasGamesLeft: ({ context }) =>
      context.results.length < planOf(context).games && canPlayAgain(context),
    isWatchedByPlayer: ({ context }) => context.hasScreen && !planOf(context).autopilot,
    hasOffers: ({ context }) => offersOf(context).length > 0,
    chooses: ({ event }, offer: Offer) => as(event, 'choose').offer === offer,
  },
  actions: {
    showInput: assign(({ event }) => {
      const { snapshot } = as(event, 'xstate.snapshot.input');
      const [isTurning, isChatting] = [snapshot.hasTag('turning'), snapshot.hasTag('chatting')];
      return { input: { ...snapshot.context, isTurning, isChatting } };
    }),
    showMenu: assign(({ event }) => {
      const menu = menuView(as(event, 'xstate.snapshot.menu').snapshot);
      return menu ? { menu, plan: null, review: null, finder: null, returnsToMenu: true } : {};
    }),
    closeMenu: assign({ menu: null, failure: null }),
    showFinder: assign({
      finder: ({ event }) => finderView(as(event, 'xstate.snapshot.finder').snapshot),
    }),
    showReview: assign(({ event }) => {
      const { snapshot } = as(event, 'xstate.snapshot.review');
      return snapshot.hasTag('ready') ? { review: snapshot.context } : {};
    }),
    showArrangement: assign({
      arrangement: ({ event }) => as(event, 'xstate.snapshot.arrange').snapshot.context,
    }),
    closeArrangement: assign({ arrangement: null }),
    showNotice: assign({ notice: ({ event }) => as(event, 'notice').notice }),
    clearNotice: assign({ notice: null }),
    noteFailure: assign({ failure: ({ event }) => failureIn(event) }),
    forgetMenu: assign({ returnsToMenu: false }),
    quit: raise({ type: 'quit' }),

    takeChoice: assign({
      start: ({ event }) => required(as(event, 'xstate.done.actor.menu').output),
    }),
    takeGame: assign({
      start: ({ event }) => ({ at: 'review', games: [as(event, 'foundGame').game] }),
    }),
    takeUnfinished: assign({
      start: ({ event }) => ({ at: 'game', plan: resumedPlan(as(event, 'foundUnfinished').game) }),
    }),
    takeFoundReferee: assign(({ context, event }) => {
      const plan = required(startingPlan(context));
      const { address } = as(event, 'xstate.done.actor.finder').output;
      return { start: { at: 'game', plan: { ...plan, wire: { ...plan.wire, address } } } };
    }),

    openSession: enqueueActions(({ context, enqueue }) => {
      const plan = required(startingPlan(context));
      const session = newSession(plan, freshSeed(context));
      enqueue.assign({ ...session, ...NEW_GAME, finder: null });
      if (!plan.computer) return;
      const rules = rulesOf(plan);
      // What it has learned of the player is no use against an autopilot.
      const recalls = plan.autopilot ? undefined : rules;
      const program = { ...plan.computer, seed: session.seed, side: 'rival', recalls } as const;
      const input = { program, rules, unfinished: plan.unfinished };
      enqueue.spawnChild('computer', { id: 'computer', input });
    }),
    stopComputer: stopChild('computer'),
    takeOwnReferee: assign({ referee: ({ event }) => as(event, 'refereeOpened').address }),
    takeToken: assign({ token: ({ event }) => as(event, 'claimed').token }),
    takeComputerFleet: assign({ computerFleet: ({ event }) => as(event, 'computerPlaced').fleet }),
    countComputerSeat: assign({ computerSeats: ({ context }) => context.computerSeats + 1 }),
    seatComputer: sendTo('computer', ({ context }) => ({
      type: 'joinReferee',
      address: context.referee,
    })),
    inviteComputer: sendTo('computer', ({ context }) => ({
      type: 'joinPeer',
      address: context.game.address,
    })),

    prepareGame: enqueueActions(({ context, enqueue }) => {
      const { plan, round, offer, game } = context;
      const next = { round: round + 1, rematch: offer, offer: null, lastGame: game };
      enqueue.assign({ ...NEW_GAME, ...next, game: noGame(rulesOf(required(plan))) });
      // Through a referee, the computer has placed for this game already.
      if (!refereedWire(context)) enqueue.assign({ computerFleet: keptComputerFleet(plan) });
      enqueue.sendTo('input', { type: 'newGame' });
    }),
    overhear: enqueueActions(({ context, enqueue }) => {
      const { meeting } = classicWire(context);
      if (meeting.by === 'search') enqueue.spawnChild('udp', { id: 'udp', input: meeting });
    }),
    stopOverhearing: stopChild('udp'),
    noteHost: assign({ waitingHost: ({ event }) => as(event, 'NEW PLAYER').host }),
    takeArrangedFleet: assign({
      fleet: ({ event }) => as(event, 'xstate.done.actor.arrange').output as Fleet,
    }),

    followGame: enqueueActions(({ context, event, enqueue }) => {
      const report = as(event, 'xstate.snapshot.peer', 'xstate.snapshot.client');
      const game =
        report.type === 'xstate.snapshot.peer'
          ? peerState(report.snapshot)
          : clientState(report.snapshot);
      const due = dueMoveIn(report.snapshot);
      // The keys also follow the grid's size, and wait for the game to begin.
      const dueMove = `${due?.id} ${game.rules.name} ${game.isPlaying}`;
      enqueue.assign({ game, dueMove, notice: noticeAfter(context, game) });
      if (dueMove !== context.dueMove)
        enqueue.raise({ type: 'moveDue', request: due?.request ?? null });
    }),
    followPeer: enqueueActions(({ context, event, enqueue }) => {
      const next = peerState(as(event, 'xstate.snapshot.peer').snapshot);
      const { shots } = next.theirs;
      if (isNewOpponent(context, next)) enqueue.assign({ scoreFrom: context.results.length });
      if (next.phase === 'hosting') enqueue.assign({ meeting: { by: 'host', ...next.address } });
      if (shots.length > context.game.theirs.shots.length && !planOf(context).computer)
        enqueue.sendTo('plausibility', { type: 'check', shots });
    }),
    followSeat: enqueueActions(({ context, event, enqueue }) => {
      const { offer, token = null } = as(event, 'xstate.snapshot.client').snapshot.context;
      enqueue.assign({ offer, token });
      if (token !== context.token) enqueue.sendTo('tokenStore', { type: 'keep', token });
    }),
    noteImplausible: assign({ isImplausible: true }),
    searchAnew: assign({ meeting: ({ context }) => classicWire(context).meeting }),

    placeFleet: sendTo(
      ({ context }) => gameId(context),
      ({ context }) => {
        const { unfinished } = planOf(context);
        const kept = unfinished?.game.fleets[unfinished.player];
        return { type: 'place', fleet: context.fleet ?? kept ?? dealtFleet(context) };
      },
    ),
    askAutopilot: sendTo('autopilot', ({ event }) => ({
      ...as(event, 'moveDue'),
      type: 'request',
    })),
    promptPlayer: sendTo('input', ({ context, event }) => ({
      type: 'prompt',
      prompt: promptFor(context, as(event, 'moveDue').request),
    })),
    freeKeys: sendTo('input', ({ context }) => ({
      type: 'prompt',
      prompt: promptFor(context, null),
    })),
    releaseKeys: sendTo('input', ({ context }) => ({
      type: 'prompt',
      prompt: { wants: 'nothing', rules: context.game.rules },
    })),
    cancelAutopilot: sendTo('autopilot', { type: 'request', request: null }),
    tellGame: sendTo(
      ({ context }) => gameId(context),
      ({ event }) => event,
    ),
    resign: sendTo('client', { type: 'resign' }),
    closeChat: sendTo('input', { type: 'closeChat' }),
    abandonFleet: sendTo('client', { type: 'giveUp', ...NO_FLEET }),

    closeGame: enqueueActions(({ context, event, enqueue }) => {
      const { game, computerFleet } = context;
      const failure = event.type === 'quit' || event.type === 'resign' ? null : failureIn(event);
      const phase = failure ? 'failed' : game.ending ? 'over' : 'left';
      enqueue.assign({ failure, game: game.isPlaying ? { ...game, phase, failure } : game });
      if (!RESUMABLE.includes(failure?.code ?? ''))
        enqueue.sendTo('tokenStore', { type: 'keep', token: null });
      if (!game.ending) return;
      enqueue.sendTo('autopilot', { type: 'learn', view: game });
      if (!planOf(context).computer || game.table) return;
      const whole = recordedGame(game, computerFleet).game;
      enqueue.sendTo('computer', { type: 'learn', view: viewOf(whole, otherPlayer(game.player)) });
    }),
    keepScore: assign(({ context, event }) => {
      const result = resultOf(context, event.type === 'referenceShots' ? event.shots : null);
      const { address, player, table } = context.game;
      return {
        result,
        results: [...context.results, result],
        plan: { ...planOf(context), unfinished: undefined },
        token: null,
        opponent: { ...address, myPlayer: player },
        meeting: table ? null : nextMeeting(context),
      };
    }),
    noteNoRematch: enqueueActions(({ context, enqueue }) => {
      const notice = { kind: 'noRematch' } as const;
      enqueue.assign({ game: required(context.lastGame), notice, offer: null, token: null });
      enqueue.sendTo('tokenStore', { type: 'keep', token: null });
    }),
    makeOffers: enqueueActions(({ context, enqueue }) => {
      const offers = offersOf(context);
      const prompt = { wants: 'choice', rules: context.game.rules, offers } as const;
      enqueue.assign({ offers, review: null });
      enqueue.sendTo('input', { type: 'prompt', prompt });
    }),
    withdrawOffers: assign({ offers: [] }),
  },
});
