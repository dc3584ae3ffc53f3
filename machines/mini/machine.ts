import { not, type SnapshotFrom } from 'xstate';
import { miniFleet } from '../../game/mini-ship.js';
import { MINI } from '../../game/rules.js';
import { newPlayer, request, type PlainNotice } from '../player/context.js';
import { playerView, type View } from '../player/view.js';
import { miniSetup, turnedShip } from './setup.js';

const fail = { actions: 'noteFailure', target: '#mini.Failed' } as const;
const giveUp = { ...fail, description: 'No move will come.' };
const question = {
  description: 'Answer a question.',
  guard: 'isQuestion',
  actions: 'steer',
} as const;
const note = (params: PlainNotice, description: string) =>
  ({ description, actions: { type: 'note', params } }) as const;
const tooEarly = note('notYourTurn', 'Nothing fires out of turn.');
const steer = {
  description: 'Move the cursor, or type. It is no move.',
  actions: 'steer',
} as const;
const tellSeat = { description: 'The heartbeat pauses, or goes on.', actions: 'tellSeat' } as const;
const recordShot = { description: 'Mark it on the grid.', actions: 'recordShot' } as const;
const questions = { src: 'captain', input: request('questions') } as const;
const typedQuestions = { src: 'lines', input: { wants: 'questions' } } as const;
const turns = [
  { description: 'Our turn.', guard: 'isMine', target: '#mini.Online.MyTurn' },
  { description: 'Their turn.', target: '#mini.Online.TheirTurn' },
] as const;
const noReveal = { description: 'No ship will be shown.', target: '#mini.GameOver' };
const inPlay = { TURN: turns, HIT: recordShot, MISS: recordShot };

const placing = miniSetup.createStateConfig({
  description: 'The player places the ship, whether or not an opponent has come.',
  invoke: [
    { src: 'lines', input: { wants: 'ship' } },
    { src: 'captain', input: request('ship') },
  ],
  initial: 'ChoosingStart',
  always: {
    description: 'The ship is chosen.',
    guard: 'hasShip',
    actions: 'sendShip',
    target: 'Waiting',
  },
  on: {
    line: [
      { ...question, target: 'Placing', reenter: true },
      {
        description: 'Three typed cells are the ship, or are refused with the reason.',
        actions: 'takeTypedShip',
        target: 'Placing',
        reenter: true,
      },
    ],
    point: tooEarly,
    place: { description: 'A program has placed.', actions: 'takeFleet' },
    giveUp,
    endOfInput: giveUp,
  },
  states: {
    ChoosingStart: {
      description: 'The cursor picks one end of the ship.',
      tags: 'choosingStart',
      on: { space: { description: 'Start here.', actions: 'resetHeading', target: 'Rotating' } },
    },
    Rotating: {
      description: 'The ship turns round its start, skipping the directions that leave the grid.',
      tags: 'turning',
      on: {
        arrow: { description: 'Right turns clockwise, Left the other way.', actions: 'turnShip' },
        escape: { description: 'Pick another start.', target: 'ChoosingStart' },
        space: { description: 'Confirm the ship.', actions: 'takeTurnedShip' },
      },
    },
  },
});

const aim = {
  description: 'A bad or repeated cell is refused, and costs no turn.',
  actions: 'aim',
  target: 'Aiming',
  reenter: true,
} as const;

const myTurn = miniSetup.createStateConfig({
  description: 'We fire one shot.',
  initial: 'Aiming',
  on: {
    ...inPlay,
    SEAT: { description: 'The connection is resumed.', actions: 'takeSeat', target: 'CatchingUp' },
  },
  states: {
    Aiming: {
      description: 'The player picks a cell.',
      tags: 'aiming',
      invoke: [
        { src: 'lines', input: ({ context }) => ({ wants: 'shot', fired: context.fired }) },
        { src: 'captain', input: request('shot') },
      ],
      always: [
        {
          description: 'A cell is chosen, or was lost with a connection.',
          guard: 'hasTarget',
          actions: 'fire',
          target: 'AwaitingAnswer',
        },
        {
          description: 'Nothing is left to fire at.',
          guard: 'isGridExhausted',
          actions: 'noteEndlessGame',
          target: '#mini.Failed',
        },
      ],
      on: {
        shoot: aim,
        space: { ...aim, guard: not('hasTyped') },
        enter: aim,
        click: aim,
        point: { ...aim, guard: 'isOnCursor' },
        line: [{ ...question, target: 'Aiming', reenter: true }, aim],
        giveUp,
        endOfInput: giveUp,
      },
    },
    AwaitingAnswer: {
      description: 'The shot is sent.',
      tags: 'fired',
      invoke: questions,
      on: {
        ERROR: [
          {
            description: 'It is about a ship that was sent again after a drop.',
            guard: 'isAboutSecondShip',
          },
          { ...fail, description: 'The referee refuses everything.', guard: 'isRefusedTooOften' },
          {
            description: 'The shot was refused.',
            actions: ['noteRefusal', 'forgetTarget'],
            target: 'Aiming',
          },
        ],
      },
      after: { answerTimeout: { ...fail, description: 'No answer came.' } },
    },
  },
});

