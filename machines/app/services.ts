// The services that the application's charts invoke, beside the network's and the keyboard.
import type { GameView } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import type { Shot } from '../../game/shot.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import type { Failure } from '../failure.js';
import type { Request } from '../player/orders.js';
import type { Endpoint, Service } from '../services.js';
import type {
  SshInvitation,
  OwnReferee,
  Program,
  RefereedWire,
  Start,
  Unfinished,
} from './plan.js';

/** What one seed is used for. Each use has its own stream, so that none disturbs another. */
export const SEED_USES = {
  myFleet: 1,
  rivalFleet: 2,
  myShots: 3,
  rivalShots: 4,
  shuffles: 5,
  referenceShots: 6,
};

export interface ProgramInput extends Program {
  readonly seed: number;
  readonly side: 'mine' | 'rival';
  /** Shows a level that learns the player's kept games under these rules first. */
  readonly recalls?: Rules;
}

/**
 * Runs a level or a bot for a whole session, if it is given one. It answers the latest request with
 * an order. A new request, or none, cancels its thinking. One that `recalls` reports what it has
 * `learned` after each game.
 */
export type ProgramService = Service<
  ProgramInput | null,
  | { readonly type: 'request'; readonly request: Request | null }
  | { readonly type: 'learn'; readonly view: GameView }
>;

/** Runs a referee, if it is given one. */
export type RefereeService = Service<OwnReferee | null>;
/** Starts a referee in a process of its own, and lets go of it when stopped. */
export type ServerService = Service<OwnReferee, { readonly type: 'openDoor' }>;
export type RefereeEvent =
  | {
      readonly type: 'refereeOpened';
      readonly address: Endpoint;
      readonly rank?: string;
      readonly door?: SshInvitation;
      /** One that has stayed open may have other settings than were asked for. */
      readonly wire?: Pick<RefereedWire, 'server'>;
    }
  | { readonly type: 'doorOpened'; readonly door: SshInvitation }
  | { readonly type: 'doorTroubled'; readonly door: SshInvitation }
  | { readonly type: 'doorFailed'; readonly reason: string }
  | { readonly type: 'failed'; readonly failure: Failure };

export type KeptGameStart = Extract<Start, { at: 'keptGame' | 'resume' }>;

/** Reads the kept game that a start names: one to review, or one to carry on. */
export type KeptGameService = Service<KeptGameStart>;
export type KeptGameEvent =
  | { readonly type: 'foundGame'; readonly game: RecordedGame }
  | { readonly type: 'foundUnfinished'; readonly game: Unfinished }
  | { readonly type: 'failed'; readonly failure: Failure };

/** Searches for a legal fleet that fits the opponent's answers, and reports if there is none. */
export type PlausibilityService = Service<
  undefined,
  { readonly type: 'check'; readonly shots: readonly Shot[] }
>;

/** Lets `hard` play a whole game against a fleet, if it is given one, and reports its shots. */
export type ReferenceService = Service<{
  readonly rules: Rules;
  readonly fleet: Fleet | null;
  readonly seeds: readonly number[];
}>;

export type JudgementEvent =
  | { readonly type: 'implausible' }
  | { readonly type: 'referenceShots'; readonly shots: number | null };
