// When the opponent's fire will reach each berth in the next game. The regression finds out whether
// they repeat their search, turn to what they neglected, or go where our ships were.
import type { Board } from '../game.js';
import { required } from '../result.js';
import { cellsOf } from '../ship.js';
import {
  allBerths,
  AREA,
  berths,
  rowOfSquare,
  SIZE,
  squareOf,
  sumOver,
  zeros,
  type Berth,
} from '../strategies/grid.js';
import type { Region } from './lesson.js';
import { Regression } from './regression.js';
import { firstHit, turnsOf } from './timing.js';
import { rimDistance } from './traits.js';
import { addScaled, get } from './vectors.js';

/** The latest game's least share in each running mean. With 0, all games count alike. */
const SPEEDS = [0.5, 0.15, 0];
const MEASURES = 3;
const INPUTS = SPEEDS.length * MEASURES;
/** Makes our use of a square about as large as a turn, so that one ridge suits both. */
const USE_SCALE = 30;
const RIDGE = 2000;
/** Random fire seldom lets the forecasts come this true, with a region reached so many shots early. */
const TELLING_SKILL = 0.4;
const TELLING_SHOTS = 4;

const REGIONS: readonly (readonly [Region, (berth: Berth) => boolean])[] = [
  ['top', ({ last }) => rowOfSquare(last) < SIZE / 2],
  ['bottom', ({ first }) => rowOfSquare(first) >= SIZE / 2],
  ['left', ({ last }) => last % SIZE < SIZE / 2],
  ['right', ({ first }) => first % SIZE >= SIZE / 2],
  ['middle', (berth) => rimDistance(berth) >= 2],
  ['edge', (berth) => rimDistance(berth) === 0],
];

/** Each berth's first hit, the mean turn of its squares, and our own use of them. */
function measuresOf({ fleet, shots }: Board): Map<Berth, Float64Array> {
  const turns = turnsOf(shots);
  const use = zeros(AREA);
  for (const cell of cellsOf(fleet)) use[squareOf(cell)] = USE_SCALE;
  return new Map(
    allBerths().map((berth) => {
      const mean = (values: readonly number[]): number =>
        sumOver(berth, values) / berth.squares.length;
      return [berth, Float64Array.of(firstHit(berth, turns), mean(turns), mean(use))];
    }),
  );
}

/** A ship only chooses among berths of its own length, so each is compared with those. */
function centre(measures: ReadonlyMap<Berth, Float64Array>): void {
  for (const length of new Set(allBerths().map(({ squares }) => squares.length))) {
    const rows = berths(length).map((berth) => required(measures.get(berth)));
    const total = new Float64Array(MEASURES);
    for (const row of rows) addScaled(total, row, 1);
    for (const row of rows) addScaled(row, total, -1 / rows.length);
  }
}

export class Forecast {
  private games = 0;
  /** For each berth, the running means of its measures, speed by speed. */
  private readonly means = new Map(allBerths().map((berth) => [berth, new Float64Array(INPUTS)]));
  private readonly regression = new Regression(INPUTS, RIDGE);

  learn(mine: Board): void {
    if (mine.shots.length === 0) return;
    const measures = measuresOf(mine);
    centre(measures);
    this.regression.learn(
      [...measures].map(([berth, row]) => ({ inputs: this.meansOf(berth), outcome: get(row, 0) })),
    );

    this.games++;
    SPEEDS.forEach((speed, index) => {
      const share = Math.max(speed, 1 / this.games);
      for (const [berth, row] of measures) {
        const means = this.meansOf(berth);
        row.forEach((value, measure) => {
          const input = index * MEASURES + measure;
          means[input] = (1 - share) * get(means, input) + share * value;
        });
      }
    });
  }

  /** By how many shots their first hit on this berth will come later than on others of its length. */
  delayOf(berth: Berth): number {
    return this.regression.predict(this.meansOf(berth));
  }

  /** How well the latest forecasts came true, from -1 to 1. */
  skill(): number {
    return this.regression.skill();
  }

  /** The part of the grid that their fire will reach first, if the forecast is sure of one. */
  firstRegion(): Region | undefined {
    if (this.skill() < TELLING_SKILL) return undefined;
    const early = REGIONS.flatMap(([region, holds]) => {
      const inside = allBerths().filter(holds);
      const delay = inside.reduce((sum, berth) => sum + this.delayOf(berth), 0) / inside.length;
      return delay <= -TELLING_SHOTS ? { region, delay } : [];
    });
    return early.sort((one, other) => one.delay - other.delay)[0]?.region;
  }

  private meansOf(berth: Berth): Float64Array {
    return required(this.means.get(berth));
  }
}
