import { randomBelow, type Random } from '../game/random.js';
import { required } from '../game/result.js';
import { MemoryLan, type End } from '../io/network/memory.js';
import type { Network } from '../io/network/network.js';
import type { ConnectionId } from '../machines/services.js';
import type { Bytes } from '../protocol/lines.js';
import type { JumpingClock } from '../io/jumping-clock.js';
import { NO_FAULTS, randomPieces, type Faults } from './faults.js';

const MAX_STALL_MS = 3000;
/** When a cable is pulled, this is about how long keep-alive takes to notice. */
const KEEP_ALIVE_MS = 40_000;

/** What is on its way to one end of a connection. */
interface Traffic {
  /** Shared by both ends. At 0 the connection is cut. */
  readonly wire: { bytesLeft: number };
  hasCarried: boolean;
  /** When the last thing sent arrives. TCP keeps the order. */
  quietAtMs: number;
  arriving?: { bytes: Bytes; atMs: number };
}

/** The in-memory LAN on a simulated clock, with faults drawn from a seed. */
export class SimulatedLan extends MemoryLan {
  readonly #clock: JumpingClock;
  readonly #random: Random;
  readonly #faults: Faults;
  readonly #traffic = new WeakMap<End, Traffic>();

  constructor(clock: JumpingClock, random: Random, faults: Faults = NO_FAULTS) {
    super();
    this.#clock = clock;
    this.#random = random;
    this.#faults = faults;
  }

  /** An open connection's id at its other end, and the program that holds it. */
  otherEnd(connection: ConnectionId): { connection: ConnectionId; owner: Network } {
    const { id, owner } = required(this.ends.get(connection)).peer;
    return { connection: id, owner };
  }

  isCut(connection: ConnectionId): boolean {
    return this.#to(required(this.ends.get(connection))).wire.bytesLeft === 0;
  }

  /** Cuts an open connection now. Both ends notice at once. */
  cut(connection: ConnectionId): void {
    const end = required(this.ends.get(connection));
    this.#to(end).wire.bytesLeft = 0;
    for (const side of [end, end.peer]) this.#closeAfter(side, 0);
  }

  protected override soon(run: () => void): void {
    this.#clock.setTimeout(run, 0);
  }

  protected override travel(run: () => void, to?: End): void {
    if (to) this.#enqueue(to, this.#latencyMs(), run);
    else this.#clock.setTimeout(run, this.#latencyMs());
  }

  override attach(host: string): Network {
    const network = super.attach(host);
    const sound = { ...network };
    const { datagramLossRate, datagramDoublingRate, refusalRate } = this.#faults;
    // Changed in place, because each end knows its owner by this object.
    return Object.assign(network, {
      bindUdp: (port, handlers) => {
        const udp = sound.bindUdp(port, {
          ...handlers,
          datagram: (bytes, from) =>
            this.#happens(datagramLossRate) || handlers.datagram(bytes, from),
        });
        const send: typeof udp.send = (bytes, to) => {
          udp.send(bytes, to);
          if (this.#happens(datagramDoublingRate)) udp.send(bytes, to);
        };
        return { ...udp, send };
      },
      // Nothing listens on port 0.
      connect: (to, handlers) =>
        sound.connect(this.#happens(refusalRate) ? { ...to, port: 0 } : to, handlers),
      write: (connection, bytes) => {
        const end = this.ends.get(connection);
        if (end) this.#write(end, bytes);
      },
      // Word of a close does not cross a cut.
      close: (connection) =>
        this.ends.has(connection) && this.isCut(connection)
          ? this.ends.delete(connection)
          : sound.close(connection),
    } satisfies Partial<Network>);
  }

  #write(from: End, bytes: Bytes): void {
    const traffic = this.#to(from.peer);
    const { wire } = traffic;
    if (wire.bytesLeft === 0) return;
    const sent = bytes.slice(0, wire.bytesLeft);
    wire.bytesLeft -= sent.length;
    const pieces = this.#happens(this.#faults.splitRate)
      ? randomPieces(sent, this.#random)
      : [sent];
    for (const [index, piece] of pieces.entries()) {
      // Until a first line end has come, the protocol itself takes a long pause for one.
      const stalls = (traffic.hasCarried || index === 0) && this.#happens(this.#faults.stallRate);
      const delayMs = stalls ? randomBelow(MAX_STALL_MS, this.#random) : this.#latencyMs();
      this.#deliver(from.peer, piece, delayMs);
    }
    traffic.hasCarried = true;
    if (wire.bytesLeft > 0) return;
    for (const end of [from, from.peer])
      this.#closeAfter(end, this.#happens(0.2) ? KEEP_ALIVE_MS : this.#latencyMs());
  }

  #to(end: End): Traffic {
    const known = this.#traffic.get(end);
    if (known) return known;
    const { cutRate, cutWithinBytes } = this.#faults;
    const wire = this.#traffic.get(end.peer)?.wire ?? {
      bytesLeft: this.#happens(cutRate) ? 1 + randomBelow(cutWithinBytes, this.#random) : Infinity,
    };
    const traffic = { wire, hasCarried: false, quietAtMs: 0 };
    this.#traffic.set(end, traffic);
    return traffic;
  }

  #happens(rate: number): boolean {
    return rate > 0 && this.#random() < rate;
  }

  #latencyMs(): number {
    return randomBelow(this.#faults.maxLatencyMs + 1, this.#random);
  }

  #enqueue(to: End, delayMs: number, run: () => void): void {
    const [traffic, nowMs] = [this.#to(to), this.#clock.now()];
    traffic.quietAtMs = Math.max(traffic.quietAtMs, nowMs + delayMs);
    traffic.arriving = undefined;
    this.#clock.setTimeout(run, traffic.quietAtMs - nowMs);
  }

  #closeAfter(end: End, delayMs: number): void {
    this.#enqueue(end, delayMs, () => this.arrive(end, (handlers) => handlers.closed()));
  }

  /** Bytes that catch up with those ahead of them are often read together with them. */
  #deliver(to: End, bytes: Bytes, delayMs: number): void {
    const traffic = this.#to(to);
    const { arriving } = traffic;
    if (arriving && arriving.atMs >= this.#clock.now() + delayMs && this.#happens(0.5)) {
      arriving.bytes += bytes;
      return;
    }
    const read = { bytes, atMs: 0 };
    this.#enqueue(to, delayMs, () => {
      if (traffic.arriving === read) traffic.arriving = undefined;
      this.arrive(to, (handlers) => handlers.data(read.bytes));
    });
    read.atMs = traffic.quietAtMs;
    traffic.arriving = read;
  }
}