/**
 * The mini client: one game through a referee. Its output is a failure, or null after a result.
 * Its services do nothing until they are provided: see {@link miniServices}.
 */
export const miniMachine = miniSetup.createMachine({
  id: 'mini',
  description: 'The mini client. It places one ship and plays one game through a referee.',
  meta: { sends: { sendShip: ['PLACE'], fire: ['FIRE'] } },
  context: ({ input: { rules = MINI, ...input } }) => ({
    ...input,
    ...newPlayer(rules),
    heading: 0,
    isShipConfirmed: false,
    refusals: 0,
    theirShip: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Online',
  states: {
    Online: {
      description: 'The seat machine keeps a connection to the referee.',
      invoke: [
        { src: 'keyboard' },
        {
          id: 'seat',
          src: 'seat',
          input: ({ context: { referee, room, pings } }) => ({
            referee,
            room,
            ...(pings === false && { pings }),
          }),
          onDone: { ...fail, description: 'The seat is lost.' },
        },
      ],
      initial: 'Connecting',
      on: {
        SEAT: { description: 'The connection is resumed.', actions: 'takeSeat' },
        PLACED: { description: 'The referee holds our ship.', actions: 'confirmShip' },
        AWAY: note('away', 'Tell the player.'),
        BACK: note('back', 'Tell the player.'),
        'GAME OVER': {
          description: 'The winner is named.',
          actions: 'recordEnding',
          target: '.Revealing',
        },
        dropped: [
          {
            description: 'Three hits tell the result.',
            guard: 'isShipSunk',
            actions: 'inferEnding',
            target: 'GameOver',
          },
          note('dropped', 'The seat machine tries to resume.'),
        ],
        reseating: note('reseated', 'The old seat is gone.'),
        arrow: steer,
        character: steer,
        paste: steer,
        backspace: steer,
        escape: steer,
        space: [{ ...steer, guard: 'hasTyped' }, tooEarly],
        click: tooEarly,
        point: [{ ...tooEarly, guard: 'isOnCursor' }, steer],
        suspending: tellSeat,
        continued: tellSeat,
        line: question,
      },
      states: {
        Connecting: {
          description: 'Waiting for a seat.',
          tags: ['meeting', 'seeking'],
          on: { SEAT: { description: 'We are seated.', actions: 'takeSeat', target: 'Placing' } },
        },
        Placing: placing,
        Waiting: {
          description: 'The ship is sent. The opponent has yet to come, or to place.',
          tags: 'waiting',
          invoke: [typedQuestions, questions],
          on: {
            ...inPlay,
            SEAT: {
              description: 'The ship may have been lost with the connection.',
              actions: ['takeSeat', 'sendShip'],
            },
            ERROR: [
              { description: 'It was not lost.', guard: 'isShipConfirmed' },
              {
                ...fail,
                description: 'The referee refuses everything.',
                guard: 'isRefusedTooOften',
              },
              {
                description: 'The ship was refused.',
                actions: ['noteRefusal', 'forgetShip'],
                target: 'Placing',
              },
            ],
          },
        },
        MyTurn: myTurn,
        TheirTurn: {
          description: 'The opponent fires.',
          tags: 'theirTurn',
          invoke: [typedQuestions, questions],
          on: inPlay,
        },
        CatchingUp: {
          description:
            'After a resume, the referee tells the game so far. Only its `TURN` shows whether our shot arrived.',
          tags: 'catchingUp',
          invoke: questions,
          on: inPlay,
        },
        Revealing: {
          description: "Waiting to see the opponent's ship.",
          on: {
            REVEAL: {
              description: 'There it was.',
              actions: 'recordReveal',
              target: '#mini.GameOver',
            },
            'GAME OVER': { description: 'The first result stands.' },
            dropped: noReveal,
            'xstate.done.actor.seat': noReveal,
          },
          after: { revealTimeout: noReveal },
        },
      },
    },
    GameOver: { description: 'The result is known.', tags: 'over', type: 'final' },
    Failed: {
      description: 'The game cannot go on. The output says why.',
      tags: 'failed',
      type: 'final',
    },
  },
});

export function miniView(snapshot: SnapshotFrom<typeof miniMachine>): View {
  const { context } = snapshot;
  const view = { ...playerView(context, snapshot.tags, context.referee), room: context.room };
  if (!snapshot.hasTag('turning')) return view;
  return { ...view, mine: { fleet: miniFleet(view.rules, turnedShip(context)), shots: [] } };
}
