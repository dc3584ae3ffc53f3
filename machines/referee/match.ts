import type { Player } from '../../protocol/mini.js';
import { EMPTY_SEAT } from './match-context.js';
import { matchSetup } from './match-setup.js';

function turnOf(player: Player, next: string): ReturnType<typeof matchSetup.createStateConfig> {
  return matchSetup.createStateConfig({
    description: `Player ${player} may take as long as they like.`,
    on: {
      FIRE: {
        description: 'Both are told the result, and whose turn is next.',
        guard: 'isLegalShot',
        actions: ['recordShot', 'relayShot'],
        target: next,
      },
    },
  });
}

const place = {
  description: 'Keep the ship secret.',
  guard: 'isFirstLegalShip',
  actions: 'keepShip',
} as const;
const refuse = { description: 'Say why, and change nothing.', actions: 'refuse' } as const;
const forfeit = {
  description: 'A player stayed away, so the other wins.',
  actions: ['giveUpSeat', 'declareWinner'],
  target: 'GameOver',
} as const;

/**
 * One mini game, as the referee runs it. It emits every line that it wants written or logged.
 *
 * A seat has a `wire` child while its player is connected, and a grace timer while they are away.
 * The seats are not parallel regions because XState's cost for an event grows with the number of
 * active states, and every move would pay it.
 */
export const matchMachine = matchSetup.createMachine({
  id: 'match',
  description: 'One mini game on the referee. A player may drop and resume in any state.',
  meta: {
    sends: {
      seat: ['SEAT'],
      callFirstTurn: ['TURN'],
      relayShot: ['HIT', 'MISS', 'TURN'],
      declareWinner: ['GAME OVER', 'REVEAL'],
      recap: ['SEAT', 'PLACED', 'HIT', 'MISS', 'TURN', 'AWAY', 'GAME OVER', 'REVEAL'],
      reportAway: ['AWAY'],
      reportBack: ['BACK'],
      refuse: ['ERROR'],
      refuseToken: ['ERROR'],
      reportReplaced: ['ERROR'],
      reportShutdown: ['ERROR'],
    },
  },
  context: ({ input }) => ({
    ...input,
    seats: { 1: EMPTY_SEAT, 2: EMPTY_SEAT },
    shots: [],
    ending: null,
  }),
  output: ({ context }) => ({ wasPlayed: context.ending !== null }),
  initial: 'Seating',
  on: {
    PLACE: refuse,
    FIRE: refuse,
    JOIN: refuse,
    RESUME: refuse,
    unknownLine: refuse,
    overflowed: { description: 'Say why, and drop the connection.', actions: 'refuse' },
    dropped: {
      description: 'Hold the seat for the grace time.',
      actions: ['closeWire', 'reportAway', 'startGrace'],
    },
    return: [
      {
        description: 'The player gets the game so far.',
        guard: 'wasAway',
        actions: ['endGrace', 'recap', 'openWire', 'reportBack'],
      },
      {
        description: 'The old connection only seemed alive. The new one takes its place.',
        guard: 'holdsSeat',
        actions: ['reportReplaced', 'closeWire', 'recap', 'openWire'],
      },
      { description: 'The token fits no seat that is held.', actions: 'refuseToken' },
    ],
    halt: {
      description: 'The referee is shutting down.',
      actions: 'reportShutdown',
      target: '.Ended',
    },
  },
  states: {
    Seating: {
      description: 'Player 1 waits for an opponent, and may place meanwhile.',
      on: {
        sit: [
          { description: 'Player 1 sits down.', guard: 'isPlayer1', actions: ['seat', 'openWire'] },
          {
            description: 'Player 2 sits down.',
            actions: ['seat', 'openWire'],
            target: 'CollectingBoards',
          },
        ],
        PLACE: place,
        dropped: { description: 'The seat is free again.', actions: 'freeSeat', target: 'Ended' },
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
      states: { TurnOf1: turnOf(1, 'TurnOf2'), TurnOf2: turnOf(2, 'TurnOf1') },
      always: {
        description: 'The shooter wins.',
        guard: 'isShipSunk',
        actions: 'declareWinner',
        target: 'GameOver',
      },
      on: { graceOver: forfeit },
    },
    GameOver: {
      description:
        'Both ships are revealed. A player who is away may still come back for the result.',
      entry: 'dismissPlayers',
      always: { description: 'Nobody is left to tell.', guard: 'nobodyIsAway', target: 'Ended' },
      on: {
        return: {
          description: 'The player learns how the game ended.',
          guard: 'wasAway',
          actions: ['endGrace', 'recap', 'giveUpSeat'],
        },
        graceOver: { description: 'The player stayed away.', actions: 'giveUpSeat' },
      },
    },
    Ended: {
      description: 'Every connection is closed, and the match is forgotten.',
      type: 'final',
    },
  },
});
