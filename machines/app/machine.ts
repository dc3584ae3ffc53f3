// The application: all that one run of a player's program does, from the menu to the review.
// It knows no key and no byte. The input chart gives it orders, and it passes them to the game.
import { and, not } from 'xstate';
import {
  arrangeInput,
  clientInput,
  initialContext,
  peerInput,
  planOf,
  refereedWire,
  seatKey,
  seedsFor,
} from './context.js';
import { gameToReview } from './games.js';
import { leavingLounge, lounge } from './lounge/states.js';
import { appSetup } from './lounge/setup.js';

/** Its output is the failure, if there was one. */
export const appMachine = appSetup.createMachine({
  id: 'app',
  description:
    'The application: the menu, the lounge, meeting an opponent, games, the score and the review.',
  context: ({ input }) => initialContext(input),
  output: ({ context }) => context.failure,
  invoke: [
    {
      id: 'input',
      src: 'input',
      onSnapshot: { description: 'The cursor or the typing has changed.', actions: 'showInput' },
    },
    { src: 'timekeeper' },
  ],
  initial: 'Starting',
  on: {
    interrupt: {
      description: 'Ctrl-C ends the program.',
      actions: 'noteInterrupt',
      target: '.Ending',
    },
    suspending: { description: "Ctrl-Z pauses the lounge's heartbeat.", actions: 'tellMember' },
    continued: { description: 'After Ctrl-Z, that heartbeat goes on.', actions: 'tellMember' },

    // A place in a lounge is kept through any number of sessions.
    'xstate.snapshot.member': { description: 'The lounge has changed.', actions: 'followLounge' },
    'xstate.done.actor.member': {
      description: 'The referee has no lounge, or we have lost it. A game goes on without.',
      actions: 'stopMember',
    },
    called: {
      description: 'The lounge has a game for us. A game against the computer is set aside.',
      actions: ['setSoloAside', 'warnOfNewGame', 'answerCall'],
      target: '.Starting',
    },
    wish: { description: 'The player wants something of the lounge.', actions: 'considerWish' },
    ask: { description: 'The lounge is told the wish.', actions: ['clearReply', 'tellMember'] },
    togglePlacing: {
      description: "The player chooses whether to arrange the fleet in the lounge's next games.",
      actions: 'togglePlacing',
    },
    openDoor: { description: 'The host wants to let guests in by SSH.', actions: 'askForDoor' },
    doorOpened: { description: "Our lounge's SSH port is open.", actions: 'takeDoor' },
    doorFailed: {
      description: 'It cannot be opened, and the host is told why.',
      actions: 'refuseDoor',
    },
    reply: { description: 'The player is told an answer, or a refusal.', actions: 'showReply' },
  },
  states: {
    Starting: {
      description: 'The command, or the choice from the menu, says where to go.',
      always: [
        {
          description: 'The menu is wanted.',
          guard: { type: 'startsAt', params: 'menu' },
          target: 'Menu',
        },
        {
          description: 'The player is to host a referee.',
          guard: 'needsServer',
          target: 'OpeningServer',
        },
        {
          description: 'The lounge is wanted.',
          guard: { type: 'startsAt', params: 'lounge' },
          target: 'Lounge',
        },
        {
          description: "A game needs a referee's address.",
          guard: 'seeksReferee',
          target: 'FindingReferee',
        },
        {
          description: 'A game is planned.',
          guard: { type: 'startsAt', params: 'game' },
          target: 'Session',
        },
        {
          description: 'A game is to be carried on.',
          guard: { type: 'startsAt', params: 'resume' },
          target: 'Loading',
        },
        {
          description: 'A kept game is to be reviewed.',
          guard: { type: 'startsAt', params: 'keptGame' },
          target: 'Loading',
        },
        { description: 'The games to review or replay are at hand.', target: 'Reviewing' },
      ],
    },
    Menu: {
      description: 'The player chooses what to do, and is told why the last choice failed.',
      entry: ['stopServer', 'forgetVisit'],
      exit: 'closeMenu',
      invoke: {
        id: 'menu',
        src: 'menu',
        onSnapshot: { description: "The menu's page has changed.", actions: 'showMenu' },
        onDone: [
          {
            description: 'The player has chosen.',
            guard: 'hasChosen',
            actions: 'takeChoice',
            target: 'Starting',
          },
          { description: 'The player has left the menu.', target: 'Done' },
        ],
      },
    },
    Loading: {
      description: 'A kept game is read from the store.',
      invoke: { src: 'keptGame', input: ({ context }) => context.start },
      on: {
        foundUnfinished: {
          description: 'The game can be carried on.',
          actions: 'takeUnfinished',
          target: 'Session',
        },
        foundGame: {
          description: 'The game can be reviewed.',
          actions: 'takeGame',
          target: 'Reviewing',
        },
        failed: { description: 'There is no such game.', actions: 'noteFailure', target: 'Ending' },
      },
    },
    FindingReferee: {
      description: 'A referee is sought on the LAN.',
      invoke: {
        id: 'finder',
        src: 'finder',
        onSnapshot: { description: 'The list of referees has changed.', actions: 'showFinder' },
        onDone: [
          {
            description: 'A referee is found.',
            guard: 'hasFoundReferee',
            actions: 'takeFoundReferee',
            target: 'Session',
          },
          { description: 'No referee was chosen.', actions: 'noteFailure', target: 'Ending' },
        ],
      },
    },
    OpeningServer: {
      description:
        'A referee starts in a process of its own. It is held until the menu opens or the program ends.',
      entry: 'startServer',
      on: {
        refereeOpened: {
          description: 'Its port is open.',
          actions: 'takeServer',
          target: 'Starting',
        },
        failed: {
          description: 'It cannot open its port.',
          actions: 'noteFailure',
          target: 'Ending',
        },
      },
    },
    Lounge: lounge,
    LeavingLounge: leavingLounge,

    Session: {
      description:
        'Games against one opponent, with a score. A service that the plan has no use for does nothing.',
      entry: ['openSession', 'tellPastime'],
      exit: ['stopComputer', 'closeChat'],
      invoke: [
        { src: 'referee', input: ({ context }) => refereedWire(context)?.ownReferee ?? null },
        { id: 'tokenStore', src: 'tokenStore', input: ({ context }) => seatKey(context) },
        {
          id: 'autopilot',
          src: 'program',
          input: ({ context }) => {
            const { autopilot } = planOf(context);
            return autopilot ? { ...autopilot, seed: context.seed, side: 'mine' } : null;
          },
        },
      ],
      initial: 'Opening',
      onDone: [
        {
          description: 'A game that began in the lounge has failed, and the lounge says why.',
          guard: 'fallsBackToLounge',
          target: 'Lounge',
        },
        { description: 'The last game of the session is over.', target: 'Ending' },
      ],
      on: {
        interrupt: {
          description: 'Ctrl-C quits, and not to the menu.',
          actions: ['noteInterrupt', 'quit'],
        },
        called: {
          description: 'The lounge speaks of the game that we are in.',
          guard: 'isCallForThisGame',
        },
        toLounge: {
          description: 'The player goes to the lounge, and so declines a rematch that is on offer.',
          actions: 'declineRematch',
          target: 'Lounge',
        },
        passTime: {
          description: 'Another game can be chosen only in the lounge.',
          actions: 'refusePastime',
        },
        review: { description: 'So can the review of an earlier one.', actions: 'refusePastime' },
        say: { description: 'After a game, the lounge carries the chat.', actions: 'sayInLounge' },
        quit: { description: 'The player leaves between games.', target: '.Ended' },
        computerPlaced: {
          description: "The computer's fleet is kept for the record.",
          actions: 'takeComputerFleet',
        },
        computerSeated: {
          description: 'The computer has a seat at our own referee.',
          actions: 'countComputerSeat',
        },
        'xstate.done.actor.computer': {
          description: 'The computer has failed.',
          actions: 'noteFailure',
          target: '.Ended',
        },
      },
      states: {
        Opening: {
          description: 'The plan says what the first game needs.',
          always: [
            {
              description: 'The referee is our own.',
              guard: 'hasOwnReferee',
              target: 'OpeningReferee',
            },
            {
              description: 'An earlier run may have left a seat.',
              guard: 'keepsSeat',
              target: 'Claiming',
            },
            { description: 'The first game needs nothing more.', target: 'Preparing' },
          ],
        },
        OpeningReferee: {
          description: 'Our own referee opens its port.',
          on: {
            refereeOpened: [
              {
                description: 'The computer was player 1 in the game that is carried on.',
                guard: 'isComputerFirst',
                actions: 'takeOwnReferee',
                target: 'SeatingComputer',
              },
              {
                description: 'Our own referee is ready.',
                actions: 'takeOwnReferee',
                target: 'Preparing',
              },
            ],
            failed: {
              description: 'Our own referee cannot open its port.',
              actions: 'noteFailure',
              target: 'Ended',
            },
          },
        },
        SeatingComputer: {
          description: 'The computer joins first, and so is player 1.',
          entry: 'seatComputer',
          on: {
            computerPlaced: {
              description: 'The computer has its seat.',
              actions: 'takeComputerFleet',
              target: 'Preparing',
            },
          },
        },
        Claiming: {
          description: 'The store looks for the token of a run that was killed.',
          on: {
            claimed: {
              description: 'The token is known, if there is one.',
              actions: 'takeToken',
              target: 'Preparing',
            },
          },
        },
        Preparing: {
          description: 'The grids and the cursor are cleared for a new game.',
          entry: 'prepareGame',
          always: [
            {
              description: 'The game goes through a referee.',
              guard: 'isRefereed',
              target: 'Playing.Refereed',
            },
            {
              description: 'The player wants to arrange the fleet.',
              guard: 'placesByHand',
              target: 'Arranging',
            },
            { description: 'The classic game needs no arranging.', target: 'Playing.PeerToPeer' },
          ],
        },
        Arranging: {
          description:
            "The player arranges the fleet now, because a peer's first shot will not wait.",
          entry: 'overhear',
          exit: ['stopOverhearing', 'closeArrangement'],
          invoke: {
            id: 'arrange',
            src: 'arrange',
            input: ({ context }) => arrangeInput(context),
            onSnapshot: { description: 'A ship has moved.', actions: 'showArrangement' },
            onDone: [
              {
                description: 'The fleet is arranged.',
                guard: 'isArranged',
                actions: 'takeArrangedFleet',
                target: 'Playing.PeerToPeer',
              },
              {
                description: 'The player leaves without a fleet.',
                guard: 'hasLeftArranging',
                target: 'Ended',
              },
              {
                description: 'The input ended before the fleet was arranged.',
                actions: 'noteFailure',
                target: 'Ended',
              },
            ],
          },
          on: {
            'NEW PLAYER': {
              description: 'The player is told that a host is waiting.',
              actions: 'noteHost',
            },
          },
        },
        Playing: {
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
            back: [
              {
                description: 'Escape leads to the lounge, unless a person is playing against us.',
                guard: 'escapesToLounge',
                actions: 'goToLounge',
              },
              {
                description: 'Escape ends a search for a peer that began in the menu.',
                guard: 'escapesToMenu',
                actions: 'openMenuNext',
                target: '#app.Ending',
              },
            ],
            toLounge: {
              description:
                'The player goes to the lounge. A game against the computer is set aside.',
              actions: ['setSoloAside', 'closeGame'],
              target: 'Abandoned',
            },
            giveUp: {
              description: 'The game is told that no move will come.',
              actions: 'tellGame',
            },
            resign: [
              {
                description: 'The classic game is told that the player resigns.',
                guard: 'isPlaying',
                actions: 'tellGame',
              },
              {
                description: 'There is no game to resign yet, so the player leaves.',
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
              description: 'The game is played on the classic wire.',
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
                  description:
                    'After a game by broadcast, the two meet again with no announcement.',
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
                  guard: 'isPlaying',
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
                  description:
                    'The player arranges the fleet, now that the referee has named the rules.',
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
                      description:
                        'A resignation would not count before the computer has its seat.',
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
        },
        Abandoned: {
          description: 'The game is left unfinished, and the store forgets its seat.',
          always: { description: 'The player is back in the lounge.', target: '#app.Lounge' },
        },
        Scoring: {
          description:
            "After a classic solo game, `hard` tries the computer's fleet, for comparison.",
          invoke: {
            src: 'reference',
            input: ({ context }) => ({
              rules: context.game.rules,
              fleet: context.game.table ? null : context.computerFleet,
              seeds: seedsFor(context, 'referenceShots'),
            }),
          },
          on: {
            referenceShots: {
              description: 'The result joins the score.',
              actions: 'keepScore',
              target: 'Deciding',
            },
          },
        },
        Deciding: {
          description: 'The plan says what follows a game.',
          always: [
            {
              description:
                'Another game of `--games` follows, and would hide the result from a person.',
              guard: and(['hasGamesLeft', 'isWatchedByPlayer']),
              target: 'Interval',
            },
            {
              description: 'More games were asked for with `--games`.',
              guard: 'hasGamesLeft',
              target: 'Preparing',
            },
            {
              description: 'In line mode, a game that began in the lounge ends there.',
              guard: and(['isLoungeHome', not('hasScreen')]),
              target: '#app.Lounge',
            },
            {
              description: 'A person is there to be offered more.',
              guard: 'hasOffers',
              target: 'Result',
            },
            { description: 'The session ends by itself.', target: 'Ended' },
          ],
        },
        Interval: {
          description: 'The result stays on the screen for 3 s before the next game.',
          after: {
            intervalTime: { description: 'The result has been seen.', target: 'Preparing' },
          },
        },
        Result: {
          description: 'The result and both fleets are shown, with what the player may do next.',
          entry: ['makeOffers', 'promptChoice'],
          exit: ['withdrawOffers', 'releaseKeys'],
          on: {
            choose: [
              {
                description:
                  'The opponent is in the lounge, so a rematch is an offer that is made or accepted there.',
                guard: 'choosesRematchInLounge',
                actions: ['askForRematch', 'promptChoice'],
              },
              {
                description: 'The player wants the lounge.',
                guard: { type: 'chooses', params: 'lounge' },
                actions: 'goToLounge',
              },
              {
                description: 'The player wants a rematch.',
                guard: { type: 'chooses', params: 'rematch' },
                target: 'Preparing',
              },
              {
                description: 'The player wants the review.',
                guard: { type: 'chooses', params: 'review' },
                target: 'Reviewing',
              },
              {
                description: 'The player wants the menu.',
                guard: { type: 'chooses', params: 'menu' },
                actions: 'openMenuNext',
                target: '#app.Ending',
              },
              {
                description: 'A line names no offer, so the player is asked again.',
                target: 'Result',
                reenter: true,
              },
            ],
          },
        },
        Reviewing: {
          description: 'The coach goes through the game just played. The rematch stays on offer.',
          invoke: {
            id: 'review',
            src: 'review',
            input: ({ context }) => ({
              games: [gameToReview(context)],
              isCoached: true,
              hasScreen: context.hasScreen,
              backTo: 'result',
              hasMenu: planOf(context).offers.includes('menu'),
            }),
            onSnapshot: { description: 'The review is at another step.', actions: 'showReview' },
            onDone: [
              {
                description: 'The player goes back to the result.',
                guard: { type: 'exitsTo', params: 'back' },
                target: 'Result',
              },
              {
                description: 'The player goes on to the menu.',
                guard: { type: 'exitsTo', params: 'menu' },
                actions: 'openMenuNext',
                target: '#app.Ending',
              },
              { description: 'The player quits from the review.', target: 'Ended' },
            ],
          },
        },
        Ended: { description: 'The session is over, perhaps with a failure.', type: 'final' },
      },
    },

    Reviewing: {
      description: 'The player steps through a kept game, a file or a trace.',
      invoke: {
        id: 'review',
        src: 'review',
        input: ({ context: { start, hasScreen, returnsToMenu, isLoungeHome } }) => ({
          games: (start as Extract<typeof start, { games: unknown }>).games,
          isCoached: start.at === 'review',
          hasScreen,
          backTo: isLoungeHome ? 'lounge' : returnsToMenu ? 'menu' : undefined,
          hasMenu: returnsToMenu && !isLoungeHome,
        }),
        onSnapshot: { description: 'The review is at another step.', actions: 'showReview' },
        onDone: [
          {
            description: 'The player quits from the review.',
            guard: { type: 'exitsTo', params: 'quit' },
            target: 'Ending',
          },
          {
            description: 'The player goes back to the lounge.',
            guard: 'isLoungeHome',
            target: 'Lounge',
          },
          { description: 'The player goes back to the menu.', target: 'Menu' },
        ],
      },
    },
    Ending: {
      description: 'What was chosen is over.',
      always: [
        {
          description: 'The lounge has yet to be told.',
          guard: 'isMember',
          target: 'LeavingLounge',
        },
        {
          description: 'The menu comes back when it is asked for, after a failure, or in a pipe.',
          guard: 'goesBackToMenu',
          target: 'Menu',
        },
        { description: 'Nothing follows, so the program ends.', target: 'Done' },
      ],
    },
    Done: { description: 'The output is the failure, if there was one.', type: 'final' },
  },
});
