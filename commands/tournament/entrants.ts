// A level or a bot, as the table of a tournament needs it.
import type { Captain } from '../../game/captain.js';
import type { Cell } from '../../game/cell.js';
import type { GameReport } from '../../game/contest.js';
import { shotsDue, viewOf, type Game, type GameView, type Player } from '../../game/game.js';
import { printable } from '../../game/text.js';
import { Bot, type BotMove, type BotOptions } from '../../io/processes/bot.js';
import type { Bytes } from '../../protocol/lines.js';
import { formatLine, placeLine } from '../../protocol/refereed.js';

/** An ordinary game takes a fifth of this. */
const MAX_TRANSCRIPT_BYTES = 16 * 1024;

/** One side's account of one game, safe to show. */
export interface Evidence {
  readonly transcript: readonly string[];
  /** The end of a bot's log. */
  readonly log: readonly string[];
}

/** A game, with the evidence of each side that lost it, where that is wanted. */
export interface Result extends GameReport {
  readonly evidence?: Evidence;
  /** With a `winnerFault`. */
  readonly winnerEvidence?: Evidence;
}

/** The game as its loser has it. If both forfeited, each is the loser once. */
export function lossesIn({ winnerFault, winnerEvidence, ...loss }: Result): Result[] {
  if (winnerFault === undefined) return [loss];
  const { winner: loser, loser: winner } = loss;
  return [loss, { ...loss, winner, loser, fault: winnerFault, evidence: winnerEvidence }];
}

/** `place` and `fire` reject with a `BotFault`. */
export interface Entrant {
  /** All that the referee writes to it. */
  hear(bytes: Bytes): void;
  place(view: GameView): Promise<BotMove[]>;
  fire(game: Game, player: Player): Promise<BotMove[]>;
  /** After each game. */
  rest(view: GameView, hasForfeited: boolean): Promise<void>;
  /** Of the game before the last `rest`. */
  evidence(): Evidence;
  leave(): Promise<void>;
}

/** Most transcripts are never read, so their lines are taken apart only on demand. */
class Transcript {
  #parts: { direction: 'in ' | 'out'; lines: Bytes }[] = [];
  #bytes = 0;
  #isCut = false;

  add(direction: 'in ' | 'out', lines: Bytes): void {
    this.#parts.push({ direction, lines });
    this.#bytes += lines.length;
    while (this.#bytes > MAX_TRANSCRIPT_BYTES) {
      this.#bytes -= this.#parts.shift()?.lines.length ?? 0;
      this.#isCut = true;
    }
  }

  lines(): string[] {
    const all = this.#isCut ? ['(The start is left out.)'] : [];
    for (const { direction, lines } of this.#parts)
      for (const line of lines.split('\n')) if (line) all.push(`${direction} ${printable(line)}`);
    return all;
  }
}

export function levelEntrant(captain: Captain): Entrant {
  let [transcript, last] = [new Transcript(), new Transcript()];
  function say(moves: BotMove[]): BotMove[] {
    for (const move of moves) transcript.add('out', formatLine(move));
    return moves;
  }
  return {
    hear: (bytes) => transcript.add('in ', bytes),
    place: async ({ rules }) =>
      say((await captain.place(rules)).map((ship) => placeLine(rules, ship))),
    async fire(game, player) {
      const [view, shots] = [viewOf(game, player), shotsDue(game, player)];
      const named: Cell[] = [];
      while (named.length < shots) named.push(await captain.aim(view, named));
      return say([{ type: 'FIRE', cell: named.join(':') }]);
    },
    rest(view) {
      [last, transcript] = [transcript, new Transcript()];
      return Promise.resolve(captain.learn?.(view));
    },
    evidence: () => ({ transcript: last.lines(), log: [] }),
    leave: () => Promise.resolve(),
  };
}

/** One process plays every game, unless it forfeits: then the next game starts another. */
export function botEntrant(command: string, options: BotOptions): Entrant {
  let bot: Bot | undefined;
  let [transcript, last, log] = [new Transcript(), new Transcript(), [] as string[]];
  const onLine = (line: Bytes): void => transcript.add('out', line);
  const running = (): Bot => (bot ??= new Bot(command, { ...options, onLine }));
  return {
    hear(bytes) {
      transcript.add('in ', bytes);
      running().hear(bytes);
    },
    place: ({ rules }) => running().answer(rules),
    fire: () => running().answer(),
    async rest(_, hasForfeited) {
      if (hasForfeited) await bot?.stop();
      [last, transcript, log] = [transcript, new Transcript(), bot?.takeLogEnd() ?? []];
      if (hasForfeited) bot = undefined;
    },
    evidence: () => ({ transcript: last.lines(), log }),
    leave: async () => bot?.stop(),
  };
}
