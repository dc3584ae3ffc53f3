import type { Step } from './cell.js';

export interface ShipKind {
  readonly name: string;
  readonly length: number;
}

/** All that sets one game's board apart from the other's. */
export interface Rules {
  readonly size: number;
  readonly fleet: readonly ShipKind[];
  /** The lines that a ship may lie along. */
  readonly directions: readonly Step[];
}

export const ACROSS: Step = [0, 1];
export const DOWN: Step = [1, 0];

/** The peer-to-peer game: 10×10, five ships. */
export const CLASSIC: Rules = {
  size: 10,
  fleet: [
    { name: 'Aircraft Carrier', length: 5 },
    { name: 'Battleship', length: 4 },
    { name: 'Cruiser', length: 3 },
    { name: 'Submarine', length: 3 },
    { name: 'Patrol Boat', length: 2 },
  ],
  directions: [ACROSS, DOWN],
};

export const MINI_SHIP: ShipKind = { name: 'Ship', length: 3 };

/** The refereed game: 4×4, one ship, which may lie on a diagonal. */
export const MINI: Rules = {
  size: 4,
  fleet: [MINI_SHIP],
  directions: [ACROSS, DOWN, [1, 1], [1, -1]],
};
