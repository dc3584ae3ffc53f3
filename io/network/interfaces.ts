import { networkInterfaces } from 'node:os';
import { EVERY_ADDRESS, LOOPBACK } from '../../machines/services.js';
import { hasLoopbackBroadcast } from '../platform.js';

export interface LocalInterface {
  readonly name: string;
  readonly address: string;
  readonly broadcast: string;
  readonly isLoopback: boolean;
  readonly canBroadcast: boolean;
}

export function broadcastAddress(address: string, networkBits: number): string {
  const hostBits = (index: number): number =>
    Math.max(0, Math.min(8, 8 * (index + 1) - networkBits));
  return address
    .split('.')
    .map((part, index) => Number(part) | (2 ** hostBits(index) - 1))
    .join('.');
}

/** This machine's IPv4 addresses, on the interfaces that are up and have a carrier. */
export function localInterfaces(all = networkInterfaces()): LocalInterface[] {
  return Object.entries(all).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family }) => family === 'IPv4')
      .map(({ address, cidr, mac, internal }) => {
        const bits = Number(cidr?.split('/')[1] ?? 32);
        // A point-to-point link, such as a VPN's, has no hardware address.
        const isShared = internal ? hasLoopbackBroadcast() : /[^0:]/.test(mac);
        const broadcast = broadcastAddress(address, bits);
        return {
          name,
          address,
          broadcast,
          isLoopback: internal,
          canBroadcast: isShared && bits < 31,
        };
      }),
  );
}

export function broadcastInterfaces(): LocalInterface[] {
  return localInterfaces().filter(({ canBroadcast }) => canBroadcast);
}

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127\.[\d.]+|[0:]+1)$/i.test(host);
}

/** Where this machine itself reaches a program that listens on `host`. */
export function reachableHost(host: string): string {
  return host === EVERY_ADDRESS ? LOOPBACK : host;
}

/** Where others can reach a program that listens on `host`. */
export function addressesOf(host: string): string[] {
  if (host !== EVERY_ADDRESS && host !== '::') return [host];
  const outer = localInterfaces().filter((one) => !one.isLoopback);
  return outer.length > 0 ? outer.map(({ address }) => address) : ['localhost'];
}
