// Panels in a frame of lines. Neighbours share a border, because 80x24 has no row to spare.
import { clipLine, clipWithDots, columnsOf, widthOf, type Line, type Span } from '../frame.js';

export interface Panel {
  readonly title: string;
  /** At the right end of the title's border: the heading of the last columns. */
  readonly heading?: string;
  readonly lines: readonly Line[];
}

/** One panel across the whole width, or two side by side. */
export type Band = readonly [Panel] | readonly [Panel, Panel];

/** Two borders, and a space before the text. */
export const BORDER_COLUMNS = 3;

const border = (text: string): Span => ({ text, tone: 'border' });

const SIDE = border('│');

/** `label` set into a horizontal line of so many columns. */
function rule(label: Line, columns: number): Span[] {
  const spare = columns - widthOf(label);
  const lead = Math.max(0, Math.min(1, spare));
  return [border('─'.repeat(lead)), ...label, border('─'.repeat(Math.max(0, spare - lead)))];
}

function titleRule({ title, heading }: Panel, columns: number): Span[] {
  const room = columns - columnsOf(heading ?? '');
  const line = rule([{ text: ` ${clipWithDots(title, room - 4)} `, tone: 'title' }], room);
  return heading ? [...line, { text: heading, tone: 'faint' }] : line;
}

function filled(line: Line = [], columns: number): Span[] {
  const spare = columns - widthOf(line);
  return spare < 0
    ? filled(clipLine(line, columns), columns)
    : [...line, { text: ' '.repeat(spare) }];
}

function topLine([left, right]: Band, above: Band | undefined, columns: number): Line {
  const [start, end] = above ? '├┤' : '┌┐';
  const half = (columns - BORDER_COLUMNS) / 2;
  const isSplitAbove = above?.length === 2;
  const inside =
    right || isSplitAbove
      ? [
          ...titleRule(left, half),
          border(!right ? '┴' : isSplitAbove ? '┼' : '┬'),
          ...(right ? titleRule(right, half) : rule([], half)),
        ]
      : titleRule(left, columns - 2);
  return [border(String(start)), ...inside, border(String(end))];
}

/** The rows of two grids are long, and most frames have the very same ones as the last. */
const pairs = new WeakMap<Line, { right?: Line; half: number; line: Line }>();

function pairLine(left: Line = [], right: Line | undefined, half: number): Line {
  const last = pairs.get(left);
  if (last && last.right === right && last.half === half) return last.line;
  const line = [SIDE].concat(filled(left, half), SIDE, filled(right, half), SIDE);
  pairs.set(left, { right, half, line });
  return line;
}

function bodyLines([left, right]: Band, columns: number): Line[] {
  const inside = columns - BORDER_COLUMNS;
  if (!right) return left.lines.map((line) => [SIDE, { text: ' ' }, ...filled(line, inside), SIDE]);
  return Array.from({ length: Math.max(left.lines.length, right.lines.length) }, (_, row) =>
    pairLine(left.lines[row], right.lines[row], inside / 2),
  );
}

/** The status has a space on each side, where there is room. */
function statusRule(status: Line, columns: number): Span[] {
  const hasText = status.some(({ text }) => columnsOf(text) > 0);
  const space = { text: hasText && widthOf(status) + 2 <= columns ? ' ' : '' };
  return rule([space, ...clipLine(status, columns), space], columns);
}

/**
 * The bands from top to bottom, with `status` set into the last border. With two panels in a band,
 * `columns` is odd. The last band has one.
 */
export function framed(bands: readonly Band[], columns: number, status: Line = []): Line[] {
  return [
    ...bands.flatMap((band, index) => [
      topLine(band, bands[index - 1], columns),
      ...bodyLines(band, columns),
    ]),
    [border('└'), ...statusRule(status, columns - 2), border('┘')],
  ];
}

/** Exactly `rows` lines: the last of these, with blank ones above. */
export function lastRows(lines: readonly Line[], rows: number): Line[] {
  return [...Array.from({ length: rows }, (): Line => []), ...lines].slice(-rows);
}

/** Exactly `rows` lines: the first of these, with blank ones below. */
export function firstRows(lines: readonly Line[], rows: number): Line[] {
  return Array.from({ length: rows }, (_, row) => lines[row] ?? []);
}
