// The refereed wire: the mini game's, with other rules, a heartbeat, chat and spectators.
import { LARGEST_SIZE, parseCell, type Cell } from '../game/cell.js';
import type { Player } from '../game/game.js';
import { hasOneShip, type Rules } from '../game/rules.js';
import { isLegalShip, type Ship } from '../game/ship.js';
import type { Bytes } from './lines.js';
import {
  formatLoungeLine,
  isLoungeLine,
  LOUNGE_REPLIES,
  LOUNGE_REQUESTS,
  readArrival,
  type LoungeReply,
  type LoungeRequest,
} from './lounge.js';
import { parserFor } from './message-spec.js';
import {
  afterPlayer,
  CLIENT_MESSAGES,
  formatMiniMessage,
  REFEREE_MESSAGES,
  refereeRows,
  table,
  type ClientMessage,
  type RefereeMessage,
  type Row,
} from './mini.js';
import {
  decodeText,
  encodeText,
  harmless,
  MAX_CHAT_CHARACTERS,
  MAX_NAME_CHARACTERS,
  shortened,
} from './peer-text.js';
import { readShipName } from './ship-names.js';

export const REFEREE_PORT = 4444;
export const PING_MS = 5000;
/** Three missed `PING`s. */
export const SILENCE_MS = 15_000;

/** A ship as a line gives it. The mini ship has no name. */
export interface ShipFields {
  readonly ship?: string;
  readonly cells: readonly Cell[];
}

/** Any line from a client. */
export type ClientLine =
  | ClientMessage
  | LoungeRequest
  | {
      readonly type: 'LOUNGE';
      readonly name: string;
      readonly token: string;
      readonly isPrivate?: boolean;
    }
  | { readonly type: 'SPECTATE'; readonly match: number }
  | { readonly type: 'MEMBER'; readonly token: string }
  | { readonly type: 'HINTS' }
  | { readonly type: 'COUNTDOWN' }
  | { readonly type: 'WATCH'; readonly room: string }
  | { readonly type: 'REMATCH'; readonly token: string }
  | { readonly type: 'NAME'; readonly text: string }
  | { readonly type: 'SAY'; readonly text: string }
  | { readonly type: 'RESIGN' }
  | { readonly type: 'LEAVE' }
  | { readonly type: 'PING' }
  | { readonly type: 'PAUSE' };

/** Any line from the referee. */
export type RefereeLine =
  | Exclude<RefereeMessage, { type: 'TURN' | 'PLACED' | 'REVEAL' }>
  | { readonly type: 'TURN'; readonly player: Player; readonly shots?: number }
  | ({ readonly type: 'PLACED' } & ShipFields)
  | ({ readonly type: 'REVEAL' } & ShipFields)
  | { readonly type: 'RULES'; readonly rules: string }
  | { readonly type: 'CLOCK'; readonly seconds: number }
  | { readonly type: 'SUNK'; readonly player: Player; readonly cell: Cell; readonly ship: string }
  | { readonly type: 'NAME'; readonly player: Player; readonly text: string }
  | { readonly type: 'SAID'; readonly player: Player; readonly text: string }
  | { readonly type: 'RESIGNED'; readonly player: Player }
  | { readonly type: 'LATE'; readonly player: Player }
  | { readonly type: 'FLEET'; readonly player: Player }
  | { readonly type: 'REMATCH'; readonly token: string }
  | { readonly type: 'HINTED'; readonly player: Player }
  | { readonly type: 'TIME'; readonly seconds: number }
  | { readonly type: 'PONG' }
  | LoungeReply;

/** Reads cells of any grid, after a name if there is one. */
export function readShipFields(fields: readonly string[]): ShipFields | undefined {
  const name = fields.slice(0, 1).find((field) => !/\d/.test(field));
  const cells: Cell[] = [];
  for (const field of fields.slice(name === undefined ? 0 : 1)) {
    const cell = parseCell(field, LARGEST_SIZE);
    if (!cell.ok) return undefined;
    cells.push(cell.value);
  }
  return name === undefined ? { cells } : { ship: readShipName(name), cells };
}

/** The ship that those fields stand for, if these rules have such a ship. */
export function shipFrom(rules: Rules, { ship: name, cells }: ShipFields): Ship | undefined {
  const kind = rules.fleet.find((kind) => name === (hasOneShip(rules) ? undefined : kind.name));
  const ship = kind && { name: kind.name, cells };
  return ship && isLegalShip(rules, ship) ? ship : undefined;
}

export function fieldsOf(rules: Rules, { name, cells }: Ship): ShipFields {
  return hasOneShip(rules) ? { cells } : { ship: name, cells };
}

