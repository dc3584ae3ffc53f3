// One grid, drawn at any size.
import { gridRows, NEIGHBOURS, rowName, stepFrom, type Cell } from '../../game/cell.js';
import { centred, type Line, type Span, type Tone } from '../frame.js';

/** The columns and rows of one cell. The width is odd, so that a mark has a middle. */
export interface Scale {
  readonly width: number;
  readonly height: number;
}

export const LABEL_COLUMNS = 3;

export interface Tile {
  readonly mark: string;
  readonly tone: Tone;
  readonly ground: Tone;
  /** A ship or a wreck, which runs on into the neighbours among its `cells`. */
  readonly hull?: { readonly tone: Tone; readonly cells: readonly Cell[] };
  /** A pair of characters round the mark. */
  readonly brackets?: string;
  readonly isCursor?: boolean;
}

/** One row of a hull. It keeps clear of the cell's edge wherever the ship ends, and so of a neighbour. */
function hullRow(
  { hull }: Tile,
  cell: Cell,
  size: number,
  { width, height }: Scale,
  row: number,
): string {
  if (!hull) return ' '.repeat(width);
  const [up, right, down, left] = NEIGHBOURS.map((step) =>
    hull.cells.some((other) => other === stepFrom(cell, step, size)),
  );
  let fill = '█';
  if (row === 0 && height > 2 && !up) fill = '▄';
  if (row === height - 1 && height > 1 && !down) fill = '▀';
  const [start, end] = width > 3 ? '  ' : '▐▌';
  return `${left ? fill : start}${fill.repeat(width - 2)}${right ? fill : end}`;
}

/**
 * A frame has a thousand of these, so each is written out: spreading one object into another took a
 * third of the time of a referee with many guests.
 */
function tileRow(tile: Tile, text: string, hasMark: boolean, cell?: Cell): Span[] {
  const { hull, brackets = '', isCursor = false } = tile;
  const [tone, ground] = [hull?.tone ?? tile.tone, isCursor ? 'sight' : tile.ground] as const;
  const around = (part: string): Span => ({ text: part, tone, ground, isReversed: false, cell });
  if (!hasMark) return [around(text)];
  const hasRoom = tile.mark.length + 2 <= text.length;
  const mark = hasRoom ? `${brackets.charAt(0)}${tile.mark}${brackets.charAt(1)}` : tile.mark;
  const start = Math.floor((text.length - mark.length) / 2);
  const middle: Span = isCursor
    ? { text: mark, tone: 'sight', ground: 'ink', isReversed: true, cell }
    : { text: mark, tone: tile.tone, ground: hull?.tone ?? ground, isReversed: false, cell };
  return [around(text.slice(0, start)), middle, around(text.slice(start + mark.length))];
}

/** The grid with its labels, of which the cursor's are lit. With `takesClicks` its cells are named. */
export function gridLines(
  size: number,
  scale: Scale,
  tileAt: (cell: Cell) => Tile,
  { cursor, takesClicks }: { cursor?: Cell; takesClicks?: boolean } = {},
): Line[] {
  const label = (text: string, columns: number, isLit: boolean): Span => ({
    text: centred(text, columns),
    ...(isLit && { tone: 'title', isReversed: true }),
  });
  const numbers = Array.from({ length: size }, (_, column) => `${column + 1}`);
  const middle = Math.floor((scale.height - 1) / 2);
  return [
    [
      label('', LABEL_COLUMNS, false),
      ...numbers.map((text) => label(text, scale.width, text === cursor?.slice(1))),
    ],
    ...gridRows(size).flatMap((cells, index) => {
      const tiles = cells.map((cell) => ({ cell, tile: tileAt(cell) }));
      return Array.from({ length: scale.height }, (_, row) => {
        const name = row === middle ? rowName(index) : '';
        const line = [label(name, LABEL_COLUMNS, name === cursor?.[0])];
        for (const { cell, tile } of tiles) {
          const text = hullRow(tile, cell, size, scale, row);
          line.push(...tileRow(tile, text, row === middle, takesClicks ? cell : undefined));
        }
        return line;
      });
    }),
  ];
}
