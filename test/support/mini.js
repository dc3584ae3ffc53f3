import { miniMachine } from '../../dist/machines/mini/machine.js';
import { seatMachine } from '../../dist/machines/mini/seat.js';
import { formatLine, parseRefereeLine } from '../../dist/protocol/refereed.js';
import { logicOf, spy, start } from './machines.js';

/** The mini client with fake services. */
export function startMini(actors = {}, input = {}) {
  const controls = { captain: spy() };
  const sockets = { dial: spy(), wire: spy() };
  const seat = seatMachine.provide({ actors: logicOf(sockets) });
  const machine = miniMachine.provide({ actors: { ...logicOf(controls), seat, ...actors } });
  const client = start(machine, { referee: { host: 'ref', port: 4444 }, room: '', ...input });
  const hear = (...lines) => sockets.wire.send(...lines.map(parseRefereeLine));
  const connect = (...lines) => {
    sockets.dial.send({ type: 'connected', connection: 1 });
    hear(...lines);
  };
  return {
    ...client,
    ...controls,
    ...sockets,
    hear,
    connect,
    drop() {
      sockets.wire.send('closed');
      client.wait(250);
    },
    /** What was sent since the last call. */
    sent: () =>
      sockets.wire.commands
        .splice(0)
        .map(({ message }) => formatLine(message))
        .join(' '),
  };
}
