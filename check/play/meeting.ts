import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../../machines/failure.js';
import type { Endpoint } from '../../machines/services.js';
import { formatAnnouncement, isGamePort } from '../../protocol/classic.js';
import type { Client } from '../client/process.js';
import type { Happening, Manners } from '../conversation.js';
import { LOOPBACK } from '../platform.js';
import { SetupError } from '../setup-error.js';
import type { PlayerInput } from './player-setup.js';
import { bindUdp, openGamePort, tryToConnect, type Connection } from './ports.js';
import type { Site } from './site.js';
import { sockets, type SocketRow } from './sockets.js';

/** Where a run takes place, and with whom. */
export interface Setting {
  readonly site: Site;
  /** Absent when a person runs the client. */
  readonly client?: Client;
  readonly manners: Manners;
}

/** One try at getting a connection, which lasts until `signal` aborts. */
export interface Meeting extends Setting, PlayerInput {
  readonly signal: AbortSignal;
  /** The UDP ports on which the client has been seen to listen. It grows. */
  readonly udpPorts: readonly number[];
  readonly report: (happening: Happening) => void;
  readonly connected: (connection: Connection, player: 1 | 2, detour?: string) => void;
}

const ANNOUNCE_EVERY_MS = 1000;
const RETRY_MS = 100;
const GLANCE_MS = 10;
const STRAY_DATAGRAMS = ['HELLO', 'NEW PLAYER:', 'NEW PLAYER:soon', '\xff\xfe\0'];

async function udpSockets({ site, udpPorts, signal }: Meeting): Promise<SocketRow[]> {
  const rows = site.tables ? await sockets(site.tables, 'udp') : [];
  signal.throwIfAborted();
  return rows.filter(({ port }) => udpPorts.includes(port));
}

/** Reports each UDP port that the client opens, until it has the one that it was given. */
export async function watchUdpPorts(meeting: Meeting): Promise<void> {
  const { site, udpPorts, signal, report } = meeting;
  const startedAtMs = performance.now();
  for (let sinceMs = startedAtMs; !udpPorts.includes(site.given.port);) {
    const askedAtMs = performance.now();
    const ports = await site.udpPorts();
    signal.throwIfAborted();
    const lagMs = Math.round(performance.now() - sinceMs);
    for (const port of ports.filter((one) => !udpPorts.includes(one))) {
      report({ kind: 'listening', port, lagMs });
    }
    sinceMs = askedAtMs;
    // Most clients listen at once. One that takes long is looked at less often.
    await sleep(Math.min(RETRY_MS, (askedAtMs - startedAtMs) / 50), undefined, { signal });
  }
  const { host } = (await udpSockets(meeting)).find((row) => row.host) ?? {};
  if (host) report({ kind: 'boundTo', host, isBroadcast: host === site.given.host });
}

/** Resolves once the client listens on a UDP port or has had time to. */
async function untilBound({ site, udpPorts, startUpMs, listenMs, signal }: Meeting): Promise<void> {
  if (!site.tables) return sleep(Math.min(listenMs, startUpMs) / 2, undefined, { signal });
  const deadline = performance.now() + listenMs + startUpMs / 2;
  while (udpPorts.length === 0 && performance.now() < deadline) {
    await sleep(GLANCE_MS, undefined, { signal });
  }
}

/** Where an invitation goes. A client that has ports of its own is invited on those. */
function addressees({ site, udpPorts, manners }: Meeting): Endpoint[] {
  const { given, clientHost } = site;
  const ports = udpPorts.length === 0 || udpPorts.includes(given.port) ? [given.port] : udpPorts;
  const hosts = manners.way.isDirect ? [given.host, clientHost] : [given.host];
  return hosts.flatMap((host) => ports.map((port) => ({ host, port })));
}

