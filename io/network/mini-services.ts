import { fromCallback } from 'xstate';
import {
  seatMachine,
  type RefereeWireEvent,
  type RefereeWireService,
} from '../../machines/mini/seat.js';
import { parseRefereeMessage } from '../../protocol/mini.js';
import { formatLines, LineSockets } from './line-sockets.js';
import { dialService } from './tcp-services.js';
import type { Network } from './network.js';

function wireService(sockets: LineSockets): RefereeWireService {
  return fromCallback(({ input: connection, receive, sendBack }) => {
    const report: (event: RefereeWireEvent) => void = sendBack;
    sockets.hear(connection, {
      line(line) {
        const message = parseRefereeMessage(line);
        if (message) report(message);
      },
      overflowed: () => report({ type: 'overflowed' }),
      closed: () => report({ type: 'closed' }),
    });
    receive(({ message }) => sockets.write(connection, formatLines([message])));
    return () => sockets.close(connection);
  });
}

/** The mini client's `seat`, with its services on a network. */
export function seatOn(network: Network): typeof seatMachine {
  return seatMachine.provide({
    actors: { dial: dialService(network), wire: wireService(new LineSockets(network)) },
  });
}
