import { assign, enqueueActions, sendTo, setup } from 'xstate';
import {
  endingOf,
  hasNoCellLeft,
  lastMove,
  newGame,
  otherPlayer,
  play,
  turnOf,
  withFleet,
  withShot,
  withVerdict,
} from '../../game/game.js';
import { isPlausible } from '../../game/plausibility.js';
import { required } from '../../game/result.js';
import type { Shot } from '../../game/shot.js';
import {
  answerFromShot,
  nextGamePort,
  GAME_PORTS,
  shotFromAnswer,
} from '../../protocol/classic.js';
import { hostToDial } from '../../protocol/tie-break.js';
import { as } from '../events.js';
import { endlessGame } from '../failure.js';
import {
  aimed,
  hasTyped,
  hasVolley,
  isOnCursor,
  isQuestion,
  pointed,
  spokenOrder,
  standing,
  steered,
  type PlainNotice,
} from '../player/context.js';
import type { Tag } from '../player/view.js';
import {
  isLimit,
  timerMs,
  unprovided,
  type CaptainService,
  type DialService,
  type Endpoint,
  type PortService,
  type Service,
  type UdpService,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';
import type { ClassicContext, ClassicEvent, ClassicOutput, PeerInput } from './context.js';
import { failureOf } from './failures.js';
import { linkMachine } from './link.js';

/** An announcement heard this soon after our own may have crossed it. */
export const CROSSING_MS = 1000;
/** Lets a client that knows no tie-break connect first, and a crowd's announcements all arrive. */
export const GATHER_MS = 150;
/** With the gathering this is under a second, which is all that some clients accept for. */
export const YIELD_MS = 450;
export const CONNECT_TIMEOUT_MS = 1500;
export const JOIN_TIMEOUT_MS = 10_000;
export const JOIN_RETRY_MS = 200;
/** A host that announced longer ago has probably found someone else. */
export const HEARD_LIFETIME_MS = 2000;
export const MAX_HEARD_HOSTS = 64;
export const FIRST_SHOT_NOTICE_MS = 60_000;

function tiePartner({ ownHost, gamePort, heard }: ClassicContext): Endpoint | undefined {
  return hostToDial({ host: ownHost, port: gamePort }, heard);
}

function withFirst(heard: readonly Endpoint[], first: Endpoint): Endpoint[] {
  const others = heard.filter(({ host, port }) => host !== first.host || port !== first.port);
  return [first, ...others].slice(0, MAX_HEARD_HOSTS);
}

/** Until a first valid message has come, the peer may be anything at all. */
function isUnproven({ game }: ClassicContext): boolean {
  return game.moves.length === 0;
}

/** The vocabulary of the classic client's statechart: its services, delays, guards and actions. */
export const classicSetup = setup({
  types: {} as {
    context: ClassicContext;
    events: ClassicEvent;
    input: PeerInput;
    output: ClassicOutput;
    tags: Tag;
  },
  actors: {
    udp: unprovided<UdpService>(),
    port: unprovided<PortService>(),
    dial: unprovided<DialService>(),
    link: linkMachine,
    captain: unprovided<CaptainService>(),
    /** The released name for a captain that only aims, and is given only its shots. */
    gunner: unprovided<Service<readonly Shot[]>>(),
    timekeeper,
  },
  delays: {
    listenTime: ({ context }) => timerMs(context.listenMs),
    restOfWait: ({ context }) => (context.isWaitOver ? 0 : timerMs(context.listenMs)),
    heardLifetime: HEARD_LIFETIME_MS,
    crossingTime: ({ context }) => Math.min(CROSSING_MS, context.listenMs),
    gatherTime: GATHER_MS,
    yieldTime: YIELD_MS,
    halfConnectTimeout: CONNECT_TIMEOUT_MS / 2,
    connectTimeout: CONNECT_TIMEOUT_MS,
    joinTimeout: ({ context }) => timerMs(Math.max(JOIN_TIMEOUT_MS, context.joinPatienceMs)),
    joinRetry: JOIN_RETRY_MS,
    answerTimeout: ({ context }) => timerMs(context.answerTimeoutMs),
    firstShotNotice: FIRST_SHOT_NOTICE_MS,
  },
  guards: {
    isSearcher: ({ context }) => context.meeting.by === 'search',
    isHost: ({ context }) => context.meeting.by === 'host',
    isPatient: ({ context }) => context.joinPatienceMs > 0,
    hasAnnounced: ({ context }) => context.announcedPort !== null,
    isOwnAnnouncement: ({ context, event }) =>
      event.type === 'NEW PLAYER' && event.isThisMachine && event.port === context.announcedPort,
    isAnnouncedPort: ({ context }) => context.gamePort === context.announcedPort,
    canTryNextPort: ({ context, event }) =>
      event.type === 'portFailed' &&
      (context.meeting.by === 'search' || context.takesAnyPort) &&
      ['EADDRINUSE', 'EACCES'].includes(event.code) &&
      context.busyPorts < GAME_PORTS - 1,
    hasHeard: ({ context }) => context.heard.length > 0,
    connectsInTie: ({ context }) => tiePartner(context) !== undefined,
    hasFleet: ({ context }) => context.fleet !== null,
    isMyTurn: ({ context }) => turnOf(context.game) === context.player,
    canHoldShot: ({ context }) => turnOf(context.game) !== context.player && !context.heldShot,
    hasTyped,
    isQuestion,
    isOnCursor,
    hasTarget: hasVolley,
    isAboutTarget: ({ context, event }) => 'cell' in event && event.cell === context.volley[0],
    isGridExhausted: ({ context }) => hasNoCellLeft(context.game, context.player),
    isFleetSunk: ({ context }) => endingOf(context.game) !== null,
    hasTimeout: ({ context }) => isLimit(context.answerTimeoutMs),
    isUnproven: ({ context }) => isUnproven(context),
    wasStranger: ({ context }) => isUnproven(context) && context.meeting.by !== 'join',
  },
  actions: {
    // `after` starts over with its state. This timer runs on while a host is tried, and cuts it short.
    startWait: enqueueActions(({ enqueue }) => {
      enqueue.cancel('wait');
      enqueue.raise({ type: 'waitOver' }, { id: 'wait', delay: 'listenTime' });
    }),
    endWait: assign({ isWaitOver: true }),
    notePort: assign(({ event }) => ({ gamePort: as(event, 'portOpened').port, busyPorts: 0 })),
    takeNextPort: assign(({ context }) => ({
      gamePort: nextGamePort(context.gamePort),
      busyPorts: context.busyPorts + 1,
    })),
    announce: enqueueActions(({ context: { gamePort: port, announcements }, enqueue }) => {
      enqueue.assign({ announcedPort: port, announcements: announcements + 1, isWaitOver: false });
      enqueue.sendTo('udp', { type: 'NEW PLAYER', port });
    }),
    noteOwnHost: assign(({ context: { notice }, event }) => ({
      ownHost: as(event, 'NEW PLAYER').host,
      notice: notice?.kind === 'offline' ? { kind: 'online' } : notice,
    })),
    noteOffline: assign(({ context: { notice }, event }) => ({
      notice:
        notice?.kind === 'offline' ? notice : { kind: 'offline', code: as(event, 'unsent').code },
    })),
    rememberHost: assign(({ context, event }) => {
      const { host, port } = as(event, 'NEW PLAYER');
      return { heard: withFirst(context.heard, { host, port }) };
    }),
    forgetHosts: assign({ heard: [] }),
    putPartnerFirst: assign({
      heard: ({ context }) => withFirst(context.heard, required(tiePartner(context))),
    }),
    takeNextHost: assign(({ context: { heard } }) => ({
      peer: required(heard[0]),
      heard: heard.slice(1),
    })),
    takeSide: assign(({ context, event }) => {
      const { type, host } = as(event, 'accepted', 'connected');
      const player = type === 'accepted' ? 1 : 2;
      const port = player === 1 ? context.gamePort : context.peer.port;
      return { player, peer: { host, port }, heldShot: null, notice: null };
    }),

    keepFleet: assign({ fleet: ({ event }) => as(event, 'place').fleet }),
    holdShot: assign({ heldShot: ({ event }) => as(event, 'FIRE') }),
    launchFleet: enqueueActions(({ context: { game, player, fleet, heldShot }, enqueue }) => {
      enqueue.assign({ game: withFleet(game, player, fleet) });
      if (heldShot) enqueue.raise(heldShot);
    }),
    steer: assign((step) => steered(step)),
    obeyWord: enqueueActions(({ context, enqueue }) => {
      const order = spokenOrder(context);
      if (order) enqueue.raise(order);
    }),
    resign: assign(({ context: { game, player } }) =>
      standing(
        withVerdict(game, { winner: otherPlayer(player), how: 'FORFEIT', cause: 'RESIGNED' }),
        player,
      ),
    ),
    aim: assign((step) => aimed(step)),
    pointAtChoice: assign((step) => pointed(step)),
    fire: sendTo('link', ({ context }) => ({
      type: 'send',
      message: { type: 'FIRE', cell: required(context.volley[0]) },
    })),
    recordAnswer: assign(({ context, event }) => {
      const shot = shotFromAnswer(as(event, 'MISS', 'HIT', 'SUNK', 'GAME OVER'));
      const next = standing(withShot(context.game, context.player, shot), context.player);
      const answersArePlausible = context.answersArePlausible && isPlausible(next.fired);
      return { ...next, volley: [], answersArePlausible };
    }),
    answer: enqueueActions(({ context, event, enqueue }) => {
      const game = play(context.game, otherPlayer(context.player), as(event, 'FIRE').cell);
      enqueue.assign({ ...standing(game, context.player), notice: null });
      enqueue.sendTo('link', { type: 'send', message: answerFromShot(lastMove(game).shot) });
    }),
    hangUp: sendTo('link', { type: 'hangUp' }),
    note: assign((_, kind: PlainNotice | null) => ({ notice: kind && { kind } })),
    noteStranger: assign(({ context }) => ({
      game: newGame(context.game.rules),
      notice: { kind: 'stranger', host: context.peer.host },
    })),

    noteEndlessGame: assign({
      failure: ({ context }) => endlessGame(context.fired.length, 'opponent'),
    }),
    noteFailure: assign({ failure: ({ context, event }) => failureOf(context, event) }),
  },
});

export type ClassicState = ReturnType<typeof classicSetup.createStateConfig>;
