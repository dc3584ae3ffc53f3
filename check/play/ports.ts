// The product's network, as promises.
import { randomBelow } from '../../game/random.js';
import { batchedWrites } from '../../io/network/batched-writes.js';
import type { Cancel, UdpHandlers, UdpPort } from '../../io/network/network.js';
import { nodeUdp, type UdpBinding } from '../../io/network/node-udp.js';
import { nodeNetwork } from '../../io/network/node.js';
import {
  EVERY_ADDRESS,
  LOOPBACK,
  type ConnectionId,
  type Endpoint,
} from '../../machines/services.js';
import { FIRST_GAME_PORT, LAST_GAME_PORT, randomGamePort } from '../../protocol/classic.js';
import { SetupError } from '../setup-error.js';

const PORT_TRIES = 200;
/** Below the ports that the system hands out by itself. */
const FIRST_UDP_PORT = 20_000;
const UDP_PORTS = 6000;

/** An answer and the next shot leave in one write, which shows whether a client reads a stream. */
export const network = batchedWrites(nodeNetwork());

export interface Connection {
  readonly id: ConnectionId;
  readonly peer: Endpoint;
}

/** A bound UDP port, unless it is taken. */
export function bindUdp(
  port: number,
  binding: UdpBinding,
  handlers: Partial<UdpHandlers> = {},
): Promise<UdpPort | undefined> {
  return new Promise((resolve) => {
    let isBound = false;
    const udp = nodeUdp(binding).bindUdp(port, {
      datagram: () => undefined,
      ...handlers,
      bound() {
        isBound = true;
        resolve(udp);
      },
      failed() {
        if (!isBound) udp.close();
        resolve(undefined);
      },
    });
  });
}

/** Whether a program that is willing to share `port` can have it. */
export async function canBind(port: number, binding: UdpBinding = {}): Promise<boolean> {
  const udp = await bindUdp(port, binding);
  udp?.close();
  return udp !== undefined;
}

/**
 * A port for one run alone, so that runs side by side do not hear each other. It must lie open
 * until the client has started, so other checkers are kept off it by a lock: a second port.
 */
export async function reserveUdpPort(): Promise<{ port: number; release: Cancel }> {
  for (let tries = 0; tries < PORT_TRIES; tries++) {
    const port = FIRST_UDP_PORT + randomBelow(UDP_PORTS, Math.random);
    const lock = await bindUdp(port + UDP_PORTS, { host: LOOPBACK, isExclusive: true });
    if (lock && (await canBind(port, { host: EVERY_ADDRESS, isExclusive: true }))) {
      return { port, release: () => lock.close() };
    }
    lock?.close();
  }
  throw new SetupError('No UDP port is free.');
}

/** `door` is the address of ours that was dialled. */
type Welcome = (connection: Connection, door: string) => void;

function listen(at: Endpoint, welcome: Welcome): Promise<Cancel | undefined> {
  return new Promise((resolve) => {
    const cancel = network.listen(at, {
      listening: () => resolve(cancel),
      connected: (id, peer) => welcome({ id, peer }, at.host),
      failed: () => resolve(undefined),
    });
  });
}

/** Listens on one game port at each of `doors`, until `signal` aborts. */
export async function openGamePort(
  doors: readonly string[],
  welcome: Welcome,
  signal: AbortSignal,
  avoided?: number,
): Promise<number> {
  for (let tries = 0; tries < PORT_TRIES; tries++) {
    const port = randomGamePort(Math.random);
    if (port === avoided) continue;
    const opened = await Promise.all(doors.map((host) => listen({ host, port }, welcome)));
    const close = (): void => opened.forEach((cancel) => cancel?.());
    if (opened.every(Boolean)) {
      if (signal.aborted) close();
      signal.addEventListener('abort', close);
      return port;
    }
    close();
  }
  throw new SetupError(`No TCP port from ${FIRST_GAME_PORT} to ${LAST_GAME_PORT} is free.`);
}

/** A connection, unless it is refused or `signal` aborts. */
export function tryToConnect(to: Endpoint, signal: AbortSignal): Promise<Connection | undefined> {
  return new Promise((resolve) => {
    const finish = (connection?: Connection): void => {
      signal.removeEventListener('abort', giveUp);
      resolve(connection);
    };
    const cancel = network.connect(to, {
      connected: (id, peer) => finish({ id, peer }),
      failed: () => finish(),
    });
    const giveUp = (): void => {
      cancel();
      finish();
    };
    signal.addEventListener('abort', giveUp);
  });
}
