// A referee and two mini clients in one process.
import {
  lobbyMachine,
  lobbyServices,
  memoryNetwork,
  miniMachine,
  miniServices,
  openCells,
  randomFleet,
} from 'battleship-statecharts';
import { createActor, toPromise } from 'xstate';

const network = memoryNetwork();
const at = { host: 'localhost', port: 4444 };
const captain = {
  place: (rules) => randomFleet(rules),
  aim: ({ rules, theirs }) => openCells(rules.size, theirs.shots)[0],
};

const referee = lobbyMachine.provide(lobbyServices(network, { log: console.log }));
const lobby = createActor(referee, { input: { at, forever: false, graceMs: 30_000 } }).start();
const client = miniMachine.provide(miniServices(network, captain));
const players = [1, 2].map(() => createActor(client, { input: { referee: at, room: '' } }).start());

await Promise.all([lobby, ...players].map(toPromise));
for (const { context } of players.map((player) => player.getSnapshot())) {
  console.log(`Player ${context.player} ${context.ending.won ? 'won' : 'lost'}.`);
}
