import { required } from './result.js';
import { CLASSIC, type ShipKind } from './rules.js';
import { isSinking, type Shot } from './shot.js';
import { AREA, berths, squareOf, type Square } from './strategies/grid.js';

/** Cells by number, because this search runs after every answer. */
type Placement = readonly Square[];

const NOT_FIRED = Infinity;

/** The placements of one ship that contradict no answer about their own cells. */
function placementsThatFit(
  kind: ShipKind,
  shots: readonly Shot[],
  turns: readonly number[],
): Placement[] {
  // A name that is not ours could be any ship's.
  const isOtherShip = (name?: string): boolean =>
    name !== kind.name && CLASSIC.fleet.some((other) => other.name === name);
  const all = berths(kind.length).map(({ squares }) => squares);

  return all.filter((cells) => {
    // The turn on which this placement would have sunk: never, while a cell is untried.
    let sinkingTurn = 0;
    for (const cell of cells) sinkingTurn = Math.max(sinkingTurn, required(turns[cell]));
    return cells.every((cell) => {
      const turn = required(turns[cell]);
      if (turn === NOT_FIRED) return true;
      const shot = required(shots[turn]);
      return turn === sinkingTurn
        ? isSinking(shot) && !isOtherShip(shot.ship)
        : shot.result === 'hit';
    });
  });
}

/** Whether one placement for each ship can cover all of `hits`, and none of `taken`. */
function canCover(
  hits: readonly number[],
  ships: readonly Placement[][],
  taken: Placement,
): boolean {
  const [hit] = hits;
  if (ships.length === 0) return hit === undefined;
  // With no hit left to explain, the order in which the ships are placed does not matter.
  return (hit === undefined ? ships.slice(0, 1) : ships).some((options, index) =>
    options.some((cells) => {
      if (hit !== undefined && !cells.includes(hit)) return false;
      if (cells.some((cell) => taken.includes(cell))) return false;
      const unexplained = hits.filter((cell) => !cells.includes(cell));
      return canCover(unexplained, ships.toSpliced(index, 1), [...taken, ...cells]);
    }),
  );
}

/** Whether some legal classic fleet would have given exactly these answers to these distinct shots. */
export function isPlausible(shots: readonly Shot[]): boolean {
  const sinkings = shots.filter(isSinking);
  const allSunk = sinkings.length === CLASSIC.fleet.length;
  if (allSunk !== (shots.at(-1)?.result === 'gameOver')) return false;

  const turns = new Array<number>(AREA).fill(NOT_FIRED);
  for (const [turn, shot] of shots.entries()) turns[squareOf(shot.cell)] = turn;
  const ships = CLASSIC.fleet.map((kind) => placementsThatFit(kind, shots, turns));
  // A sinking has the fewest explanations, so a dead end shows soonest from there.
  const hits = [...sinkings, ...shots.filter((shot) => shot.result === 'hit')];
  return (
    ships.every((options) => options.length > 0) &&
    canCover(
      hits.map((shot) => squareOf(shot.cell)),
      ships,
      [],
    )
  );
}
