import { assign, cancel, enqueueActions, raise, sendTo, setup } from 'xstate';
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
import { required } from '../../game/result.js';
import {
  answerFromShot,
  nextGamePort,
  GAME_PORTS,
  shotFromAnswer,
} from '../../protocol/classic.js';
import { hostToDial } from '../../protocol/tie-break.js';
import { as } from '../events.js';
import { endlessGame } from '../failure.js';
import { aimed, hasVolley, standing, type PlainNotice, type Tag } from '../player/context.js';
import type { CaptainService } from '../player/orders.js';
import {
  isLimit,
  timerMs,
  unprovided,
  type DialService,
  type Endpoint,
  type PortService,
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
export const RETRY_MS = 200;
/** While a stranger held us, an opponent may have found our port closed. So we soon announce. */
export const AFTER_STRANGER_MS = 2000;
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
function hasHadNoMessage({ game }: ClassicContext): boolean {
  return game.moves.length === 0;
}

/** The vocabulary of the classic peer's chart: its services, delays, guards and actions. */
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
    timekeeper,
  },
  delays: {
    listenTime: ({ context }) => timerMs(context.waitMs),
    crossingTime: ({ context }) => Math.min(CROSSING_MS, context.listenMs),
    gatherTime: GATHER_MS,
    yieldTime: YIELD_MS,
    halfConnectTimeout: CONNECT_TIMEOUT_MS / 2,
    connectTimeout: CONNECT_TIMEOUT_MS,
    joinTimeout: ({ context }) => timerMs(Math.max(JOIN_TIMEOUT_MS, context.joinPatienceMs)),
    retryTime: RETRY_MS,
    answerTimeout: ({ context }) => timerMs(context.answerTimeoutMs),
    firstShotNotice: FIRST_SHOT_NOTICE_MS,
  },
  guards: {
    isSearcher: ({ context }) => context.meeting.by === 'search',
    isHost: ({ context }) => context.meeting.by === 'host',
    awaitsNextGame: ({ context }) => context.joinPatienceMs > 0,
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
    hasTarget: ({ context }) => hasVolley(context),
    isMessage: ({ event }) => 'line' in event,
    isAboutOurShot: ({ context, event }) => 'cell' in event && event.cell === context.volley[0],
    isGridExhausted: ({ context }) => hasNoCellLeft(context.game, context.player),
    isFleetSunk: ({ context }) => endingOf(context.game) !== null,
    hasTimeLimit: ({ context }) => isLimit(context.answerTimeoutMs),
    hasHadNoMessage: ({ context }) => hasHadNoMessage(context),
    wasStranger: ({ context }) => hasHadNoMessage(context) && context.meeting.by !== 'join',
  },
  actions: {
    startWait: enqueueActions(({ enqueue }) => {
      enqueue.cancel('wait');
      enqueue.raise({ type: 'waitOver' }, { id: 'wait', delay: 'listenTime' });
    }),
    putOffWait: raise({ type: 'waitOver' }, { id: 'wait', delay: 'retryTime' }),
    cancelWait: cancel('wait'),
    notePort: assign(({ event }) => ({ gamePort: as(event, 'portOpened').port, busyPorts: 0 })),
    takeNextPort: assign(({ context }) => ({
      gamePort: nextGamePort(context.gamePort),
      busyPorts: context.busyPorts + 1,
    })),
    announce: enqueueActions(
      ({ context: { gamePort: port, announcements, listenMs }, enqueue }) => {
        enqueue.assign({ announcedPort: port, announcements: announcements + 1, waitMs: listenMs });
        enqueue.sendTo('udp', { type: 'NEW PLAYER', port });
      },
    ),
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
    putPartnerFirst: assign({
      heard: ({ context }) => withFirst(context.heard, required(tiePartner(context))),
    }),
    takeNextHost: assign(({ context: { heard } }) => ({
      peer: required(heard[0]),
      heard: heard.slice(1),
    })),
    takeSide: assign(({ context, event }) => {
      const { type, host } = as(event, 'accepted', 'connected');
      const isHost = type === 'accepted';
      const port = isHost ? context.gamePort : context.peer.port;
      // In a game that is carried on, the sides were settled when it began.
      const player = hasHadNoMessage(context) ? (isHost ? 1 : 2) : context.player;
      // The other announcers will soon have found someone else.
      return { player, peer: { host, port }, heard: [], heldShot: null, notice: null };
    }),

    keepFleet: assign({ fleet: ({ event }) => as(event, 'place').fleet }),
    holdShot: assign({ heldShot: ({ event }) => as(event, 'FIRE') }),
    launchFleet: enqueueActions(({ context: { game, player, fleet, heldShot }, enqueue }) => {
      enqueue.assign({ game: withFleet(game, player, fleet) });
      if (heldShot) enqueue.raise(heldShot);
    }),
    resign: assign(({ context: { game, player } }) =>
      standing(
        withVerdict(game, { winner: otherPlayer(player), how: 'FORFEIT', cause: 'RESIGNED' }),
        player,
      ),
    ),
    aim: assign(({ context, event }) => aimed(context, as(event, 'shoot').text)),
    fire: sendTo('link', ({ context }) => ({
      type: 'send',
      message: { type: 'FIRE', cell: required(context.volley[0]) },
    })),
    recordAnswer: assign(({ context, event }) => {
      const shot = shotFromAnswer(as(event, 'MISS', 'HIT', 'SUNK', 'GAME OVER'));
      const game = withShot(context.game, context.player, shot);
      return { ...standing(game, context.player), volley: [] };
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
      waitMs: Math.min(AFTER_STRANGER_MS, context.listenMs),
      notice: { kind: 'stranger', host: context.peer.host },
    })),

    noteEndlessGame: assign({
      failure: ({ context }) => endlessGame(context.fired.length, 'opponent'),
    }),
    noteFailure: assign({ failure: ({ context, event }) => failureOf(context, event) }),
  },
});
