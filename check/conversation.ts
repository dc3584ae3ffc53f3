import type { Bytes } from '../protocol/lines.js';
import type { Plan } from './plans.js';

/** One thing that happened in a run, as the checker saw it. */
export type Happening =
  /** A datagram from the client. It may have waited `lagMs` for a busy checker to read it. */
  | { readonly kind: 'datagram'; readonly text: Bytes; readonly lagMs: number }
  /** A datagram from the checker. */
  | { readonly kind: 'broadcast'; readonly text: Bytes }
  /** The client holds its UDP port. */
  | { readonly kind: 'bound'; readonly isShared: boolean }
  /** `player` is the client's role. `detour` is where it connected, if not to the announcer. */
  | { readonly kind: 'connected'; readonly player: 1 | 2; readonly detour?: string }
  /** Another program listens on the TCP port that the client announced. */
  | { readonly kind: 'portTaken' }
  /** A TCP message, without its line end, from the checker (`sent`) or to it. */
  | { readonly kind: 'sent' | 'received'; readonly text: Bytes }
  /** A cell, or a would-be cell, typed on the client's standard input. */
  | { readonly kind: 'typed'; readonly text: string }
  | { readonly kind: 'closed' }
  | { readonly kind: 'exited'; readonly code: number | null; readonly signal: string | null }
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
  readonly entries: readonly Entry[];
  /** What ended the client's messages: `''` for nothing. Absent when it sent none. */
  readonly lineEnd?: Bytes;
  /** The last of what the client printed. */
  readonly output: string;
}

/** The ways of a client that the specification leaves open, and that the checker falls in with. */
export interface Manners {
  /** Absent while unknown. */
  readonly lineEnd?: Bytes;
  /** Whether it copes with two messages in one read. */
  readonly readsStream: boolean;
  readonly sharesPort: boolean;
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

export function describeExit({ code, signal }: Happening & { kind: 'exited' }): string {
  return signal ? `the client was ended by ${signal}` : `the client exited with code ${code ?? 0}`;
}
