import { assertEvent } from 'xstate';
import { classicSetup } from './setup.js';

const answered = {
  description: 'Our shot is answered. A hit earns no extra shot.',
  guard: 'isAboutTarget',
  actions: 'recordAnswer',
  target: '#classic.Playing.TheirTurn',
} as const;

const notDue = {
  description: 'It is out of turn, or about the wrong cell.',
  actions: 'blameMessage',
} as const;

const stranger = {
  description: 'It never sent a valid message, so it was no opponent. The wait goes on.',
  guard: 'wasStranger',
  actions: 'noteStranger',
  target: 'Starting',
} as const;

/** Leaving `Playing` stops the link at once, and would lose an answer that it has yet to write. */
function closing(
  description: string,
  next: string,
): ReturnType<typeof classicSetup.createStateConfig> {
  return classicSetup.createStateConfig({
    description: `${description} The link writes what it has been given, then closes.`,
    entry: 'hangUp',
    on: {
      'xstate.done.actor.link': { description: 'It has closed.', target: next },
      '*': { description: 'Nothing can change the outcome now.' },
    },
  });
}

const myTurn = classicSetup.createStateConfig({
  description: 'We fire one shot.',
  initial: 'Aiming',
  states: {
    Aiming: {
      description: 'The gunner (keyboard, piped lines or computer) takes as long as it likes.',
      invoke: { src: 'gunner', input: ({ context }) => context.fired },
      always: {
        description: 'A cell is chosen, or was left unanswered by a stranger.',
        guard: 'hasTarget',
        actions: 'fire',
        target: 'AwaitingAnswer',
      },
      on: {
        shoot: {
          description:
            'A bad, off-grid or repeated cell is refused, and the gunner is asked again.',
          actions: 'aim',
          target: 'Aiming',
          reenter: true,
        },
        giveUp: {
          description: 'No shot will come.',
          actions: 'noteFailure',
          target: '#classic.Playing.GivingUp',
        },
      },
    },
    AwaitingAnswer: {
      description: 'The shot is sent. An answer is automatic, so it is due soon.',
      on: {
        MISS: answered,
        HIT: answered,
        SUNK: answered,
        'GAME OVER': { ...answered, description: 'We won.', target: '#classic.Playing.Closing' },
      },
      after: {
        answerTimeout: {
          description: 'No answer came.',
          guard: 'hasTimeout',
          actions: 'blameSilence',
        },
      },
    },
  },
});

/** One game over one TCP connection. */
export const playing = classicSetup.createStateConfig({
  description: 'Connected by TCP.',
  entry: 'takeSide',
  invoke: {
    id: 'link',
    src: 'link',
    input: ({ context, event }) => {
      assertEvent(event, ['accepted', 'connected']);
      return { connection: event.connection, stallTimeoutMs: context.answerTimeoutMs };
    },
    onDone: [
      stranger,
      {
        description: 'The opponent hung up, stalled or flooded.',
        actions: 'noteFailure',
        target: 'Failed',
      },
    ],
  },
  initial: 'Placing',
  on: {
    FIRE: notDue,
    MISS: notDue,
    HIT: notDue,
    SUNK: notDue,
    'GAME OVER': notDue,
    malformed: { description: 'It is not a message.', actions: 'blameMessage' },
    broken: [
      stranger,
      {
        description: 'The opponent broke the protocol.',
        actions: 'noteFailure',
        target: '.GivingUp',
      },
    ],
  },
  states: {
    Placing: {
      description: 'The fleet goes on the grid. Nothing is sent.',
      always: [
        { description: 'Player 1 fires first.', guard: 'isPlayer1', target: 'MyTurn' },
        { description: 'Player 2 waits.', target: 'TheirTurn' },
      ],
    },
    MyTurn: myTurn,
    TheirTurn: {
      description: 'The opponent takes as long as they like.',
      always: {
        description: 'Nothing is left to fire at.',
        guard: 'isGridExhausted',
        actions: 'noteEndlessGame',
        target: '#classic.Failed',
      },
      on: { FIRE: { description: 'Answer at once.', actions: 'answer', target: 'Answered' } },
      after: {
        firstShotNotice: {
          description: 'The host may be busy with someone else. Say so, and keep waiting.',
          guard: 'isUnproven',
          actions: 'noteNoFirstShot',
        },
      },
    },
    Answered: {
      description: "The answer to the opponent's shot is sent.",
      always: [
        { description: 'That was our last ship.', guard: 'isFleetSunk', target: 'Closing' },
        { description: 'Turns alternate.', target: 'MyTurn' },
      ],
    },
    Closing: closing('A fleet is sunk.', '#classic.GameOver'),
    GivingUp: closing('The game cannot go on.', '#classic.Failed'),
  },
});
