// One grid, drawn at any size.
import { gridRows, NEIGHBOURS, rowName, stepFrom, type Cell } from '../../game/cell.js';
import { required } from '../../game/result.js';
import { centred, type Line, type Span, type Tone } from '../frame.js';
import type { Art } from './art.js';

/** The columns and rows of one cell. The width is odd, so that a mark has a middle. */
export interface Scale {
  readonly width: number;
  readonly height: number;
  /** Whether cells are drawn in half blocks, and not only marked. */
  readonly hasArt: boolean;
  /** Whether it lacks colour or UTF-8. */
  readonly isPlain?: boolean;
  /** The columns to the left of the grid's labels. */
  readonly indent: number;
}

export const LABEL_COLUMNS = 3;

export interface Tile {
  readonly mark: string;
  readonly tone: Tone;
  readonly ground: Tone;
  /** A ship or a wreck, which runs on into the neighbours among its `cells`. */
  readonly hull?: { readonly tone: Tone; readonly cells: readonly Cell[] };
  /** What takes the hull's place where there is room. */
  readonly art?: Art;
  /** Whether the art says all that the mark would. */
  readonly hidesMark?: boolean;
  /** A pair of characters round the mark. */
  readonly brackets?: string;
  readonly isCursor?: boolean;
  readonly isWreck?: boolean;
}

/** One character of a cell. */
type Glyph = readonly [text: string, tone: Tone, ground: Tone];

/** One row of a hull's outline, for a tall cell that has no picture. */
function outlineRow(
  [up, right, down, left]: boolean[],
  { width, height }: Scale,
  row: number,
): string {
  let [start, fill, end] = ['│', ' ', '│'];
  if (row === 0 && !up) [start, fill, end] = ['╭', '─', '╮'];
  if (row === height - 1 && !down) [start, fill, end] = ['╰', '─', '╯'];
  return `${left ? fill + fill : ` ${start}`}${fill.repeat(width - 4)}${right ? fill + fill : `${end} `}`;
}

/** One row of a hull. It keeps clear of the cell's edge wherever the ship ends, and so of a neighbour. */
function hullRow(
  { hull, isWreck }: Tile,
  cell: Cell,
  size: number,
  scale: Scale,
  row: number,
): string {
  const { width, height } = scale;
  if (!hull) return ' '.repeat(width);
  const runsOn = NEIGHBOURS.map((step) =>
    hull.cells.some((other) => other === stepFrom(cell, step, size)),
  );
  if (height > 2) return outlineRow(runsOn, scale, row);
  const [, right, down, left] = runsOn;
  const deck = isWreck && scale.isPlain ? '▒' : '█';
  const fill = row === 1 && !down ? '▀' : deck;
  const [start, end] = width > 3 ? '  ' : '▐▌';
  return `${left ? fill : start}${fill.repeat(width - 2)}${right ? fill : end}`;
}

/** Water has a thin line along the left and the bottom of each cell. */
function artRow({ art }: Tile, water: Tone, { width, height }: Scale, row: number): Glyph[] {
  return Array.from({ length: width }, (_, x): Glyph => {
    const [top, bottom] = [art?.(x, 2 * row), art?.(x, 2 * row + 1)];
    if (top) return [top === bottom ? '█' : '▀', top, bottom ?? water];
    if (bottom) return ['▄', bottom, water];
    return [x === 0 ? '▏' : row === height - 1 ? '▁' : ' ', 'grid', water];
  });
}

/** A mark stands on the colour of what it covers. */
function groundOf([text, tone, ground]: Glyph): Tone {
  return '█▀▄'.includes(text) ? tone : ground;
}

function markOf({ mark, hidesMark, brackets = '' }: Tile, { width, hasArt }: Scale): string {
  const shown = hasArt && hidesMark && !brackets ? '' : mark;
  return shown.length + 2 <= width ? `${brackets.charAt(0)}${shown}${brackets.charAt(1)}` : shown;
}

