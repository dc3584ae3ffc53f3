import { createSocket } from 'node:dgram';
import { createServer, Socket, type AddressInfo } from 'node:net';
import { codeOf } from '../../machines/failure.js';
import type { ConnectionId, Endpoint } from '../../machines/services.js';
import { localInterfaces } from './interfaces.js';
import type { ConnectHandlers, Network, ReadHandlers, UdpHandlers, UdpPort } from './network.js';

/** A peer that leaves this much unread, beyond the system's own buffers, is cut off. */
export const MAX_UNSENT_BYTES = 65_536;
/** After this much silence, TCP keep-alive starts asking whether the peer is still there. */
export const KEEP_ALIVE_MS = 30_000;
/** Closing over unread input resets the connection, which can destroy our last line on its way. */
const LINGER_MS = 1000;
const BACKLOG = 4096;
const SOCKET_OPTIONS = {
  noDelay: true,
  allowHalfOpen: true,
  keepAlive: true,
  keepAliveInitialDelay: KEEP_ALIVE_MS,
};

function ignore(): void {
  // The `close` event that follows an error is what counts.
}

/** Node throws at once for a port that is out of range, and reports all other errors later. */
function attempt(call: () => void, fail: (error: Error) => void): void {
  try {
    call();
  } catch (error) {
    queueMicrotask(() => fail(error as Error));
  }
}

function bindUdp(port: number, handlers: UdpHandlers): UdpPort {
  // reuseAddr lets several clients on one machine hear the same broadcasts.
  const socket = createSocket({ type: 'udp4', reuseAddr: true });
  let isOpen = true;
  const fail = (error: Error | null): void => {
    if (error && isOpen) handlers.failed(codeOf(error));
  };
  socket.on('error', fail);
  socket.on('message', (bytes, { address, port }) => {
    if (isOpen) handlers.datagram(bytes.toString('latin1'), { host: address, port });
  });
  socket.bind(port, () => socket.setBroadcast(true));
  return {
    send: (bytes, to) =>
      attempt(() => socket.send(Buffer.from(bytes, 'latin1'), to.port, to.host, fail), fail),
    close: () => {
      isOpen = false;
      socket.close();
    },
  };
}

/**
 * The machine's real network.
 *
 * @example
 * classicMachine.provide(classicServices(nodeNetwork(), captain));
 */
export function nodeNetwork(): Network {
  const open = new Map<ConnectionId, { socket: Socket; handlers?: ReadHandlers }>();
  let lastId = 0;

  function adopt(socket: Socket, handlers: ConnectHandlers): void {
    const id = ++lastId;
    const peer: Endpoint = {
      host: socket.remoteAddress ?? 'unknown',
      port: socket.remotePort ?? 0,
    };
    open.set(id, { socket });
    socket.on('error', ignore);
    handlers.connected(id, peer);
  }

  return {
    bindUdp,
    isOwnAddress: (host) => localInterfaces().some(({ address }) => address === host),

    listen({ host, port }, handlers) {
      const server = createServer(SOCKET_OPTIONS, (socket) => adopt(socket, handlers));
      let isWanted = true;
      server.on('error', (error) => {
        // Once it listens, an error is about one arrival (no descriptors left), not about the port.
        if (isWanted && !server.listening) handlers.failed(codeOf(error));
      });
      server.on('listening', () => {
        if (isWanted) handlers.listening((server.address() as AddressInfo).port);
        else server.close();
      });
      attempt(
        () => server.listen({ host, port, backlog: BACKLOG }),
        (error) => server.emit('error', error),
      );
      return () => {
        isWanted = false;
        server.close();
      };
    },

    connect({ host, port }, handlers) {
      const socket = new Socket(SOCKET_OPTIONS);
      attempt(
        () => socket.connect({ host, port }),
        (error) => socket.destroy(error),
      );
      let isPending = true;
      socket.on('error', (error) => {
        if (isPending) handlers.failed(codeOf(error));
      });
      socket.once('connect', () => {
        isPending = false;
        adopt(socket, handlers);
      });
      return () => {
        if (isPending) socket.destroy();
        isPending = false;
      };
    },

    read(id, handlers) {
      const entry = open.get(id);
      if (!entry) {
        queueMicrotask(() => handlers.closed());
        return;
      }
      entry.handlers = handlers;
      const closed = (): void => {
        const listener = entry.handlers;
        entry.handlers = undefined;
        listener?.closed();
      };
      entry.socket.on('data', (bytes) => entry.handlers?.data(bytes.toString('latin1')));
      entry.socket.on('end', closed).on('close', closed);
    },

    write(id, bytes) {
      const socket = open.get(id)?.socket;
      if (!socket?.writable) return;
      if (!socket.write(bytes, 'latin1') && socket.writableLength > MAX_UNSENT_BYTES)
        socket.destroy();
    },

    close(id) {
      const entry = open.get(id);
      if (!entry) return;
      open.delete(id);
      entry.handlers = undefined;
      const { socket } = entry;
      if (socket.destroyed) return;
      const linger = setTimeout(() => socket.destroy(), LINGER_MS).unref();
      socket.once('close', () => clearTimeout(linger));
      // A program that has nothing else to do does not stay for the peer's close.
      socket.resume().end(() => socket.unref());
    },
  };
}
