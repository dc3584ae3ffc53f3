// Whole applications around a real referee, on a simulated LAN and clock.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { appOn } from '../../dist/io/app/services.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
// A solo game loads this when it starts, which must take no real time here.
import '../../dist/io/network/referee.js';
import { ANY_REFEREE, LOUNGE_OFFERS, planOn } from '../../dist/machines/app/plan.js';
import { appView, gameToKeep } from '../../dist/machines/app/view.js';
import { LETTER_MS } from '../../dist/machines/input/setup.js';
import { appFrame, speakApp } from '../../dist/render/app.js';
import { fit, plainText, SMALL_WINDOW } from '../../dist/render/frame.js';
import { keys, line, spy, start } from './machines.js';
import { REFEREE, startReferee } from './referee.js';
import { unframed } from './screen.js';

/** Keeps tokens from one run to the next, as the seat files do. */
export function memoryStore() {
  const tokens = new Map();
  return {
    ...EMPTY_STORE,
    async claimSeat(key) {
      const name = JSON.stringify(key);
      return { token: tokens.get(name) ?? null, keep: (token) => tokens.set(name, token) };
    },
  };
}

export function loungePlan(wire = {}, plan = {}) {
  const usual = planOn({ ...ANY_REFEREE, address: REFEREE, ...wire });
  return { ...usual, offers: LOUNGE_OFFERS, ...plan };
}

export function startEvening(input = {}) {
  const referee = startReferee({ forever: true, ...input });
  const { clock, lan } = referee;
  let hosts = 0;

  /** Lets lines travel, and promises settle between them. */
  async function settle() {
    for (let round = 0; round < 40; round++) {
      clock.advance(2);
      await nextTurn();
    }
  }

  async function run(from, { store = EMPTY_STORE, ...more } = {}) {
    const [keyboard, browser, server] = [spy(), spy(), spy()];
    const network = lan.attach(`10.0.1.${++hosts}`);
    const outside = { network, store, clock, browser: browser.logic, server: server.logic };
    const machine = appOn(outside, keyboard.logic, () => undefined);
    const given = { start: from, entropy: hosts, isInteractive: true, hasScreen: true, ...more };
    const app = start(machine, given, { clock });
    const shown = () => appView(app.snapshots.at(-1));
    let told = 0;
    async function send(...events) {
      for (const event of events) {
        keyboard.send(event);
        await settle();
      }
    }
    await settle();
    return {
      ...app,
      ...{ keyboard, browser, server, shown, send },
      type: (...texts) => send(...texts.map(line)),
      async chat(text) {
        keyboard.send(...keys(text).map((key) => (key.text === ' ' ? 'space' : key)));
        await send('enter');
      },
      /** In a game the terminal reports a slash together with the next character. */
      command: (text) =>
        send({ type: 'command', text: text.slice(0, 2) }, ...keys(text.slice(2)), 'enter'),
      /** After a game a letter is a key only if no other follows it. */
      async press(letter) {
        keyboard.send(...keys(letter));
        clock.advance(LETTER_MS);
        await settle();
      },
      click: (name) => send({ type: 'button', name }),
      async signal(type, more = {}) {
        app.actor.send({ type, ...more });
        await settle();
      },
      toKeep: () => gameToKeep(app.snapshots.at(-1)),
      screen: (window = SMALL_WINDOW) =>
        unframed(plainText(fit(appFrame(shown(), window), window)).join('\n')),
      /** What line mode has said since the last call. */
      said() {
        const views = app.snapshots.map(appView);
        const lines = views
          .slice(told)
          .flatMap((view, at) => speakApp(view, views[told + at - 1] ?? {}));
        told = views.length;
        return lines.join('\n');
      },
      /** Closes this program's connections under it, as a network fault does. */
      async cut() {
        for (const end of [...lan.ends.values()].filter(({ owner }) => owner === network)) {
          end.peer.owner.close(end.peer.id);
          end.peer.handlers?.closed();
        }
        await settle();
      },
    };
  }

  return {
    ...referee,
    settle,
    run,
    async wait(ms) {
      clock.advance(ms);
      await settle();
    },
    /** `battleship lounge` on a full screen, or in a pipe. */
    enter: (name, more, plan) => run({ at: 'lounge', plan: loungePlan({ name }, plan) }, more),
    pipe: (name, more, plan) =>
      run(
        { at: 'lounge', plan: loungePlan({ name }, plan) },
        { hasScreen: false, isInteractive: false, ...more },
      ),
    /** `battleship play`. */
    play: (name, more, wire) => run({ at: 'game', plan: loungePlan({ name, ...wire }) }, more),
  };
}