function tileRow(tile: Tile, cell: Cell, size: number, scale: Scale, row: number): Glyph[] {
  const { hull, tone, isCursor } = tile;
  const water = isCursor ? 'sight' : tile.ground;
  const deck = tile.isWreck && scale.isPlain ? undefined : hull?.tone;
  const glyphs = scale.hasArt
    ? artRow(tile, water, scale, row)
    : Array.from(hullRow(tile, cell, size, scale, row), (text): Glyph => [
        text,
        hull?.tone ?? tone,
        // The ASCII stand-in for a block fills less of its place, so the ground fills the rest.
        hull && text === '█' ? hull.tone : water,
      ]);
  if (row !== Math.floor((scale.height - 1) / 2)) return glyphs;
  const mark = markOf(tile, scale);
  const start = Math.floor((scale.width - mark.length) / 2);
  return glyphs.map((glyph, x) => {
    const text = mark[x - start];
    if (text === undefined) return glyph;
    if (isCursor) return [text, 'sight', 'ink'];
    return [text, tone, scale.hasArt ? groundOf(glyph) : (deck ?? water)];
  });
}

function spansOf(glyphs: readonly Glyph[], { hull }: Tile, cell?: Cell): Span[] {
  const spans: { -readonly [Key in keyof Span]: Span[Key] }[] = [];
  for (const [text, tone, ground] of glyphs) {
    const last = spans.at(-1);
    const isOnHull = ground === hull?.tone && text !== '█';
    if (last?.tone === tone && last.ground === ground && last.isOnHull === isOnHull)
      last.text += text;
    // The cursor is in reverse video, which still shows without colour.
    else
      spans.push({
        text,
        tone,
        ground,
        isReversed: ground === 'ink',
        isOnHull,
        cell,
      });
  }
  return spans;
}

/** How each cell was drawn last. It holds for one grid, at one scale. */
export type DrawnCells = Map<Cell, { readonly tile: Tile; readonly rows: readonly Span[][] }>;

const TILE_FIELDS = [
  'mark',
  'tone',
  'ground',
  'hull',
  'art',
  'hidesMark',
  'brackets',
  'isCursor',
] as const;

interface GridOptions {
  readonly cursor?: Cell;
  /** Whether its cells are named. */
  readonly takesClicks?: boolean;
  /** With this, only the cells that have changed are drawn anew. */
  readonly drawn?: DrawnCells;
}

/** The grid with its labels, of which the cursor's are lit. */
export function gridLines(
  size: number,
  scale: Scale,
  tileAt: (cell: Cell) => Tile,
  { cursor, takesClicks, drawn }: GridOptions = {},
): Line[] {
  function rowsOf(cell: Cell): readonly Span[][] {
    const [tile, last] = [tileAt(cell), drawn?.get(cell)];
    if (
      last &&
      (last.tile === tile || TILE_FIELDS.every((field) => last.tile[field] === tile[field]))
    )
      return last.rows;
    const rows = Array.from({ length: scale.height }, (_, row) =>
      spansOf(tileRow(tile, cell, size, scale, row), tile, takesClicks ? cell : undefined),
    );
    drawn?.set(cell, { tile, rows });
    return rows;
  }
  const label = (text: string, columns: number, isLit: boolean): Span => ({
    text: centred(text, columns),
    ...(isLit && { tone: 'title', isReversed: true }),
  });
  const numbers = Array.from({ length: size }, (_, column) => `${column + 1}`);
  const middle = Math.floor((scale.height - 1) / 2);
  const indent: Span = { text: ' '.repeat(scale.indent) };
  return [
    [
      indent,
      label('', LABEL_COLUMNS, false),
      ...numbers.map((text) => label(text, scale.width, text === cursor?.slice(1))),
    ],
    ...gridRows(size).flatMap((cells, index) => {
      const tiles = cells.map(rowsOf);
      return Array.from({ length: scale.height }, (_, row) => {
        const name = row === middle ? rowName(index) : '';
        const line = [indent, label(name, LABEL_COLUMNS, name === cursor?.[0])];
        for (const rows of tiles) line.push(...required(rows[row]));
        return line;
      });
    }),
  ];
}
