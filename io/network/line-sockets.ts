import type { ConnectionId } from '../../machines/services.js';
import { NOTHING_UNREAD, readLines, type Bytes, type Unread } from '../../protocol/lines.js';
import type { Network } from './network.js';

export interface LineHandlers {
  line(line: Bytes): void;
  overflowed(limit: 'line' | 'padding'): void;
  closed(): void;
}

interface Reader {
  handlers?: LineHandlers;
  unread: Unread;
}

/** Connections read line by line. One can change hands between two lines of the same read. */
export class LineSockets {
  readonly #network: Network;
  readonly #readers = new Map<ConnectionId, Reader>();

  constructor(network: Network) {
    this.#network = network;
  }

  /** From now on, the connection's lines go to `handlers`. A line cut off by the close is dropped. */
  hear(connection: ConnectionId, handlers: LineHandlers): void {
    const known = this.#readers.get(connection);
    const reader: Reader = Object.assign(known ?? { unread: NOTHING_UNREAD }, { handlers });
    if (known) return;
    this.#readers.set(connection, reader);
    this.#network.read(connection, {
      data(bytes) {
        const { lines, unread, overflow } = readLines(reader.unread, bytes);
        reader.unread = unread;
        for (const line of lines) reader.handlers?.line(line);
        if (overflow) reader.handlers?.overflowed(overflow);
      },
      closed: () => reader.handlers?.closed(),
    });
  }

  write(connection: ConnectionId, bytes: Bytes): void {
    if (bytes) this.#network.write(connection, bytes);
  }

  close(connection: ConnectionId): void {
    const reader = this.#readers.get(connection);
    if (reader) reader.handlers = undefined;
    this.#readers.delete(connection);
    this.#network.close(connection);
  }
}
