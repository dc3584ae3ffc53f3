import { arrangeMachine } from '../../dist/machines/series/arrange.js';
import { seriesMachine } from '../../dist/machines/series/machine.js';
import { personGunner, SERIES_SYSTEM_ID } from '../../dist/machines/series/person.js';
import { ACCEPTED, fakeClassic, HOST } from './classic.js';
import { line, logicOf, spy, start } from './machines.js';

/** A person's series with fake services. */
export function startSeries(settings = {}) {
  const controls = { keyboard: spy(), lines: spy() };
  const game = fakeClassic(personGunner);
  const rival = fakeClassic();
  const arrange = arrangeMachine.provide({ actors: logicOf(controls) });
  const actors = { ...logicOf(controls), arrange, game: game.machine, rival: rival.machine };
  const input = {
    game: { meeting: HOST },
    seed: 1,
    games: 1,
    myLevel: null,
    rivalLevel: null,
    arrangesFleet: false,
    offersRematch: false,
    ...settings,
  };
  const series = start(seriesMachine.provide({ actors }), input, { systemId: SERIES_SYSTEM_ID });
  const connect = () => {
    game.openPort();
    game.port.send(ACCEPTED);
  };
  const win = () => {
    connect();
    controls.lines.send(line('a1'));
    game.receive('GAME OVER:A1\n');
  };
  return { ...series, ...controls, game, rival, connect, win };
}
