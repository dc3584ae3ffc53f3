import type { DoneActorEvent } from 'xstate';
import type { Cell } from '../../game/cell.js';
import type { Fleet } from '../../game/ship.js';
import type { Shot } from '../../game/shot.js';
import type { Failure } from '../failure.js';
import type { DialEvent, Endpoint, GunnerEvent, PortEvent, UdpEvent } from '../services.js';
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
  /** How long an answer may take. 60 s by default; 0 is for ever. */
  readonly answerTimeoutMs?: number;
  /** How long `join` keeps trying. By default it tries once. */
  readonly joinPatienceMs?: number;
}

/** How a classic game ended. */
export type ClassicOutput =
  | { readonly result: 'won' | 'lost'; readonly shots: number }
  | ({ readonly result: 'failed' } & Failure);

export interface HeardHost extends Endpoint {
  readonly heardAtMs: number;
}

/** Something that the player should be told, and that no state or shot shows. */
export type Notice =
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'stranger'; readonly host: string }
  | { readonly kind: 'noFirstShot' };

export interface ClassicContext extends Required<ClassicInput> {
  /** When the present wait ends: for the next announcement, or for a host to join. */
  readonly deadlineMs: number;
  readonly busyPorts: number;
  readonly announcedPort: number | null;
  /** This machine's address as others see it, learned from hearing our own announcement. */
  readonly ownHost: string;
  /** Hosts that announced and have not been tried, newest first. */
  readonly heard: readonly HeardHost[];
  readonly dialling: Endpoint | null;
  readonly opponentHost: string;
  readonly player: 1 | 2;
  /** The shot that has been chosen and not yet answered. */
  readonly target: Cell | null;
  readonly fired: readonly Shot[];
  readonly received: readonly Shot[];
  /** Whether some legal fleet fits all of the opponent's answers. */
  readonly answersArePlausible: boolean;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
}

export type ClassicEvent =
  | UdpEvent
  | PortEvent
  | DialEvent
  | GunnerEvent
  | LinkReport
  | (DoneActorEvent<LinkOutput> & { readonly type: 'xstate.done.actor.link' })
  | { readonly type: 'broken'; readonly failure: Failure };
