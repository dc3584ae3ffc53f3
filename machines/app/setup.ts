import {
  assign,
  enqueueActions,
  fromCallback,
  raise,
  sendTo,
  setup,
  spawnChild,
  stopChild,
} from 'xstate';
import { otherPlayer, viewOf } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { peerMachine } from '../classic/machine.js';
import { clientMachine } from '../client/machine.js';
import { memberMachine } from '../client/member.js';
import { noTokens } from '../client/token-store.js';
import { as } from '../events.js';
import { NO_FLEET, type Failure } from '../failure.js';
import { arrangeMachine } from '../input/arrange.js';
import { loungeInputMachine } from '../input/lounge.js';
import { inputMachine } from '../input/machine.js';
import type { Offer } from '../input/setup.js';
import type { Notice } from '../player/context.js';
import { unprovided, type Endpoint, type Service, type UdpService } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { computerMachine } from './computer.js';
import {
  canPlayAgain,
  classicWire,
  dealtFleet,
  entersLounge,
  followsSettings,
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
import {
  clientState,
  dueMoveIn,
  hasNamedCell,
  isInOwnGame,
  noGame,
  peerState,
  recordedGame,
} from './game-state.js';
import {
  gameToReview,
  hasChatAfterGame,
  isNewOpponent,
  isReuniting,
  keyOf,
  nextMeeting,
  noticeAfter,
  promptFor,
  resultOf,
} from './games.js';
import { menuMachine, menuView } from './menu.js';
import { resumedPlan, withWire, type Plan, type RefereedWire, type Start } from './plan.js';
import { reviewMachine, type Exit } from './review.js';
import type {
  KeptGameService,
  KeptGameStart,
  PlausibilityService,
  ProgramService,
  ReferenceService,
  RefereeService,
  ServerService,
} from './services.js';
import {
  hasFleetBehind,
  hasLevelsBehind,
  isRefusal,
  leavingCost,
  mayBeAtStake,
  resignsAnyTime,
  waysOf,
  stepsStraightBack,
} from './ways.js';
import { withAsides } from './lounge/context.js';
import { isAgainstPerson, wouldResign } from './lounge/visit.js';

/** How long the players of a game by broadcast try to meet again directly, before a new search. */
export const REUNION_MS = 5000;

/** Shorter than the reunion, so that an opponent who does not pause is still waiting. */
export const INTERVAL_MS = 3000;

/** How long the question after a game waits for what `adaptive` has learned. */
export const LESSON_MS = 5000;

/** After these the referee still holds the seat, so another run can take it up. */
const RESUMABLE = ['NO_INPUT', 'NO_FLEET', 'NO_ANSWER', 'NO_REFEREE', 'LOST'];
/** With these, a rematch fails because the opponent or the referee has gone. */
const NOBODY_THERE = ['REFUSED', 'NO_REFEREE', 'LOST'];

const AUTOPILOT_FIRES: Notice = {
  kind: 'refused',
  reason: 'The computer plays your side, so nothing was fired.',
};

const noReference: ReferenceService = fromCallback(({ sendBack }) =>
  sendBack({ type: 'referenceShots', shots: null }),
);

export function startingPlan({ start }: AppContext): Plan | undefined {
  return 'plan' in start ? start.plan : undefined;
}

function startAt(context: AppContext, address: Endpoint | undefined, wire = {}): Start {
  return {
    ...context.start,
    plan: withWire(required(startingPlan(context)), { address, ...wire }),
  } as Start;
}

/** Whether hints are on show in a game of the player's own that has not noted them yet. */
function isFirstHint({ plan, game, hasUsedHints }: AppContext, areShown: boolean): boolean {
  const isOwnGame = isInOwnGame(game) && !plan?.autopilot;
  return areShown && isOwnGame && !hasUsedHints;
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
    case 'xstate.done.actor.member':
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

/** A game that is carried on has its fleet already. */
function placesByHand(context: AppContext): boolean {
  const plan = planOf(context);
  return plan.placesByHand === true && !plan.unfinished;
}

/** The commands have the mini ship placed as the mini game's own program does. */
function arrangesFleet(context: AppContext): boolean {
  const dealsShip = context.hasScreen ? followsSettings(context) : context.returnsToMenu;
  const isArranged = dealsShip || !hasOneShip(context.game.rules);
  return placesByHand(context) && isArranged && context.fleet === null;
}

function wantsShip(event: AppEvent): boolean {
  return as(event, 'moveDue').request?.wants === 'ship';
}

/** The vocabulary of the application's chart. lounge/setup.ts adds the guards and actions for a lounge. */
export const baseSetup = setup({
  types: {} as { context: AppContext; events: AppEvent; input: AppInput; output: Failure | null },
  actors: {
    input: inputMachine,
    menu: menuMachine,
    finder: finderMachine,
    arrange: arrangeMachine,
    peer: peerMachine,
    client: clientMachine,
    member: memberMachine,
    loungeInput: loungeInputMachine,
    browser: unprovided<Service>(),
    server: unprovided<ServerService>(),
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
  delays: { reunionTime: REUNION_MS, intervalTime: INTERVAL_MS, lessonTime: LESSON_MS },
  guards: {
    startsAt: ({ context }, at: Start['at']) => context.start.at === at,
    seeksReferee: ({ context }) => {
      const wire = startingPlan(context)?.wire;
      return wire?.kind === 'refereed' && !wire.address && !wire.ownReferee;
    },
    needsServer: ({ context }) => {
      const wire = startingPlan(context)?.wire;
      const seeks = context.start.at === 'lounge' && context.start.seeks === true;
      return wire?.kind === 'refereed' && wire.server !== undefined && !wire.address && !seeks;
    },
    hasScreen: ({ context }) => context.hasScreen,
    hasChosen: ({ event }) => as(event, 'xstate.done.actor.menu').output !== null,
    hasFoundReferee: ({ event }) =>
      as(event, 'xstate.done.actor.finder').output.address !== undefined,
    exitsTo: ({ event }, exit: Exit) => as(event, 'xstate.done.actor.review').output === exit,
    // In a pipe nothing is offered after a game, so the menu comes back unasked.
    goesBackToMenu: ({ context }) =>
      context.returnsToMenu &&
      (context.start.at === 'menu' || context.failure !== null || !context.isInteractive),

    hasNamedCell: ({ context }) => hasNamedCell(context.game),
    stepsStraightBack: ({ context }) => stepsStraightBack(context),
    wantsMenu: ({ event }) => as(event, 'leave').wantsMenu === true,
    hasFleetBehind: ({ context }) => hasFleetBehind(context),
    hasLevelsBehind: ({ context }) => hasLevelsBehind(context),
    isGameOver: ({ context }) => context.game.ending !== null,
    hasWayOut: ({ context }) => waysOf(context).length > 1,
    leavesByResigning: ({ context }) => leavingCost(context) === 'resigns',
    hasNothingToResign: ({ context }) => !mayBeAtStake(context) && !resignsAnyTime(context),
    awaitsLesson: ({ context }) => {
      const { computer, autopilot } = planOf(context);
      return computer?.level === 'adaptive' && !autopilot && context.lesson === undefined;
    },
    isLeaving: ({ context }) => context.isLeaving,
    needsConfirming: ({ context, event }) => {
      const { autopilot, hasMiniGrids } = planOf(context);
      const isAsked = as(event, 'interrupt').isKey === true && !autopilot && !hasMiniGrids;
      return wouldResign(context) && isAsked && !context.input.isConfirming;
    },

    hasOwnReferee: ({ context }) => refereedWire(context)?.ownReferee !== undefined,
    keepsSeat: ({ context }) => seatKey(context) !== null,
    isComputerFirst: ({ context }) => planOf(context).unfinished?.player === 2,
    isRefereed: ({ context }) => refereedWire(context) !== undefined,
    arrangesFleet: ({ context }) => arrangesFleet(context),
    // A person's rematch at a referee would lapse meanwhile.
    choosesUntimedRematch: ({ context, event }) =>
      as(event, 'choose').offer === 'rematch' &&
      !(refereedWire(context) && isAgainstPerson(context)),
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
      const { autopilot, unfinished } = planOf(context);
      const isChosen = placesByHand(context) || (autopilot && !unfinished);
      return wantsShip(event) && (context.fleet !== null || !isChosen);
    },
    wantsArrangedFleet: ({ context, event }) => wantsShip(event) && arrangesFleet(context),
    isForAutopilot: ({ context, event }) =>
      planOf(context).autopilot !== undefined && !(wantsShip(event) && placesByHand(context)),
    wantsHalfNamedSalvo: ({ context, event }) =>
      as(event, 'moveDue').request?.wants === 'shot' &&
      context.halfNamed?.key === keyOf(context) &&
      context.halfNamed.moves === context.game.moves.length,
    isOpponentSeated: ({ context }) =>
      !planOf(context).computer || context.computerSeats > context.results.length,
    isPlaying: ({ context }) => context.game.isPlaying,
    hasHumanOpponent: ({ context }) => isAgainstPerson(context),
    isRefusal: ({ context }) => isRefusal(context.notice),

    isReuniting: ({ context }) => isReuniting(context),
    isOurOwnFailure: ({ event }) => failureIn(event)?.code === 'NO_SHOT',
    isWorthShowing: ({ context }) =>
      context.hasScreen && context.returnsToMenu && context.game.moves.length > 0,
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
    showInput: enqueueActions(({ context, event, enqueue }) => {
      const { snapshot } = as(event, 'xstate.snapshot.input');
      const { showsHints, question } = snapshot.context;
      enqueue.assign({
        input: {
          ...snapshot.context,
          isChatting: snapshot.hasTag('chatting'),
          isConfirming: snapshot.hasTag('confirming'),
          isChoosingWay: snapshot.hasTag('choosingWay'),
        },
      });
      const hasAsked = question !== context.input.question && question?.kind === 'hint';
      if (isFirstHint(context, showsHints || hasAsked)) enqueue.raise({ type: 'hintsUsed' });
    }),
    showMenu: assign(({ context, event }) => {
      const menu = menuView(as(event, 'xstate.snapshot.menu').snapshot);
      if (!menu) return {};
      const { settings } = menu;
      // The first page says why the last choice failed, until another page is opened.
      const failure = menu.page === 'main' ? context.failure : null;
      const closed = { plan: null, review: null, finder: null, failure };
      return { ...closed, menu, settings, isQuiet: settings.quiet, returnsToMenu: true };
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
    closeArrangement: assign({ arrangement: null, halfArranged: null, waitingHost: null }),
    showNotice: assign(({ context, event }) => {
      const { notice } = as(event, 'notice');
      const isNeverOurTurn = notice.kind === 'notYourTurn' && planOf(context).autopilot;
      return { notice: isNeverOurTurn ? AUTOPILOT_FIRES : notice };
    }),
    clearNotice: assign({ notice: null }),
    noteFailure: assign({ failure: ({ event }) => failureIn(event) }),
    noteInterrupt: assign({ returnsToMenu: false, wasInterrupted: true }),
    openMenuNext: assign({ start: { at: 'menu' }, returnsToMenu: true }),
    openLevelsNext: assign({ start: { at: 'menu', page: 'levels' } }),
    quit: raise({ type: 'quit' }),

    takeChoice: assign(({ context: { settings, isInteractive }, event }) => {
      const start = required(as(event, 'xstate.done.actor.menu').output);
      if (!('plan' in start)) return { start };
      const { computer } = start.plan;
      const choice = computer && { rules: rulesOf(start.plan).name, level: computer.level };
      return {
        // A script's lines are shots.
        start: { ...start, plan: { ...start.plan, placesByHand: isInteractive } },
        settings: { ...settings, ...choice },
      };
    }),
    toggleQuiet: enqueueActions(({ context, enqueue }) => {
      const isQuiet = !context.isQuiet;
      enqueue.assign({ isQuiet });
      if (followsSettings(context))
        enqueue.assign({ settings: { ...context.settings, quiet: isQuiet } });
      enqueue.raise({ type: 'reply', reply: { kind: 'quiet', isQuiet } });
    }),
    takeGame: assign({
      start: ({ context, event }) => ({
        at: 'review',
        games: [as(event, 'foundGame').game],
        id: (context.start as KeptGameStart).id,
      }),
    }),
    takeUnfinished: assign({
      start: ({ context, event }) => {
        const plan = resumedPlan(as(event, 'foundUnfinished').game);
        return { at: 'game', plan: { ...plan, placesByHand: context.isInteractive } };
      },
    }),
    takeFoundReferee: assign({
      start: ({ context, event }) =>
        startAt(context, as(event, 'xstate.done.actor.finder').output.address),
    }),
    startServer: spawnChild('server', {
      id: 'server',
      input: ({ context }) =>
        required((required(startingPlan(context)).wire as RefereedWire).server),
    }),
    stopServer: stopChild('server'),
    takeServer: assign(({ context, event }) => {
      const { address, door, wire } = as(event, 'refereeOpened');
      return { start: startAt(context, address, wire), door };
    }),

    openSession: enqueueActions(({ context, enqueue }) => {
      const plan = required(startingPlan(context));
      const session = newSession(plan, freshSeed(context));
      enqueue.assign({
        ...session,
        ...NEW_GAME,
        finder: null,
        review: null,
        reply: null,
        session: context.session + 1,
      });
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
    takeToken: assign(({ context, event }) => {
      const { ticket, isEarlierSeat } = required(refereedWire(context));
      if (ticket) return { token: isEarlierSeat ? ticket : null };
      return { token: as(event, 'claimed').token };
    }),
    takeComputerFleet: assign({ computerFleet: ({ event }) => as(event, 'computerPlaced').fleet }),
    takeLesson: assign({ lesson: ({ event }) => as(event, 'learned').lesson }),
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
      const { unfinished, breaksIn } = required(plan);
      const hasUsedHints = unfinished?.hints?.includes(unfinished.player) === true;
      enqueue.assign({ ...NEW_GAME, ...next, hasUsedHints, game: noGame(rulesOf(required(plan))) });
      // Through a referee, the computer has placed for this game already.
      if (!refereedWire(context)) enqueue.assign({ computerFleet: keptComputerFleet(plan) });
      enqueue.sendTo('input', { type: 'newGame', breaksIn });
    }),
    overhear: enqueueActions(({ context, enqueue }) => {
      const { wire } = planOf(context);
      if (wire.kind === 'classic' && wire.meeting.by === 'search')
        enqueue.spawnChild('udp', { id: 'udp', input: wire.meeting });
    }),
    stopOverhearing: stopChild('udp'),
    noteHost: assign({ waitingHost: ({ event }) => as(event, 'NEW PLAYER').host }),
    takeArrangedFleet: assign({
      fleet: ({ event }) => as(event, 'xstate.done.actor.arrange').output as Fleet,
    }),
    reopenFleet: assign(({ context: { game, fleet } }) => ({
      ...NEW_GAME,
      game: noGame(game.rules),
      halfArranged: { rules: game.rules.name, fleet: required(fleet) },
      fleet: null,
    })),

    followGame: enqueueActions(({ context, event, enqueue }) => {
      const report = as(event, 'xstate.snapshot.peer', 'xstate.snapshot.client');
      const game =
        report.type === 'xstate.snapshot.peer'
          ? peerState(report.snapshot)
          : clientState(report.snapshot);
      const due = dueMoveIn(report.snapshot);
      // The keys also follow the grid's size, and wait for the game to begin.
      const dueMove = `${due?.id} ${game.rules.name} ${game.isPlaying}`;
      const asides = withAsides(context.asides, game.table?.chat, context.game.table?.chat);
      enqueue.assign({ game, dueMove, asides, notice: noticeAfter(context, game) });
      if (isFirstHint({ ...context, game }, context.input.showsHints))
        enqueue.raise({ type: 'hintsUsed' });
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
      enqueue.assign({ offer, token, lastToken: token ?? context.lastToken });
      if (token === context.token) return;
      enqueue.sendTo('tokenStore', { type: 'keep', token });
      if (context.lounge?.hasEntered) enqueue.raise({ type: 'admitted' });
    }),
    noteHints: assign({ hasUsedHints: true }),
    declareHints: enqueueActions(({ context, enqueue }) => {
      if (isAgainstPerson(context))
        enqueue.sendTo('client', { type: 'declare', message: { type: 'HINTS' } });
    }),
    offerWays: sendTo('input', ({ context }) => ({ type: 'offerWays', ways: waysOf(context) })),
    takeCellBack: sendTo('client', { type: 'takeBack' }),
    leave: raise({ type: 'leave' }),
    resignToLeave: enqueueActions(({ enqueue }) => {
      enqueue.assign({ isLeaving: true });
      enqueue.raise({ type: 'resign' });
    }),
    nameCellsAgain: enqueueActions(({ context, enqueue }) => {
      const text = required(context.halfNamed).cells.join(' ');
      enqueue.assign({ halfNamed: null });
      enqueue.sendTo('client', { type: 'shoot', text });
    }),
    askToConfirm: sendTo('input', { type: 'confirm' }),
    noteImplausible: assign({ isImplausible: true }),
    searchAnew: assign({
      meeting: ({ context }) => classicWire(context).meeting,
      notice: { kind: 'noReunion' },
    }),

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
    promptAgain: sendTo('input', ({ context }) => ({
      type: 'prompt',
      prompt: context.input.prompt,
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
    openChat: sendTo('input', ({ event }) => ({
      type: 'resumeChat',
      draft: as(event, 'startChat').draft,
    })),
    closeChat: enqueueActions(({ event, enqueue }) => {
      // The rest of a message must not be taken for keys of the game that the lounge has started.
      if (event.type !== 'called') enqueue.sendTo('input', { type: 'closeChat' });
    }),
    abandonFleet: sendTo('client', { type: 'giveUp', ...NO_FLEET }),

    closeGame: enqueueActions(({ context, event, enqueue }) => {
      const { game, computerFleet } = context;
      const failure = ['quit', 'resign', 'toLounge'].includes(event.type) ? null : failureIn(event);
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
        lastPlayed: table?.isSpectator ? context.lastPlayed : gameToReview(context),
        fleet: null,
        token: null,
        opponent: { ...address, myPlayer: player },
        meeting: table ? null : nextMeeting(context),
      };
    }),
    noteBreak: assign(({ context }) => ({
      notice: { kind: 'brokenOff', failure: required(context.failure) },
      failure: null,
    })),
    noteNoRematch: enqueueActions(({ context, enqueue }) => {
      const notice = { kind: 'noRematch' } as const;
      enqueue.assign({ game: required(context.lastGame), notice, offer: null, token: null });
      enqueue.sendTo('tokenStore', { type: 'keep', token: null });
    }),
    makeOffers: assign({ offers: ({ context }) => offersOf(context), review: null }),
    promptChoice: sendTo('input', ({ context }) => {
      const { game, offers } = context;
      const hasChat = hasChatAfterGame(context);
      const expectsWords = hasChat || (entersLounge(context) && isAgainstPerson(context));
      const choice = { offers, hasChat, expectsWords, cameFromMenu: context.returnsToMenu };
      return {
        type: 'prompt',
        prompt: { wants: 'choice', rules: game.rules, ...choice },
      };
    }),
    withdrawOffers: assign({ offers: [] }),
  },
});
