import { fromCallback } from 'xstate';
import type { Captain } from '../../game/captain.js';
import { linkMachine } from '../../machines/classic/link.js';
import { captainService } from '../../machines/player/captain.js';
import type { CaptainService } from '../../machines/player/orders.js';
import type {
  DialService,
  PortService,
  SocketEvent,
  SocketService,
  UdpEvent,
  UdpService,
} from '../../machines/services.js';
import { formatAnnouncement, parseAnnouncement } from '../../protocol/classic.js';
import type { Network } from './network.js';
import { dialService, portService } from './tcp-services.js';

export function udpService(network: Network): UdpService {
  return fromCallback(({ input, receive, sendBack }) => {
    const report: (event: UdpEvent) => void = sendBack;
    const udp = network.bindUdp(input.port, {
      datagram(bytes, { host }) {
        const announcement = parseAnnouncement(bytes);
        if (announcement)
          report({ ...announcement, host, isThisMachine: network.isOwnAddress(host) });
      },
      failed: (code) => report({ type: 'udpFailed', code }),
      unsent: (code) => report({ type: 'unsent', code }),
    });
    receive(({ port }) => {
      udp.send(formatAnnouncement(port), input);
      report({ type: 'announced' });
    });
    return () => udp.close();
  });
}

function socketService(network: Network): SocketService {
  return fromCallback(({ input: connection, receive, sendBack }) => {
    const report: (event: SocketEvent) => void = sendBack;
    network.read(connection, {
      data: (bytes) => report({ type: 'data', bytes }),
      closed: (code) => report({ type: 'closed', code }),
    });
    receive(({ bytes }) => network.write(connection, bytes));
    return () => network.close(connection);
  });
}

export interface ClassicServices {
  actors: {
    udp: UdpService;
    port: PortService;
    dial: DialService;
    link: typeof linkMachine;
    captain?: CaptainService;
  };
}

/**
 * What `classicMachine` needs to play on a network. With no captain, send it `shoot` yourself.
 *
 * {@includeCode ../../examples/classic.js}
 */
export function classicServices(network: Network, captain?: Captain): ClassicServices {
  const link = linkMachine.provide({ actors: { socket: socketService(network) } });
  const actors = {
    udp: udpService(network),
    port: portService(network),
    dial: dialService(network),
    link,
  };
  return { actors: captain ? { ...actors, captain: captainService(captain) } : actors };
}
