import { createSocket, type Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { randomBelow } from '../../game/random.js';
import { localInterfaces } from '../../io/network/interfaces.js';
import { FIRST_GAME_PORT, LAST_GAME_PORT, randomGamePort } from '../../protocol/classic.js';
import { LOOPBACK } from './platform.js';
import { SetupError } from './setup-error.js';

const PORT_TRIES = 200;
/** Below the ports that the system hands out by itself. */
const FIRST_UDP_PORT = 20_000;
const UDP_PORTS = 6000;

export function isThisMachine(address: string): boolean {
  return address.startsWith('127.') || localInterfaces().some((own) => own.address === address);
}

/** A bound UDP socket, unless the port is taken. */
export async function bindUdp(
  port: number,
  address: string,
  reuseAddr: boolean,
): Promise<UdpSocket | undefined> {
  const socket = createSocket({ type: 'udp4', reuseAddr });
  try {
    await once(socket.bind(port, address), 'listening');
    return socket;
  } catch {
    socket.close();
    return undefined;
  }
}

/** Closes a socket that may be closed already. */
export function closeUdp(socket?: UdpSocket): void {
  try {
    socket?.close();
  } catch {
    // Node has no way to ask.
  }
}

/**
 * A port for one run alone, so that runs side by side do not hear each other. It must lie open
 * until the client has started, so other checkers are kept off it by a lock: a second port.
 */
export async function reserveUdpPort(): Promise<{ port: number; release: () => void }> {
  for (let tries = 0; tries < PORT_TRIES; tries++) {
    const port = FIRST_UDP_PORT + randomBelow(UDP_PORTS, Math.random);
    const lock = await bindUdp(port + UDP_PORTS, LOOPBACK.local, false);
    if (!lock) continue;
    const socket = await bindUdp(port, '0.0.0.0', false);
    if (socket) {
      await once(socket.close(), 'close');
      return { port, release: () => void lock.close() };
    }
    lock.close();
  }
  throw new SetupError('No UDP port is free.');
}

/** Listens on one game port at each of `addresses`, until `signal` aborts. */
export async function openGamePort(
  addresses: readonly string[],
  onConnection: (socket: Socket) => void,
  signal: AbortSignal,
): Promise<number> {
  for (let tries = 0; tries < PORT_TRIES; tries++) {
    const port = randomGamePort(Math.random);
    const servers: Server[] = addresses.map((host) =>
      createServer(onConnection).listen(port, host),
    );
    const close = (): void => servers.forEach((server) => server.close());
    const results = await Promise.allSettled(servers.map((server) => once(server, 'listening')));
    if (results.every(({ status }) => status === 'fulfilled')) {
      if (signal.aborted) close();
      signal.addEventListener('abort', close);
      return port;
    }
    close();
  }
  throw new SetupError(`No TCP port from ${FIRST_GAME_PORT} to ${LAST_GAME_PORT} is free.`);
}

/** A connection, unless it is refused. */
export async function tryToConnect(
  host: string,
  port: number,
  signal: AbortSignal,
): Promise<Socket | undefined> {
  const socket = connect(port, host);
  try {
    await once(socket, 'connect', { signal });
    return socket;
  } catch {
    socket.destroy();
    return undefined;
  }
}
