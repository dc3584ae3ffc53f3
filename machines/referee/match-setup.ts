import { assign, cancel, emit, enqueueActions, setup, spawnChild, stopChild } from 'xstate';
import { parseCell } from '../../game/cell.js';
import {
  aim,
  bothPlaced,
  endingOf,
  lastMove,
  otherPlayer,
  play,
  PLAYERS,
  withFleet,
  withVerdict,
  type Game,
  type Player,
} from '../../game/game.js';
import { miniFleet, parseMiniShip } from '../../game/mini-ship.js';
import { required, valueOf } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { errorMessage, SILENCE_MS, type RefereeMessage } from '../../protocol/mini.js';
import {
  endingMessages,
  recap,
  RULES,
  shotMessage,
  turnMessages,
  wholeReply,
} from '../../protocol/telling.js';
import { as } from '../events.js';
import { unprovided, type ConnectionId } from '../services.js';
import { absenceMachine } from './absence.js';
import type { Dispatch, GameOver, MatchEvent, MatchNews, WireService } from './events.js';

/** A seat that is `taken` has a `wire` child, and one that is `held` an `absence`. */
export type Seat =
  | { readonly is: 'vacant'; readonly token?: never }
  | {
      readonly is: 'taken';
      readonly token: string;
      readonly connection: ConnectionId;
      readonly pings?: boolean;
    }
  | { readonly is: 'held'; readonly token: string };

export const VACANT: Seat = { is: 'vacant' };

export interface MatchInput {
  readonly number: number;
  readonly graceMs: number;
  /** Rules with one ship. `MINI` by default. */
  readonly rules?: Rules;
}

export interface MatchContext extends Omit<MatchInput, 'rules'> {
  readonly game: Game;
  readonly seats: Readonly<Record<Player, Seat>>;
  /** Refused lines in the present window. The rules themselves limit all other lines. */
  readonly strikes: Readonly<Record<Player, number>>;
}

/** A seat may have this many refused lines in one window. One more is a flood. */
export const MAX_STRIKES = 1000;
export const STRIKE_WINDOW_MS = 10_000;

interface Step {
  readonly context: MatchContext;
  readonly event: MatchEvent;
}

function tell(
  { seats, number }: MatchContext,
  players: readonly Player[],
  messages: readonly RefereeMessage[],
  news?: MatchNews,
): Dispatch {
  const to = players.map((at) => (seats[at].is === 'taken' ? seats[at].connection : null));
  return { type: 'dispatch', to, messages, news: news && { match: number, ...news } };
}

/** The player whom an event is about: its sender, or the holder of its token. */
function subjectOf({ context: { seats }, event }: Step): Player | undefined {
  if ('from' in event) return event.from;
  const { token } = as(event, 'return');
  return PLAYERS.find((at) => seats[at].token === token);
}

const playerOf = (step: Step): Player => required(subjectOf(step));

function seatOf(step: Step): Seat {
  const player = subjectOf(step);
  return player ? step.context.seats[player] : VACANT;
}

function withSeat(step: Step, seat: Seat): Pick<MatchContext, 'seats'> {
  return { seats: { ...step.context.seats, [playerOf(step)]: seat } };
}

function withStrikes(step: Step, strikes: number): Pick<MatchContext, 'strikes'> {
  return { strikes: { ...step.context.strikes, [playerOf(step)]: strikes } };
}

function tellOther(step: Step, type: 'AWAY' | 'BACK', kind: 'away' | 'back'): Dispatch {
  const player = playerOf(step);
  return tell(step.context, [otherPlayer(player)], [{ type, player }], { kind, player });
}

function targetOf({ context, event }: Step): ReturnType<typeof aim> {
  const { from, cell } = as(event, 'FIRE');
  return aim(context.game, from, cell);
}

function shipOf({ context, event }: Step): ReturnType<typeof parseMiniShip> {
  return parseMiniShip(context.game.rules, as(event, 'PLACE').cells);
}

