import { fromCallback } from 'xstate';
import { linkMachine } from '../machines/classic/link.js';
import type {
  DialEvent,
  DialService,
  PortEvent,
  PortService,
  SocketEvent,
  SocketService,
  UdpEvent,
  UdpService,
} from '../machines/services.js';
import { formatAnnouncement, parseAnnouncement } from '../protocol/classic.js';
import type { Network } from './network.js';

function udpService(network: Network): UdpService {
  return fromCallback(({ input, receive, sendBack }) => {
    const report: (event: UdpEvent) => void = sendBack;
    const udp = network.bindUdp(input.port, {
      datagram(bytes, { host }) {
        const announcement = parseAnnouncement(bytes);
        if (announcement)
          report({ ...announcement, host, isThisMachine: network.isOwnAddress(host) });
      },
      failed: (code) => report({ type: 'udpFailed', code }),
    });
    receive(({ port }) => udp.send(formatAnnouncement(port), input));
    return () => udp.close();
  });
}

export function portService(network: Network): PortService {
  return fromCallback(({ input, sendBack }) => {
    const report: (event: PortEvent) => void = sendBack;
    return network.listen(input, {
      listening: (port) => report({ type: 'portOpened', port }),
      connected: (connection, { host }) => report({ type: 'accepted', connection, host }),
      failed: (code) => report({ type: 'portFailed', code }),
    });
  });
}

export function dialService(network: Network): DialService {
  return fromCallback(({ input, sendBack }) => {
    const report: (event: DialEvent) => void = sendBack;
    return network.connect(input, {
      connected: (connection, { host }) => report({ type: 'connected', connection, host }),
      failed: (code) => report({ type: 'refused', code }),
    });
  });
}

function socketService(network: Network): SocketService {
  return fromCallback(({ input: connection, receive, sendBack }) => {
    const report: (event: SocketEvent) => void = sendBack;
    network.read(connection, {
      data: (bytes) => report({ type: 'data', bytes }),
      closed: () => report({ type: 'closed' }),
    });
    receive(({ bytes }) => network.write(connection, bytes));
    return () => network.close(connection);
  });
}

export interface ClassicServices {
  udp: UdpService;
  port: PortService;
  dial: DialService;
  link: typeof linkMachine;
}

/** Every service of the classic client but its gunner. */
export function classicServices(network: Network): ClassicServices {
  return {
    udp: udpService(network),
    port: portService(network),
    dial: dialService(network),
    link: linkMachine.provide({ actors: { socket: socketService(network) } }),
  };
}
