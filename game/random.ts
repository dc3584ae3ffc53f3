import { required } from './result.js';

/** A source of numbers from 0 up to, but not including, 1. `Math.random` is one. */
export type Random = () => number;

/**
 * A repeatable random source (the sfc32 generator). Each list of whole numbers gives an
 * independent stream, so one seed can feed several uses.
 *
 * @example
 * const fleetRandom = seededRandom(42, 0);
 * const shotRandom = seededRandom(42, 1);
 */
export function seededRandom(...seeds: readonly number[]): Random {
  let a = 0x9e3779b9;
  let b = 0x243f6a88;
  let c = 0xb7e15162;
  let counter = 1;
  const next: Random = () => {
    const sum = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (const seed of seeds) {
    a ^= seed;
    b ^= seed / 2 ** 32;
    // Neighbouring seeds need a few rounds to drift apart.
    for (let round = 0; round < 15; round++) next();
  }
  return next;
}

export function randomBelow(limit: number, random: Random): number {
  return Math.floor(random() * limit);
}

/** One of `items`, which must not be empty. */
export function pick<Item>(items: readonly Item[], random: Random): Item {
  return required(items[randomBelow(items.length, random)]);
}
