// Which squares belong to a cheap set of shots that would find a ship wherever it hides?
import { add, addOver, productOver, AREA, at, rowOfSquare, SIZE, zeros, type Square } from './grid.js';
import type { ShipBelief } from './belief.js';

const ROUNDS = 6;
const SHARPNESS = 2;

export interface Plan {
  readonly share: readonly number[];
  readonly gain: readonly number[];
}

export function planSearch({ clearBerths }: ShipBelief, open: readonly Square[], price: number): Plan {
  const spared = zeros(AREA).fill(0.6);
  const gain = zeros(AREA);
  for (let round = 0; round < ROUNDS; round++) {
    gain.fill(0);
    for (const berth of clearBerths) addOver(berth, gain, productOver(berth, spared));
    for (const square of open) {
      const before = at(spared, square);
      const own = at(gain, square) / before;
      gain[square] = own;
      spared[square] = 0.35 * before + 0.65 / (1 + Math.exp(SHARPNESS * (own - price)));
    }
  }
  return { share: spared, gain };
}

export function stripes({ length, hideouts }: ShipBelief, open: readonly Square[]): number[] {
  const falling = (square: Square): number => (rowOfSquare(square) + SIZE - (square % SIZE)) % length;
  const rising = (square: Square): number => length + ((rowOfSquare(square) + (square % SIZE)) % length);
  const sizes = zeros(2 * length);
  for (const square of open) {
    if (at(hideouts, square) === 0) continue;
    add(sizes, falling(square), 1);
    add(sizes, rising(square), 1);
  }
  const fewest = Math.min(...sizes);
  const merits = sizes.map((size) => Math.exp((fewest - size) / 2));
  const total = merits.reduce((sum, merit) => sum + merit);
  const result = zeros(AREA);
  for (const square of open) {
    result[square] = (at(merits, falling(square)) + at(merits, rising(square))) / total;
  }
  return result;
}
