// Where this opponent lays ships. Rival theories learn side by side, and none is believed until it
// has foreseen the games better than a uniform prior: a rich one mostly fits noise at first.
import { required } from '../result.js';
import type { Shot } from '../shot.js';
import type { Habits } from '../strategies/belief.js';
import { add, allBerths, AREA, squareOf, zeros } from '../strategies/grid.js';
import { contactOf } from './contact.js';
import type { Sighting } from './sightings.js';
import { Theory } from './theory.js';
import { describe } from './traits.js';

/** The score that a theory needs to displace the uniform prior. */
const LEAST_SCORE = 3;
/** So many shots of a game count as early, the first ones most. */
const EARLY_SHOTS = 40;
/** The latest game's share in the picture of our own fire. */
const LATEST_SHARE = 0.05;

export class Profile {
  /** Only whether ships touch; every trait; and every trait with a liking for each square. */
  private readonly theories = [
    new Theory((trait) => (trait === 'sides' || trait === 'corners' ? 1 : 0)),
    new Theory((trait) => (trait === 'square' ? 0 : 0.5)),
    new Theory((trait) => (trait === 'square' ? 0.15 : 0.5)),
  ];
  private earliness = zeros(AREA);

  learn(sightings: readonly Sighting[], ourShots: readonly Shot[]): void {
    const choices = sightings.map(({ others, free, possible }) => {
      const scene = { others, earliness: this.earliness };
      const options = free.map((berth) => describe(berth, scene));
      return { free: options, possible: options.filter(({ berth }) => possible.has(berth)) };
    });
    for (const theory of this.theories) theory.learn(choices);

    this.noteOurFire(ourShots);
  }

  /** What to expect of the next fleet, unless nothing has foreseen them better than chance. */
  habits(): Habits | undefined {
    const best = this.theories.reduce((one, other) => (other.score > one.score ? other : one));
    if (best.score < LEAST_SCORE) return undefined;
    const scene = { others: [], earliness: this.earliness };
    const weights = new Map(
      allBerths().map((berth) => [berth, best.weigh(describe(berth, scene))]),
    );
    const [side, corner] = [best.oddsOf('sides'), best.oddsOf('corners')];
    return {
      prior: (berth) => required(weights.get(berth)),
      affinity(one, other) {
        const contact = contactOf(one, other);
        if (contact === 'side') return side;
        return contact === 'corner' ? corner : 1;
      },
    };
  }

  private noteOurFire(ourShots: readonly Shot[]): void {
    this.earliness = this.earliness.map((earliness) => (1 - LATEST_SHARE) * earliness);
    ourShots.slice(0, EARLY_SHOTS).forEach(({ cell }, turn) => {
      add(this.earliness, squareOf(cell), LATEST_SHARE * 2 * (1 - turn / EARLY_SHOTS));
    });
  }
}
