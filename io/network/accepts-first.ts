import type { Network } from './network.js';

/** Reads wait for at most this many arrivals, or until this much has been read. */
const MAX_ARRIVALS = 1024;
const MAX_HELD_BYTES = 1024 * 1024;

/**
 * The same network, with reads held back while connections keep arriving. Node accepts only one
 * connection in each turn of the event loop. If every turn also played moves, a crowd would overflow
 * the system's queue of arrivals, which then stalls or resets them unseen.
 */
export function acceptsFirst(network: Network): Network {
  let held: { connection: number; run: () => void }[] | undefined;
  const closed = new Set<number>();
  let [arrivals, heldBytes] = [0, 0];

  function release(arrivalsBefore: number): void {
    if (arrivals > arrivalsBefore && arrivals < MAX_ARRIVALS && heldBytes < MAX_HELD_BYTES) {
      setImmediate(release, arrivals);
      return;
    }
    for (const { connection, run } of held ?? []) if (!closed.has(connection)) run();
    [held, arrivals, heldBytes] = [undefined, 0, 0];
    closed.clear();
  }

  return {
    ...network,
    listen: (at, handlers) =>
      network.listen(at, {
        ...handlers,
        connected(connection, peer) {
          if (arrivals++ === 0) setImmediate(release, 0);
          held ??= [];
          handlers.connected(connection, peer);
        },
      }),
    read(connection, handlers) {
      const inTurn = (run: () => void, bytes = 0): void => {
        if (held) {
          held.push({ connection, run });
          heldBytes += bytes;
        } else run();
      };
      network.read(connection, {
        data: (bytes) => inTurn(() => handlers.data(bytes), bytes.length),
        closed: (code) => inTurn(() => handlers.closed(code)),
      });
    },
    close(connection) {
      if (held) closed.add(connection);
      network.close(connection);
    },
  };
}
