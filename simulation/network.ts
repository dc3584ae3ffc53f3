import { randomBelow, type Random } from '../game/random.js';
import { required } from '../game/result.js';
import type {
  ConnectHandlers,
  ListenHandlers,
  Network,
  ReadHandlers,
  UdpHandlers,
} from '../io/network/network.js';
import { LOOPBACK, type ConnectionId, type Endpoint } from '../machines/services.js';
import type { Bytes } from '../protocol/lines.js';
import type { JumpingClock } from './clock.js';
import { NO_FAULTS, randomPieces, type Faults } from './faults.js';

const MAX_STALL_MS = 3000;
/** When a cable is pulled, this is about how long keep-alive takes to notice. */
const KEEP_ALIVE_MS = 40_000;
const FIRST_FREE_PORT = 40_000;

/** One end of a TCP connection. */
interface End {
  readonly owner: Network;
  readonly peer: ConnectionId;
  /** Shared by both ends. At 0 the connection is cut. */
  readonly wire: { bytesLeft: number };
  handlers?: ReadHandlers;
  isClosed: boolean;
  hasWritten: boolean;
  /** When the last thing sent to this end arrives. TCP keeps the order. */
  quietAtMs: number;
  arriving: { bytes: Bytes; atMs: number } | undefined;
}

/** A LAN in memory, with faults drawn from a seed. */
export class SimulatedLan {
  readonly #clock: JumpingClock;
  readonly #random: Random;
  readonly #faults: Faults;
  readonly #udpPorts = new Set<{ port: number; handlers: UdpHandlers }>();
  readonly #listeners = new Map<string, { owner: Network; handlers: ListenHandlers }>();
  readonly #ends = new Map<ConnectionId, End>();
  #lastId = 0;

  constructor(clock: JumpingClock, random: Random, faults: Faults = NO_FAULTS) {
    this.#clock = clock;
    this.#random = random;
    this.#faults = faults;
  }

  get openSockets(): number {
    const ends = [...this.#ends.values()].filter((end) => !end.isClosed);
    return this.#udpPorts.size + this.#listeners.size + ends.length;
  }

  /** The connection's id at its other end, and the program that holds it. */
  otherEnd(connection: ConnectionId): { connection: ConnectionId; owner: Network } {
    const { peer } = this.#end(connection);
    return { connection: peer, owner: this.#end(peer).owner };
  }

  isCut(connection: ConnectionId): boolean {
    return this.#end(connection).wire.bytesLeft === 0;
  }

  /** Cuts a connection now. Both ends notice at once. */
  cut(connection: ConnectionId): void {
    const end = this.#end(connection);
    end.wire.bytesLeft = 0;
    this.#hangUp(end, 0);
    this.#hangUp(this.#end(end.peer), 0);
  }

  /** The network as one program on `host` sees it. Programs on one host share its TCP ports. */
  attach(host: string): Network {
    const network: Network = {
      isOwnAddress: (address) => address === host,
      bindUdp: (port, handlers) => {
        const bound = { port, handlers };
        this.#udpPorts.add(bound);
        return {
          send: (bytes, to) => this.#broadcast(bytes, { host, port }, to.port),
          close: () => this.#udpPorts.delete(bound),
        };
      },
      listen: (at, handlers) => this.#listen(network, { host, port: at.port }, handlers),
      connect: (to, handlers) => this.#connect(network, host, to, handlers),
      read: (connection, handlers) => (this.#end(connection).handlers = handlers),
      write: (connection, bytes) => this.#write(this.#end(connection), bytes),
      close: (connection) => {
        const end = this.#end(connection);
        if (end.isClosed) return;
        end.isClosed = true;
        end.handlers = undefined;
        if (end.wire.bytesLeft > 0) this.#hangUp(this.#end(end.peer), this.#latencyMs());
      },
    };
    return network;
  }

  #end(connection: ConnectionId): End {
    return required(this.#ends.get(connection));
  }

  #happens(rate: number): boolean {
    return rate > 0 && this.#random() < rate;
  }

  #latencyMs(): number {
    return randomBelow(this.#faults.maxLatencyMs + 1, this.#random);
  }

  #afterLatency(run: () => void): void {
    this.#clock.setTimeout(run, this.#latencyMs());
  }

  #broadcast(bytes: Bytes, from: Endpoint, port: number): void {
    for (const bound of this.#udpPorts) {
      if (bound.port !== port || this.#happens(this.#faults.datagramLossRate)) continue;
      const deliver = (): void => {
        if (this.#udpPorts.has(bound)) bound.handlers.datagram(bytes, from);
      };
      this.#afterLatency(deliver);
      if (this.#happens(this.#faults.datagramDoublingRate)) this.#afterLatency(deliver);
    }
  }

  #listen(owner: Network, at: Endpoint, handlers: ListenHandlers): () => void {
    const port = at.port || FIRST_FREE_PORT + ++this.#lastId;
    const key = `${at.host}:${port}`;
    let isBound = false;
    const timer = this.#clock.setTimeout(() => {
      isBound = !this.#listeners.has(key);
      if (isBound) this.#listeners.set(key, { owner, handlers });
      if (isBound) handlers.listening(port);
      else handlers.failed('EADDRINUSE');
    }, 0);
    return () => {
      this.#clock.clearTimeout(timer);
      if (isBound) this.#listeners.delete(key);
    };
  }

