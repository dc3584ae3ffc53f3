// One match with no lobby: the first two to connect are seated, and send no JOIN.
import {
  matchMachine,
  matchServices,
  memoryNetwork,
  MINI,
  randomFleet,
} from 'battleship-statecharts';
import { createActor } from 'xstate';

const network = memoryNetwork();
const at = { host: 'localhost', port: 4444 };
const failed = (code) => console.error(code);

const { actors, dispatch } = matchServices(network);
const match = createActor(matchMachine.provide({ actors }), { input: { number: 1, graceMs: 0 } });
match.on('dispatch', dispatch);
match.start();

let seated = 0;
network.listen(at, {
  failed,
  listening: () => undefined,
  connected: (connection) =>
    match.send({ type: 'sit', from: ++seated, connection, token: crypto.randomUUID() }),
});

// Two players who place a ship, and print what they are told.
for (const name of ['The first', 'The second']) {
  const [ship] = randomFleet(MINI);
  network.connect(at, {
    failed,
    connected(connection) {
      const data = (bytes) => console.log(`${name} hears ${bytes.trim()}`);
      network.read(connection, { data, closed: () => network.close(connection) });
      network.write(connection, `PLACE:${ship.cells.join(':')}\n`);
    },
  });
}
