// Where the sunken ships lay, as far as the answers alone tell.
import type { Cell } from './cell.js';
import { fleetCells, type Rules } from './rules.js';
import { cellsOf, placements, type Fleet } from './ship.js';
import { isSinking, type Shot } from './shot.js';

type Berth = readonly Cell[];

/** A ship sinks at the last of its cells to be hit. One of a strange name may have any length. */
function berthsOf(rules: Rules, { cell, ship }: Shot, earlier: readonly Shot[]): Berth[] {
  const hits = new Set([
    cell,
    ...earlier.filter((one) => one.result === 'hit').map((one) => one.cell),
  ]);
  const named = rules.fleet.filter(({ name }) => name === ship);
  const lengths = new Set((named.length > 0 ? named : rules.fleet).map(({ length }) => length));
  return [...lengths]
    .flatMap((length) => placements(rules, length))
    .filter((berth) => berth.includes(cell) && berth.every((part) => hits.has(part)));
}

/** Every way to give each ship one of its berths, with no cell used twice. */
function layouts(
  [berths, ...others]: readonly Berth[][],
  taken: readonly Berth[] = [],
): (readonly Berth[])[] {
  if (!berths) return [taken];
  return berths
    .filter((berth) => !taken.some((other) => other.some((cell) => berth.includes(cell))))
    .flatMap((berth) => layouts(others, [...taken, berth]));
}

/** Each sunken ship with the cells that are surely its own. False answers leave only the last. */
export function wrecksIn(rules: Rules, shots: readonly Shot[]): Fleet {
  const sinkings = shots.filter(isSinking).slice(0, rules.fleet.length);
  const berths = sinkings.map((shot) => berthsOf(rules, shot, shots.slice(0, shots.indexOf(shot))));
  // More hits than a fleet has cells are false, and could allow millions of layouts.
  const hits = shots.filter(({ result }) => result !== 'miss').length;
  const all = hits > fleetCells(rules) ? [] : layouts(berths);
  return sinkings.map(({ cell, ship: name = '' }, index) => ({
    name,
    cells: all[0]?.[index]?.filter((part) => all.every((one) => one[index]?.includes(part))) ?? [
      cell,
    ],
  }));
}

/** The hits that are not known to belong to a sunken ship. */
export function openHits(rules: Rules, shots: readonly Shot[]): Cell[] {
  const sunk = cellsOf(wrecksIn(rules, shots));
  return shots.flatMap(({ cell, result }) =>
    result === 'miss' || sunk.includes(cell) ? [] : cell,
  );
}
