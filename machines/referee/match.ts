import { and, assertEvent } from 'xstate';
import type { Player } from '../../protocol/mini.js';
import { EMPTY_SEAT } from './match-context.js';
import { matchSetup } from './match-setup.js';

type StateConfig = ReturnType<typeof matchSetup.createStateConfig>;

/** One player's connection, which comes and goes whatever stage the game is at. */
function seat(player: Player): StateConfig {
  const mine = <Type extends string>(type: Type): { type: Type; params: Player } => ({
    type,
    params: player,
  });
  return matchSetup.createStateConfig({
    description: `Player ${player}'s connection.`,
    initial: 'Empty',
    states: {
      Empty: {
        description: 'Nobody has sat here yet.',
        on: {
          sit: {
            description: 'The lobby sends a player.',
            guard: mine('isFrom'),
            actions: 'seat',
            target: 'Present',
          },
        },
      },
      Present: {
        description: 'The player is connected.',
        invoke: {
          src: 'wire',
          input: ({ event }) => {
            assertEvent(event, ['sit', 'return', 'replace']);
            return { connection: event.connection, from: player };
          },
        },
        on: {
          dropped: {
            description: 'The connection closed, or went past a limit.',
            guard: and([mine('isFrom'), 'hasOpponent']),
            actions: [mine('forgetConnection'), mine('reportAway')],
            target: 'Away',
          },
          return: {
            description: 'The old connection only seemed alive. The new one takes its place.',
            guard: mine('holdsToken'),
            actions: mine('reportReplaced'),
          },
          replace: {
            description: 'The old connection has been told, and is closed.',
            guard: mine('holdsToken'),
            actions: mine('recap'),
            target: 'Present',
            reenter: true,
          },
          dismiss: {
            description: 'The game is over.',
            actions: mine('forgetConnection'),
            target: 'Gone',
          },
        },
      },
      Away: {
        description: 'The seat is held for the grace time, even past the end of the game.',
        on: {
          return: [
            {
              description: 'The player learns how the game ended.',
              guard: and([mine('holdsToken'), 'isOver']),
              actions: [mine('recap'), mine('closeReturned'), mine('forgetConnection')],
              target: 'Gone',
            },
            {
              description: 'The player gets the game so far.',
              guard: mine('holdsToken'),
              actions: [mine('recap'), mine('reportBack')],
              target: 'Present',
            },
          ],
        },
        after: {
          grace: {
            description: 'The player stayed away.',
            actions: mine('forfeit'),
            target: 'Gone',
          },
        },
      },
      Gone: { description: 'The player will not be back.', type: 'final' },
    },
  });
}

function turnOf(player: Player, next: string): StateConfig {
  return matchSetup.createStateConfig({
    description: `Player ${player} may take as long as they like.`,
    on: {
      FIRE: {
        description: 'Both are told the result, and whose turn is next.',
        guard: 'isLegalShot',
        actions: 'relayShot',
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

const game = matchSetup.createStateConfig({
  description: 'The stage that the game has reached.',
  initial: 'Seating',
  states: {
    Seating: {
      description: 'Player 1 waits for an opponent, and may place meanwhile.',
      on: {
        sit: {
          description: 'The opponent sits down.',
          guard: { type: 'isFrom', params: 2 },
          target: 'CollectingBoards',
        },
        PLACE: place,
        dropped: {
          description: 'The seat is free again.',
          actions: 'freeSeat',
          target: '#match.Ended',
        },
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
      on: {
        PLACE: place,
        forfeit: {
          description: 'The other player wins.',
          actions: 'declareWinner',
          target: 'GameOver',
        },
      },
    },
    Relaying: {
      description: 'The players fire in turn.',
      initial: 'TurnOf1',
      states: { TurnOf1: turnOf(1, 'TurnOf2'), TurnOf2: turnOf(2, 'TurnOf1') },
      on: {
        sunk: { description: 'The shooter wins.', actions: 'declareWinner', target: 'GameOver' },
        forfeit: {
          description: 'The other player wins.',
          actions: 'declareWinner',
          target: 'GameOver',
        },
      },
    },
    GameOver: { description: 'The winner is known, and both ships are revealed.', type: 'final' },
  },
});

/** One mini game, as the referee runs it. It emits every line that it wants written or logged. */
export const matchMachine = matchSetup.createMachine({
  id: 'match',
  description: 'One mini game on the referee. The game and the two seats run side by side.',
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
  initial: 'Open',
  states: {
    Open: {
      description: 'Someone is seated or awaited.',
      type: 'parallel',
      states: { Game: game, Seat1: seat(1), Seat2: seat(2) },
      on: {
        PLACE: refuse,
        FIRE: refuse,
        JOIN: refuse,
        RESUME: refuse,
        unknownLine: refuse,
        overflowed: { description: 'Say why, and drop the connection.', actions: 'refuse' },
        return: { description: 'The token fits no seat that is held.', actions: 'refuseToken' },
        halt: { description: 'The referee is shutting down.', actions: 'reportShutdown' },
        halted: { description: 'The players have been told.', target: 'Ended' },
      },
      onDone: { description: 'The game is over and both players are gone.', target: 'Ended' },
    },
    Ended: { description: 'The match is forgotten.', type: 'final' },
  },
});
