// What a person's program keeps of the lounge, and what each line from there changes in it.
import type { DoneActorEvent } from 'xstate';
import { endingOf, type Ending } from '../../game/game.js';
import { required } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
import {
  isSameName,
  MAX_PEOPLE,
  MAX_STANDINGS,
  type Cancellation,
  type Challenge,
  type GameTerms,
  type Pair,
  type Pastime,
  type Person,
  type Rival,
} from '../../protocol/lounge.js';
import { MAX_RETOLD_LINES, readMissedGame, type MissedGame } from '../../protocol/missed-game.js';
import type { ClientLine, RefereeLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import type { Endpoint } from '../services.js';
import type { SeatInput, SeatReport, SuspensionEvent } from './seat.js';
import type { SeatKey, TokenEvent } from './token-store.js';

const HAPPENINGS_KEPT = 50;

/** One line of the lounge's log. */
export type Happening =
  /** Without `to`, it was said to everyone. */
  | { readonly kind: 'said'; readonly name: string; readonly to?: string; readonly text: string }
  /** We are `renamed` when somebody else has this name, which we had asked for. */
  | { readonly kind: 'came' | 'left' | 'renamed'; readonly name: string }
  | { readonly kind: 'won'; readonly name: string; readonly loser: string }
  | ({ readonly kind: 'missed'; readonly opponent: string; readonly won: boolean } & Ending)
  | ({ readonly kind: 'offered' } & Challenge)
  | ({ readonly kind: 'cancelled'; readonly why: Cancellation } & Challenge)
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'dropped' | 'back' };

/** A game to go to. With an empty token, it is at the seat that a plain `JOIN` gets. */
export interface Call {
  readonly token: string;
  readonly seat: 'new' | 'earlier';
}

export interface MemberInput {
  readonly referee: Endpoint;
  readonly name: string;
  /** Under which the token is kept for a later run. */
  readonly key: SeatKey | null;
  readonly pings?: boolean;
  readonly isPrivate?: boolean;
}

export interface MemberContext extends MemberInput {
  readonly token: string | null;
  /** The referee's own. */
  readonly terms: GameTerms;
  readonly people: readonly Person[];
  /** Those that we have made or been offered. */
  readonly challenges: readonly Challenge[];
  readonly rival: Rival | null;
  /** The latest. Each is a new object, and stays after its game. */
  readonly call: Call | null;
  /** The latest of our games whose end we may not have heard at its table. Each is a new object. */
  readonly missed: MissedGame | null;
  /** The lines of such a game, until `MISSED` ends them. */
  readonly retold: readonly RefereeLine[];
  /** The latest few, oldest first. */
  readonly log: readonly Happening[];
  readonly lastChat: number;
  readonly pastime?: Pastime;
  readonly failure: Failure | null;
}

export type MemberEvent =
  | RefereeLine
  | SeatReport
  | SuspensionEvent
  | TokenEvent
  | { readonly type: 'ask'; readonly message: ClientLine }
  | { readonly type: 'doing'; readonly pastime?: Pastime }
  | { readonly type: 'quit' }
  | (DoneActorEvent<Failure> & { readonly type: 'xstate.done.actor.seat' });

export interface Step {
  readonly context: MemberContext;
  readonly event: MemberEvent;
}

type Change = Partial<MemberContext>;

export function newMember(input: MemberInput): MemberContext {
  return {
    ...input,
    token: null,
    terms: { rules: MINI.name, seconds: 0 },
    people: [],
    challenges: [],
    rival: null,
    call: null,
    missed: null,
    retold: [],
    log: [],
    lastChat: 0,
    failure: null,
  };
}

export function seatInput({ referee, name, token, pings, isPrivate }: MemberContext): SeatInput {
  return { referee, room: '', name, token, pings, isPrivate, entersLounge: true };
}

export function personNamed(
  { people }: Pick<MemberContext, 'people'>,
  name?: string,
): Person | undefined {
  return people.find((one) => one.name === name);
}

