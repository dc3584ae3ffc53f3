import { allCells, type Cell, type Step } from '../../game/cell.js';
import { CLASSIC } from '../../game/rules.js';
import { layShip } from '../../game/ship.js';

/** Cells in a straight line, one beside the other. */
export type Line = readonly Cell[];

/** Honest answers need a few dozen steps. This bounds the search for nonsense. */
const MAX_STEPS = 50_000;

/**
 * Splits `cells` into at most `most` lines that all satisfy `fits`, if that can be done. Ships may
 * touch and have any length, so this is the only way to tell which hits made one ship.
 */
export function splitIntoLines(
  cells: readonly Cell[],
  directions: readonly Step[],
  most: number,
  fits: (line: Line) => boolean = () => true,
): Line[] | undefined {
  let steps = 0;
  const split = (left: readonly Cell[], room: number): Line[] | undefined => {
    const [first] = left;
    if (first === undefined) return [];
    if (left.length > room * CLASSIC.size || ++steps > MAX_STEPS) return undefined;
    for (const line of linesFrom(first, left, directions).filter(fits)) {
      const rest = split(
        left.filter((cell) => !line.includes(cell)),
        room - 1,
      );
      if (rest) return [line, ...rest];
    }
    return undefined;
  };
  // In reading order, the first cell that is left can only be the start of its line.
  return split(
    allCells(CLASSIC.size).filter((cell) => cells.includes(cell)),
    most,
  );
}

/** Longest first. */
function linesFrom(start: Cell, cells: readonly Cell[], directions: readonly Step[]): Line[] {
  const lines: Line[] = [[start]];
  for (const step of directions) {
    for (let length = 2; ; length++) {
      const line = layShip(start, step, length, CLASSIC.size);
      if (!line?.every((cell) => cells.includes(cell))) break;
      lines.push(line);
    }
  }
  return lines.sort((a, b) => b.length - a.length);
}
