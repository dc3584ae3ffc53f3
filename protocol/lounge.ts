// The lounge's wire: what is said on a connection after the first line `LOUNGE`.
import { PLAYERS, type Player } from '../game/game.js';
import type { Bytes } from './lines.js';
import { table } from './mini.js';
import {
  decodeText,
  encodeText,
  harmless,
  MAX_CHAT_CHARACTERS,
  MAX_NAME_CHARACTERS,
  shortened,
} from './peer-text.js';

/** The most people who are in a lounge at once, counting those who are away. */
export const MAX_PEOPLE = 250;
/** The most rows of its standings, counting those who have gone. */
export const MAX_STANDINGS = 500;
/** The longest clock that a challenge may ask for. */
export const MAX_CLOCK_SECONDS = 1_000_000;

/** `seeking` takes any opponent, and `waiting` has a seat that is meant for a particular one. */
const STATUSES = ['free', 'seeking', 'waiting', 'playing', 'away', 'gone'] as const;
/** What someone does besides. The lounge itself knows who is `paused`, and is told of the others. */
const PASTIMES = ['computer', 'watching'] as const;
const ACTIVITIES = [...PASTIMES, 'paused'] as const;
const CANCELLATIONS = ['declined', 'withdrawn', 'busy', 'left'] as const;

export type Status = (typeof STATUSES)[number];
export type Pastime = (typeof PASTIMES)[number];
export type Activity = (typeof ACTIVITIES)[number];
export type Cancellation = (typeof CANCELLATIONS)[number];

export interface Person {
  readonly name: string;
  readonly status: Status;
  readonly wins: number;
  readonly losses: number;
  /** The match in which they have a seat, or 0. */
  readonly match: number;
  readonly activity?: Activity;
}

export interface GameTerms {
  readonly rules: string;
  /** For placing, and for each turn. 0 is no clock. */
  readonly seconds: number;
}

export interface Pair {
  readonly name: string;
  readonly to: string;
}

/** From `name` to `to`. */
export interface Challenge extends Pair, GameTerms {
  readonly isRematch: boolean;
}

/** One's present or last opponent, and one's own wins and losses in this run of games. */
export type Rival = Pick<Person, 'name' | 'wins' | 'losses'>;

export type LoungeRequest =
  | ({ readonly type: 'CHALLENGE'; readonly name: string } & GameTerms)
  | { readonly type: 'ACCEPT'; readonly name: string }
  | { readonly type: 'DECLINE'; readonly name: string }
  | { readonly type: 'TELL'; readonly name: string; readonly text: string }
  | { readonly type: 'DOING'; readonly pastime?: Pastime }
  | { readonly type: 'AGAIN' }
  | { readonly type: 'SEEK' }
  | { readonly type: 'WITHDRAW' };

export type LoungeReply =
  | ({ readonly type: 'WELCOME'; readonly name: string; readonly token: string } & GameTerms)
  | ({ readonly type: 'PERSON' } & Person)
  | ({ readonly type: 'OFFER' } & Challenge)
  | ({ readonly type: 'CANCELLED'; readonly why: Cancellation } & Pair)
  | ({ readonly type: 'RIVAL' } & Rival)
  | { readonly type: 'PLAY'; readonly token: string }
  | {
      readonly type: 'MISSED';
      readonly token: string;
      readonly player: Player;
      readonly rules: string;
    }
  | { readonly type: 'CHAT'; readonly number: number; readonly name: string; readonly text: string }
  | ({ readonly type: 'TOLD'; readonly text: string } & Pair)
  | { readonly type: 'READY' };

/** A name is a field among others, so a colon in it becomes a space. Reading it twice changes nothing. */
export function loungeName(text: string): string {
  const spaced = harmless(text.replace(/[:\s]/g, ' ')).replace(/ +/g, ' ');
  return shortened(spaced, MAX_NAME_CHARACTERS).trim();
}

/** The same for names that differ only in letter case, or in characters that nobody sees. */
export function nameKey(name: string): string {
  const visible = name.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return visible.normalize('NFKC').replace(/ +/g, ' ').trim().toLowerCase();
}

export function isSameName(one: string, other: string): boolean {
  return one === other || nameKey(one) === nameKey(other);
}

/** Reads a line's fields one after the other. One that is missing is empty. */
class Fields {
  readonly #unread: string[];

  constructor(bytes: Bytes) {
    this.#unread = decodeText(bytes).split(':');
  }

