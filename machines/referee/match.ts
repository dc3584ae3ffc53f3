import { and } from 'xstate';
import { endingOf, newGame, otherPlayer, type Player } from '../../game/game.js';
import { MINI } from '../../game/rules.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { VACANT } from './match-context.js';
import { matchSetup } from './match-setup.js';

/** With no code, the line itself shows which. */
const refuse = (code: MiniErrorCode | undefined, description: string) =>
  ({ description, actions: ['expectLine', { type: 'refuse', params: code }] }) as const;

function turnOf(player: Player): ReturnType<typeof matchSetup.createStateConfig> {
  return matchSetup.createStateConfig({
    description: `Player ${player} fires.`,
    on: {
      FIRE: [
        {
          description: 'All are told the result, and whose turn is next.',
          guard: { type: 'isLegalShotBy', params: player },
          actions: [{ type: 'expectLine', params: 'nextMove' }, 'recordShots', 'relayShots'],
          target: `TurnOf${otherPlayer(player)}`,
        },
        {
          ...refuse(
            undefined,
            'A cell is bad, off the grid or repeated, or their number is wrong.',
          ),
          guard: { type: 'isFrom', params: player },
        },
      ],
    },
  });
}

const place = [
  {
    description: 'Keep the ship secret.',
    guard: 'isLegalShip',
    actions: ['expectLine', 'keepShip'],
  },
  refuse(undefined, 'It is no ship of the fleet, is placed already, or overlaps another.'),
] as const;
const remark = [
  { description: 'Tell the others.', guard: 'isLegalRemark', actions: ['expectLine', 'passOn'] },
  refuse(undefined, 'It is too long, or comes too soon.'),
] as const;
const unknown = refuse('UNKNOWN', 'A seated player has no such line.');
const leave = {
  description: 'The seat is free again.',
  actions: 'reportLeft',
  target: 'Ended',
} as const;
const forfeit = { actions: 'forfeit', target: 'GameOver' } as const;
/** What can happen at any time between the seating and the last shot. */
const inPlay = {
  RESIGN: { ...forfeit, description: 'The other player wins.' },
  timeUp: { ...forfeit, description: 'With `--move-time`: a player took too long.' },
  graceOver: {
    ...forfeit,
    description: 'A player stayed away.',
    actions: ['endGrace', 'giveUpSeat', 'forfeit'],
  },
  restored: { description: 'The move time starts over.', actions: 'startClock' },
} as const;
const SO_FAR = ['RULES', 'CLOCK', 'NAME', 'HIT', 'MISS', 'SUNK', 'TURN', 'AWAY'];
const THE_END = ['RESIGNED', 'LATE', 'GAME OVER', 'REVEAL'];

/**
 * One game, as the referee runs it. It emits every line that it wants written or logged.
 *
 * A seat has a `wire` child while its player is connected, and an `absence` while they are away.
 * The seats are not parallel regions because XState's cost for an event grows with the number of
 * active states: with them, and no batching of writes, a move cost 3.8 times a bare relay's.
 */