  #connect(caller: Network, host: string, to: Endpoint, handlers: ConnectHandlers): () => void {
    let isWanted = true;
    this.#afterLatency(() => {
      const listener = this.#listeners.get(`${to.host === LOOPBACK ? host : to.host}:${to.port}`);
      if (!listener || this.#happens(this.#faults.refusalRate)) {
        this.#afterLatency(() => {
          if (isWanted) handlers.failed('ECONNREFUSED');
        });
        return;
      }
      const [mine, theirs] = this.#join(caller, listener.owner);
      this.#enqueue(this.#end(mine), this.#latencyMs(), () => {
        if (isWanted) handlers.connected(mine, to);
        else caller.close(mine);
      });
      listener.handlers.connected(theirs, { host, port: FIRST_FREE_PORT + mine });
    });
    return () => (isWanted = false);
  }

  #join(one: Network, other: Network): [ConnectionId, ConnectionId] {
    const { cutRate, cutWithinBytes } = this.#faults;
    const wire = {
      bytesLeft: this.#happens(cutRate) ? 1 + randomBelow(cutWithinBytes, this.#random) : Infinity,
    };
    const fresh = { wire, isClosed: false, hasWritten: false, quietAtMs: 0, arriving: undefined };
    const ids: [ConnectionId, ConnectionId] = [++this.#lastId, ++this.#lastId];
    this.#ends.set(ids[0], { ...fresh, owner: one, peer: ids[1] });
    this.#ends.set(ids[1], { ...fresh, owner: other, peer: ids[0] });
    return ids;
  }

  #enqueue(to: End, delayMs: number, run: () => void): void {
    const nowMs = this.#clock.now();
    to.quietAtMs = Math.max(to.quietAtMs, nowMs + delayMs);
    to.arriving = undefined;
    this.#clock.setTimeout(run, to.quietAtMs - nowMs);
  }

  #hangUp(end: End, delayMs: number): void {
    this.#enqueue(end, delayMs, () => {
      const { handlers } = end;
      end.handlers = undefined;
      handlers?.closed();
    });
  }

  #write(from: End, bytes: Bytes): void {
    if (from.isClosed || from.wire.bytesLeft === 0) return;
    const to = this.#end(from.peer);
    const sent = bytes.slice(0, from.wire.bytesLeft);
    from.wire.bytesLeft -= sent.length;
    const pieces = this.#happens(this.#faults.splitRate)
      ? randomPieces(sent, this.#random)
      : [sent];
    for (const [index, piece] of pieces.entries()) {
      // Until a first line end has come, the protocol itself takes a long pause for one.
      const canStall = (from.hasWritten || index === 0) && this.#happens(this.#faults.stallRate);
      this.#deliver(
        to,
        piece,
        canStall ? randomBelow(MAX_STALL_MS, this.#random) : this.#latencyMs(),
      );
    }
    from.hasWritten = true;
    if (from.wire.bytesLeft > 0) return;
    for (const end of [from, to])
      this.#hangUp(end, this.#happens(0.2) ? KEEP_ALIVE_MS : this.#latencyMs());
  }

  /** Bytes that catch up with those ahead of them are often read together with them. */
  #deliver(to: End, bytes: Bytes, delayMs: number): void {
    if (to.arriving && to.arriving.atMs >= this.#clock.now() + delayMs && this.#happens(0.5)) {
      to.arriving.bytes += bytes;
      return;
    }
    const read = { bytes, atMs: 0 };
    this.#enqueue(to, delayMs, () => {
      if (to.arriving === read) to.arriving = undefined;
      to.handlers?.data(read.bytes);
    });
    read.atMs = to.quietAtMs;
    to.arriving = read;
  }
}
