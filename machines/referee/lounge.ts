// The referee's side of the lounge, where people meet between games. This file is the whole protocol
// after the first line `LOUNGE`; lounge-setup.ts has the guards and actions.
//
// An event in capitals is a line from the person in `from`. "All" are the people who are connected.
// Whenever a person's status or score changes, all are told it in a `PERSON`. A refused line is
// answered `ERROR:<code>:<text>` to its sender alone, and changes nothing.
//
// No game is played here. The lounge asks the lobby for a match, and gives each of the two a token
// with which to take a seat there, on a second connection. So a move never reaches this chart.
//
// What a person is doing is kept in the context, and not in a machine for each, because a game takes
// two people in one step. The client's chart, machines/client/member.ts, has those states.
import { newLounge } from './lounge-context.js';
import { LOUNGE_SENDS, loungeSetup } from './lounge-setup.js';

export const loungeMachine = loungeSetup.createMachine({
  id: 'lounge',
  description: "The referee's lounge: who is here, their challenges, the chat and the standings.",
  meta: { sends: LOUNGE_SENDS },
  context: ({ input }) => newLounge(input),
  initial: 'NobodySeeks',
  states: {
    NobodySeeks: {
      description: 'Nobody waits for the next free player.',
      always: {
        description: 'Somebody has sent `SEEK`.',
        guard: 'hasSeeker',
        target: 'SomebodySeeks',
      },
      on: {
        SEEK: [
          {
            description: '`SEEK` from someone who has a seat is refused with `ERROR:IN_GAME`.',
            guard: 'hasSeat',
            actions: { type: 'refuse', params: 'IN_GAME' },
          },
          { description: '`SEEK` makes its sender the one who waits.', actions: 'keepSeeker' },
        ],
      },
    },
    SomebodySeeks: {
      description: 'One person waits for the next free player, and may be challenged meanwhile.',
      always: [
        {
          description:
            'That person has a game, has withdrawn or paused, or is no longer connected.',
          guard: 'hasNoSeeker',
          target: 'NobodySeeks',
        },
        {
          description:
            'Someone has sent `JOIN` and sits alone in the room that has no name, and has not paused. A bare `PLAY` sends the seeker there.',
          guard: 'hasOpenSeat',
          actions: 'callToOpenSeat',
        },
      ],
      on: {
        SEEK: [
          {
            description: '`SEEK` from someone who has a seat is refused with `ERROR:IN_GAME`.',
            guard: 'hasSeat',
            actions: { type: 'refuse', params: 'IN_GAME' },
          },
          {
            description: 'A second `SEEK` from the same person changes nothing.',
            guard: 'isSeeker',
          },
          {
            description:
              "Another person's `SEEK` starts a game, in which the one who waited is player 1.",
            actions: 'startSeek',
          },
        ],
      },
    },
    Closed: {
      description: 'The referee has stopped, and every connection is closed.',
      type: 'final',
    },
  },

  on: {
    // Coming and going.
    arrive: [
      {
        description:
          '`LOUNGE` is answered with `WELCOME`, every `PERSON`, the latest `CHAT`, any `OFFER` and `RIVAL`, a game whose end they may have `MISSED`, any `PLAY`, and then `READY`. With a known token, or the name of someone who has gone, it is that person again. An older connection of theirs gets `ERROR:REPLACED`.',
        guard: 'hasRoom',
        actions: 'admit',
      },
      {
        description: '`LOUNGE` at a full lounge gets `ERROR:LOUNGE_FULL`, and is closed.',
        actions: 'turnAway',
      },
    ],
    dropped: {
      description:
        'A connection has closed or fallen silent. Its person is `away` for the grace time, and their challenges stand.',
      actions: ['closeWire', 'holdPlace'],
    },
    graceOver: {
      description:
        'Someone who was away has not come back. They are `gone`, and keep their standing.',
      actions: 'dismiss',
    },
    LEAVE: {
      description:
        "After `LEAVE`, the connection is closed, and the sender's challenges are `CANCELLED`.",
      actions: ['closeWire', 'forgetUnseenGame', 'dismiss'],
    },
    PING: {
      description:
        '`PING` is answered with `PONG`. From now on, 15 s without a line is a drop. It also shows that the sender has outlived their last game.',
      actions: ['noteHeartbeat', 'forgetUnseenGame', 'expectLine', 'pong'],
    },
    PAUSE: {
      description:
        'After `PAUSE`, the sender is `paused`, and silence is no drop, until the next `PING`. Their `SEEK` ends.',
      actions: ['noteHeartbeat', 'expectLine'],
    },
    DOING: {
      description: "`DOING` names the sender's pastime, which all are told.",
      actions: 'notePastime',
    },

    // Challenges.
    CHALLENGE: [
      {
        description:
          'A crossing `CHALLENGE` would start a game with someone who has paused, and is refused with `ERROR:PAUSED`.',
        guard: 'answersPaused',
        actions: { type: 'refuse', params: 'PAUSED' },
      },
      {
        description:
          'A `CHALLENGE` has crossed another. They make one game, on the terms of the first.',
        guard: 'crosses',
        actions: 'startChallenge',
      },
      {
        description:
          "For a `CHALLENGE`, both are told the `OFFER`. The sender's challenge to anyone else is `CANCELLED`.",
        guard: 'canChallenge',
        actions: 'offer',
      },
      {
        description:
          'The `CHALLENGE` is for someone who has sent `JOIN`, and waits for anyone on those terms. A bare `PLAY` sends the challenger there.',
        guard: 'wantsOpenSeat',
        actions: 'callToOpenSeat',
      },
      {
        description:
          '`CHALLENGE` is refused with `ERROR:IN_GAME`, `NO_PERSON`, `BAD_TERMS`, `BUSY` or `PAUSED`.',
        actions: 'refuse',
      },
    ],
    AGAIN: [
      {
        description:
          '`AGAIN` would start a game with someone who has paused, and is refused with `ERROR:PAUSED`.',
        guard: 'answersPaused',
        actions: { type: 'refuse', params: 'PAUSED' },
      },
      {
        description: 'The last opponent has already made an offer, so `AGAIN` accepts it.',
        guard: 'crosses',
        actions: 'startChallenge',
      },
      {
        description: 'For `AGAIN`, both are told the `OFFER` of a rematch.',
        guard: 'canChallenge',
        actions: 'offer',
      },
      {
        description:
          '`AGAIN` is for someone who has sent `JOIN` since, and waits for anyone on the same terms. A bare `PLAY` sends the asker there.',
        guard: 'wantsOpenSeat',
        actions: 'callToOpenSeat',
      },
      {
        description: '`AGAIN` is refused with `ERROR:IN_GAME`, `NO_RIVAL`, `BUSY` or `PAUSED`.',
        actions: 'refuse',
      },
    ],
    ACCEPT: [
      {
        description:
          '`ACCEPT` would start a game with someone who has paused, and is refused with `ERROR:PAUSED`.',
        guard: 'answersPaused',
        actions: { type: 'refuse', params: 'PAUSED' },
      },
      {
        description:
          '`ACCEPT` starts the game. The challenger is player 1, but a rematch changes the seats.',
        guard: 'isChallenged',
        actions: 'startChallenge',
      },
      {
        description: '`ACCEPT` with no such challenge is refused with `ERROR:NO_CHALLENGE`.',
        actions: { type: 'refuse', params: 'NO_CHALLENGE' },
      },
    ],
    DECLINE: [
      {
        description: 'After `DECLINE`, both are told that the challenge is `CANCELLED`.',
        guard: 'isChallenged',
        actions: 'decline',
      },
      {
        description: '`DECLINE` with no such challenge is refused with `ERROR:NO_CHALLENGE`.',
        actions: { type: 'refuse', params: 'NO_CHALLENGE' },
      },
    ],
    WITHDRAW: {
      description: "`WITHDRAW` ends the sender's `SEEK`, and their challenge is `CANCELLED`.",
      actions: 'withdraw',
    },

    // What the lobby and the matches report.
    seatsChanged: {
      description:
        'People of the lounge have seats at a match. Each is told `RIVAL`, and `PLAY` if the seat is reserved. Their other challenges are `CANCELLED`.',
      actions: 'followSeats',
    },
    openSeat: {
      description: 'Somebody has begun or ceased to wait after a plain `JOIN`.',
      actions: 'noteOpenSeat',
    },
    noMatch: {
      description: 'The referee runs all the matches that it may, so both get `ERROR:NO_TABLE`.',
      actions: 'reportNoMatch',
    },
    gameDecided: {
      description:
        'A game has a winner. It counts in the standings, and its players are free. One who has lost their connection to it is told the game that they have `MISSED`.',
      actions: 'scoreGame',
    },
    matchEnded: {
      description: 'Whoever still has a seat at a match that has ended is free, with no result.',
      actions: 'closeMatch',
    },

    // Chat.
    SAY: [
      { description: 'An empty `SAY` is ignored.', guard: 'isBlank' },
      {
        description: 'A `SAY` of over 120 characters is refused with `ERROR:LONG_TEXT`.',
        guard: 'isTooLong',
        actions: { type: 'refuse', params: 'LONG_TEXT' },
      },
      { description: '`SAY:<text>` reaches all as `CHAT`, and is kept.', actions: 'passOn' },
    ],
    TELL: [
      { description: 'An empty `TELL` is ignored.', guard: 'isBlank' },
      {
        description: 'A `TELL` of over 120 characters is refused with `ERROR:LONG_TEXT`.',
        guard: 'isTooLong',
        actions: { type: 'refuse', params: 'LONG_TEXT' },
      },
      {
        description: '`TELL:<name>:<text>` reaches those two as `TOLD`.',
        guard: 'namesPerson',
        actions: 'passOnPrivately',
      },
      {
        description: '`TELL` for nobody who is here is refused with `ERROR:NO_PERSON`.',
        actions: { type: 'refuse', params: 'NO_PERSON' },
      },
    ],

    // Limits, and the end of the referee.
    heard: [
      {
        description: 'Whoever sends 1,000 lines in 10 s gets `ERROR:FLOOD`, and is dropped.',
        guard: 'isFlood',
        actions: [{ type: 'refuse', params: 'FLOOD' }, 'drop'],
      },
      {
        description: 'After 30 lines in 10 s, a line is refused with `ERROR:TOO_FAST`.',
        guard: 'isTooFast',
        actions: ['expectLine', 'count', { type: 'refuse', params: 'TOO_FAST' }],
      },
      {
        description: 'Any other line is counted, and becomes an event of its own.',
        actions: ['expectLine', 'count', 'obey'],
      },
    ],
    windowOver: {
      description: 'Ten seconds have passed, so lines are counted anew.',
      actions: 'forgive',
    },
    unknownLine: {
      description: 'A line that the lounge does not have is refused with `ERROR:NOT_HERE`.',
      actions: { type: 'refuse', params: 'NOT_HERE' },
    },
    overflowed: {
      description:
        'Whoever sends an overlong line, or too many blank ones, gets `ERROR:TOO_LONG` or `FLOOD` and is dropped.',
      actions: ['refuse', 'drop'],
    },
    halt: {
      description: 'The referee is shutting down, so all are told `ERROR:SHUTDOWN`.',
      actions: 'reportShutdown',
      target: '.Closed',
    },
  },
});
