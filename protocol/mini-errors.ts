import { hasOneShip, MINI, type Rules } from '../game/rules.js';
import { MAX_LINE_BYTES } from './lines.js';
import { MAX_CLOCK_SECONDS, MAX_PEOPLE } from './lounge.js';
import type { RefereeMessage } from './mini.js';
import { MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS } from './peer-text.js';

export const MAX_ROOM_CHARACTERS = 32;

/**
 * What the referee says with each `ERROR`. No text repeats the refused line, so none can carry a
 * ship. After those marked `closes`, the referee closes the connection.
 */
export const MINI_ERRORS = {
  JOIN_FIRST: { closes: true, text: 'The first line must be JOIN or RESUME.' },
  BAD_ROOM: {
    closes: true,
    text: `A room name is at most ${MAX_ROOM_CHARACTERS} printable ASCII characters.`,
  },
  BAD_TOKEN: { closes: true, text: 'No seat has that token. The game may be over.' },
  FULL: { closes: true, text: 'The referee is full.' },
  TIMEOUT: { closes: true, text: 'No JOIN or RESUME came in time.' },
  TOO_LONG: { closes: true, text: `A line is at most ${MAX_LINE_BYTES} bytes.` },
  FLOOD: { closes: true, text: 'Too many refused or blank lines.' },
  REPLACED: { closes: true, text: 'Another connection has resumed this seat.' },
  SHUTDOWN: { closes: true, text: 'The referee is shutting down.' },
  NO_REMATCH: { closes: true, text: 'Your opponent did not come for the rematch.' },
  NO_SHOW: { closes: true, text: 'Your opponent did not come, so there is no game.' },
  NO_MATCH: { closes: true, text: 'That game is over.' },
  NO_LOUNGE: { closes: true, text: 'Only a referee with --forever has a lounge.' },
  LOUNGE_FULL: { closes: true, text: `The lounge is full: it holds ${MAX_PEOPLE} people.` },
  UNKNOWN: { closes: false, text: 'Say PLACE:<cell>:<cell>:<cell> or FIRE:<cell>.' },
  BAD_SHIP: {
    closes: false,
    text: 'A ship is three neighbouring cells of a row, column or diagonal.',
  },
  ALREADY_PLACED: { closes: false, text: 'Your ship is already placed.' },
  NOT_STARTED: { closes: false, text: 'The game starts when both ships are placed.' },
  NOT_YOUR_TURN: { closes: false, text: 'It is not your turn.' },
  BAD_CELL: { closes: false, text: 'A cell is a letter and a number.' },
  OFF_GRID: { closes: false, text: 'Rows are A to D, columns 1 to 4.' },
  REPEATED: { closes: false, text: 'You already fired at that cell.' },
  OVERLAP: { closes: false, text: 'That ship overlaps one that is placed.' },
  BAD_VOLLEY: { closes: false, text: 'Name exactly as many cells as TURN said.' },
  LONG_TEXT: {
    closes: false,
    text: `A name is at most ${MAX_NAME_CHARACTERS} characters, and a message ${MAX_CHAT_CHARACTERS}.`,
  },
  TOO_FAST: { closes: false, text: 'Too many messages: wait a few seconds.' },
  WATCHING: { closes: false, text: 'A spectator only listens.' },
  NOT_HERE: { closes: false, text: 'The lounge has no such line.' },
  NO_PERSON: { closes: false, text: 'Nobody else of that name is here.' },
  NO_RIVAL: { closes: false, text: 'You have no last opponent who is still here.' },
  NO_CHALLENGE: { closes: false, text: 'No challenge from that person stands.' },
  BUSY: { closes: false, text: 'That person already has a seat at a game.' },
  PAUSED: {
    closes: false,
    text: 'No game began, because that person has paused. Try again when they are back.',
  },
  IN_GAME: { closes: false, text: 'You are in a game already.' },
  BAD_TERMS: {
    closes: false,
    text: `The rules are mini, classic or salvo, and a clock is 1 to ${MAX_CLOCK_SECONDS} seconds.`,
  },
  NO_TABLE: { closes: false, text: 'Too many games are being played here. Try again soon.' },
} as const;

export type MiniErrorCode = keyof typeof MINI_ERRORS;

/** What it says instead under the rules that have a fleet. */
export const FLEET_TEXTS: Partial<Record<MiniErrorCode, string>> = {
  UNKNOWN: 'Say PLACE:<ship>:<cells> or FIRE:<cells>.',
  BAD_SHIP: 'Name a ship of the fleet, then each of its cells along a row or a column.',
  ALREADY_PLACED: 'That ship is already placed.',
  NOT_STARTED: 'The game starts when both fleets are placed.',
  OFF_GRID: 'Rows are A to J, columns 1 to 10.',
  REPEATED: 'You already fired at that cell, or named it twice.',
};

export function errorMessage(code: MiniErrorCode, rules: Rules = MINI): RefereeMessage {
  const text = hasOneShip(rules) ? undefined : FLEET_TEXTS[code];
  return { type: 'ERROR', code, text: text ?? MINI_ERRORS[code].text };
}

export function isClosingError(code: string): boolean {
  return Object.entries(MINI_ERRORS).some(([known, { closes }]) => known === code && closes);
}

export function isRoomName(room: string): boolean {
  return room.length <= MAX_ROOM_CHARACTERS && /^[ -~]*$/.test(room);
}
