import { endingOf, newGame, otherPlayer, type Player } from '../../game/game.js';
import { MINI } from '../../game/rules.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { matchSetup, VACANT } from './match-setup.js';

const refuse = (code: MiniErrorCode, description: string) =>
  ({ description, actions: ['expectLine', { type: 'refuse', params: code }] }) as const;

function turnOf(player: Player): ReturnType<typeof matchSetup.createStateConfig> {
  return matchSetup.createStateConfig({
    description: `Player ${player} may take as long as they like.`,
    on: {
      FIRE: [
        {
          description: 'Both are told the result, and whose turn is next.',
          guard: { type: 'isLegalShotBy', params: player },
          actions: ['expectLine', 'recordShot', 'relayShot'],
          target: `TurnOf${otherPlayer(player)}`,
        },
        {
          description: 'The cell is bad, off the grid or repeated.',
          guard: { type: 'isFrom', params: player },
          actions: ['expectLine', { type: 'refuse', params: undefined }],
        },
      ],
    },
  });
}

const placedAlready = refuse('ALREADY_PLACED', 'A ship is placed once.');
const place = [
  { ...placedAlready, guard: 'hasPlaced' },
  {
    description: 'Keep the ship secret.',
    guard: 'isLegalShip',
    actions: ['expectLine', 'keepShip'],
  },
  refuse('BAD_SHIP', 'That is no ship.'),
] as const;
const sit = { actions: ['takeSeat', 'greet'] } as const;
const unknown = refuse('UNKNOWN', 'A seated player has no such line.');
const forfeit = {
  description: 'A player stayed away, so the other wins.',
  actions: ['endGrace', 'giveUpSeat', 'forfeit', 'declareWinner'],
  target: 'GameOver',
} as const;

/**
 * One mini game, as the referee runs it. It emits every line that it wants written or logged.
 *
 * A seat has a `wire` child while its player is connected, and an `absence` while they are away.
 * The seats are not parallel regions because XState's cost for an event grows with the number of
 * active states: with them, and no batching of writes, a move cost 3.8 times a bare relay's.
 */
export const matchMachine = matchSetup.createMachine({
  id: 'match',
  description: 'One mini game on the referee. A player may drop and resume in any state.',
  meta: {
    sends: {
      greet: ['RULES', 'SEAT'],
      pong: ['PONG'],
      callFirstTurn: ['TURN'],
      relayShot: ['HIT', 'MISS', 'TURN'],
      declareWinner: ['GAME OVER', 'REVEAL'],
      recap: ['RULES', 'SEAT', 'PLACED', 'HIT', 'MISS', 'TURN', 'AWAY', 'GAME OVER', 'REVEAL'],
      reportAway: ['AWAY'],
      reportBack: ['BACK'],
      refuse: ['ERROR'],
      refuseToken: ['ERROR'],
      reportReplaced: ['ERROR'],
      reportShutdown: ['ERROR'],
    },
  },
  context: ({ input: { rules = MINI, ...input } }) => ({
    ...input,
    game: newGame(rules),
    seats: { 1: VACANT, 2: VACANT },
    strikes: { 1: 0, 2: 0 },
  }),
  output: ({ context }) => ({ wasPlayed: endingOf(context.game) !== null }),
  initial: 'Seating',
  on: {
    PLACE: placedAlready,
    FIRE: refuse('NOT_STARTED', 'Both ships must be in first.'),
    JOIN: unknown,
    RESUME: unknown,
    unknownLine: unknown,
    overflowed: {
      description: 'Say why, and drop the connection.',
      actions: { type: 'refuse', params: undefined },
    },
    PING: {
      description: 'Silence now counts as a drop.',
      actions: ['notePing', 'expectLine', 'pong'],
    },
    PAUSE: { description: 'It no longer does.', actions: ['notePing', 'stopWatching'] },
    windowOver: { description: 'Refused lines are counted anew.', actions: 'forgive' },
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
      { description: 'The token fits no seat that is held.', actions: 'refuseToken' },
    ],
    halt: { description: 'The referee shuts down.', actions: 'reportShutdown', target: '.Ended' },
  },
  states: {
    Seating: {
      description: 'Player 1 waits for an opponent, and may place meanwhile.',
      on: {
        sit: [
          { ...sit, description: 'Player 1 sits down.', guard: { type: 'isFrom', params: 1 } },
          { ...sit, description: 'Player 2 sits down.', target: 'CollectingBoards' },
        ],
        PLACE: place,
        dropped: { description: 'The seat is free again.', actions: 'reportLeft', target: 'Ended' },
      },
    },
    CollectingBoards: {
      description: 'Waiting for both ships.',
      always: {
        description: 'Player 1 starts.',
        guard: 'bothPlaced',
        actions: 'callFirstTurn',
        target: 'Relaying',
      },
      on: { PLACE: place, graceOver: forfeit },
    },
    Relaying: {
      description: 'The players fire in turn.',
      initial: 'TurnOf1',
      states: { TurnOf1: turnOf(1), TurnOf2: turnOf(2) },
      always: {
        description: 'The shooter wins.',
        guard: 'isShipSunk',
        actions: 'declareWinner',
        target: 'GameOver',
      },
      on: { FIRE: refuse('NOT_YOUR_TURN', "It is the other player's turn."), graceOver: forfeit },
    },
    GameOver: {
      description: 'Both ships are revealed. A player who is away may still fetch the result.',
      entry: 'dismissPlayers',
      always: { description: 'Nobody is left to tell.', guard: 'nobodyIsAway', target: 'Ended' },
      on: {
        return: {
          description: 'The player learns how the game ended.',
          guard: 'wasAway',
          actions: ['endGrace', 'recap', 'giveUpSeat'],
        },
        graceOver: { description: 'The player stayed away.', actions: ['endGrace', 'giveUpSeat'] },
      },
    },
    Ended: {
      description: 'Every connection is closed, and the match is forgotten.',
      type: 'final',
    },
  },
});
