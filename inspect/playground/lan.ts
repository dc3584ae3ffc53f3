import { required } from '../../game/result.js';
import { printable } from '../../game/text.js';
import { MemoryLan, type End } from '../../io/network/memory.js';
import type {
  Cancel,
  ConnectHandlers,
  ListenHandlers,
  Network,
  UdpHandlers,
} from '../../io/network/network.js';
import type { ConnectionId, Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import type { Agenda, Happening } from './agenda.js';
import type { Draw, Row } from './sequence.js';

export const LATENCY_MS = 40;

/** One party's end of a TCP connection. Connections are numbered as they are dialled, from 1. */
export interface Socket {
  readonly link: number;
  readonly party: string;
  readonly peer: string;
  readonly end: End;
}

function laneOf({ link, party }: Pick<Socket, 'link' | 'party'>): string {
  return `${link} ${party}`;
}

function shown(bytes: Bytes): string {
  return printable(bytes.replace(/\n$/, ''));
}

/**
 * The in-memory LAN, with all that crosses it put on the agenda, where it can be hurried, held up
 * or dropped. A party's name is its address.
 */
export class StagedLan extends MemoryLan {
  readonly #agenda: Agenda;
  readonly #draw: Draw;
  readonly #chores: (() => void)[] = [];
  readonly #sockets = new Map<ConnectionId, Socket>();
  readonly #hearers = new Map<string, UdpHandlers>();
  readonly #severed = new Set<number>();
  #links = 0;

  constructor(agenda: Agenda, draw: Draw) {
    super();
    this.#agenda = agenda;
    this.#draw = draw;
  }

  /** The ends that are open, on connections that still carry. */
  get sockets(): Socket[] {
    return [...this.#sockets.values()].filter(({ link }) => !this.#severed.has(link));
  }

  readonly linkOf = (connection: ConnectionId): number => this.#sockets.get(connection)?.link ?? 0;

  /** Does what takes no time. Call it after each step. */
  settle(): void {
    while (this.#chores[0]) this.#chores.shift()?.();
  }

  protected override soon(run: () => void): void {
    this.#chores.push(run);
  }

  override attach(party: string): Network {
    const direct = super.attach(party);
    return {
      ...direct,
      bindUdp: (_, handlers) => {
        this.#hearers.set(party, handlers);
        return { send: (bytes) => this.broadcast(party, bytes), close: () => this.#deafen(party) };
      },
      listen: (at, handlers) => this.#openPort(direct, party, at, handlers),
      connect: (to, handlers) => this.#dial(direct, party, to, handlers),
      write: (connection, bytes) => {
        const socket = this.#sockets.get(connection);
        // Line by line, so that each can be seen and dropped.
        if (socket)
          for (const line of bytes.match(/[^\n]*\n|[^\n]+/g) ?? []) this.send(socket, line);
      },
      close: (connection) => this.#close(connection),
    };
  }

  broadcast(from: string, bytes: Bytes): void {
    const text = shown(bytes);
    if ([...this.#hearers.keys()].every((party) => party === from)) {
      this.#draw({ kind: 'note', from, text: `broadcasts ${text}, which nobody hears` });
    }
    for (const [party, hearer] of this.#hearers) {
      const name = `hear ${from} ${text}`;
      const run = (): void => hearer.datagram(bytes, { host: from, port: 0 });
      if (party === from) this.#agenda.add({ party, name, text: `hears its own ${text}`, run }, 0);
      else this.#fly({ party, name, run }, { kind: 'datagram', from, text });
    }
  }

  send(from: Socket, bytes: Bytes): void {
    const text = shown(bytes) + (bytes.endsWith('\n') ? '' : ' (no LF)');
    this.#carry(from, { kind: 'line', text }, (reader) => reader.data(bytes));
  }

  /** Loses all that is on a connection, now and from now on. Its ends may be told, or not. */
  sever(link: number, isNoticed: boolean): void {
    for (const socket of this.sockets.filter((each) => each.link === link)) {
      const [{ party, peer, end }, lane] = [socket, laneOf(socket)];
      this.#agenda.dropLane(lane, 'lost');
      const run = (): void => this.arrive(end, (reader) => reader.closed());
      const text = `finds its connection to ${peer} closed`;
      if (isNoticed) this.#agenda.add({ party, lane, name: `read ${link}`, text, run }, LATENCY_MS);
    }
    this.#severed.add(link);
  }

  #deafen(party: string): void {
    this.#hearers.delete(party);
    for (const happening of this.#agenda.upcoming) {
      if (happening.party === party && happening.name.startsWith('hear ')) {
        this.#agenda.drop(happening, 'unread');
      }
    }
  }

  #fly(happening: Omit<Happening, 'text'>, arrow: Pick<Row, 'kind' | 'from' | 'text'>): Cancel {
    const row = this.#draw({ ...arrow, to: happening.party, fate: 'flying' });
    const what = arrow.kind === 'signal' ? `the signal "${arrow.text}"` : arrow.text;
    const text = `gets ${what} from ${arrow.from}`;
    return this.#agenda.add({ ...happening, text, row }, LATENCY_MS);
  }

  #carry(from: Socket, arrow: Pick<Row, 'kind' | 'text'>, news: End['backlog'][number]): void {
    const { link, peer: party, end } = from;
    const isOpen = this.ends.has(end.peer.id);
    // That a closed end is told of a close would only clutter the diagram.
    if (!isOpen && arrow.kind === 'signal') return;
    const run = (): void => this.arrive(end.peer, news);
    const happening = { party, lane: laneOf({ link, party }), name: `read ${link}`, run };
    const fields = { ...arrow, from: from.party };
    if (this.#severed.has(link)) this.#draw({ ...fields, to: party, fate: 'lost' });
    else if (!isOpen) this.#draw({ ...fields, to: party, fate: 'unread' });
    else this.#fly(happening, fields);
  }

  #close(connection: ConnectionId): void {
    const socket = this.#sockets.get(connection);
    if (!socket) return;
    this.#sockets.delete(connection);
    this.ends.delete(connection);
    this.#agenda.dropLane(laneOf(socket), 'unread');
    if (this.#severed.has(socket.link)) return;
    this.#carry(socket, { kind: 'signal', text: 'close' }, (reader) => reader.closed());
  }

  /** As in a real system, a connection waits to be accepted, and is reset if its port closes first. */
  #openPort(direct: Network, party: string, at: Endpoint, handlers: ListenHandlers): Cancel {
    const waiting = new Set<ConnectionId>();
    const connected = (connection: ConnectionId, from: Endpoint): void => {
      const run = (): void => {
        waiting.delete(connection);
        handlers.connected(connection, from);
      };
      waiting.add(connection);
      // By then the caller has given the connection its number.
      this.soon(() => {
        const socket = required(this.#sockets.get(connection));
        const [name, text] = [`accept ${socket.link}`, `accepts ${socket.peer}`];
        this.#agenda.add({ party, lane: laneOf(socket), name, text, run }, 0);
      });
    };
    const run = (): void => void (cancel = direct.listen(at, { ...handlers, connected }));
    let cancel = this.#agenda.add({ party, name: 'port', text: `opens port ${at.port}`, run }, 0);
    return () => {
      cancel();
      for (const connection of waiting) this.#close(connection);
    };
  }

  #dial(direct: Network, party: string, to: Endpoint, handlers: ConnectHandlers): Cancel {
    const [link, peer] = [++this.#links, to.host];
    const answer = { party, lane: laneOf({ link, party }), name: `answer ${link}` };
    const connected = (connection: ConnectionId): void => {
      const end = required(this.ends.get(connection));
      this.#sockets.set(connection, { link, party, peer, end });
      this.#sockets.set(end.peer.id, { link, party: peer, peer: party, end: end.peer });
      const run = (): void => {
        cancel = () => undefined;
        handlers.connected(connection, to);
      };
      this.#agenda.add({ ...answer, text: `is connected to ${peer}`, run }, LATENCY_MS);
      cancel = () => this.#close(connection);
    };
    const failed = (code: string): void => {
      const run = (): void => handlers.failed(code);
      cancel = this.#fly({ ...answer, run }, { kind: 'signal', from: peer, text: 'refused' });
    };
    const run = (): void => void direct.connect(to, { connected, failed });
    let cancel = this.#fly(
      { party: peer, name: `dial ${link}`, run },
      { kind: 'signal', from: party, text: `connect to ${to.port}` },
    );
    return () => cancel();
  }
}
