import type { SnapshotFrom } from 'xstate';
import { CLASSIC } from '../../game/rules.js';
import { FIRST_GAME_PORT } from '../../protocol/classic.js';
import { newPlayer, request } from '../player/context.js';
import { playerView, type View } from '../player/view.js';
import {
  ANSWER_TIMEOUT_MS,
  LISTEN_MS,
  type ClassicContext,
  type ClassicOutput,
} from './context.js';
import { playing } from './playing.js';
import { searching } from './searching.js';
import { classicSetup } from './setup.js';

function outputOf({ failure, ending, fired }: ClassicContext): ClassicOutput {
  if (failure) return { result: 'failed', ...failure };
  return { result: ending?.won ? 'won' : 'lost', shots: fired.length };
}

const steer = {
  description: 'Move the cursor, type, or ask. It is no move.',
  actions: 'steer',
} as const;
const tooEarly = {
  description: 'Not our turn: move the cursor there, and fire nothing.',
  actions: ['pointAtChoice', { type: 'note', params: 'notYourTurn' }],
} as const;
const leave = {
  description: 'There is no game to give up.',
  actions: 'noteFailure',
  target: '.Failed',
} as const;

const hosting = classicSetup.createStateConfig({
  description: 'Without discovery: a known TCP port is open.',
  tags: 'meeting',
  invoke: {
    src: 'port',
    input: ({ context }) => ({ host: context.meeting.host, port: context.gamePort }),
  },
  initial: 'OpeningPort',
  on: {
    accepted: { description: 'We are Player 1.', target: 'Playing' },
    portFailed: [
      {
        description: 'No port was named: try the next.',
        guard: 'canTryNextPort',
        actions: 'takeNextPort',
        target: 'Hosting',
        reenter: true,
      },
      { description: 'The port is busy.', actions: 'noteFailure', target: 'Failed' },
    ],
  },
  states: {
    OpeningPort: {
      description: 'Waiting for the system to grant the port.',
      tags: 'openingPort',
      on: {
        portOpened: { description: 'It is open.', actions: 'notePort', target: 'AwaitingJoin' },
      },
    },
    AwaitingJoin: { description: 'Waiting for the opponent to connect.', tags: 'hosting' },
  },
});

const joining = classicSetup.createStateConfig({
  description: 'Without discovery: connecting to a known host.',
  tags: ['meeting', 'dialling'],
  initial: 'Connecting',
  after: {
    joinTimeout: {
      description: 'The host never answered.',
      actions: 'noteFailure',
      target: 'Failed',
    },
  },
  on: { connected: { description: 'We are Player 2.', target: 'Playing' } },
  states: {
    Connecting: {
      description: 'Opening the TCP connection.',
      invoke: { src: 'dial', input: ({ context }) => context.meeting },
      on: {
        refused: [
          {
            description: 'Between the games of a series, the host may not be ready yet.',
            guard: 'isPatient',
            target: 'Pausing',
          },
          { description: 'No host is there.', actions: 'noteFailure', target: '#classic.Failed' },
        ],
      },
    },
    Pausing: {
      description: 'Waiting before the next attempt.',
      after: { joinRetry: { description: 'Try again.', target: 'Connecting' } },
    },
  },
});

/**
 * The classic client: one game, from finding an opponent to the result. Its services do nothing
 * until they are provided: see {@link classicServices}.
 */
export const classicMachine = classicSetup.createMachine({
  id: 'classic',
  description: 'The classic client, in either role: it finds an opponent and plays one game.',
  meta: {
    sends: {
      announce: ['NEW PLAYER'],
      fire: ['FIRE'],
      answer: ['MISS', 'HIT', 'SUNK', 'GAME OVER'],
    },
  },
  context: ({ input }) => ({
    ...newPlayer(input.rules ?? CLASSIC, input.helm),
    meeting: input.meeting,
    fleet: input.fleet ?? null,
    gamePort:
      input.meeting.by === 'host' ? input.meeting.port : (input.gamePort ?? FIRST_GAME_PORT),
    listenMs: input.listenMs ?? LISTEN_MS,
    answerTimeoutMs: input.answerTimeoutMs ?? ANSWER_TIMEOUT_MS,
    joinPatienceMs: input.joinPatienceMs ?? 0,
    announcements: 0,
    isWaitOver: false,
    takesAnyPort: input.takesAnyPort ?? false,
    busyPorts: 0,
    announcedPort: null,
    ownHost: '',
    heard: [],
    peer: input.meeting,
    heldShot: null,
    answersArePlausible: true,
  }),
  output: ({ context }) => outputOf(context),
  entry: 'startWait',
  invoke: [{ src: 'timekeeper' }, { src: 'captain', input: request('questions') }],
  initial: 'Starting',
  on: {
    waitOver: { description: 'It is time to announce.', actions: 'endWait' },
    restored: { description: 'The wait starts over.', actions: 'startWait' },
    arrow: steer,
    character: steer,
    paste: steer,
    backspace: steer,
    escape: steer,
    line: { ...steer, guard: 'isQuestion', actions: ['steer', 'obeyWord'] },
    quit: leave,
    resign: leave,
    space: [{ ...steer, guard: 'hasTyped' }, tooEarly],
    enter: tooEarly,
    point: [{ ...tooEarly, guard: 'isOnCursor' }, steer],
  },
  states: {
    Starting: {
      description: 'Choosing how to meet the opponent.',
      always: [
        { description: 'By broadcast, as specified.', guard: 'isSearcher', target: 'Searching' },
        { description: 'The `host` command.', guard: 'isHost', target: 'Hosting' },
        { description: 'The `join` command.', target: 'Joining' },
      ],
    },
    Searching: searching,
    Hosting: hosting,
    Joining: joining,
    Playing: playing,
    GameOver: { description: 'One fleet is sunk. The output says who won.', type: 'final' },
    Failed: { description: 'The game cannot go on. The output says why.', type: 'final' },
  },
});

export function classicView(snapshot: SnapshotFrom<typeof classicMachine>): View {
  const { context, tags } = snapshot;
  const { meeting, announcements } = context;
  const port = snapshot.hasTag('listening') ? meeting.port : context.gamePort;
  const isAboutUs = snapshot.hasTag('meeting') && !snapshot.hasTag('dialling');
  return {
    ...playerView(context, tags, isAboutUs ? { host: meeting.host, port } : context.peer),
    wait: { announcements, lengthMs: context.listenMs },
    isImplausible: !context.answersArePlausible,
  };
}
