// The referee's side of one game. This file is the whole protocol from the seating on; lobby.ts has
// a connection's first line, and match-setup.ts has the guards and actions.
//
//   Seating → CollectingBoards → Relaying (TurnOf1 ⇄ TurnOf2) → GameOver
//
// The wire is TCP, one message to a line, with colons between the fields. An event in capitals is a
// line from a seated player, whose number is in `from`. "All" are both players and the spectators.
// A refused line is answered `ERROR:<code>:<text>` to its sender alone, and changes nothing. A seat
// with 1,000 refused lines in 10 s gets `ERROR:FLOOD` and is dropped. The grace time is 30 s by
// default. `expectLine` starts anew the 15 s of silence that are allowed to a player who pings.
//
// The lobby sends `sit` for a `JOIN` or a `REMATCH`, `return` for a `RESUME`, and `watch` for a
// `WATCH`. For a game that the lounge starts, it sends `reserve`, and both players then `RESUME`.
// What a state does not take goes to the `on` at the end, which holds in every state.
import { and } from 'xstate';
import { endingOf } from '../../game/game.js';
import { newMatch } from './match-context.js';
import { MATCH_SENDS, matchSetup } from './match-setup.js';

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
    'One game on the referee, under any rules. Once both are seated, a player may drop and resume.',
  meta: { sends: MATCH_SENDS },
  context: ({ input }) => newMatch(input),
  output: ({ context }) => ({ wasPlayed: endingOf(context.game) !== null }),
  entry: 'keepTime',
  initial: 'Seating',
  states: {
    Seating: {
      description: 'The first player waits for an opponent, and may send `PLACE` meanwhile.',
      always: {
        description: 'The lobby is told that the waiting player has sent `PAUSE`, or is back from it.',
        guard: 'isPauseNews',
        actions: 'tellPause',
      },
      on: {
        reserve: {
          description:
            'The lounge has paired two people, and a seat is held for each for 30 s. Spectators get each `NAME`.',
          actions: ['reserveSeats', 'tellLounge'],
          target: 'CollectingBoards',
        },
        sit: [
          {
            description:
              "The second player's `JOIN` or `REMATCH` is answered with `RULES`, `SEAT:<player>:<token>`, any `CLOCK:<seconds>` and the opponent's `NAME`.",
            guard: 'isSecond',
            actions: ['stopClock', 'takeSeat', 'greet', 'tellLounge'],
            target: 'CollectingBoards',
          },
          {
            description:
              'The first `REMATCH` is answered with `RULES`, `SEAT` and any `CLOCK`, and the last opponent has the grace time to come too.',
            guard: 'isRematch',
            actions: ['takeSeat', 'greet', 'awaitOpponent'],
          },
          {
            description:
              'The first `JOIN` is answered with `RULES:<name>`, `SEAT:1:<token>` and, if moves are timed, `CLOCK:<seconds>`.',
            actions: ['takeSeat', 'greet'],
          },
        ],
        PLACE: [
          {
            description: 'A legal `PLACE` that comes before the opponent is kept secret, and gets no answer.',
            guard: 'isLegalShip',
            actions: ['expectLine', 'keepShip'],
          },
          {
            description:
              'An illegal `PLACE` is refused with `ERROR:BAD_SHIP`, `ALREADY_PLACED` or `OVERLAP`.',
            actions: ['expectLine', 'refuse'],
          },
        ],
        RESIGN: {
          description: '`RESIGN` from a player with no opponent ends the match with no winner.',
          actions: 'reportLeft',
          target: 'Ended',
        },
        LEAVE: {
          description: '`LEAVE` from a player with no opponent ends the match with no winner.',
          actions: 'reportLeft',
          target: 'Ended',
        },
        dropped: {
          description: 'A player with no opponent has lost the connection, so no seat is held.',
          actions: 'reportLeft',
          target: 'Ended',
        },
        graceOver: {
          description:
            'The only player who still had a seat was away, and did not resume within the grace time.',
          actions: 'reportLeft',
          target: 'Ended',
        },
        timeUp: {
          description:
            'The last opponent did not come for the rematch, so the waiting player gets `ERROR:NO_REMATCH`.',
          actions: 'reportNoRematch',
          target: 'Ended',
        },
        disband: {
          description:
            'The player is back from a pause, and another waits in a match of their own. The connection is closed as in a drop, so that the client sends `JOIN` again and meets them.',
          target: 'Ended',
        },
        spectatorLeft: {
          description: 'The last spectator has left a match that no player has joined.',
          guard: 'isLastOne',
          target: 'Ended',
        },
      },
    },

    CollectingBoards: {
      description:
        'Both players are seated, and send one `PLACE` for each ship: `PLACE:A1:B2:C3` under the mini rules, `PLACE:Cruiser:B2:B3:B4` under the others, with the cells in any order.',
      entry: 'startClock',
      always: [
        {
          description: "A saved game is carried on at player 2's turn, so all are told `TURN:2`.",
          guard: and(['bothPlaced', 'isTurnOf2']),
          actions: ['startClock', 'callFirstTurn'],
          target: 'Relaying.TurnOf2',
        },
        {
          description: 'Both fleets are complete, so all are told `TURN:1`.',
          guard: 'bothPlaced',
          actions: ['startClock', 'callFirstTurn'],
          target: 'Relaying',
        },
      ],
      on: {
        PLACE: [
          {
            description: 'A legal `PLACE` is kept secret, and gets no answer.',
            guard: 'isLegalShip',
            actions: ['expectLine', 'keepShip'],
          },
          {
            description:
              'An illegal `PLACE` is refused with `ERROR:BAD_SHIP`, `ALREADY_PLACED` or `OVERLAP`.',
            actions: ['expectLine', 'refuse'],
          },
        ],
        LEAVE: [
          {
            description: '`LEAVE` from a game that the lounge has started ends it with `ERROR:NO_SHOW`.',
            guard: and(['hasNoShip', 'isByLounge']),
            actions: ['closeWire', 'reportLeft', 'reportNoShow'],
            target: 'Ended',
          },
          {
            description:
              "`LEAVE` before a player's first ship closes the connection and frees the seat. If they had a name, an empty `NAME` tells the others.",
            guard: 'hasNoShip',
            actions: [
              'stopClock',
              'stopWatching',
              'closeWire',
              'reportLeft',
              'freeSeat',
              'tellLounge',
              'forgetMember',
            ],
            target: 'Seating',
          },
        ],
        RESIGN: {
          description: 'A player who sends `RESIGN` while the fleets are placed forfeits.',
          actions: 'forfeit',
          target: 'GameOver',
        },
        timeUp: [
          {
            description:
              'The move time is over before a reserved seat was taken, so all get `ERROR:NO_SHOW`.',
            guard: 'hasNoShow',
            actions: 'reportNoShow',
            target: 'Ended',
          },
          {
            description:
              'A player who has not placed within the move time forfeits. If neither has, player 1 does.',
            actions: 'forfeit',
            target: 'GameOver',
          },
        ],
        graceOver: [
          {
            description: 'A reserved seat was never taken, so all get `ERROR:NO_SHOW`, and nobody wins.',
            guard: 'hasNoShow',
            actions: ['reportLeft', 'reportNoShow'],
            target: 'Ended',
          },
          {
            description: 'A player who dropped and did not resume within the grace time forfeits.',
            actions: ['endGrace', 'giveUpSeat', 'forfeit'],
            target: 'GameOver',
          },
        ],
        restored: {
          description: 'The match was restored from a snapshot, so the time to place starts over.',
          actions: 'startClock',
        },
      },
    },

    Relaying: {
      description:
        'The players fire in turn, and a hit earns no extra shot. Under salvo, `TURN:<player>:<count>` says how many cells the `FIRE` must name, and each is answered in order until the game is won. Any move time starts over at each legal `FIRE`, and runs on while a player is away.',
      initial: 'TurnOf1',
      states: {
        TurnOf1: {
          description: "The referee waits for player 1's `FIRE:<cell>`.",
          on: {
            FIRE: [
              {
                description:
                  "Player 1's `FIRE` is legal, so all are told `HIT:1:<cell>` or `MISS:1:<cell>`. If a ship sank, `SUNK:1:<cell>:<ship>` follows, except under mini. Then comes `TURN:2`, unless the shot won.",
                guard: { type: 'isLegalShotBy', params: 1 },
                actions: [{ type: 'expectLine', params: 'nextMove' }, 'recordShots', 'relayShots'],
                target: 'TurnOf2',
              },
              {
                description:
                  "Player 1's illegal `FIRE` is refused with `ERROR:BAD_CELL`, `OFF_GRID`, `REPEATED` or `BAD_VOLLEY`, and the turn stays.",
                guard: { type: 'isFrom', params: 1 },
                actions: ['expectLine', 'refuse'],
              },
              {
                description: "Player 2's `FIRE` is refused with `ERROR:NOT_YOUR_TURN`.",
                actions: ['expectLine', { type: 'refuse', params: 'NOT_YOUR_TURN' }],
              },
            ],
          },
        },
        TurnOf2: {
          description: "The referee waits for player 2's `FIRE:<cell>`.",
          on: {
            FIRE: [
              {
                description:
                  "Player 2's `FIRE` is legal, so all are told `HIT:2:<cell>` or `MISS:2:<cell>`. If a ship sank, `SUNK:2:<cell>:<ship>` follows, except under mini. Then comes `TURN:1`, unless the shot won.",
                guard: { type: 'isLegalShotBy', params: 2 },
                actions: [{ type: 'expectLine', params: 'nextMove' }, 'recordShots', 'relayShots'],
                target: 'TurnOf1',
              },
              {
                description:
                  "Player 2's illegal `FIRE` is refused with `ERROR:BAD_CELL`, `OFF_GRID`, `REPEATED` or `BAD_VOLLEY`, and the turn stays.",
                guard: { type: 'isFrom', params: 2 },
                actions: ['expectLine', 'refuse'],
              },
              {
                description: "Player 1's `FIRE` is refused with `ERROR:NOT_YOUR_TURN`.",
                actions: ['expectLine', { type: 'refuse', params: 'NOT_YOUR_TURN' }],
              },
            ],
          },
        },
      },
      always: {
        description: 'A shot has sunk the last ship of a fleet, so the player who fired it wins.',
        guard: 'isFleetSunk',
        target: 'GameOver',
      },
      on: {
        RESIGN: {
          description: 'A player who sends `RESIGN` forfeits, whoever has the turn.',
          actions: 'forfeit',
          target: 'GameOver',
        },
        timeUp: {
          description: 'The player who has the turn did not fire within the move time, and forfeits.',
          actions: 'forfeit',
          target: 'GameOver',
        },
        graceOver: {
          description: 'A player who dropped and did not resume within the grace time forfeits.',
          actions: ['endGrace', 'giveUpSeat', 'forfeit'],
          target: 'GameOver',
        },
        restored: {
          description: 'The match was restored from a snapshot, so the time to fire starts over.',
          actions: 'startClock',
        },
      },
    },

    GameOver: {
      description:
        "All are told `RESIGNED:<loser>` or `LATE:<loser>` if that was the cause, then `GAME OVER:<winner>:SUNK` or `GAME OVER:<winner>:FORFEIT`. A player gets a `REVEAL` for each of the opponent's ships, and a spectator gets both fleets, each after `FLEET:<player>`. If the referee goes on after this game and both players are present, each is offered `REMATCH:<token>`, unless the lounge started it. Every connection is then closed.",
      entry: ['declareWinner', 'dismissAll'],
      always: {
        description: 'No player is away who might still ask how the game ended.',
        guard: 'nobodyIsAway',
        target: 'Ended',
      },
      on: {
        return: {
          description:
            '`RESUME` from a player who was away at the end is answered with the whole game, up to `GAME OVER` and `REVEAL`, and the connection is closed.',
          guard: 'wasAway',
          actions: ['endGrace', 'recap', 'giveUpSeat'],
        },
        watch: {
          description:
            '`WATCH` after the end is answered with the whole game and both fleets, and the connection is closed.',
          actions: 'showMatch',
        },
        graceOver: {
          description: 'A player who was away at the end did not resume within the grace time.',
          actions: ['endGrace', 'giveUpSeat'],
        },
      },
    },

    Ended: {
      description: 'Every connection is closed, and the match is forgotten.',
      type: 'final',
    },
  },

  on: {
    // Drops. A `PING`, a `PAUSE` and a drop concern one seat, so the context keeps them by seat.
    dropped: {
      description:
        "A player's connection has closed or fallen silent. The others are told `AWAY:<player>`, and the game goes on while the seat is held for the grace time.",
      guard: 'isPresent',
      actions: ['stopWatching', 'closeWire', 'holdSeat', 'reportAway', 'startGrace'],
    },
    return: [
      {
        description: '`RESUME:<token>` takes a reserved seat, and is answered like a `JOIN`.',
        guard: 'isReserved',
        actions: ['endGrace', 'recap', 'takeSeat', 'reportArrival'],
      },
      {
        description:
          '`RESUME:<token>` from a player who is away is answered with `RULES`, `SEAT`, their ships as `PLACED`, any `CLOCK` and `NAME`, every shot so far and the present `TURN`. The others are told `BACK:<player>`.',
        guard: 'wasAway',
        actions: ['endGrace', 'recap', 'takeSeat', 'reportBack'],
      },
      {
        description:
          '`RESUME` for a seat that still has a connection closes that one with `ERROR:REPLACED`. The new one gets the seat and the game so far.',
        guard: 'isPresent',
        actions: ['reportReplaced', 'stopWatching', 'closeWire', 'recap', 'takeSeat'],
      },
      {
        description: '`RESUME` with a token that fits neither seat gets `ERROR:BAD_TOKEN`, and is closed.',
        actions: { type: 'turnAway', params: 'BAD_TOKEN' },
      },
    ],
    PING: {
      description:
        '`PING` is answered with `PONG`. From now on, 15 s without a line from that player is a drop.',
      actions: ['notePing', 'expectLine', 'pong'],
    },
    PAUSE: {
      description: "After a player's `PAUSE`, their silence is no drop until their next `PING`.",
      actions: ['notePing', 'stopWatching'],
    },

    // Fair play, and the lounge.
    COUNTDOWN: {
      description: 'After `COUNTDOWN`, that player is told `TIME:<seconds>` while a clock runs.',
      actions: ['expectLine', 'addToCountdown'],
    },
    timeLeft: { description: 'The move time has begun, or a second of it has passed.', actions: 'countDown' },
    HINTS: [
      {
        description: "For a player's first `HINTS`, all are told `HINTED:<player>`.",
        guard: 'isFirstHint',
        actions: ['expectLine', 'reportHints'],
      },
      { description: 'A second `HINTS` changes nothing.', actions: 'expectLine' },
    ],
    MEMBER: [
      {
        description: '`MEMBER:<token>` says who this player is in the lounge, which then follows the game.',
        guard: 'isFirstClaim',
        actions: ['expectLine', 'noteMember', 'tellLounge'],
      },
      {
        description: 'A second `MEMBER` changes nothing, so nobody can disown a game.',
        actions: 'expectLine',
      },
    ],

    // Names and chat.
    NAME: [
      {
        description: '`NAME:<text>` is kept, and the others are told `NAME:<player>:<text>`.',
        guard: 'isLegalRemark',
        actions: ['expectLine', 'passOn'],
      },
      {
        description:
          'A `NAME` of over 24 characters, or one after 20 names and messages in 10 s, is refused with `ERROR:LONG_TEXT` or `TOO_FAST`.',
        actions: ['expectLine', 'refuse'],
      },
    ],
    SAY: [
      {
        description: '`SAY:<text>` reaches the others as `SAID:<player>:<text>`, and is not kept.',
        guard: 'isLegalRemark',
        actions: ['expectLine', 'passOn'],
      },
      {
        description:
          'A `SAY` of over 120 characters, or one after 20 names and messages in 10 s, is refused with `ERROR:LONG_TEXT` or `TOO_FAST`.',
        actions: ['expectLine', 'refuse'],
      },
    ],

    // Spectators.
    watch: [
      {
        description:
          '`WATCH` is answered with `RULES`, any `CLOCK`, each `NAME`, every shot so far and the present `TURN`, but no ship.',
        guard: 'hasRoomToWatch',
        actions: ['showMatch', 'admitSpectator'],
      },
      {
        description:
          '`WATCH` for a match that has all the spectators it may have gets `ERROR:FULL`, and is closed.',
        actions: { type: 'turnAway', params: 'FULL' },
      },
    ],
    spectatorSpoke: [
      {
        description: 'A spectator who has sent too many lines gets `ERROR:FLOOD`, and is closed.',
        guard: 'isFlood',
        actions: { type: 'refuseSpectator', params: 'FLOOD' },
      },
      {
        description: 'Any line from a spectator is refused with `ERROR:WATCHING`.',
        actions: { type: 'refuseSpectator', params: 'WATCHING' },
      },
    ],
    spectatorLeft: {
      description: "A spectator's connection has closed, and nobody is told.",
      actions: 'forgetSpectator',
    },

    // Lines that are out of place.
    PLACE: {
      description: '`PLACE` after both fleets are in is refused with `ERROR:ALREADY_PLACED`.',
      actions: ['expectLine', { type: 'refuse', params: 'ALREADY_PLACED' }],
    },
    FIRE: {
      description: '`FIRE` before both fleets are in is refused with `ERROR:NOT_STARTED`.',
      actions: ['expectLine', { type: 'refuse', params: 'NOT_STARTED' }],
    },
    LEAVE: {
      description:
        '`LEAVE` from a player who has a ship and an opponent is refused with `ERROR:ALREADY_PLACED`.',
      actions: ['expectLine', { type: 'refuse', params: 'ALREADY_PLACED' }],
    },
    JOIN: {
      description: '`JOIN` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    RESUME: {
      description: '`RESUME` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    REMATCH: {
      description: '`REMATCH` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    WATCH: {
      description: '`WATCH` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    LOUNGE: {
      description: '`LOUNGE` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    SPECTATE: {
      description: '`SPECTATE` from a seated player is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },
    unknownLine: {
      description: 'A line that the protocol does not have is refused with `ERROR:UNKNOWN`.',
      actions: ['expectLine', { type: 'refuse', params: 'UNKNOWN' }],
    },

    // Limits, and the end of the referee.
    overflowed: {
      description:
        'A player who sends an overlong line, or too many blank ones, gets `ERROR:TOO_LONG` or `FLOOD` and is dropped.',
      actions: 'refuse',
    },
    windowOver: {
      description: "Ten seconds have passed, so a seat's refused lines and chat are counted anew.",
      actions: 'forgive',
    },
    halt: {
      description: 'The referee is shutting down, so all are told `ERROR:SHUTDOWN`.',
      actions: 'reportShutdown',
      target: '.Ended',
    },
  },
});
