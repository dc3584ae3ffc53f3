import { fromCallback } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { pick, seededRandom } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { openCells } from '../../game/shot.js';
import { normal } from '../../game/strategies/normal.js';
import type { Cancel } from '../../io/network/network.js';
import type { CaptainService, Order, Request } from '../../machines/player/orders.js';
import type { Agenda } from './agenda.js';
import type { Part } from './scenarios.js';

const THINKING_MS = 600;

/** The same seeds and the same game give the same shot, whoever has played so far. */
function computersShot({ view, named = [] }: Request, seeds: readonly number[]): Cell {
  const { shots } = view.theirs;
  const random = seededRandom(...seeds, shots.length + named.length);
  if (view.rules.size === CLASSIC.size) return normal(shots, random);
  const open = openCells(view.rules.size, shots).filter((cell) => !named.includes(cell));
  return pick(open, random);
}

/** One party's captain. The reader may always fire for it, and the computer does unless told not to. */
export class Player {
  readonly #party: string;
  readonly #agenda: Agenda;
  readonly #seeds: readonly number[];
  #isHuman: boolean;
  #asked: { request: Request; obey: (order: Order) => void } | undefined;
  #stopThinking: Cancel | undefined;

  constructor(part: Part, agenda: Agenda, seeds: readonly number[]) {
    this.#party = part.name;
    this.#isHuman = part.isHuman ?? false;
    this.#agenda = agenda;
    this.#seeds = seeds;
  }

  get isHuman(): boolean {
    return this.#isHuman;
  }

  get isAiming(): boolean {
    return this.#asked !== undefined;
  }

  service(fleet: Fleet): CaptainService {
    return fromCallback(({ input: request, sendBack: obey }) => {
      if (request.wants === 'ship')
        return this.#plan('place', () => obey({ type: 'place', fleet }));
      if (request.wants !== 'shot') return undefined;
      const asked = (this.#asked = { request: { ...request, wants: request.wants }, obey });
      this.#think();
      return () => {
        if (this.#asked !== asked) return;
        this.#asked = undefined;
        this.#think();
      };
    });
  }

  handOver(isHuman: boolean): void {
    this.#isHuman = isHuman;
    this.#think();
  }

  fire(text: string): void {
    this.#asked?.obey({ type: 'shoot', text });
  }

  #think(): void {
    this.#stopThinking?.();
    const request = this.#asked?.request;
    if (!request || this.#isHuman) return;
    this.#stopThinking = this.#plan('fire', () => this.fire(computersShot(request, this.#seeds)));
  }

  #plan(name: 'place' | 'fire', run: () => void): Cancel {
    const text = name === 'place' ? 'places its fleet' : 'chooses a shot';
    return this.#agenda.add({ party: this.#party, name, text, run }, THINKING_MS);
  }
}
