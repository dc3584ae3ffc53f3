// The level that learns meets an opponent who always uses the same fleet.
import {
  adaptiveCaptain,
  CLASSIC,
  memoryNetwork,
  playClassic,
  randomFleet,
  STRATEGIES,
} from 'battleship-statecharts';

const captain = adaptiveCaptain(Math.random);
const fleet = randomFleet(CLASSIC);
const at = { host: 'localhost', port: 5000 };

for (let game = 1; game <= 8; game++) {
  const network = memoryNetwork();
  const [outcome] = await Promise.all([
    playClassic({ meeting: { by: 'host', ...at }, network, captain }),
    playClassic({ meeting: { by: 'join', ...at }, network, fleet, strategy: STRATEGIES.easy }),
  ]);
  console.log(outcome);
}
