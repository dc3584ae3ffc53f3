// What the lounge keeps, and how its guards and actions read it.
import type { Player } from '../../game/game.js';
import { required } from '../../game/result.js';
import { MINI, rulesNamed } from '../../game/rules.js';
import {
  MAX_CLOCK_SECONDS,
  MAX_STANDINGS,
  nameKey,
  type Challenge,
  type GameTerms,
  type LoungeReply,
  type Pastime,
  type Person,
  type Rival,
  type Status,
} from '../../protocol/lounge.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { missedLines, type LastGame } from '../../protocol/missed-game.js';
import { MAX_NAME_CHARACTERS, shortened } from '../../protocol/peer-text.js';
import type { RefereeLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import type { ConnectionId, Service } from '../services.js';
import type {
  ClientEvent,
  Dispatch,
  GameDecided,
  LoungeCommand,
  MatchEnded,
  Terms,
} from './events.js';
import { write } from './match-context.js';

/** A person may send this many lines in one window, apart from `PING` and `LEAVE`. */
export const MAX_LOUNGE_LINES = 30;
/** A newcomer is told this many of the latest chat messages. */
export const MAX_KEPT_CHAT = 20;

/** Names one person in timers and services, where a name would be a peer's text. */
export type MemberId = number;
type From = Readonly<Record<'from', MemberId>>;

/** Owns the connection of one person, and reports each of its lines as `heard`. */
export type LoungeWireService = Service<{ readonly connection: ConnectionId } & From>;

export type LoungeEvent =
  | LoungeCommand
  | GameDecided
  | MatchEnded
  | ({ readonly type: 'heard'; readonly event: ClientEvent } & From)
  | ((ClientEvent | { readonly type: 'graceOver' }) & From)
  | { readonly type: 'windowOver' }
  | { readonly type: 'halt' };

export interface Seat {
  readonly match: number;
  readonly player: Player;
  readonly token: string;
  readonly status: Extract<Status, 'seeking' | 'waiting' | 'playing'>;
}

export interface Member extends Pick<Person, 'name' | 'wins' | 'losses'> {
  readonly id: MemberId;
  /** The name's `nameKey`. */
  readonly key: string;
  readonly token: string;
  readonly isPrivate: boolean;
  /** Whoever is `here` has a connection and a `wire` child, and whoever is `away` a timer. */
  readonly presence: 'here' | 'away' | 'gone';
  readonly connection: ConnectionId | null;
  /** The last of `PING` and `PAUSE` on this connection. */
  readonly heartbeat: 'PING' | 'PAUSE' | null;
  readonly pastime?: Pastime;
  /** In the present window. */
  readonly lines: number;
  readonly seat: Seat | null;
  /** With the terms and the room of the last game against them, and the seat that this person had in it. */
  readonly rival:
    (Rival & GameTerms & { readonly player: Player; readonly room: string | null }) | null;
  /**
   * Their last game, until they are told it or show that their program has outlived its end.
   * A connection that is open at the end proves nothing: the program may be paused, and then killed.
   */
  readonly unseenGame: LastGame | null;
}

export interface LoungeContext {
  readonly graceMs: number;
  /** The referee's own, for a `SEEK`. */
  readonly terms: GameTerms;
  /** In the order of their first coming. */
  readonly members: readonly Member[];
  readonly lastId: MemberId;
  /** At most one from each person. */
  readonly challenges: readonly Challenge[];
  /** Who waits for the next free player. A second would be paired at once. */
  readonly seeker: MemberId | null;
  /** Whether somebody, of the lounge or not, has sent a plain `JOIN` and waits. */
  readonly hasOpenSeat: boolean;
  readonly chat: readonly (LoungeReply & { type: 'CHAT' })[];
}

export function newLounge({ graceMs, rules = MINI, moveTimeMs = 0 }: Terms): LoungeContext {
  const terms = { rules: rules.name, seconds: moveTimeMs / 1000 };
  return {
    graceMs,
    terms,
    members: [],
    lastId: 0,
    challenges: [],
    seeker: null,
    hasOpenSeat: false,
    chat: [],
  };
}

export interface Step {
  readonly context: LoungeContext;
  readonly event: LoungeEvent;
}

export function memberWith({ members }: LoungeContext, id: MemberId | null): Member {
  return required(members.find((one) => one.id === id));
}

export function senderOf({ context, event }: Step): Member {
  return memberWith(context, (event as From).from);
}

export function memberNamed({ members }: LoungeContext, name: string): Member | undefined {
  const key = nameKey(name);
  return members.find((one) => one.key === key);
}

export function present({ members }: LoungeContext): Member[] {
  return members.filter(({ presence }) => presence !== 'gone');
}

export function changed(
  context: LoungeContext,
  { id }: Pick<Member, 'id'>,
  change: Partial<Member>,
): LoungeContext {
  const members = context.members.map((one) => (one.id === id ? { ...one, ...change } : one));
  return { ...context, members };
}

export function tell(to: readonly Member[], ...lines: RefereeLine[]): Dispatch {
  return write(
    to.map(({ connection }) => connection),
    lines,
  );
}

export function personLine({ seeker }: LoungeContext, member: Member): LoungeReply & Person {
  const { id, name, wins, losses, presence, seat, heartbeat, pastime } = member;
  const status =
    presence === 'here' ? (seat?.status ?? (id === seeker ? 'seeking' : 'free')) : presence;
  const line = { type: 'PERSON', name, status, wins, losses, match: seat?.match ?? 0 } as const;
  const activity = heartbeat === 'PAUSE' ? 'paused' : pastime;
  return presence === 'here' && activity ? { ...line, activity } : line;
}

export function rivalLine({ rival }: Member): LoungeReply {
  const { name = '', wins = 0, losses = 0 } = rival ?? {};
  return { type: 'RIVAL', name, wins, losses };
}

export function involves({ name, to }: Challenge, member: Pick<Member, 'name'>): boolean {
  return name === member.name || to === member.name;
}

/**
 * The first of Ann, Ann-2, Ann-3 that nobody has, or whose owner has gone. A name alone gives no
 * seat, because that would show a fleet. Nor does it give a standing, if either of the two is private.
 */
function freeName({ context, event }: Step): string {
  const { name: wanted, isPrivate } = as(event, 'arrive');
  const keepsStanding = (one: Member): boolean =>
    one.wins + one.losses > 0 && (one.isPrivate || isPrivate === true);
  const holders = context.members.filter(
    (one) => one.presence !== 'gone' || one.seat !== null || keepsStanding(one),
  );
  const taken = new Set(holders.map(({ key }) => key));
  const stem = nameKey(wanted) ? wanted : 'Guest';
  let name = stem;
  for (let number = 2; taken.has(nameKey(name)); number++)
    name = `${shortened(stem, MAX_NAME_CHARACTERS - `-${number}`.length)}-${number}`;
  return name;
}

/** The person as whom a connection comes back: the token's holder, or else a namesake who has gone. */
export function returnerOf({ context, event }: Step): Member | undefined {
  const { token } = as(event, 'arrive');
  const holder = context.members.find((one) => one.token === token);
  return holder ?? memberNamed(context, freeName({ context, event }));
}

/** With a new row. Where the standings are full, the oldest of those who have gone makes room. */
export function withNewcomer({ context, event }: Step): LoungeContext {
  const name = freeName({ context, event });
  const { members, lastId } = context;
  const newcomer: Member = {
    id: lastId + 1,
    name,
    key: nameKey(name),
    token: as(event, 'arrive').secret,
    isPrivate: false,
    presence: 'gone',
    connection: null,
    heartbeat: null,
    lines: 0,
    wins: 0,
    losses: 0,
    seat: null,
    rival: null,
    unseenGame: null,
  };
  const isFull = members.length >= MAX_STANDINGS;
  const oldest = isFull ? members.find(({ presence }) => presence === 'gone') : undefined;
  return {
    ...context,
    members: [...members.filter((one) => one !== oldest), newcomer],
    lastId: newcomer.id,
  };
}

/** All that someone who enters must know. */
export function welcome(
  context: LoungeContext,
  member: Member,
  unseenGame: LastGame | null,
): RefereeLine[] {
  const { name, token, rival, seat } = member;
  const challenges = context.challenges.filter((one) => involves(one, member));
  return [
    { type: 'WELCOME', name, token, ...context.terms },
    ...context.members.map((one) => personLine(context, one)),
    ...context.chat,
    ...challenges.map((one) => ({ type: 'OFFER', ...one }) as const),
    ...(rival ? [rivalLine(member)] : []),
    ...(unseenGame ? missedLines(unseenGame) : []),
    ...(seat ? [{ type: 'PLAY', token: seat.token } as const] : []),
    { type: 'READY' },
  ];
}

/** The other person whom a line is about, if they have not gone. */
export function otherOf(step: Step): Member | undefined {
  const sender = senderOf(step);
  const event = as(step.event, 'CHALLENGE', 'AGAIN', 'ACCEPT', 'DECLINE', 'TELL');
  const other = memberNamed(
    step.context,
    event.type === 'AGAIN' ? (sender.rival?.name ?? '') : event.name,
  );
  return other === sender || other?.presence === 'gone' ? undefined : other;
}

/** The challenge that this other person has made to the sender. */
export function incomingOf(step: Step): Challenge | undefined {
  const [other, sender] = [otherOf(step), senderOf(step)];
  return step.context.challenges.find(({ name, to }) => name === other?.name && to === sender.name);
}

export function termsOf(step: Step): GameTerms {
  const event = as(step.event, 'CHALLENGE', 'AGAIN');
  const { rules, seconds } = event.type === 'AGAIN' ? required(senderOf(step).rival) : event;
  return { rules: rules || step.context.terms.rules, seconds };
}

/** Whether it asks for no clock, or for the referee's own, which may have any length. */
export function isUsualClock(step: Step): boolean {
  return [0, step.context.terms.seconds].includes(termsOf(step).seconds);
}

/** A game with them would start, and its clock would run, while they are away. */
function hasPausedInOpenSeat({ seat, heartbeat }: Member): boolean {
  return seat?.status === 'seeking' && heartbeat === 'PAUSE';
}

/** Why a `CHALLENGE` or an `AGAIN` cannot be made, if it cannot. */
export function obstacleTo(step: Step): MiniErrorCode | undefined {
  const other = otherOf(step);
  if (senderOf(step).seat) return 'IN_GAME';
  if (!other) return step.event.type === 'AGAIN' ? 'NO_RIVAL' : 'NO_PERSON';
  const { rules, seconds } = termsOf(step);
  const isInRange = seconds >= 1 && seconds <= MAX_CLOCK_SECONDS;
  if (!rulesNamed(rules) || !(isInRange || isUsualClock(step))) return 'BAD_TERMS';
  if (hasPausedInOpenSeat(other)) return 'PAUSED';
  return other.seat ? 'BUSY' : undefined;
}
