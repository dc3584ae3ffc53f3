// What the application keeps of a visit to a lounge, and the plans that it makes there.
import type { SnapshotFrom } from 'xstate';
import { otherPlayer } from '../../../game/game.js';
import { required } from '../../../game/result.js';
import { CLASSIC } from '../../../game/rules.js';
import { loungeName, type Challenge, type Person } from '../../../protocol/lounge.js';
import {
  newMember,
  personNamed,
  type Call,
  type Happening,
  type MemberContext,
  type MemberInput,
} from '../../client/member-context.js';
import type { memberMachine } from '../../client/member.js';
import type { Remark } from '../../client/context.js';
import type { LoungeInputContext } from '../../input/lounge.js';
import type { Roster } from '../../input/lounge-entries.js';
import { matchIn } from '../../referee/lobby-context.js';
import { LOOPBACK, type Endpoint } from '../../services.js';
import type { AppContext } from '../context.js';
import type { Advert } from '../finder.js';
import type { Plan, RefereedWire, Unfinished } from '../plan.js';
import type { Reply } from './wishes.js';

/** With no lounge found in this time, one is opened. */
export const LOUNGE_SEARCH_MS = 1500;
/** Before a lounge is entered, others that were opened at the same moment have this long to answer. */
export const LOUNGE_GATHER_MS = 1200;
/** How long a line that was typed ahead waits for the lounge to catch up with the last. */
export const CATCH_UP_MS = 1000;

const CHAT_KEPT = 4;

export type MemberSnapshot = SnapshotFrom<typeof memberMachine>;

/** The member's snapshot as plain data. */
export interface LoungeState extends Pick<
  MemberContext,
  'name' | 'token' | 'terms' | 'people' | 'challenges' | 'rival' | 'call' | 'log'
> {
  readonly address: Endpoint;
  /** The first stays true while a drop makes the second false. */
  readonly hasEntered: boolean;
  readonly isInside: boolean;
  readonly isWaiting: boolean;
  /** The latest in which the lounge has had us seated. */
  readonly lastMatch: number;
}

/** What lasts for one visit, over any number of sessions. */
export interface VisitData {
  /** The plan that led to the lounge, with its address. Each game there is made from it. */
  readonly visit: Plan | null;
  /** False while `play` is in the lounge only for the sake of its rematch and its chat. */
  readonly isLoungeHome: boolean;
  readonly lounge: LoungeState | null;
  /** The lounges on the LAN, and the rank of our own among them. */
  readonly adverts: readonly Advert[];
  readonly ownRank: string | null;
  readonly answeredCall: Call | null;
  readonly loungeInput: LoungeInputContext | null;
  readonly reply: Reply | null;
  readonly soloSetAside: Unfinished | null;
}

export const NO_VISIT: VisitData = {
  visit: null,
  isLoungeHome: false,
  lounge: null,
  adverts: [],
  ownRank: null,
  answeredCall: null,
  loungeInput: null,
  reply: null,
  soloSetAside: null,
};

function stateOf(context: MemberContext): LoungeState {
  const { referee: address, name, token, terms, people, challenges, rival, call, log } = context;
  const known = { address, name, token, terms, people, challenges, rival, call, log };
  return { ...known, hasEntered: false, isInside: false, isWaiting: false, lastMatch: 0 };
}

export function notEntered(input: MemberInput): LoungeState {
  return stateOf(newMember(input));
}

export function loungeState(snapshot: MemberSnapshot, before: LoungeState): LoungeState {
  const isInside = snapshot.hasTag('inside');
  const isWaiting = snapshot.matches({ Online: { Inside: 'Waiting' } });
  // While the lounge tells everything again after a drop, the old picture stays.
  const picture =
    before.hasEntered && !isInside
      ? { ...before, log: snapshot.context.log }
      : stateOf(snapshot.context);
  const lastMatch = personNamed(picture, picture.name)?.match || before.lastMatch;
  return { ...picture, hasEntered: isInside || before.hasEntered, isInside, isWaiting, lastMatch };
}

export function visitWire({ visit }: AppContext): RefereedWire {
  return required(visit).wire as RefereedWire;
}

