// The referee's side of a connection's first line. match.ts and lounge.ts have all that follows it.
//
// An event in capitals is a first line, from the connection in `connection`. A connection that has
// not sent one yet is a stranger. To turn one away is to send `ERROR:<code>:<text>` and close it.
// The switchboard holds the connections, the matches and the lounge, and carries out this chart's orders.
import { MINI } from '../../game/rules.js';
import { as } from '../events.js';
import { newLobby, termsOf } from './lobby-context.js';
import { LOBBY_SENDS, lobbySetup } from './lobby-setup.js';

/**
 * The referee: it pairs players and starts a match for each pair. Its output is a failure or null.
 * Its services do nothing until they are provided: see {@link lobbyServices}.
 */
export const lobbyMachine = lobbySetup.createMachine({
  id: 'lobby',
  description: 'The referee. It takes connections, and starts a match for each pair of players.',
  meta: { sends: LOBBY_SENDS },
  context: ({ input }) => newLobby(input),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Serving',
  states: {
    Serving: {
      description: 'The port and the switchboard run. Stopping the switchboard halts every match.',
      invoke: [
        { src: 'port', input: ({ context }) => context.at },
        { id: 'switchboard', src: 'switchboard', input: ({ context }) => termsOf(context) },
      ],
      initial: 'OpeningPort',
      states: {
        OpeningPort: {
          description: 'The referee waits for the system to grant its TCP port.',
          on: {
            portOpened: {
              description: 'The TCP port is open, so clients can connect.',
              actions: 'reportListening',
              target: 'Open',
            },
          },
        },

        Open: {
          description:
            'The referee takes connections. The first line of each must be `JOIN`, `RESUME`, `REMATCH`, `WATCH`, `LOUNGE` or `SPECTATE`.',
          invoke: {
            src: 'advert',
            input: ({ context: { at, rules = MINI, forever }, event }) => ({
              host: at.host,
              port: as(event, 'portOpened').port,
              rules: rules.name,
              hasLounge: forever,
            }),
          },
          always: {
            description: 'The lounge is told whether somebody waits in the room that has no name.',
            guard: 'isOpenSeatNews',
            actions: 'tellOpenSeat',
          },
          initial: 'Quiet',
          states: {
            Quiet: {
              description: 'No connection owes a first line.',
              always: {
                description: 'A new connection has yet to send its first line.',
                guard: 'hasStrangers',
                target: 'Expecting',
              },
            },
            Expecting: {
              description: 'Some connections have yet to send a first line, and each has a timer.',
              always: [
                {
                  description: "The referee no longer waits for any connection's first line.",
                  guard: 'hasNoStrangers',
                  target: 'Quiet',
                },
                {
                  description:
                    'There are too many connections, so the one that has owed a first line longest must go.',
                  guard: 'isOverfull',
                  actions: 'makeRoom',
                },
              ],
              on: {
                silent: {
                  description:
                    'A connection that sends no first line in 10 s is turned away with `ERROR:TIMEOUT`.',
                  actions: [{ type: 'turnAway', params: 'TIMEOUT' }, 'forgetStranger'],
                },
              },
            },
          },
          on: {
            accepted: {
              description: 'A client has connected, and the referee waits for its first line.',
              actions: 'admit',
            },

            // The first lines.
            JOIN: [
              {
                description:
                  '`JOIN:<room>` with a name that is too long or not printable ASCII is turned away with `ERROR:BAD_ROOM`.',
                guard: 'isBadRoom',
                actions: [{ type: 'turnAway', params: 'BAD_ROOM' }, 'forgetStranger'],
              },
              {
                description:
                  '`JOIN` or `JOIN:<room>` takes the free seat of a match that waits in that room. Rooms count only with `--forever`, and then a plain `JOIN` passes over a player who has sent `PAUSE`.',
                guard: 'hasFreeSeat',
                actions: ['forgetStranger', 'seatPlayer'],
              },
              {
                description: '`JOIN` with nobody waiting in its room takes seat 1 of a new match.',
                guard: 'hasRoomForMatch',
                actions: ['forgetStranger', 'bookMatch', 'seatPlayer'],
              },
              {
                description:
                  '`JOIN` is turned away with `ERROR:FULL` when no further match may start. Without `--forever` there is only one.',
                actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
              },
            ],
            RESUME: [
              {
                description:
                  '`RESUME:<token>` for a game that ended within the grace time is answered with that whole game, up to `GAME OVER` and `REVEAL`, and is closed.',
                guard: 'hasResult',
                actions: ['forgetStranger', 'tellResult'],
              },
              {
                description:
                  '`RESUME:<token>` for a game that has no kept result goes to the match that the token names, which checks it.',
                actions: ['forgetStranger', 'sendToMatch'],
              },
            ],
            noSuchSeat: {
              description:
                'A `RESUME` whose token names no running match is turned away with `ERROR:BAD_TOKEN`.',
              actions: [{ type: 'turnAway', params: 'BAD_TOKEN' }, 'forgetStranger'],
            },
            REMATCH: [
              {
                description:
                  '`REMATCH:<token>` for an offer that was never made, is used or has lapsed is turned away with `ERROR:BAD_TOKEN`.',
                guard: 'isNotOnOffer',
                actions: [{ type: 'turnAway', params: 'BAD_TOKEN' }, 'forgetStranger'],
              },
              {
                description:
                  '`REMATCH` joins the match where the last opponent, or only spectators, wait. The players change seats.',
                guard: 'hasFreeSeat',
                actions: ['forgetStranger', 'seatPlayer'],
              },
              {
                description:
                  "The first `REMATCH` of a pair starts a new match, with the player in the last opponent's seat.",
                guard: 'hasRoomForMatch',
                actions: ['forgetStranger', 'bookMatch', 'seatPlayer'],
              },
              {
                description:
                  '`REMATCH` is turned away with `ERROR:FULL` when no further match may start.',
                actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
              },
            ],
            WATCH: [
              {
                description:
                  '`WATCH:<room>` with a name that is too long or not printable ASCII is turned away with `ERROR:BAD_ROOM`.',
                guard: 'isBadRoom',
                actions: [{ type: 'turnAway', params: 'BAD_ROOM' }, 'forgetStranger'],
              },
              {
                description:
                  '`WATCH` is turned away with `ERROR:FULL` when the referee has all the spectators it may have.',
                guard: 'isAudienceFull',
                actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
              },
              {
                description:
                  "`WATCH` or `WATCH:<room>` goes to that room's latest game, or else to a match that waits there.",
                guard: 'hasMatchToWatch',
                actions: ['forgetStranger', 'showMatch'],
              },
              {
                description:
                  '`WATCH` for an empty room starts a match there, in which the spectator waits for players.',
                guard: 'hasRoomForMatch',
                actions: ['forgetStranger', 'bookMatch', 'showMatch'],
              },
              {
                description:
                  '`WATCH` for an empty room is turned away with `ERROR:FULL` when no further match may start.',
                actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
              },
            ],

            LOUNGE: [
              {
                description:
                  'With `--forever`, `LOUNGE:<name>` hands the connection to the lounge.',
                guard: 'hasLounge',
                actions: ['forgetStranger', 'sendToLounge'],
              },
              {
                description: 'A referee of one game turns `LOUNGE` away with `ERROR:NO_LOUNGE`.',
                actions: [{ type: 'turnAway', params: 'NO_LOUNGE' }, 'forgetStranger'],
              },
            ],
            SPECTATE: [
              {
                description:
                  '`SPECTATE` is turned away with `ERROR:FULL` when the referee has all the spectators it may have.',
                guard: 'isAudienceFull',
                actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
              },
              {
                description:
                  '`SPECTATE:<match>` goes to that match, if someone from the lounge plays in it.',
                guard: 'hasMatchToWatch',
                actions: ['forgetStranger', 'showMatch'],
              },
              {
                description:
                  '`SPECTATE` for any other match, or one that has ended, is turned away with `ERROR:NO_MATCH`.',
                actions: [{ type: 'turnAway', params: 'NO_MATCH' }, 'forgetStranger'],
              },
            ],

            // Lines that need a seat.
            PLACE: {
              description: '`PLACE` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            FIRE: {
              description: '`FIRE` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            NAME: {
              description: '`NAME` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            SAY: {
              description: '`SAY` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            LEAVE: {
              description: '`LEAVE` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            RESIGN: {
              description: '`RESIGN` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            PING: {
              description: '`PING` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            PAUSE: {
              description: '`PAUSE` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            HINTS: {
              description: '`HINTS` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            COUNTDOWN: {
              description: '`COUNTDOWN` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            MEMBER: {
              description: '`MEMBER` as a first line is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },
            unknownLine: {
              description:
                'A first line that the protocol does not have is turned away with `ERROR:JOIN_FIRST`.',
              actions: [{ type: 'turnAway', params: 'JOIN_FIRST' }, 'forgetStranger'],
            },

            // Connections that end before a first line.
            overflowed: {
              description:
                'An overlong first line, or too many blank ones, is turned away with `ERROR:TOO_LONG` or `FLOOD`.',
              actions: [{ type: 'turnAway', params: 'TOO_LONG' }, 'forgetStranger'],
            },
            crowdedOut: {
              description:
                'The connection that has owed a first line longest is turned away with `ERROR:FULL`, to make room.',
              actions: [{ type: 'turnAway', params: 'FULL' }, 'forgetStranger'],
            },
            dropped: {
              description: 'A connection that closes before its first line is forgotten.',
              actions: 'forgetStranger',
            },
            exhausted: {
              description:
                'The system has run out of file descriptors and closes new connections, which the log says.',
              actions: 'reportExhausted',
            },

            // What the lounge reports.
            matchWanted: [
              {
                description:
                  'The lounge has paired two people, and a new match reserves their seats.',
                guard: 'hasRoomForMatch',
                actions: 'reserveMatch',
              },
              {
                description: 'No further match may start, and the lounge is told so.',
                actions: 'refuseMatch',
              },
            ],
            attendance: {
              description: 'Somebody has come to the lounge, or has gone from it.',
              actions: 'noteAttendance',
            },

            // What the matches report.
            seatsChanged: {
              description:
                'The lounge is told who sits at a match of its people, and whether a `JOIN` would meet them.',
              actions: ['markBooking', 'tellSeats'],
            },
            seatFreed: {
              description:
                'A player has sent `LEAVE`, so the next `JOIN` in that room gets the seat.',
              actions: ['freeSeat', 'reviewSeats'],
            },
            pauseChanged: {
              description:
                'A player who waits for an opponent has sent `PAUSE`, or is back from it.',
              actions: ['notePause', 'reviewSeats'],
            },
            waitersChanged: {
              description:
                'Two wait apart for any opponent, because one had paused. The match of that one ends, so that they join the other.',
              guard: 'twoWaitApart',
              actions: 'disbandMatch',
            },
            audienceChanged: {
              description: "A spectator has come or gone, and the referee's total follows.",
              actions: 'countSpectators',
            },
            gameOver: {
              description:
                "With `--forever`, a game's result is kept for the grace time, for a late `RESUME` or a `REMATCH`.",
              actions: 'keepResult',
            },
            tick: {
              description: 'The results that have been kept for the grace time are forgotten.',
              actions: 'forgetOldResults',
            },
            matchEnded: [
              {
                description: 'Without `--forever`, the referee halts once one game has a winner.',
                guard: 'wasTheOneGame',
                target: '#lobby.Halted',
              },
              {
                description: 'A match that has ended is forgotten, which makes room for another.',
                actions: 'forgetMatch',
              },
            ],

            // After a restore from a snapshot.
            restored: {
              description: 'The lobby was restored from a snapshot, so all its timers start over.',
              actions: 'restartTimers',
            },
            switchboardStarted: {
              description:
                'A restored lobby has a new, empty switchboard, so it forgets its connections and matches.',
              actions: 'forgetAll',
            },
          },
        },
      },
      on: {
        halt: {
          description:
            'Ctrl-C or a signal stops the referee, and every connection is told `ERROR:SHUTDOWN`.',
          actions: 'reportShutdown',
          target: 'Halted',
        },
        portFailed: {
          description: 'The TCP port is busy or forbidden, so the referee cannot serve.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
    },

    Halted: {
      description: 'The referee has stopped, and every connection is closed.',
      type: 'final',
    },
    Failed: { description: 'The port could not be opened. The output says why.', type: 'final' },
  },
});
