// The mini game's wire. The refereed wire, in refereed.ts, is this one with more.
import { parseCell, type Cell } from '../game/cell.js';
import type { Player } from '../game/game.js';
import { parseMiniShip } from '../game/mini-ship.js';
import { MINI } from '../game/rules.js';
import { printable } from '../game/text.js';
import type { Bytes } from './lines.js';
import { parserFor, type MessageSpec } from './message-spec.js';

const MAX_ERROR_CHARACTERS = 120;

/** A line from a mini client. Cells are left as text, for the referee to judge. */
export type ClientMessage =
  | { readonly type: 'JOIN'; readonly room: string }
  | { readonly type: 'RESUME'; readonly token: string }
  | { readonly type: 'PLACE'; readonly cells: readonly string[] }
  | { readonly type: 'FIRE'; readonly cell: string };

/** A line from the referee. */
export type RefereeMessage =
  | { readonly type: 'SEAT'; readonly player: Player; readonly token: string }
  | { readonly type: 'PLACED'; readonly cells: readonly Cell[] }
  | { readonly type: 'TURN'; readonly player: Player }
  | { readonly type: 'HIT'; readonly player: Player; readonly cell: Cell }
  | { readonly type: 'MISS'; readonly player: Player; readonly cell: Cell }
  | { readonly type: 'GAME OVER'; readonly player: Player; readonly how: 'SUNK' | 'FORFEIT' }
  | { readonly type: 'REVEAL'; readonly cells: readonly Cell[] }
  | { readonly type: 'ERROR'; readonly code: string; readonly text: string }
  | { readonly type: 'AWAY'; readonly player: Player }
  | { readonly type: 'BACK'; readonly player: Player };

export type Row<Message> = Omit<MessageSpec<Message>, 'keyword' | 'channel' | 'direction'>;

export function table<Message>(
  direction: string,
  rows: readonly Row<Message>[],
): MessageSpec<Message>[] {
  return rows.map((row) => ({
    ...row,
    keyword: row.example.replace(/:.*/, ''),
    channel: 'TCP',
    direction,
  }));
}

export const CLIENT_MESSAGES = table<ClientMessage>('client → referee', [
  {
    grammar: 'JOIN[:<room>]',
    example: 'JOIN:kitchen',
    meaning: 'A first line that asks for a seat. Players who name the same room are paired.',
    read: (room) => ({ type: 'JOIN', room: room.toLowerCase() }),
  },
  {
    grammar: 'RESUME:<token>',
    example: 'RESUME:7-c0ffee15900d',
    meaning:
      'A first line that asks for a seat back. The reply is `SEAT`, `PLACED` if the ship was placed, each `HIT` and `MISS` so far, and the present `TURN` or the ending.',
    secret: true,
    read: (token) => ({ type: 'RESUME', token: token.toLowerCase() }),
  },
  {
    grammar: 'PLACE:<cell>:<cell>:<cell>',
    example: 'PLACE:A1:B2:C3',
    meaning:
      "The sender's ship, its cells in any order. It is sent once, at any time after `SEAT`.",
    secret: true,
    read: (fields) => ({ type: 'PLACE', cells: fields.split(':') }),
  },
  {
    grammar: 'FIRE:<cell>',
    example: 'FIRE:A3',
    meaning: 'The sender shoots at this cell.',
    read: (cell) => ({ type: 'FIRE', cell }),
  },
]);

/** A reader for fields that begin with a player's number. */
export function afterPlayer<Message = RefereeMessage>(
  read: (player: Player, rest: string) => Message | undefined,
): Row<Message>['read'] {
  return (fields) => {
    const [, player, rest = ''] = /^([12])(?:\s*:\s*(.*))?$/s.exec(fields) ?? [];
    return player ? read(player === '1' ? 1 : 2, rest) : undefined;
  };
}

function readShot(size: number, type: 'HIT' | 'MISS'): Row<RefereeMessage>['read'] {
  return afterPlayer((player, text) => {
    const cell = parseCell(text, size);
    return cell.ok ? { type, player, cell: cell.value } : undefined;
  });
}

function readShip(type: 'PLACED' | 'REVEAL'): Row<RefereeMessage>['read'] {
  return (fields) => {
    const ship = parseMiniShip(MINI, fields.split(':'));
    return ship.ok ? { type, cells: ship.value } : undefined;
  };
}

