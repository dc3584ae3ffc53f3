// The classic statechart on the real network, with a captain of your own. It prints each state.
// Start `battleship host`, then: node examples/classic.js localhost 5000
import {
  classicMachine,
  classicServices,
  nodeNetwork,
  openCells,
  randomFleet,
} from 'battleship-statecharts';
import { createActor, toPromise } from 'xstate';

/** @type {import('battleship-statecharts').Captain} */
const captain = {
  place: (rules) => randomFleet(rules),
  aim: ({ rules, theirs }) => openCells(rules.size, theirs.shots)[0],
};

const [host = 'localhost', port = '5000'] = process.argv.slice(2);
const machine = classicMachine.provide(classicServices(nodeNetwork(), captain));
const client = createActor(machine, {
  input: { meeting: { by: 'join', host, port: Number(port) } },
});
client.subscribe(({ value }) => console.log(JSON.stringify(value)));
console.log(await toPromise(client.start()));
