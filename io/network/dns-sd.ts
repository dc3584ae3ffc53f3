// Referees on the LAN, as `_battleship._tcp`. Every fault is ignored: it costs only the finding.
import { lookup } from 'node:dns/promises';
import type { EventEmitter } from 'node:events';
import { isIPv4 } from 'node:net';
import { hostname } from 'node:os';
import type { Bonjour, Service as Sighting } from 'bonjour-service';
import { fromCallback } from 'xstate';
import { printable } from '../../game/text.js';
import type { Advert } from '../../machines/app/finder.js';
import type { AdvertService } from '../../machines/referee/events.js';
import { EVERY_ADDRESS, type Service } from '../../machines/services.js';
import { isLoopback, localInterfaces } from './interfaces.js';
import type { Cancel } from './network.js';
import { RefereeSearch } from './referee-search.js';

const TYPE = 'battleship';
/** How soon a cable that is plugged in, or a new address, is noticed. */
const INTERFACE_CHECK_MS = 2000;
const MAX_LABEL_CHARACTERS = 40;

const INSTANCE = /^([^.]+)\._battleship\._tcp\.local$/i;

/** A pointer to an instance with a `ttl` of 0 is its goodbye. */
interface DnsRecord {
  readonly type: string;
  readonly ttl: number;
  readonly data: unknown;
}

/** That of this process's lounge. The random part settles a tie. */
export const LOUNGE_RANK = `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

const ignore = (): void => undefined;

/** The package has no public way to hear of a socket's errors, or of every answer. */
function socketOf(bonjour: Bonjour): EventEmitter {
  return (bonjour as unknown as { server: { mdns: EventEmitter } }).server.mdns;
}

/** A machine with no network is a LAN of its own. */
function ownAddresses(): string[] {
  const all = localInterfaces();
  const outer = all.filter((one) => !one.isLoopback);
  return (outer.length > 0 ? outer : all).map(({ address }) => address);
}

/**
 * Calls `use` for each address that this machine has or gets, because one instance of the package
 * sends on one interface. It is loaded only now, so that no program starts more slowly for it.
 */
function onEveryAddress(use: (bonjour: Bonjour) => Cancel | undefined): Cancel {
  const started = import('bonjour-service').then(({ default: Bonjour }) => {
    const instances = new Map<string, Cancel>();
    function open(address: string): Cancel {
      // The typings lack both options. Bound to the address itself, a socket hears no multicast.
      const bonjour = new Bonjour({ interface: address, bind: EVERY_ADDRESS } as object, ignore);
      socketOf(bonjour).on('error', ignore);
      const stop = use(bonjour);
      return () => {
        stop?.();
        bonjour.unpublishAll(() => bonjour.destroy());
      };
    }
    function follow(addresses: readonly string[]): void {
      for (const [address, close] of instances) {
        if (addresses.includes(address)) continue;
        close();
        instances.delete(address);
      }
      for (const address of addresses)
        if (!instances.has(address)) instances.set(address, open(address));
    }
    follow(ownAddresses());
    const checking = setInterval(() => follow(ownAddresses()), INTERFACE_CHECK_MS);
    return () => {
      clearInterval(checking);
      follow([]);
    };
  });
  return () => void started.then((cancel) => cancel());
}

function advertise(address: string, port: number, facts: Record<string, string>): Cancel {
  const machine = hostname()
    .replace(/\..*/, '')
    .slice(0, MAX_LABEL_CHARACTERS / 2);
  const id = crypto.randomUUID().slice(0, 8);
  // Two machines may have one name, and the package's probe for that prints a stack trace.
  const name = `${machine} ${id.slice(0, 4)}`;
  // Under the machine's own name, its responder would see a rival, and rename the machine.
  const host = `battleship-${id}.local`;
  // The answer may leave by another address than the one that is listened on.
  const txt = isIPv4(address) && address !== EVERY_ADDRESS ? { ...facts, address } : facts;
  return onEveryAddress((bonjour) => {
    bonjour.publish({ name, type: TYPE, host, port, txt, probe: false });
    return undefined;
  });
}

/** It sends nothing for a referee that listens on loopback, by whatever name. */
export const advertService: AdvertService = fromCallback(
  ({ input: { host, port, rules, hasLounge } }) => {
    const facts = { rules, ...(hasLounge && { lounge: LOUNGE_RANK }) };
    const started = lookup(host).then(
      ({ address }) => (isLoopback(address) ? ignore : advertise(address, port, facts)),
      () => ignore,
    );
    return () => void started.then((cancel) => cancel());
  },
);

function label(text: unknown): string {
  return printable(String(text)).slice(0, MAX_LABEL_CHARACTERS);
}

function advertOf({ name, port, referer, ...sighting }: Sighting): Advert {
  const {
    rules = 'mini',
    address,
    lounge,
  } = (sighting.txt ?? {}) as Record<string, string | undefined>;
  const host = address && isIPv4(address) ? address : label(referer?.address);
  return {
    name: label(name),
    host,
    port,
    rules: label(rules),
    ...(lounge && { rank: label(lounge) }),
  };
}

export const browserService: Service = fromCallback(({ sendBack }) => {
  const askers = new Set<() => void>();
  const search = new RefereeSearch(() => askers.forEach((ask) => ask()), sendBack);
  const close = onEveryAddress((bonjour) => {
    const browser = bonjour.find({ type: TYPE });
    browser.on('up', (sighting: Sighting) => {
      search.heard(advertOf(sighting));
      // The package tells of a service once and keeps it for hours. Made to forget each at once, it
      // tells of every answer.
      (browser as unknown as { removeService(fqdn: string): void }).removeService(sighting.fqdn);
    });
    socketOf(bonjour).on('response', ({ answers }: { answers: readonly DnsRecord[] }) => {
      for (const { type, ttl, data } of answers) {
        const [, name] = (type === 'PTR' && ttl === 0 && INSTANCE.exec(String(data))) || [];
        if (name) search.forget(label(name));
      }
    });
    const ask = (): void => browser.update();
    askers.add(ask);
    search.begin();
    return () => askers.delete(ask);
  });
  return () => {
    search.stop();
    close();
  };
});
