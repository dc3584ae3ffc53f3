import type { WireListener } from '../io/network/wiretap.js';
import type { ClientContext } from '../machines/client/context.js';
import type { WireRecord } from '../protocol/trace.js';
import { cellsIn, fleetOf, MatchRecord, type SeatRecord, type Terms } from './match-record.js';
import type { World } from './world.js';

/** What would steer a terminal, break a line or turn the text round. */
export const HARMFUL = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;

/** One connection to the referee. */
interface Listener {
  unfinished: string;
  sent: string[];
  seat?: SeatRecord;
  hasRules?: boolean;
  /** The `HIT`s, `MISS`es and `SUNK`s that it was told, and then the `GAME OVER`. */
  readonly story: string[];
  ending?: string;
}

function lettersOf(text: string): string {
  return text.replace(/[^A-Za-z]/g, '');
}

/** Reads the referee's traffic as plain text, with none of the product's parsers. */
export class MiniAuditor implements WireListener {
  readonly #world: World;
  readonly #terms: Terms;
  readonly #listeners = new Map<number, Listener>();
  readonly #matches = new Map<number, MatchRecord>();
  readonly #seats = new Map<string, SeatRecord>();

  constructor(world: World, terms: Terms) {
    this.#world = world;
    this.#terms = terms;
  }

  record({ connection = 0, direction, bytes }: WireRecord): void {
    const listener = this.#listeners.get(connection) ?? { unfinished: '', sent: [], story: [] };
    this.#listeners.set(connection, listener);
    if (direction === 'out') {
      for (const line of bytes.split('\n').slice(0, -1)) this.#checkLine(listener, line);
      return;
    }
    const lines = (listener.unfinished + bytes).split(/[\r\n]/);
    listener.unfinished = lines.pop() ?? '';
    listener.sent.push(...lines.filter((line) => line && line !== 'PING'));
  }

  closed(connection: number): void {
    const seat = this.#listeners.get(connection)?.seat;
    if (seat) seat.hasDropped = true;
  }

  /** A player or a spectator must believe what the referee said, as far as it has heard. */
  checkClient(
    connection: number,
    { player, game, ending, refusals, watches }: ClientContext,
  ): void {
    const world = this.#world;
    world.expect(refusals === 0, 'our client makes no move that the referee refuses');
    const listener = this.#listeners.get(connection);
    const told = watches ? listener : listener?.seat?.match;
    // A spectator who is not let in again keeps what an earlier connection told it.
    if (!told || (watches && !listener?.hasRules)) return;
    const believed = game.moves.flatMap(({ by, shot: { result, cell, ship } }) => [
      `${result === 'miss' ? 'MISS' : 'HIT'}:${by}:${cell}`,
      ...(ship ? [`SUNK:${by}:${cell}:${ship}`] : []),
    ]);
    world.expect(
      believed.every((line, index) => line === told.story[index]),
      'both sides agree on every shot',
    );
    if (!ending) return;
    const winner = ending.won ? player : 3 - player;
    world.expect(
      told.ending === `GAME OVER:${winner}:${ending.how}`,
      'both sides agree on the winner',
    );
  }

  #checkLine(listener: Listener, line: string): void {
    const world = this.#world;
    const [type = '', player = '', last = ''] = line.split(':');
    if (type === 'PONG') return;
    if (type === 'RULES') listener.hasRules = true;
    if (type === 'SEAT') this.#seat(listener, Number(player), last);
    else if (type === 'NAME' || type === 'SAID') this.#checkRemark(listener, line);
    else if (type === 'HIT' || type === 'MISS' || type === 'SUNK') listener.story.push(line);
    else if (type === 'GAME OVER') listener.ending = line;
    else if (type === 'PLACED') {
      const ships = [...fleetOf(listener.seat, this.#terms).values()];
      world.expect(ships.includes(line.replace('PLACED:', '')), 'no ship leaks: PLACED is its own');
    } else if (type !== 'REVEAL' || !listener.ending)
      world.expect(cellsIn(line).length === 0, 'no ship leaks before GAME OVER');

    if (listener.seat) this.#checkPlayer(listener, listener.seat.match, line);
    else if (type === 'TURN' || type === 'GAME OVER') this.#checkSpectator(listener, line);
  }

  #seat(listener: Listener, player: number, token: string): void {
    const world = this.#world;
    let seat = this.#seats.get(token);
    if (!seat) {
      const before = this.#seats.get(/^REMATCH:(.*)/.exec(listener.sent[0] ?? '')?.[1] ?? '');
      const number = Number.parseInt(token);
      const match = this.#matches.get(number) ?? new MatchRecord(this.#terms, before?.match);
      world.expect(!match.seats.has(player), 'a seat has one holder');
      world.expect(
        match.rematchOf === before?.match && player !== before?.player,
        'a rematch has the same players, in the other seats',
      );
      seat = { match, player, token, sent: [], hasDropped: false };
      this.#matches.set(number, match);
      this.#seats.set(token, seat);
      if (match.seats.set(player, seat).size === 2) match.dueSinceMs = world.clock.now();
    }
    seat.sent.push(...listener.sent);
    Object.assign(listener, { seat, sent: seat.sent });
  }

