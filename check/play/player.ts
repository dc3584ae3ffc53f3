import { and, not } from 'xstate';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { playerSetup } from './player-setup.js';
import { placeFleet } from './tactics.js';

/** The checker's life as the client's opponent, for one run. It plays; it does not judge. */
export const player = playerSetup.createMachine({
  id: 'checker',
  context: ({ input }) => ({
    ...input,
    fleet: placeFleet(seededRandom(input.seed)),
    ourShots: [],
    theirShots: [],
    typed: [],
    burstMs: 0,
    grantsExtraShots: false,
  }),
  on: { ABANDON: '.Done' },
  initial: 'Meeting',
  states: {
    Meeting: {
      description: 'Finds the client in the way that the plan says.',
      on: {
        CONNECTED: [{ guard: 'clientHosts', target: 'Playing.TheirTurn' }, { target: 'Playing' }],
        EXITED: 'Done',
      },
      initial: 'Listening',
      states: {
        Listening: {
          description: "Waits for the client's first announcement.",
          always: {
            guard: { type: 'meetingIs', params: ['invite', 'either'] },
            target: 'Inviting',
          },
          on: { ANNOUNCED: { target: 'Heard', actions: 'noteHost' } },
          after: {
            search: [{ guard: 'wantsToJoin', target: 'Spotting' }, { target: '#checker.GaveUp' }],
          },
        },
        Heard: {
          description: 'Lets copies of the announcement go by, unless it is to be answered.',
          always: [
            { guard: and(['wantsToJoin', 'knowsHost']), target: 'Joining' },
            { guard: 'wantsToJoin', target: 'Spotting' },
          ],
          after: {
            burst: [
              { guard: { type: 'meetingIs', params: ['hearOnce'] }, target: '#checker.Left' },
              { guard: { type: 'meetingIs', params: ['hearTwice'] }, target: 'ListeningAgain' },
              { target: 'InvitingLate' },
            ],
          },
        },
        ListeningAgain: {
          description: 'Waits for the next announcement.',
          on: { ANNOUNCED: '#checker.Left' },
          after: { search: '#checker.GaveUp' },
        },
        Inviting: {
          description: 'Announces a port of its own until the client connects.',
          invoke: { src: 'invite' },
          on: {
            ANNOUNCED: {
              guard: { type: 'meetingIs', params: ['either'] },
              target: 'Heard',
              actions: 'noteHost',
            },
          },
          after: { invitation: '#checker.GaveUp' },
        },
        InvitingLate: {
          description: 'The same, to a client that may first spend a window on accepting.',
          invoke: { src: 'invite' },
          after: { search: '#checker.GaveUp' },
        },
        Joining: {
          description: 'Connects to the announced port, trying again while it refuses.',
          invoke: { src: 'join', input: ({ context }) => required(context.host) },
          after: { patience: 'Spotting' },
        },
        Spotting: {
          description:
            'No announcement led to a game, so it tries any port that the client has open.',
          invoke: { src: 'spot' },
          after: { moment: '#checker.GaveUp' },
        },
      },
    },
    Playing: {
      description: 'Takes turns, and answers even a shot that is out of turn.',
      always: { guard: 'clientWon', target: 'Parting' },
      on: {
        SHOT: { actions: 'answer' },
        ANSWER: { guard: 'clientLost', target: 'Parting' },
        CLOSED: 'Deserted',
      },
      initial: 'OurTurn',
      states: {
        OurTurn: {
          description: 'Holds fire until a client that reads one message at a time has done so.',
          always: [
            { guard: 'clientWon', target: '#checker.Parting' },
            { guard: 'isOutOfCells', target: '#checker.Left' },
            { guard: 'shouldTempt', target: 'Tempting' },
            { guard: 'isWatching', target: 'Looking' },
            { guard: 'mayFireAtOnce', target: 'AwaitingAnswer' },
          ],
          invoke: { src: 'untilRead', onDone: 'AwaitingAnswer' },
          after: { patience: 'AwaitingAnswer' },
        },
        Looking: {
          description: 'Lets the client draw the result of its shot, and looks at that.',
          invoke: { src: 'look', onDone: 'AwaitingAnswer' },
        },
        Tempting: {
          description: 'Types a cell before its time, to see whether the client fires it.',
          entry: 'typeCell',
          after: { temptation: 'AwaitingAnswer' },
        },
        AwaitingAnswer: {
          description:
            'Has fired. A client that is silent may believe it is its turn: type a cell.',
          entry: 'fire',
          on: {
            ANSWER: [
              { guard: 'clientLost', target: '#checker.Parting' },
              { target: 'Answered', actions: 'noteAnswer' },
            ],
          },
          after: {
            moment: [{ guard: 'isTryingStream', target: '#checker.Left' }, { actions: 'typeCell' }],
            patience: '#checker.GaveUp',
          },
        },
        Answered: {
          description: 'Decides who goes on.',
          always: [
            { guard: 'hasSeenEnough', target: '#checker.Left' },
            { guard: and(['justHit', 'grantsExtraShots']), target: 'OurTurn' },
            { target: 'TheirTurn' },
          ],
        },
        TheirTurn: {
          description: 'Waits for a shot. A client that was hit may be waiting for another.',
          on: { SHOT: { target: 'OurTurn', actions: 'answer' } },
          after: {
            thinking: [
              { guard: 'justHit', target: 'OurTurn', actions: 'expectExtraShots' },
              { target: '#checker.GaveUp' },
            ],
          },
          initial: 'Looking',
          states: {
            Looking: {
              description: 'Looks at what the client shows a player who is about to fire.',
              always: { guard: not('isWatching'), target: 'Typing' },
              invoke: { src: 'look', onDone: 'Typing' },
            },
            Typing: {
              description: 'Types a cell, and another if the client threw that away.',
              entry: 'typeCell',
              after: { moment: { target: 'Typing', reenter: true } },
            },
          },
        },
      },
    },
    Parting: {
      description: 'The game is over. Hangs up, and waits for the client to exit.',
      invoke: { src: 'part', onDone: 'Done' },
      after: { patience: 'GaveUp' },
    },
    Deserted: {
      description: 'The client hung up. Waits a little, to learn whether it crashed.',
      invoke: { src: 'part', onDone: 'Done' },
      after: { moment: 'Done' },
    },
    Left: {
      description: 'Has seen what the plan came for.',
      type: 'final',
      entry: { type: 'record', params: 'left' },
    },
    GaveUp: {
      description: 'Has waited in vain.',
      type: 'final',
      entry: { type: 'record', params: 'timeout' },
    },
    Done: { description: 'Nothing more can happen.', type: 'final' },
  },
});
