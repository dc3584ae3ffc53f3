import { MACHINES } from '../../inspect/catalogue.js';
import { exportsOf, modulesIn } from '../sources.js';
import { blocks, code, codeList, duration, table } from './markdown.js';

/** A constant's meaning, and the delays in the diagrams that it sets, as `machine.delay`. */
type Limit = readonly [meaning: string, ...delays: string[]];

// The values are not written here: they are the exported constants of these names.
const LIMITS: Readonly<Record<string, Readonly<Record<string, Limit>>>> = {
  'Every game': {
    MAX_LINE_BYTES: ['The longest line. A longer one ends the connection.'],
    MAX_PADDING_BYTES: ['The most line ends, NULs and spaces between two lines.'],
    MAX_UNSENT_BYTES: [
      "A peer that leaves this much unread, beyond the system's buffers, is cut off.",
    ],
    KEEP_ALIVE_MS: [
      'After this much silence, TCP keep-alive asks whether the peer is still there, and gives up 10 s later.',
    ],
  },
  'The classic client': {
    FIRST_GAME_PORT: ['The lowest TCP port that may be announced.'],
    LAST_GAME_PORT: ['The highest. An announcement of any other port is ignored.'],
    LAN_PORT: ['The UDP port of `lan`.'],
    LAN_LISTEN_MS: ['How long `lan` listens before each announcement.', 'classic.listenTime'],
    LISTEN_MS: [
      'How long a client listens before each announcement (`--listen`).',
      'classic.listenTime',
    ],
    CROSSING_MS: [
      'An announcement heard this soon after our own may have crossed it.',
      'classic.crossingTime',
    ],
    GATHER_MS: [
      'How long crossed announcements are collected before they are ranked.',
      'classic.gatherTime',
    ],
    YIELD_MS: ['How long a client then leaves the connecting to the other.', 'classic.yieldTime'],
    CONNECT_TIMEOUT_MS: [
      'How long connecting to an announcer may take; half of it if another is waiting.',
      'classic.connectTimeout',
      'classic.halfConnectTimeout',
    ],
    AFTER_STRANGER_MS: [
      'The same after a connection that was no opponent, while which one may have found our port closed.',
      'classic.listenTime',
    ],
    MAX_HEARD_HOSTS: ['The most announcers that are remembered.'],
    JOIN_TIMEOUT_MS: ['How long `join` waits for the host.', 'classic.joinTimeout'],
    NEXT_GAME_PATIENCE_MS: ['The same, between the games of a series.', 'classic.joinTimeout'],
    INTERVAL_MS: ['With `--games`, how long a result stays on the screen.', 'app.intervalTime'],
    REUNION_MS: [
      'In a series by broadcast, how long the last opponent is awaited before a new search.',
      'app.reunionTime',
    ],
    RETRY_MS: [
      'The pause between attempts to join, and before an announcement that was put off.',
      'classic.retryTime',
    ],
    MESSAGE_PAUSE_MS: [
      'The silence that ends a message, until the peer has used a line end.',
      'link.messagePause',
    ],
    ANSWER_TIMEOUT_MS: [
      'How long an answer, or the rest of a message, may take (`--timeout`).',
      'classic.answerTimeout',
      'link.stallTimeout',
    ],
    FIRST_SHOT_NOTICE_MS: [
      'Player 2 is then told that no first shot has come, and waits on.',
      'classic.firstShotNotice',
    ],
  },
  'The refereed client': {
    SEAT_TIMEOUT_MS: ['How long the first connection and its `SEAT` may take.', 'seat.patience'],
    RESUME_TIMEOUT_MS: ['How long the client tries to resume after a drop.', 'seat.patience'],
    RESUME_ATTEMPT_MS: [
      'How long one attempt waits to connect, and then for `SEAT`.',
      'seat.attemptTime',
    ],
    RESUME_PAUSE_MS: ['The pause before each attempt.', 'seat.pause'],
    REFEREE_TIMEOUT_MS: ['How long the referee may take over a shot.', 'client.answerTimeout'],
    PING_MS: ['How often it sends `PING`.', 'seat.pingTime'],
    NEXT_LINE_MS: [
      'How long a line is awaited that comes at once or not at all, such as `REVEAL` after `GAME OVER`.',
      'client.nextLine',
      'member.nextLine',
    ],
    BROWSE_HINT_MS: [
      'With no referee found in this time, `play` says how to start one.',
      'finder.hintTime',
    ],
    BROWSE_GATHER_MS: [
      'It joins the first referee unless it finds a second this soon.',
      'finder.gatherTime',
    ],
    MAX_REFEREES: ['The most referees that it lists.'],
    MAX_REFUSALS: ['How many legal moves the referee may refuse before the client gives up.'],
  },
  'The referee': {
    REFEREE_PORT: ['The TCP port that it listens on, unless another is given.'],
    STRANGER_TIMEOUT_MS: [
      'How long a connection may take over its first line.',
      'lobby.firstLineTime',
    ],
    GRACE_MS: [
      'How long a seat is held for a player who dropped (`--grace`), or for a rematch, and how long a place is held in the lounge. A result and its offer are kept up to a tenth longer.',
      'match.rematchTime',
      'absence.grace',
      'lobby.tickTime',
      'lounge.grace',
    ],
    SILENCE_MS: [
      'With the heartbeat, either side takes this long without a line for a drop.',
      'match.silence',
      'seat.silence',
      'lounge.silence',
    ],
    MAX_RESULTS: ['The most ended games that are kept for the grace time, with `--forever`.'],
    MAX_ROOM_CHARACTERS: ['The longest name of a room.'],
    MAX_NAME_CHARACTERS: ["The longest `NAME`. A peer's name for a ship is cut to this too."],
    MAX_CHAT_CHARACTERS: ['The longest `SAY`.'],
    MAX_REMARKS: ['The most `NAME`s and `SAY`s from one seat in one window. More are `TOO_FAST`.'],
    MAX_STRIKES: ['The most refused lines from one seat in one window. One more is a `FLOOD`.'],
    STRIKE_WINDOW_MS: ['The length of that window.', 'match.strikeWindow', 'lounge.window'],
    MAX_SPECTATORS: ['The most spectators of one match.'],
    MAX_AUDIENCE: ['The most spectators of all matches together.'],
    MAX_SPECTATOR_LINES: [
      'The most lines from a spectator. Each is refused, and one more is a `FLOOD`.',
    ],
    MAX_MATCHES: ['The most matches at once, with `--forever`.'],
    MAX_CONNECTIONS: [
      'The most connections, apart from spectators. Past it, the one that has been silent longest is turned away.',
    ],
  },
  'The lounge': {
    MAX_PEOPLE: [
      'The most people at once, counting those who are away. One more gets `LOUNGE_FULL`.',
    ],
    MAX_STANDINGS: [
      'The most rows of the standings. Past it, the row of the earliest visitor who has gone is forgotten.',
    ],
    MAX_LOUNGE_LINES: [
      'The most lines from one person in `STRIKE_WINDOW_MS`, apart from `PING`, `PAUSE` and `LEAVE`. More are `TOO_FAST`, and more than `MAX_STRIKES` are a `FLOOD`.',
    ],
    MAX_RETOLD_LINES: ['The most lines that our client keeps of a game that it has `MISSED`.'],
    MAX_KEPT_CHAT: ['How many of the latest chat messages a newcomer is told.'],
    MAX_CLOCK_SECONDS: ['The longest clock that a challenge may ask for. The shortest is 1 s.'],
    ARRIVAL_MS: [
      "How long the seat of a `PLAY` waits for its player, unless the game's clock is shorter.",
      'absence.grace',
    ],
  },
  'Finding and hosting a lounge': {
    LOUNGE_SEARCH_MS: ['With no lounge found in this time, `lounge` opens one.', 'app.searchTime'],
    LOUNGE_GATHER_MS: [
      'How long it then listens for others that were opened at the same moment.',
      'app.gatherTime',
    ],
    CATCH_UP_MS: [
      "How long a typed line waits for the lounge to start a game, or to hear of the last one's end.",
      'app.catchUpTime',
      'input.pauseTime',
    ],
    MOST_SOLOS: ['So many unfinished games against the computer can wait in the lounge.'],
    REPLY_MS: ['In a game, the answer to a command is on show for this long.', 'app.replyTime'],
    REACTION_MS: [
      'When the selected entry of the lounge goes, Enter chooses nothing for this long.',
      'loungeInput.reactionTime',
    ],
    LETTER_MS: [
      'After a game, a letter is a key unless another follows it this soon.',
      'input.letterTime',
    ],
    LINGER_MS: [
      'How long a referee that a player has started stays once it is empty.',
      'caretaker.lingerTime',
    ],
    GOODBYE_MS: [
      "How long it waits for a leaving host's own connections to close.",
      'caretaker.goodbyeTime',
    ],
  },
  'Guests over SSH': {
    SSH_PORT: ['The port that a host who asks in the lounge gets, if it is free.'],
    MAX_GUESTS: ['The most guests at once. One more is told that there is no room.'],
    MAX_VISITS_FROM_ADDRESS: [
      'The most guests who come in from one address in a window. Every other guest is told of each.',
    ],
    VISIT_WINDOW_MS: ['The length of that window.', 'door.visitWindow'],
    MAX_HANDSHAKES: [
      'The most connections that are logging in. Past it, the oldest from the busiest address is closed.',
    ],
    HANDSHAKE_MS: [
      'How long a connection may take to log in and ask for a shell.',
      'guest.handshakeTime',
    ],
    IDLE_MS: ['A guest who types nothing for this long is sent away.', 'guest.idleTime'],
    FAREWELL_MS: [
      'How long the application may take to stop, and then the client to close.',
      'guest.farewellTime',
    ],
    WRONG_PASSWORD_MS: ['A wrong password is answered this late.', 'guest.penaltyTime'],
    PASSWORD_FILE_MS: [
      'A password file that cannot be used is read this often.',
      'door.rereadTime',
    ],
    MAX_GUESSES_IN_CONNECTION: ['A connection is closed after so many wrong passwords.'],
    MAX_GUESSES_FROM_ADDRESS: ['After so many, an address cannot log in until the window is over.'],
    MAX_GUESSES: ['After so many from all addresses together, nobody can.'],
    GUESS_WINDOW_MS: [
      'The length of that window, from its first wrong password.',
      'door.guessWindow',
    ],
    MAX_COLUMNS: ['A wider window is taken to be this wide.'],
    MAX_ROWS: ['A taller window is taken to be this tall.'],
    MAX_RECEIVED_BYTES: ['A connection that sends more in one window, of any kind, is cut.'],
    MAX_PASTED_BYTES: ['The unused rest of long pastes may add this much to that.'],
    RECEIVE_WINDOW_MS: ['The length of that window.', 'guest.receiveWindow'],
    MAX_WAITING_BYTES: ['A guest with more input waiting for the application is sent away.'],
    LEAST_PACKET_BYTES: [
      'A client that takes only smaller packets is cut off, because a screen would need thousands.',
    ],
    MAX_UNREAD_BYTES: [
      "A guest that leaves this much unread, beyond their client's and the system's buffers, is cut off.",
    ],
    PROCESSOR_PERCENT: [
      "The share of one core that a guest's keys, screens and computer may use. More work waits.",
    ],
    BURST_MS: ['How much of that time a guest can save up.'],
    MAX_CODES: [
      'The most ways back that are kept. That of the guest who left longest ago is forgotten.',
    ],
  },
};

