// All the network that a guest's application has: one way to the lounge, and the rest in memory.
import type { ConnectionId, Endpoint } from '../../machines/services.js';
import type { Pace } from '../app/surroundings.js';
import { memoryNetwork } from '../network/memory.js';
import type { Network, ReadHandlers } from '../network/network.js';
import { MAX_UNSENT_BYTES } from '../network/node.js';

/** What a guest's application knows in place of the game port's real address. */
export const THIS_SERVER = 'this server';

/**
 * News of the lounge reaches every guest at once, so each takes it in a job of their own. One who
 * falls too far behind is dropped, as the referee drops any slow reader.
 */
export function pacedReads(network: Network, pace: Pace): Network {
  const readers = new Map<ConnectionId, ReadHandlers>();
  return {
    ...network,
    read(id, handlers) {
      let unread = '';
      const closed = (code?: string): void => pace(() => readers.get(id)?.closed(code));
      function deliver(): void {
        const bytes = unread;
        unread = '';
        readers.get(id)?.data(bytes);
      }
      function data(bytes: string): void {
        if (unread === '') pace(deliver);
        unread += bytes;
        if (unread.length <= MAX_UNSENT_BYTES) return;
        network.close(id);
        closed();
      }
      readers.set(id, handlers);
      network.read(id, { data, closed });
    },
    close(id) {
      readers.delete(id);
      network.close(id);
    },
  };
}

/** A game against the computer stays in memory. Its connections have positive ids, and real ones negative. */
export function guestNetwork(real: Network, lounge: Endpoint): Network {
  const memory = memoryNetwork();
  const ownerOf = (id: ConnectionId): Network => (id < 0 ? real : memory);
  return {
    ...memory,
    connect(to, handlers) {
      if (to.host !== THIS_SERVER) return memory.connect(to, handlers);
      return real.connect(lounge, {
        connected: (id) => handlers.connected(-id, to),
        failed: (code) => handlers.failed(code),
      });
    },
    read: (id, handlers) => ownerOf(id).read(Math.abs(id), handlers),
    write: (id, bytes) => ownerOf(id).write(Math.abs(id), bytes),
    close: (id) => ownerOf(id).close(Math.abs(id)),
  };
}