/** Why a line is refused, where its state has no one reason. */
function faultOf(step: Step): MiniErrorCode {
  const target = step.event.type === 'FIRE' ? targetOf(step) : undefined;
  return target?.ok === false ? target.code : as(step.event, 'overflowed').code;
}

export const matchSetup = setup({
  types: {} as {
    context: MatchContext;
    events: MatchEvent;
    input: MatchInput;
    output: { wasPlayed: boolean };
    emitted: Dispatch | GameOver;
  },
  actors: { wire: unprovided<WireService>(), absence: absenceMachine },
  delays: { strikeWindow: STRIKE_WINDOW_MS, silence: SILENCE_MS },
  guards: {
    isFrom: (step, player: Player) => playerOf(step) === player,
    isLegalShotBy: (step, player: Player) => playerOf(step) === player && targetOf(step).ok,
    hasPlaced: (step) => step.context.game.fleets[playerOf(step)] !== null,
    isLegalShip: (step) => shipOf(step).ok,
    bothPlaced: ({ context }) => bothPlaced(context.game),
    isShipSunk: ({ context }) => endingOf(context.game) !== null,
    isPresent: (step) => seatOf(step).is === 'taken',
    wasAway: (step) => seatOf(step).is === 'held',
    nobodyIsAway: ({ context }) => PLAYERS.every((player) => context.seats[player].is !== 'held'),
  },
  actions: {
    takeSeat: enqueueActions(({ enqueue, ...step }) => {
      const { connection, token } = as(step.event, 'sit', 'return');
      const from = playerOf(step);
      enqueue.assign(withSeat(step, { is: 'taken', token, connection }));
      enqueue.spawnChild('wire', { id: `wire${from}`, input: { connection, from } });
    }),
    greet: emit(({ context, event }) => {
      const { from: player, token } = as(event, 'sit');
      const news = { kind: 'seated', player } as const;
      return {
        ...tell(context, [player], [{ type: 'SEAT', player, token }], news),
        preamble: RULES,
      };
    }),
    keepShip: enqueueActions(({ enqueue, ...step }) => {
      const [{ game }, player] = [step.context, playerOf(step)];
      const fleet = miniFleet(game.rules, valueOf(shipOf(step)));
      enqueue.assign({ game: withFleet(game, player, fleet) });
      enqueue.emit(tell(step.context, [], [], { kind: 'placed', player }));
    }),
    callFirstTurn: emit(({ context }) => tell(context, PLAYERS, turnMessages(context.game))),
    recordShot: assign(({ context: { game }, event }) => {
      const { from, cell } = as(event, 'FIRE');
      return { game: play(game, from, valueOf(parseCell(cell, game.rules.size))) };
    }),
    relayShot: emit(({ context }) => {
      const move = lastMove(context.game);
      const { cell, result } = move.shot;
      const news = { kind: 'shot', player: move.by, cell, hit: result !== 'miss' } as const;
      return tell(context, PLAYERS, [shotMessage(move), ...turnMessages(context.game)], news);
    }),
    forfeit: assign((step) => ({
      game: withVerdict(step.context.game, { winner: otherPlayer(playerOf(step)), how: 'FORFEIT' }),
    })),
    declareWinner: enqueueActions(({ context, enqueue }) => {
      const { winner: player, how } = required(endingOf(context.game));
      enqueue.emit(tell(context, [1], endingMessages(context.game, 1)));
      enqueue.emit(
        tell(context, [2], endingMessages(context.game, 2), { kind: 'won', player, how }),
      );
    }),
    refuse: enqueueActions(({ enqueue, ...step }, reason?: MiniErrorCode) => {
      const from = playerOf(step);
      const strikes = step.context.strikes[from] + 1;
      const isFlood = strikes > MAX_STRIKES;
      const code = isFlood ? 'FLOOD' : (reason ?? faultOf(step));
      enqueue.assign(withStrikes(step, strikes));
      const news = { kind: 'refused', player: from, code } as const;
      enqueue.emit(tell(step.context, [from], [errorMessage(code)], news));
      if (isFlood || step.event.type === 'overflowed') enqueue.raise({ type: 'dropped', from });
      // A flood opens a window too, so a count that a restore left with no timer still ends.
      if (strikes % MAX_STRIKES !== 1) return;
      enqueue.cancel(`window${from}`);
      enqueue.raise({ type: 'windowOver', from }, { id: `window${from}`, delay: 'strikeWindow' });
    }),
    forgive: assign((step) => withStrikes(step, 0)),

    pong: emit((step) => ({
      ...tell(step.context, [playerOf(step)], []),
      preamble: [{ type: 'PONG' }],
    })),
    notePing: assign((step) =>
      withSeat(step, { ...seatOf(step), pings: step.event.type === 'PING' } as Seat),
    ),
    stopWatching: cancel((step) => `silence${playerOf(step)}`),
    expectLine: enqueueActions(({ context, event, enqueue }) => {
      const from = playerOf({ context, event });
      const seat = context.seats[from];
      if (seat.is !== 'taken' || !seat.pings) return;
      enqueue.cancel(`silence${from}`);
      enqueue.raise({ type: 'dropped', from }, { id: `silence${from}`, delay: 'silence' });
    }),

    closeWire: stopChild((step) => `wire${playerOf(step)}`),
    holdSeat: assign((step) => withSeat(step, { is: 'held', token: required(seatOf(step).token) })),
    startGrace: spawnChild('absence', {
      id: (step) => `absence${playerOf(step)}`,
      input: (step) => ({ player: playerOf(step), graceMs: step.context.graceMs }),
    }),
    endGrace: stopChild((step) => `absence${playerOf(step)}`),
    giveUpSeat: assign((step) => withSeat(step, VACANT)),
    dismissPlayers: enqueueActions(({ context: { seats, number, game }, enqueue }) => {
      for (const player of PLAYERS) enqueue.stopChild(`wire${player}`);
      const replies = PLAYERS.flatMap((player) => {
        const { is, token } = seats[player];
        return is === 'taken' ? { token, bytes: wholeReply(game, player, token) } : [];
      });
      enqueue.emit({ type: 'gameOver', match: number, replies });
      const ifHeld = (seat: Seat): Seat => (seat.is === 'held' ? seat : VACANT);
      enqueue.assign({ seats: { 1: ifHeld(seats[1]), 2: ifHeld(seats[2]) } });
    }),
    recap: emit((step) => {
      const { connection, token } = as(step.event, 'return');
      const player = playerOf(step);
      const [{ game, seats }, other] = [step.context, otherPlayer(player)];
      const messages = recap(game, player, token);
      const thenClose = endingOf(game) !== null;
      if (!thenClose && seats[other].is === 'held') messages.push({ type: 'AWAY', player: other });
      return { type: 'dispatch', to: [connection], preamble: RULES, messages, thenClose };
    }),
    refuseToken: emit(({ event }) => ({
      type: 'dispatch',
      to: [as(event, 'return').connection],
      messages: [errorMessage('BAD_TOKEN')],
      thenClose: true,
      news: { kind: 'turnedAway', code: 'BAD_TOKEN' },
    })),
    reportLeft: emit(({ context }) => tell(context, [], [], { kind: 'left', player: 1 })),
    reportAway: emit((step) => tellOther(step, 'AWAY', 'away')),
    reportBack: emit((step) => tellOther(step, 'BACK', 'back')),
    reportReplaced: emit((step) =>
      tell(step.context, [playerOf(step)], [errorMessage('REPLACED')]),
    ),
    reportShutdown: emit(({ context }) => tell(context, PLAYERS, [errorMessage('SHUTDOWN')])),
  },
});