/** Delays that no constant sets. */
const OTHER_DELAYS = ['match.moveTime', 'match.second', 'review.atOnce'];
const NOT_LIMITS = ['GAME_PORTS', 'TRACE_VERSION', 'RECORD_VERSION'];

function valueText(name: string, value: number): string {
  if (name.endsWith('_MS')) return duration(value);
  return name.endsWith('_PORT') ? String(value) : value.toLocaleString('en-US');
}

function expectSame(kind: string, inCode: readonly string[], inTable: readonly string[]): void {
  const missing = inCode.filter((name) => !inTable.includes(name));
  const stale = inTable.filter((name) => !inCode.includes(name));
  const faults = [
    ...missing.map((name) => `add the ${kind} ${name}`),
    ...stale.map((name) => `remove the ${kind} ${name}`),
  ];
  if (faults.length > 0) throw new Error(`In tools/reference/limits.ts, ${faults.join(', ')}.`);
}

/**
 * Every number that the machines, the protocol or the sockets export, and every named delay: a
 * table for each group, by its heading.
 */
export async function limitTables(): Promise<Map<string, string>> {
  const modules = [...modulesIn('machines'), ...modulesIn('protocol'), 'io/network/node.ts'];
  const constants = new Map(
    (await exportsOf(modules)).filter(
      ([name, value]) => typeof value === 'number' && !NOT_LIMITS.includes(name),
    ),
  );
  const rows = Object.values(LIMITS).flatMap((group) => Object.entries(group));
  expectSame(
    'constant',
    [...constants.keys()],
    rows.map(([name]) => name),
  );
  expectSame(
    'delay',
    MACHINES.flatMap(({ id, implementations }) =>
      Object.keys(implementations.delays).map((delay) => `${id}.${delay}`),
    ),
    [...OTHER_DELAYS, ...rows.flatMap(([, [, ...delays]]) => delays)],
  );

  const sections = Object.entries(LIMITS).map(([heading, group]): [string, string] => [
    heading,
    blocks(
      `### ${heading}`,
      table(
        ['Constant', 'Value', 'Meaning', 'Delay in the diagrams'],
        Object.entries(group).map(([name, [meaning, ...delays]]) => [
          code(name),
          valueText(name, Number(constants.get(name))),
          meaning,
          codeList(delays),
        ]),
      ),
    ),
  ]);
  return new Map(sections);
}
