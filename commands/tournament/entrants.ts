// A level or a bot, as the table of a tournament needs it.
import type { Captain } from '../../game/captain.js';
import type { Cell } from '../../game/cell.js';
import type { GameView } from '../../game/game.js';
import { Bot, type BotMove, type BotOptions } from '../../io/processes/bot.js';
import type { Bytes } from '../../protocol/lines.js';
import { placeLine } from '../../protocol/refereed.js';

/** `place` and `fire` reject with a `BotFault`. */
export interface Entrant {
  /** All that the referee writes to it. */
  hear(bytes: Bytes): void;
  place(view: GameView): Promise<BotMove[]>;
  fire(view: GameView, shots: number): Promise<BotMove[]>;
  /** After each game. */
  rest(view: GameView, hasForfeited: boolean): Promise<void>;
  leave(): Promise<void>;
}

export function levelEntrant(captain: Captain): Entrant {
  return {
    hear: () => undefined,
    place: async ({ rules }) => (await captain.place(rules)).map((ship) => placeLine(rules, ship)),
    async fire(view, shots) {
      const named: Cell[] = [];
      while (named.length < shots) named.push(await captain.aim(view, named));
      return [{ type: 'FIRE', cell: named.join(':') }];
    },
    rest: (view) => Promise.resolve(captain.learn?.(view)),
    leave: () => Promise.resolve(),
  };
}

/** One process plays every game, unless it forfeits: then the next game starts another. */
export function botEntrant(command: string, options: BotOptions): Entrant {
  let bot: Bot | undefined;
  const running = (): Bot => (bot ??= new Bot(command, options));
  return {
    hear: (bytes) => running().hear(bytes),
    place: ({ rules }) => running().answer(rules.fleet.length),
    fire: () => running().answer(1),
    async rest(_, hasForfeited) {
      if (!hasForfeited) return;
      await bot?.stop();
      bot = undefined;
    },
    leave: async () => bot?.stop(),
  };
}
