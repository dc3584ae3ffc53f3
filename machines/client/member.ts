// The client's side of the lounge: one person's visit, from `LOUNGE` to `LEAVE`.
//
//   Claiming → Entering → Inside (Free ⇄ Waiting ⇄ Playing) → Leaving → Left
//
// An event in capitals is a line from the lounge, which decides everything: this chart keeps a copy
// of what it has been told. The child chart `seat` holds the connection, as it does for a game, with
// the heartbeat and 30 s of trying to come back after a drop. A game is played on a connection of
// its own, by the chart `client`, for which `context.call` has the token.
import { not } from 'xstate';
import { newMember, seatInput } from './member-context.js';
import { memberSetup } from './member-setup.js';

/** Its output is a failure, or null once the player has left. */
export const memberMachine = memberSetup.createMachine({
  id: 'member',
  description: "A person's visit to the lounge, as their own program knows it.",
  meta: {
    sends: {
      ask: ['CHALLENGE', 'AGAIN', 'ACCEPT', 'DECLINE', 'SEEK', 'WITHDRAW', 'SAY', 'TELL'],
      tellPastime: ['DOING'],
      leave: ['LEAVE'],
    },
  },
  context: ({ input }) => newMember(input),
  output: ({ context }) => context.failure,
  invoke: [
    { id: 'tokenStore', src: 'tokenStore', input: ({ context }) => context.key },
    { src: 'timekeeper' },
  ],
  initial: 'Claiming',
  on: {
    doing: {
      description: 'The lounge will be told this pastime once we are in.',
      actions: 'takePastime',
    },
    quit: { description: 'The player leaves before there is a connection.', target: '.Left' },
  },
  states: {
    Claiming: {
      description: 'The store looks for the token of a run that was killed.',
      on: {
        claimed: {
          description: 'The token is known, if there is one.',
          actions: 'takeToken',
          target: 'Online',
        },
      },
    },
    Online: {
      description: 'The chart `seat` holds a connection, and gets a new one after a drop.',
      invoke: {
        id: 'seat',
        src: 'seat',
        input: ({ context }) => seatInput(context),
        onDone: {
          description: 'There is no lounge there, or it is lost for good.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      initial: 'Entering',
      states: {
        Entering: {
          description: 'We have sent `LOUNGE`, and are told how things stand.',
          on: {
            WELCOME: {
              description: '`WELCOME` gives us our name and our token, which we keep.',
              actions: ['takeWelcome', 'keepToken'],
            },
            PERSON: { description: 'This person was here before us.', actions: 'listPerson' },
            PLAY: {
              description: 'We have a seat from before a drop, or from a run that was killed.',
              actions: { type: 'takeCall', params: 'earlier' },
            },
            READY: {
              description: 'We have been told everything.',
              actions: ['noteReturn', 'tellPastime'],
              target: 'Inside',
            },
          },
        },
        Inside: {
          description: 'We are in the lounge, and hear of every change.',
          tags: 'inside',
          initial: 'Free',
          on: {
            PLAY: {
              description: 'A game is ready for us.',
              actions: { type: 'takeCall', params: 'new' },
            },
            doing: {
              description: 'The player has taken up a pastime or left one, so we send `DOING`.',
              guard: 'isNewPastime',
              actions: ['takePastime', 'tellPastime'],
            },
          },
          states: {
            Free: {
              description: 'We have no seat, and have asked for none.',
              always: [
                { description: 'We have a seat at a match.', guard: 'hasSeat', target: 'Playing' },
                {
                  description: 'Our challenge or our `SEEK` stands.',
                  guard: 'hasAsked',
                  target: 'Waiting',
                },
              ],
            },
            Waiting: {
              description:
                'Somebody has yet to answer our challenge, or to be the next free player.',
              always: {
                description: 'It was accepted, declined or withdrawn, or it has lapsed.',
                guard: not('hasAsked'),
                target: 'Free',
              },
            },
            Playing: {
              description: 'The lounge shows us at a match, and nobody can challenge us.',
              always: {
                description: 'The match is over.',
                guard: not('hasSeat'),
                target: 'Free',
              },
            },
          },
        },
        Leaving: {
          description: 'We have sent `LEAVE`, and still hear the answers to our last lines.',
          entry: ['leave', 'forgetToken'],
          on: {
            dropped: {
              description: 'The lounge has closed the connection.',
              target: '#member.Left',
            },
            unsent: {
              description: 'The connection is down, so we just go.',
              target: '#member.Left',
            },
          },
          after: {
            nextLine: { description: 'We wait no longer for the close.', target: '#member.Left' },
          },
        },
      },
      on: {
        PERSON: { description: "`PERSON` is someone's status and score.", actions: 'recordPerson' },
        OFFER: { description: '`OFFER` is a challenge from us or to us.', actions: 'recordOffer' },
        CANCELLED: {
          description: 'That challenge no longer stands.',
          actions: 'recordCancellation',
        },
        RIVAL: { description: '`RIVAL` is our opponent, and the score.', actions: 'recordRival' },
        '*': {
          description: 'A shot, a ship or a result belongs to a game that we have missed.',
          guard: 'isRetold',
          actions: 'keepRetoldLine',
        },
        MISSED: {
          description: 'That game has been told to its end, and we keep it.',
          actions: 'recordMissedGame',
        },
        CHAT: {
          description: 'Somebody has spoken to the lounge, and we have not heard it before.',
          guard: 'isNewChat',
          actions: 'recordChat',
        },
        TOLD: { description: 'Somebody has spoken to us, or we to them.', actions: 'recordTold' },
        ERROR: { description: 'The lounge refuses our last line.', actions: 'noteRefusal' },
        muted: {
          description: 'It refuses a line as too long or too fast.',
          actions: 'noteRefusal',
        },

        ask: { description: "We send the player's line.", actions: 'ask' },
        unsent: {
          description: 'The line was not sent, because the connection is down.',
          actions: 'noteUnsent',
        },
        dropped: {
          description: 'The connection dropped, and we enter again with our token.',
          actions: 'noteDrop',
          target: '.Entering',
        },
        suspending: {
          description: 'The program is about to sleep, so `PING` pauses.',
          actions: 'tellSeat',
        },
        continued: { description: 'The program is awake, so `PING` goes on.', actions: 'tellSeat' },
        quit: { description: 'The player leaves.', target: '.Leaving' },
      },
    },
    Left: { description: 'The player has left the lounge.', type: 'final' },
    Failed: { description: 'We are not in the lounge. The output says why.', type: 'final' },
  },
});
