import type { Cell } from '../game/cell.js';
import { endingOf, newGame, otherPlayer, withShot, type Game, type Player } from '../game/game.js';
import { CLASSIC } from '../game/rules.js';
import { readClassicLines } from './classic-stream.js';
import { parseClassicMessage, shotFromAnswer } from './classic.js';
import { NOTHING_UNREAD, type Bytes, type Unread } from './lines.js';
import type { WireRecord } from './trace.js';

/** Our client fires at each cell at most once, and turns alternate. */
const MOST_MOVES = 2 * CLASSIC.size ** 2 + 1;

/** A traced classic game, and the side of the program that made the trace. */
export interface RecordedGame {
  readonly game: Game;
  readonly player: Player;
  /** What a bot did to forfeit, as the end of a sentence that starts with "it". */
  readonly fault?: string;
  /** Those who used hints, if anyone did. */
  readonly hints?: readonly Player[];
}

type Direction = WireRecord['direction'];

/** Turns the records of a classic trace into games. A client has one connection at a time. */
export class GameReader {
  #connection: number | undefined;
  #unread: Unread = NOTHING_UNREAD;
  #fired: { direction: Direction; cell: Cell } | undefined;
  #game = newGame(CLASSIC);
  #player: Player = 1;

  /** Returns the game before this record, if the record begins another. */
  add({ channel, connection, direction, bytes }: WireRecord): RecordedGame[] {
    if (channel !== 'tcp') return [];
    const finished = connection === this.#connection ? [] : this.finish();
    this.#connection = connection;
    // With no line ends, our reply is what shows that the peer's message had ended.
    if (direction === 'out' && parseClassicMessage(this.#unread.pending)) this.#takePending();
    const reading = readClassicLines(direction === 'in' ? this.#unread : NOTHING_UNREAD, bytes);
    for (const line of reading.lines) this.#take(direction, line);
    if (direction === 'in') this.#unread = reading.unread;
    return finished;
  }

  /** Returns the game so far. A connection with no answered shot was a stranger's. */
  finish(): RecordedGame[] {
    this.#takePending();
    const [game, player] = [this.#game, this.#player];
    [this.#game, this.#fired] = [newGame(CLASSIC), undefined];
    return game.moves.length > 0 ? [{ game, player }] : [];
  }

  #takePending(): void {
    this.#take('in', this.#unread.pending);
    this.#unread = NOTHING_UNREAD;
  }

  #take(direction: Direction, line: Bytes): void {
    const message = parseClassicMessage(line);
    const { moves } = this.#game;
    if (!message || endingOf(this.#game) || moves.length >= MOST_MOVES) return;
    if (message.type === 'FIRE') {
      this.#fired ??= { direction, cell: message.cell };
    } else if (message.cell === this.#fired?.cell && direction !== this.#fired.direction) {
      const isMine = direction === 'in';
      if (moves.length === 0) this.#player = isMine ? 1 : 2;
      const by = isMine ? this.#player : otherPlayer(this.#player);
      [this.#game, this.#fired] = [withShot(this.#game, by, shotFromAnswer(message)), undefined];
    }
  }
}
