import { parseCell, type Cell } from '../game/cell.js';
import { randomBelow, type Random } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import type { Shot } from '../game/shot.js';
import type { Bytes } from './lines.js';
import { parserFor, type MessageSpec } from './message-spec.js';
import { readShipName } from './ship-names.js';

export const FIRST_GAME_PORT = 5000;
export const LAST_GAME_PORT = 6000;
export const GAME_PORTS = LAST_GAME_PORT - FIRST_GAME_PORT + 1;

export function randomGamePort(random: Random): number {
  return FIRST_GAME_PORT + randomBelow(GAME_PORTS, random);
}

/** The port to try after a busy one, round the end of the range. */
export function nextGamePort(port: number): number {
  return FIRST_GAME_PORT + ((port - FIRST_GAME_PORT + 1) % GAME_PORTS);
}

/** The classic game's one datagram. */
export interface Announcement {
  readonly type: 'NEW PLAYER';
  readonly port: number;
}

/** An answer to `FIRE`. */
export type Answer =
  | { readonly type: 'MISS'; readonly cell: Cell }
  | { readonly type: 'HIT'; readonly cell: Cell }
  | { readonly type: 'SUNK'; readonly cell: Cell; readonly ship?: string }
  | { readonly type: 'GAME OVER'; readonly cell: Cell; readonly ship?: string };

/** A TCP message of the classic game. */
export type ClassicMessage = { readonly type: 'FIRE'; readonly cell: Cell } | Answer;

const CELL_AND_REST = /^([a-z][ \t]*\d+)[ \t]*(.*)$/is;

function readFields(type: ClassicMessage['type'], fields: Bytes): ClassicMessage | undefined {
  const [, cellText = '', rest = ''] = CELL_AND_REST.exec(fields) ?? [];
  const cell = parseCell(cellText, CLASSIC.size);
  if (!cell.ok) return undefined;
  if (type !== 'SUNK' && type !== 'GAME OVER') return rest ? undefined : { type, cell: cell.value };
  const ship = readShipName(rest.replace(/^:/, ''));
  return ship ? { type, cell: cell.value, ship } : { type, cell: cell.value };
}

function tcpMessage(
  keyword: ClassicMessage['type'],
  grammar: string,
  example: string,
  meaning: string,
): MessageSpec<ClassicMessage> {
  const direction = keyword === 'FIRE' ? 'shooter → target' : 'target → shooter';
  const read = (fields: Bytes): ClassicMessage | undefined => readFields(keyword, fields);
  return { keyword, channel: 'TCP', direction, grammar, example, meaning, read };
}

export function isGamePort(port: number): boolean {
  return port >= FIRST_GAME_PORT && port <= LAST_GAME_PORT;
}

export const ANNOUNCEMENT: MessageSpec<Announcement> = {
  keyword: 'NEW PLAYER',
  channel: 'UDP broadcast',
  direction: 'searcher → everyone',
  grammar: 'NEW PLAYER:<port>',
  example: 'NEW PLAYER:5001',
  meaning: `The sender waits for an opponent on this TCP port, a random one from ${FIRST_GAME_PORT} to ${LAST_GAME_PORT}.`,
  read: (fields) => {
    const port = /^\d+$/.test(fields) ? Number(fields) : 0;
    return isGamePort(port) ? { type: 'NEW PLAYER', port } : undefined;
  },
};

export const CLASSIC_MESSAGES: readonly MessageSpec<ClassicMessage>[] = [
  tcpMessage('FIRE', 'FIRE:<cell>', 'FIRE:A3', 'The sender shoots at this cell.'),
  tcpMessage('MISS', 'MISS:<cell>', 'MISS:A3', 'The shot fell in the water.'),
  tcpMessage('HIT', 'HIT:<cell>', 'HIT:A3', 'The shot struck a ship, which is still afloat.'),
  tcpMessage(
    'SUNK',
    'SUNK:<cell>:<ship>',
    'SUNK:A3:Battleship',
    'The shot struck the last unhurt cell of this ship.',
  ),
  tcpMessage(
    'GAME OVER',
    'GAME OVER:<cell>:<ship>',
    'GAME OVER:A3:Battleship',
    'The shot sank this ship and no other is left, so the shooter wins. It replaces `SUNK`.',
  ),
];

const parseDatagram = parserFor([ANNOUNCEMENT]);

/** Reads a datagram. Whatever follows a line end or a NUL is padding. */
export function parseAnnouncement(datagram: Bytes): Announcement | undefined {
  return parseDatagram(datagram.trimStart().replace(/[\n\r\0].*/s, ''));
}

/** No line end follows: some clients would take it for part of the port. */
export function formatAnnouncement(port: number): Bytes {
  return `NEW PLAYER:${port}`;
}

/**
 * Reads one message, without its line end, in any accepted dialect.
 *
 * @example
 * import { parseClassicMessage } from 'battleship-statecharts';
 *
 * parseClassicMessage('sunk: a3: PatrolBoat'); // { type: 'SUNK', cell: 'A3', ship: 'Patrol Boat' }
 */
export const parseClassicMessage: (line: Bytes) => ClassicMessage | undefined =
  parserFor(CLASSIC_MESSAGES);

/** The specified form of a message, without its line end. */
export function formatClassicMessage(message: ClassicMessage): Bytes {
  const name = 'ship' in message && message.ship !== undefined ? `:${message.ship}` : '';
  return `${message.type}:${message.cell}${name}`;
}

const RESULTS = { MISS: 'miss', HIT: 'hit', SUNK: 'sunk', 'GAME OVER': 'gameOver' } as const;
const KEYWORDS = { miss: 'MISS', hit: 'HIT', sunk: 'SUNK', gameOver: 'GAME OVER' } as const;

export function shotFromAnswer(answer: Answer): Shot {
  const shot = { cell: answer.cell, result: RESULTS[answer.type] };
  return 'ship' in answer ? { ...shot, ship: answer.ship } : shot;
}

export function answerFromShot({ result, ...fields }: Shot): Answer {
  return { type: KEYWORDS[result], ...fields };
}
