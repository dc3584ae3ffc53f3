import { pick, randomBelow, type Random } from '../game/random.js';

/** How badly a simulated network behaves. The rates are chances from 0 to 1. */
export interface Faults {
  readonly maxLatencyMs: number;
  readonly datagramLossRate: number;
  readonly datagramDoublingRate: number;
  readonly refusalRate: number;
  /** That a connection is cut, at a random byte of its first `cutWithinBytes`. */
  readonly cutRate: number;
  readonly cutWithinBytes: number;
  /** That a write arrives in pieces. */
  readonly splitRate: number;
  /** That a piece is held up for seconds. */
  readonly stallRate: number;
}

export const NO_FAULTS: Faults = {
  maxLatencyMs: 1,
  datagramLossRate: 0,
  datagramDoublingRate: 0,
  refusalRate: 0,
  cutRate: 0,
  cutWithinBytes: 0,
  splitRate: 0,
  stallRate: 0,
};

/** Whether nothing is lost, so that every game must reach a result. */
export function isReliable(faults: Faults): boolean {
  return faults.datagramLossRate + faults.refusalRate + faults.cutRate === 0;
}

export function randomFaults(random: Random): Faults {
  const losses = random() < 0.35 ? [0] : [0, 0.1, 0.3];
  return {
    maxLatencyMs: pick([0, 1, 5, 40], random),
    datagramLossRate: pick(losses, random),
    datagramDoublingRate: pick([0, 0.3], random),
    refusalRate: pick(losses, random),
    cutRate: 2 * pick(losses, random),
    cutWithinBytes: pick([20, 150, 600], random),
    splitRate: pick([0, 0.1, 0.6], random),
    stallRate: pick([0, 0.05], random),
  };
}

/** `text` cut at random places. */
export function randomPieces(text: string, random: Random): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length;) {
    const length = 1 + randomBelow(Math.min(text.length, 64), random);
    pieces.push(text.slice(at, at + length));
    at += length;
  }
  return pieces;
}

/** Two players most often, and now and then a crowd of up to 20. */
export function randomCrowd(random: Random): number {
  return 2 + Math.floor(19 * random() ** 16);
}
