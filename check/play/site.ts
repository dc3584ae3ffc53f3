import { EVERY_ADDRESS, type Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import { HAS_PROC, LOOPBACK } from '../platform.js';
import { bindUdp, canBind, network, reserveUdpPort } from './ports.js';
import { sockets } from './sockets.js';

/** A datagram that reached the checker, or was seen to leave the client. */
export interface Sighting {
  /** Absent if it went where the checker could not read it. */
  readonly text?: Bytes;
  readonly from: string;
  /** Where it went, if the site can tell that this is not where it should. */
  readonly astray?: string;
  /** How long ago it may have been sent, if it is told late. */
  readonly lagMs?: number;
}

export interface Ear {
  /** Takes each datagram from now on. */
  hear?: (sighting: Sighting) => void;
  readonly close: () => void;
}

/** The network on which one run takes place. */
export interface Site {
  /** The address and the UDP port that the client is given. */
  readonly given: Endpoint;
  /** The checker's addresses. It announces from the first, and accepts at all. */
  readonly doors: readonly [string, ...string[]];
  readonly clientHost: string;
  /** Whether the client has a network of its own, so that all that happens there is its doing. */
  readonly isPrivate: boolean;
  /** The folder of the system's tables on the client's network, if there is one. */
  readonly tables?: string;
  /** The words that start a program on that network. */
  readonly entrance: readonly string[];
  readonly ear?: Ear;
  /** The UDP ports on which the client listens, a moment from now. */
  readonly udpPorts: () => Promise<number[]>;
  /** Whether another program beside the client could listen on this one. */
  readonly isShared: (port: number) => Promise<boolean>;
  readonly close: () => void;
}

/** What a run will ask of its site. */
export interface Needs {
  readonly hears: boolean;
  readonly triesSharing: boolean;
}

async function openEar(host: string, port: number, isLocalOnly: boolean): Promise<Ear | undefined> {
  let isOpen = true;
  const ear: Ear = {
    close() {
      if (isOpen) udp?.close();
      isOpen = false;
    },
  };
  const datagram = (text: Bytes, sender: Endpoint): void => {
    // A broadcast on a machine with no network but loopback comes from no address at all.
    const from = sender.host === EVERY_ADDRESS ? LOOPBACK.local : sender.host;
    const isLocal = from.startsWith('127.') || network.isOwnAddress(from);
    if (isLocal || !isLocalOnly) ear.hear?.({ text, from });
  };
  const udp = await bindUdp(port, { host }, { datagram });
  return udp && ear;
}

function sharedSite(given: Endpoint, ear?: Ear, release?: () => void): Site {
  const tables = '/proc/net';
  return {
    given,
    // A client that takes its opponent to be on 127.0.0.1 is let in, so that the game can be judged.
    doors: given.host.startsWith('127.') ? [LOOPBACK.sender, LOOPBACK.local] : [EVERY_ADDRESS],
    clientHost: LOOPBACK.local,
    isPrivate: false,
    tables: HAS_PROC ? tables : undefined,
    entrance: [],
    ear,
    async udpPorts() {
      const holders = (await sockets(tables, 'udp')).filter(({ port }) => port === given.port);
      return holders.length > (ear ? 1 : 0) ? [given.port] : [];
    },
    isShared: (port) => canBind(port, { host: LOOPBACK.ear }),
    close() {
      ear?.close();
      release?.();
    },
  };
}

/** This machine's loopback, with a UDP port that no other run has. */
export async function openLoopback({ hears }: Needs): Promise<Site> {
  const { port, release } = await reserveUdpPort();
  const ear = hears ? await openEar(LOOPBACK.ear, port, true) : undefined;
  return sharedSite({ host: LOOPBACK.broadcast, port }, ear, release);
}

/** The network that a person named. It has no ear if the port is taken and not shared. */
export async function openNamedSite(given: Endpoint, hears: boolean): Promise<Site> {
  return sharedSite(given, hears ? await openEar(EVERY_ADDRESS, given.port, false) : undefined);
}
