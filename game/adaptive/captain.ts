import type { Captain } from '../captain.js';
import type { Cell } from '../cell.js';
import type { GameView } from '../game.js';
import type { Random } from '../random.js';
import { hasOneShip, type Rules } from '../rules.js';
import { randomFleet, type Fleet } from '../ship.js';
import { Evidence } from '../strategies/evidence.js';
import { lazy } from '../strategies/grid.js';
import { hardAgainst } from '../strategies/hard.js';
import { miniOptimum } from '../strategies/mini.js';
import { hardSalvoAgainst } from '../strategies/salvo.js';
import type { Lesson } from './lesson.js';
import { Profile } from './profile.js';
import { Recall } from './recall.js';
import { Placement } from './placement.js';
import { evidenceOn, sightingsFrom } from './sightings.js';

/** A captain that answers at once, and gets to know one opponent over many games. */
export interface Learner extends Captain {
  place(rules: Rules): Fleet;
  aim(view: GameView, named: readonly Cell[]): Cell;
  /** Takes the last view of a game from this player's side, once, however the game ended. */
  learn(view: GameView): void;
  /** The strongest thing that it has learned and acts upon, unless that may be chance. */
  lesson(): Lesson | undefined;
}

/** Starts as `hard`, and learns where the opponent lays ships and where they look for ours. */
export function adaptiveCaptain(random: Random): Learner {
  const profile = new Profile();
  const recall = new Recall();
  const placement = new Placement();
  // Lazy, because many kept games may be learned before the first shot.
  let habits = lazy(() => profile.habits());
  return {
    place: (rules) => (hasOneShip(rules) ? randomFleet(rules, random) : placement.place(random)),

    aim({ rules, theirs: { shots } }, named) {
      if (hasOneShip(rules)) return miniOptimum(shots, random);
      const recalled = recall.aim(new Evidence(shots), named, random);
      if (recalled) return recalled;
      return rules.hasVolleys
        ? hardSalvoAgainst(habits())(shots, named, random)
        : hardAgainst(habits())(shots, random);
    },

    learn({ rules, mine, theirs }) {
      if (hasOneShip(rules)) return;
      const evidence = evidenceOn(theirs);
      profile.learn(sightingsFrom(evidence), theirs.shots);
      recall.learn(evidence);
      placement.learn(mine);
      habits = lazy(() => profile.habits());
    },

    // In the order of what each is worth in a game.
    lesson() {
      if (recall.expectsRepeat()) return { kind: 'repeatsFleets' };
      const habit = profile.plainestHabit();
      return habit ? { kind: 'laysShips', habit } : placement.lesson();
    },
  };
}
