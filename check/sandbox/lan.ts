// A network for each run: the client in a namespace of its own, with a cable to the checker's.
import { spawn, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import { bindUdp, reserveUdpPort } from '../play/ports.js';
import type { Ear, Needs, Site } from '../play/site.js';
import { readTable, sockets } from '../play/sockets.js';
import { runTool } from './tools.js';

const EVERYONE = '255.255.255.255';
/** The system takes unnamed ports from here, so that the others are those that a client chose. */
const UNNAMED_PORTS = { first: 46_100, last: 47_100 };
const SURVEY_EVERY_MS = 250;
/** A datagram to a strange address is delivered once the client asks for that address again. */
const DELIVERY_MS = 2500;
/** For the ports and the strange addresses of one client. */
const MAX_PLACES = 8;
const MAX_EXPECTED_PORTS = 16;
const RIVAL = fileURLToPath(new URL('rival.js', import.meta.url));

type Listener = (text: Bytes, to: Endpoint) => void;

/** By the client's address. */
const listeners = new Map<string, Listener>();
/** Node does not tell where a datagram was sent, so each place has a socket. All runs share them. */
const places = new Map<string, Promise<unknown>>();
const strangeHosts = new Set<string>();
const strangePorts = new Set<number>();
let expectedPorts: readonly number[] = [];
let lastCable = 0;

function hearAt(to: Endpoint): Promise<unknown> {
  const key = `${to.host}:${to.port}`;
  const datagram = (text: Bytes, from: Endpoint): void => listeners.get(from.host)?.(text, to);
  const opened = places.get(key) ?? bindUdp(to.port, { host: to.host }, { datagram });
  places.set(key, opened);
  return opened;
}

/** Nothing tells on which port a datagram went unheard, so the likely ones are listened to beforehand. */
export function expectPorts(ports: readonly number[]): void {
  expectedPorts = [...new Set(ports)].slice(0, MAX_EXPECTED_PORTS);
}

function ip(entrance: readonly string[], orders: readonly string[]): Promise<void> {
  return runTool([...entrance, 'ip', '-batch', '-'], orders.join('\n'));
}

/** A process that keeps a new network namespace alive until its input ends. It speaks once it is in. */
async function holdNamespace(words: readonly string[]): Promise<Child> {
  const range = `echo ${UNNAMED_PORTS.first} ${UNNAMED_PORTS.last} >/proc/sys/net/ipv4/ip_local_port_range`;
  const holder = spawn('unshare', ['--net', 'sh', '-c', `${range}; exec "$@"`, 'sh', ...words]);
  holder.stdin.on('error', () => undefined).write('\n');
  await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
  return holder;
}

class Cable implements Site {
  readonly isPrivate = true;
  readonly given: Endpoint;
  readonly doors: readonly [string];
  readonly clientHost: string;
  readonly tables: string;
  readonly entrance: readonly string[];
  readonly ear?: Ear;
  private readonly number = ++lastCable;
  private isOpen = true;
  private datagramsHeard = 0;

  constructor(
    private readonly holder: Child,
    private readonly udp: { port: number; release: () => void },
    hears: boolean,
  ) {
    const subnet = `10.${77 + Math.floor(this.number / 256)}.${this.number % 256}`;
    this.given = { host: `${subnet}.255`, port: udp.port };
    this.doors = [`${subnet}.1`];
    this.clientHost = `${subnet}.2`;
    this.tables = `/proc/${holder.pid ?? 0}/net`;
    this.entrance = ['nsenter', '--net', '--target', `${holder.pid ?? 0}`];
    this.ear = hears ? { close: () => undefined } : undefined;
  }

  async plugIn(): Promise<void> {
    const name = `cable${this.number}`;
    await ip(
      [],
      [
        // Ends with one index would wait up to a second for their carrier.
        `link add name ${name} index ${100 + this.number} type veth peer name eth0 netns ${this.holder.pid ?? 0}`,
        `address add ${this.doors[0]}/24 broadcast + dev ${name}`,
        `link set ${name} up`,
      ],
    );
    await ip(this.entrance, [
      `address add ${this.clientHost}/24 broadcast + dev eth0`,
      'link set lo up',
      'link set eth0 up',
      // With no gateway, the client asks for each address by name, which shows in its ARP table.
      'route add default dev eth0',
    ]);
    if (!this.ear) return;
    listeners.set(this.clientHost, (text, to) => {
      const isRight = to.host === this.given.host && to.port === this.given.port;
      this.datagramsHeard++;
      this.ear?.hear?.({
        text,
        from: this.clientHost,
        astray: isRight ? undefined : `${to.host}:${to.port}`,
      });
    });
    await this.hearEverywhere();
    void this.survey().catch(() => undefined);
  }

  udpPorts = async (): Promise<number[]> => {
    const chosen = (await sockets(this.tables, 'udp'))
      .map(({ port }) => port)
      .filter((port) => port < UNNAMED_PORTS.first || port > UNNAMED_PORTS.last);
    const ports = [...new Set(chosen)].slice(0, MAX_PLACES);
    for (const port of ports) {
      if (port !== this.given.port && strangePorts.size < MAX_PLACES) strangePorts.add(port);
    }
    return ports;
  };

  isShared = async (port: number): Promise<boolean> => {
    this.holder.stdin.write(`${port}\n`);
    const [answer] = (await once(this.holder.stdout, 'data')) as [Buffer];
    return String(answer).startsWith('true');
  };

  close = (): void => {
    this.isOpen = false;
    listeners.delete(this.clientHost);
    this.holder.kill('SIGKILL');
    this.udp.release();
  };

  private async hearEverywhere(): Promise<void> {
    const hosts = [this.given.host, EVERYONE, this.doors[0], ...strangeHosts];
    const ports = [this.given.port, ...strangePorts, ...expectedPorts];
    await Promise.all(hosts.flatMap((host) => ports.map((port) => hearAt({ host, port }))));
  }

  /** Takes on each address that the client asks for, so that what it sends there can be read. */
  private async adoptStrangeHosts(): Promise<string[]> {
    const asked = (await readTable(this.tables, 'arp')).map(([host = '']) => host);
    for (const host of asked) {
      if (host === this.doors[0] || strangeHosts.has(host) || strangeHosts.size >= MAX_PLACES)
        continue;
      strangeHosts.add(host);
      await ip([], [`address add ${host}/32 dev lo`]).catch(() => undefined);
    }
    return asked;
  }

  private async datagramsSent(): Promise<number> {
    const [names = [], counts = []] = (await readTable(this.tables, 'snmp')).filter(
      ([label]) => label === 'Udp:',
    );
    return Number(counts[names.indexOf('OutDatagrams')] ?? 0);
  }

  /** Follows the client to wherever it sends, and reports the datagrams that still went unheard. */
  private async survey(): Promise<void> {
    let reported = 0;
    while (this.isOpen) {
      await sleep(SURVEY_EVERY_MS);
      await this.udpPorts();
      await this.hearEverywhere();
      const sent = await this.datagramsSent();
      const isMissing = (): boolean => sent > this.datagramsHeard + reported;
      if (!isMissing()) continue;
      const seenAtMs = performance.now();
      const [asked] = await this.adoptStrangeHosts();
      await this.hearEverywhere();
      await sleep(asked ? DELIVERY_MS : SURVEY_EVERY_MS);
      // On a busy machine a timer may come due while the datagram waits to be read.
      await nextTurn();
      if (!isMissing()) continue;
      reported = sent - this.datagramsHeard;
      const lagMs = performance.now() - seenAtMs + SURVEY_EVERY_MS;
      this.ear?.hear?.({ from: this.clientHost, astray: await this.describeLoss(asked), lagMs });
    }
  }

  private async describeLoss(asked?: string): Promise<string> {
    const loopback = (await readTable(this.tables, 'dev')).find(([name]) => name === 'lo:');
    if (!asked && Number(loopback?.[2]) > 0)
      return 'its own machine (127.0.0.1, or its own address)';
    return `${asked ?? 'a broadcast address'}, on a port other than ${this.given.port}`;
  }
}

/** The checker must itself be in a network namespace that it may change. */
export async function openLan({ hears, triesSharing }: Needs): Promise<Site> {
  const udp = await reserveUdpPort();
  const cable = new Cable(
    await holdNamespace(triesSharing ? [process.execPath, RIVAL] : ['cat']),
    udp,
    hears,
  );
  await cable.plugIn();
  return cable;
}
