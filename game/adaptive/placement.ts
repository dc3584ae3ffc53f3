// Where our ships are safest from this opponent. The choice stays random, because an opponent who
// learns soon finds a favourite place.
import type { Board } from '../game.js';
import type { Random } from '../random.js';
import { required } from '../result.js';
import { CLASSIC } from '../rules.js';
import type { Fleet, Ship } from '../ship.js';
import type { Prior } from '../strategies/density.js';
import { allBerths, berthOf, cellOf, type Berth } from '../strategies/grid.js';
import { drawBerth, hidingPrior, weightedFleet } from '../strategies/hiding.js';
import { countContacts } from './contact.js';
import { Forecast } from './forecast.js';
import type { Lesson } from './lesson.js';
import { WreckWatch } from './wreck-watch.js';

/** With full trust, what the log of a berth's weight gains for each shot by which they come later. */
const SHARPNESS = 1;
/** The skill that earns full trust. Whoever sees through the forecast spoils it, and so ends that. */
const TRUSTED_SKILL = 0.3;
/** Berths that are this safe count alike, which leaves a choice among them. */
const MAX_EXPONENT = 15;
/** If they shun wrecks, we take the most huddled of so many fleets. */
const DRAWS = 5;

function shipsTouching(fleet: Fleet): number {
  const laid = fleet.map(({ cells }) => berthOf(cells));
  return laid.filter((berth) => countContacts(berth, laid, 'side') > 0).length;
}

/**
 * Lays ship by ship, the shortest first. To draw whole fleets until one is legal might never end,
 * because all ships may favour the same few squares.
 */
function layInTurn(prior: Prior, random: Random): Fleet {
  const laid: Berth[] = [];
  const fleet: Ship[] = [];
  const ifFree: Prior = (berth) => (countContacts(berth, laid, 'overlap') > 0 ? 0 : prior(berth));
  for (const { name, length } of CLASSIC.fleet.toReversed()) {
    const berth = drawBerth(length, ifFree, random);
    laid.push(berth);
    fleet.unshift({ name, cells: berth.squares.map(cellOf) });
  }
  return fleet;
}

export class Placement {
  private readonly forecast = new Forecast();
  private readonly wrecks = new WreckWatch();

  learn(mine: Board): void {
    this.forecast.learn(mine);
    this.wrecks.learn(mine);
  }

  /** The weights by which the next fleet will be laid. */
  prior(): Prior {
    const sharpness = SHARPNESS * this.trust();
    const weights = new Map(
      allBerths().map((berth) => {
        const exponent = Math.min(MAX_EXPONENT, sharpness * this.forecast.delayOf(berth));
        return [berth, hidingPrior(berth) * Math.exp(exponent)];
      }),
    );
    return (berth) => required(weights.get(berth));
  }

  place(random: Random): Fleet {
    const prior = this.prior();
    // Without trust the weights are those of `hard`, and the fleet is drawn as it draws.
    const lay = this.trust() > 0 ? layInTurn : weightedFleet;
    const draws = this.wrecks.areShunned() ? DRAWS : 1;
    return Array.from({ length: draws }, () => lay(prior, random)).reduce((one, other) =>
      shipsTouching(other) > shipsTouching(one) ? other : one,
    );
  }

  /** What our fleets are laid to exploit, if it is well proven. */
  lesson(): Lesson | undefined {
    const region = this.forecast.firstRegion();
    if (region) return { kind: 'firesFirst', region };
    return this.wrecks.areShunned() ? { kind: 'shunsWrecks' } : undefined;
  }

  /** From 0 to 1. */
  private trust(): number {
    return Math.max(0, Math.min(1, this.forecast.skill() / TRUSTED_SKILL));
  }
}
