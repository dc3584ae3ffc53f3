import type { Step } from './cell.js';

export interface ShipKind {
  readonly name: string;
  readonly length: number;
}

/** All that sets one game apart from another. */
export interface Rules {
  /** What a referee calls them. */
  readonly name: string;
  readonly size: number;
  readonly fleet: readonly ShipKind[];
  /** The lines that a ship may lie along. */
  readonly directions: readonly Step[];
  /** Whether a turn has one shot for each of the player's ships afloat, and not just one. */
  readonly hasVolleys?: boolean;
}

export const ACROSS: Step = [0, 1];
export const DOWN: Step = [1, 0];

/** The peer-to-peer game: 10×10, five ships. */
export const CLASSIC: Rules = {
  name: 'classic',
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

/** The small game: 4×4, one ship, which may lie on a diagonal. */
export const MINI: Rules = {
  name: 'mini',
  size: 4,
  fleet: [MINI_SHIP],
  directions: [ACROSS, DOWN, [1, 1], [1, -1]],
};

export const SALVO: Rules = { ...CLASSIC, name: 'salvo', hasVolleys: true };

/** All that a referee can run. */
export const RULEBOOK: readonly Rules[] = [MINI, CLASSIC, SALVO];

/** The same in the order in which a player chooses among them. */
export const LISTED_RULES: readonly Rules[] = [CLASSIC, SALVO, MINI];

/** A lone ship needs no name, and its sinking is the end of the game. */
export function hasOneShip({ fleet }: Rules): boolean {
  return fleet.length === 1;
}

/** How many cells a whole fleet covers. */
export function fleetCells({ fleet }: Rules): number {
  return fleet.reduce((sum, { length }) => sum + length, 0);
}

export function rulesNamed(name: unknown): Rules | undefined {
  return RULEBOOK.find((rules) => rules.name === name);
}
