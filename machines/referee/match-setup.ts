import {
  assertEvent,
  assign,
  cancel,
  emit,
  enqueueActions,
  setup,
  spawnChild,
  stopChild,
} from 'xstate';
import { parseCell } from '../../game/cell.js';
import { parseMiniShip } from '../../game/mini-ship.js';
import { required, valueOf } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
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
  isAway,
  isStarted,
  judgeShot,
  recap,
  shooterOf,
  shotAt,
  shotMessage,
  withSeat,
  type MatchContext,
  type MatchEvent,
  type MatchInput,
  type Seat,
} from './match-context.js';

/** A seat may have this many refused lines in one window. One more is a flood. */
export const MAX_STRIKES = 1000;
export const STRIKE_WINDOW_MS = 10_000;

const BOTH: readonly Player[] = [1, 2];
const GONE = { connection: null, token: null };

function tell(
  context: MatchContext,
  players: readonly Player[],
  messages: readonly RefereeMessage[],
  news?: MatchNews,
): Dispatch {
  const to = players.map((player) => context.seats[player].connection);
  return { type: 'dispatch', to, messages, news: news && { match: context.number, ...news } };
}

function holderOf({ seats }: MatchContext, event: MatchEvent): Player | undefined {
  return BOTH.find((player) => 'token' in event && seats[player].token === event.token);
}

/** The player whom an event is about: its sender, or the holder of its token. */
function playerOf({ context, event }: { context: MatchContext; event: MatchEvent }): Player {
  return 'from' in event ? event.from : required(holderOf(context, event));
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
    isPlayer1: (step) => playerOf(step) === 1,
    holdsSeat: ({ context, event }) => holderOf(context, event) !== undefined,
    wasAway: ({ context, event }) => {
      const player = holderOf(context, event);
      return player !== undefined && isAway(context.seats[player]);
    },
    nobodyIsAway: ({ context }) => !BOTH.some((player) => isAway(context.seats[player])),
    isShipSunk: ({ context }) => context.shots.at(-1)?.result === 'gameOver',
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
    recordShot: assign(({ context, event }) => {
      assertEvent(event, 'FIRE');
      const cell = valueOf(parseCell(event.cell, MINI.size));
      return { shots: [...context.shots, shotAt(context, event.from, cell)] };
    }),
    relayShot: emit(({ context }) => {
      const index = context.shots.length - 1;
      const shot = required(context.shots[index]);
      const player = shooterOf(index);
      const messages = [shotMessage(shot, index)];
      if (shot.result !== 'gameOver') messages.push({ type: 'TURN', player: otherPlayer(player) });
      return tell(context, BOTH, messages, {
        kind: 'shot',
        player,
        cell: shot.cell,
        hit: shot.result !== 'miss',
      });
    }),
    declareWinner: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, ['FIRE', 'graceOver']);
      const how = event.type === 'FIRE' ? 'SUNK' : 'FORFEIT';
      const player = how === 'SUNK' ? event.from : otherPlayer(event.from);
      const ended: MatchContext = { ...context, ending: { type: 'GAME OVER', player, how } };
      enqueue.assign(ended);
      enqueue.emit(tell(ended, [1], endingMessages(ended, 1)));
      enqueue.emit(tell(ended, [2], endingMessages(ended, 2), { kind: 'won', player, how }));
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
    openWire: spawnChild('wire', {
      id: (step) => `wire${playerOf(step)}`,
      input: (step) => {
        assertEvent(step.event, ['sit', 'return']);
        return { connection: step.event.connection, from: playerOf(step) };
      },
    }),
    closeWire: stopChild((step) => `wire${playerOf(step)}`),
    startGrace: enqueueActions(({ enqueue, ...step }) => {
      const from = playerOf(step);
      enqueue.raise({ type: 'graceOver', from }, { delay: 'grace', id: `grace${from}` });
    }),
    reportAway: enqueueActions(({ enqueue, ...step }) => {
      const player = playerOf(step);
      enqueue.assign({ seats: withSeat(step.context, player, { connection: null }) });
      enqueue.emit(
        tell(step.context, [otherPlayer(player)], [{ type: 'AWAY', player }], {
          kind: 'away',
          player,
        }),
      );
    }),
    endGrace: cancel((step) => `grace${playerOf(step)}`),
    reportBack: emit((step) => {
      const player = playerOf(step);
      return tell(step.context, [otherPlayer(player)], [{ type: 'BACK', player }], {
        kind: 'back',
        player,
      });
    }),
    reportReplaced: emit((step) =>
      tell(step.context, [playerOf(step)], [errorMessage('REPLACED')]),
    ),
    recap: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'return');
      const { connection, token } = event;
      const player = playerOf({ context, event });
      enqueue.assign({ seats: withSeat(context, player, { connection }) });
      enqueue.emit({
        type: 'dispatch',
        to: [connection],
        messages: recap(context, player, token),
        thenClose: context.ending !== null,
      });
    }),
    giveUpSeat: assign((step) => ({ seats: withSeat(step.context, playerOf(step), GONE) })),
    dismissPlayers: enqueueActions(({ context: { seats }, enqueue }) => {
      for (const player of BOTH) enqueue.stopChild(`wire${player}`);
      const after = (seat: Seat): Seat => (isAway(seat) ? seat : { ...seat, ...GONE });
      enqueue.assign({ seats: { 1: after(seats[1]), 2: after(seats[2]) } });
    }),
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
    reportShutdown: emit(({ context }) => tell(context, BOTH, [errorMessage('SHUTDOWN')])),
  },
});
