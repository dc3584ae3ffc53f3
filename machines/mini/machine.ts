import { and, type SnapshotFrom } from 'xstate';
import { withWholeTurns } from '../../game/game.js';
import { required } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
import { newPlayer, request } from '../player/context.js';
import { playerView, type View } from '../player/view.js';
import {
  arranging,
  catchingUp,
  fail,
  fleetIsChosen,
  myTurn,
  note,
  placing,
  question,
  shots,
  theirTurn,
  tooEarly,
  waiting,
} from './playing.js';
import { miniSetup, turnedShip } from './setup.js';

const steer = {
  description: 'Move the cursor, or type. It is no move.',
  actions: 'steer',
} as const;
const tellSeat = { description: 'The heartbeat pauses, or goes on.', actions: 'tellSeat' } as const;
const recordCause = { description: 'A forfeit follows.', actions: 'recordCause' } as const;
const allTold = { description: 'Nothing more will be said.', target: '#mini.GameOver' };
const leave = { description: 'No answer is needed.', target: '#mini.Left' };
const resign = [
  { description: 'Resign.', guard: 'canResign', actions: 'resign', target: '.Leaving' },
  { description: 'The referee cannot be told.', target: 'Left' },
] as const;

/** What a player or the referee may do in any state. */
const anyTime = {
  RULES: { ...fail, description: 'It is another referee now.', guard: 'isOtherRules' },
  SEAT: { description: 'The connection is resumed.', actions: 'takeSeat' },
  CLOCK: { description: 'Tell the player.', actions: 'recordClock' },
  PLACED: { description: 'The referee holds this ship.', actions: 'recordShip' },
  NAME: { description: 'Tell the player.', actions: 'recordName' },
  SAID: { description: 'Tell the player.', actions: 'recordRemark' },
  AWAY: note('away', 'Tell the player.'),
  BACK: note('back', 'Tell the player.'),
  RESIGNED: recordCause,
  LATE: recordCause,
  'GAME OVER': {
    description: 'The winner is named.',
    actions: 'recordEnding',
    target: '.Revealing',
  },
  dropped: [
    {
      description: 'The hits tell the result, and a resume may yet show the fleet.',
      guard: and(['isFleetSunk', 'isInSitting']),
      actions: 'inferEnding',
      target: '.Revealing',
    },
    {
      description: 'The hits tell the result.',
      guard: 'isFleetSunk',
      actions: 'inferEnding',
      target: 'GameOver',
    },
    { description: 'The seat machine tries to resume.', actions: 'noteDrop' },
  ],
  reseating: { description: 'The old seat is gone.', actions: 'noteReseating' },
  muted: { description: 'The referee refused a message.', actions: 'noteRefusal' },
  suspending: tellSeat,
  continued: tellSeat,
  say: { description: 'Send it, or say why not.', actions: 'say' },
  resign,
  quit: [
    { description: 'The game can be carried on later.', guard: 'isSolo', target: 'Left' },
    ...resign,
  ],
  arrow: steer,
  character: [
    { description: 'Open the chat line.', guard: 'opensChat', actions: 'openChat' },
    steer,
  ],
  paste: steer,
  backspace: steer,
  escape: steer,
  space: [{ ...steer, guard: 'hasTyped' }, tooEarly],
  enter: { ...tooEarly, guard: 'hasTyped', actions: ['steer', tooEarly.actions] },
  click: tooEarly,
  point: [{ ...tooEarly, guard: 'isOnCursor' }, steer],
  line: question,
} as const;

/**
 * The refereed client: one game, as a player or a spectator. It plays the mini game unless it is
 * given a `rulebook`. Its output is a failure, or null after a result.
 * Its services do nothing until they are provided: see {@link miniServices}.
 */
