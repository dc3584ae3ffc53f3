// The whole life of a client that plays through a referee. An ordinary game goes:
//
//   Connecting → Placing → Waiting → MyTurn ⇄ TheirTurn → Revealing → GameOver
//
// An event in capitals is a line from the referee: UTF-8, ended by LF, on one TCP connection, to
// port 4444 by default. A line that is not known is ignored. Under the mini rules the cells are
// A1–D4, and each player has one ship of three cells along a row, a column or a diagonal. `classic`
// and `salvo` have the classic grid and fleet. In salvo, a turn has one shot for each of the
// shooter's ships afloat. The names in quotes are defined in setup.ts.
//
// A child chart, `seat` (seat.ts), keeps the connection:
//
// - It sends the first line, and `NAME:<text>` once it is seated. It waits 10 s for a seat.
// - To a referee that has said `RULES`, it sends `PING` every 5 s, and `PAUSE` before the program
//   is suspended. After a first `PONG`, 15 s of silence is a drop.
// - After a drop, it reports `dropped`, and tries `RESUME:<token>` for 30 s.
// - It ends with the close that follows `GAME OVER`, if there is no seat, or on an `ERROR` that
//   closes the connection. So the only `ERROR` that reaches this chart is one that refuses a move.
import { and, not, or } from 'xstate';
import { request } from '../player/context.js';
import { initialContext, seatInput } from './context.js';
import { clientSetup } from './setup.js';

