import type { DoneActorEvent } from 'xstate';
import { otherPlayer, withFleet } from '../../game/game.js';
import { CLASSIC, type Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { FIRST_GAME_PORT } from '../../protocol/classic.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import type { Failure } from '../failure.js';
import { newPlayer, standing, type PlayerContext } from '../player/context.js';
import type { Order } from '../player/orders.js';
import type { DialEvent, Endpoint, PortEvent, UdpEvent } from '../services.js';
import type { RestoredEvent } from '../timekeeper.js';
import type { LinkOutput, LinkReport } from './link.js';

export const LISTEN_MS = 30_000;
export const ANSWER_TIMEOUT_MS = 60_000;

/** How to find the opponent. */
export interface Meeting {
  /** `search` broadcasts to `host` on UDP `port`, `host` listens there, and `join` connects there. */
  readonly by: 'search' | 'host' | 'join';
  readonly host: string;
  readonly port: number;
}

/** What the classic client starts with. */
export interface ClassicInput {
  readonly meeting: Meeting;
  readonly fleet: Fleet;
  /** The TCP port that a search offers first. Draw it at random from 5000 to 6000. */
  readonly gamePort?: number;
  /** How long to listen before each announcement. 30 s by default. */
  readonly listenMs?: number;
  /** How long an answer may take. 60 s by default; 0 and `Infinity` are for ever. */
  readonly answerTimeoutMs?: number;
  /** How long `join` keeps trying. By default it tries once. */
  readonly joinPatienceMs?: number;
}

/** How a classic game ended. */
export type ClassicOutput =
  | { readonly result: 'won' | 'lost'; readonly shots: number }
  | ({ readonly result: 'failed' } & Failure);

/** `ClassicInput`, and more. With no fleet, the captain places one once the players are connected. */
export interface PeerInput extends Omit<ClassicInput, 'fleet'> {
  readonly fleet?: Fleet;
  /** `CLASSIC` by default. The wire has no room for a larger grid. */
  readonly rules?: Rules;
  /** Lets `host` go on to the next port if its own is busy. */
  readonly takesAnyPort?: boolean;
  /** A game to carry on. The wire cannot tell it, so the opponent must be given it too. */
  readonly unfinished?: RecordedGame;
}

export interface ClassicContext extends PlayerContext, Required<Omit<ClassicInput, 'fleet'>> {
  /** Kept apart from the game, which a stranger's visit starts and ends. */
  readonly fleet: Fleet | null;
  readonly announcements: number;
  /** How long the wait for the next announcement is. A stranger's visit shortens it. */
  readonly waitMs: number;
  readonly takesAnyPort: boolean;
  readonly busyPorts: number;
  readonly announcedPort: number | null;
  /** This machine's address as others see it, learned from hearing our own announcement. */
  readonly ownHost: string;
  /** Hosts that announced and have not been tried, newest first. */
  readonly heard: readonly Endpoint[];
  /** The host that is being dialled, or the opponent with Player 1's port. */
  readonly peer: Endpoint;
  /** A first shot that came before the captain had placed. */
  readonly heldShot: LinkReport | null;
}

export type ClassicEvent =
  | UdpEvent
  | PortEvent
  | DialEvent
  | Order
  | LinkReport
  | RestoredEvent
  | (DoneActorEvent<LinkOutput> & { readonly type: 'xstate.done.actor.link' })
  | { readonly type: 'waitOver' };

/** We carry on knowing only our own fleet, as in any game. */
function carriedOn({ game, player }: RecordedGame): Partial<ClassicContext> {
  const known = withFleet(game, otherPlayer(player), null);
  return { ...standing(known, player), fleet: game.fleets[player] };
}

export function initialContext(input: PeerInput): ClassicContext {
  const { meeting, unfinished } = input;
  return {
    ...newPlayer(input.rules ?? CLASSIC),
    meeting,
    fleet: input.fleet ?? null,
    gamePort: meeting.by === 'host' ? meeting.port : (input.gamePort ?? FIRST_GAME_PORT),
    listenMs: input.listenMs ?? LISTEN_MS,
    answerTimeoutMs: input.answerTimeoutMs ?? ANSWER_TIMEOUT_MS,
    joinPatienceMs: input.joinPatienceMs ?? 0,
    announcements: 0,
    waitMs: input.listenMs ?? LISTEN_MS,
    takesAnyPort: input.takesAnyPort ?? false,
    busyPorts: 0,
    announcedPort: null,
    ownHost: '',
    heard: [],
    peer: meeting,
    heldShot: null,
    ...(unfinished && carriedOn(unfinished)),
  };
}

export function outputOf({ failure, ending, fired }: ClassicContext): ClassicOutput {
  if (failure) return { result: 'failed', ...failure };
  return { result: ending?.won ? 'won' : 'lost', shots: fired.length };
}
