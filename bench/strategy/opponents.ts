// Opponents with habits, for bench/adaptive.ts. Only `insider` sees more than a player may.
import { contactOf, type Contact } from '../../game/adaptive/contact.js';
import { adaptiveCaptain, type Learner } from '../../game/adaptive/captain.js';
import { Placement } from '../../game/adaptive/placement.js';
import { firstHit, turnsOf } from '../../game/adaptive/timing.js';
import type { Random } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { cellsOf, randomFleet, type Fleet } from '../../game/ship.js';
import { beliefFrom } from '../../game/strategies/belief.js';
import { densityOf, densityPlayer, type Prior } from '../../game/strategies/density.js';
import { Evidence, pickBest } from '../../game/strategies/evidence.js';
import {
  add,
  allBerths,
  AREA,
  at,
  berthOf,
  cellOf,
  productOver,
  SIZE,
  squareOf,
  zeros,
  type Berth,
} from '../../game/strategies/grid.js';
import { depthOf, hidingPrior, weightedFleet } from '../../game/strategies/hiding.js';

/** A player in a match, who need not say what it has learned. */
export type Contender = Omit<Learner, 'lesson'>;

export type Opponent = (random: Random) => Contender & { readonly isShownFleets?: boolean };

/** Lays the fleets that `draw` gives, and fires where the density is highest. */
function laying(draw: (random: Random) => Fleet, prior?: Prior): Opponent {
  const strategy = densityPlayer(prior);
  return (random) => ({
    place: () => draw(random),
    aim: ({ theirs }) => strategy(theirs.shots, random),
    learn: () => undefined,
  });
}

export const uniform = laying((random) => randomFleet(CLASSIC, random));

/** Uniform among the fleets in which no two ships meet in one of these ways. */
export function avoiding(...contacts: readonly Contact[]): Opponent {
  return laying((random) => {
    for (;;) {
      const fleet = randomFleet(CLASSIC, random);
      const laid = fleet.map(({ cells }) => berthOf(cells));
      const meets = laid.some((one) =>
        laid.some((other) => contacts.includes(contactOf(one, other))),
      );
      if (!meets) return fleet;
    }
  });
}

/** Every cell of every ship is on the rim. */
export const onTheRim = laying((random) =>
  weightedFleet(({ lane }) => Number(depthOf(lane % SIZE) === 0), random),
);

export const rotating: Opponent = (random) => {
  const fleets = Array.from({ length: 3 }, () => randomFleet(CLASSIC, random));
  let game = 0;
  return laying(() => required(fleets[game++ % fleets.length]))(random);
};

/** It starts as if it had seen so many uniform fleets. */
const STEADYING_GAMES = 10;

/** A density player that favours each square by how often our ships were on it, or may have been. */
export const shipLearner: Opponent = (random) => {
  const usual = densityOf(new Evidence([])).ships;
  const seen = usual.map((chance) => STEADYING_GAMES * chance);
  let odds = zeros(AREA).fill(1);
  // A berth's squares are used together, so their product would count the same games several times.
  const strategy = densityPlayer((berth) => productOver(berth, odds) ** (2 / berth.squares.length));
  return {
    ...uniform(random),
    aim: ({ theirs }) => strategy(theirs.shots, random),
    learn({ theirs: { shots } }) {
      beliefFrom(new Evidence(shots))?.chances.forEach((chance, square) => {
        add(seen, square, chance);
      });
      for (const { cell, result } of shots) if (result !== 'miss') add(seen, squareOf(cell), 1);
      odds = seen.map((count, square) => count / at(usual, square));
    },
  };
};

/** Fires as `adaptive` does, with all that it learns, but lays uniform fleets. */
export const adaptiveGunner: Opponent = (random) => ({
  ...adaptiveCaptain(random),
  place: (rules) => randomFleet(rules, random),
});

/** Takes the one of a hundred fleets that lies least under our first 30 shots of past games. */
export const hider: Opponent = (random) => {
  const fire = zeros(AREA);
  const risk = (fleet: Fleet): number =>
    cellsOf(fleet).reduce((sum, cell) => sum + at(fire, squareOf(cell)), 0);
  return {
    ...uniform(random),
    place: () =>
      Array.from({ length: 100 }, () => randomFleet(CLASSIC, random)).reduce((one, other) =>
        risk(other) < risk(one) ? other : one,
      ),
    learn({ mine }) {
      for (const { cell } of mine.shots.slice(0, 30)) add(fire, squareOf(cell), 1);
    },
  };
};

/** Fires at the likeliest square, in the belief that ships hardly ever lie side by side. */
export const wreckShunner: Opponent = (random) => ({
  ...uniform(random),
  aim({ theirs }) {
    const evidence = new Evidence(theirs.shots);
    const belief = beliefFrom(evidence, {
      prior: () => 1,
      affinity: (one, other) => (contactOf(one, other) === 'side' ? 0.02 : 1),
    });
    return cellOf(pickBest(evidence.open, required(belief).chances, random));
  },
});

/** A density player that is told the weights by which `hard` hides. */
export const informed = laying((random) => randomFleet(CLASSIC, random), hidingPrior);

/** A density player that is shown each of our fleets afterwards, and so has `adaptive`'s weights. */
export const insider: Opponent = (random) => {
  const placement = new Placement();
  let strategy = densityPlayer(placement.prior());
  return {
    ...uniform(random),
    isShownFleets: true,
    aim: ({ theirs }) => strategy(theirs.shots, random),
    learn({ theirs }) {
      placement.learn(theirs);
      strategy = densityPlayer(placement.prior());
    },
  };
};

/** The mirror's two numbers are those by which the released `adaptive` hides. */
const MIRROR_SHARPNESS = 0.12;
const MIRROR_LATEST_SHARE = 0.07;

/** Hides where we fired late in the last game. */
export const mirrorHiding: Opponent = (random) => {
  let turns = turnsOf([]);
  const prior: Prior = (berth) => Math.exp(MIRROR_SHARPNESS * firstHit(berth, turns));
  return {
    ...laying(() => weightedFleet(prior, random))(random),
    learn({ mine }) {
      turns = turnsOf(mine.shots);
    },
  };
};

/** Searches where it has itself fired late, because a learner would hide there. */
export const mirrorSearch: Opponent = (random) => {
  const delays = new Map<Berth, number>();
  const delayOf = (berth: Berth): number => delays.get(berth) ?? 0;
  const prior: Prior = (berth) => Math.exp(MIRROR_SHARPNESS * delayOf(berth));
  return {
    ...laying(() => randomFleet(CLASSIC, random), prior)(random),
    learn({ theirs }) {
      const turns = turnsOf(theirs.shots);
      for (const berth of allBerths()) {
        const change = firstHit(berth, turns) - delayOf(berth);
        delays.set(berth, delayOf(berth) + MIRROR_LATEST_SHARE * change);
      }
    },
  };
};

export const mirror: Opponent = (random) => {
  const [hiding, search] = [mirrorHiding(random), mirrorSearch(random)];
  return {
    place: (rules) => hiding.place(rules),
    aim: (view, named) => search.aim(view, named),
    learn(view) {
      hiding.learn(view);
      search.learn(view);
    },
  };
};
