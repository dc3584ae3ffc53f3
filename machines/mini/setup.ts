import { assertEvent, assign, sendTo, setup } from 'xstate';
import { stepFrom } from '../../game/cell.js';
import { parseMiniShip, shipsFrom, splitCells } from '../../game/mini-ship.js';
import { required } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
import { parseTarget, wasFiredAt, type Shot } from '../../game/shot.js';
import type { Failure } from '../failure.js';
import { ask, parseQuestion } from '../questions.js';
import { unprovided, type KeyboardService, type LineService } from '../services.js';
import {
  lastingNotice,
  sinksShip,
  turnedShip,
  type MiniContext,
  type MiniEvent,
  type MiniNotice,
} from './context.js';
import { refusalText, seatMachine, type SeatInput } from './seat.js';

export const MINI_ANSWER_TIMEOUT_MS = 60_000;
/** `REVEAL` follows `GAME OVER` at once, unless the other ship was never placed. */
export const REVEAL_TIMEOUT_MS = 1000;
export const MAX_REFUSALS = 20;

/** Every way in which a mini game can fail, by the `code` in the machine's output. */
export const MINI_FAILURES = {
  NO_REFEREE: 'Nothing at that address gave a seat.',
  REFUSED:
    'The referee sent an `ERROR` that ends the seat, or refused legal moves again and again.',
  NEVER_ENDS: 'Every cell has been fired at, and the referee has not said `GAME OVER`.',
  LOST: 'The connection dropped and could not be resumed in time.',
  FLOOD: 'The referee went past the limit on a line or on padding.',
  NO_ANSWER: 'The referee did not answer a shot in time.',
  NO_INPUT: 'A ship or a shot was due, and the input had ended.',
} as const;

function failureOf(event: MiniEvent): Failure {
  if (event.type === 'xstate.done.actor.seat') return event.output;
  if (event.type === 'ERROR') return { code: 'REFUSED', reason: refusalText(event) };
  if (event.type === 'endOfInput')
    return { code: 'NO_INPUT', reason: 'The input ended when a move was needed.' };
  return {
    code: 'NO_ANSWER',
    reason: `The referee did not answer within ${MINI_ANSWER_TIMEOUT_MS / 1000} s.`,
  };
}

function chosenText(context: MiniContext, event: MiniEvent): string {
  if (event.type === 'line') return event.text;
  return event.type === 'click' ? event.cell : context.cursor;
}

export const miniSetup = setup({
  types: {} as {
    context: MiniContext;
    events: MiniEvent;
    input: SeatInput;
    output: Failure | null;
  },
  actors: {
    seat: seatMachine,
    keyboard: unprovided<KeyboardService>(),
    lines: unprovided<LineService>(),
  },
  delays: { answerTimeout: MINI_ANSWER_TIMEOUT_MS, revealTimeout: REVEAL_TIMEOUT_MS },
  guards: {
    hasShip: ({ context }) => context.ship !== null,
    hasTarget: ({ context }) => context.target !== null,
    isShipConfirmed: ({ context }) => context.isShipConfirmed,
    isMine: ({ context, event }) => 'player' in event && event.player === context.player,
    isQuestion: ({ event }) => event.type === 'line' && parseQuestion(event.text) !== undefined,
    isShipSunk: ({ context }) => sinksShip(context.fired) || sinksShip(context.received),
    isGridExhausted: ({ context }) => context.fired.length === MINI.size ** 2,
    isAboutSecondShip: ({ event }) => event.type === 'ERROR' && event.code === 'ALREADY_PLACED',
    isRefusedTooOften: ({ context }) => context.refusals >= MAX_REFUSALS,
    hasEnding: ({ context }) => context.ending !== null,
  },
  actions: {
    takeSeat: assign(({ context, event }) => {
      assertEvent(event, 'SEAT');
      const notice: MiniNotice | null =
        context.notice?.kind === 'dropped' ? { kind: 'resumed' } : context.notice;
      return { player: event.player, isShipConfirmed: false, notice };
    }),
    moveCursor: assign(({ context, event }) => {
      assertEvent(event, 'arrow');
      return { cursor: stepFrom(context.cursor, event.step, MINI.size) ?? context.cursor };
    }),
    resetHeading: assign({ heading: 0 }),
    turnShip: assign(({ context, event }) => {
      assertEvent(event, 'arrow');
      const ways = shipsFrom(context.cursor).length;
      return { heading: (context.heading + event.step[1] + ways) % ways };
    }),
    takeTurnedShip: assign(({ context }) => ({
      ship: turnedShip(context),
      cursor: 'A1',
      notice: null,
    })),
    takeTypedShip: assign(({ event }) => {
      assertEvent(event, 'line');
      const ship = parseMiniShip(splitCells(event.text));
      return ship.ok
        ? { ship: ship.value, notice: null }
        : { notice: { kind: 'refused', reason: ship.reason } };
    }),
    sendShip: sendTo('seat', ({ context }) => ({
      type: 'send',
      message: { type: 'PLACE', cells: required(context.ship) },
    })),
    confirmShip: assign(({ event }) => {
      assertEvent(event, 'PLACED');
      return { ship: event.cells, isShipConfirmed: true };
    }),
    forgetShip: assign({ ship: null }),

    aim: assign(({ context, event }) => {
      const target = parseTarget(chosenText(context, event), MINI.size, context.fired);
      return target.ok
        ? { target: target.value, cursor: target.value, notice: lastingNotice(context) }
        : { notice: { kind: 'refused', reason: target.reason } };
    }),
    fire: sendTo('seat', ({ context }) => ({
      type: 'send',
      message: { type: 'FIRE', cell: required(context.target) },
    })),
    forgetTarget: assign({ target: null }),
    recordShot: assign(({ context, event }) => {
      assertEvent(event, ['HIT', 'MISS']);
      const side = event.player === context.player ? 'fired' : 'received';
      // After a resume, the referee tells every shot again.
      if (wasFiredAt(event.cell, context[side])) return {};
      const shot: Shot = { cell: event.cell, result: event.type === 'HIT' ? 'hit' : 'miss' };
      return {
        [side]: [...context[side], shot],
        target: side === 'fired' ? null : context.target,
        notice: lastingNotice(context),
      };
    }),
    recordEnding: assign(({ context, event }) => {
      assertEvent(event, 'GAME OVER');
      return { ending: { won: event.player === context.player, how: event.how }, notice: null };
    }),
    inferEnding: assign({
      ending: ({ context }) => ({ won: sinksShip(context.fired), how: 'SUNK' }),
    }),
    recordReveal: assign(({ event }) => {
      assertEvent(event, 'REVEAL');
      return { theirShip: event.cells };
    }),

    note: assign((_, kind: Exclude<MiniNotice['kind'], 'refused'>) => ({ notice: { kind } })),
    noteRefusal: assign(({ context, event }) => {
      assertEvent(event, 'ERROR');
      return {
        notice: { kind: 'refused', reason: refusalText(event) },
        refusals: context.refusals + 1,
      };
    }),
    answerQuestion: assign(({ context, event }) => {
      assertEvent(event, 'line');
      return { asking: ask(context.asking, required(parseQuestion(event.text))) };
    }),
    noteEndlessGame: assign({
      failure: {
        code: 'NEVER_ENDS',
        reason: 'All 16 cells have been fired at, and the referee never said GAME OVER.',
      },
    }),
    noteFailure: assign({ failure: ({ event }) => failureOf(event) }),
  },
});
