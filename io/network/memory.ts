import { LOOPBACK, type ConnectionId, type Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import type {
  Cancel,
  ConnectHandlers,
  ListenHandlers,
  Network,
  ReadHandlers,
  UdpHandlers,
} from './network.js';

const FIRST_FREE_PORT = 40_000;

/** One end of a TCP connection. */
export interface End {
  readonly id: ConnectionId;
  readonly owner: Network;
  peer: End;
  handlers?: ReadHandlers;
  /** What came before anyone read. */
  readonly backlog: ((handlers: ReadHandlers) => void)[];
}

/** A LAN in memory, with no delay and no fault. The simulation adds those. */
export class MemoryLan {
  readonly #hosts = new Set<string>();
  readonly #udpPorts = new Set<{ port: number; handlers: UdpHandlers }>();
  readonly #listeners = new Map<string, { owner: Network; handlers: ListenHandlers }>();
  protected readonly ends = new Map<ConnectionId, End>();
  #lastId = 0;

  get openSockets(): number {
    return this.#udpPorts.size + this.#listeners.size + this.ends.size;
  }

  /** The network as one program on `host` sees it. Programs on one host share its TCP ports. */
  attach(host: string): Network {
    this.#hosts.add(host);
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
      read: (connection, handlers) => {
        const end = this.ends.get(connection);
        if (end) end.handlers = handlers;
        this.soon(() => (end ? this.arrive(end) : handlers.closed()));
      },
      write: (connection, bytes) => this.#send(connection, (handlers) => handlers.data(bytes)),
      close: (connection) => {
        this.#send(connection, (handlers) => handlers.closed());
        this.ends.delete(connection);
      },
    };
    return network;
  }

  /** Within one machine. */
  protected soon(run: () => void): void {
    queueMicrotask(run);
  }

  /** Across the LAN. What goes `to` one end stays in order. */
  protected travel(run: () => void, to?: End): void;
  protected travel(run: () => void): void {
    this.soon(run);
  }

  /** Hands `news` to the reader of an end, or keeps it until there is one. */
  protected arrive(to: End, ...news: End['backlog']): void {
    to.backlog.push(...news);
    while (to.handlers && this.ends.has(to.id) && to.backlog[0]) to.backlog.shift()?.(to.handlers);
  }

  #send(from: ConnectionId, news: End['backlog'][number]): void {
    const to = this.ends.get(from)?.peer;
    if (to) this.travel(() => this.arrive(to, news), to);
  }

  #broadcast(bytes: Bytes, from: Endpoint, port: number): void {
    for (const bound of [...this.#udpPorts].filter((other) => other.port === port)) {
      this.travel(() => this.#udpPorts.has(bound) && bound.handlers.datagram(bytes, from));
    }
  }

  #listen(owner: Network, at: Endpoint, handlers: ListenHandlers): Cancel {
    const port = at.port || FIRST_FREE_PORT + ++this.#lastId;
    const [key, listener] = [`${at.host}:${port}`, { owner, handlers }];
    let isWanted = true;
    this.soon(() => {
      if (!isWanted) return;
      if (!this.#listeners.has(key)) this.#listeners.set(key, listener);
      if (this.#listeners.get(key) === listener) handlers.listening(port);
      else handlers.failed('EADDRINUSE');
    });
    return () => {
      isWanted = false;
      if (this.#listeners.get(key) === listener) this.#listeners.delete(key);
    };
  }

  #connect(caller: Network, host: string, to: Endpoint, handlers: ConnectHandlers): Cancel {
    let isWanted = true;
    const knock = (): void => {
      // A name that no program is attached at, such as `localhost`, means the caller's own host.
      const there = this.#hosts.has(to.host) ? to.host : host;
      const listener = this.#listeners.get(`${there}:${to.port}`);
      if (!listener) {
        this.travel(() => isWanted && handlers.failed('ECONNREFUSED'));
        return;
      }
      const end = { id: ++this.#lastId, owner: caller, backlog: [] } as unknown as End;
      end.peer = { id: ++this.#lastId, owner: listener.owner, backlog: [], peer: end };
      this.ends.set(end.id, end).set(end.peer.id, end.peer);
      this.travel(() => (isWanted ? handlers.connected(end.id, to) : caller.close(end.id)), end);
      listener.handlers.connected(end.peer.id, { host, port: FIRST_FREE_PORT + end.id });
    };
    // Two steps, so that it finds a port which is asked for just after it.
    this.travel(() => this.soon(knock));
    return () => (isWanted = false);
  }
}

/**
 * A network that opens no socket. All who are given the same one are on one machine, and can reach
 * each other by any address.
 *
 * {@includeCode ../../examples/in-memory.js}
 */
export function memoryNetwork(): Network {
  return new MemoryLan().attach(LOOPBACK);
}