export function placeLine(rules: Rules, placed: Ship): ClientLine & { type: 'PLACE' } {
  const { ship, cells } = fieldsOf(rules, placed);
  return { type: 'PLACE', cells: ship ? [ship, ...cells] : cells };
}

/** What a `FIRE` names, before it is read as cells. Outside salvo a colon may stand within one. */
export function firedTexts({ hasVolleys }: Rules, fields: string): string[] {
  return hasVolleys ? fields.split(':') : [fields];
}

function textIn(bytes: Bytes): string {
  return harmless(decodeText(bytes));
}

function readShip(type: 'PLACED' | 'REVEAL'): Row<RefereeLine>['read'] {
  return (fields) => {
    const ship = readShipFields(fields.split(':'));
    return ship && { type, ...ship };
  };
}

function readText(type: 'NAME' | 'SAID', characters: number): Row<RefereeLine>['read'] {
  return afterPlayer((player, text) => ({
    type,
    player,
    text: shortened(textIn(text), characters),
  }));
}

export const MORE_CLIENT_LINES = table<ClientLine>('client → referee', [
  {
    grammar: 'PLACE:<ship>:<cell>…',
    example: 'PLACE:Cruiser:B2:B3:B4',
    meaning: 'Under `classic` and `salvo`: one line for each ship, in any order.',
    secret: true,
    read: (fields) => ({ type: 'PLACE', cells: fields.split(':') }),
  },
  {
    grammar: 'FIRE:<cell>:<cell>…',
    example: 'FIRE:A1:B2:C3:D4:E5',
    meaning:
      'Under `salvo`: exactly as many different open cells as `TURN` said. Each is answered in this order, until the game is won.',
    read: (cell) => ({ type: 'FIRE', cell }),
  },
  {
    grammar: 'WATCH[:<room>]',
    example: 'WATCH:kitchen',
    meaning:
      "A first line that asks to watch the room's latest match, or its next. The reply is `RULES`, the names, every shot so far and the present `TURN`, then all that both players are told.",
    read: (room) => ({ type: 'WATCH', room: room.toLowerCase() }),
  },
  {
    grammar: 'REMATCH:<token>',
    example: 'REMATCH:7-c0ffee15900d',
    meaning:
      'A first line that accepts the offer of a rematch, within the grace time. The sender meets the same opponent, and the two change seats.',
    secret: true,
    read: (token) => ({ type: 'REMATCH', token: token.toLowerCase() }),
  },
  {
    grammar: 'NAME:<text>',
    example: 'NAME:Blue',
    meaning: "The sender's name: at most `MAX_NAME_CHARACTERS` of UTF-8.",
    read: (text) => ({ type: 'NAME', text: textIn(text) }),
  },
  {
    grammar: 'SAY:<text>',
    example: 'SAY:good luck',
    meaning:
      'Chat: at most `MAX_CHAT_CHARACTERS` of UTF-8. Colons stay, and control characters are dropped.',
    read: (text) => ({ type: 'SAY', text: textIn(text) }),
  },
  {
    grammar: 'RESIGN',
    example: 'RESIGN',
    meaning: 'The sender gives up. With no opponent yet, it only frees the seat.',
    read: () => ({ type: 'RESIGN' }),
  },
  {
    grammar: 'LEAVE',
    example: 'LEAVE',
    meaning:
      "The sender cannot play these rules, and gives its seat back. It must come before the sender's first `PLACE`.",
    read: () => ({ type: 'LEAVE' }),
  },
  {
    grammar: 'PING',
    example: 'PING',
    meaning:
      'A heartbeat from a seated player. After the first one, the referee treats the connection as dropped if the player is silent for `SILENCE_MS`.',
    read: () => ({ type: 'PING' }),
  },
  {
    grammar: 'PAUSE',
    example: 'PAUSE',
    meaning:
      "The sender will be silent for a while, and until its next `PING` that does not count as a dropped connection. Our client sends it before Ctrl-Z suspends it. With `--forever`, the referee does not seat a plain `JOIN` opposite a paused player. If someone else is waiting when the pause ends, the referee closes the sender's connection, so that it sends `JOIN` again and meets them.",
    read: () => ({ type: 'PAUSE' }),
  },
  {
    grammar: 'HINTS',
    example: 'HINTS',
    meaning: 'The sender is using hints in this game.',
    read: () => ({ type: 'HINTS' }),
  },
  {
    grammar: 'COUNTDOWN',
    example: 'COUNTDOWN',
    meaning: 'The sender has been told of a `CLOCK`, and wants a `TIME` line every second.',
    read: () => ({ type: 'COUNTDOWN' }),
  },
]);

