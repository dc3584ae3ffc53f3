import { linkMachine } from '../../dist/machines/classic/link.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { FLEET } from './fleet.js';
import { logicOf, spy, start } from './machines.js';

export const SEARCH = { by: 'search', host: '10.0.0.255', port: 4000 };
export const HOST = { by: 'host', host: '0.0.0.0', port: 0 };
export const JOIN = { by: 'join', host: 'friend', port: 5000 };
export const ACCEPTED = { type: 'accepted', connection: 1, host: '10.0.0.2' };
export const CONNECTED = { type: 'connected', connection: 1, host: '10.0.0.2' };
export const REFUSED = { type: 'refused', code: 'ECONNREFUSED' };

/** The classic client with fake services, and a handle on each. */
export function fakeClassic(captain, chart = peerMachine) {
  const spies = { udp: spy(), port: spy(), dial: spy(), captain: spy() };
  const socket = spy();
  const link = linkMachine.provide({ actors: { socket: socket.logic } });
  return {
    ...spies,
    socket,
    machine: chart.provide({
      actors: { ...logicOf(spies), link, ...(captain && { captain }) },
    }),
    receive: (bytes) => socket.send({ type: 'data', bytes }),
    written: () => socket.commands.map((command) => command.bytes).join(''),
    shoot: (text) => spies.captain.send({ type: 'shoot', text }),
    hear: (port, host = '10.0.0.2') =>
      spies.udp.send({ type: 'NEW PLAYER', port, host, isThisMachine: host === '10.0.0.1' }),
    openPort: () => spies.port.send({ type: 'portOpened', port: spies.port.input.port || 5555 }),
  };
}

export function startClassic(input = {}, captain = undefined, chart = peerMachine) {
  const fake = fakeClassic(captain, chart);
  return {
    ...fake,
    ...start(fake.machine, { meeting: SEARCH, fleet: FLEET, gamePort: 5500, ...input }),
  };
}
