// What the opponent has seen of our fire, and may have in mind when they lay their ships.
import type { Shot } from '../shot.js';
import { add, AREA, squareOf, zeros } from '../strategies/grid.js';
import { turnsOf } from './timing.js';

/** So many shots of a game count as early, the first ones most. */
const EARLY_SHOTS = 40;
/** The latest game's share in the picture of our early fire. */
const LATEST_SHARE = 0.05;

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function standardised(values: readonly number[]): number[] {
  const mean = meanOf(values);
  const deviation = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
  return values.map((value) => (deviation > 0 ? (value - mean) / deviation : 0));
}

/** Each list has a number for each square. */
export class OwnFire {
  /** From 0 to 2, how early we tend to fire there. */
  earliness = zeros(AREA);
  /** When we fired there in the last game. */
  lastTurns = turnsOf([]);
  /** How often we have hit a ship there, in standard deviations from the mean square. */
  hitScores = zeros(AREA);
  private readonly hits = zeros(AREA);

  learn(shots: readonly Shot[]): void {
    this.earliness = this.earliness.map((earliness) => (1 - LATEST_SHARE) * earliness);
    shots.slice(0, EARLY_SHOTS).forEach(({ cell }, turn) => {
      add(this.earliness, squareOf(cell), LATEST_SHARE * 2 * (1 - turn / EARLY_SHOTS));
    });
    this.lastTurns = turnsOf(shots);
    for (const { cell, result } of shots) if (result !== 'miss') add(this.hits, squareOf(cell), 1);
    this.hitScores = standardised(this.hits);
  }
}
