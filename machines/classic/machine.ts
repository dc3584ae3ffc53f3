// The classic peer's whole life. An ordinary game goes:
//
//   Listening30s → Announcing → AwaitingConnect → Placing → MyTurn ⇄ TheirTurn → GameOver
//
// An event in capitals is a message, in ASCII. `NEW PLAYER:<TCP port>` is a UDP broadcast, to the
// address and port that both players were started with. The others are lines on one TCP connection,
// each ended by LF. Rows A–J and columns 1–10 name the cells. The ships lie along rows or columns,
// and may touch: Aircraft Carrier (5 cells), Battleship (4), Cruiser (3), Submarine (3) and Patrol
// Boat (2). A stranger is whatever connects but sends no valid message, such as a port scan.
//
// The names in quotes are defined in setup.ts, and link.ts finds where each message ends.
import { and } from 'xstate';
import { as } from '../events.js';
import { request } from '../player/context.js';
import { EVERY_ADDRESS } from '../services.js';
import { initialContext, outputOf } from './context.js';
import { classicSetup } from './setup.js';

export const peerMachine = classicSetup.createMachine({
  id: 'classic',
  description: 'The classic peer, in either role: it finds an opponent and plays one game.',
  meta: { sends: { announce: ['NEW PLAYER'], fire: ['FIRE'], answer: ['MISS', 'HIT', 'SUNK', 'GAME OVER'] } },
  context: ({ input }) => initialContext(input),
  output: ({ context }) => outputOf(context),
  invoke: { src: 'timekeeper' },
  initial: 'Starting',
  on: {
    quit: {
      description: 'The player leaves before there is a game.',
      actions: 'noteFailure',
      target: '.Failed',
    },
  },
  states: {
    Searching: {
      description: 'The UDP port is open on every address, to hear and to send announcements.',
      tags: 'meeting',
      invoke: { id: 'udp', src: 'udp', input: ({ context }) => context.meeting },
      // Not `after`, which would start over whenever a dead host had been tried.
      entry: 'startWait',
      exit: 'cancelWait',
      initial: 'Listening30s',
      on: {
        'NEW PLAYER': [
          {
            description: 'Our own broadcast comes back to us, and shows us our address.',
            guard: 'isOwnAnnouncement',
            actions: 'noteOwnHost',
          },
          { description: "We keep the announcer's address and its TCP port.", actions: 'rememberHost' },
        ],
        accepted: { description: 'We accepted a connection, so we are Player 1.', target: 'Playing' },
        connected: { description: 'We made a connection, so we are Player 2.', target: 'Playing' },
        waitOver: {
          description: 'We are busy with a connection or a tie, so our announcement is put off by 200 ms.',
          actions: 'putOffWait',
        },
        restored: { description: 'A restored client waits anew.', actions: 'startWait' },
        unsent: { description: 'The network is down, but the search goes on.', actions: 'noteOffline' },
        udpFailed: {
          description: 'The UDP port cannot be used, so no opponent can be found.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      states: {
        Listening30s: {
          description: "A new client sends nothing for 30 s, and listens for another's announcement.",
          tags: 'listening',
          always: [
            {
              description: 'We have announced a TCP port before, so we open it again.',
              guard: 'hasAnnounced',
              target: 'Offering',
            },
            {
              description: 'Another client has announced, so we connect to it.',
              guard: 'hasHeard',
              target: 'Connecting',
            },
          ],
          on: {
            waitOver: {
              description: 'The wait is over and nobody has announced, so we open a port of our own.',
              target: 'Offering',
            },
          },
        },
        Offering: {
          description: 'A TCP port from 5000 to 6000 is open for an opponent to connect to.',
          invoke: { src: 'port', input: ({ context }) => ({ host: EVERY_ADDRESS, port: context.gamePort }) },
          initial: 'OpeningPort',
          on: {
            portFailed: [
              {
                description: 'Our TCP port is busy, so the next one is tried.',
                guard: 'canTryNextPort',
                actions: 'takeNextPort',
                target: 'Offering',
                reenter: true,
              },
              {
                description: 'No TCP port can be opened.',
                actions: 'noteFailure',
                target: '#classic.Failed',
              },
            ],
          },
          states: {
            OpeningPort: {
              description: 'Waiting for the system to grant the TCP port.',
              tags: 'openingPort',
              on: {
                portOpened: [
                  {
                    description: 'The port that we announced before is open again.',
                    guard: 'isAnnouncedPort',
                    actions: 'notePort',
                    target: 'AwaitingConnect',
                  },
                  {
                    description: 'Our TCP port is open and nobody knows of it yet, so we announce it.',
                    actions: 'notePort',
                    target: 'Announcing',
                  },
                ],
              },
            },
            Announcing: {
              description: 'We broadcast `NEW PLAYER:<our TCP port>` once, with no line end.',
              tags: 'announced',
              entry: ['announce', 'startWait'],
              on: {
                announced: { description: 'We have announced.', target: 'AwaitingConnect.JustAnnounced' },
              },
            },
            AwaitingConnect: {
              description: 'We wait 30 s for a connection to our TCP port, and listen again meanwhile.',
              tags: 'announced',
              initial: 'Listening',
              on: {
                waitOver: { description: 'Nobody has come, so we announce again.', target: 'Announcing' },
              },
              states: {
                JustAnnounced: {
                  description: 'For a second, an announcement that we hear may have crossed ours.',
                  always: {
                    description: 'Two announcements crossed, and both clients would connect.',
                    guard: 'hasHeard',
                    target: '#classic.Searching.Offering.Gathering',
                  },
                  after: {
                    crossingTime: {
                      description: 'We have heard no other announcement since ours.',
                      target: 'Listening',
                    },
                  },
                },
                Listening: {
                  description: 'Whoever announces now has not heard us.',
                  always: {
                    description: 'Another client has announced, so we connect to it.',
                    guard: 'hasHeard',
                    target: '#classic.Searching.Offering.Connecting',
                  },
                },
              },
            },
            Gathering: {
              description:
                'For 150 ms, crossed announcers are ranked: lower port first, then address as text.',
              tags: 'settlingTie',
              after: {
                gatherTime: [
                  {
                    description: 'Tied clients pair off by port. Ours is the higher, so we connect.',
                    guard: 'connectsInTie',
                    actions: 'putPartnerFirst',
                    target: 'Connecting',
                  },
                  {
                    description: 'Tied clients pair off by port. Ours is lower, or has no pair, so we wait.',
                    target: 'Yielding',
                  },
                ],
              },
            },
            Yielding: {
              description: 'For 450 ms, we leave the connecting to the other client.',
              tags: 'settlingTie',
              after: {
                yieldTime: {
                  description: 'Nobody has connected to us, so we connect.',
                  target: 'Connecting',
                },
              },
            },
            Connecting: {
              description: 'We connect to the newest announcer, and our own port stays open.',
              tags: 'dialling',
              entry: 'takeNextHost',
              invoke: { src: 'dial', input: ({ context }) => context.peer },
              on: {
                refused: {
                  description: 'The announcer refused, so we wait on.',
                  target: 'AwaitingConnect',
                },
              },
              after: {
                halfConnectTimeout: {
                  description: 'The announcer has not answered in 750 ms, and another has announced.',
                  guard: 'hasHeard',
                  target: 'AwaitingConnect',
                },
                connectTimeout: {
                  description: 'The announcer did not answer in 1.5 s.',
                  target: 'AwaitingConnect',
                },
              },
            },
          },
        },
        Connecting: {
          description: "We connect by TCP to the newest announcer's address, at the port that it named.",
          tags: 'dialling',
          entry: 'takeNextHost',
          invoke: { src: 'dial', input: ({ context }) => context.peer },
          on: { refused: { description: 'The announcer refused, so we wait on.', target: 'Listening30s' } },
          after: {
            halfConnectTimeout: {
              description: 'The announcer has not answered in 750 ms, and another has announced.',
              guard: 'hasHeard',
              target: 'Listening30s',
            },
            connectTimeout: { description: 'The announcer did not answer in 1.5 s.', target: 'Listening30s' },
          },
        },
      },
    },

    Playing: {
      description: 'One TCP connection carries the game. There is no greeting and no error message.',
      entry: 'takeSide',
      invoke: {
        id: 'link',
        src: 'link',
        input: ({ context, event }) => ({
          connection: as(event, 'accepted', 'connected').connection,
          stallTimeoutMs: context.answerTimeoutMs,
        }),
        onDone: [
          {
            description: 'The peer left before any valid message, so it was a stranger. We start over.',
            guard: 'wasStranger',
            actions: 'noteStranger',
            target: 'Starting',
          },
          {
            description: 'The opponent hung up, left a line unfinished, or sent one of over 1 KiB.',
            actions: 'noteFailure',
            target: 'Failed',
          },
        ],
      },
      initial: 'Placing',
      on: {
        // Any message that the state within does not take.
        '*': [
          {
            description: "The peer's first message is not valid, so it is a stranger. We start over.",
            guard: and(['isMessage', 'wasStranger']),
            actions: 'noteStranger',
            target: 'Starting',
          },
          {
            description: 'The message is malformed, out of turn or about the wrong cell, so we give up.',
            guard: 'isMessage',
            actions: 'noteFailure',
            target: '.GivingUp',
          },
        ],
        resign: {
          description: 'The protocol has no message for resigning, so we only hang up.',
          actions: 'resign',
          target: '.Closing',
        },
        quit: { description: 'The player leaves the game.', actions: 'noteFailure', target: '.GivingUp' },
        giveUp: { description: 'The player can make no move.', actions: 'noteFailure', target: '.GivingUp' },
      },
      states: {
        Placing: {
          description: 'The player places a fleet, unless one was given. It is never sent.',
          tags: 'placing',
          invoke: { id: 'captain', src: 'captain', input: request('ship') },
          always: [
            {
              description: 'Our fleet is placed, and as Player 1 we fire first.',
              guard: and(['hasFleet', 'isMyTurn']),
              actions: 'launchFleet',
              target: 'MyTurn',
            },
            {
              description: 'Our fleet is placed, and as Player 2 we wait for the first shot.',
              guard: 'hasFleet',
              actions: 'launchFleet',
              target: 'TheirTurn',
            },
          ],
          on: {
            place: { description: 'The player has chosen a fleet.', actions: 'keepFleet' },
            FIRE: {
              description: "Player 1's first shot came early, and is answered once we have placed.",
              guard: 'canHoldShot',
              actions: 'holdShot',
            },
          },
        },
        MyTurn: {
          description: 'We fire one shot. A hit earns no other.',
          initial: 'Aiming',
          states: {
            Aiming: {
              description: 'The player chooses a cell, and may take any time.',
              tags: 'aiming',
              invoke: { id: 'captain', src: 'captain', input: request('shot') },
              always: {
                description: 'We send `FIRE:<cell>` for the cell that was chosen.',
                guard: 'hasTarget',
                actions: 'fire',
                target: 'AwaitingAnswer',
              },
              on: {
                shoot: {
                  description: 'The player names a cell, and we check that it can be fired at.',
                  actions: 'aim',
                  target: 'Aiming',
                  reenter: true,
                },
              },
            },
            AwaitingAnswer: {
              description: 'The answer must name the same cell, and come within `--timeout` (60 s).',
              tags: 'fired',
              on: {
                MISS: {
                  description: '`MISS:<cell>`: our shot found no ship, and the turn passes.',
                  guard: 'isAboutOurShot',
                  actions: 'recordAnswer',
                  target: '#classic.Playing.TheirTurn',
                },
                HIT: {
                  description: '`HIT:<cell>`: we hit a ship that still floats, and the turn passes.',
                  guard: 'isAboutOurShot',
                  actions: 'recordAnswer',
                  target: '#classic.Playing.TheirTurn',
                },
                SUNK: {
                  description: '`SUNK:<cell>:<ship>`: we sank that ship, and the turn passes.',
                  guard: 'isAboutOurShot',
                  actions: 'recordAnswer',
                  target: '#classic.Playing.TheirTurn',
                },
                'GAME OVER': {
                  description: '`GAME OVER:<cell>:<ship>`: we sank the last ship, and have won.',
                  guard: 'isAboutOurShot',
                  actions: 'recordAnswer',
                  target: '#classic.Playing.Closing',
                },
              },
              after: {
                answerTimeout: [
                  {
                    description: 'Nobody answered our first shot, so it was a stranger. We start over.',
                    guard: and(['hasTimeLimit', 'wasStranger']),
                    actions: 'noteStranger',
                    target: '#classic.Starting',
                  },
                  {
                    description: 'No answer came, so we fail with `NO_ANSWER`. `--timeout 0` sets no limit.',
                    guard: 'hasTimeLimit',
                    actions: 'noteFailure',
                    target: '#classic.Playing.GivingUp',
                  },
                ],
              },
            },
          },
        },
        TheirTurn: {
          description: 'The opponent chooses a cell, and may take any time.',
          tags: 'theirTurn',
          always: {
            description: 'We have fired at every cell and not won, so the answers were false.',
            guard: 'isGridExhausted',
            actions: 'noteEndlessGame',
            target: '#classic.Failed',
          },
          on: {
            FIRE: {
              description: 'We answer at once. A cell that was shot before gets only `HIT` or `MISS`.',
              actions: 'answer',
              target: 'Answered',
            },
          },
          after: {
            firstShotNotice: {
              description: 'After a minute with no first shot, the player is told and we wait on.',
              guard: 'hasHadNoMessage',
              actions: { type: 'note', params: 'noFirstShot' },
            },
          },
        },
        Answered: {
          description: 'We have sent `MISS`, `HIT`, `SUNK`, or for our last ship `GAME OVER`.',
          always: [
            { description: 'Our last ship has sunk, so we lost.', guard: 'isFleetSunk', target: 'Closing' },
            { description: 'We still have a ship, so it is our turn.', target: 'MyTurn' },
          ],
        },
        // Leaving `Playing` stops the link at once, and would lose a line that it has yet to write.
        Closing: {
          description: 'The game has a winner. The link writes our last line, and closes.',
          tags: 'over',
          entry: ['hangUp', { type: 'note', params: null }],
          on: {
            'xstate.done.actor.link': { description: 'The link has closed.', target: '#classic.GameOver' },
            '*': { description: 'Nothing can change the result now.' },
          },
        },
        GivingUp: {
          description: 'The game cannot go on. The link writes our last line, and closes.',
          tags: 'failed',
          entry: ['hangUp', { type: 'note', params: null }],
          on: {
            'xstate.done.actor.link': { description: 'The link has closed.', target: '#classic.Failed' },
            '*': { description: 'Nothing can save the game now.' },
          },
        },
      },
    },

    GameOver: { description: 'The game is won or lost, as the output says.', type: 'final' },
    Failed: { description: 'The game cannot go on. The output says why.', type: 'final' },

    // Two players who know each other's address need no search.
    Starting: {
      description: 'The input says how to meet the opponent.',
      always: [
        { description: 'We search by broadcast.', guard: 'isSearcher', target: 'Searching' },
        { description: 'The opponent knows our address.', guard: 'isHost', target: 'Hosting' },
        { description: "We know the opponent's address.", target: 'Joining' },
      ],
    },
    Hosting: {
      description: 'A TCP port is open that the opponent knows of. Nothing is announced.',
      tags: 'meeting',
      invoke: {
        src: 'port',
        input: ({ context }) => ({ host: context.meeting.host, port: context.gamePort }),
      },
      initial: 'OpeningPort',
      on: {
        accepted: { description: 'We accepted a connection, so we are Player 1.', target: 'Playing' },
        portFailed: [
          {
            description: 'The usual TCP port is busy and any will do, so the next is tried.',
            guard: 'canTryNextPort',
            actions: 'takeNextPort',
            target: 'Hosting',
            reenter: true,
          },
          { description: 'The TCP port cannot be opened.', actions: 'noteFailure', target: 'Failed' },
        ],
      },
      states: {
        OpeningPort: {
          description: 'Waiting for the system to grant the TCP port.',
          tags: 'openingPort',
          on: {
            portOpened: { description: 'The TCP port is open.', actions: 'notePort', target: 'AwaitingJoin' },
          },
        },
        AwaitingJoin: { description: 'Waiting for the opponent to connect.', tags: 'hosting' },
      },
    },
    Joining: {
      description: 'We connect to a host whose address was given.',
      tags: ['meeting', 'dialling'],
      initial: 'Connecting',
      after: {
        joinTimeout: {
          description: 'The host did not answer in time.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      on: { connected: { description: 'We made a connection, so we are Player 2.', target: 'Playing' } },
      states: {
        Connecting: {
          description: 'Opening the TCP connection.',
          invoke: { src: 'dial', input: ({ context }) => context.meeting },
          on: {
            refused: [
              {
                description: 'Between games, the host may be late.',
                guard: 'awaitsNextGame',
                target: 'Pausing',
              },
              { description: 'No host is there.', actions: 'noteFailure', target: '#classic.Failed' },
            ],
          },
        },
        Pausing: {
          description: 'We wait 200 ms before the next attempt to connect.',
          after: { retryTime: { description: 'We try the host again.', target: 'Connecting' } },
        },
      },
    },
  },
});
