import { closeSync, openSync } from 'node:fs';
import { createServer, Socket, type AddressInfo } from 'node:net';
import { devNull } from 'node:os';
import { codeOf } from '../../machines/failure.js';
import type { ConnectionId } from '../../machines/services.js';
import { meantCode } from '../platform.js';
import type { ConnectHandlers, Network, ReadHandlers } from './network.js';
import { attempt, nodeUdp } from './node-udp.js';

/** A peer that leaves this much unread, beyond the system's own buffers, is cut off. */
export const MAX_UNSENT_BYTES = 65_536;
/** After this much silence, TCP keep-alive asks ten times in ten seconds, and then gives up. */
export const KEEP_ALIVE_MS = 65_000;
/** Closing over unread input resets the connection, which can destroy our last line on its way. */
const LINGER_MS = 1000;
const BACKLOG = 4096;
const SOCKET_OPTIONS = {
  noDelay: true,
  allowHalfOpen: true,
  keepAlive: true,
  keepAliveInitialDelay: KEEP_ALIVE_MS,
};

interface Entry {
  readonly socket: Socket;
  handlers?: ReadHandlers;
  code?: string;
}

/** Node gives no sign of running out, so one more descriptor is tried. */
function isOutOfDescriptors(): boolean {
  try {
    closeSync(openSync(devNull, 'r'));
    return false;
  } catch (error) {
    return ['EMFILE', 'ENFILE'].includes(codeOf(error));
  }
}

/**
 * The machine's real network.
 *
 * @example
 * import { classicMachine, classicServices, nodeNetwork } from 'battleship-statecharts';
 *
 * classicMachine.provide(classicServices(nodeNetwork(), captain));
 */
export function nodeNetwork(): Network {
  const open = new Map<ConnectionId, Entry>();
  let lastId = 0;

  /** Says whether it had a peer. One that was reset while it waited to be accepted has none. */
  function adopt(socket: Socket, handlers: ConnectHandlers): boolean {
    const { remoteAddress: host, remotePort: port, localAddress, localPort } = socket;
    // TCP also lets a socket that dials a free port of this machine connect to itself.
    if (!host || !port || (host === localAddress && port === localPort)) {
      socket.destroy();
      return false;
    }
    const entry: Entry = { socket };
    open.set(++lastId, entry);
    socket.on('error', (error) => (entry.code = codeOf(error)));
    handlers.connected(lastId, { host, port });
    return true;
  }

  return {
    ...nodeUdp(),

    listen({ host, port }, handlers) {
      let hasRunOut = false;
      const server = createServer(SOCKET_OPTIONS, (socket) => {
        adopt(socket, handlers);
        if (hasRunOut || !isOutOfDescriptors()) return;
        hasRunOut = true;
        handlers.exhausted?.();
      });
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
        if (isPending) handlers.failed(meantCode(codeOf(error), 'send'));
      });
      socket.once('connect', () => {
        isPending = false;
        if (!adopt(socket, handlers)) handlers.failed('ECONNREFUSED');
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
        listener?.closed(entry.code);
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
