// People at the real application, on a LAN in memory and a simulated clock.
import { setImmediate } from 'node:timers/promises';
import { createActor, fromCallback } from 'xstate';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { STRATEGIES } from '../../game/strategies/levels.js';
import { appOn } from '../../io/app/services.js';
import { EMPTY_STORE, type Store } from '../../io/app/store.js';
import { JumpingClock } from '../../io/jumping-clock.js';
import { MemoryLan } from '../../io/network/memory.js';
import { startReferee } from '../../io/network/referee.js';
import { LAN_REFEREE, type Start } from '../../machines/app/plan.js';
import { appView, type AppView, type View } from '../../machines/app/view.js';
import type { KeyboardService, KeyEvent, Listener } from '../../machines/input/keys.js';
import type { Endpoint } from '../../machines/services.js';
import { appFrame } from '../../render/app.js';
import { fit, SMALL_WINDOW, type WindowSize } from '../../render/frame.js';
import { screenSvg } from './svg.js';

/** After a game, `hard` plays the same fleet for comparison. That takes a round for each shot. */
const SETTLE_ROUNDS = 120;

const KEYS = {
  enter: { type: 'enter' },
  escape: { type: 'escape' },
  space: { type: 'space' },
  tab: { type: 'tab' },
  down: { type: 'arrow', step: [1, 0] },
} as const satisfies Record<string, KeyEvent>;

export interface Person {
  press(...keys: (keyof typeof KEYS)[]): Promise<void>;
  type(text: string): Promise<void>;
  /** Types a line, and presses Enter. */
  enter(text: string): Promise<void>;
  /** Names the cell that the level `normal` would. */
  fire(): Promise<void>;
  game(): View;
  picture(window?: WindowSize): string;
}

export class Stage {
  readonly #lan = new MemoryLan();
  readonly #clock = new JumpingClock();
  #people = 0;

  constructor(readonly seed: number) {}

  /** Returns its address. */
  async openReferee(): Promise<Endpoint> {
    const at = { ...LAN_REFEREE.at, host: '192.168.1.7' };
    const surroundings = { network: this.#lan.attach(at.host), clock: this.#clock };
    startReferee({ ...LAN_REFEREE, at }, surroundings, () => undefined);
    await this.#settle();
    return at;
  }

  async seat(userName: string, start: Start, store: Store = EMPTY_STORE): Promise<Person> {
    const listeners = new Map<(key: KeyEvent) => void, Listener['wants']>();
    const keyboard: KeyboardService = fromCallback(({ input, sendBack }) => {
      listeners.set(sendBack, input.wants);
      return () => listeners.delete(sendBack);
    });
    const [clock, entropy] = [this.#clock, this.seed + this.#people++];
    const network = this.#lan.attach(`192.168.1.${10 + this.#people}`);
    const app = createActor(appOn({ network, store, clock }, keyboard, console.error), {
      clock,
      input: { start, entropy, userName, isInteractive: true, hasScreen: true, keepsGames: true },
    }).start();
    const random = seededRandom(entropy);
    const view = (): AppView => appView(app.getSnapshot());

    const send = async (keys: readonly KeyEvent[]): Promise<void> => {
      for (const key of keys) {
        const all = [...listeners];
        const [report] = required(all.find(([, wants]) => wants === 'message') ?? all.at(-1));
        report(key);
      }
      await this.#settle();
    };
    const person: Person = {
      async press(...names) {
        for (const name of names) await send([KEYS[name]]);
      },
      type: (text) => send(keysOf(text)),
      enter: (text) => send([...keysOf(text), KEYS.enter]),
      fire: () => person.enter(STRATEGIES.normal(person.game().theirs.shots, random)),
      game: () => required(view().game),
      picture: (window = SMALL_WINDOW) =>
        screenSvg(fit(appFrame(view(), window), window), window.columns),
    };
    await this.#settle();
    return person;
  }

  async #settle(): Promise<void> {
    for (let round = 0; round < SETTLE_ROUNDS; round++) {
      this.#clock.advance(2);
      await setImmediate();
    }
  }
}

function keysOf(line: string): KeyEvent[] {
  return Array.from(line, (text) => (text === ' ' ? KEYS.space : { type: 'character', text }));
}
