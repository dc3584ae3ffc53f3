import type { InspectionEvent } from 'xstate';
import type { ConnectionId, Endpoint } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import type { WireRecord } from '../../protocol/trace.js';
import type { ConnectHandlers, Network } from './network.js';

export interface WireListener {
  /** Hears each record before the machine does. */
  record(record: WireRecord): void;
  /** No more records of this connection will come. */
  closed?(connection: ConnectionId): void;
}

/** Something that follows a run and takes no part in it. */
export interface Watcher extends WireListener {
  /** Hears everything that every actor does. */
  readonly inspect: (event: InspectionEvent) => void;
  /** A line to keep on the screen. */
  readonly banner?: string;
  /** Takes what the inspector of a referee in another process has recorded. */
  readonly adopt?: (entries: readonly unknown[]) => void;
  close(): void;
}

function nameOf({ host, port }: Endpoint): string {
  return `${host}:${port}`;
}

/** The same network, with all of its traffic also shown to `listener`. */
export function wiretap(network: Network, listener: WireListener): Network {
  const peers = new Map<ConnectionId, string>();
  const tcp = (
    direction: WireRecord['direction'],
    connection: ConnectionId,
    bytes: Bytes,
  ): void => {
    const peer = peers.get(connection);
    if (peer) listener.record({ channel: 'tcp', direction, connection, peer, bytes });
  };
  const notingPeers = <Handlers extends ConnectHandlers>(handlers: Handlers): Handlers => ({
    ...handlers,
    connected(connection: ConnectionId, peer: Endpoint) {
      peers.set(connection, nameOf(peer));
      handlers.connected(connection, peer);
    },
  });

  return {
    isOwnAddress: (host) => network.isOwnAddress(host),
    bindUdp(port, handlers) {
      const udp = network.bindUdp(port, {
        ...handlers,
        datagram(bytes, from) {
          listener.record({ channel: 'udp', direction: 'in', peer: nameOf(from), bytes });
          handlers.datagram(bytes, from);
        },
      });
      return {
        ...udp,
        send(bytes, to) {
          listener.record({ channel: 'udp', direction: 'out', peer: nameOf(to), bytes });
          udp.send(bytes, to);
        },
      };
    },
    listen: (at, handlers) => network.listen(at, notingPeers(handlers)),
    connect: (to, handlers) => network.connect(to, notingPeers(handlers)),
    read(connection, handlers) {
      network.read(connection, {
        ...handlers,
        data(bytes) {
          tcp('in', connection, bytes);
          handlers.data(bytes);
        },
      });
    },
    write(connection, bytes) {
      tcp('out', connection, bytes);
      network.write(connection, bytes);
    },
    close(connection) {
      if (peers.delete(connection)) listener.closed?.(connection);
      network.close(connection);
    },
  };
}
