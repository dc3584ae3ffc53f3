import { assertEvent, assign, emit, enqueueActions, raise, setup } from 'xstate';
import { parseMiniShip } from '../../game/mini-ship.js';
import { valueOf } from '../../game/result.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import {
  errorMessage,
  otherPlayer,
  type Player,
  type RefereeMessage,
} from '../../protocol/mini.js';
import { nowMs } from '../clock.js';
import { unprovided } from '../services.js';
import type { Dispatch, MatchNews, WireService } from './events.js';
import {
  endingMessages,
  isStarted,
  judgeShot,
  recap,
  shotMessage,
  withSeat,
  type MatchContext,
  type MatchEvent,
  type MatchInput,
} from './match-context.js';

/** A seat may have this many refused lines in one window. One more is a flood. */
export const MAX_STRIKES = 1000;
export const STRIKE_WINDOW_MS = 10_000;

const BOTH: readonly Player[] = [1, 2];

function tell(
  context: MatchContext,
  players: readonly Player[],
  messages: readonly RefereeMessage[],
  news?: MatchNews,
): Dispatch {
  const to = players.map((player) => context.seats[player].connection);
  return { type: 'dispatch', to, messages, news: news && { match: context.number, ...news } };
}

function refusalOf(context: MatchContext, event: MatchEvent & { from: Player }): MiniErrorCode {
  if (event.type === 'overflowed') return event.code;
  if (event.type === 'PLACE') return context.seats[event.from].ship ? 'ALREADY_PLACED' : 'BAD_SHIP';
  const shot = event.type === 'FIRE' ? judgeShot(context, event.from, event.cell) : undefined;
  return shot && !shot.ok ? shot.code : 'UNKNOWN';
}

function withStrike(context: MatchContext, player: Player, atMs: number): MatchContext['seats'] {
  const { strikes, strikesSinceMs } = context.seats[player];
  const isNewWindow = strikes === 0 || atMs - strikesSinceMs >= STRIKE_WINDOW_MS;
  return withSeat(
    context,
    player,
    isNewWindow ? { strikes: 1, strikesSinceMs: atMs } : { strikes: strikes + 1 },
  );
}

