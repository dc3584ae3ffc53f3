import { createActor } from 'xstate';
import { seededRandom } from '../../dist/game/random.js';
import { lobbyServices } from '../../dist/io/network/referee-services.js';
import { lobbyMachine } from '../../dist/machines/referee/lobby.js';
import { logLine } from '../../dist/render/referee-log.js';
import { JumpingClock } from '../../dist/io/jumping-clock.js';
import { SimulatedLan } from '../../dist/simulation/network.js';
import { noteTransitions } from './machines.js';

export const REFEREE = { host: '10.0.0.100', port: 4444 };
const SETTLE_MS = 10;

/** A referee on a simulated LAN, and players who type at it as with netcat. */
export function startReferee(input = {}, { guards, ...more } = {}) {
  const clock = new JumpingClock();
  const lan = new SimulatedLan(clock, seededRandom(1));
  const log = [];
  const note = (news) => log.push(logLine(news));
  const { inspect } = { inspect: noteTransitions, ...more };
  let secrets = 0;
  const options = { newSecret: () => `s${++secrets}`, log: note, inspect };
  const machine = lobbyMachine.provide({
    ...lobbyServices(lan.attach(REFEREE.host), options),
    guards,
  });
  const lobby = createActor(machine, {
    clock,
    inspect,
    input: { at: REFEREE, forever: false, graceMs: 30_000, ...input },
  });
  lobby.on('news', ({ news }) => note(news));
  lobby.start();
  clock.advance(SETTLE_MS);

  function connect(firstLines = '') {
    const network = lan.attach('10.0.0.1');
    let connection;
    let heard = '';
    network.connect(REFEREE, {
      connected(id) {
        connection = id;
        network.read(id, {
          data: (bytes) => (heard += bytes),
          closed: () => (heard += '(closed)\n'),
        });
      },
    });
    clock.advance(SETTLE_MS);
    const player = {
      write(bytes) {
        network.write(connection, bytes);
        clock.advance(SETTLE_MS);
        return player;
      },
      connection: () => connection,
      say: (text) => player.write(`${text}\n`),
      /** What has come since the last call, with each error's text and `RULES` left out. */
      heard() {
        const text = heard
          .replaceAll('RULES:mini\nSEAT', 'SEAT')
          .replace(/^(ERROR:\w+):.+$/gm, '$1')
          .trim()
          .replaceAll('\n', ' ');
        heard = '';
        return text;
      },
      leave() {
        network.close(connection);
        clock.advance(SETTLE_MS);
      },
    };
    return firstLines ? player.say(firstLines) : player;
  }

  return { clock, lan, lobby, log, connect };
}
