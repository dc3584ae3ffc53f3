import { networkInterfaces } from 'node:os';

export interface LocalInterface {
  readonly name: string;
  readonly address: string;
  readonly broadcast: string;
  readonly isLoopback: boolean;
}

export function broadcastAddress(address: string, netmask: string): string {
  const mask = netmask.split('.').map(Number);
  return address
    .split('.')
    .map((part, index) => Number(part) | (~(mask[index] ?? 0) & 255))
    .join('.');
}

/** This machine's IPv4 addresses. */
export function localInterfaces(): LocalInterface[] {
  return Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family }) => family === 'IPv4')
      .map(({ address, netmask, internal }) => ({
        name,
        address,
        broadcast: broadcastAddress(address, netmask),
        isLoopback: internal,
      })),
  );
}
