// The application's state `Session.Playing`: one game, on either wire.
import { and, not } from 'xstate';
import { clientInput, peerInput } from '../context.js';
import { arrangeInput } from '../games.js';
import { appSetup } from '../lounge/setup.js';

export const playing = appSetup.createStateConfig({
  description: 'A protocol chart plays one game. Whoever owes it a move is asked.',
  exit: ['releaseKeys', 'cancelAutopilot'],
  initial: 'PeerToPeer',
  on: {
    moveDue: [
      {
        description: 'The fleet was dealt, kept or arranged before.',
        guard: 'wantsReadyFleet',
        actions: 'placeFleet',
      },
      {
        description: 'A program plays our side.',
        guard: 'isForAutopilot',
        actions: ['askAutopilot', 'freeKeys'],
      },
      {
        description: 'The player had named part of this salvo before leaving, or before a drop.',
        guard: 'wantsHalfNamedSalvo',
        actions: 'nameCellsAgain',
      },
      {
        description: 'The player is asked for the move, or may only look around.',
        actions: 'promptPlayer',
      },
    ],
    place: { description: 'The game is given the fleet.', actions: 'tellGame' },
    shoot: { description: 'The game is given the shot.', actions: 'tellGame' },
    takeBack: {
      description: 'The game is told to take a cell of a salvo back.',
      actions: 'tellGame',
    },
    say: {
      description: 'The game is given the chat message, unless that is for the lounge.',
      guard: 'chatsAtTable',
      actions: 'tellGame',
    },
    hintsUsed: {
      description: 'The record will say that hints were used.',
      actions: 'noteHints',
    },
    choose: { description: 'A spectator has chosen the lounge.', actions: 'goToLounge' },
    toLounge: {
      description: 'The player goes to the lounge. A game against the computer is set aside.',
      actions: ['setSoloAside', 'closeGame'],
      target: 'Abandoned',
    },
    giveUp: {
      description: 'The game is told that no move will come.',
      actions: 'tellGame',
    },
    resign: [
      {
        description: 'The game has not begun, so a person is told that, and stays.',
        guard: 'hasNothingToResign',
        actions: ['refuseResignation', 'promptAgain'],
      },
      {
        description: 'The classic game is told that the player resigns.',
        guard: 'isPlaying',
        actions: 'tellGame',
      },
      {
        description: 'There is no game to resign yet, so a script leaves.',
        target: 'Ended',
      },
    ],
    quit: {
      description: 'The player leaves the game. A solo game is kept, to be carried on.',
      actions: 'closeGame',
      target: 'Ended',
    },
    notice: {
      description: 'The player is told why a key or a line did nothing.',
      actions: 'showNotice',
    },
    dismiss: {
      description: 'The player has moved on from a refusal.',
      guard: 'isRefusal',
      actions: 'clearNotice',
    },
  },
  states: {
    PeerToPeer: {
      description: 'The game is played peer to peer, in the classic protocol.',
      invoke: [
        {
          id: 'peer',
          src: 'peer',
          input: ({ context }) => peerInput(context),
          onSnapshot: [
            {
              description: 'Our port is open, so the computer joins.',
              guard: 'opensToComputer',
              actions: ['followPeer', 'followGame', 'inviteComputer'],
            },
            {
              description: 'The classic game has moved on.',
              actions: ['followPeer', 'followGame'],
            },
          ],
          onDone: [
            {
              description: 'The classic game has a winner.',
              guard: 'hasResult',
              actions: 'closeGame',
              target: '#app.Session.Scoring',
            },
            {
              description: 'The last opponent has gone, so we search for anyone.',
              guard: and(['isReuniting', not('isOurOwnFailure')]),
              actions: 'searchAnew',
              target: 'PeerToPeer',
              reenter: true,
            },
            {
              description: 'A game from the menu has broken off, and its grids stay on show.',
              guard: and(['isWorthShowing', not('isOurOwnFailure')]),
              actions: ['closeGame', 'noteBreak'],
              target: '#app.Session.Result',
            },
            {
              description: 'The classic game has failed.',
              actions: 'closeGame',
              target: '#app.Session.Ended',
            },
          ],
        },
        { id: 'plausibility', src: 'plausibility' },
      ],
      initial: 'Following',
      on: {
        implausible: {
          description: "No legal fleet fits the opponent's answers.",
          actions: 'noteImplausible',
        },
        leave: {
          description: 'No opponent is met yet, so one step back is the fleet as it was arranged.',
          guard: and(['hasFleetBehind', not('wantsMenu')]),
          actions: 'reopenFleet',
          target: '#app.Session.Arranging',
        },
      },
      states: {
        Following: {
          description: 'The classic chart meets an opponent and plays.',
          always: {
            description: 'We wait for the opponent of the last game.',
            guard: 'isReuniting',
            target: 'Reuniting',
          },
        },
        Reuniting: {
          description: 'After a game by broadcast, the two meet again with no announcement.',
          always: {
            description: 'The next game has begun.',
            guard: not('isReuniting'),
            target: 'Following',
          },
          after: {
            reunionTime: { description: 'The last opponent is late.', target: 'Overdue' },
          },
        },
        Overdue: {
          description: 'Unless the last opponent is connected, we wait no longer.',
          always: [
            {
              description: 'The next game has begun after all.',
              guard: not('isReuniting'),
              target: 'Following',
            },
            {
              description: 'Nobody is connected, so we search for anyone.',
              guard: not('isPlaying'),
              actions: 'searchAnew',
              target: '#app.Session.Playing.PeerToPeer',
              reenter: true,
            },
          ],
        },
      },
    },
    Refereed: {
      description: 'The game is played or watched through a referee.',
      invoke: {
        id: 'client',
        src: 'client',
        input: ({ context }) => clientInput(context),
        onSnapshot: [
          {
            description: 'We have our seat, so the computer takes the other.',
            guard: 'seatsUsBeforeComputer',
            actions: ['followSeat', 'followGame', 'seatComputer'],
          },
          {
            description: 'The refereed game has moved on.',
            actions: ['followSeat', 'followGame', 'visitLounge'],
          },
        ],
        onDone: [
          {
            description: 'The refereed game has a winner.',
            guard: 'hasResult',
            actions: 'closeGame',
            target: '#app.Session.Scoring',
          },
          {
            description: 'Nobody came to the rematch, and the last result stands.',
            guard: 'isRematchOff',
            actions: 'noteNoRematch',
            target: '#app.Session.Deciding',
          },
          {
            description: 'The refereed game ended with no result.',
            actions: 'closeGame',
            target: '#app.Session.Ended',
          },
        ],
      },
      initial: 'Following',
      on: {
        quit: {
          description: 'Leaving a game against a person resigns it.',
          guard: 'hasHumanOpponent',
          actions: 'tellGame',
          target: '.Quitting',
        },
        resign: {
          description: 'The player resigns a game through a referee.',
          guard: and(['isPlaying', not('hasNothingToResign')]),
          target: '.Resigning',
        },
        interrupt: {
          description: 'On a full screen, the first Ctrl-C against a person only asks.',
          guard: 'needsConfirming',
          actions: 'askToConfirm',
        },
        hintsUsed: {
          description: 'The referee is told that the player uses hints.',
          actions: ['noteHints', 'declareHints'],
        },
        admitted: {
          description:
            'The referee is told who we are in its lounge, which then follows this game.',
          guard: 'hasHumanOpponent',
          actions: 'declareMember',
        },
        suspending: {
          description: 'Ctrl-Z pauses the heartbeats.',
          actions: ['tellGame', 'tellMember'],
        },
        continued: {
          description: 'After Ctrl-Z, the heartbeats go on.',
          actions: ['tellGame', 'tellMember'],
        },
      },
      states: {
        Following: {
          description: 'The refereed client takes a seat and plays.',
          on: {
            moveDue: {
              description: 'The player wants to arrange the fleet.',
              guard: 'wantsArrangedFleet',
              target: 'Arranging',
            },
          },
        },
        Arranging: {
          description: 'The player arranges the fleet, now that the referee has named the rules.',
          entry: 'releaseKeys',
          exit: 'closeArrangement',
          invoke: {
            id: 'arrange',
            src: 'arrange',
            input: ({ context }) => arrangeInput(context),
            onSnapshot: { description: 'A ship has moved.', actions: 'showArrangement' },
            onDone: [
              {
                description: 'The fleet is arranged.',
                guard: 'isArranged',
                actions: ['takeArrangedFleet', 'placeFleet'],
                target: 'Following',
              },
              {
                description: 'The player leaves without a fleet.',
                guard: 'hasLeftArranging',
                actions: 'quit',
              },
              {
                description: 'The input ended before the fleet was arranged.',
                actions: 'abandonFleet',
              },
            ],
          },
          on: {
            moveDue: {
              description: 'The game wants no fleet any more.',
              actions: 'promptPlayer',
              target: 'Following',
            },
          },
        },
        Resigning: {
          description: 'No line is read, because the next one is meant for the next game.',
          entry: 'releaseKeys',
          initial: 'AwaitingOpponent',
          on: { moveDue: { description: 'Whoever resigns is asked for no move.' } },
          states: {
            AwaitingOpponent: {
              description: 'A resignation would not count before the computer has its seat.',
              always: {
                description: 'There is no computer to wait for, so the client resigns.',
                guard: 'isOpponentSeated',
                actions: 'resign',
                target: 'AwaitingResult',
              },
            },
            AwaitingResult: { description: 'The referee ends the game.' },
          },
        },
        Quitting: {
          description: 'The client resigns, which takes a moment.',
          entry: 'releaseKeys',
          on: {
            'xstate.done.actor.client': [
              {
                description: 'The resignation counts, and no rematch is offered.',
                guard: 'hasResult',
                actions: ['closeGame', 'keepScore'],
                target: '#app.Session.Ended',
              },
              {
                description: 'The player has left before a result.',
                actions: 'closeGame',
                target: '#app.Session.Ended',
              },
            ],
            moveDue: { description: 'Whoever is leaving is asked for no move.' },
            interrupt: {
              description: 'Another Ctrl-C ends the program at once.',
              actions: 'noteInterrupt',
              target: '#app.Done',
            },
          },
        },
      },
    },
  },
});