export const miniMachine = miniSetup.createMachine({
  id: 'mini',
  description: 'The refereed client. It plays or watches one game, under any rules.',
  meta: {
    sends: {
      sendFleet: ['PLACE'],
      fire: ['FIRE'],
      say: ['SAY'],
      resign: ['RESIGN'],
      giveSeatBack: ['LEAVE'],
    },
  },
  context: ({ input: { rulebook = [MINI], helm, ...input } }) => ({
    ...input,
    ...newPlayer(required(rulebook[0]), helm),
    rulebook,
    hasRules: false,
    isCutOff: false,
    names: { 1: '', 2: '' },
    chat: [],
    turn: null,
    moveSeconds: null,
    heading: 0,
    arrangement: null,
    isShipConfirmed: false,
    maySink: false,
    refusals: 0,
    offer: null,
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
          input: ({ context: { referee, room, pings, name, token, rematch, watches } }) => ({
            referee,
            room,
            pings,
            name,
            token,
            rematch,
            watches,
          }),
          onDone: { ...fail, description: 'The seat is lost.' },
        },
      ],
      initial: 'Connecting',
      on: anyTime,
      states: {
        Connecting: {
          description: 'Waiting for a seat.',
          tags: ['meeting', 'seeking'],
          on: {
            RULES: [
              {
                description: 'The match will be told from its start.',
                guard: and(['knowsRules', 'watches']),
                actions: 'takeRules',
                target: 'Watching',
              },
              { description: 'We play these.', guard: 'knowsRules', actions: 'takeRules' },
              { description: 'We do not.', actions: 'noteFailure', target: 'Declining' },
            ],
            SEAT: [
              {
                description: 'An earlier run of the program had this seat, or began this game.',
                guard: 'isEarlierSeat',
                actions: ['takeSeat', { type: 'note', params: 'recalled' }],
                target: 'Recalling',
              },
              { description: 'We are seated.', actions: 'takeSeat', target: 'Seated' },
            ],
            quit: { description: 'There is no seat to give up.', target: '#mini.Left' },
          },
        },
        Declining: {
          description: 'A seat is on its way, and would keep out a client that can use it.',
          tags: ['meeting', 'seeking'],
          on: { SEAT: { description: 'Free it.', actions: 'giveSeatBack' }, dropped: leave },
          after: { nextLine: leave },
        },
        Recalling: {
          description: 'If the referee holds our fleet, it says so now.',
          tags: 'catchingUp',
          always: { description: 'It does.', guard: 'hasFleet', target: 'Waiting' },
          after: { nextLine: { description: 'It does not.', target: 'Seated' } },
        },
        Seated: {
          description: 'Choosing how to come by a fleet.',
          always: [
            fleetIsChosen,
            { description: 'Draw one at random.', guard: 'isDealt', actions: 'dealFleet' },
            { description: 'With `--place`.', guard: 'arrangesFleet', target: 'Arranging' },
            { description: 'Ask the captain.', target: 'Placing' },
          ],
        },
        Arranging: arranging,
        Placing: placing,
        Waiting: waiting,
        MyTurn: myTurn,
        TheirTurn: theirTurn,
        CatchingUp: catchingUp,
        Watching: {
          description: "A spectator follows the match, from player 1's side of the table.",
          tags: 'watching',
          invoke: { src: 'captain', input: request('questions') },
          on: {
            ...shots,
            TURN: { description: 'Say whose it is.', actions: 'recordTurn' },
            RULES: {
              description: 'After a drop, a match is told from its start.',
              guard: 'knowsRules',
              actions: 'takeRules',
            },
          },
        },
        Leaving: {
          description: 'We have resigned. `GAME OVER` follows, unless no opponent had come.',
          tags: 'catchingUp',
          on: { ...shots, dropped: leave },
          after: { nextLine: leave },
        },
        Revealing: {
          description: "Waiting to see the opponent's fleet, and any offer of a rematch.",
          tags: 'catchingUp',
          always: { ...allTold, guard: 'isAllTold' },
          on: {
            FLEET: { description: 'A spectator is shown both.', actions: 'recordOwner' },
            REVEAL: { description: 'There it was.', actions: 'recordShip' },
            REMATCH: { description: 'Keep the token.', actions: 'recordOffer' },
            'GAME OVER': { description: 'The first result stands.' },
            quit: allTold,
            dropped: allTold,
            'xstate.done.actor.seat': allTold,
          },
          after: { nextLine: allTold },
        },
      },
    },
    GameOver: { description: 'The result is known.', tags: 'over', type: 'final' },
    Left: {
      description: 'We went before a result. If the rules were the cause, the output says so.',
      tags: 'left',
      type: 'final',
    },
    Failed: {
      description: 'The game cannot go on. The output says why.',
      tags: 'failed',
      type: 'final',
    },
  },
});

export function miniView(snapshot: SnapshotFrom<typeof miniMachine>): View {
  const { context, tags } = snapshot;
  const { room, names, chat, turn, moveSeconds, maySink } = context;
  // A hit that may be a sinking is held back for one line, so that it is told only once.
  const game = maySink ? { ...context.game, moves: context.game.moves.slice(0, -1) } : context.game;
  const view = {
    ...playerView({ ...context, game: withWholeTurns(game, turn) }, tags, context.referee),
    table: { room, isSpectator: context.watches, names, chat, turn, moveSeconds },
  };
  return snapshot.hasTag('turning')
    ? { ...view, mine: { fleet: turnedShip(context), shots: [] } }
    : view;
}