  word(): string {
    return harmless(this.#unread.shift() ?? '').toLowerCase();
  }

  oneOf<Word extends string>(words: readonly Word[]): Word | undefined {
    const word = this.word();
    return words.find((known) => known === word);
  }

  name(): string {
    return loungeName(this.#unread.shift() ?? '');
  }

  /** Anything but a number counts as -1, which no field allows. */
  number(): number {
    const word = this.word();
    return /^\d{0,9}(\.\d{1,3})?$/.test(word) ? Number(word) : -1;
  }

  terms(): GameTerms {
    return { rules: shortened(this.word(), MAX_NAME_CHARACTERS), seconds: this.number() };
  }

  /** All the rest, with its colons. */
  text(): string {
    return harmless(this.#unread.join(':'));
  }
}

function reading<Line>(read: (fields: Fields) => Line): (bytes: Bytes) => Line {
  return (bytes) => read(new Fields(bytes));
}

export const readArrival = reading((fields) => ({
  name: fields.name(),
  token: fields.word(),
  ...(fields.word() === 'private' && { isPrivate: true }),
}));

export const LOUNGE_REQUESTS = table<LoungeRequest>('client → referee', [
  {
    grammar: 'CHALLENGE:<name>[:<rules>[:<seconds>]]',
    example: 'CHALLENGE:Bob:salvo:30',
    meaning:
      "Offers that person a game, in place of the sender's earlier challenge. If the rules are left out, the referee's are used. The seconds are the time for each move. If they are left out or 0, there is no clock.",
    read: reading((fields) => ({ type: 'CHALLENGE', name: fields.name(), ...fields.terms() })),
  },
  {
    grammar: 'AGAIN',
    example: 'AGAIN',
    meaning:
      "Offers the sender's last opponent a rematch: the same rules and clock, with the seats changed.",
    read: () => ({ type: 'AGAIN' }),
  },
  {
    grammar: 'ACCEPT:<name>',
    example: 'ACCEPT:Ann',
    meaning: "Takes that person's challenge.",
    read: reading((fields) => ({ type: 'ACCEPT', name: fields.name() })),
  },
  {
    grammar: 'DECLINE:<name>',
    example: 'DECLINE:Ann',
    meaning: "Turns that person's challenge down.",
    read: reading((fields) => ({ type: 'DECLINE', name: fields.name() })),
  },
  {
    grammar: 'SEEK',
    example: 'SEEK',
    meaning: "Asks for a game against the next free player, with the referee's rules and clock.",
    read: () => ({ type: 'SEEK' }),
  },
  {
    grammar: 'WITHDRAW',
    example: 'WITHDRAW',
    meaning: "Takes back the sender's challenge and their `SEEK`.",
    read: () => ({ type: 'WITHDRAW' }),
  },
  {
    grammar: 'TELL:<name>:<text>',
    example: 'TELL:Bob:well played',
    meaning: 'Chat for that person alone. `SAY` is for the whole lounge.',
    read: reading((fields) => ({ type: 'TELL', name: fields.name(), text: fields.text() })),
  },
  {
    grammar: 'DOING[:<pastime>]',
    example: 'DOING:computer',
    meaning:
      'The sender is playing the `computer` or `watching` a game, and can still be challenged. Without a pastime, they are doing neither any more.',
    read: reading((fields) => ({ type: 'DOING', pastime: fields.oneOf(PASTIMES) })),
  },
]);

export const LOUNGE_REPLIES = table<LoungeReply>('referee → client', [
  {
    grammar: 'WELCOME:<name>:<token>:<rules>:<seconds>',
    example: 'WELCOME:Ann:c0ffee15900d:classic:0',
    meaning:
      "The receiver's name, which has a number added if it was taken, and their token for coming back. The rules and the clock are the referee's own.",
    secret: true,
    read: reading((fields) => ({
      type: 'WELCOME',
      name: fields.name(),
      token: fields.word(),
      ...fields.terms(),
    })),
  },
  {
    grammar: 'PERSON:<name>:<status>:<won>:<lost>:<match>[:…]',
    example: 'PERSON:Bob:playing:2:1:7',
    meaning:
      'One for each person after `WELCOME`, and then to all at each change. The status is `free`, `seeking`, `waiting` (for a particular opponent), `playing`, `away` or `gone`. The match is the number of their game, or 0 if they have no seat. One more field may follow: the pastime of their `DOING`, or `paused` between their `PAUSE` and their next `PING`.',
    read: reading((fields) => {
      const [name, status] = [fields.name(), fields.oneOf(STATUSES)];
      const [wins, losses, match] = [fields.number(), fields.number(), fields.number()];
      const activity = fields.oneOf(ACTIVITIES);
      const person = { name, wins, losses, match, ...(activity && { activity }) };
      return status && { type: 'PERSON', status, ...person };
    }),
  },
  {
    grammar: 'READY',
    example: 'READY',
    meaning:
      'Ends the reply to `LOUNGE`. The receiver has now been told the people, the latest chat, and their own challenges, rival and game.',
    read: () => ({ type: 'READY' }),
  },
  {
    grammar: 'OFFER:<from>:<to>:<rules>:<seconds>[:rematch]',
    example: 'OFFER:Ann:Bob:salvo:30',
    meaning:
      'To both: this challenge stands until `CANCELLED`, `PLAY`, or another `OFFER` with the same two names, which changes its terms.',
    read: reading((fields) => ({
      type: 'OFFER',
      name: fields.name(),
      to: fields.name(),
      ...fields.terms(),
      isRematch: fields.word() === 'rematch',
    })),
  },
  {
    grammar: 'CANCELLED:<from>:<to>:<why>',
    example: 'CANCELLED:Ann:Bob:declined',
    meaning:
      'To both: the challenge was `declined` or `withdrawn`, or one of them is `busy` with another game or has `left`.',
    read: reading((fields) => {
      const [name, to, why] = [fields.name(), fields.name(), fields.oneOf(CANCELLATIONS)];
      return why && { type: 'CANCELLED', name, to, why };
    }),
  },
  {
    grammar: 'PLAY[:<token>]',
    example: 'PLAY:7-c0ffee15900d',
    meaning:
      'A game is ready for the receiver, who opens a second connection for it. If there is a token, a seat is held, and `RESUME:<token>` takes it. If there is none, the opponent is waiting outside the lounge, and a plain `JOIN` meets them.',
    secret: true,
    read: reading((fields) => ({ type: 'PLAY', token: fields.word() })),
  },
  {
    grammar: 'RIVAL:<name>:<wins>:<losses>',
    example: 'RIVAL:Bob:2:1',
    meaning:
      "When a game begins and ends: the receiver's opponent, and the receiver's score in this run of games against them. The name is empty for an opponent who is not in the lounge.",
    read: reading((fields) => ({
      type: 'RIVAL',
      name: fields.name(),
      wins: fields.number(),
      losses: fields.number(),
    })),
  },
  {
    grammar: 'MISSED:<token>:<player>:<rules>',
    example: 'MISSED:7-c0ffee15900d:2:classic',
    meaning:
      'The receiver may not have heard the end of their last game, in which they had this seat. The lines just before this one have told that game as a `RESUME` would, from `PLACED` to `REVEAL`.',
    secret: true,
    read: reading((fields) => {
      const [token, number, rules] = [fields.word(), fields.number(), fields.word()];
      const player = PLAYERS.find((one) => one === number);
      return player && { type: 'MISSED', token, player, rules };
    }),
  },
  {
    grammar: 'CHAT:<number>:<name>:<text>',
    example: 'CHAT:12:Ann:who is next?',
    meaning:
      'To all, the sender too: a `SAY`. The numbers count up, so that a client which comes back can tell what is new.',
    read: reading((fields) => ({
      type: 'CHAT',
      number: fields.number(),
      name: fields.name(),
      text: shortened(fields.text(), MAX_CHAT_CHARACTERS),
    })),
  },
  {
    grammar: 'TOLD:<from>:<to>:<text>',
    example: 'TOLD:Ann:Bob:well played',
    meaning: 'To both: a `TELL`. It is not kept.',
    read: reading((fields) => ({
      type: 'TOLD',
      name: fields.name(),
      to: fields.name(),
      text: shortened(fields.text(), MAX_CHAT_CHARACTERS),
    })),
  },
]);

function optional(field?: string): string[] {
  return field ? [field] : [];
}

function fieldsOf(line: LoungeRequest | LoungeReply): (string | number)[] {
  switch (line.type) {
    case 'CHALLENGE':
      return [line.name, line.rules, line.seconds];
    case 'ACCEPT':
    case 'DECLINE':
      return [line.name];
    case 'TELL':
      return [line.name, line.text];
    case 'DOING':
      return optional(line.pastime);
    case 'WELCOME':
      return [line.name, line.token, line.rules, line.seconds];
    case 'PERSON':
      return [
        line.name,
        line.status,
        line.wins,
        line.losses,
        line.match,
        ...optional(line.activity),
      ];
    case 'OFFER':
      return [line.name, line.to, line.rules, line.seconds, ...(line.isRematch ? ['rematch'] : [])];
    case 'CANCELLED':
      return [line.name, line.to, line.why];
    case 'PLAY':
      return optional(line.token);
    case 'RIVAL':
      return [line.name, line.wins, line.losses];
    case 'MISSED':
      return [line.token, line.player, line.rules];
    case 'CHAT':
      return [line.number, line.name, line.text];
    case 'TOLD':
      return [line.name, line.to, line.text];
    default:
      return [];
  }
}

const KEYWORDS = new Set([...LOUNGE_REQUESTS, ...LOUNGE_REPLIES].map(({ keyword }) => keyword));

export function isLoungeLine(line: { readonly type: string }): line is LoungeRequest | LoungeReply {
  return KEYWORDS.has(line.type);
}

export function formatLoungeLine(line: LoungeRequest | LoungeReply): Bytes {
  return encodeText([line.type, ...fieldsOf(line)].join(':'));
}
