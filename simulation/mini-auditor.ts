import type { WireListener } from '../io/network/wiretap.js';
import type { MiniContext } from '../machines/mini/context.js';
import type { WireRecord } from '../protocol/trace.js';
import type { World } from './world.js';

/** All that the referee has said about one match, to anyone. */
interface MatchRecord {
  readonly moves: string[];
  readonly tokens: Map<string, string>;
  ending?: string;
}

interface Listener {
  /** What this connection has sent, to know its ship. */
  sent: string;
  seat?: { readonly match: MatchRecord; readonly player: string; readonly token: string };
  movesHeard: number;
  hasHeardEnding: boolean;
}

/** Reads the referee's traffic as plain text, with none of the product's parsers. */
export class MiniAuditor implements WireListener {
  readonly #world: World;
  readonly #listeners = new Map<number, Listener>();
  readonly #matches = new Map<string, MatchRecord>();
  /** Every connection that has held each token. */
  readonly #holders = new Map<string, Listener[]>();

  constructor(world: World) {
    this.#world = world;
  }

  record({ connection = 0, direction, bytes }: WireRecord): void {
    const listener = this.#listeners.get(connection) ?? {
      sent: '',
      movesHeard: 0,
      hasHeardEnding: false,
    };
    this.#listeners.set(connection, listener);
    if (direction === 'in') listener.sent += bytes;
    else for (const line of bytes.split('\n').slice(0, -1)) this.#checkLine(listener, line);
  }

  /** A client must believe what the referee said, as far as it has heard. */
  checkClient(
    connection: number,
    { player, fired, received, ending, refusals }: MiniContext,
  ): void {
    this.#world.expect(refusals === 0, 'our client makes no move that the referee refuses');
    const match = this.#listeners.get(connection)?.seat?.match;
    if (!match) return;
    const agrees = (shots: MiniContext['fired'], by: number): boolean =>
      shots.every(
        ({ result, cell }, index) =>
          match.moves[2 * index + by - 1] === `${result.toUpperCase()}:${by}:${cell}`,
      );
    this.#world.expect(
      agrees(fired, player) && agrees(received, 3 - player),
      'both sides agree on every shot',
    );
    if (!ending) return;
    const winner = ending.won ? player : 3 - player;
    this.#world.expect(
      match.ending === `GAME OVER:${winner}:${ending.how}`,
      'both sides agree on the winner',
    );
  }

  #shipOf(token = ''): string[] {
    const sent = this.#holders.get(token)?.map((holder) => holder.sent) ?? [];
    // Not joined by a line end, which would make a whole line of one that was cut off.
    return /PLACE:(\w+:\w+:\w+)[\r\n]/.exec(sent.join('#'))?.[1]?.split(':') ?? [];
  }

  #checkLine(listener: Listener, line: string): void {
    const world = this.#world;
    const [type, ...fields] = line.split(':');
    const [player = '', last = ''] = fields;
    if (type === 'SEAT') {
      const number = last.replace(/-.*/, '');
      const match = this.#matches.get(number) ?? { moves: [], tokens: new Map<string, string>() };
      this.#matches.set(number, match);
      world.expect((match.tokens.get(player) ?? last) === last, 'a seat has one holder');
      match.tokens.set(player, last);
      listener.seat = { match, player, token: last };
      this.#holders.set(last, [...(this.#holders.get(last) ?? []), listener]);
    }
    if (type === 'ERROR') world.expect(!/[A-D][1-4]/.test(line), 'no ship leaks in an error');
    if (!listener.seat) return;
    const { match, token } = listener.seat;
    if (type === 'HIT' || type === 'MISS') {
      const index = listener.movesHeard++;
      world.expect(player === String(1 + (index % 2)), 'turns alternate');
      world.expect((match.moves[index] ??= line) === line, 'both sides are told the same');
      const target = this.#shipOf(match.tokens.get(String(3 - Number(player))));
      world.expect(target.includes(last) === (type === 'HIT'), 'answers are true');
    } else if (type === 'GAME OVER') {
      listener.hasHeardEnding = true;
      world.expect((match.ending ??= line) === line, 'both sides are told the same');
      const hits = match.moves.filter((move) => move.startsWith(`HIT:${player}`));
      world.expect((hits.length === 3) === (last === 'SUNK'), 'three hits win');
    } else if (type === 'PLACED') {
      world.expect(
        fields.join() === this.#shipOf(token).join(),
        'no ship leaks: PLACED is its own',
      );
    } else if (type === 'REVEAL') {
      world.expect(listener.hasHeardEnding, 'no ship leaks before GAME OVER');
    }
  }
}
