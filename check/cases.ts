import { required } from '../game/result.js';
import { PLANS, type Plan } from './plans.js';

interface CaseText {
  readonly title: string;
  readonly rule: string;
  /** The usual cause of a failure. */
  readonly hint: string;
  readonly plan: Plan;
  /** The specification leaves this open, so the worst verdict is a note. */
  readonly isOpen?: true;
}

// The order gives the numbers, which people keep in scripts: add new cases at the end.
const TABLE = {
  silence: {
    title: 'Stays silent for the whole first window',
    rule: 'A client that has just started only listens, until its window is over.',
    hint: 'Listen first, and check the unit of the timeout. If the window is short on purpose, say so with --listen.',
    plan: PLANS.hearOnce,
  },
  announces: {
    title: 'Announces itself when the window ends',
    rule: 'After a window in which it heard nobody, a client broadcasts an announcement.',
    hint: 'Allow broadcasts on the socket (SO_BROADCAST), and send to the address and port in the arguments. Give a longer window with --listen.',
    plan: PLANS.hearOnce,
  },
  announcementForm: {
    title: 'Writes the announcement as NEW PLAYER:<port>',
    rule: 'The datagram is `NEW PLAYER`, a colon and a port in decimal digits.',
    hint: 'Use capitals, one space between the words and none around the colon.',
    plan: PLANS.hearOnce,
  },
  portRange: {
    title: 'Announces a port from 5000 to 6000',
    rule: 'The TCP port of a game is no lower than 5000 and no higher than 6000.',
    hint: 'Binding port 0 lets the system choose, and it chooses outside this range.',
    plan: PLANS.hearOnce,
  },
  portRandom: {
    title: 'Draws its port at random',
    rule: 'The TCP port is a random one, so it varies from run to run.',
    hint: 'The port is a constant, or the random generator is never seeded.',
    plan: PLANS.hearOnce,
  },
  announcesAgain: {
    title: 'Announces again after another window',
    rule: 'While nobody answers, a client alternates a whole window of listening with one announcement.',
    hint: 'Put listening and announcing in one loop, and give accept() a timeout. Ignore your own announcement.',
    plan: PLANS.hearTwice,
  },
  accepts: {
    title: 'Accepts a connection on the announced port',
    rule: 'The port in an announcement is open to whoever heard it.',
    hint: 'Listen on every address before you announce, and do not answer your own announcement: a broadcast comes back to its sender.',
    plan: PLANS.hostedGame,
  },
  joins: {
    title: 'Answers an announcement',
    rule: 'A client that hears an announcement connects to the address that it came from, on the port that it names.',
    hint: "Bind the UDP port on every address (0.0.0.0), and connect to the datagram's sender.",
    plan: PLANS.opening,
  },
  joinsLate: {
    title: 'Still listens after it has announced',
    rule: 'A client whose announcement goes unanswered is ready to answer that of another.',
    hint: 'A blocking accept() keeps the client from reading its UDP socket.',
    plan: PLANS.inviteLate,
  },
  firesFirst: {
    title: 'Fires first as Player 1',
    rule: 'The client that announced is Player 1, and the first shot is its own.',
    hint: 'The side that accepts the connection starts. Check too that the client does not connect to itself.',
    plan: PLANS.hostedGame,
  },
  waitsFirst: {
    title: 'Waits for the first shot as Player 2',
    rule: 'The client that connected is Player 2, and fires only after it has been fired at.',
    hint: 'The roles are swapped: the side that connects goes second.',
    plan: PLANS.temptAfterMiss,
  },
  answers: {
    title: 'Answers every shot, once',
    rule: 'Each `FIRE` gets one answer, without any input from the player.',
    hint: 'Flush after each write. Send one answer only: SUNK replaces HIT.',
    plan: PLANS.checkerWins,
  },
  takesTurn: {
    title: 'Fires when its turn comes',
    rule: 'Once a client has answered a shot, it needs only a cell from its player to fire back.',
    hint: 'Flush after each write. If the client wants a cell typed in another way, describe that with --input.',
    plan: PLANS.hostedGame,
  },
  keepsTurn: {
    title: 'Never fires out of turn',
    rule: 'Turns alternate: between two shots of one side comes one of the other.',
    hint: "A line typed during the opponent's turn must wait, or be thrown away.",
    plan: PLANS.temptAfterMiss,
  },
  noExtraShot: {
    title: 'Neither takes nor grants a shot for a hit',
    rule: 'The turn passes after a hit, just as it does after a miss.',
    hint: 'Some house rules let a hit fire again. This protocol does not.',
    plan: PLANS.temptAfterHit,
  },
  fireForm: {
    title: 'Writes FIRE:<cell>',
    rule: 'A shot is `FIRE`, a colon, the capital letter of a row and the number of a column.',
    hint: 'Build the message from the parsed row and column, with nothing between them.',
    plan: PLANS.opening,
  },
  missHitForm: {
    title: 'Writes MISS:<cell> and HIT:<cell>',
    rule: 'A shot that sinks nothing is answered with `MISS` or `HIT`, a colon and the cell.',
    hint: 'Use capitals and no spaces, and add nothing after the cell.',
    plan: PLANS.checkerWins,
  },
  sunkForm: {
    title: 'Writes SUNK:<cell>:<ship>',
    rule: "A sinking is `SUNK`, the cell and the ship's name, joined by colons.",
    hint: 'The second colon and the name are easy to forget.',
    plan: PLANS.checkerWins,
  },
  gameOverForm: {
    title: 'Writes GAME OVER:<cell>:<ship>',
    rule: "The last sinking is `GAME OVER`, the cell and the ship's name, joined by colons.",
    hint: 'GAME OVER has a space in it, and the same two fields as SUNK.',
    plan: PLANS.checkerWins,
  },
  onlyMessages: {
    title: 'Sends nothing but the five messages',
    rule: 'The connection carries shots and their answers, and no greeting, error or other text.',
    hint: 'Text meant for the player went to the socket, or a buffer was sent beyond the end of its message. No opponent answers a greeting.',
    plan: PLANS.checkerWins,
  },
  echo: {
    title: 'Answers about the cell that was fired at',
    rule: 'An answer repeats the cell of the shot.',
    hint: 'Rows and columns are swapped, or a column counted from 0 was written back as it is.',
    plan: PLANS.checkerWins,
  },
  columnTen: {
    title: 'Reads and writes column 10',
    rule: 'Columns run from 1 to 10, so a cell may have two digits.',
    hint: 'The column is taken to be one character, which turns A10 into A1.',
    plan: PLANS.columnTen,
  },
  typedCell: {
    title: 'Fires at the cell that was typed',
    rule: 'The letter is the row and the number is the column, counted from 1. A client that chooses its own shots is judged by case 39.',
    hint: 'The client sends an index that is counted from 0, or rows and columns are swapped. If the client counts from 0 at its prompt, use --input.',
    plan: PLANS.opening,
  },
  onGrid: {
    title: 'Never fires off the grid',
    rule: 'A cell outside A1 to J10, or text that is no cell, is refused before anything is sent, and the game goes on.',
    hint: 'Check both ends of both ranges, catch what does not parse, and ask again.',
    plan: PLANS.offGridInput,
  },
  sunkDue: {
    title: 'Says SUNK exactly when a ship sinks',
    rule: 'The hit on the last unhurt cell of a ship is answered `SUNK`, and no other is.',
    hint: 'Record the hit first, and then ask whether that ship has a cell left.',
    plan: PLANS.checkerWins,
  },
  gameOverDue: {
    title: 'Says GAME OVER when its last ship sinks',
    rule: 'The last sinking is answered `GAME OVER`, at once and in place of `SUNK`.',
    hint: 'Look for the end of the game before you choose the answer.',
    plan: PLANS.checkerWins,
  },
  fiveShips: {
    title: 'Has five ships in a legal fleet',
    rule: 'A side has five ships, no two of which share a cell, and plays until all five are sunk.',
    hint: 'Test every cell of a new ship against the edge and the other ships, and count the sinkings to five.',
    plan: PLANS.checkerWins,
  },
  fleetRandom: {
    title: 'Places another fleet on each run',
    rule: 'Ships are placed at random.',
    hint: 'The fleet is written into the program, or the random generator is never seeded.',
    plan: PLANS.checkerWins,
  },
  exitAfterWin: {
    title: 'Exits cleanly after winning',
    rule: 'A client that receives `GAME OVER` ends by itself, with exit code 0.',
    hint: 'An open socket, or a thread that still reads the keyboard, keeps the program alive.',
    plan: PLANS.clientWins,
  },
  exitAfterLoss: {
    title: 'Exits cleanly after losing',
    rule: 'A client that sends `GAME OVER` ends by itself, with exit code 0.',
    hint: 'Leave the game loop after sending GAME OVER, and close every socket.',
    plan: PLANS.checkerWins,
  },
  sharesPort: {
    title: 'Shares its UDP port',
    rule: 'Two programs on one machine can both hear the port only if both agree to share it.',
    hint: 'Set SO_REUSEADDR before bind(). Until then, the checker can hear this client only with --sandbox.',
    plan: PLANS.greeting,
    isOpen: true,
  },
  lineEnds: {
    title: 'Ends its messages with a line end',
    rule: 'Most clients end each TCP message with LF or CRLF, and wait for one.',
    hint: 'An opponent that reads lines will wait for ever. Send LF, and accept messages with or without it.',
    plan: PLANS.opening,
    isOpen: true,
  },
  usualFleet: {
    title: 'Plays with the usual fleet',
    rule: 'Most clients lay Aircraft Carrier (5), Battleship (4), Cruiser (3), Submarine (3) and Patrol Boat (2) along rows and columns.',
    hint: "Other ships are allowed, though they may puzzle an opponent. Treat the opponent's names as plain text.",
    plan: PLANS.checkerWins,
    isOpen: true,
  },
  strayDatagrams: {
    title: 'Ignores stray datagrams and sends none',
    rule: 'Anyone may send to the UDP port, and some clients crash on what they do not expect.',
    hint: 'Skip a datagram that does not parse, and broadcast only the announcement.',
    plan: PLANS.strayDatagrams,
    isOpen: true,
  },
  repeatedShot: {
    title: 'Takes a repeated shot in its stride',
    rule: 'Most clients answer a second shot at a cell with `MISS` for water and `HIT` for a ship.',
    hint: 'Count the cells that are hit, not the hits, so that a repeat cannot sink a ship.',
    plan: PLANS.repeatedShot,
    isOpen: true,
  },
  destination: {
    title: 'Uses the address and the port that it was given',
    rule: 'A client listens on the UDP port in its arguments, and announces to that port at the address in its arguments.',
    hint: 'Take both from the command line. An address or a port that is written into the program works only on your own network.',
    plan: PLANS.hearOnce,
  },
  showsGrids: {
    title: 'Shows two grids each turn',
    rule: "The player sees both grids, their own and the opponent's, at every turn.",
    hint: 'Draw both grids before each shot is asked for.',
    plan: PLANS.watched,
  },
  narrates: {
    title: 'Says what happened',
    rule: 'At every turn, a line tells the player what just happened.',
    hint: 'Print a line for each answer: a miss, a hit or a sinking.',
    plan: PLANS.watched,
  },
  obeys: {
    title: 'Fires where it is told',
    rule: 'The player chooses each shot, by typing its cell.',
    hint: 'Read the cell from standard input. If the client wants it typed in another way, describe that with --input.',
    plan: PLANS.opening,
  },
  longShips: {
    title: 'Has ships that can be hit and still float',
    rule: 'A fleet is not five single cells: some shot is answered `HIT`.',
    hint: 'Give each ship its length, and keep a list of its cells.',
    plan: PLANS.checkerWins,
  },
  onlyCells: {
    title: 'Asks for nothing but cells',
    rule: 'The only input that a player must give is the cell to fire at. Asking for more is a note, unless the check is strict.',
    hint: 'Start to listen at once, with no name and no key to press.',
    plan: PLANS.noStartInput,
  },
} as const satisfies Record<string, CaseText>;

export type CaseName = keyof typeof TABLE;

export interface Case extends CaseText {
  readonly id: number;
  readonly name: CaseName;
}

export const CASES: readonly Case[] = (Object.keys(TABLE) as CaseName[]).map((name, index) => ({
  id: index + 1,
  name,
  ...TABLE[name],
}));

export function caseNamed(name: CaseName): Case {
  return required(CASES.find((known) => known.name === name));
}
