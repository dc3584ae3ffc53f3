// Addresses as people type them.
import { isIPv4 } from 'node:net';
import { quote } from '../../game/text.js';
import { broadcastAddress, broadcastInterfaces } from '../../io/network/interfaces.js';
import { hasLoopbackBroadcast } from '../../io/platform.js';
import type { Endpoint } from '../../machines/services.js';
import { parsePort, parseWhole, refuseExtra, UsageError } from './arguments.js';

const WITH_PORT = /^(?:\[(.+)\]|([^:]*))(?::([^:]*))?$/;

/** Reads `host port`, `host:port`, `host`, `[::1]:port` and `http://host:port/`. */
export function parseAddress(words: readonly string[], usualPort?: number): Endpoint {
  const [first = '', ...rest] = words.map((word) => word.trim());
  // A number too large for a port is an address to the system.
  if (/^\d{1,5}$/.test(first) && first !== '0') {
    if (rest[0] === undefined)
      throw new UsageError(`${first} is a port. Give the address before it.`);
    throw new UsageError(
      `The arguments are swapped: the address comes first, then the port ${first}.`,
    );
  }
  const text = first.replace(/^[a-z]+:\/\/([^/]*).*/i, '$1');
  // With more colons and no brackets, it is an IPv6 address alone.
  const [, inBrackets, plain = text, port] = WITH_PORT.exec(text) ?? [];
  const host = inBrackets ?? plain;
  if (!host) throw new UsageError('The address is missing.');
  refuseExtra(port ? rest : rest.slice(1));
  return { host, port: parsePort([port, rest[0], usualPort?.toString()].find(Boolean)) };
}

export function looksLikeAddress(word: string): boolean {
  return /^(\w+:\/\/)?\d[\d./:]*$/.test(word.trim());
}

/** The same, and `192.168.1.0/24` stands for that network's broadcast address. */
export function parseBroadcast(words: readonly string[]): Endpoint {
  const { host, port } = parseAddress(words);
  const [address = '', bits = '32'] = host.split(/\/(.*)/s);
  if (!isIPv4(address)) throw new UsageError(`${quote(host)} is not an IPv4 broadcast address.`);
  return { host: broadcastAddress(address, parseWhole('The length after /', bits, 0, 32)), port };
}

/** What to tell a player who searches at an address where probably nobody listens. */
export function broadcastWarning(
  host: string,
  known = broadcastInterfaces(),
  hasLoopback = hasLoopbackBroadcast(),
): string | undefined {
  const addresses = [...new Set(known.map(({ broadcast }) => broadcast))];
  if ([...addresses, '255.255.255.255'].includes(host)) return undefined;
  const list = addresses.length > 0 ? `Those are ${addresses.join(', ')}.` : 'It has none.';
  const advice =
    host.startsWith('127.') && !hasLoopback ? ' On one machine, use host and join.' : '';
  return `Warning: ${host} is not a broadcast address of this machine. ${list}${advice}`;
}

export function lanWarning(known = broadcastInterfaces()): string | undefined {
  if (known.some(({ isLoopback }) => !isLoopback)) return undefined;
  return 'Warning: this machine is on no LAN, so only its own clients can be found.';
}
