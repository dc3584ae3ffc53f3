// One match as the wire's plain text shows it. It imports none of the product's rules or parsers.

/** What the auditor is told of the referee's terms. */
export interface Terms {
  readonly size: number;
  readonly ships: number;
  readonly hasVolleys: boolean;
  readonly moveTimeMs: number | undefined;
}

export interface SeatRecord {
  readonly match: MatchRecord;
  readonly player: number;
  readonly token: string;
  /** The lines of every connection that has held it. */
  readonly sent: string[];
  hasDropped: boolean;
}

export function cellsIn(line: string): string[] {
  return line.match(/\b[A-J](?:10|[1-9])\b/g) ?? [];
}

/** What follows each `PLACE:`, by the ship's name. Once the fleet is whole, no more count. */
export function fleetOf(seat: SeatRecord | undefined, { ships }: Terms): Map<string, string> {
  const fleet = new Map<string, string>();
  for (const line of seat?.sent ?? []) {
    const [, ship, name = ''] = /^PLACE:((?:(\D+):)?.*)/.exec(line) ?? [];
    if (ship && fleet.size < ships && !fleet.has(name)) fleet.set(name, ship);
  }
  return fleet;
}

export class MatchRecord {
  readonly seats = new Map<number, SeatRecord>();
  /** Every `HIT` and `MISS` that was said, each with the `SUNK` that must follow it. */
  readonly story: string[] = [];
  ending: string | undefined;
  /** When the present move time began, once there are two players. */
  dueSinceMs = Infinity;
  hasBegun = false;
  shooter = 1;
  #shotsLeft: number;
  readonly #terms: Terms;
  readonly #fired = [0, 0];
  readonly #sunk = [0, 0];

  constructor(
    terms: Terms,
    readonly rematchOf: MatchRecord | undefined,
  ) {
    this.#terms = terms;
    this.#shotsLeft = this.#volleySize();
  }

  /** The only `TURN` that is right now. */
  get turn(): string {
    return `TURN:${this.shooter}${this.#terms.hasVolleys ? `:${this.#shotsLeft}` : ''}`;
  }

  hasSunkAll(player: number): boolean {
    return this.#sunk[player - 1] === this.#terms.ships;
  }

  /** Adds the true answer to the present shooter's shot. */
  shoot(cell: string): void {
    const by = this.shooter;
    const fleet = [...fleetOf(this.seats.get(3 - by), this.#terms)];
    const [name, ship] = fleet.find(([, each]) => cellsIn(each).includes(cell)) ?? [];
    this.story.push(`${ship ? 'HIT' : 'MISS'}:${by}:${cell}`);
    const isSunk = ship && cellsIn(ship).every((part) => this.story.includes(`HIT:${by}:${part}`));
    if (isSunk && name) this.story.push(`SUNK:${by}:${cell}:${name}`);
    this.#sunk[by - 1] = (this.#sunk[by - 1] ?? 0) + (isSunk ? 1 : 0);
    this.#fired[by - 1] = (this.#fired[by - 1] ?? 0) + 1;
    if (--this.#shotsLeft > 0) return;
    this.shooter = 3 - by;
    this.#shotsLeft = this.#volleySize();
  }

  #volleySize(): number {
    const { hasVolleys, ships, size } = this.#terms;
    const afloat = ships - (this.#sunk[2 - this.shooter] ?? 0);
    return hasVolleys ? Math.min(afloat, size ** 2 - (this.#fired[this.shooter - 1] ?? 0)) : 1;
  }
}
