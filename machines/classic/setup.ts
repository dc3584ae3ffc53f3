import { assertEvent, assign, enqueueActions, raise, sendTo, setup } from 'xstate';
import { isPlausible } from '../../game/plausibility.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { answerShot, parseTarget } from '../../game/shot.js';
import {
  answerFromShot,
  FIRST_GAME_PORT,
  GAME_PORTS,
  shotFromAnswer,
} from '../../protocol/classic.js';
import { nowMs } from '../clock.js';
import {
  unprovided,
  type DialService,
  type Endpoint,
  type GunnerService,
  type PortService,
  type UdpService,
} from '../services.js';
import type {
  ClassicContext,
  ClassicEvent,
  ClassicInput,
  ClassicOutput,
  HeardHost,
} from './context.js';
import * as failures from './failures.js';
import { linkMachine } from './link.js';
import { hostToDial } from './tie-break.js';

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

const ANSWERS = ['MISS', 'HIT', 'SUNK', 'GAME OVER'] as const;

function tiePartner({ ownHost, gamePort, heard }: ClassicContext): HeardHost | undefined {
  return hostToDial({ host: ownHost, port: gamePort }, heard);
}

function without(heard: readonly HeardHost[], { host, port }: Endpoint): HeardHost[] {
  return heard.filter((other) => other.host !== host || other.port !== port);
}

/** Until a first valid message has come, the peer may be anything at all. */
function isUnproven({ fired, received }: ClassicContext): boolean {
  return fired.length + received.length === 0;
}

