// The application: all that one run of a player's program does, from the menu to the review.
// It knows no key and no byte. The input chart gives it orders, and it passes them to the game.
// Its largest states have files of their own: states/session.ts, states/playing.ts and lounge/states.ts.
import { initialContext } from './context.js';
import { leavingLounge, lounge } from './lounge/states.js';
import { appSetup } from './lounge/setup.js';
import type { KeptGameStart } from './services.js';
import { session } from './states/session.js';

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
      actions: ['noteLoungeLoss', 'stopMember', 'forgetLounge'],
    },
    called: {
      description: 'The lounge has a game for us. A game against the computer is set aside.',
      actions: ['setSoloAside', 'answerCall'],
      target: '.Starting',
    },
    wish: { description: 'The player wants something of the lounge.', actions: 'considerWish' },
    ask: { description: 'The lounge is told the wish.', actions: ['clearReply', 'tellMember'] },
    togglePlacing: {
      description: "The player chooses whether to arrange the fleet in the lounge's next games.",
      actions: 'togglePlacing',
    },
    toggleQuiet: {
      description: 'The player chooses whether line mode prints the grids at every turn.',
      actions: 'toggleQuiet',
    },
    openDoor: { description: 'The host wants to let guests in by SSH.', actions: 'askForDoor' },
    doorOpened: {
      description: "Our lounge's SSH port is open.",
      actions: ['takeDoor', 'showDoor'],
    },
    doorTroubled: {
      description:
        'The trouble at that port has changed: wrong passwords, a lockout, an unusable password file or an internal error.',
      actions: 'takeDoor',
    },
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
        input: ({ context: { settings, userName, isInteractive, start } }) => ({
          settings,
          userName,
          isInteractive,
          opensLevels: start.at === 'menu' && start.page === 'levels',
          reviewed: start.at === 'review' && isInteractive ? start.id : undefined,
        }),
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
      invoke: { src: 'keptGame', input: ({ context }) => context.start as KeptGameStart },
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
    Session: session,
    Reviewing: {
      description: 'The player steps through a kept game, a file or a trace.',
      invoke: {
        id: 'review',
        src: 'review',
        input: ({ context: { start, hasScreen, isLoungeHome } }) => ({
          games: (start as Extract<typeof start, { games: unknown }>).games,
          isCoached: start.at === 'review',
          hasScreen,
          backTo: isLoungeHome ? 'lounge' : 'id' in start ? 'history' : 'menu',
          hasMenu: !isLoungeHome,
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
          {
            description: "The player wants the menu's first page.",
            guard: { type: 'exitsTo', params: 'menu' },
            actions: 'openMenuNext',
            target: 'Menu',
          },
          { description: 'The player goes back to where the review was chosen.', target: 'Menu' },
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