/** How a client reaches the lounge, and ties a game to it. */
export const LOUNGE_OPENERS = table<ClientLine>('client → referee', [
  {
    grammar: 'LOUNGE:<name>[:<token>[:private]]',
    example: 'LOUNGE:Ann',
    meaning:
      "A first line that enters the lounge. With the token of an earlier `WELCOME`, it comes back as that person. With `private`, the sender does not inherit the score of an earlier visitor with the same name, and no later visitor inherits the sender's.",
    secret: true,
    read: (fields) => ({ type: 'LOUNGE', ...readArrival(fields) }),
  },
  {
    grammar: 'SPECTATE:<match>',
    example: 'SPECTATE:7',
    meaning: 'A first line like `WATCH`, for the match that a `PERSON` names.',
    read: (text) => (/^\d{1,9}$/.test(text) ? { type: 'SPECTATE', match: +text } : undefined),
  },
  {
    grammar: 'MEMBER:<token>',
    example: 'MEMBER:c0ffee15900d',
    meaning:
      "A seated player says who they are in the lounge, by the token of their `WELCOME`. The lounge then shows and counts this game, although it did not start it. Only a seat's first `MEMBER` counts.",
    secret: true,
    read: (token) => (token ? { type: 'MEMBER', token: token.toLowerCase() } : undefined),
  },
]);

export const MORE_REFEREE_LINES = table<RefereeLine>('referee → client', [
  {
    grammar: 'RULES:<mini, classic or salvo>',
    example: 'RULES:mini',
    meaning:
      'Before every `SEAT`: the referee runs this game, and knows the messages of this section.',
    read: (rules) => ({ type: 'RULES', rules: rules.toLowerCase() }),
  },
  {
    grammar: 'CLOCK:<seconds>',
    example: 'CLOCK:30',
    meaning: 'After `SEAT`, with `--move-time`: how long placing, and each turn, may take.',
    read: (text) =>
      /^\d{1,7}(\.\d+)?$/.test(text) ? { type: 'CLOCK', seconds: +text } : undefined,
  },
  {
    grammar: 'TIME:<seconds>',
    example: 'TIME:12',
    meaning:
      'To a player who has sent `COUNTDOWN`, every second: the whole seconds that are left for placing, or for this turn.',
    read: (text) => (/^\d{1,7}$/.test(text) ? { type: 'TIME', seconds: +text } : undefined),
  },
  {
    grammar: 'HINTED:<player>',
    example: 'HINTED:1',
    meaning: 'To all, once, and to those who come later: this player has used hints.',
    read: afterPlayer((player) => ({ type: 'HINTED', player })),
  },
  {
    grammar: 'PLACED:<ship>:<cell>…',
    example: 'PLACED:Cruiser:B2:B3:B4',
    meaning: 'Under `classic` and `salvo`: one line for each ship that the receiver has placed.',
    secret: true,
    read: readShip('PLACED'),
  },
  {
    grammar: 'TURN:<player>:<shots>',
    example: 'TURN:1:5',
    meaning:
      "Under `salvo`: one shot for each of that player's ships afloat, or for each open cell if there are fewer.",
    read: afterPlayer((player, shots) =>
      /^[1-9]$/.test(shots) ? { type: 'TURN', player, shots: +shots } : { type: 'TURN', player },
    ),
  },
  {
    grammar: 'SUNK:<player>:<cell>:<ship>',
    example: 'SUNK:1:B4:Cruiser',
    meaning: 'Under `classic` and `salvo`: after each `HIT` that sinks a ship, the last one too.',
    read: afterPlayer((player, fields) => {
      const [text = '', name = ''] = fields.split(':');
      const cell = parseCell(text, LARGEST_SIZE);
      const ship = readShipName(name);
      return cell.ok && ship ? { type: 'SUNK', player, cell: cell.value, ship } : undefined;
    }),
  },
  {
    grammar: 'NAME:<player>:<text>',
    example: 'NAME:1:Blue',
    meaning:
      'To the others, and to those who come later: this player has this name. It is empty after `LEAVE`.',
    read: readText('NAME', MAX_NAME_CHARACTERS),
  },
  {
    grammar: 'SAID:<player>:<text>',
    example: 'SAID:1:good luck',
    meaning: 'To the others who are connected: this player said this.',
    read: readText('SAID', MAX_CHAT_CHARACTERS),
  },
  {
    grammar: 'RESIGNED:<player>',
    example: 'RESIGNED:1',
    meaning: 'To all, before `GAME OVER`: this player gave up.',
    read: afterPlayer((player) => ({ type: 'RESIGNED', player })),
  },
  {
    grammar: 'LATE:<player>',
    example: 'LATE:1',
    meaning: 'To all, before `GAME OVER`: this player took longer than `CLOCK` allows.',
    read: afterPlayer((player) => ({ type: 'LATE', player })),
  },
  {
    grammar: 'FLEET:<player>',
    example: 'FLEET:1',
    meaning:
      "To a spectator, after `GAME OVER`: the `REVEAL`s that follow are this player's ships.",
    read: afterPlayer((player) => ({ type: 'FLEET', player })),
  },
  {
    grammar: 'REVEAL:<ship>:<cell>…',
    example: 'REVEAL:Cruiser:B2:B3:B4',
    meaning: 'Under `classic` and `salvo`: one line for each ship that was placed.',
    secret: true,
    read: readShip('REVEAL'),
  },
  {
    grammar: 'REMATCH:<token>',
    example: 'REMATCH:7-c0ffee15900d',
    meaning:
      'After `REVEAL`, from a referee with `--forever`, if both players are connected: an offer to play again. A game that the lounge has started has `AGAIN` in its place.',
    secret: true,
    read: (token) => ({ type: 'REMATCH', token }),
  },
  {
    grammar: 'PONG',
    example: 'PONG',
    meaning:
      'The answer to `PING`. After a first one, our client treats the connection as dropped if the referee is silent for `SILENCE_MS`.',
    read: () => ({ type: 'PONG' }),
  },
]);

