// Where this opponent lays ships. Rival theories learn side by side, and none is believed until it
// has foreseen the games better than a uniform prior: a rich one mostly fits noise at first.
import { required } from '../result.js';
import type { Shot } from '../shot.js';
import type { Habits } from '../strategies/belief.js';
import { allBerths } from '../strategies/grid.js';
import { contactOf } from './contact.js';
import { Leanings } from './leanings.js';
import type { Habit } from './lesson.js';
import { OwnFire } from './own-fire.js';
import type { Sighting } from './sightings.js';
import { Theory } from './theory.js';
import { describe } from './traits.js';

/** The score that a theory needs to displace the uniform prior. */
const LEAST_SCORE = 3;
/** A wrong guess costs little, but a wrong word is remembered, so telling takes more. */
const TELLING_SCORE = 7;

export class Profile {
  /** Only whether ships touch; every trait; and every trait with a liking for each square. */
  private readonly theories = [
    new Theory((trait) => (trait === 'sides' || trait === 'corners' ? 1 : 0)),
    new Theory((trait) => (trait === 'square' ? 0 : 0.5)),
    new Theory((trait) => (trait === 'square' ? 0.15 : 0.5)),
  ];
  private readonly ourFire = new OwnFire();
  private readonly leanings = new Leanings();

  learn(sightings: readonly Sighting[], ourShots: readonly Shot[]): void {
    const choices = sightings.map(({ others, free, possible }) => {
      const scene = { others, ourFire: this.ourFire };
      const options = free.map((berth) => describe(berth, scene));
      return { free: options, possible: options.filter(({ berth }) => possible.has(berth)) };
    });
    for (const theory of this.theories) theory.learn(choices);
    this.leanings.learn(choices);

    this.ourFire.learn(ourShots);
  }

  /** What to expect of the next fleet, unless nothing has foreseen them better than chance. */
  habits(): Habits | undefined {
    const best = this.bestTheory();
    if (best.score < LEAST_SCORE) return undefined;
    const scene = { others: [], ourFire: this.ourFire };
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

  /** The plainest part of those habits, if they are well proven. */
  plainestHabit(): Habit | undefined {
    const best = this.bestTheory();
    if (best.score < TELLING_SCORE) return undefined;
    return this.leanings.strongest((trait) => best.oddsOf(trait));
  }

  private bestTheory(): Theory {
    return this.theories.reduce((one, other) => (other.score > one.score ? other : one));
  }
}