/** The vocabulary of the classic client's statechart: its services, delays, guards and actions. */
export const classicSetup = setup({
  types: {} as {
    context: ClassicContext;
    events: ClassicEvent;
    input: ClassicInput;
    output: ClassicOutput;
  },
  actors: {
    udp: unprovided<UdpService>(),
    port: unprovided<PortService>(),
    dial: unprovided<DialService>(),
    link: linkMachine,
    gunner: unprovided<GunnerService>(),
  },
  delays: {
    restOfWait: ({ context, self }) => Math.max(0, context.deadlineMs - nowMs(self)),
    crossingTime: ({ context }) => Math.min(CROSSING_MS, context.listenMs),
    gatherTime: GATHER_MS,
    yieldTime: YIELD_MS,
    halfConnectTimeout: CONNECT_TIMEOUT_MS / 2,
    connectTimeout: CONNECT_TIMEOUT_MS,
    joinTimeout: ({ context }) => Math.max(JOIN_TIMEOUT_MS, context.joinPatienceMs),
    joinRetry: JOIN_RETRY_MS,
    answerTimeout: ({ context }) => context.answerTimeoutMs,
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
      ['EADDRINUSE', 'EACCES'].includes(event.code) &&
      context.busyPorts < GAME_PORTS - 1,
    hasHeard: ({ context }) => context.heard.length > 0,
    connectsInTie: ({ context }) => tiePartner(context) !== undefined,
    isPlayer1: ({ context }) => context.player === 1,
    hasTarget: ({ context }) => context.target !== null,
    isAboutTarget: ({ context, event }) => 'cell' in event && event.cell === context.target,
    isGridExhausted: ({ context }) => context.fired.length === CLASSIC.size ** 2,
    isFleetSunk: ({ context }) => context.received.at(-1)?.result === 'gameOver',
    hasTimeout: ({ context }) => context.answerTimeoutMs > 0,
    isUnproven: ({ context }) => isUnproven(context),
    wasStranger: ({ context }) => isUnproven(context) && context.meeting.by !== 'join',
  },
  actions: {
    startWait: assign(({ context, self }) => ({ deadlineMs: nowMs(self) + context.listenMs })),
    notePort: assign(({ event }) => {
      assertEvent(event, 'portOpened');
      return { gamePort: event.port, busyPorts: 0 };
    }),
    takeNextPort: assign(({ context }) => ({
      gamePort: FIRST_GAME_PORT + ((context.gamePort - FIRST_GAME_PORT + 1) % GAME_PORTS),
      busyPorts: context.busyPorts + 1,
    })),
    announce: enqueueActions(({ context, enqueue }) => {
      enqueue.assign({ announcedPort: context.gamePort });
      enqueue.sendTo('udp', { type: 'NEW PLAYER', port: context.gamePort });
    }),
    noteOwnHost: assign(({ event }) => {
      assertEvent(event, 'NEW PLAYER');
      return { ownHost: event.host };
    }),
    rememberHost: assign(({ context, event, self }) => {
      assertEvent(event, 'NEW PLAYER');
      const host = { host: event.host, port: event.port, heardAtMs: nowMs(self) };
      return { heard: [host, ...without(context.heard, host)].slice(0, MAX_HEARD_HOSTS) };
    }),
    forgetOldHosts: assign(({ context, self }) => ({
      heard: context.heard.filter((host) => nowMs(self) - host.heardAtMs < HEARD_LIFETIME_MS),
    })),
    putPartnerFirst: assign(({ context }) => {
      const partner = required(tiePartner(context));
      return { heard: [partner, ...without(context.heard, partner)] };
    }),
    takeNextHost: assign(({ context }) => ({
      dialling: required(context.heard[0]),
      heard: context.heard.slice(1),
    })),
    takeSide: assign(({ event }) => {
      assertEvent(event, ['accepted', 'connected']);
      return { player: event.type === 'accepted' ? 1 : 2, opponentHost: event.host, notice: null };
    }),

    aim: assign(({ context, event }) => {
      assertEvent(event, 'shoot');
      const target = parseTarget(event.text, CLASSIC.size, context.fired);
      return target.ok
        ? { target: target.value, notice: null }
        : { notice: { kind: 'refused', reason: target.reason } };
    }),
    fire: sendTo('link', ({ context }) => ({
      type: 'send',
      message: { type: 'FIRE', cell: required(context.target) },
    })),
    recordAnswer: assign(({ context, event }) => {
      assertEvent(event, ANSWERS);
      const fired = [...context.fired, shotFromAnswer(event)];
      const answersArePlausible = context.answersArePlausible && isPlausible(fired);
      return { fired, target: null, answersArePlausible };
    }),
    answer: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'FIRE');
      const shot = answerShot(context.fleet, context.received, event.cell);
      enqueue.assign({ received: [...context.received, shot], notice: null });
      enqueue.sendTo('link', { type: 'send', message: answerFromShot(shot) });
    }),
    hangUp: sendTo('link', { type: 'hangUp' }),
    noteNoFirstShot: assign({ notice: () => ({ kind: 'noFirstShot' }) }),
    noteStranger: assign({
      notice: ({ context }) => ({ kind: 'stranger', host: context.opponentHost }),
    }),

    blameMessage: raise(({ context, event }) => {
      assertEvent(event, ['FIRE', ...ANSWERS, 'malformed']);
      return { type: 'broken', failure: failures.messageFailure(event, context.target) };
    }),
    blameSilence: raise(({ context }) => ({
      type: 'broken',
      failure: failures.silenceFailure(required(context.target), context.answerTimeoutMs),
    })),
    noteEndlessGame: assign({ failure: failures.ENDLESS_GAME }),
    noteFailure: assign({
      failure: ({ context, event }) => {
        switch (event.type) {
          case 'broken':
            return event.failure;
          case 'xstate.done.actor.link':
            return failures.linkFailure(event.output);
          case 'udpFailed':
            return failures.udpFailure(context.meeting, event.code);
          case 'portFailed':
            return failures.portFailure(context.gamePort, event.code);
          case 'refused':
            return failures.joinFailure(context.meeting, event.code);
          case 'giveUp':
            return failures.gunnerFailure(event.reason);
          default:
            return failures.joinFailure(context.meeting, 'ETIMEDOUT');
        }
      },
    }),
  },
});