// Of two rows with one keyword the later is used, which reads both forms.
export const parseClientLine = parserFor<ClientLine>([
  ...CLIENT_MESSAGES,
  ...MORE_CLIENT_LINES,
  ...LOUNGE_OPENERS,
]);

/** The lines of a game that mean something in the lounge too. */
const SHARED_KEYWORDS = ['SAY', 'LEAVE', 'PING', 'PAUSE'];

/** For a connection that has entered the lounge. On any other, the lounge's lines are unknown. */
export const parseLoungeRequest = parserFor<ClientLine>([
  ...MORE_CLIENT_LINES.filter(({ keyword }) => SHARED_KEYWORDS.includes(keyword)),
  ...LOUNGE_REQUESTS,
]);

/** It knows no rules, so a cell may be off the grid and a ship of the wrong kind. */
export const parseRefereeLine = parserFor<RefereeLine>([
  ...table('referee → client', refereeRows(LARGEST_SIZE)),
  ...MORE_REFEREE_LINES,
  ...LOUNGE_REPLIES,
]);

const MINI_KEYWORDS = new Set(REFEREE_MESSAGES.map(({ keyword }) => keyword));

export function isMiniMessage(line: RefereeLine): line is RefereeMessage {
  return MINI_KEYWORDS.has(line.type);
}

export function formatLine(line: ClientLine | RefereeLine): Bytes {
  switch (line.type) {
    case 'TURN':
      return line.shots ? `TURN:${line.player}:${line.shots}` : `TURN:${line.player}`;
    case 'PLACED':
    case 'REVEAL':
      return [line.type, line.ship ?? [], line.cells].flat().join(':');
    case 'SUNK':
      return `SUNK:${line.player}:${line.cell}:${line.ship}`;
    case 'NAME':
    case 'SAY':
    case 'SAID':
      return [line.type, 'player' in line ? line.player : [], encodeText(line.text)]
        .flat()
        .join(':');
    case 'RESIGNED':
    case 'LATE':
    case 'FLEET':
    case 'HINTED':
      return `${line.type}:${line.player}`;
    case 'RULES':
      return `RULES:${line.rules}`;
    case 'CLOCK':
    case 'TIME':
      return `${line.type}:${line.seconds}`;
    case 'REMATCH':
    case 'MEMBER':
      return `${line.type}:${line.token}`;
    case 'LOUNGE':
      if (line.isPrivate) return `LOUNGE:${encodeText(line.name)}:${line.token}:private`;
      return `LOUNGE:${encodeText(line.name)}${line.token && `:${line.token}`}`;
    case 'SPECTATE':
      return `SPECTATE:${line.match}`;
    case 'WATCH':
      return line.room ? `WATCH:${line.room}` : 'WATCH';
    case 'RESIGN':
    case 'LEAVE':
    case 'PING':
    case 'PAUSE':
    case 'PONG':
    case 'HINTS':
    case 'COUNTDOWN':
      return line.type;
    default:
      return isLoungeLine(line) ? formatLoungeLine(line) : formatMiniMessage(line);
  }
}

export function formatLines(lines: readonly (ClientLine | RefereeLine)[]): Bytes {
  let bytes = '';
  for (const line of lines) bytes += `${formatLine(line)}\n`;
  return bytes;
}
