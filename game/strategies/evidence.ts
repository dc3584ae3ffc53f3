import type { Cell } from '../cell.js';
import { pick, type Random } from '../random.js';
import { isSinking, type Shot } from '../shot.js';
import { AREA, at, cellOf, squareOf, SquareSet, zeros, type Berth, type Square } from './grid.js';

export interface Sinking {
  readonly square: Square;
  readonly name: string | undefined;
}

/** The answers so far, arranged for testing berths against them. */
export class Evidence {
  readonly fired = new SquareSet();
  readonly misses = new SquareSet();
  /** The squares that were hit without sinking a ship, oldest first. */
  readonly hits: Square[] = [];
  readonly sinkings: Sinking[] = [];
  /** The squares not yet fired at. */
  readonly open: Square[] = [];
  private readonly sinkingSquares = new SquareSet();
  private readonly turns = zeros(AREA);

  constructor(shots: readonly Shot[]) {
    shots.forEach((shot, turn) => {
      const square = squareOf(shot.cell);
      // A person may fire at a cell twice, and learns nothing by it.
      if (this.fired.has(square)) return;
      this.fired.toggle(square);
      this.turns[square] = turn;
      if (isSinking(shot)) {
        this.sinkings.push({ square, name: shot.ship });
        this.sinkingSquares.toggle(square);
      } else if (shot.result === 'hit') this.hits.push(square);
      else this.misses.toggle(square);
    });
    for (let square = 0; square < AREA; square++) {
      if (!this.fired.has(square)) this.open.push(square);
    }
  }

  /** Could a ship that is still afloat lie here? */
  allowsAfloat(berth: Berth): boolean {
    return (
      !this.misses.meets(berth) && !this.sinkingSquares.meets(berth) && !this.fired.covers(berth)
    );
  }

  /** Could the ship that sank at `last` have lain here? Its other squares were all hit before. */
  allowsWreck(berth: Berth, last: Square): boolean {
    const wasHitBefore = (square: Square): boolean =>
      !this.sinkingSquares.has(square) && at(this.turns, square) < at(this.turns, last);
    return (
      this.fired.covers(berth) &&
      !this.misses.meets(berth) &&
      berth.squares.every((square) => square === last || wasHitBefore(square))
    );
  }
}

/** The open squares that this volley has not yet named. */
export function unnamedSquares({ open }: Evidence, named: readonly Cell[]): Square[] {
  return open.filter((square) => !named.includes(cellOf(square)));
}

// Equal scores differ in their last digits when they were summed in another order.
const ROUNDING = 1e-9;

/** Those of the `squares` with the highest score. */
export function bestSquares(squares: readonly Square[], scores: readonly number[]): Square[] {
  const best = squares.reduce((most, square) => Math.max(most, at(scores, square)), -Infinity);
  const enough = best - Math.abs(best) * ROUNDING;
  return squares.filter((square) => at(scores, square) >= enough);
}

export function pickBest(
  squares: readonly Square[],
  scores: readonly number[],
  random: Random,
): Square {
  return pick(bestSquares(squares, scores), random);
}
