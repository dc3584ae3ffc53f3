// Finds grids in text, however they are drawn: a row is ten or more marks of a few kinds.
import { CLASSIC } from '../../game/rules.js';

const { size: SIZE } = CLASSIC;
/** Water, a hit, a miss, a letter for each ship, and the label of a second grid's row. */
const MOST_KINDS = 11;
const WALLS = /[|\u2502\u2503\u2551]/g;
const SPACING = /[\s|,;:'"()[\]{}\u2500-\u257f\ufe0f]/g;
const LABEL = /^[^\p{L}\d]{0,12}?(?:row )?(?:[A-J]|\d\d?)(?![\p{L}\d])/iu;
const RULER = /1\D*2\D*3\D*4\D*5\D*6\D*7\D*8\D*9|A\W*B\W*C\W*D\W*E\W*F\W*G\W*H\W*I\W*J/i;
const BORDER = /^(?=.*(?:[-=_]{11}|[-=]\+|\+[-=]|[\u2500\u2501\u2550]))[-=_+|\s\u2500-\u257f]+$/;

function isFewKinds(marks: readonly string[], most: number): boolean {
  return marks.length >= SIZE && new Set(marks).size <= most;
}

/** How many cells a line draws. It is 0 for a sentence. */
function cellsIn(line: string): number {
  const body = line.replace(LABEL, '');
  const words = body.split(SPACING).filter(Boolean);
  const marks = Array.from(words.join(''));
  // Water may be blank, and then only the walls or the brackets show the cells.
  const boxes = Math.max((body.match(WALLS)?.length ?? 0) + 1, body.match(/\[/g)?.length ?? 0);
  if (isFewKinds(words, MOST_KINDS) && new Set(words).size < words.length * 0.8) {
    return Math.max(words.length, boxes);
  }
  if (boxes >= SIZE) return boxes;
  const isSentence = /\p{Ll}{2}/u.test(body.replace(/[xomh]|(.)\1+/g, '.'));
  if (isSentence) return 0;
  const whole = Array.from(line.replace(SPACING, ''));
  // An unlabelled row may start with a mark that looks like a label.
  const cells = marks.length < SIZE ? whole : marks;
  if (!isFewKinds(cells, MOST_KINDS)) return 0;
  // A mark may be several characters wide, so only a gap shows a second grid beside the first.
  return /\S(\s{2,}|\t|\s\|+\s)\S/.test(body.trim()) ? cells.length : SIZE;
}

export interface Drawing {
  readonly grids: number;
  /** The lines that are no part of a grid. */
  readonly rest: readonly string[];
}

export function readDrawing(lines: readonly string[]): Drawing {
  const inner = lines.filter((line) => !RULER.test(line) && !BORDER.test(line));
  const rows = inner.filter((line) => cellsIn(line) > 0);
  const rest = inner.filter((line) => cellsIn(line) === 0);
  const drawn = rows.reduce((sum, line) => sum + (cellsIn(line) >= 2 * SIZE ? 2 : 1), 0);
  // One grid that is drawn twice is still one.
  const isRepeat = rows.length >= 2 * SIZE && rows.every((row, at) => row === rows[at % SIZE]);
  const isOneWide = rows.every((line) => cellsIn(line) < 2 * SIZE);
  return { grids: isRepeat && isOneWide ? 1 : Math.floor(drawn / SIZE), rest };
}

/** Whether these lines are too few and too wordy to be a grid of a kind that we do not know. */
export function cannotHoldGrid(lines: readonly string[]): boolean {
  const isSentence = (line: string): boolean =>
    line.length < SIZE * SIZE && /\p{L}{3}/u.test(line) && !/^\W*(row\b|[A-J]\b)/i.test(line);
  const others = lines.filter((line) => !isSentence(line));
  return others.length < SIZE && others.join('').length < SIZE * SIZE;
}
