import { assign, cancel, emit, enqueueActions, raise, setup, spawnChild, stopChild } from 'xstate';
import { parseCell } from '../../game/cell.js';
import {
  bothPlaced,
  endingOf,
  hasPlaced,
  lastTurn,
  otherPlayer,
  PLAYERS,
  playVolley,
  turnOf,
  withShip,
  withVerdict,
  type Ending,
  type Move,
  type Player,
} from '../../game/game.js';
import { required, valueOf } from '../../game/result.js';
import { errorMessage, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { firedTexts, formatLine, SILENCE_MS } from '../../protocol/refereed.js';
import { endingLines, recap, shotLines, turnLines } from '../../protocol/telling.js';
import { as, connectionOf } from '../events.js';
import { timerMs, unprovided } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { absenceMachine } from './absence.js';
import type {
  Dispatch,
  GameDecided,
  GameOver,
  LookoutService,
  MatchEvent,
  MatchNews,
  PauseChanged,
  SeatFreed,
  SeatsChanged,
  WireService,
} from './events.js';
import {
  ARRIVAL_MS,
  catchUp,
  EVERYONE,
  faultOf,
  MAX_SPECTATOR_LINES,
  MAX_SPECTATORS,
  MAX_STRIKES,
  playerOf,
  remarkOf,
  seatOf,
  setting,
  shipOf,
  STRIKE_WINDOW_MS,
  tell,
  tellOthers,
  VACANT,
  volleyOf,
  write,
  type MatchContext,
  type MatchInput,
  type Seat,
} from './match-context.js';

function isEmpty({ seats }: MatchContext): boolean {
  return PLAYERS.every((player) => seats[player].is === 'vacant');
}

function hasPaused({ seats }: MatchContext): boolean {
  return Object.values(seats).some((seat) => seat.is === 'taken' && seat.pings === false);
}

/** If neither has placed, player 1 is the late one. */
function latePlayer({ game }: MatchContext): Player {
  return PLAYERS.find((player) => !hasPlaced(game, player)) ?? turnOf(game);
}

const CAUSES: Record<string, Ending['cause']> = { timeUp: 'LATE', RESIGN: 'RESIGNED' };

function newsOf(moves: readonly Move[]): MatchNews {
  const { by: player, shot } = required(moves[0]);
  if (moves.length === 1)
    return { kind: 'shot', player, cell: shot.cell, hit: shot.result !== 'miss' };
  return { kind: 'volley', player, shots: moves.map((move) => move.shot) };
}

function repliesOf(context: MatchContext): GameOver['replies'] {
  return PLAYERS.flatMap((player) => {
    const { is, token } = context.seats[player];
    if (is !== 'taken') return [];
    // Joined in one step, which leaves no pieces in memory.
    return {
      player,
      token,
      bytes: [...recap(context, { player, token }).map(formatLine), ''].join('\n'),
    };
  });
}

const clock = [{ type: 'timeUp' }, { id: 'clock', delay: 'moveTime' }] as const;

/** No machine reads a clock, so the seconds are counted from here. */
function wholeMoveTime(moveTimeMs: number): MatchEvent {
  return { type: 'timeLeft', seconds: Math.floor(moveTimeMs / 1000) };
}

function isReserved(seat: Seat): boolean {
  return seat.is === 'held' && seat.isReserved === true;
}

function seatsOf({ number, game, moveTimeMs = 0, seats, members }: MatchContext): SeatsChanged {
  return {
    type: 'seatsChanged',
    match: number,
    rules: game.rules.name,
    seconds: moveTimeMs / 1000,
    seats: PLAYERS.flatMap((player) => {
      const { token } = seats[player];
      return token === undefined ? [] : { player, token, member: members[player] };
    }),
  };
}

function hasMember({ members }: MatchContext): boolean {
  return Boolean(members[1] || members[2]);
}

function decisionOf({ number, game, names, hinted, seats }: MatchContext): GameDecided {
  const away = PLAYERS.filter((one) => seats[one].is !== 'taken' && !isReserved(seats[one]));
  return { type: 'gameDecided', match: number, table: { game, names, hinted }, away };
}

const windowFor = (from: Player) =>
  [
    { type: 'windowOver', from },
    { id: `window${from}`, delay: 'strikeWindow' },
  ] as const;

const SO_FAR = ['RULES', 'CLOCK', 'NAME', 'HINTED', 'HIT', 'MISS', 'SUNK', 'TURN', 'AWAY'];
const THE_END = ['RESIGNED', 'LATE', 'GAME OVER', 'REVEAL'];

/** The keywords that each action may put on the wire, for the diagrams and the reference. */
export const MATCH_SENDS = {
  greet: ['RULES', 'SEAT', 'PLACED', 'CLOCK', 'NAME', 'HINTED', 'HIT', 'MISS', 'SUNK'],
  reserveSeats: ['NAME'],
  freeSeat: ['NAME'],
  pong: ['PONG'],
  countDown: ['TIME'],
  addToCountdown: ['TIME'],
  reportHints: ['HINTED'],
  reportNoShow: ['ERROR'],
  passOn: ['NAME', 'SAID'],
  callFirstTurn: ['TURN'],
  relayShots: ['HIT', 'MISS', 'SUNK', 'TURN'],
  declareWinner: [...THE_END, 'FLEET', 'REMATCH'],
  recap: ['SEAT', 'PLACED', ...SO_FAR, ...THE_END],
  showMatch: [...SO_FAR, ...THE_END, 'FLEET'],
  reportAway: ['AWAY'],
  reportBack: ['BACK'],
  refuse: ['ERROR'],
  refuseSpectator: ['ERROR'],
  turnAway: ['ERROR'],
  reportReplaced: ['ERROR'],
  reportNoRematch: ['ERROR'],
  reportShutdown: ['ERROR'],
};

export const matchSetup = setup({
  types: {} as {
    context: MatchContext;
    events: MatchEvent;
    input: MatchInput;
    output: { wasPlayed: boolean };
    emitted: Dispatch | GameDecided | GameOver | PauseChanged | SeatFreed | SeatsChanged;
  },
  actors: {
    wire: unprovided<WireService>(),
    lookout: unprovided<LookoutService>(),
    absence: absenceMachine,
    timekeeper,
  },
  delays: {
    strikeWindow: STRIKE_WINDOW_MS,
    silence: SILENCE_MS,
    second: 1000,
    moveTime: ({ context }) => timerMs(required(context.moveTimeMs)),
    rematchTime: ({ context }) => timerMs(context.graceMs),
  },
  guards: {
    isSecond: ({ context }) => !isEmpty(context),
    isPauseNews: ({ context }) => hasPaused(context) !== (context.toldPause ?? false),
    isRematch: ({ event }) => as(event, 'sit').isRematch === true,
    isFrom: (step, player: Player) => playerOf(step) === player,
    isLegalShotBy: (step, player: Player) => playerOf(step) === player && volleyOf(step).ok,
    hasNoShip: (step) => step.context.game.fleets[playerOf(step)] === null,
    isLegalShip: (step) => shipOf(step).ok,
    isLegalRemark: (step) => remarkOf(step).ok,
    bothPlaced: ({ context }) => bothPlaced(context.game),
    isTurnOf2: ({ context }) => turnOf(context.game) === 2,
    isFleetSunk: ({ context }) => endingOf(context.game) !== null,
    isPresent: (step) => seatOf(step).is === 'taken',
    wasAway: (step) => seatOf(step).is === 'held',
    isReserved: (step) => isReserved(seatOf(step)),
    hasNoShow: ({ context }) => PLAYERS.some((player) => isReserved(context.seats[player])),
    isByLounge: ({ context }) => context.isByLounge === true,
    isFirstClaim: (step) => !step.context.members[playerOf(step)],
    isFirstHint: (step) => !step.context.hinted.includes(playerOf(step)),
    nobodyIsAway: ({ context }) => PLAYERS.every((player) => context.seats[player].is !== 'held'),
    hasRoomToWatch: ({ context }) => context.spectators.length < MAX_SPECTATORS,
    isLastOne: ({ context }) => isEmpty(context) && context.spectators.length === 1,
    isFlood: (step) =>
      step.context.spectators.some(
        ({ connection, lines }) =>
          connection === connectionOf(step.event) && lines >= MAX_SPECTATOR_LINES,
      ),
  },
  actions: {
    takeSeat: enqueueActions(({ enqueue, ...step }) => {
      const { connection, token } = as(step.event, 'sit', 'return');
      const from = playerOf(step);
      enqueue.assign(setting(step, 'seats', { is: 'taken', token, connection }));
      enqueue.spawnChild('wire', { id: `wire${from}`, input: { connection, from } });
    }),
    reserveSeats: enqueueActions(({ context, event, enqueue }) => {
      for (const [index, { name, member, token }] of as(event, 'reserve').seats.entries()) {
        const player = required(PLAYERS[index]);
        enqueue.assign(({ context: { seats, names, members } }) => ({
          seats: { ...seats, [player]: { is: 'held', token, isReserved: true } },
          names: { ...names, [player]: name },
          members: { ...members, [player]: member },
          isByLounge: true,
        }));
        enqueue.emit(tell(context, ['spectators'], [{ type: 'NAME', player, text: name }]));
        const input = { player, graceMs: ARRIVAL_MS };
        enqueue.spawnChild('absence', { id: `absence${player}`, input });
      }
    }),
    noteMember: assign((step) => setting(step, 'members', as(step.event, 'MEMBER').token)),
    tellLounge: enqueueActions(({ context, enqueue }) => {
      if (hasMember(context)) enqueue.emit(seatsOf(context));
    }),
    tellPause: enqueueActions(({ context, enqueue }) => {
      const isPaused = hasPaused(context);
      enqueue.assign({ toldPause: isPaused });
      enqueue.emit({ type: 'pauseChanged', match: context.number, isPaused });
    }),
    forgetMember: assign((step) => setting(step, 'members', '')),
    greet: emit(({ context, event }) => {
      const { from: player, token } = as(event, 'sit');
      // No turn is called until both are seated, even in a game that is carried on.
      const lines = recap(context, { player, token }).filter(({ type }) => type !== 'TURN');
      return tell(context, [player], lines, { kind: 'seated', player });
    }),
    keepShip: enqueueActions(({ enqueue, ...step }) => {
      const player = playerOf(step);
      const game = withShip(step.context.game, player, valueOf(shipOf(step)));
      enqueue.assign({ game });
      enqueue.emit(tell(step.context, [], [], { kind: 'placed', player }));
    }),
    callFirstTurn: emit(({ context }) => tell(context, EVERYONE, turnLines(context.game))),
    recordShots: assign(({ context: { game }, event }) => {
      const { from, cell } = as(event, 'FIRE');
      const cells = firedTexts(game.rules, cell).map((text) =>
        valueOf(parseCell(text, game.rules.size)),
      );
      return { game: playVolley(game, from, cells) };
    }),
    relayShots: emit(({ context }) => {
      const { game } = context;
      const moves = lastTurn(game);
      return tell(context, EVERYONE, shotLines(game, moves).concat(turnLines(game)), newsOf(moves));
    }),
    forfeit: assign((step) => {
      const { context, event } = step;
      const loser = event.type === 'timeUp' ? latePlayer(context) : playerOf(step);
      const cause = CAUSES[event.type];
      const verdict = {
        winner: otherPlayer(loser),
        how: 'FORFEIT',
        ...(cause && { cause }),
      } as const;
      return { game: withVerdict(context.game, verdict) };
    }),
    declareWinner: enqueueActions(({ context, enqueue }) => {
      const { game, seats, spectators, forever, isByLounge } = context;
      const { winner: player, ...way } = required(endingOf(game));
      const hasOffer = forever && !isByLounge && PLAYERS.every((to) => seats[to].is === 'taken');
      for (const to of PLAYERS) {
        const offer = hasOffer
          ? [{ type: 'REMATCH', token: required(seats[to].token) } as const]
          : [];
        const news = to === 2 ? ({ kind: 'won', player, ...way } as const) : undefined;
        enqueue.emit(tell(context, [to], [...endingLines(game, to), ...offer], news));
      }
      if (spectators.length > 0)
        enqueue.emit(tell(context, ['spectators'], endingLines(game, 'spectator')));
    }),
    dismissAll: enqueueActions(({ context, enqueue }) => {
      const { seats, spectators } = context;
      const { winner } = required(endingOf(context.game));
      if (context.forever)
        enqueue.emit({
          type: 'gameOver',
          match: context.number,
          winner,
          replies: repliesOf(context),
        });
      if (hasMember(context)) enqueue.emit(decisionOf(context));
      for (const player of PLAYERS) enqueue.stopChild(`wire${player}`);
      for (const { connection } of spectators) enqueue.stopChild(`lookout${connection}`);
      const ifHeld = (seat: Seat): Seat => (seat.is === 'held' ? seat : VACANT);
      enqueue.assign({ seats: { 1: ifHeld(seats[1]), 2: ifHeld(seats[2]) }, spectators: [] });
    }),

    // Not `after`, which would cost every move a timer even where there is no limit.
    startClock: enqueueActions(({ context, enqueue }) => {
      if (!context.moveTimeMs) return;
      enqueue.cancel('clock');
      enqueue.raise(...clock);
      enqueue.raise(wholeMoveTime(context.moveTimeMs));
    }),
    countDown: enqueueActions(({ context, event, enqueue }) => {
      const { seconds } = as(event, 'timeLeft');
      enqueue.cancel('second');
      enqueue.assign({ secondsLeft: seconds });
      enqueue.emit(tell(context, context.countsFor, [{ type: 'TIME', seconds }]));
      if (seconds === 0) return;
      enqueue.raise({ type: 'timeLeft', seconds: seconds - 1 }, { id: 'second', delay: 'second' });
    }),
    addToCountdown: enqueueActions(({ context, event, enqueue }) => {
      const { from } = as(event, 'COUNTDOWN');
      enqueue.assign({ countsFor: [...context.countsFor.filter((one) => one !== from), from] });
      const seconds = context.secondsLeft;
      if (seconds !== undefined) enqueue.emit(tell(context, [from], [{ type: 'TIME', seconds }]));
    }),
    keepTime: enqueueActions(({ context, enqueue }) => {
      if (context.moveTimeMs) enqueue.spawnChild('timekeeper');
    }),
    awaitOpponent: raise({ type: 'timeUp' }, { id: 'clock', delay: 'rematchTime' }),
    stopClock: enqueueActions(({ context, enqueue }) => {
      enqueue.cancel('clock');
      if (context.secondsLeft === undefined) return;
      enqueue.cancel('second');
      enqueue.assign({ secondsLeft: undefined });
    }),

    passOn: enqueueActions(({ enqueue, ...step }) => {
      const { type, from: player, text } = as(step.event, 'NAME', 'SAY');
      const { remarks, strikes } = step.context;
      enqueue.assign(setting(step, 'remarks', remarks[player] + 1));
      if (remarks[player] + strikes[player] === 0) enqueue.raise(...windowFor(player));
      if (type === 'NAME') enqueue.assign(setting(step, 'names', text));
      if (text)
        enqueue.emit(tellOthers(step, { type: type === 'SAY' ? 'SAID' : type, player, text }));
    }),
    refuse: enqueueActions(({ enqueue, ...step }, reason?: MiniErrorCode) => {
      const from = playerOf(step);
      const strikes = step.context.strikes[from] + 1;
      const isFlood = strikes > MAX_STRIKES;
      const code = isFlood ? 'FLOOD' : (reason ?? faultOf(step));
      enqueue.assign(setting(step, 'strikes', strikes));
      const news = { kind: 'refused', player: from, code } as const;
      enqueue.emit(tell(step.context, [from], [errorMessage(code, step.context.game.rules)], news));
      if (isFlood || step.event.type === 'overflowed') enqueue.raise({ type: 'dropped', from });
      // A flood opens a window too, so a count that a restore left with no timer still ends.
      if (strikes % MAX_STRIKES !== 1) return;
      enqueue.cancel(`window${from}`);
      enqueue.raise(...windowFor(from));
    }),
    forgive: assign((step) => ({ ...setting(step, 'strikes', 0), ...setting(step, 'remarks', 0) })),

    pong: emit((step) => tell(step.context, [playerOf(step)], [{ type: 'PONG' }])),
    notePing: assign((step) =>
      setting(step, 'seats', { ...seatOf(step), pings: step.event.type === 'PING' } as Seat),
    ),
    stopWatching: cancel((step) => `silence${playerOf(step)}`),
    // One action for both of a shot's timers, because each action costs every move some microseconds.
    expectLine: enqueueActions(({ context, event, enqueue }, also?: 'nextMove') => {
      if (also && context.moveTimeMs) {
        enqueue.cancel('clock');
        enqueue.raise(...clock);
        // Where nobody has asked for it, the count ends with the first move.
        if (context.countsFor.length > 0) enqueue.raise(wholeMoveTime(context.moveTimeMs));
        else if (context.secondsLeft !== undefined) {
          enqueue.cancel('second');
          enqueue.assign({ secondsLeft: undefined });
        }
      }
      const from = playerOf({ context, event });
      const seat = context.seats[from];
      if (seat.is !== 'taken' || !seat.pings) return;
      enqueue.cancel(`silence${from}`);
      enqueue.raise({ type: 'dropped', from }, { id: `silence${from}`, delay: 'silence' });
    }),

    closeWire: stopChild((step) => `wire${playerOf(step)}`),
    holdSeat: assign((step) =>
      setting(step, 'seats', { is: 'held', token: required(seatOf(step).token) }),
    ),
    startGrace: spawnChild('absence', {
      id: (step) => `absence${playerOf(step)}`,
      input: (step) => ({ player: playerOf(step), graceMs: step.context.graceMs }),
    }),
    endGrace: stopChild((step) => `absence${playerOf(step)}`),
    giveUpSeat: assign((step) => setting(step, 'seats', VACANT)),
    freeSeat: enqueueActions(({ enqueue, ...step }) => {
      const player = playerOf(step);
      const { hinted, countsFor } = step.context;
      enqueue.assign({
        ...setting(step, 'seats', VACANT),
        ...setting(step, 'names', ''),
        hinted: hinted.filter((one) => one !== player),
        countsFor: countsFor.filter((one) => one !== player),
      });
      if (step.context.names[player])
        enqueue.emit(tellOthers(step, { type: 'NAME', player, text: '' }));
      enqueue.emit({ type: 'seatFreed', match: step.context.number, player });
    }),
    recap: emit((step) => {
      const { connection, token } = as(step.event, 'return');
      return catchUp(step.context, connection, { player: playerOf(step), token });
    }),
    turnAway: emit((step, code: MiniErrorCode) => ({
      ...write([connectionOf(step.event)], [errorMessage(code)], { kind: 'turnedAway', code }),
      thenClose: true,
    })),
    reportLeft: emit((step) =>
      tell(step.context, [], [], { kind: 'left', player: playerOf(step) }),
    ),
    reportAway: emit((step) => {
      const player = playerOf(step);
      return tellOthers(step, { type: 'AWAY', player }, { kind: 'away', player });
    }),
    reportBack: emit((step) => {
      const player = playerOf(step);
      return tellOthers(step, { type: 'BACK', player }, { kind: 'back', player });
    }),
    reportArrival: emit((step) =>
      tell(step.context, [], [], { kind: 'seated', player: playerOf(step) }),
    ),
    reportHints: enqueueActions(({ enqueue, ...step }) => {
      const player = playerOf(step);
      enqueue.assign({ hinted: [...step.context.hinted, player] });
      enqueue.emit(tell(step.context, EVERYONE, [{ type: 'HINTED', player }]));
    }),
    reportNoShow: emit(({ context }) => tell(context, EVERYONE, [errorMessage('NO_SHOW')])),
    reportReplaced: emit((step) =>
      tell(step.context, [playerOf(step)], [errorMessage('REPLACED')]),
    ),
    reportNoRematch: emit(({ context }) => tell(context, PLAYERS, [errorMessage('NO_REMATCH')])),
    reportShutdown: emit(({ context }) => tell(context, EVERYONE, [errorMessage('SHUTDOWN')])),

    showMatch: emit((step) => catchUp(step.context, connectionOf(step.event), 'spectator')),
    admitSpectator: enqueueActions(({ enqueue, ...step }) => {
      const connection = connectionOf(step.event);
      enqueue.assign({ spectators: [...step.context.spectators, { connection, lines: 0 }] });
      enqueue.spawnChild('lookout', { id: `lookout${connection}`, input: { connection } });
    }),
    refuseSpectator: enqueueActions(({ enqueue, ...step }, code: MiniErrorCode) => {
      const connection = connectionOf(step.event);
      const spectators = step.context.spectators.map((one) =>
        one.connection === connection ? { connection, lines: one.lines + 1 } : one,
      );
      enqueue.assign({ spectators });
      enqueue.emit(write([connection], [errorMessage(code)]));
      if (code === 'FLOOD') enqueue.raise({ type: 'spectatorLeft', connection });
    }),
    forgetSpectator: enqueueActions(({ enqueue, ...step }) => {
      const connection = connectionOf(step.event);
      enqueue.stopChild(`lookout${connection}`);
      enqueue.assign({
        spectators: step.context.spectators.filter((one) => one.connection !== connection),
      });
    }),
  },
});
