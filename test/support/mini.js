import { miniFleet } from '../../dist/game/mini-ship.js';
import { MINI } from '../../dist/game/rules.js';
import { clientMachine } from '../../dist/machines/client/machine.js';
import { seatMachine } from '../../dist/machines/client/seat.js';
import { formatLine, parseRefereeLine } from '../../dist/protocol/refereed.js';
import { logicOf, spy, start } from './machines.js';

export const REFEREE = { host: 'ref', port: 4444 };

/** The refereed client with fake services, and a handle on each. */
export function fakeClient(actors = {}, chart = clientMachine) {
  const fakes = { captain: spy(), dial: spy(), wire: spy() };
  const { captain, dial, wire } = fakes;
  const seat = seatMachine.provide({ actors: logicOf({ dial, wire }) });
  const hear = (...lines) => wire.send(...lines.map(parseRefereeLine));
  return {
    ...fakes,
    machine: chart.provide({ actors: { captain: captain.logic, seat, ...actors } }),
    hear,
    connect(...lines) {
      dial.send({ type: 'connected', connection: 1 });
      hear(...lines);
    },
    /** What was sent since the last call. */
    sent: () =>
      wire.commands
        .splice(0)
        .map(({ message }) => formatLine(message))
        .join(' '),
  };
}

export function startMini(actors = {}, input = {}, chart = clientMachine) {
  const fake = fakeClient(actors, chart);
  const client = start(fake.machine, { referee: REFEREE, room: '', ...input });
  return {
    ...fake,
    ...client,
    place: (cells) =>
      fake.captain.send({ type: 'place', fleet: miniFleet(MINI, cells.split(' ')) }),
    shoot: (text) => fake.captain.send({ type: 'shoot', text }),
    drop() {
      fake.wire.send('closed');
      client.wait(250);
    },
  };
}
