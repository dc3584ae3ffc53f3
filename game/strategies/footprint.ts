import { add, addOver, AREA, at, zeros, type Berth } from './grid.js';

/** Where one ship may lie, in a form that tells quickly how likely it is to be in a berth's way. */
export class Footprint {
  /** For each square, the chance that the ship lies on it. */
  readonly squares = zeros(AREA);
  /** The chance that it lies on both the square and the next one to the right, or below. */
  private readonly across = zeros(AREA);
  private readonly down = zeros(AREA);

  add(berth: Berth, chance: number): void {
    const { first, last, step } = berth;
    const pairs = step === 1 ? this.across : this.down;
    addOver(berth, this.squares, chance);
    for (let square = first; square < last; square += step) add(pairs, square, chance);
  }

  /** Two ships that share n squares share n - 1 pairs, so the difference counts a collision once. */
  collision({ first, last, step }: Berth): number {
    const pairs = step === 1 ? this.across : this.down;
    let chance = at(this.squares, last);
    for (let square = first; square < last; square += step) {
      chance += at(this.squares, square) - at(pairs, square);
    }
    return chance;
  }
}
