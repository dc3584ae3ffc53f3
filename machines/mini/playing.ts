// The states in which the player acts: placing, and the turns.
import { not, or } from 'xstate';
import { required } from '../../game/result.js';
import { request, type PlainNotice } from '../player/context.js';
import { drawnFleet, miniSetup } from './setup.js';

export const fail = { actions: 'noteFailure', target: '#mini.Failed' } as const;
const giveUp = { ...fail, description: 'No move will come.' };
export const question = {
  description: 'Answer a question, chat or resign.',
  guard: 'isQuestion',
  actions: ['steer', 'obeyWord'],
} as const;
export const note = (params: PlainNotice, description: string) =>
  ({ description, actions: { type: 'note', params } }) as const;
export const tooEarly = note('notYourTurn', 'Nothing fires out of turn.');
const recordShot = { description: 'Mark it on the grid.', actions: 'recordShot' } as const;
const questions = { src: 'captain', input: request('questions') } as const;
const typedQuestions = { src: 'lines', input: { wants: 'questions' } } as const;
export const shots = {
  HIT: recordShot,
  MISS: recordShot,
  SUNK: { description: 'That hit sank a ship.', actions: 'recordSinking' },
} as const;
const inPlay = {
  ...shots,
  TURN: [
    {
      description: 'Our turn.',
      guard: 'isMine',
      actions: 'recordTurn',
      target: '#mini.Online.MyTurn',
    },
    { description: 'Their turn.', actions: 'recordTurn', target: '#mini.Online.TheirTurn' },
  ],
} as const;

export const fleetIsChosen = {
  description: 'The fleet is chosen, or the referee holds it already.',
  guard: 'hasFleet',
  actions: 'sendFleet',
  target: 'Waiting',
} as const;

export const arranging = miniSetup.createStateConfig({
  description: 'With `--place`, the player arranges a fleet of several ships.',
  tags: 'arranging',
  invoke: {
    id: 'arrange',
    src: 'arrange',
    input: ({ context }) => ({
      rules: context.game.rules,
      fleet: drawnFleet(context),
      seeds: required(context.seeds),
    }),
    onSnapshot: { description: 'Keep the latest preview.', actions: 'showArrangement' },
    onDone: [
      { description: 'It is ready.', guard: 'isArranged', actions: 'takeArrangement' },
      { description: 'The player has left.', guard: 'hasLeft', actions: 'quit' },
      giveUp,
    ],
  },
  always: fleetIsChosen,
});

const startHere = {
  description: 'Start here.',
  actions: 'resetHeading',
  target: 'Rotating',
} as const;
const confirm = { description: 'Confirm the ship.', actions: 'takeTurnedShip' } as const;

export const placing = miniSetup.createStateConfig({
  description: 'The captain places, whether or not an opponent has come.',
  invoke: [
    { src: 'lines', input: { wants: 'ship' } },
    { src: 'captain', input: request('ship') },
  ],
  initial: 'ChoosingStart',
  always: fleetIsChosen,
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
    place: { description: 'A program has placed.', actions: 'takeFleet' },
    giveUp,
    endOfInput: giveUp,
  },
  states: {
    ChoosingStart: {
      description: 'The cursor picks one end of the ship.',
      tags: 'choosingStart',
      on: {
        space: startHere,
        point: [
          { ...startHere, guard: 'isOnCursor' },
          { description: 'Move the cursor.', actions: 'steer' },
        ],
      },
    },
    Rotating: {
      description: 'The ship turns round its start, skipping the directions that leave the grid.',
      tags: 'turning',
      on: {
        arrow: { description: 'Right turns clockwise, Left the other way.', actions: 'turnShip' },
        escape: { description: 'Pick another start.', target: 'ChoosingStart' },
        space: confirm,
        point: [
          { ...confirm, guard: 'isOnTurnedShip' },
          { description: 'Turn it that way.', guard: 'isOnOtherShip', actions: 'turnThere' },
          { description: 'Start from there instead.', actions: 'steer', target: 'ChoosingStart' },
        ],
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

export const myTurn = miniSetup.createStateConfig({
  description: 'We fire one shot, or in salvo a volley.',
  initial: 'Aiming',
  on: {
    ...inPlay,
    SEAT: { description: 'The connection is resumed.', actions: 'takeSeat', target: 'CatchingUp' },
  },
  states: {
    Aiming: {
      description: 'The player picks a cell at a time, or types several.',
      tags: 'aiming',
      invoke: [
        { src: 'lines', input: ({ context }) => ({ wants: 'shot', fired: context.fired }) },
        { src: 'captain', input: request('shot') },
      ],
      always: [
        {
          description: 'Enough cells are chosen, or were lost with a connection.',
          guard: 'hasVolley',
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
            actions: ['noteRefusal', 'forgetVolley'],
            target: 'Aiming',
          },
        ],
      },
      after: { answerTimeout: { ...fail, description: 'No answer came.' } },
    },
  },
});

export const waiting = miniSetup.createStateConfig({
  description: 'The fleet is sent. The opponent has yet to come, or to place.',
  tags: 'waiting',
  invoke: [typedQuestions, questions],
  on: {
    ...inPlay,
    SEAT: {
      description: 'The fleet may have been lost with the connection.',
      actions: ['takeSeat', 'sendFleet'],
    },
    ERROR: [
      { description: 'It was not lost.', guard: or(['isShipConfirmed', 'isAboutSecondShip']) },
      { ...fail, description: 'The referee refuses everything.', guard: 'isRefusedTooOften' },
      {
        description: 'The fleet was refused.',
        actions: ['noteRefusal', 'forgetFleet'],
        target: 'Seated',
      },
    ],
  },
});

export const theirTurn = miniSetup.createStateConfig({
  description: 'The opponent fires.',
  tags: 'theirTurn',
  invoke: [typedQuestions, questions],
  on: inPlay,
});

export const catchingUp = miniSetup.createStateConfig({
  description:
    'After a resume, the referee tells the game so far. Only its `TURN` shows whether our shot arrived.',
  tags: 'catchingUp',
  invoke: questions,
  on: inPlay,
});
