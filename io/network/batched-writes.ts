import type { ConnectionId } from '../../machines/services.js';
import type { Bytes } from '../../protocol/lines.js';
import type { Network } from './network.js';

/**
 * The same network, with its writes held until the end of the event loop's turn. Under load, the
 * machines then run back to back and so do the system calls, and each keeps the caches warm.
 */
export function batchedWrites(network: Network): Network {
  const unsent = new Map<ConnectionId, Bytes>();
  function flush(): void {
    for (const [connection, bytes] of unsent) network.write(connection, bytes);
    unsent.clear();
  }
  return {
    ...network,
    write(connection, bytes) {
      if (unsent.size === 0) setImmediate(flush);
      unsent.set(connection, (unsent.get(connection) ?? '') + bytes);
    },
    close(connection) {
      const bytes = unsent.get(connection);
      if (bytes) network.write(connection, bytes);
      unsent.delete(connection);
      network.close(connection);
    },
  };
}