export const matchSetup = setup({
  types: {} as {
    context: MatchContext;
    events: MatchEvent;
    input: MatchInput;
    output: { wasPlayed: boolean };
    emitted: Dispatch;
  },
  actors: { wire: unprovided<WireService>() },
  delays: { grace: ({ context }) => context.graceMs },
  guards: {
    isFrom: ({ event }, player: Player) => 'from' in event && event.from === player,
    hasOpponent: ({ context }) => context.seats[2].token !== null,
    holdsToken: ({ context, event }, player: Player) =>
      'token' in event && event.token === context.seats[player].token,
    isOver: ({ context }) => context.ending !== null,
    bothPlaced: ({ context }) => isStarted(context),
    isFirstLegalShip: ({ context, event }) =>
      event.type === 'PLACE' && !context.seats[event.from].ship && parseMiniShip(event.cells).ok,
    isLegalShot: ({ context, event }) =>
      event.type === 'FIRE' && judgeShot(context, event.from, event.cell).ok,
  },
  actions: {
    seat: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'sit');
      const { from: player, connection, token } = event;
      const seats = withSeat(context, player, { connection, token });
      enqueue.assign({ seats });
      enqueue.emit(
        tell({ ...context, seats }, [player], [{ type: 'SEAT', player, token }], {
          kind: 'seated',
          player,
        }),
      );
    }),
    keepShip: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'PLACE');
      enqueue.assign({
        seats: withSeat(context, event.from, { ship: valueOf(parseMiniShip(event.cells)) }),
      });
      enqueue.emit(tell(context, [], [], { kind: 'placed', player: event.from }));
    }),
    callFirstTurn: emit(({ context }) => tell(context, BOTH, [{ type: 'TURN', player: 1 }])),
    relayShot: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'FIRE');
      const { from: player } = event;
      const shot = valueOf(judgeShot(context, player, event.cell));
      const messages = [shotMessage(shot, context.shots.length)];
      // The next turn goes in the same write, which halves the system calls of a move.
      if (shot.result === 'gameOver') enqueue.raise({ type: 'sunk', from: otherPlayer(player) });
      else messages.push({ type: 'TURN', player: otherPlayer(player) });
      enqueue.assign({ shots: [...context.shots, shot] });
      enqueue.emit(
        tell(context, BOTH, messages, {
          kind: 'shot',
          player,
          cell: shot.cell,
          hit: shot.result !== 'miss',
        }),
      );
    }),
    declareWinner: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, ['sunk', 'forfeit']);
      const player = otherPlayer(event.from);
      const how = event.type === 'sunk' ? 'SUNK' : 'FORFEIT';
      const ended: MatchContext = { ...context, ending: { type: 'GAME OVER', player, how } };
      enqueue.assign(ended);
      enqueue.emit(tell(ended, [1], endingMessages(ended, 1)));
      enqueue.emit(tell(ended, [2], endingMessages(ended, 2), { kind: 'won', player, how }));
      enqueue.raise({ type: 'dismiss' });
    }),
    refuse: enqueueActions(({ context, event, enqueue, self }) => {
      assertEvent(event, ['JOIN', 'RESUME', 'PLACE', 'FIRE', 'unknownLine', 'overflowed']);
      const { from: player } = event;
      const seats = withStrike(context, player, nowMs(self));
      const isFlood = seats[player].strikes > MAX_STRIKES;
      const code = isFlood ? 'FLOOD' : refusalOf(context, event);
      enqueue.assign({ seats });
      enqueue.emit(
        tell(context, [player], [errorMessage(code)], { kind: 'refused', player, code }),
      );
      if (isFlood || event.type === 'overflowed') enqueue.raise({ type: 'dropped', from: player });
    }),

    freeSeat: emit(({ context }) => tell(context, [], [], { kind: 'left', player: 1 })),
    forgetConnection: assign(({ context }, player: Player) => ({
      seats: withSeat(context, player, { connection: null }),
    })),
    reportAway: emit(({ context }, player: Player) =>
      tell(context, [otherPlayer(player)], [{ type: 'AWAY', player }], { kind: 'away', player }),
    ),
    reportBack: emit(({ context }, player: Player) =>
      tell(context, [otherPlayer(player)], [{ type: 'BACK', player }], { kind: 'back', player }),
    ),
    // Leaving a state closes its connection before the transition's own actions run. So a last
    // line is sent first, and a raised event does the leaving.
    reportReplaced: enqueueActions(({ context, event, enqueue }, player: Player) => {
      assertEvent(event, 'return');
      enqueue.emit(tell(context, [player], [errorMessage('REPLACED')]));
      enqueue.raise({ ...event, type: 'replace' });
    }),
    recap: enqueueActions(({ context, event, enqueue }, player: Player) => {
      assertEvent(event, ['return', 'replace']);
      const { connection, token } = event;
      enqueue.assign({ seats: withSeat(context, player, { connection }) });
      enqueue.emit({ type: 'dispatch', to: [connection], messages: recap(context, player, token) });
    }),
    closeReturned: emit(({ context }, player: Player) => ({
      ...tell(context, [player], []),
      thenClose: true,
    })),
    forfeit: raise((_, player: Player) => ({ type: 'forfeit', from: player })),
    refuseToken: emit(({ event }) => {
      assertEvent(event, 'return');
      const code = 'BAD_TOKEN';
      const news = { kind: 'turnedAway', code } as const;
      return {
        type: 'dispatch',
        to: [event.connection],
        messages: [errorMessage(code)],
        thenClose: true,
        news,
      };
    }),
    reportShutdown: enqueueActions(({ context, enqueue }) => {
      enqueue.emit(tell(context, BOTH, [errorMessage('SHUTDOWN')]));
      enqueue.raise({ type: 'halted' });
    }),
  },
});
