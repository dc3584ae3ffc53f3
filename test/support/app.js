import { fromCallback, SimulatedClock } from 'xstate';
import { appOn } from '../../dist/io/app/services.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
import { memoryNetwork } from '../../dist/io/network/memory.js';
import { computerMachine } from '../../dist/machines/app/computer.js';
import { finderMachine } from '../../dist/machines/app/finder.js';
import { menuMachine } from '../../dist/machines/app/menu.js';
import { ANY_REFEREE } from '../../dist/machines/app/plan.js';
import { appView, gameToKeep } from '../../dist/machines/app/view.js';
import { speakApp } from '../../dist/render/app.js';
import { ACCEPTED, fakeClassic, HOST } from './classic.js';
import { FLEET } from './fleet.js';
import { line, logicOf, spy, start } from './machines.js';
import { fakeClient, REFEREE } from './mini.js';

/** The lines that arrange `FLEET`. */
export const ARRANGE_FLEET = FLEET.map((ship) => line(`${ship.name} ${ship.cells[0]} across`));

/** The application with a fake keyboard. Its other services are real, but for those in `actors`. */
export function startAppWith(actors, keyboard, input, store = EMPTY_STORE) {
  const outside = { network: memoryNetwork(), store, clock: new SimulatedClock() };
  const machine = appOn(outside, keyboard.logic, () => undefined).provide({ actors });
  const app = start(machine, { entropy: 1, isInteractive: true, hasScreen: true, ...input });
  const views = () => app.snapshots.map(appView);
  return {
    ...app,
    keyboard,
    views,
    shown: () => appView(app.snapshots.at(-1)),
    view: () => appView(app.snapshots.at(-1)).game,
    toKeep: () => gameToKeep(app.snapshots.at(-1)),
    /** All that line mode has said. */
    speech: () => views().flatMap((view, at, all) => speakApp(view, all[at - 1] ?? {})),
  };
}

/** The application with a fake keyboard and network, whose programs and own referee are fakes too. */
export function startApp(from, input = {}, store = EMPTY_STORE) {
  const [keyboard, browser, thinker] = [spy(), spy(), spy()];
  const fakes = { udp: spy(), program: spy(), referee: spy(), tokenStore: spy() };
  const [game, rival] = [fakeClassic(), fakeClassic()];
  const [client, rivalClient] = [fakeClient(), fakeClient()];
  const finding = logicOf({ keyboard, browser });
  const history = fromCallback(({ sendBack }) =>
    sendBack({ type: 'listed', history: store.history() }),
  );
  const actors = {
    ...logicOf(fakes),
    peer: game.machine,
    client: client.machine,
    finder: finderMachine.provide({ actors: finding }),
    menu: menuMachine.provide({ actors: { keyboard: keyboard.logic, history } }),
    computer: computerMachine.provide({
      actors: { peer: rival.machine, client: rivalClient.machine, program: thinker.logic },
    }),
  };
  const app = startAppWith(actors, keyboard, { start: from, ...input }, store);
  const connect = () => {
    game.openPort();
    game.port.send(ACCEPTED);
  };
  return {
    ...app,
    ...fakes,
    ...{ browser, thinker, game, rival, client, rivalClient, connect },
    win() {
      connect();
      keyboard.send(line('a1'));
      game.receive('GAME OVER:A1\n');
    },
    drop() {
      client.wire.send('closed');
      app.wait(250);
    },
  };
}

/** A series is in line mode by default, where no interval comes between its games. */
function startPlan(plan, input) {
  const from = { at: 'game', plan: { seed: 1, games: 1, offers: [], ...plan } };
  return startApp(from, { hasScreen: from.plan.games === 1, ...input });
}

/** A session on the classic wire, which hosts unless it is given another `meeting`. */
export function startSeries({ meeting = HOST, warning, ...plan } = {}, input = {}) {
  return startPlan({ wire: { kind: 'classic', meeting, warning }, ...plan }, input);
}

/** A session through a referee. */
export function startRefereed({ wire, ...plan } = {}, input = {}) {
  return startPlan({ wire: { ...ANY_REFEREE, address: REFEREE, ...wire }, ...plan }, input);
}

/** The same, seated as player 1 under these rules. */
export function seatedAt(rules, plan = {}, input = {}) {
  const app = startRefereed(plan, input);
  app.tokenStore.send({ type: 'claimed', token: null });
  app.client.connect(`RULES:${rules}`, 'SEAT:1:key');
  app.client.sent();
  return app;
}
