import { parseCell, type Cell } from '../game/cell.js';
import { CLASSIC } from '../game/rules.js';
import {
  parseAnnouncement,
  parseClassicMessage,
  type ClassicMessage,
} from '../protocol/classic.js';
import type { Bytes } from '../protocol/lines.js';

/** What a client meant by a message, however badly it wrote it. */
export interface Gist {
  readonly type: ClassicMessage['type'];
  /** Absent when the message names no cell of the grid. */
  readonly cell?: Cell;
  /** A letter and a number that lie off the grid. */
  readonly offGrid?: string;
  /** The ship's name as it was written. */
  readonly name: Bytes;
  /** The name stands before the cell. */
  readonly isShipFirst?: true;
}

const TYPES = ['FIRE', 'MISS', 'HIT', 'SUNK', 'GAME OVER'] as const;
const KEYWORD = /^[^a-z]*(fire|miss|hit|sunk|game[\W_]*over)(?:ed\b)?(.*)$/is;
const FIELDS =
  /^[\W_]*?([a-z][\s,;:.-]*\d+|\d+[\s,;:.-]*[a-z](?![a-z]))[\W_]*?([\w\x80-\xff].*)?$/is;
const SHIP_FIRST = /^\W*([a-z][a-z _-]+?)\s*:\s*([a-z]\d+)\s*$/i;
const ANY_CELL = /\b[a-z]\d+\b/i;

/** Reads through faults that our own parser refuses, so that one fault does not end the game. */
export function gistOf(text: Bytes): Gist | undefined {
  const [, keyword = '', fields = ''] = KEYWORD.exec(text) ?? [];
  const type = TYPES.find((known) => known[0] === keyword[0]?.toUpperCase());
  // "Fire away!" is chatter, not a shot.
  if (!type || /^[^\d:]+$/.test(fields)) return undefined;
  const [, ship, last = ''] = (/SUNK|OVER/.test(type) ? SHIP_FIRST.exec(fields) : null) ?? [];
  const lastCell = parseCell(last, CLASSIC.size);
  if (ship && lastCell.ok) return { type, cell: lastCell.value, name: ship, isShipFirst: true };
  const [, place = ANY_CELL.exec(fields)?.[0] ?? '', name = ''] = FIELDS.exec(fields) ?? [];
  const cell = parseCell(place, CLASSIC.size);
  if (cell.ok) return { type, cell: cell.value, name };
  return cell.code === 'OFF_GRID' ? { type, offGrid: place, name } : { type, name };
}

/** A message of the checker's, with the ship before the cell if its type is among `shipFirst`. */
export function inOrderOf(shipFirst: readonly string[] | undefined, text: Bytes): Bytes {
  const [type = '', cell = '', ship = ''] = text.split(':');
  return shipFirst?.includes(type) ? `${type}:${ship}:${cell}` : text;
}

/** Reads a message of the checker's, in either order. */
export function parseSent(text: Bytes): ClassicMessage | undefined {
  return parseClassicMessage(gistOf(text)?.isShipFirst ? inOrderOf(TYPES, text) : text);
}

/** What a client meant by a datagram, if that was to announce itself. */
export function announcementIn(datagram: Bytes): { readonly port?: number } | undefined {
  const port = Number(/\d+/.exec(datagram)?.[0]);
  if (/new[\W_]*player/i.test(datagram)) return port > 0 && port < 2 ** 16 ? { port } : {};
  return parseAnnouncement(`NEW PLAYER:${port}`);
}
