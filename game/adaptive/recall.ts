// Whole fleets, for an opponent who uses one again. A fleet is kept as the squares known to hold a
// ship or water, so one that was only half found, or has other ships than ours, is kept as well.
import type { Cell } from '../cell.js';
import type { Random } from '../random.js';
import { CLASSIC, fleetCells } from '../rules.js';
import { pickBest, unnamedSquares, type Evidence } from '../strategies/evidence.js';
import { add, AREA, cellOf, zeros, type Square } from '../strategies/grid.js';

const MAX_FLEETS = 50;
const FLEET_SQUARES = fleetCells(CLASSIC);
/** About how much likelier a fleet becomes with each hit, and each miss, that it foretold. */
const HIT_ODDS = 2.5;
const MISS_ODDS = 1.2;
/** Two games that agree by these odds had the same fleet. */
const SAME_ODDS = 50_000;
/** The latest game's share in the rate of repeats, and a rate that is never ruled out. */
const LATEST_SHARE = 0.25;
const LEAST_RATE = 0.002;
/** The rate after a repeat in the latest game, or after several in those before. */
const TELLING_RATE = LATEST_SHARE;

/** For each square that is known, whether a ship lies there. */
type Chart = ReadonlyMap<Square, boolean>;

function chartOf({ fired, misses, hits, sinkings }: Evidence): Chart {
  const isWhole = hits.length + sinkings.length === FLEET_SQUARES;
  const chart = new Map<Square, boolean>();
  for (let square = 0; square < AREA; square++) {
    if (fired.has(square)) chart.set(square, !misses.has(square));
    else if (isWhole) chart.set(square, false);
  }
  return chart;
}

/** How much likelier the answers are from the charted fleet than from a new one. */
function oddsOf(chart: Chart, { fired, misses }: Evidence): number {
  let odds = 1;
  for (const [square, hasShip] of chart) {
    if (!fired.has(square)) continue;
    if (hasShip === misses.has(square)) return 0;
    odds *= hasShip ? HIT_ODDS : MISS_ODDS;
  }
  return odds;
}

export class Recall {
  /** The latest first. */
  private charts: readonly Chart[] = [];
  private repeatRate = 0;

  learn(evidence: Evidence): void {
    const chart = chartOf(evidence);
    // Too little was seen to know this fleet again.
    if (oddsOf(chart, evidence) < SAME_ODDS) return;
    const same = this.charts.find((old) => oddsOf(old, evidence) >= SAME_ODDS);
    this.repeatRate += LATEST_SHARE * (Number(same !== undefined) - this.repeatRate);
    const others = this.charts.filter((old) => old !== same);
    this.charts = [new Map([...(same ?? []), ...chart]), ...others].slice(0, MAX_FLEETS);
  }

  expectsRepeat(): boolean {
    return this.repeatRate >= TELLING_RATE;
  }

  /** The likeliest cell of the known fleets, if this is more likely one of them than a new one. */
  aim(evidence: Evidence, named: readonly Cell[], random: Random): Cell | undefined {
    const free = unnamedSquares(evidence, named);
    const share = (this.repeatRate + LEAST_RATE) / this.charts.length;
    const scores = zeros(AREA);
    let known = 0;
    for (const chart of this.charts) {
      const weight = share * oddsOf(chart, evidence);
      const left = weight > 0 ? free.filter((square) => chart.get(square)) : [];
      for (const square of left) add(scores, square, weight);
      if (left.length > 0) known += weight;
    }
    return known > 1 - this.repeatRate ? cellOf(pickBest(free, scores, random)) : undefined;
  }
}
