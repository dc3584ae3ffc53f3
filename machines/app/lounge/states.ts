// The application's states for a lounge. The rest of its chart is in ../machine.ts.
import { and, not } from 'xstate';
import { appSetup } from './setup.js';
import { rosterOf } from './visit.js';

export const lounge = appSetup.createStateConfig({
  description:
    'The player is in the lounge, between games. The chart `member` holds the place there, and lives on through each game.',
  entry: ['openLounge', 'tellPastime'],
  exit: 'closeLounge',
  invoke: {
    id: 'loungeInput',
    src: 'loungeInput',
    input: ({ context }) => ({ roster: rosterOf(context), soloChoice: context.soloChoice }),
    onSnapshot: {
      description: 'The selection or the typing has changed.',
      actions: 'showLoungeInput',
    },
  },
  initial: 'Locating',
  on: {
    'xstate.snapshot.member': {
      description: 'The lounge has changed, and so has the list on the screen.',
      actions: ['followLounge', 'showRoster'],
    },
    'xstate.done.actor.member': {
      description: 'There is no lounge at that address, or it is lost.',
      actions: ['noteFailure', 'blameLoungeLoss', 'stopMember', 'forgetLounge'],
      target: '#app.Ending',
    },
    failed: {
      description: 'A lounge of our own could not be opened.',
      actions: 'noteFailure',
      target: '#app.Ending',
    },
    back: {
      description: 'The player goes back to the menu.',
      actions: 'openMenuNext',
      target: '#app.Ending',
    },
    quit: { description: 'The player quits.', target: '#app.Ending' },
  },
  states: {
    Locating: {
      description: 'Escape leads back to the menu from the start. Typed lines wait for the lounge.',
      entry: 'listenToKeys',
      always: [
        { description: "The lounge's address is known.", guard: 'knowsLounge', target: 'Entering' },
        { description: 'No address was given.', target: 'Searching' },
      ],
    },
    Searching: {
      description: 'Lounges are sought on the LAN by DNS-SD. A referee without one is passed over.',
      entry: 'rejoinServer',
      invoke: { src: 'browser' },
      initial: 'Listening',
      on: {
        wish: { description: 'A key that is pressed during the search does nothing.' },
        found: { description: 'A referee has answered.', actions: 'listAdverts' },
        gone: { description: 'A referee has halted.', actions: 'listAdverts' },
        refereeOpened: {
          description:
            'Our own lounge is open: a new one, or one that an earlier run has left running.',
          actions: 'takeOwnLounge',
        },
      },
      states: {
        Listening: {
          description: 'No lounge has answered yet.',
          always: {
            description: 'A lounge has answered.',
            guard: 'seesLounge',
            target: 'Gathering',
          },
          after: {
            searchTime: {
              description: 'There is none, so we open one.',
              actions: ['stopServer', 'startServer'],
              target: 'Opening',
            },
          },
        },
        Opening: {
          description: 'Our own lounge starts, in a process of its own.',
          always: { description: 'It is open.', guard: 'knowsLounge', target: 'Gathering' },
        },
        Gathering: {
          description:
            'Somebody else may have opened a lounge at the same moment. All choose the oldest.',
          after: {
            gatherTime: [
              {
                description:
                  "Somebody else's lounge is the oldest. If we have opened one, it closes.",
                guard: 'seesOlderLounge',
                actions: ['stopServer', 'takeFoundLounge'],
                target: '#app.Lounge.Entering',
              },
              {
                description: 'Our own lounge is the oldest.',
                guard: 'knowsLounge',
                target: '#app.Lounge.Entering',
              },
              { description: 'The lounge that we saw has closed.', target: 'Listening' },
            ],
          },
        },
      },
    },
    Entering: {
      description: 'Unless we are there already, `member` enters the lounge.',
      entry: 'startMember',
      on: { wish: { description: 'A key that is pressed before we are in does nothing.' } },
      always: { description: 'We know who is here.', guard: 'hasEntered', target: 'Returning' },
    },
    Returning: {
      description: "The last game's result reaches the lounge a moment after it has reached us.",
      always: { description: 'We have no seat.', guard: not('hasLoungeSeat'), target: 'Asking' },
      after: { catchUpTime: { description: 'A seat is still held for us.', target: 'Asking' } },
    },
    Asking: {
      description: 'The player is asked what to do. A spectator who had dropped goes on watching.',
      entry: ['watchAgain', 'listen'],
      on: {
        ask: [
          {
            description: 'The player accepts a challenge, and the next line may be a shot.',
            guard: and(['isAcceptance', not('hasScreen')]),
            actions: 'tellMember',
            target: 'Accepting',
          },
          {
            description: 'The lounge is told the wish.',
            actions: ['clearReply', 'tellMember'],
            target: 'Asking',
            reenter: true,
          },
        ],
        reply: {
          description: 'The player is told the answer to a question, or why a wish cannot be met.',
          actions: ['showReply', 'showRoster'],
          target: 'Asking',
          reenter: true,
        },
        review: {
          description: 'The player wants the review of their last game.',
          actions: 'takeLastGame',
          target: '#app.Reviewing',
        },
        passTime: {
          description:
            'The player watches a game or plays the computer, and can be challenged meanwhile.',
          actions: 'takePastime',
          target: '#app.Starting',
        },
      },
    },
    Accepting: {
      description: 'No line is read until the game starts.',
      after: { catchUpTime: { description: 'The challenge had just lapsed.', target: 'Asking' } },
    },
  },
});

export const leavingLounge = appSetup.createStateConfig({
  description: 'The lounge is told that the player leaves, which takes a moment.',
  entry: 'leaveLounge',
  // What is known of the lounge stays, for the last screen that is left in the terminal. `Ending` would
  // take that for a lounge that has yet to be told, so this state chooses what follows by itself.
  exit: 'stopMember',
  on: {
    'xstate.done.actor.member': [
      {
        description: 'We have left, and the menu comes back.',
        guard: 'goesBackToMenu',
        target: 'Menu',
      },
      { description: 'We have left, and the program ends.', target: 'Done' },
    ],
    called: { description: 'Whoever is leaving starts no game.' },
    interrupt: {
      description: 'Another Ctrl-C ends the program at once.',
      actions: 'noteInterrupt',
      target: 'Done',
    },
  },
});
