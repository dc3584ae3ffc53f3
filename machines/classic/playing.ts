import { and, not } from 'xstate';
import { as } from '../events.js';
import { request } from '../player/context.js';
import type { Phase } from '../player/view.js';
import { classicSetup, type ClassicState } from './setup.js';

const answered = {
  description: 'Our shot is answered. A hit earns no extra shot.',
  guard: 'isAboutTarget',
  actions: 'recordAnswer',
  target: '#classic.Playing.TheirTurn',
} as const;

const stranger = {
  description: 'It never sent a valid message, so it was no opponent. The wait goes on.',
  guard: 'wasStranger',
  actions: 'noteStranger',
  target: '#classic.Starting',
} as const;

const fail = { actions: 'noteFailure', target: '#classic.Playing.GivingUp' } as const;
const giveUp = { ...fail, description: 'No move will come.' };
const breach = [
  stranger,
  { ...fail, description: 'It is malformed, out of turn, or about the wrong cell.' },
];

const launch = { actions: 'launchFleet', target: 'MyTurn' } as const;
const askAgain = { target: 'Aiming', reenter: true } as const;
const aim = {
  ...askAgain,
  description: 'A bad, off-grid or repeated cell is refused, and the captain is asked again.',
  actions: 'aim',
} as const;

/** Leaving `Playing` stops the link at once, and would lose an answer that it has yet to write. */
function closing(description: string, tags: Phase, target: string): ClassicState {
  return classicSetup.createStateConfig({
    description: `${description} The link writes what it has been given, then closes.`,
    tags,
    entry: ['hangUp', { type: 'note', params: null }],
    on: {
      'xstate.done.actor.link': { description: 'It has closed.', target },
      '*': { description: 'Nothing can change the outcome now.' },
    },
  });
}

const myTurn = classicSetup.createStateConfig({
  description: 'We fire one shot.',
  initial: 'Aiming',
  states: {
    Aiming: {
      description: 'The captain (keyboard, typed lines or a program) takes as long as it likes.',
      tags: 'aiming',
      invoke: [
        { src: 'gunner', input: ({ context }) => context.fired },
        { src: 'captain', input: request('shot') },
      ],
      always: {
        description: 'A cell is chosen, or was left unanswered by a stranger.',
        guard: 'hasTarget',
        actions: 'fire',
        target: 'AwaitingAnswer',
      },
      on: {
        shoot: aim,
        enter: aim,
        point: { ...aim, guard: 'isOnCursor' },
        space: { ...aim, guard: not('hasTyped') },
        line: [
          {
            ...askAgain,
            description: 'Answer a question.',
            guard: 'isQuestion',
            actions: ['steer', 'obeyWord'],
          },
          aim,
        ],
        giveUp,
        endOfInput: giveUp,
      },
    },
    AwaitingAnswer: {
      description: 'The shot is sent. An answer is automatic, so it is due soon.',
      tags: 'fired',
      on: {
        MISS: answered,
        HIT: answered,
        SUNK: answered,
        'GAME OVER': { ...answered, description: 'We won.', target: '#classic.Playing.Closing' },
      },
      after: {
        answerTimeout: [
          { ...stranger, guard: and(['hasTimeout', 'wasStranger']) },
          { ...fail, description: 'No answer came.', guard: 'hasTimeout' },
        ],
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
    input: ({ context, event }) => ({
      connection: as(event, 'accepted', 'connected').connection,
      stallTimeoutMs: context.answerTimeoutMs,
    }),
    onDone: [
      stranger,
      { ...fail, description: 'It hung up, stalled or flooded.', target: 'Failed' },
    ],
  },
  initial: 'Placing',
  after: { heardLifetime: { description: 'Other hosts have moved on.', actions: 'forgetHosts' } },
  on: {
    FIRE: breach,
    MISS: breach,
    HIT: breach,
    SUNK: breach,
    'GAME OVER': breach,
    malformed: breach,
    resign: {
      description: 'The wire has no word for it, so we only hang up.',
      actions: 'resign',
      target: '.Closing',
    },
    quit: { ...fail, description: 'The player leaves.' },
  },
  states: {
    Placing: {
      description: 'A given fleet is adopted, or the captain places one. Nothing is sent.',
      invoke: { src: 'captain', input: request('ship') },
      always: [
        { ...launch, description: 'Player 1 fires first.', guard: and(['hasFleet', 'isMyTurn']) },
        { ...launch, description: 'Player 2 waits.', guard: 'hasFleet', target: 'TheirTurn' },
      ],
      on: {
        place: { description: 'The captain has placed.', actions: 'keepFleet' },
        FIRE: {
          description: 'Answer once there is a fleet.',
          guard: 'canHoldShot',
          actions: 'holdShot',
        },
        giveUp,
      },
    },
    MyTurn: myTurn,
    TheirTurn: {
      description: 'The opponent takes as long as they like.',
      tags: 'theirTurn',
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
          actions: { type: 'note', params: 'noFirstShot' },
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
    Closing: closing('A fleet is sunk.', 'over', '#classic.GameOver'),
    GivingUp: closing('The game cannot go on.', 'failed', '#classic.Failed'),
  },
});
