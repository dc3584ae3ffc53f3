import {
  fromCallback,
  type AnyActorLogic,
  type CallbackActorLogic,
  type EventObject,
} from 'xstate';
import type { Announcement } from '../protocol/classic.js';
import type { Bytes } from '../protocol/lines.js';
import type { Endpoint } from '../protocol/tie-break.js';

/** An actor that a state invokes: it starts with `Input` and obeys `Command`s. */
export type Service<
  Input = undefined,
  Command extends EventObject = EventObject,
> = CallbackActorLogic<Command, Input>;

/** Stands in for a service until `provide()` supplies a real one. It does nothing. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it types the slot
export function unprovided<Logic extends AnyActorLogic>(): Logic {
  return fromCallback(() => undefined) as unknown as Logic;
}

/** Names an open TCP connection, as a file descriptor would, so that events stay plain data. */
export type ConnectionId = number;

export type { Endpoint };

/** A timer holds about 24 days. Node would fire a longer one at once. */
export function timerMs(delayMs: number): number {
  return Math.min(delayMs, 2 ** 31 - 1);
}

/** A limit of 0, or one that no timer holds, is no limit. */
export function isLimit(limitMs: number): boolean {
  return limitMs > 0 && limitMs === timerMs(limitMs);
}

export const EVERY_ADDRESS = '0.0.0.0';
/** In place of a broadcast address: that of each of this machine's networks. */
export const EVERY_NETWORK = 'the LAN';
export const LOOPBACK = '127.0.0.1';

/** Hears announcements on `port`, and sends those that it is given to `host`. */
export type UdpService = Service<Endpoint, Announcement>;
export type UdpEvent =
  | (Announcement & { readonly host: string; readonly isThisMachine: boolean })
  /** The announcement has been handed to the network. */
  | { readonly type: 'announced' }
  | { readonly type: 'udpFailed'; readonly code: string }
  | { readonly type: 'unsent'; readonly code: string };

/** Holds a TCP port open. */
export type PortService = Service<Endpoint>;
export type PortEvent =
  | { readonly type: 'portOpened'; readonly port: number }
  | { readonly type: 'portFailed'; readonly code: string }
  | { readonly type: 'exhausted' }
  | { readonly type: 'accepted'; readonly connection: ConnectionId; readonly host: string };

/** Makes one attempt to connect. */
export type DialService = Service<Endpoint>;
export type DialEvent =
  | { readonly type: 'connected'; readonly connection: ConnectionId; readonly host: string }
  | { readonly type: 'refused'; readonly code: string };

/** Owns one connection, and closes it when stopped. */
export type SocketService = Service<
  ConnectionId,
  { readonly type: 'write'; readonly bytes: Bytes }
>;
export type SocketEvent =
  | { readonly type: 'data'; readonly bytes: Bytes }
  | { readonly type: 'closed'; readonly code?: string };
