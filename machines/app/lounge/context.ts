// What the application keeps of a visit to a lounge.
import type { SnapshotFrom } from 'xstate';
import type { Person } from '../../../protocol/lounge.js';
import type { RecordedGame } from '../../../protocol/recorded-games.js';
import type { ClientLine } from '../../../protocol/refereed.js';
import type { Remark } from '../../client/context.js';
import {
  newMember,
  personNamed,
  type Call,
  type Happening,
  type MemberContext,
  type MemberInput,
} from '../../client/member-context.js';
import type { memberMachine } from '../../client/member.js';
import type { Failure } from '../../failure.js';
import type { LoungeInputContext, SoloChoice } from '../../input/lounge.js';
import { matchIn } from '../../referee/lobby-context.js';
import type { Endpoint } from '../../services.js';
import type { Listed } from '../finder.js';
import type { Belongings, Plan, SshInvitation } from '../plan.js';

const CHAT_KEPT = 4;

export type MemberSnapshot = SnapshotFrom<typeof memberMachine>;

/** The member's snapshot as plain data. */
export interface LoungeState extends Pick<
  MemberContext,
  'name' | 'token' | 'terms' | 'people' | 'challenges' | 'rival' | 'call' | 'missed' | 'log'
> {
  readonly address: Endpoint;
  /** The first stays true while a drop makes the second false. */
  readonly hasEntered: boolean;
  readonly isInside: boolean;
  readonly isWaiting: boolean;
  /** The latest in which the lounge has had us seated. */
  readonly lastMatch: number;
}

/** What the player is told, and the lounge need not hear of. Each is a new object. */
export type Reply =
  | { readonly kind: 'who' | 'standings' | 'help' | 'door' }
  | { readonly kind: 'placing'; readonly placesByHand: boolean }
  | { readonly kind: 'quiet'; readonly isQuiet: boolean }
  | { readonly kind: 'refused'; readonly reason: string };

/** What a wish comes to. */
export type Consequence =
  | { readonly type: 'ask'; readonly message: ClientLine }
  | { readonly type: 'reply'; readonly reply: Reply }
  /** A game to watch, or one against the computer. */
  | { readonly type: 'passTime'; readonly plan: Plan }
  | { readonly type: 'review'; readonly game: RecordedGame }
  | { readonly type: 'togglePlacing' }
  | { readonly type: 'toggleQuiet' }
  | { readonly type: 'openDoor' }
  | { readonly type: 'toLounge' }
  | { readonly type: 'back' }
  | { readonly type: 'leave'; readonly wantsMenu?: boolean }
  | { readonly type: 'resign' }
  | { readonly type: 'choose'; readonly offer: 'review' }
  | { readonly type: 'quit' };

/** What lasts for one visit, over any number of sessions. */
export interface VisitData extends Belongings {
  /** The plan that led to the lounge, with its address. Each game there is made from it. */
  readonly visit: Plan | null;
  /** False while `play` is in the lounge only for the sake of its rematch and its chat. */
  readonly isLoungeHome: boolean;
  readonly lounge: LoungeState | null;
  /** The lounges on the LAN, and the rank of our own among them. */
  readonly adverts: readonly Listed[];
  readonly ownRank: string | null;
  /** The SSH port of our own lounge, if it is open. */
  readonly door?: SshInvitation;
  /** Why our place in the lounge has ended, if it did so during a game. */
  readonly loungeLoss: Failure | null;
  readonly answeredCall: Call | null;
  readonly loungeInput: LoungeInputContext | null;
  /** Set when the player steps back from a game against the computer before it has begun. */
  readonly soloChoice?: SoloChoice;
  readonly reply: Reply | null;
}

export const NO_VISIT: VisitData = {
  visit: null,
  isLoungeHome: false,
  lounge: null,
  adverts: [],
  ownRank: null,
  door: undefined,
  loungeLoss: null,
  answeredCall: null,
  loungeInput: null,
  reply: null,
  solosSetAside: [],
  lastPlayed: null,
  halfArranged: null,
  halfNamed: null,
  watched: null,
};

function stateOf(context: MemberContext): LoungeState {
  const { referee: address, name, token, terms, people, challenges, rival, call, log } = context;
  const known = { address, name, token, terms, people, challenges, rival, call, log };
  return {
    ...known,
    missed: context.missed,
    hasEntered: false,
    isInside: false,
    isWaiting: false,
    lastMatch: 0,
  };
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

export function hasLounge({ lounge, isLoungeHome }: VisitData): boolean {
  return isLoungeHome || lounge?.hasEntered === true;
}

/** The opponent of this session's game, if the lounge follows that game and has them. */
export function rivalOf({
  lounge,
  lastToken,
  plan,
}: VisitData & { readonly lastToken: string | null; readonly plan: Plan | null }):
  Person | undefined {
  // The computer has a referee of its own, whose matches are numbered like the lounge's.
  if (plan?.computer) return undefined;
  const isFollowed = lounge && lastToken && matchIn(lastToken) === lounge.lastMatch;
  return isFollowed ? personNamed(lounge, lounge.rival?.name) : undefined;
}

/** A line under the boards: chat at the table, or something from the lounge. */
export type Aside = Remark | Happening;

/** Comings and goings would crowd the chat out, and a challenge that stands has a line of its own. */
export function isWorthAnAside({ kind }: Happening): boolean {
  return kind === 'said' || kind === 'cancelled' || kind === 'refused' || kind === 'missed';
}

export function withAsides<One extends Aside>(
  chat: readonly Aside[],
  now: readonly One[] = [],
  before: readonly One[] = [],
): readonly Aside[] {
  const fresh = now.filter((one) => !before.includes(one));
  return fresh.length > 0 ? [...chat, ...fresh].slice(-CHAT_KEPT) : chat;
}