/** Announces a game port again and again, since a client that is still starting hears nothing. */
export async function invite(meeting: Meeting): Promise<void> {
  const { site, plan, client, udpPorts, signal, report } = meeting;
  if (client && plan.meeting === 'invite') await untilBound(meeting);
  if (plan.provocation === 'greeting' && udpPorts[0] !== undefined) {
    report({ kind: 'bound', isShared: await site.isShared(udpPorts[0]) });
  }
  // Without broadcast a datagram reaches one socket only, and that would be our own.
  if (client && !LOOPBACK.canBroadcast) site.ear?.close();

  const [from] = site.doors;
  const welcome = (connection: Connection, door: string): void =>
    meeting.connected(connection, 2, door === from ? undefined : door);
  // A client may know its own announcement by its port.
  const its = plan.meeting === 'inviteLate' ? await gamePortOf(meeting) : undefined;
  const datagrams = [
    ...(plan.provocation === 'strayDatagrams' ? STRAY_DATAGRAMS : []),
    formatAnnouncement(await openGamePort([...new Set(site.doors)], welcome, signal, its)),
  ];

  const failures: string[] = [];
  const unsent = (code: string): void => void failures.push(causeOf(code));
  const mouth = await bindUdp(0, { host: from, isExclusive: true }, { unsent });
  if (!mouth) throw new SetupError(`Cannot send from ${from}.`);
  try {
    for (const text of datagrams) report({ kind: 'broadcast', text });
    // In other meetings, the checker listens on that port too.
    let watchesQueue = plan.meeting === 'invite';
    while (failures[0] === undefined) {
      const wasListening = udpPorts.length > 0;
      for (const to of addressees(meeting)) for (const text of datagrams) mouth.send(text, to);
      await sleep(ANNOUNCE_EVERY_MS, undefined, { signal });
      if (!watchesQueue || !wasListening) continue;
      const reached = (await udpSockets(meeting)).filter(
        ({ host }) => !host || host === site.given.host,
      );
      watchesQueue = !reached.some(({ unreadBytes }) => unreadBytes === 0);
      if (!watchesQueue) report({ kind: 'read' });
    }
    throw new SetupError(`Cannot announce to ${site.given.host}: ${failures[0]}.`);
  } finally {
    mouth.close();
  }
}

/** The TCP ports that somebody listens on, and whether that is the client. */
async function listeners({ site, client }: Setting): Promise<{ port: number; isOwn: boolean }[]> {
  if (!client || !site.tables) return [];
  const rows = (await sockets(site.tables, 'tcp')).filter(({ isListening }) => isListening);
  const held = site.isPrivate ? undefined : client.sockets();
  return rows.map(({ port, inode }) => ({ port, isOwn: held?.has(inode) ?? true }));
}

/** The port that the client has open for a game, whatever it announced. */
export async function gamePortOf(setting: Setting): Promise<number | undefined> {
  const ports = (await listeners(setting)).filter(({ isOwn }) => isOwn).map(({ port }) => port);
  return ports.find(isGamePort) ?? ports[0];
}

/** Connects to the announced port, but not to another program that happens to hold it. */
export async function join(meeting: Meeting, host: Endpoint): Promise<void> {
  const { site, client, signal } = meeting;
  const mayBeTaken = client && site.tables && !site.isPrivate;
  for (;;) {
    const holders =
      mayBeTaken && (await listeners(meeting)).filter(({ port }) => port === host.port);
    signal.throwIfAborted();
    if (holders && holders.some(({ isOwn }) => !isOwn)) {
      meeting.report({ kind: 'portTaken' });
      return;
    }
    const connection = (!holders || holders.length > 0) && (await tryToConnect(host, signal));
    if (connection) {
      meeting.connected(connection, 1);
      return;
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** Connects to whichever port the client has open, as soon as it has one. */
export async function spot(meeting: Meeting): Promise<void> {
  for (;;) {
    const port = await gamePortOf(meeting);
    if (port !== undefined) {
      meeting.report({ kind: 'spotted', port });
      return join(meeting, { host: meeting.site.clientHost, port });
    }
    await sleep(RETRY_MS, undefined, { signal: meeting.signal });
  }
}

/** The same, for a client that will not be heard. A port that is open from the start waits a window. */
export async function spotAfterWindow(meeting: Meeting): Promise<void> {
  const { listenMs, signal } = meeting;
  await untilBound(meeting);
  await sleep(Math.min(listenMs, ANNOUNCE_EVERY_MS / 2), undefined, { signal });
  if ((await gamePortOf(meeting)) !== undefined) await sleep(listenMs, undefined, { signal });
  return spot(meeting);
}
