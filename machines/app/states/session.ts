// The application's state `Session`: what comes before, between and after the games against one opponent.
import { and, not } from 'xstate';
import { planOf, refereedWire, seatKey, seedsFor } from '../context.js';
import { arrangeInput, gameToReview } from '../games.js';
import { hasLounge } from '../lounge/context.js';
import { appSetup } from '../lounge/setup.js';
import { playing } from './playing.js';

// Its own type is too long for the compiler to write out.
export const session: ReturnType<typeof appSetup.createStateConfig> = appSetup.createStateConfig({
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
    back: [
      { description: 'Escape clears a refusal.', guard: 'isRefusal', actions: 'clearNotice' },
      {
        description: "Escape clears the lounge's refusal of a command.",
        guard: 'showsRefusal',
        actions: 'clearReply',
      },
      {
        description: 'Escape takes the last named cell of a salvo back.',
        guard: 'hasNamedCell',
        actions: 'takeCellBack',
      },
      {
        description: 'No game is at stake, so Escape leads straight back to what came before.',
        guard: 'stepsStraightBack',
        actions: 'leave',
      },
      {
        description: 'Escape lists the ways out: to carry on, to resign, or to leave.',
        guard: 'hasWayOut',
        actions: 'offerWays',
      },
    ],
    leave: [
      {
        description: 'To leave a game against a person is to resign it first.',
        guard: 'leavesByResigning',
        actions: 'resignToLeave',
      },
      {
        description: "A solo game has not begun, so one step back is the lounge's choice of it.",
        guard: and(['leavesForLounge', 'hasLevelsBehind']),
        actions: ['noteSoloChoice', 'goToLounge'],
      },
      {
        description: 'The player leaves for the lounge.',
        guard: 'leavesForLounge',
        actions: 'goToLounge',
      },
      {
        description:
          'A game from the menu has not begun, so one step back is the choice of its level.',
        guard: and(['hasLevelsBehind', not('wantsMenu')]),
        actions: ['openLevelsNext', 'quit'],
      },
      { description: 'The player leaves for the menu.', actions: ['openMenuNext', 'quit'] },
    ],
    toLounge: {
      description: 'The player goes to the lounge, and so declines a rematch that is on offer.',
      actions: 'declineRematch',
      target: 'Lounge',
    },
    reply: {
      description: 'The answer to a word of the lounge is shown for a few seconds.',
      actions: ['showReply', 'timeReply'],
    },
    replyRead: {
      description: 'That answer has been on show for long enough.',
      actions: 'clearReply',
    },
    passTime: {
      description: 'Another game can be chosen only in the lounge.',
      actions: 'refusePastime',
    },
    review: { description: 'So can the review of an earlier one.', actions: 'refusePastime' },
    startChat: {
      description: 'A word is typed while the fleet is arranged, and the keys go to the message.',
      actions: 'openChat',
    },
    say: {
      description: 'Unless a person is playing against us, the lounge carries the chat.',
      actions: 'sayInLounge',
    },
    quit: { description: 'The player leaves between games.', target: '.Ended' },
    resign: { description: 'Between games there is none to resign.', actions: 'refuseResignation' },
    computerPlaced: {
      description: "The computer's fleet is kept for the record.",
      actions: 'takeComputerFleet',
    },
    learned: {
      description: 'The computer says what it has learned about the player, if anything.',
      actions: 'takeLesson',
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
          guard: 'arrangesFleet',
          target: 'Arranging',
        },
        { description: 'The classic game needs no arranging.', target: 'Playing.PeerToPeer' },
      ],
    },
    Arranging: {
      description:
        'The player arranges the fleet first: for a peer, whose first shot will not wait, or for a rematch that can be called off.',
      entry: 'overhear',
      exit: ['stopOverhearing', 'closeArrangement'],
      invoke: {
        id: 'arrange',
        src: 'arrange',
        input: ({ context }) => arrangeInput(context),
        onSnapshot: { description: 'A ship has moved.', actions: 'showArrangement' },
        onDone: [
          {
            description: 'The fleet for a rematch is arranged, and the last game is put away.',
            guard: and(['isArranged', 'isGameOver']),
            actions: 'takeArrangedFleet',
            target: 'Preparing',
          },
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
        leave: {
          description: 'One step back calls the rematch off, and shows the result again.',
          guard: and(['isGameOver', not('wantsMenu')]),
          target: 'Result',
        },
        'NEW PLAYER': {
          description: 'The player is told that a host is waiting.',
          actions: 'noteHost',
        },
      },
    },
    Playing: playing,
    Abandoned: {
      description: 'The game is left unfinished, and the store forgets its seat.',
      always: { description: 'The player is back in the lounge.', target: '#app.Lounge' },
    },
    Scoring: {
      description: "After a classic solo game, `hard` tries the computer's fleet, for comparison.",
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
          target: 'Learning',
        },
      },
    },
    Learning: {
      description: '`adaptive` learns from the game, and what it says comes before any question.',
      always: {
        description: 'It has had its say, or the opponent is another.',
        guard: not('awaitsLesson'),
        target: 'Deciding',
      },
      after: {
        lessonTime: {
          description: 'It is slow, so the player is not kept waiting.',
          target: 'Deciding',
        },
      },
    },
    Deciding: {
      description: 'The plan says what follows a game.',
      always: [
        {
          description: 'The player has resigned in order to go to the lounge.',
          guard: and(['isLeaving', 'hasLounge']),
          target: '#app.Lounge',
        },
        {
          description: 'The player has resigned in order to go to the menu.',
          guard: 'isLeaving',
          actions: 'openMenuNext',
          target: 'Ended',
        },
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
            description: 'The player wants a rematch, and arranges a fleet for it.',
            guard: and(['choosesUntimedRematch', 'arrangesFleet']),
            target: 'Arranging',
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
          // From a lounge, the way to the menu leads through it.
          hasMenu: !hasLounge(context),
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
});
