import { EVERY_NETWORK } from '../../machines/services.js';
import { hasLoopbackBroadcast } from '../platform.js';
import { broadcastInterfaces } from './interfaces.js';
import type { Network } from './network.js';

/** The broadcast addresses of the real interfaces. A machine with none is a LAN of its own. */
export function lanAddresses(interfaces = broadcastInterfaces()): string[] {
  const real = interfaces.filter(({ isLoopback }) => !isLoopback).map(({ broadcast }) => broadcast);
  return real.length > 0 || !hasLoopbackBroadcast() ? [...new Set(real)] : ['127.255.255.255'];
}

/** The same network, on which a datagram for `EVERY_NETWORK` goes to all of those, as they are at that moment. */
export function onEveryInterface(network: Network): Network {
  return {
    ...network,
    bindUdp(port, handlers) {
      const udp = network.bindUdp(port, handlers);
      return {
        send(bytes, to) {
          const hosts = to.host === EVERY_NETWORK ? lanAddresses() : [to.host];
          for (const host of hosts) udp.send(bytes, { ...to, host });
        },
        close: () => udp.close(),
      };
    },
  };
}