  #checkRemark({ seat }: Listener, line: string): void {
    const [, type, player, bytes = ''] = /^(\w+):(\d):(.*)/s.exec(line) ?? [];
    const text = Buffer.from(bytes, 'latin1').toString();
    const isTame = !HARMFUL.test(text) && Array.from(text).length <= (type === 'NAME' ? 24 : 120);
    this.#world.expect(isTame, 'a name or a remark is short and harmless');
    if (!seat) return;
    const said = lettersOf((type === 'NAME' ? 'NAME' : 'SAY') + bytes);
    const sent = seat.match.seats.get(Number(player))?.sent ?? [];
    this.#world.expect(
      Number(player) !== seat.player && sent.some((each) => lettersOf(each) === said),
      "a name or a remark is the other player's own",
    );
  }

  #checkPlayer({ story }: Listener, match: MatchRecord, line: string): void {
    const world = this.#world;
    const [type, first, last = ''] = line.split(':');
    const player = Number(first);
    const isShot = type === 'HIT' || type === 'MISS';
    if (isShot && story.length > match.story.length) this.#checkNewShot(match, player, last);
    if (isShot || type === 'SUNK')
      world.expect(line === match.story[story.length - 1], 'answers are true, and told in order');
    if (type === 'TURN' || type === 'GAME OVER')
      world.expect(story.length === match.story.length, 'no shot or sinking is left out');
    if (type === 'TURN') {
      world.expect(player === match.shooter, 'turns alternate');
      world.expect(line === match.turn, 'a volley has one shot for each ship afloat');
      if (!match.hasBegun) match.dueSinceMs = world.clock.now();
      match.hasBegun = true;
    } else if (type === 'RESIGNED') {
      const sent = match.seats.get(player)?.sent ?? [];
      world.expect(sent.includes('RESIGN'), 'only a player who sent RESIGN has resigned');
      match.ending ??= `GAME OVER:${3 - player}:FORFEIT`;
    } else if (type === 'LATE') {
      const isDue = match.hasBegun
        ? player === match.shooter
        : fleetOf(match.seats.get(player), this.#terms).size < this.#terms.ships;
      world.expect(isDue && this.#timeLeftMs(match) <= 0, 'only a player out of time is late');
      match.ending ??= `GAME OVER:${3 - player}:FORFEIT`;
    } else if (type === 'GAME OVER') {
      const hasCause = match.ending ?? match.seats.get(3 - player)?.hasDropped;
      world.expect(last === 'SUNK' || Boolean(hasCause), 'a forfeit has a cause');
      world.expect((match.ending ??= line) === line, 'all are told one winner');
      world.expect(match.hasSunkAll(player) === (last === 'SUNK'), 'sinking the fleet wins');
    }
  }

  #timeLeftMs({ dueSinceMs }: MatchRecord): number {
    return dueSinceMs + (this.#terms.moveTimeMs ?? Infinity) - this.#world.clock.now();
  }

  #checkNewShot(match: MatchRecord, player: number, cell: string): void {
    const world = this.#world;
    world.expect(player === match.shooter, 'turns alternate');
    world.expect(this.#timeLeftMs(match) >= 0, 'no shot counts after the move time');
    match.dueSinceMs = world.clock.now();
    match.shoot(cell);
  }

  /** The wire does not say which match is watched, so it must fit one of them. */
  #checkSpectator({ story, ending }: Listener, line: string): void {
    // If both players are away, only the spectators are told of a forfeit.
    const fits = (match: MatchRecord): boolean =>
      match.story.join() === story.join() &&
      line === (ending ? (match.ending ?? line) : match.turn);
    this.#world.expect([...this.#matches.values()].some(fits), 'a spectator is told the true game');
  }
}