export function logging({ log }: MemberContext, ...news: Happening[]): Change {
  return { log: [...log, ...news].slice(-HAPPENINGS_KEPT) };
}

/** After a drop, all that stands is told again. A new token means a new lounge, with a new chat. */
export function afterWelcome({ context, event }: Step): Change {
  const { name, token, rules, seconds } = as(event, 'WELCOME');
  const isSamePerson = token === context.token;
  const lastChat = isSamePerson ? context.lastChat : 0;
  const isRenamed = !isSamePerson && context.name !== '' && !isSameName(name, context.name);
  return {
    name,
    token,
    terms: { rules, seconds },
    people: [],
    challenges: [],
    rival: null,
    retold: [],
    lastChat,
    ...(isRenamed && logging(context, { kind: 'renamed', name: context.name })),
  };
}

/** A game's end changes two rows. At the first, the other player's row still names the match. */
function resultIn({ people }: MemberContext, old: Person, now: Person): Happening | undefined {
  const other = people.find((one) => one !== old && one.match > 0 && one.match === old.match);
  if (other && now.wins > old.wins) return { kind: 'won', name: now.name, loser: other.name };
  if (other && now.losses > old.losses) return { kind: 'won', name: other.name, loser: now.name };
  return undefined;
}

function newsOf(context: MemberContext, old: Person | undefined, now: Person): Happening[] {
  const [wasHere, isHere] = [old !== undefined && old.status !== 'gone', now.status !== 'gone'];
  const move: Happening = { kind: isHere ? 'came' : 'left', name: now.name };
  return [(old && resultIn(context, old, now)) ?? [], wasHere === isHere ? [] : move].flat();
}

/** `isNews` is false while we are told who was here before us. */
export function afterPerson({ context, event }: Step, isNews: boolean): Change {
  const { name, status, wins, losses, match, activity } = as(event, 'PERSON');
  const person = { name, status, wins, losses, match, ...(activity && { activity }) };
  const old = personNamed(context, name);
  const people = old
    ? context.people.map((one) => (one === old ? person : one))
    : [...context.people, person];
  // The lounge forgets the same row.
  const oldest =
    people.length > MAX_STANDINGS && (people.find((one) => one.status === 'gone') ?? person);
  const news = isNews ? newsOf(context, old, person) : [];
  return {
    people: people.filter((one) => one !== oldest),
    ...(news.length > 0 && logging(context, ...news)),
  };
}

export function afterRetoldLine({ context, event }: Step): Change {
  return { retold: [...context.retold, event as RefereeLine].slice(0, MAX_RETOLD_LINES) };
}

export function afterMissed({ context, event }: Step): Change {
  const missed = readMissedGame(context.retold, as(event, 'MISSED'));
  // After a drop, we may be told the same game again.
  if (!missed || missed.token === context.missed?.token) return { retold: [] };
  const { game, player, opponent } = missed;
  const ending = required(endingOf(game));
  const won = ending.winner === player;
  return { retold: [], missed, ...logging(context, { kind: 'missed', opponent, won, ...ending }) };
}

function isBetween({ name, to }: Pair): (challenge: Challenge) => boolean {
  return (challenge) => challenge.name === name && challenge.to === to;
}

export function afterOffer({ context, event }: Step): Change {
  const { name, to, rules, seconds, isRematch } = as(event, 'OFFER');
  const challenge = { name, to, rules, seconds, isRematch };
  const others = context.challenges.filter((one) => !isBetween(challenge)(one));
  return {
    challenges: [...others, challenge].slice(-MAX_PEOPLE),
    ...logging(context, { kind: 'offered', ...challenge }),
  };
}

export function afterCancellation({ context, event }: Step): Change {
  const line = as(event, 'CANCELLED');
  const challenge = context.challenges.find(isBetween(line));
  if (!challenge) return {};
  return {
    challenges: context.challenges.filter((one) => one !== challenge),
    ...logging(context, { kind: 'cancelled', why: line.why, ...challenge }),
  };
}
