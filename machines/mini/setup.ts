import { assign, sendTo, setup, type DoneActorEvent } from 'xstate';
import type { Cell } from '../../game/cell.js';
import {
  endingByHits,
  hasNoCellLeft,
  newGame,
  otherPlayer,
  shotsBy,
  withFleet,
  withShot,
  withVerdict,
  type Game,
} from '../../game/game.js';
import { miniFleet, parseMiniShip, shipsFrom, splitCells } from '../../game/mini-ship.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { cellsOf } from '../../game/ship.js';
import { wasFiredAt, type Shot } from '../../game/shot.js';
import type { RefereeMessage } from '../../protocol/mini.js';
import { as } from '../events.js';
import { endlessGame, failure, type Failure } from '../failure.js';
import {
  aimed,
  hasTyped,
  isOnCursor,
  isQuestion,
  lastingNotice,
  standing,
  steered,
  type PlainNotice,
  type PlayerContext,
} from '../player/context.js';
import type { Tag } from '../player/view.js';
import {
  unprovided,
  type CaptainService,
  type Order,
  type Request,
  type Service,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { refusalText, seatMachine, type SeatInput, type SuspensionEvent } from './seat.js';

export const MINI_ANSWER_TIMEOUT_MS = 60_000;
/** `REVEAL` follows `GAME OVER` at once, unless the other ship was never placed. */
export const REVEAL_TIMEOUT_MS = 1000;
export const MAX_REFUSALS = 20;

export interface MiniContext extends SeatInput, PlayerContext {
  /** Which of the ships from the cursor is on show while turning. */
  readonly heading: number;
  /** Whether the referee has said that it holds the ship, since the last `SEAT`. */
  readonly isShipConfirmed: boolean;
  /** Ships and shots that passed our own checks, and that the referee still refused. */
  readonly refusals: number;
  /** The released name for what `REVEAL` showed. */
  readonly theirShip: readonly Cell[] | null;
}

type MiniEvent =
  | RefereeMessage
  | Order
  | SuspensionEvent
  | { readonly type: 'dropped' }
  | { readonly type: 'reseating' }
  | (DoneActorEvent<Failure> & { readonly type: 'xstate.done.actor.seat' });

/** The ship that is on show while it is being turned. */
export function turnedShip({ game, helm, heading }: MiniContext): readonly Cell[] {
  return required(shipsFrom(game.rules, helm.cursor)[heading]);
}

function withShip({ game, player }: MiniContext, cells: readonly Cell[], of = player): Game {
  return withFleet(game, of, miniFleet(game.rules, cells));
}

function failureOf(event: MiniEvent): Failure {
  if (event.type === 'xstate.done.actor.seat') return event.output;
  if (event.type === 'ERROR') return failure('REFUSED', refusalText(event));
  if (event.type === 'giveUp') return failure('NO_INPUT', event.reason);
  if (event.type === 'endOfInput')
    return failure('NO_INPUT', 'The input ended when a move was needed.');
  const seconds = MINI_ANSWER_TIMEOUT_MS / 1000;
  return failure('NO_ANSWER', `The referee did not answer within ${seconds} s.`);
}

export const miniSetup = setup({
  types: {} as {
    context: MiniContext;
    events: MiniEvent;
    input: SeatInput & { readonly rules?: Rules };
    output: Failure | null;
    tags: Tag;
  },
  actors: {
    seat: seatMachine,
    captain: unprovided<CaptainService>(),
    // The released names for a captain that only presses keys, and one that only types.
    keyboard: unprovided<Service>(),
    lines: unprovided<Service<{ wants: Request['wants']; fired?: readonly Shot[] }>>(),
    timekeeper,
  },
  delays: { answerTimeout: MINI_ANSWER_TIMEOUT_MS, revealTimeout: REVEAL_TIMEOUT_MS },
  guards: {
    hasShip: ({ context }) => context.game.fleets[context.player] !== null,
    hasTarget: ({ context }) => context.target !== null,
    isShipConfirmed: ({ context }) => context.isShipConfirmed,
    isMine: ({ context, event }) => as(event, 'TURN').player === context.player,
    isQuestion,
    isOnCursor,
    hasTyped,
    isShipSunk: ({ context }) => endingByHits(context.game) !== null,
    isGridExhausted: ({ context }) => hasNoCellLeft(context.game, context.player),
    isAboutSecondShip: ({ event }) => as(event, 'ERROR').code === 'ALREADY_PLACED',
    isRefusedTooOften: ({ context }) => context.refusals >= MAX_REFUSALS,
  },
  actions: {
    takeSeat: assign(({ context: { game, player: was, notice }, event }) => {
      const { player } = as(event, 'SEAT');
      return {
        player,
        game: player === was ? game : withFleet(newGame(game.rules), player, game.fleets[was]),
        isShipConfirmed: false,
        notice: notice?.kind === 'dropped' ? { kind: 'resumed' } : notice,
      };
    }),
    tellSeat: sendTo('seat', ({ event }) => as(event, 'suspending', 'continued')),
    steer: assign((step) => steered(step)),
    resetHeading: assign({ heading: 0 }),
    turnShip: assign(({ context: { game, helm, heading }, event }) => {
      const ways = shipsFrom(game.rules, helm.cursor).length;
      return { heading: (heading + as(event, 'arrow').step[1] + ways) % ways };
    }),
    takeTurnedShip: assign(({ context }) => ({
      game: withShip(context, turnedShip(context)),
      helm: { ...context.helm, cursor: 'A1', hasAimed: false, typed: '' },
      notice: null,
    })),
    takeTypedShip: assign(({ context, event }) => {
      const ship = parseMiniShip(context.game.rules, splitCells(as(event, 'line').text));
      if (!ship.ok) return { notice: { kind: 'refused', reason: ship.reason } };
      return { game: withShip(context, ship.value), notice: null };
    }),
    takeFleet: assign({
      game: ({ context, event }) => withShip(context, cellsOf(as(event, 'place').fleet)),
    }),
    sendShip: sendTo('seat', ({ context: { game, player } }) => ({
      type: 'send',
      message: { type: 'PLACE', cells: cellsOf(required(game.fleets[player])) },
    })),
    confirmShip: assign(({ context, event }) => ({
      game: withShip(context, as(event, 'PLACED').cells),
      isShipConfirmed: true,
    })),
    forgetShip: assign({ game: ({ context }) => withFleet(context.game, context.player, null) }),

    aim: assign((step) => aimed(step)),
    fire: sendTo('seat', ({ context }) => ({
      type: 'send',
      message: { type: 'FIRE', cell: required(context.target) },
    })),
    forgetTarget: assign({ target: null }),
    recordShot: assign(({ context, event }) => {
      const { type, player: by, cell } = as(event, 'HIT', 'MISS');
      // After a resume, the referee tells every shot again.
      if (wasFiredAt(cell, shotsBy(context.game, by))) return {};
      const game = withShot(context.game, by, { cell, result: type === 'HIT' ? 'hit' : 'miss' });
      const target = by === context.player ? null : context.target;
      return { ...standing(game, context.player), target, notice: lastingNotice(context) };
    }),
    recordEnding: assign(({ context: { game, player }, event }) => {
      const { player: winner, how } = as(event, 'GAME OVER');
      return { ...standing(withVerdict(game, { winner, how }), player), notice: null };
    }),
    inferEnding: assign(({ context: { game, player } }) =>
      standing(withVerdict(game, required(endingByHits(game))), player),
    ),
    recordReveal: assign(({ context, event }) => {
      const { cells } = as(event, 'REVEAL');
      return { game: withShip(context, cells, otherPlayer(context.player)), theirShip: cells };
    }),

    note: assign((_, kind: PlainNotice) => ({ notice: { kind } })),
    noteRefusal: assign(({ context, event }) => ({
      notice: { kind: 'refused', reason: refusalText(as(event, 'ERROR')) },
      refusals: context.refusals + 1,
    })),
    noteEndlessGame: assign({
      failure: ({ context }) => endlessGame(context.fired.length, 'referee'),
    }),
    noteFailure: assign({ failure: ({ event }) => failureOf(event) }),
  },
});
