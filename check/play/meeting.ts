import type { Socket as UdpSocket } from 'node:dgram';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_GAME_PORT, formatAnnouncement, LAST_GAME_PORT } from '../../protocol/classic.js';
import type { Bytes } from '../../protocol/lines.js';
import type { Happening } from '../conversation.js';
import type { Client } from './client.js';
import { bindUdp, closeUdp, openGamePort, tryToConnect } from './network.js';
import { HAS_PROC, LOOPBACK } from './platform.js';
import type { Host, PlayerInput } from './player.js';
import { SetupError } from './setup-error.js';
import { sockets } from './system.js';

/** Where a run takes place, and with whom. */
export interface Venue {
  /** Where announcements go. */
  readonly address: string;
  readonly port: number;
  /** Hears the client's datagrams. */
  readonly ear?: UdpSocket;
  /** Absent when a person runs the client. */
  readonly client?: Client;
}

/** One try at getting a connection, which lasts until `signal` aborts. */
export interface Meeting extends Venue, PlayerInput {
  readonly signal: AbortSignal;
  readonly report: (happening: Happening) => void;
  readonly connected: (socket: Socket, player: 1 | 2, detour?: string) => void;
}

const ANNOUNCE_EVERY_MS = 1000;
const RETRY_MS = 100;
const STRAY_DATAGRAMS = ['HELLO', 'NEW PLAYER:', 'NEW PLAYER:soon', '\xff\xfe\0'];

/** Resolves once the client holds its UDP port or has had time to, and says whether it does. */
async function untilBound({ port, startUpMs, listenMs, signal }: Meeting): Promise<boolean> {
  if (!HAS_PROC) return sleep(Math.min(listenMs, startUpMs) / 2, true, { signal });
  const deadline = performance.now() + listenMs + startUpMs / 2;
  while (performance.now() < deadline) {
    if ((await sockets('udp')).some((row) => row.port === port)) return true;
    signal.throwIfAborted();
  }
  return false;
}

/** Announces a game port again and again, since a client that is still starting hears nothing. */
export async function invite(meeting: Meeting): Promise<void> {
  const { address, port, plan, client, signal, report } = meeting;
  if (client && plan.meeting === 'invite' && (await untilBound(meeting))) {
    if (plan.provocation === 'greeting') {
      const rival = await bindUdp(port, LOOPBACK.ear, true);
      rival?.close();
      report({ kind: 'bound', isShared: rival !== undefined });
    }
  }

  // Without broadcast a datagram reaches one socket only, and that would be our own.
  if (client && !LOOPBACK.canBroadcast) closeUdp(meeting.ear);

  const isLocal = address.startsWith('127.');
  const from = isLocal ? LOOPBACK.sender : '0.0.0.0';
  const onConnection = (socket: Socket): void => {
    const isDetour = isLocal && socket.localAddress !== from;
    meeting.connected(socket, 2, isDetour ? socket.localAddress : undefined);
  };
  // A client that takes its opponent to be on 127.0.0.1 is let in, so that the game can be judged.
  const doors = new Set(isLocal ? [from, LOOPBACK.local] : [from]);
  const announcement = formatAnnouncement(await openGamePort([...doors], onConnection, signal));
  const datagrams = [
    ...(plan.provocation === 'strayDatagrams' ? STRAY_DATAGRAMS : []),
    announcement,
  ];

  const mouth = await bindUdp(0, from, false);
  if (!mouth) throw new SetupError(`Cannot send from ${from}.`);
  const broadcast = (text: Bytes): Promise<void> =>
    new Promise((resolve, reject) => {
      mouth.send(Buffer.from(text, 'latin1'), port, address, (error) => {
        if (error) reject(new SetupError(`Cannot announce to ${address}: ${error.message}.`));
        else resolve();
      });
    });
  try {
    mouth.setBroadcast(true);
    for (const text of datagrams) report({ kind: 'broadcast', text });
    while (!signal.aborted) {
      for (const text of datagrams) await broadcast(text);
      await sleep(ANNOUNCE_EVERY_MS, undefined, { signal });
    }
  } finally {
    mouth.close();
  }
}

/** Who listens on `port`, as far as the system tells. */
async function listenerOn(port: number, client?: Client): Promise<'client' | 'stranger' | 'none'> {
  if (!client || !HAS_PROC) return 'client';
  const listeners = (await sockets('tcp')).filter((row) => row.isListening && row.port === port);
  if (listeners.length === 0) return 'none';
  const held = client.sockets();
  return listeners.every(({ inode }) => held.has(inode)) ? 'client' : 'stranger';
}

/** Connects to the announced port, but not to another program that happens to hold it. */
export async function join(meeting: Meeting, { address, port }: Host): Promise<void> {
  const { client, signal } = meeting;
  for (;;) {
    const listener = await listenerOn(port, client);
    signal.throwIfAborted();
    if (listener === 'stranger') {
      meeting.report({ kind: 'portTaken' });
      return;
    }
    const socket = listener === 'client' && (await tryToConnect(address, port, signal));
    if (socket) {
      meeting.connected(socket, 1);
      return;
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** For a client that we cannot hear: the game port that it has open once its window is over. */
export async function spotGamePort(meeting: Meeting): Promise<Host> {
  await untilBound(meeting);
  await sleep(meeting.listenMs, undefined, { signal: meeting.signal });
  for (;;) {
    const rows = await sockets('tcp');
    const held = meeting.client?.sockets();
    const port = rows
      .filter(({ isListening, inode }) => isListening && held?.has(inode))
      .map((row) => row.port)
      .find((open) => open >= FIRST_GAME_PORT && open <= LAST_GAME_PORT);
    if (port !== undefined) return { address: LOOPBACK.local, port };
    await sleep(RETRY_MS, undefined, { signal: meeting.signal });
  }
}
