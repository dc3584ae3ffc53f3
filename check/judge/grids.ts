// Finds grids in text, however they are drawn: a row is ten or more marks of a few kinds.
import { CLASSIC } from '../../game/rules.js';

const { size: SIZE } = CLASSIC;
/** Water, a hit, a miss, a letter for each ship, and the label of a second grid's row. */
const MOST_KINDS = 11;
/** One grid, with walls or labels that were taken for cells. */
const MOST_CELLS_OF_ONE = 1.3 * SIZE * SIZE;
const WALLS = /[|\u2502\u2503\u2551]/g;
const SPACING = /[\s|,;:'"()[\]{}\u2500-\u257f]|\ufe0f/g;
const LABEL = /^[^\p{L}\d]{0,12}?(?:row )?(?:[A-J]|\d\d?)(?![\p{L}\d])/iu;
const RULER = /1\D*2\D*3\D*4\D*5\D*6\D*7\D*8\D*9|A\W*B\W*C\W*D\W*E\W*F\W*G\W*H\W*I\W*J/i;
const BORDER = /^(?=.*(?:[-=_]{11}|[-=]\+|\+[-=]|[\u2500\u2501\u2550]))[-=_+|\s\u2500-\u257f]+$/;

function isRow(marks: readonly string[]): boolean {
  const kinds = new Set(marks).size;
  return marks.length >= SIZE && kinds <= MOST_KINDS && kinds < marks.length * 0.8;
}

/** How many cells a line draws, with its label if it has one. It is 0 for a sentence. */
function cellsIn(line: string): number {
  const words = line.split(SPACING).filter(Boolean);
  // Water may be blank, and then only the walls or the brackets show the cells.
  const boxes = Math.max((line.match(WALLS)?.length ?? 0) + 1, line.match(/\[/g)?.length ?? 0);
  if (isRow(words)) return Math.max(words.length, boxes);
  if (boxes >= SIZE) return boxes;
  const hasWords = /\p{Ll}{2}/u.test(line.replace(/[xomh]|(.)\1+/g, '.'));
  const marks = Array.from(words.join(''));
  return !hasWords && isRow(marks) ? marks.length : 0;
}

export interface Drawing {
  readonly grids: number;
  /** The lines that are no part of a grid. */
  readonly rest: readonly string[];
  /** Whether it lacks the room for two grids, even of a kind that we do not know. */
  readonly isLacking: boolean;
}

function isSentence(line: string): boolean {
  const symbols = line.replace(/[\p{L}\s]/gu, '');
  return /\p{L}{3}/u.test(line) && symbols.length < SIZE && !LABEL.test(line);
}

export function readDrawing(lines: readonly string[]): Drawing {
  const inner = lines.filter((line) => !RULER.test(line) && !BORDER.test(line));
  const rest = inner.filter((line) => cellsIn(line) === 0);
  const all = inner.filter((line) => cellsIn(line) > 0);
  // One grid that is drawn twice is still one.
  const isRepeat = all.every((row, at) => row === all[at % SIZE]);
  const widths = (isRepeat ? all.slice(0, SIZE) : all).map(cellsIn);
  const rows = widths.reduce((sum, cells) => sum + (cells >= 2 * SIZE ? 2 : 1), 0);
  const strange = rest.filter((line) => !isSentence(line));
  const isLacking =
    widths.reduce((sum, cells) => sum + cells, 0) <= MOST_CELLS_OF_ONE &&
    strange.length < SIZE &&
    strange.join('').length < 2 * SIZE * SIZE;
  return { grids: Math.floor(rows / SIZE), rest, isLacking };
}