/** The oldest, so that all who see the same lounges choose the same one. */
export function bestLounge({ adverts }: AppContext): Advert | undefined {
  const lounges = adverts.filter(({ rank }) => rank !== undefined);
  return lounges.sort((one, other) => (required(one.rank) < required(other.rank) ? -1 : 1))[0];
}

export function memberInput(context: AppContext): MemberInput {
  const { address, name: given } = visitWire(context);
  const { host, port } = required(address);
  const name = loungeName(given || (context.userName ?? ''));
  // A host that comes back finds its own lounge under another of this machine's addresses.
  const isHere = host === 'localhost' || context.addresses?.includes(host);
  const key = { host: isHere ? LOOPBACK : host, port, command: ['lounge', name] };
  return { referee: { host, port }, name, key };
}

export function rosterOf(context: AppContext): Roster {
  const { name = '', people = [], challenges = [], terms } = context.lounge ?? {};
  return {
    name,
    people,
    challenges,
    terms: { rules: CLASSIC.name, seconds: 0, ...terms, ...visitWire(context).terms },
    hasSolo: context.soloSetAside !== null,
  };
}

/** Every game is a session of its own, and must not get the fleet that the last one has shown. */
function seedFor({ visit, round }: AppContext): number | undefined {
  return visit?.seed === undefined ? undefined : visit.seed + round;
}

export function gamePlan(context: AppContext, { token, seat }: Call): Plan {
  const wire = visitWire(context);
  const { name } = required(context.lounge);
  // A reserved seat has our name already.
  const seating = token ? { ticket: token, isEarlierSeat: seat === 'earlier', name: '' } : { name };
  return {
    ...required(context.visit),
    wire: { ...wire, ...seating, room: '' },
    seed: seedFor(context),
  };
}

export function watchPlan(context: AppContext, match: number): Plan {
  const wire = { ...visitWire(context), watches: true, match };
  return { wire, games: 1, offers: ['lounge'] };
}

export function soloInLounge(context: AppContext, plan: Plan): Plan {
  const { autopilot, placesByHand, offers } = required(context.visit);
  const seed = seedFor(context);
  return { ...plan, autopilot, placesByHand: placesByHand && !plan.unfinished, offers, seed };
}

export function isAgainstPerson({ plan }: AppContext): boolean {
  const { computer, wire } = required(plan);
  return !computer && !(wire.kind === 'refereed' && wire.watches);
}

/** Whether somebody is known to sit in the other seat. */
export function hasOpponent({ game: { table, player }, lounge }: AppContext): boolean {
  const isPaired = lounge !== null && personNamed(lounge, lounge.name)?.status === 'playing';
  return Boolean(table?.turn ?? table?.names[otherPlayer(player)]) || isPaired;
}

export function hasLounge({ lounge, isLoungeHome }: AppContext): boolean {
  return isLoungeHome || lounge?.hasEntered === true;
}

/** Only a game that a person is playing against us cannot be walked away from. */
export function canGoToLounge(context: AppContext): boolean {
  const isInPlay = isAgainstPerson(context) && hasOpponent(context) && !context.game.ending;
  return hasLounge(context) && !isInPlay;
}

/** The opponent of this session's game, if the lounge follows that game and has them. */
export function rivalOf({ lounge, lastToken }: AppContext): Person | undefined {
  const isFollowed = lounge && lastToken && matchIn(lastToken) === lounge.lastMatch;
  return isFollowed ? personNamed(lounge, lounge.rival?.name) : undefined;
}

/** The challenge that stands between us and that opponent, whoever has made it. */
export function rivalOffer(context: AppContext): Challenge | undefined {
  const rival = rivalOf(context)?.name;
  return context.lounge?.challenges.find(({ name, to }) => name === rival || to === rival);
}

/** A line under the boards: chat at the table, or something from the lounge. */
export type Aside = Remark | Happening;

/** Comings and goings would crowd the chat out, and a challenge that stands has a line of its own. */
export function isWorthAnAside({ kind }: Happening): boolean {
  return kind === 'said' || kind === 'cancelled' || kind === 'refused';
}

export function withAsides<One extends Aside>(
  chat: readonly Aside[],
  now: readonly One[] = [],
  before: readonly One[] = [],
): readonly Aside[] {
  const fresh = now.filter((one) => !before.includes(one));
  return fresh.length > 0 ? [...chat, ...fresh].slice(-CHAT_KEPT) : chat;
}
