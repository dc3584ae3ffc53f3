import { signalBehind } from '../io/processes/signals.js';
import type { Endpoint } from '../machines/services.js';
import type { Bytes } from '../protocol/lines.js';
import type { Plan } from './plans.js';

export interface Exit {
  readonly kind: 'exited';
  readonly code: number | null;
  readonly signal: string | null;
  /** The limit that it was stopped for passing. */
  readonly excess?: string;
}

/** One thing that happened in a run, as the checker saw it. */
export type Happening =
  /**
   * A datagram from the client. It may have waited `lagMs` for a busy checker to read it. If it
   * went so far `astray` that it could not be read, `port` is the game port that was open.
   */
  | {
      readonly kind: 'datagram';
      readonly text?: Bytes;
      readonly port?: number;
      readonly astray?: string;
      readonly lagMs: number;
    }
  /** A datagram from the checker. */
  | { readonly kind: 'broadcast'; readonly text: Bytes }
  /** The client has opened a UDP port, up to `lagMs` ago. */
  | { readonly kind: 'listening'; readonly port: number; readonly lagMs: number }
  /** Its UDP socket is bound to one address, and not to all. */
  | { readonly kind: 'boundTo'; readonly host: string; readonly isBroadcast: boolean }
  /** It has taken the checker's announcement from its socket. */
  | { readonly kind: 'read' }
  /** It sent a datagram that could not be read, while it had no game port to announce. */
  | { readonly kind: 'lost'; readonly astray: string }
  /** The checker found this game port in the system's table, and not in an announcement. */
  | { readonly kind: 'spotted'; readonly port: number }
  /** Whether another program can have the client's UDP port too. */
  | { readonly kind: 'bound'; readonly isShared: boolean }
  /** `player` is the client's role. `detour` is where it connected, if not to the announcer. */
  | { readonly kind: 'connected'; readonly player: 1 | 2; readonly detour?: string }
  /** Another program listens on the TCP port that the client announced. */
  | { readonly kind: 'portTaken' }
  /** A TCP message, without its line end, from the checker (`sent`) or to it. */
  | { readonly kind: 'sent' | 'received'; readonly text: Bytes }
  /** A cell, or a would-be cell, typed on the client's standard input. */
  | { readonly kind: 'typed'; readonly text: string }
  /** What the client has drawn since the checker last looked. */
  | { readonly kind: 'screen'; readonly lines: readonly string[] }
  | { readonly kind: 'closed' }
  | Exit
  | { readonly kind: 'flooded' }
  /** The checker stopped waiting. */
  | { readonly kind: 'timeout' }
  /** The checker had seen what it came for. */
  | { readonly kind: 'left' };

/** `atMs` counts from the client's start. */
export type Entry = Happening & { readonly atMs: number };

/** The record of one run. Verdicts are drawn from these and nothing else. */
export interface Conversation {
  readonly plan: Plan;
  /** The client's window. Absent when a person started the client, at a time that we cannot know. */
  readonly listenMs?: number;
  /** The client's arguments, if it ran on a network where all that it sends can be seen. */
  readonly given?: Endpoint;
  readonly entries: readonly Entry[];
  /** What ended the client's messages: `''` for nothing. Absent when it sent none. */
  readonly lineEnd?: Bytes;
  /** The last of what the client printed. */
  readonly output: string;
}

/** How the checker gets a game with a client. */
export interface Way {
  readonly meeting: 'invite' | 'join';
  /** The invitation is also sent to the client's own address. */
  readonly isDirect?: true;
  /** A contained client is met on loopback, and not on its own network. */
  readonly isOnLoopback?: true;
}

/** The ways of a client that the specification leaves open, and that the checker falls in with. */
export interface Manners {
  /** Absent while unknown. */
  readonly lineEnd?: Bytes;
  /** Whether it copes with two messages in one read. */
  readonly readsStream: boolean;
  readonly sharesPort: boolean;
  /** It opens a game port, and announces none. */
  readonly isMute?: boolean;
  /** The answers in which it writes, and so reads, the ship before the cell. */
  readonly shipFirst?: readonly string[];
  readonly way: Way;
}

export const USUAL_MANNERS: Manners = {
  readsStream: false,
  sharesPort: true,
  way: { meeting: 'invite' },
};

/** A timer may have been started this long before its socket was seen. */
const BIND_SLACK_MS = 500;

/** How long a client had listened by `atMs`. Its start-up is no part of that. */
export function windowOf(
  entries: readonly Entry[],
  atMs: number,
): Record<'leastMs' | 'likelyMs' | 'mostMs', number> {
  const opened = entries.find((entry) => entry.kind === 'listening');
  if (!opened) return { leastMs: atMs, likelyMs: atMs, mostMs: atMs };
  const since = (slackMs: number): number =>
    Math.min(atMs, Math.max(0, atMs - opened.atMs) + slackMs);
  return {
    leastMs: since(0),
    likelyMs: since(opened.lagMs / 2),
    mostMs: since(opened.lagMs + BIND_SLACK_MS),
  };
}

/** Datagrams this close together are copies of one announcement, as for several networks. */
export function burstMs(listenMs: number, measuredMs: number): number {
  return Math.min(1000, listenMs / 4, Math.max(200, measuredMs / 4));
}

export function findEntry<Kind extends Entry['kind']>(
  { entries }: Conversation,
  kind: Kind,
): (Entry & { readonly kind: Kind }) | undefined {
  return entries.find((entry): entry is Entry & { kind: Kind } => entry.kind === kind);
}

export function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(1))} s`;
}

export function describeExit({ code, signal, excess }: Exit, who = 'the client'): string {
  if (excess) return `${who} was stopped for using more than ${excess}`;
  if (signal) return `${who} was ended by ${signal}`;
  const name = signalBehind(code ?? 0);
  return `${who} exited with code ${code ?? 0}${name ? ` (${name})` : ''}`;
}
