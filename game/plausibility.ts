import type { Cell } from './cell.js';
import type { Rules, ShipKind } from './rules.js';
import { placements } from './ship.js';
import { isSinking, type Shot } from './shot.js';

type Placement = readonly Cell[];

/** The placements of one ship that contradict no answer about their own cells. */
function placementsThatFit(rules: Rules, kind: ShipKind, shots: readonly Shot[]): Placement[] {
  const turnOf = new Map(shots.map((shot, turn) => [shot.cell, turn]));
  // A name that is not ours could be any ship's.
  const isOtherShip = (name?: string): boolean =>
    name !== kind.name && rules.fleet.some((other) => other.name === name);

  return placements(rules, kind.length).filter((cells) => {
    // The turn on which this placement would have sunk: never, while a cell is untried.
    const sinkingTurn = Math.max(...cells.map((cell) => turnOf.get(cell) ?? Infinity));
    return cells.every((cell) => {
      const turn = turnOf.get(cell) ?? -1;
      const shot = shots[turn];
      if (!shot) return true;
      return turn === sinkingTurn
        ? isSinking(shot) && !isOtherShip(shot.ship)
        : shot.result === 'hit';
    });
  });
}

/** Whether one placement for each ship can cover all of `hits` with no overlap. */
function canCover(
  hits: readonly Cell[],
  ships: readonly Placement[][],
  cellsLeft: number,
): boolean {
  const [hit] = hits;
  if (ships.length === 0) return hit === undefined;
  if (hits.length > cellsLeft || ships.some((options) => options.length === 0)) return false;

  // With no hit left to explain, the order in which the ships are placed does not matter.
  return (hit ? ships : ships.slice(0, 1)).some((options, index) =>
    options.some((cells) => {
      if (hit && !cells.includes(hit)) return false;
      const isFree = (cell: Cell): boolean => !cells.includes(cell);
      const others = ships.toSpliced(index, 1).map((rest) => rest.filter((p) => p.every(isFree)));
      return canCover(hits.filter(isFree), others, cellsLeft - cells.length);
    }),
  );
}

/** Whether some legal fleet would have given exactly these answers to these distinct shots. */
export function isPlausible(rules: Rules, shots: readonly Shot[]): boolean {
  const allSunk = shots.filter(isSinking).length === rules.fleet.length;
  if (allSunk !== (shots.at(-1)?.result === 'gameOver')) return false;
  return canCover(
    shots.filter((shot) => shot.result !== 'miss').map((shot) => shot.cell),
    rules.fleet.map((kind) => placementsThatFit(rules, kind, shots)),
    rules.fleet.reduce((sum, kind) => sum + kind.length, 0),
  );
}
