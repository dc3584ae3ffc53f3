// Where our ships are safest from this opponent. The choice stays random, because an opponent who
// learns soon finds a favourite place.
import type { Board } from '../game.js';
import type { Random } from '../random.js';
import type { Fleet } from '../ship.js';
import type { Prior } from '../strategies/density.js';
import { allBerths, AREA, at, berthOf, squareOf, zeros, type Berth } from '../strategies/grid.js';
import { hidingPrior, weightedFleet } from '../strategies/hiding.js';
import { countContacts } from './contact.js';
import { WreckWatch } from './wreck-watch.js';

/** A berth that so many shots have not met is as safe as any. */
const HORIZON = 50;
/** The latest game's share in the picture of their fire. */
const LATEST_SHARE = 0.07;
/** What the log of a berth's weight gains for each shot by which they come later. */
const SHARPNESS = 0.12;
/** If they shun wrecks, we take the most huddled of so many fleets. */
const DRAWS = 5;

function shipsTouching(fleet: Fleet): number {
  const laid = fleet.map(({ cells }) => berthOf(cells));
  return laid.filter((berth) => countContacts(berth, laid, 'side') > 0).length;
}

export class Placement {
  /** For each berth, a running mean of the shots that they fired before one met it. */
  private readonly delays = new Map<Berth, number>();
  private readonly wrecks = new WreckWatch();

  learn(mine: Board): void {
    const turns = zeros(AREA).fill(HORIZON);
    mine.shots.forEach(({ cell }, turn) => {
      turns[squareOf(cell)] = Math.min(turn, at(turns, squareOf(cell)));
    });
    for (const berth of allBerths()) {
      const delay = Math.min(...berth.squares.map((square) => at(turns, square)));
      this.delays.set(berth, (1 - LATEST_SHARE) * this.delayOf(berth) + LATEST_SHARE * delay);
    }
    this.wrecks.learn(mine);
  }

  place(random: Random): Fleet {
    const prior: Prior = (berth) => hidingPrior(berth) * Math.exp(SHARPNESS * this.delayOf(berth));
    const draws = this.wrecks.areShunned() ? DRAWS : 1;
    return Array.from({ length: draws }, () => weightedFleet(prior, random)).reduce((one, other) =>
      shipsTouching(other) > shipsTouching(one) ? other : one,
    );
  }

  private delayOf(berth: Berth): number {
    return this.delays.get(berth) ?? 0;
  }
}
