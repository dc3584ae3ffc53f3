// What a command, or an entry of the menu, asks the application to do. It is all plain data.
import type { Cell } from '../../game/cell.js';
import { CLASSIC, RULEBOOK, type Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import type { AnyLevel } from '../../game/strategies/levels.js';
import type { GameTerms } from '../../protocol/lounge.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import { REFEREE_PORT } from '../../protocol/refereed.js';
import type { PeerInput } from '../classic/context.js';
import type { ClientInput } from '../client/context.js';
import type { Offer } from '../input/setup.js';
import type { LobbyInput } from '../referee/lobby-context.js';
import { GRACE_MS } from '../referee/lobby-setup.js';
import { EVERY_ADDRESS, EVERY_NETWORK, LOOPBACK, timerMs, type Endpoint } from '../services.js';

export const LAN_PORT = 4000;
export const LAN_LISTEN_MS = 2000;

/** What plays in a person's place: the `bot` command if there is one, or else the level. */
export interface Program {
  readonly level: AnyLevel;
  readonly bot?: string;
}

export interface SshSettings {
  readonly at: Endpoint;
  readonly passwordFile?: string;
}

/** What whoever runs an SSH port should know. The detail is an address, or the error. */
export interface Trouble {
  readonly kind: 'wrongPassword' | 'lockout' | 'noPassword' | 'fault';
  /** It is empty for a lockout of every address. */
  readonly detail: string;
  /** Takes back the earlier ones of its kind. */
  readonly isOver?: boolean;
}

/** An SSH port that is open, with what a host passes on to guests. */
export interface SshInvitation {
  readonly addresses: readonly string[];
  readonly port: number;
  readonly fingerprint: string;
  readonly hasPassword: boolean;
  /** For a host, who has no log: the latest trouble of each kind, and how many there have been. */
  readonly troubles?: readonly (Trouble & { readonly count: number })[];
}

/** What is special about a player who has come by SSH. */
export interface Guest {
  /** The command that leads back to their name and their seat. */
  readonly wayBack: string;
  readonly hasUnknownCode: boolean;
}

/** A referee that the application starts. */
export interface OwnReferee extends LobbyInput {
  readonly rules: Rules;
  readonly advertises: boolean;
  /** Lets it take a free port if its own is busy. */
  readonly takesAnyPort?: boolean;
  /** Starts none, and reports only one that an earlier run has left running. */
  readonly isOnlyRejoined?: boolean;
  readonly ssh?: SshSettings;
  /** The flags in which one that has stayed open must be the same, to be taken in its place. */
  readonly fixedFlags?: readonly string[];
}

export interface ClassicWire extends Pick<
  PeerInput,
  'meeting' | 'listenMs' | 'answerTimeoutMs' | 'takesAnyPort'
> {
  readonly kind: 'classic';
  /** What is wrong with the address of a search. */
  readonly warning?: string;
}

export interface RefereedWire extends Pick<
  ClientInput,
  'room' | 'name' | 'rulebook' | 'watches' | 'ticket' | 'match'
> {
  readonly kind: 'refereed';
  /** With none of these three, a referee is sought on the LAN. */
  readonly address?: Endpoint;
  /** One in the application's own process, for a solo game. */
  readonly ownReferee?: OwnReferee;
  /** One in a process of its own, which others may go on using. */
  readonly server?: OwnReferee;
  /** Whether the `ticket` is for a seat that we have been in before. */
  readonly isEarlierSeat?: boolean;
  /** In the lounge: what our challenges have in place of the referee's own rules and clock. */
  readonly terms?: Partial<GameTerms>;
  readonly guest?: Guest;
  /** A killed program gets its seat back only from a plan with the same flags. */
  readonly flags?: readonly unknown[];
}

/** A game against the computer that goes on in the record `id`, if there is one. */
export interface Unfinished extends RecordedGame {
  readonly id?: string;
  /** For one that this run has set aside: its key in the store. */
  readonly key?: string;
  /** Of its last move, if it goes on as a copy of its record. */
  readonly time?: string;
  readonly level: AnyLevel;
}

/** One session: games against one opponent, with a score. */
export interface Plan {
  readonly wire: ClassicWire | RefereedWire;
  /** The opponent in a solo game. */
  readonly computer?: Program;
  readonly unfinished?: Unfinished;
  /** Plays the player's own side. */
  readonly autopilot?: Program;
  /** Whether the player places. Otherwise the autopilot does, or a fleet is dealt. */
  readonly placesByHand?: boolean;
  /** Whether the lounge has taken the player to it from playing the computer, or from between two such games. */
  readonly breaksIn?: boolean;
  /** In the lounge: whether it was chosen on the page of rules and levels. */
  readonly isFromPage?: boolean;
  /** Fixes every fleet and every shot of a program. */
  readonly seed?: number;
  /** So many games are played unasked. */
  readonly games: number;
  /** What a person at a terminal is offered after them. With nothing, the session ends by itself. */
  readonly offers: readonly Offer[];
  /** The mini game's own program draws the grids that its specification shows. */
  readonly hasMiniGrids?: boolean;
}

/** What a player has in the lounge, beside what the referee keeps. A guest gets it back after a drop. */
export interface Belongings {
  /** Games against the computer, the latest first. */
  readonly solosSetAside: readonly Unfinished[];
  /** The player's last game, which a drop may have cut short, for the word `review`. */
  readonly lastPlayed: RecordedGame | null;
  /** The next arranging under these rules starts from it. */
  readonly halfArranged: { readonly rules: string; readonly fleet: Fleet } | null;
  /** The first cells of a salvo, with the game's key in the store and the number of its moves. */
  readonly halfNamed: {
    readonly key: string | null;
    readonly moves: number;
    readonly cells: readonly Cell[];
  } | null;
  /** The match that the player was watching. */
  readonly watched: number | null;
}

export interface LoungeStart {
  readonly at: 'lounge';
  readonly plan: Plan;
  /** Starts the plan's server only if the LAN has no lounge. */
  readonly seeks?: boolean;
  readonly belongings?: Belongings;
}

export type Start =
  /** Without a `page`, the first. */
  | { readonly at: 'menu'; readonly page?: 'levels' }
  | { readonly at: 'game'; readonly plan: Plan }
  | LoungeStart
  /** Without an `id`, the latest. */
  | { readonly at: 'resume'; readonly id?: string }
  | { readonly at: 'keptGame'; readonly id: string }
  /** With an `id`, the game was chosen in the menu's history. */
  | {
      readonly at: 'review' | 'replay';
      readonly games: readonly RecordedGame[];
      readonly id?: string;
    };

export const EVERY_OFFER: readonly Offer[] = ['rematch', 'review', 'menu'];

/** A plan with these also enters the lounge of its referee, if that has one. */
export const LOUNGE_OFFERS: readonly Offer[] = [...EVERY_OFFER, 'lounge'];

export function planOn(wire: Plan['wire']): Plan {
  return { wire, games: 1, offers: EVERY_OFFER };
}

export function lanWire(port = LAN_PORT): ClassicWire {
  const meeting = { by: 'search', host: EVERY_NETWORK, port } as const;
  return { kind: 'classic', meeting, listenMs: LAN_LISTEN_MS };
}

export const ANY_REFEREE: RefereedWire = { kind: 'refereed', room: '', rulebook: RULEBOOK };

export const LAN_REFEREE: OwnReferee = {
  at: { host: EVERY_ADDRESS, port: REFEREE_PORT },
  rules: CLASSIC,
  forever: true,
  graceMs: GRACE_MS,
  advertises: true,
  takesAnyPort: true,
};

/** Classic is played peer to peer. Its wire cannot carry the other rules, so they get a referee. */
export function soloPlan(rules: Rules, computer: Program, unfinished?: Unfinished): Plan {
  const at = { host: LOOPBACK, port: 0 };
  const ownReferee = {
    at,
    rules,
    forever: true,
    graceMs: timerMs(Infinity),
    advertises: false,
    firstGame: unfinished?.game,
  };
  const wire: Plan['wire'] =
    rules.name === CLASSIC.name
      ? // The computer's answers are our own code, and a bot has a time limit of its own.
        { kind: 'classic', meeting: { by: 'host', ...at }, answerTimeoutMs: 0 }
      : { kind: 'refereed', room: '', rulebook: [rules], ownReferee };
  return { ...planOn(wire), computer, unfinished };
}

export function resumedPlan(unfinished: Unfinished): Plan {
  return soloPlan(unfinished.game.rules, { level: unfinished.level }, unfinished);
}

export function withWire(plan: Plan, change: Partial<RefereedWire>): Plan {
  return { ...plan, wire: { ...(plan.wire as RefereedWire), ...change } };
}
