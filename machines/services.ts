import {
  fromCallback,
  type AnyActorLogic,
  type CallbackActorLogic,
  type EventObject,
} from 'xstate';
import type { Cell, Step } from '../game/cell.js';
import type { Shot } from '../game/shot.js';
import type { Announcement } from '../protocol/classic.js';
import type { Bytes } from '../protocol/lines.js';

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

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

export const EVERY_ADDRESS = '0.0.0.0';
export const LOOPBACK = '127.0.0.1';

/** Hears announcements on `port`, and sends those that it is given to `host`. */
export type UdpService = Service<Endpoint, Announcement>;
export type UdpEvent =
  | (Announcement & { readonly host: string; readonly isThisMachine: boolean })
  | { readonly type: 'udpFailed'; readonly code: string };

/** Holds a TCP port open. */
export type PortService = Service<Endpoint>;
export type PortEvent =
  | { readonly type: 'portOpened'; readonly port: number }
  | { readonly type: 'portFailed'; readonly code: string }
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
  { readonly type: 'data'; readonly bytes: Bytes } | { readonly type: 'closed' };

/** Chooses one shot, given the shots so far. */
export type GunnerService = Service<readonly Shot[]>;
export type GunnerEvent =
  | { readonly type: 'shoot'; readonly text: string }
  | { readonly type: 'giveUp'; readonly reason: string };

/** Reports keys and clicks. */
export type KeyboardService = Service;
export type KeyEvent =
  | { readonly type: 'arrow'; readonly step: Step }
  | { readonly type: 'character'; readonly text: string }
  | { readonly type: 'click'; readonly cell: Cell }
  | { readonly type: 'space' }
  | { readonly type: 'enter' }
  | { readonly type: 'escape' }
  | { readonly type: 'backspace' }
  | { readonly type: 'tab' };

export interface LineRequest {
  /**
   * For a `ship` or a `shot`: the oldest line not yet taken, and only that one. For `questions`:
   * each question that need not wait behind a move.
   */
  readonly wants: 'ship' | 'shot' | 'questions';
  /** The shots so far, for a computer that answers in a person's place. */
  readonly fired?: readonly Shot[];
}

/** Reports typed lines. */
export type LineService = Service<LineRequest>;
export type LineEvent =
  { readonly type: 'line'; readonly text: string } | { readonly type: 'endOfInput' };
