import { fromCallback } from 'xstate';
import type { Captain } from '../../game/captain.js';
import {
  seatMachine,
  type RefereeWireEvent,
  type RefereeWireService,
} from '../../machines/client/seat.js';
import { captainService } from '../../machines/player/captain.js';
import type { CaptainService } from '../../machines/player/orders.js';
import { formatLines, parseRefereeLine } from '../../protocol/refereed.js';
import { LineSockets } from './line-sockets.js';
import { dialService } from './tcp-services.js';
import type { Network } from './network.js';

function wireService(sockets: LineSockets): RefereeWireService {
  return fromCallback(({ input: connection, receive, sendBack }) => {
    const report: (event: RefereeWireEvent) => void = sendBack;
    sockets.hear(connection, {
      line: (line) => report(parseRefereeLine(line) ?? { type: 'unknownLine' }),
      overflowed: () => report({ type: 'overflowed' }),
      closed: () => report({ type: 'closed' }),
    });
    receive(({ message }) => sockets.write(connection, formatLines([message])));
    return () => sockets.close(connection);
  });
}

/**
 * What `miniMachine` needs to play on a network. With no captain, send it the moves yourself.
 *
 * {@includeCode ../../examples/refereed.js}
 */
export function miniServices(
  network: Network,
  captain?: Captain,
): { actors: { seat: typeof seatMachine; captain?: CaptainService } } {
  const wire = wireService(new LineSockets(network));
  const seat = seatMachine.provide({ actors: { dial: dialService(network), wire } });
  return { actors: captain ? { seat, captain: captainService(captain) } : { seat } };
}
