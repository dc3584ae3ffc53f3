import { MINI } from '../../game/rules.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { as } from '../events.js';
import { lobbySetup } from './lobby-setup.js';

const turnAway = (code: MiniErrorCode, description: string) =>
  ({ description, actions: [{ type: 'turnAway', params: code }, 'forgetStranger'] }) as const;

const notAFirstLine = turnAway('JOIN_FIRST', 'That is no first line.');
const badRoom = { ...turnAway('BAD_ROOM', 'The name is unfit.'), guard: 'isBadRoom' } as const;
const full = turnAway('FULL', 'No further match can start.');
const seat = [
  {
    description: 'Seat the player in a match that waits.',
    guard: 'hasFreeSeat',
    actions: ['forgetStranger', 'seatPlayer'],
  },
  {
    description: 'Seat the player in a new match.',
    guard: 'hasRoomForMatch',
    actions: ['forgetStranger', 'bookMatch', 'seatPlayer'],
  },
  full,
] as const;

const open = lobbySetup.createStateConfig({
  description: 'Connections are taken. None has a seat until its first line asks for one.',
  invoke: {
    src: 'advert',
    input: ({ context: { at, rules = MINI }, event }) => ({
      host: at.host,
      port: as(event, 'portOpened').port,
      rules: rules.name,
    }),
  },
  initial: 'Quiet',
  on: {
    accepted: { description: 'Wait for its first line.', actions: 'admit' },
    JOIN: [badRoom, ...seat],
    REMATCH: [
      { ...turnAway('BAD_TOKEN', 'No such offer stands.'), guard: 'isNotOnOffer' },
      ...seat,
    ],
    WATCH: [
      badRoom,
      { ...turnAway('FULL', 'There are too many spectators.'), guard: 'isAudienceFull' },
      {
        description: "Show the room's match.",
        guard: 'hasMatchInRoom',
        actions: ['forgetStranger', 'showMatch'],
      },
      {
        description: "Start the room's next match, to wait there.",
        guard: 'hasRoomForMatch',
        actions: ['forgetStranger', 'bookMatch', 'showMatch'],
      },
      full,
    ],
    seatFreed: { description: 'Anyone may take it.', actions: 'freeSeat' },
    audienceChanged: { description: 'A spectator came or went.', actions: 'countSpectators' },
    RESUME: [
      {
        description: 'The game has ended: tell it all.',
        guard: 'hasResult',
        actions: ['forgetStranger', 'tellResult'],
      },
      {
        description: 'The match that the token names checks it.',
        actions: ['forgetStranger', 'sendToMatch'],
      },
    ],
    noSuchSeat: turnAway('BAD_TOKEN', 'No such match is running.'),
    PLACE: notAFirstLine,
    FIRE: notAFirstLine,
    NAME: notAFirstLine,
    SAY: notAFirstLine,
    LEAVE: notAFirstLine,
    RESIGN: notAFirstLine,
    PING: notAFirstLine,
    PAUSE: notAFirstLine,
    unknownLine: notAFirstLine,
    overflowed: turnAway('TOO_LONG', 'It went past a limit.'),
    crowdedOut: turnAway('FULL', 'It has been silent longest.'),
    dropped: { description: 'It left with no word.', actions: 'forgetStranger' },
    exhausted: {
      description: 'No descriptor is left.',
      guard: 'hasNotWarned',
      actions: 'warnOnce',
    },
    gameOver: {
      description: 'With `--forever`: a player may have missed the end, or want a rematch.',
      actions: 'keepResult',
    },
    tick: {
      description: 'Forget the results whose grace time is over.',
      actions: 'forgetOldResults',
    },
    restored: { description: 'Every timer starts over.', actions: 'restartTimers' },
    matchEnded: [
      { description: 'One game was all.', guard: 'wasTheOneGame', target: '#lobby.Halted' },
      { description: 'Forget the match.', actions: 'forgetMatch' },
    ],
    switchboardStarted: {
      description: 'After a restore: a new switchboard holds no connection and no match.',
      actions: 'forgetAll',
    },
  },
  states: {
    Quiet: {
      description: 'Every connection has a seat.',
      always: { description: 'A first line is due.', guard: 'hasStrangers', target: 'Expecting' },
    },
    Expecting: {
      description: 'Some connections have yet to send a first line. Each has a timer.',
      always: [
        { description: 'None is left.', guard: 'hasNoStrangers', target: 'Quiet' },
        { description: 'A stranger gives way.', guard: 'isOverfull', actions: 'makeRoom' },
      ],
      on: {
        silent: turnAway('TIMEOUT', 'Its time is up.'),
      },
    },
  },
});

/**
 * The referee: it pairs players and starts a match for each pair. Its output is a failure or null.
 * Its services do nothing until they are provided: see {@link lobbyServices}.
 */
export const lobbyMachine = lobbySetup.createMachine({
  id: 'lobby',
  description: 'The referee. It takes connections, and starts a match for each pair of players.',
  meta: {
    sends: {
      turnAway: ['ERROR'],
      tellResult: [
        'RULES',
        'SEAT',
        'PLACED',
        'CLOCK',
        'NAME',
        'HIT',
        'MISS',
        'SUNK',
        'RESIGNED',
        'LATE',
        'GAME OVER',
        'REVEAL',
      ],
    },
  },
  context: ({ input }) => ({
    ...input,
    strangers: [],
    bookings: [],
    results: [],
    tick: 0,
    hasWarned: false,
    spectators: 0,
    lastMatch: 0,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Serving',
  states: {
    Serving: {
      description: 'The port and the switchboard run. Stopping the switchboard halts every match.',
      invoke: [
        { src: 'port', input: ({ context }) => context.at },
        {
          id: 'switchboard',
          src: 'switchboard',
          input: ({ context: { graceMs, rules, moveTimeMs, forever, firstGame } }) => ({
            graceMs,
            rules,
            moveTimeMs,
            forever,
            firstGame,
          }),
        },
      ],
      initial: 'OpeningPort',
      on: {
        halt: { description: 'Ctrl-C or a signal.', actions: 'reportShutdown', target: 'Halted' },
        portFailed: {
          description: 'It is busy or forbidden.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      states: {
        OpeningPort: {
          description: 'Waiting for the system to grant the port.',
          on: {
            portOpened: { description: 'It is open.', actions: 'reportListening', target: 'Open' },
          },
        },
        Open: open,
      },
    },
    Halted: { description: 'Every connection is closed.', type: 'final' },
    Failed: { description: 'The port could not be opened. The output says why.', type: 'final' },
  },
});