export const matchMachine = matchSetup.createMachine({
  id: 'match',
  description:
    'One game on the referee, under any rules. A player may drop and resume in any state.',
  meta: {
    sends: {
      greet: ['RULES', 'SEAT', 'PLACED', 'CLOCK', 'NAME', 'HIT', 'MISS', 'SUNK'],
      freeSeat: ['NAME'],
      pong: ['PONG'],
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
    },
  },
  context: ({ input: { rules = MINI, firstGame, ...input } }) => ({
    ...input,
    game: (input.number === 1 ? firstGame : undefined) ?? newGame(rules),
    seats: { 1: VACANT, 2: VACANT },
    names: { 1: '', 2: '' },
    spectators: [],
    strikes: { 1: 0, 2: 0 },
    remarks: { 1: 0, 2: 0 },
  }),
  output: ({ context }) => ({ wasPlayed: endingOf(context.game) !== null }),
  entry: 'keepTime',
  initial: 'Seating',
  on: {
    PLACE: refuse('ALREADY_PLACED', 'A ship is placed once.'),
    FIRE: refuse('NOT_STARTED', 'Both fleets must be in first.'),
    LEAVE: refuse('ALREADY_PLACED', 'It is too late for that.'),
    JOIN: unknown,
    RESUME: unknown,
    REMATCH: unknown,
    WATCH: unknown,
    unknownLine: unknown,
    overflowed: {
      description: 'Say why, and drop the connection.',
      actions: { type: 'refuse', params: undefined },
    },
    NAME: remark,
    SAY: remark,
    PING: {
      description: 'Silence now counts as a drop.',
      actions: ['notePing', 'expectLine', 'pong'],
    },
    PAUSE: { description: 'It no longer does.', actions: ['notePing', 'stopWatching'] },
    windowOver: { description: 'Refused lines and chat are counted anew.', actions: 'forgive' },
    dropped: {
      description: 'Hold the seat for the grace time.',
      guard: 'isPresent',
      actions: ['stopWatching', 'closeWire', 'holdSeat', 'reportAway', 'startGrace'],
    },
    return: [
      {
        description: 'The player gets the game so far.',
        guard: 'wasAway',
        actions: ['endGrace', 'recap', 'takeSeat', 'reportBack'],
      },
      {
        description: 'The old connection only seemed alive. The new one takes its place.',
        guard: 'isPresent',
        actions: ['reportReplaced', 'stopWatching', 'closeWire', 'recap', 'takeSeat'],
      },
      {
        description: 'The token fits no seat that is held.',
        actions: { type: 'turnAway', params: 'BAD_TOKEN' },
      },
    ],
    watch: [
      {
        description: 'A spectator gets the game so far, and no ship.',
        guard: 'hasRoomToWatch',
        actions: ['showMatch', 'admitSpectator'],
      },
      { description: 'There are too many.', actions: { type: 'turnAway', params: 'FULL' } },
    ],
    spectatorSpoke: [
      {
        description: 'It has said too much, and is dropped.',
        guard: 'isFlood',
        actions: { type: 'refuseSpectator', params: 'FLOOD' },
      },
      { description: 'It has no say.', actions: { type: 'refuseSpectator', params: 'WATCHING' } },
    ],
    spectatorLeft: { description: 'The game goes on.', actions: 'forgetSpectator' },
    halt: { description: 'The referee shuts down.', actions: 'reportShutdown', target: '.Ended' },
  },
  states: {
    Seating: {
      description: 'The first player waits for an opponent, and may place meanwhile.',
      on: {
        sit: [
          {
            description: 'The second player sits down.',
            guard: 'isSecond',
            actions: ['stopClock', 'takeSeat', 'greet'],
            target: 'CollectingBoards',
          },
          {
            description: 'The last opponent has the grace time to come too.',
            guard: 'isRematch',
            actions: ['takeSeat', 'greet', 'awaitOpponent'],
          },
          { description: 'The first player sits down.', actions: ['takeSeat', 'greet'] },
        ],
        PLACE: place,
        dropped: leave,
        RESIGN: leave,
        LEAVE: leave,
        graceOver: leave,
        timeUp: {
          description: 'There is no rematch.',
          actions: 'reportNoRematch',
          target: 'Ended',
        },
        spectatorLeft: { description: 'Nobody is left.', guard: 'isLastOne', target: 'Ended' },
      },
    },
    CollectingBoards: {
      description: 'Waiting for both fleets.',
      entry: 'startClock',
      always: [
        {
          description: "A game that is carried on may be at player 2's turn.",
          guard: and(['bothPlaced', 'isTurnOf2']),
          actions: ['startClock', 'callFirstTurn'],
          target: 'Relaying.TurnOf2',
        },
        {
          description: 'Player 1 starts.',
          guard: 'bothPlaced',
          actions: ['startClock', 'callFirstTurn'],
          target: 'Relaying',
        },
      ],
      on: {
        ...inPlay,
        PLACE: place,
        LEAVE: {
          description: 'The other player waits for a new opponent.',
          guard: 'hasNoShip',
          actions: ['stopClock', 'stopWatching', 'closeWire', 'reportLeft', 'freeSeat'],
          target: 'Seating',
        },
      },
    },
    Relaying: {
      description: 'The players fire in turn.',
      initial: 'TurnOf1',
      states: { TurnOf1: turnOf(1), TurnOf2: turnOf(2) },
      always: { description: 'The shooter wins.', guard: 'isFleetSunk', target: 'GameOver' },
      on: { FIRE: refuse('NOT_YOUR_TURN', "It is the other player's turn."), ...inPlay },
    },
    GameOver: {
      description: 'Both fleets are revealed. A player who is away may still fetch the result.',
      entry: ['declareWinner', 'dismissAll'],
      always: { description: 'Nobody is left to tell.', guard: 'nobodyIsAway', target: 'Ended' },
      on: {
        return: {
          description: 'The player learns how the game ended.',
          guard: 'wasAway',
          actions: ['endGrace', 'recap', 'giveUpSeat'],
        },
        watch: { description: 'A spectator gets the whole game.', actions: 'showMatch' },
        graceOver: { description: 'The player stayed away.', actions: ['endGrace', 'giveUpSeat'] },
      },
    },
    Ended: {
      description: 'Every connection is closed, and the match is forgotten.',
      type: 'final',
    },
  },
});
