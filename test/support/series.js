import { CLASSIC } from '../../dist/game/rules.js';
import { arrangeMachine } from '../../dist/machines/player/arrange.js';
import { seriesMachine } from '../../dist/machines/series/machine.js';
import { ACCEPTED, fakeClassic, HOST } from './classic.js';
import { line, spy, start } from './machines.js';

/** A person's series with fake services. */
export function startSeries(settings = {}) {
  const [captain, udp] = [spy(), spy()];
  const game = fakeClassic(captain.logic);
  const rival = fakeClassic();
  const arrange = arrangeMachine.provide({ actors: { captain: captain.logic } });
  const actors = {
    captain: captain.logic,
    arrange,
    udp: udp.logic,
    game: game.machine,
    rival: rival.machine,
  };
  const input = {
    rules: CLASSIC,
    game: { meeting: HOST },
    seed: 1,
    games: 1,
    myLevel: null,
    rivalLevel: null,
    arrangesFleet: false,
    offers: [],
    ...settings,
  };
  const series = start(seriesMachine.provide({ actors }), input);
  const connect = () => {
    game.openPort();
    game.port.send(ACCEPTED);
  };
  const win = () => {
    connect();
    captain.send(line('a1'));
    game.receive('GAME OVER:A1\n');
  };
  return { ...series, captain, udp, game, rival, connect, win };
}
