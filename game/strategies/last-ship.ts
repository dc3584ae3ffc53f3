// The exact way to sink one ship. Its hits are a fixed cost, so the search minimises the misses.

/** A set of candidate placements, a bit each, so there may be at most 31. */
export type Candidates = number;

function sizeOf(set: Candidates): number {
  let size = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) size++;
  return size;
}

/** A search over the equally likely placements of one ship. It remembers what it has solved. */
export class LastShipSearch<Place> {
  /** For each place, the candidates that a shot there would hit. */
  private readonly struck = new Map<Place, Candidates>();
  private readonly shots: readonly Candidates[];
  private readonly solved = new Map<Candidates, number>();

  constructor(placements: readonly (readonly Place[])[]) {
    placements.forEach((places, index) => {
      for (const place of places) this.struck.set(place, this.struckBy(place) | (1 << index));
    });
    this.shots = [...new Set(this.struck.values())];
  }

  struckBy(place: Place): Candidates {
    return this.struck.get(place) ?? 0;
  }

  /** Those of the `open` places that lead to the fewest misses on average. */
  bestShots(open: readonly Place[], left: Candidates): Place[] {
    const fewest = this.fewestMisses(left);
    return open.filter((place) => {
      const hit = this.struckBy(place) & left;
      return hit !== 0 && this.missesAfter(hit, left) === fewest;
    });
  }

  /** The misses of best play, summed over the candidates. */
  private fewestMisses(left: Candidates): number {
    if ((left & (left - 1)) === 0) return 0;
    let fewest = this.solved.get(left);
    if (fewest !== undefined) return fewest;
    fewest = Infinity;
    for (const shot of this.shots) {
      const hit = shot & left;
      if (hit !== 0 && hit !== left) fewest = Math.min(fewest, this.missesAfter(hit, left));
    }
    this.solved.set(left, fewest);
    return fewest;
  }

  private missesAfter(hit: Candidates, left: Candidates): number {
    const missed = left & ~hit;
    return sizeOf(missed) + this.fewestMisses(hit) + this.fewestMisses(missed);
  }
}
