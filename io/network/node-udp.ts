import { createSocket } from 'node:dgram';
import { codeOf } from '../../machines/failure.js';
import type { Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import { meantCode } from '../platform.js';
import { localInterfaces } from './interfaces.js';
import type { Network, UdpHandlers, UdpPort } from './network.js';

/** Node throws at once for a port that is out of range, and reports all other errors later. */
export function attempt(call: () => void, fail: (error: Error) => void): void {
  try {
    call();
  } catch (error) {
    queueMicrotask(() => fail(error as Error));
  }
}

/** How ports are bound. The default is on every address, and shared. */
export interface UdpBinding {
  readonly host?: string;
  readonly isExclusive?: boolean;
}

/** The UDP half of the real network. */
export function nodeUdp(binding: UdpBinding = {}): Pick<Network, 'bindUdp' | 'isOwnAddress'> {
  /** Node does not list an interface with no carrier, yet our broadcast comes back from it. */
  const unlisted = new Set<string>();
  const isOwnAddress = (host: string): boolean =>
    unlisted.has(host) || localInterfaces().some(({ address }) => address === host);

  /** Only an address of this machine can be bound. */
  function examine(host: string, then: () => void): void {
    const probe = createSocket('udp4');
    probe.on('error', () => probe.close(then));
    probe.bind(0, host, () => {
      unlisted.add(host);
      probe.close(then);
    });
  }

  function bindUdp(port: number, handlers: UdpHandlers): UdpPort {
    // reuseAddr lets several clients on one machine hear the same broadcasts.
    const socket = createSocket({ type: 'udp4', reuseAddr: !binding.isExclusive });
    let [isOpen, isExamining] = [true, false];
    let lastSent: Bytes | undefined;
    const fail = (error: Error): void => {
      if (isOpen) handlers.failed(meantCode(codeOf(error), 'bind'));
    };
    const sent = (error: Error | null): void => {
      if (error && isOpen) handlers.unsent?.(meantCode(codeOf(error), 'send'));
    };
    const hear = (bytes: Bytes, from: Endpoint): void => {
      if (isOpen) handlers.datagram(bytes, from);
    };
    socket.on('error', fail);
    socket.on('message', (buffer, { address: host, port }) => {
      const bytes = buffer.toString('latin1');
      if (bytes !== lastSent || isOwnAddress(host)) hear(bytes, { host, port });
      // It may be our own echo. One is examined at a time, and others meanwhile count as lost.
      else if (!isExamining) {
        isExamining = true;
        examine(host, () => {
          isExamining = false;
          hear(bytes, { host, port });
        });
      }
    });
    socket.bind(port, binding.host, () => {
      socket.setBroadcast(true);
      if (isOpen) handlers.bound?.();
    });
    return {
      send(bytes, to) {
        lastSent = bytes;
        attempt(() => socket.send(Buffer.from(bytes, 'latin1'), to.port, to.host, sent), fail);
      },
      close() {
        isOpen = false;
        socket.close();
      },
    };
  }

  return { bindUdp, isOwnAddress };
}
