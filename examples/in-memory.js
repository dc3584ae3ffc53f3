// Two strategies play each other, and no socket is opened.
import { memoryNetwork, openCells, playClassic, STRATEGIES } from 'battleship-statecharts';

const network = memoryNetwork();
const address = { host: 'localhost', port: 5000 };
const signal = AbortSignal.timeout(60_000);
// A strategy may take its time.
const sweep = async (shots) => openCells(10, shots)[0];

const [hard, sweeper] = await Promise.all([
  playClassic({ network, signal, meeting: { by: 'host', ...address }, strategy: STRATEGIES.hard }),
  playClassic({ network, signal, meeting: { by: 'join', ...address }, strategy: sweep }),
]);
console.log(`hard ${hard.result}, and the sweep ${sweeper.result}.`);
