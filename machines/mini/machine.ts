import { NOTHING_ASKED } from '../questions.js';
import { miniSetup } from './setup.js';

const fail = { actions: 'noteFailure', target: '#mini.Failed' } as const;
const endOfInput = { ...fail, description: 'No more lines can come.' };
const question = {
  description: 'Answer a question.',
  guard: 'isQuestion',
  actions: 'answerQuestion',
} as const;
const moveCursor = {
  description: 'Move the cursor, which stops at the edges.',
  actions: 'moveCursor',
} as const;
const tooEarly = {
  description: 'Nothing fires out of turn.',
  actions: { type: 'note', params: 'notYourTurn' },
} as const;
const recordShot = { description: 'Mark it on the grid.', actions: 'recordShot' } as const;
const questions = { src: 'lines', input: { wants: 'questions' } } as const;
const turns = [
  { description: 'Our turn.', guard: 'isMine', target: '#mini.Online.MyTurn' },
  { description: 'Their turn.', target: '#mini.Online.TheirTurn' },
] as const;

const placing = miniSetup.createStateConfig({
  description: 'The player places the ship, whether or not an opponent has come.',
  invoke: { src: 'lines', input: { wants: 'ship' } },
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
    endOfInput,
  },
  states: {
    ChoosingStart: {
      description: 'The cursor picks one end of the ship.',
      on: { space: { description: 'Start here.', actions: 'resetHeading', target: 'Rotating' } },
    },
    Rotating: {
      description: 'The ship turns round its start, skipping the directions that leave the grid.',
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
    TURN: turns,
    SEAT: { description: 'The connection is resumed.', actions: 'takeSeat', target: 'CatchingUp' },
  },
  states: {
    Aiming: {
      description: 'The player picks a cell.',
      invoke: { src: 'lines', input: ({ context }) => ({ wants: 'shot', fired: context.fired }) },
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
        space: aim,
        click: aim,
        line: [{ ...question, target: 'Aiming', reenter: true }, aim],
        endOfInput,
      },
    },
    AwaitingAnswer: {
      description: 'The shot is sent.',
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

/** The mini client: one game through a referee. Its output is a failure, or null after a result. */
export const miniMachine = miniSetup.createMachine({
  id: 'mini',
  description: 'The mini client. It places one ship and plays one game through a referee.',
  meta: { sends: { sendShip: ['PLACE'], fire: ['FIRE'] } },
  context: ({ input }) => ({
    ...input,
    player: 1,
    cursor: 'A1',
    heading: 0,
    ship: null,
    isShipConfirmed: false,
    target: null,
    fired: [],
    received: [],
    refusals: 0,
    ending: null,
    theirShip: null,
    notice: null,
    asking: NOTHING_ASKED,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  initial: 'Online',
  states: {
    Online: {
      description: 'The seat machine keeps a connection to the referee.',
      invoke: [
        { src: 'keyboard' },
        {
          id: 'seat',
          src: 'seat',
          input: ({ context: { referee, room } }) => ({ referee, room }),
          onDone: [
            { description: 'The result is already known.', guard: 'hasEnding', target: 'GameOver' },
            { ...fail, description: 'The seat is lost.' },
          ],
        },
      ],
      initial: 'Connecting',
      on: {
        SEAT: { description: 'The connection is resumed.', actions: 'takeSeat' },
        PLACED: { description: 'The referee holds our ship.', actions: 'confirmShip' },
        HIT: recordShot,
        MISS: recordShot,
        AWAY: { description: 'Tell the player.', actions: { type: 'note', params: 'away' } },
        BACK: { description: 'Tell the player.', actions: { type: 'note', params: 'back' } },
        'GAME OVER': {
          description: 'The winner is named.',
          actions: 'recordEnding',
          target: '.Revealing',
        },
        dropped: [
          { description: 'The result is already known.', guard: 'hasEnding', target: 'GameOver' },
          {
            description: 'Three hits tell the result.',
            guard: 'isShipSunk',
            actions: 'inferEnding',
            target: 'GameOver',
          },
          {
            description: 'The seat machine tries to resume.',
            actions: { type: 'note', params: 'dropped' },
          },
        ],
        reseating: {
          description: 'The old seat is gone.',
          actions: { type: 'note', params: 'reseated' },
        },
        arrow: moveCursor,
        space: tooEarly,
        click: tooEarly,
        line: question,
      },
      states: {
        Connecting: {
          description: 'Waiting for a seat.',
          on: { SEAT: { description: 'We are seated.', actions: 'takeSeat', target: 'Placing' } },
        },
        Placing: placing,
        Waiting: {
          description: 'The ship is sent. The opponent has yet to come, or to place.',
          invoke: questions,
          on: {
            TURN: turns,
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
        TheirTurn: { description: 'The opponent fires.', invoke: questions, on: { TURN: turns } },
        CatchingUp: {
          description:
            'After a resume, the referee tells the game so far. Only its `TURN` shows whether our shot arrived.',
          on: { TURN: turns },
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
          },
          after: {
            revealTimeout: { description: 'It was never placed.', target: '#mini.GameOver' },
          },
        },
      },
    },
    GameOver: { description: 'The result is known.', type: 'final' },
    Failed: { description: 'The game cannot go on. The output says why.', type: 'final' },
  },
});