/** `size` is that of the grid on which shots may fall. */
export const refereeRows = (size: number): Row<RefereeMessage>[] => [
  {
    grammar: 'SEAT:<player>:<token>',
    example: 'SEAT:1:7-c0ffee15900d',
    meaning: 'The receiver is this player. It needs the token in order to `RESUME`.',
    secret: true,
    read: afterPlayer((player, token) => ({ type: 'SEAT', player, token })),
  },
  {
    grammar: 'PLACED:<cell>:<cell>:<cell>',
    example: 'PLACED:A1:B2:C3',
    meaning: "After `RESUME`: the receiver's own ship.",
    secret: true,
    read: readShip('PLACED'),
  },
  {
    grammar: 'TURN:<player>',
    example: 'TURN:1',
    meaning: 'To both, before each move: this player fires next. Player 1 starts.',
    read: afterPlayer((player) => ({ type: 'TURN', player })),
  },
  {
    grammar: 'HIT:<player>:<cell>',
    example: 'HIT:1:A3',
    meaning: 'To both: this player fired at this cell, and struck a ship.',
    read: readShot(size, 'HIT'),
  },
  {
    grammar: 'MISS:<player>:<cell>',
    example: 'MISS:2:D4',
    meaning: 'To both: this player fired at this cell, and struck water.',
    read: readShot(size, 'MISS'),
  },
  {
    grammar: 'GAME OVER:<player>:<SUNK or FORFEIT>',
    example: 'GAME OVER:1:SUNK',
    meaning: 'To both: this player has won, by sinking the last ship or by forfeit.',
    read: afterPlayer((player, how) => ({
      type: 'GAME OVER',
      player,
      how: how.toUpperCase() === 'FORFEIT' ? 'FORFEIT' : 'SUNK',
    })),
  },
  {
    grammar: 'REVEAL:<cell>:<cell>:<cell>',
    example: 'REVEAL:B1:B2:B3',
    meaning: "Only after `GAME OVER`: the other player's ship, if it was placed.",
    secret: true,
    read: readShip('REVEAL'),
  },
  {
    grammar: 'ERROR:<code>:<text>',
    example: 'ERROR:NOT_YOUR_TURN:It is not your turn.',
    meaning:
      "The receiver's last line was refused and changed nothing, or the connection is about to close.",
    read: (fields) => {
      const [code = '', ...text] = printable(fields).slice(0, MAX_ERROR_CHARACTERS).split(':');
      return { type: 'ERROR', code: code.trim().toUpperCase(), text: text.join(':').trim() };
    },
  },
  {
    grammar: 'AWAY:<player>',
    example: 'AWAY:2',
    meaning: "This player's connection dropped. The seat is held for the grace time.",
    read: afterPlayer((player) => ({ type: 'AWAY', player })),
  },
  {
    grammar: 'BACK:<player>',
    example: 'BACK:2',
    meaning: 'This player has resumed.',
    read: afterPlayer((player) => ({ type: 'BACK', player })),
  },
];

export const REFEREE_MESSAGES = table('referee → client', refereeRows(MINI.size));

/** Reads one line from a mini client, without its line end. */
export const parseClientMessage: (line: Bytes) => ClientMessage | undefined =
  parserFor(CLIENT_MESSAGES);

/** Reads one line from the referee, without its line end. */
export const parseRefereeMessage: (line: Bytes) => RefereeMessage | undefined =
  parserFor(REFEREE_MESSAGES);

/** The line for a message of the mini game, in either direction, without its line end. */
export function formatMiniMessage(message: ClientMessage | RefereeMessage): Bytes {
  switch (message.type) {
    case 'HIT':
    case 'MISS':
      return `${message.type}:${message.player}:${message.cell}`;
    case 'TURN':
    case 'AWAY':
    case 'BACK':
      return `${message.type}:${message.player}`;
    case 'FIRE':
      return `FIRE:${message.cell}`;
    case 'PLACE':
    case 'PLACED':
    case 'REVEAL':
      return [message.type, ...message.cells].join(':');
    case 'JOIN':
      return message.room ? `JOIN:${message.room}` : 'JOIN';
    case 'RESUME':
      return `RESUME:${message.token}`;
    case 'SEAT':
      return `SEAT:${message.player}:${message.token}`;
    case 'GAME OVER':
      return `GAME OVER:${message.player}:${message.how}`;
    case 'ERROR':
      return `ERROR:${message.code}:${message.text}`;
  }
}