export const clientMachine = clientSetup.createMachine({
  id: 'client',
  description: 'The refereed client. It plays or watches one game, under any rules.',
  meta: {
    sends: {
      sendFleet: ['PLACE'],
      fire: ['FIRE'],
      say: ['SAY'],
      resign: ['RESIGN'],
      giveSeatBack: ['LEAVE'],
    },
  },
  context: ({ input }) => initialContext(input),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Online',
  states: {
    Online: {
      description: 'The chart `seat` holds a connection, and gets a new one after a drop.',
      invoke: {
        id: 'seat',
        src: 'seat',
        input: ({ context }) => seatInput(context),
        onDone: { description: 'The seat is lost for good.', actions: 'noteFailure', target: 'Failed' },
      },
      initial: 'Connecting',
      states: {
        Connecting: {
          description:
            'Our first line is `JOIN[:<room>]`, `WATCH[:<room>]`, `SPECTATE:<match>`, `RESUME:<token>` or `REMATCH:<token>`.',
          tags: ['meeting', 'seeking'],
          on: {
            RULES: [
              {
                description: 'A spectator gets no seat, and is now told the match from its start.',
                guard: and(['knowsRules', 'watches']),
                actions: 'takeRules',
                target: 'Watching',
              },
              {
                description: '`RULES:<name>` comes before `SEAT`. Without it, the rules are mini.',
                guard: 'knowsRules',
                actions: 'takeRules',
              },
              { description: 'We do not play these rules.', actions: 'noteFailure', target: 'Declining' },
            ],
            SEAT: [
              {
                description: 'We have the seat that an earlier run of the program held.',
                guard: 'isEarlierSeat',
                actions: ['takeSeat', { type: 'note', params: 'recalled' }],
                target: 'Recalling',
              },
              {
                description: '`SEAT:<player>:<token>` makes us player 1 or 2.',
                actions: 'takeSeat',
                target: 'Placing',
              },
            ],
            quit: { description: 'The player leaves before there is a seat.', target: '#client.Left' },
          },
        },
        Placing: {
          description: 'The player places a fleet, whether or not an opponent has come.',
          tags: 'placing',
          invoke: { id: 'captain', src: 'captain', input: request('ship') },
          always: {
            description: 'We send `PLACE:<cells>`, or `PLACE:<ship>:<cells>` for each of several ships.',
            guard: 'hasFleet',
            actions: 'sendFleet',
            target: 'Waiting',
          },
          on: { place: { description: 'The player has chosen a fleet.', actions: 'takeFleet' } },
        },
        Waiting: {
          description: 'A good fleet gets no reply. The first `TURN` comes once both players have placed.',
          tags: 'waiting',
          on: {
            TURN: [
              {
                description: '`TURN:<player>` names us, so we fire.',
                guard: 'namesUs',
                actions: 'recordTurn',
                target: 'MyTurn',
              },
              {
                description: 'The first `TURN` names the opponent.',
                actions: 'recordTurn',
                target: 'TheirTurn',
              },
            ],
            SEAT: {
              description: 'We are back after a drop, and send the fleet again in case it was lost.',
              actions: ['takeSeat', 'sendFleet'],
            },
            ERROR: [
              {
                description: 'After a drop we sent our fleet again, and the referee already had it.',
                guard: or(['hasHeardPlaced', 'saysAlreadyPlaced']),
              },
              {
                description: 'The referee has refused too many of our legal moves.',
                guard: 'isRefusedTooOften',
                actions: 'noteFailure',
                target: '#client.Failed',
              },
              {
                description: '`ERROR:<code>:<text>` refuses our fleet, so the player places again.',
                actions: ['noteRefusal', 'forgetFleet'],
                target: 'Placing',
              },
            ],
          },
        },
        MyTurn: {
          description: 'We fire one shot. In salvo, `TURN:<player>:<shots>` says how many.',
          initial: 'Aiming',
          on: {
            TURN: [
              {
                description: 'Against the rules, `TURN` names us again. The referee decides, so we fire.',
                guard: 'namesUs',
                actions: 'recordTurn',
                target: '.Aiming',
              },
              {
                description: 'We know what our shot did, and `TURN` names the opponent.',
                actions: 'recordTurn',
                target: 'TheirTurn',
              },
            ],
            SEAT: {
              description: 'We are back after a drop, and do not know if our shot arrived.',
              actions: 'takeSeat',
              target: 'CatchingUp',
            },
          },
          states: {
            Aiming: {
              description: 'The player chooses a cell, or in salvo several.',
              tags: 'aiming',
              invoke: { id: 'captain', src: 'captain', input: request('shot') },
              always: [
                {
                  description: 'We send `FIRE:<cell>`, or a whole salvo as `FIRE:<cell>:<cell>…`.',
                  guard: 'hasVolley',
                  actions: 'fire',
                  target: 'AwaitingAnswer',
                },
                {
                  description: 'We have fired at every cell, and the referee has not ended the game.',
                  guard: 'isGridExhausted',
                  actions: 'noteEndlessGame',
                  target: '#client.Failed',
                },
              ],
              on: {
                shoot: {
                  description: 'The player names a cell, and we check that it is on the grid and untried.',
                  actions: 'aim',
                  target: 'Aiming',
                  reenter: true,
                },
                takeBack: {
                  description: 'The player takes back the last cell that was chosen for a salvo.',
                  actions: 'takeCellBack',
                  target: 'Aiming',
                  reenter: true,
                },
              },
            },
            AwaitingAnswer: {
              description:
                'The referee has 60 s to tell what our shot did, and whose turn is next. If it stops answering `PING` too, `seat` takes that as a drop after 15 s, and tries to resume.',
              tags: 'fired',
              on: {
                ERROR: [
                  {
                    description: 'After a drop we sent our fleet again, and the referee already had it.',
                    guard: 'saysAlreadyPlaced',
                  },
                  {
                    description: 'The referee has refused too many of our legal moves.',
                    guard: 'isRefusedTooOften',
                    actions: 'noteFailure',
                    target: '#client.Failed',
                  },
                  {
                    description: 'The referee refuses our shot, which costs no turn.',
                    actions: ['noteRefusal', 'forgetVolley'],
                    target: 'Aiming',
                  },
                ],
              },
              after: {
                answerTimeout: {
                  description: 'The referee did not answer our shot in time, so we fail with `NO_ANSWER`.',
                  actions: 'noteFailure',
                  target: '#client.Failed',
                },
              },
            },
          },
        },
        TheirTurn: {
          description: 'The opponent fires. The referee answers for us, so we send nothing.',
          tags: 'theirTurn',
          on: {
            TURN: [
              {
                description: "We know what the opponent's shot did, and `TURN` names us.",
                guard: 'namesUs',
                actions: 'recordTurn',
                target: 'MyTurn',
              },
              { description: "`TURN` repeats that it is the opponent's turn.", actions: 'recordTurn' },
            ],
          },
        },
        Revealing: {
          description: "The result is known. The opponent's fleet and an offer of a rematch may follow.",
          tags: 'catchingUp',
          on: {
            REVEAL: {
              description: "`REVEAL[:<ship>]:<cells>` shows one of the opponent's ships.",
              actions: 'recordShip',
            },
            FLEET: {
              description: '`FLEET:<player>` tells a spectator whose ships are revealed next.',
              actions: 'recordOwner',
            },
            REMATCH: {
              description:
                '`REMATCH:<token>` offers another game. To take it, we send it on a new connection.',
              actions: 'recordOffer',
            },
            'GAME OVER': { description: 'A second result changes nothing.' },
            resign: { description: 'It is too late to resign.' },
            dropped: {
              description: 'The connection dropped, but the result stands.',
              target: '#client.GameOver',
            },
            'xstate.done.actor.seat': {
              description: 'No more can come from the referee, and the result stands.',
              target: '#client.GameOver',
            },
            quit: { description: 'The player does not wait to see more.', target: '#client.GameOver' },
          },
          after: {
            nextLine: {
              description: 'The referee has had a second to say more.',
              target: '#client.GameOver',
            },
          },
        },

        CatchingUp: {
          description: 'After `RESUME`, the referee tells our fleet, every shot so far, and then the `TURN`.',
          tags: 'catchingUp',
          on: {
            TURN: [
              {
                description: 'It is our turn. A shot that was lost with the connection is fired again.',
                guard: 'namesUs',
                actions: 'recordTurn',
                target: 'MyTurn',
              },
              { description: "It is the opponent's turn.", actions: 'recordTurn', target: 'TheirTurn' },
            ],
          },
        },
        Recalling: {
          description: 'If an earlier run placed a fleet at this seat, `PLACED` lines now tell it.',
          tags: 'catchingUp',
          always: { description: 'The referee holds our whole fleet.', guard: 'hasFleet', target: 'Waiting' },
          after: {
            nextLine: { description: 'The referee holds no whole fleet of ours.', target: 'Placing' },
          },
        },
        Watching: {
          description: "A spectator follows the match from player 1's side, and sends nothing.",
          tags: 'watching',
          on: {
            TURN: { description: '`TURN` tells the spectator who fires next.', actions: 'recordTurn' },
            RULES: {
              description: 'After a drop, a spectator is told the match from its start.',
              guard: 'knowsRules',
              actions: 'takeRules',
            },
            dropped: {
              description: "A spectator's connection dropped after the last hit, so the hits tell who won.",
              guard: 'isFleetSunk',
              actions: 'inferEnding',
              target: '#client.GameOver',
            },
          },
        },
        Declining: {
          description: 'We cannot play here, but a seat is on its way that another client could use.',
          tags: ['meeting', 'seeking'],
          on: {
            SEAT: { description: 'We give the seat back with `LEAVE`.', actions: 'giveSeatBack' },
            dropped: { description: 'The referee has closed the connection.', target: '#client.Left' },
          },
          after: {
            nextLine: { description: 'We wait no longer for the referee to close.', target: '#client.Left' },
          },
        },
        Leaving: {
          description: 'We have resigned. `GAME OVER` follows, unless no opponent had come.',
          tags: 'catchingUp',
          entry: 'resign',
          on: {
            unsent: { description: 'The connection is down, so we just go.', target: '#client.Left' },
            dropped: { description: 'The connection has ended, so we just go.', target: '#client.Left' },
          },
          after: { nextLine: { description: 'No result followed our resignation.', target: '#client.Left' } },
        },
      },

      // These hold in every state above, unless it has a transition of its own for the event.
      on: {
        MISS: {
          description: "`MISS:<player>:<cell>`: that player's shot found no ship.",
          guard: 'expectsShots',
          actions: 'recordShot',
        },
        HIT: {
          description: "`HIT:<player>:<cell>`: that player's shot hit a ship.",
          guard: 'expectsShots',
          actions: 'recordShot',
        },
        SUNK: {
          description: '`SUNK:<player>:<cell>:<ship>` follows a `HIT` that sank one of several ships.',
          guard: 'expectsShots',
          actions: 'recordSinking',
        },
        'GAME OVER': {
          description: '`GAME OVER:<winner>:SUNK` or `GAME OVER:<winner>:FORFEIT` ends the game.',
          actions: 'recordEnding',
          target: '.Revealing',
        },
        RESIGNED: { description: '`RESIGNED:<player>` says why a forfeit follows.', actions: 'recordCause' },
        LATE: {
          description: '`LATE:<player>` says that time ran out, so a forfeit follows.',
          actions: 'recordCause',
        },
        CLOCK: [
          {
            description: '`CLOCK:<seconds>` limits placing and each turn, so we ask for a `COUNTDOWN`.',
            guard: 'wantsCountdown',
            actions: ['recordClock', 'askForCountdown'],
          },
          { description: 'A program or a spectator needs no countdown.', actions: 'recordClock' },
        ],
        TIME: { description: '`TIME:<seconds>` is what is left on the clock.', actions: 'recordTime' },
        HINTED: { description: '`HINTED:<player>`: that player has used hints.', actions: 'recordHints' },
        declare: {
          description: 'The referee is to know of our hints, or who we are in its lounge.',
          guard: not('watches'),
          actions: 'tellSeat',
        },
        NAME: { description: '`NAME:<player>:<text>` is what that player is called.', actions: 'recordName' },
        SAID: { description: '`SAID:<player>:<text>` is a chat message.', actions: 'recordRemark' },
        AWAY: {
          description: "`AWAY:<player>`: that player's connection has dropped, and the seat is held.",
          actions: { type: 'note', params: 'away' },
        },
        BACK: {
          description: '`BACK:<player>`: that player has resumed.',
          actions: { type: 'note', params: 'back' },
        },

        dropped: [
          {
            description: 'The connection dropped after the last hit, so the hits tell us who won.',
            guard: 'isFleetSunk',
            actions: 'inferEnding',
            target: '.Revealing',
          },
          {
            description: 'The connection dropped, and `RESUME` is tried for 30 s.',
            actions: { type: 'note', params: 'dropped' },
          },
        ],
        RULES: {
          description: 'The referee that we resumed at runs other rules, so our game is gone.',
          guard: 'isOtherRules',
          actions: 'noteFailure',
          target: 'Failed',
        },
        SEAT: { description: 'We have our seat back after a drop.', actions: 'takeSeat' },
        PLACED: {
          description: '`PLACED[:<ship>]:<cells>` tells one of our ships that the referee holds.',
          actions: 'recordShip',
        },
        reseating: {
          description: 'Our seat was freed before any shot, so we join anew.',
          actions: 'noteReseating',
        },
        suspending: { description: 'The program is about to sleep, so `PING` pauses.', actions: 'tellSeat' },
        continued: { description: 'The program is awake, so `PING` goes on.', actions: 'tellSeat' },

        say: [
          { description: 'We send a chat message as `SAY:<text>`.', guard: 'canSay', actions: 'say' },
          {
            description: 'The message is empty or over 120 characters, or the referee never said `RULES`.',
            actions: 'refuseRemark',
          },
        ],
        said: { description: 'Our chat message has been written.', actions: 'recordOwnRemark' },
        unsent: {
          description: 'Our chat message was not sent, because the connection is down.',
          guard: 'isChat',
          actions: 'refuseRemark',
        },
        muted: { description: 'The referee refuses our chat message.', actions: 'noteRefusal' },

        resign: [
          {
            description: 'We resign to a referee that has said `RULES`.',
            guard: 'canResign',
            target: '.Leaving',
          },
          { description: 'This referee knows no `RESIGN`, so we only hang up.', target: 'Left' },
        ],
        quit: [
          { description: 'The player leaves, and so resigns.', guard: 'canResign', target: '.Leaving' },
          { description: 'The player leaves a referee that knows no `RESIGN`.', target: 'Left' },
        ],
        giveUp: { description: 'The player can make no move.', actions: 'noteFailure', target: 'Failed' },
      },
    },

    GameOver: {
      description: 'The game is won or lost, as `context.ending` says.',
      tags: 'over',
      type: 'final',
    },
    Left: {
      description: 'We went before a result. If the rules were the cause, the output says so.',
      tags: 'left',
      type: 'final',
    },
    Failed: { description: 'The game cannot go on. The output says why.', tags: 'failed', type: 'final' },
  },
});
