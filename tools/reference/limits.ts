import { MACHINES } from '../../inspect/catalogue.js';
import { exportsOf, modulesIn } from '../sources.js';
import { blocks, code, codeList, duration, tableWithNotes } from './markdown.js';

/** A constant's meaning, and the delays in the diagrams that it sets, as `machine.delay`. */
type Limit = readonly [meaning: string, ...delays: string[]];

// The values are not written here: they are the exported constants of these names.
const LIMITS: Readonly<Record<string, Readonly<Record<string, Limit>>>> = {
  'Every game': {
    MAX_LINE_BYTES: ['The longest line. A longer one ends the connection.'],
    MAX_PADDING_BYTES: [
      'The most bytes of blank space (line ends, NULs and spaces) between two lines.',
    ],
    MAX_UNSENT_BYTES: [
      "A peer that leaves this much unread, beyond the system's buffers, is cut off.",
    ],
    KEEP_ALIVE_MS: [
      'After this much silence, TCP keep-alive checks on the peer. It gives up 10 s later.',
    ],
  },
  'The classic client': {
    FIRST_GAME_PORT: ['The lowest TCP port that may be announced.'],
    LAST_GAME_PORT: [
      'The highest TCP port that may be announced. An announcement outside this range is ignored.',
    ],
    LAN_PORT: ['The UDP port that `battleship lan` uses.'],
    LAN_LISTEN_MS: ['How long `lan` listens before each announcement.', 'classic.listenTime'],
    LISTEN_MS: [
      'How long a client listens before each announcement (`--listen`).',
      'classic.listenTime',
    ],
    CROSSING_MS: [
      'An announcement that is heard this soon after our own counts as a tie.',
      'classic.crossingTime',
    ],
    GATHER_MS: [
      'In a tie, how long our client collects announcements before it decides who connects.',
      'classic.gatherTime',
    ],
    YIELD_MS: [
      'In a tie, how much longer our client waits if the other client is the one to connect.',
      'classic.yieldTime',
    ],
    CONNECT_TIMEOUT_MS: [
      'How long connecting to an announcer may take. It is halved if another has announced too.',
      'classic.connectTimeout',
      'classic.halfConnectTimeout',
    ],
    AFTER_STRANGER_MS: [
      'Replaces `LISTEN_MS` once, after a connection that was not an opponent. A real opponent may have found our port closed in the meantime, so our client announces again soon.',
      'classic.listenTime',
    ],
    MAX_HEARD_HOSTS: [
      'How many of the clients whose announcements it has heard our client remembers.',
    ],
    JOIN_TIMEOUT_MS: ['How long `join` waits for the host.', 'classic.joinTimeout'],
    NEXT_GAME_PATIENCE_MS: [
      'How long `join` waits for the host between the games of a series.',
      'classic.joinTimeout',
    ],
    INTERVAL_MS: ['With `--games`, how long a result stays on the screen.', 'app.intervalTime'],
    REUNION_MS: [
      'With `--games` after a search, how long our client waits for the same opponent before it searches.',
      'app.reunionTime',
    ],
    RETRY_MS: [
      'The pause between attempts to join. An announcement that falls due while the client is connecting, or settling a tie, is also put off by this long.',
      'classic.retryTime',
    ],
    MESSAGE_PAUSE_MS: [
      'Until the peer has sent a line end, a silence of this length ends a message.',
      'link.messagePause',
    ],
    ANSWER_TIMEOUT_MS: [
      'How long an answer, or the rest of a message, may take (`--timeout`).',
      'classic.answerTimeout',
      'link.stallTimeout',
    ],
    FIRST_SHOT_NOTICE_MS: [
      'If no first shot has come in this time, Player 2 is told so, and keeps waiting.',
      'classic.firstShotNotice',
    ],
  },
  'The refereed client': {
    SEAT_TIMEOUT_MS: ['How long the first connection and its `SEAT` may take.', 'seat.patience'],
    RESUME_TIMEOUT_MS: ['How long the client tries to resume after a drop.', 'seat.patience'],
    RESUME_ATTEMPT_MS: [
      'How long one attempt to resume waits to connect, and then for `SEAT`.',
      'seat.attemptTime',
    ],
    RESUME_PAUSE_MS: ['The pause before each attempt to resume.', 'seat.pause'],
    REFEREE_TIMEOUT_MS: ['How long the referee may take to answer a shot.', 'client.answerTimeout'],
    PING_MS: ['How often the client sends `PING`.', 'seat.pingTime'],
    NEXT_LINE_MS: [
      'How long the client waits for a line that should follow at once, such as `REVEAL` after `GAME OVER`.',
      'client.nextLine',
      'member.nextLine',
    ],
    BROWSE_HINT_MS: [
      'With no referee found in this time, `play` says how to start one.',
      'finder.hintTime',
    ],
    BROWSE_GATHER_MS: [
      '`play` joins the first referee that it finds, unless it finds a second within this time.',
      'finder.gatherTime',
    ],
    MAX_REFEREES: ['The most referees that `play` lists.'],
    MAX_REFUSALS: ['How many legal moves the referee may refuse before the client gives up.'],
  },
  'The referee': {
    REFEREE_PORT: ['The TCP port that the referee listens on, unless another is given.'],
    STRANGER_TIMEOUT_MS: [
      'How long a new connection may take to send its first line.',
      'lobby.firstLineTime',
    ],
    GRACE_MS: [
      'How long a seat is held for a player whose connection dropped (`--grace`). An offer of a rematch, and a place in the lounge, are held for the same time. The result of a game and its offer of a rematch may be kept up to a tenth longer.',
      'match.rematchTime',
      'absence.grace',
      'lobby.tickTime',
      'lounge.grace',
    ],
    SILENCE_MS: [
      'With the heartbeat on, either side treats this long without a line as a dropped connection.',
      'match.silence',
      'seat.silence',
      'lounge.silence',
    ],
    MAX_RESULTS: [
      'With `--forever`, the most finished games whose results are kept for the grace time.',
    ],
    MAX_ROOM_CHARACTERS: ['The longest name of a room.'],
    MAX_NAME_CHARACTERS: ["The longest `NAME`. A peer's name for a ship is cut to this too."],
    MAX_CHAT_CHARACTERS: ['The longest `SAY`.'],
    MAX_REMARKS: [
      'The most `NAME` and `SAY` lines from one player in `STRIKE_WINDOW_MS`. More get `TOO_FAST`.',
    ],
    MAX_STRIKES: [
      'The most refused lines from one player in `STRIKE_WINDOW_MS`. One more gets `FLOOD`.',
    ],
    STRIKE_WINDOW_MS: [
      'The period over which those lines are counted.',
      'match.strikeWindow',
      'lounge.window',
    ],
    MAX_SPECTATORS: ['The most spectators of one match.'],
    MAX_AUDIENCE: ['The most spectators of all matches together.'],
    MAX_SPECTATOR_LINES: [
      'The most lines that a spectator may send. Each is refused, and one more gets `FLOOD`.',
    ],
    MAX_MATCHES: ['The most matches at once, with `--forever`.'],
    MAX_CONNECTIONS: [
      'The most connections, not counting spectators. When there are more, the one that has been silent longest is turned away.',
    ],
  },
  'The lounge': {
    MAX_PEOPLE: [
      'The most people at once, counting those who are away. One more gets `LOUNGE_FULL`.',
    ],
    MAX_STANDINGS: [
      'The most rows in the standings. When there are more, the row of the earliest visitor who has gone is forgotten.',
    ],
    MAX_LOUNGE_LINES: [
      'The most lines from one person in `STRIKE_WINDOW_MS`. `PING`, `PAUSE` and `LEAVE` are not counted. Further lines get `TOO_FAST`, and more than `MAX_STRIKES` get `FLOOD`.',
    ],
    MAX_RETOLD_LINES: ['The most lines that our client keeps of a game whose end it missed.'],
    MAX_KEPT_CHAT: ['How many of the latest chat messages a newcomer is told.'],
    MAX_CLOCK_SECONDS: ['The longest clock that a challenge may ask for. The shortest is 1 s.'],
    ARRIVAL_MS: [
      "How long a seat waits for its player after `PLAY`, unless the game's clock is shorter.",
      'absence.grace',
    ],
  },
  'Against the computer': {
    LESSON_MS: [
      'How long the question after a game waits for what `adaptive` has learned.',
      'app.lessonTime',
    ],
  },
  'Finding and hosting a lounge': {
    LOUNGE_SEARCH_MS: [
      'If `battleship lounge` finds no lounge in this time, it opens one.',
      'app.searchTime',
    ],
    LOUNGE_GATHER_MS: [
      'How long it then listens for other lounges that were opened at the same moment.',
      'app.gatherTime',
    ],
    CATCH_UP_MS: [
      'How long a line that was typed ahead waits for the lounge to start a game, or to learn of its end.',
      'app.catchUpTime',
      'input.pauseTime',
    ],
    MOST_SOLOS: ['The most unfinished games against the computer that can wait in the lounge.'],
    REPLY_MS: [
      'During a game, how long the answer to a lounge command stays on the screen.',
      'app.replyTime',
    ],
    REACTION_MS: [
      "When the selected entry disappears from the lounge's list, Enter does nothing for this long.",
      'loungeInput.reactionTime',
    ],
    LETTER_MS: [
      'After a game, how long a letter waits before it counts as a command key. If another letter follows within this time, the player is taken to be typing a chat message.',
      'input.letterTime',
    ],
    LINGER_MS: [
      'How long a referee that a player started keeps running once everyone has left.',
      'caretaker.lingerTime',
    ],
    GOODBYE_MS: [
      "When the host leaves, how long that referee waits for the host's own connections to close.",
      'caretaker.goodbyeTime',
    ],
  },
  'Guests over SSH': {
    SSH_PORT: [
      'The port that is used, if it is free, when a host turns SSH on from inside the lounge.',
    ],
    MAX_GUESTS: ['The most guests at once. One more is told that there is no room.'],
    MAX_VISITS_FROM_ADDRESS: [
      'The most arrivals from one address in `VISIT_WINDOW_MS`. Arrivals are limited because every other guest is told of each one.',
    ],
    VISIT_WINDOW_MS: ['The period over which arrivals are counted.', 'door.visitWindow'],
    MAX_HANDSHAKES: [
      'The most connections that may be logging in at once. When there are more, the oldest from the busiest address is closed.',
    ],
    HANDSHAKE_MS: [
      'How long a connection may take to log in and ask for a shell.',
      'guest.handshakeTime',
    ],
    IDLE_MS: ['A guest who types nothing for this long is sent away.', 'guest.idleTime'],
    FAREWELL_MS: [
      'At the end of a visit, how long the application may take to stop, and then the client to close.',
      'guest.farewellTime',
    ],
    WRONG_PASSWORD_MS: ['The delay before a wrong password is answered.', 'guest.penaltyTime'],
    PASSWORD_FILE_MS: [
      'How often a password file that cannot be used is read again.',
      'door.rereadTime',
    ],
    MAX_GUESSES_IN_CONNECTION: ['A connection is closed after this many wrong passwords.'],
    MAX_GUESSES_FROM_ADDRESS: [
      'After this many wrong passwords, an address cannot log in until `GUESS_WINDOW_MS` is over.',
    ],
    MAX_GUESSES: ['After this many from all addresses together, nobody can log in until then.'],
    GUESS_WINDOW_MS: [
      'The period over which wrong passwords are counted. It starts with the first of them.',
      'door.guessWindow',
    ],
    MAX_COLUMNS: ['A wider terminal is treated as this wide.'],
    MAX_ROWS: ['A taller terminal is treated as this tall.'],
    MAX_RECEIVED_BYTES: [
      'A connection that sends more bytes, of any kind, in `RECEIVE_WINDOW_MS` is cut off.',
    ],
    MAX_PASTED_BYTES: [
      'An extra allowance for long pastes. Only the start of such a paste is used, and up to this much of the rest does not count towards `MAX_RECEIVED_BYTES`.',
    ],
    RECEIVE_WINDOW_MS: ['The period over which received bytes are counted.', 'guest.receiveWindow'],
    MAX_WAITING_BYTES: ['A guest with more input waiting for the application is sent away.'],
    LEAST_PACKET_BYTES: [
      'A client that takes only smaller packets is cut off, because a screen would need thousands.',
    ],
    MAX_UNREAD_BYTES: [
      "A guest that leaves this much unread, beyond their client's and the system's buffers, is cut off.",
    ],
    PROCESSOR_PERCENT: [
      "The share of one core for a guest's keys, screens and computer opponent. More work has to wait.",
    ],
    BURST_MS: ['How much unused processor time a guest can save up.'],
    MAX_CODES: [
      'The most codes for [coming back](ssh.md#coming-back) that are kept. When there are more, the code of the guest who left longest ago is forgotten.',
    ],
  },
};

/** Delays that no constant sets. */
const OTHER_DELAYS = ['match.moveTime', 'match.second', 'review.atOnce', 'arrange.atOnce'];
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
      tableWithNotes(
        ['Constant', 'Value', 'Meaning', 'Delay in the diagrams'],
        Object.entries(group).map(([name, [meaning, ...delays]]) => [
          code(name),
          valueText(name, Number(constants.get(name))),
          meaning,
          codeList(delays),
        ]),
        2,
      ),
    ),
  ]);
  return new Map(sections);
}
