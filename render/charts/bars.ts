// A row of upright bars, in eighths of a row.
import type { Line, Span, WindowSize } from '../frame.js';

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
/** Three digits and the axis. */
const LABEL_COLUMNS = 4;
const MOST_BAR_COLUMNS = 4;

export const SHADE = '▒';

export interface Bar {
  readonly value: number;
  readonly isShaded?: boolean;
}

/** The part of a bar that has so many eighths of a row left to show. A shade has only whole rows. */
function partOf({ isShaded }: Bar, eighths: number): string {
  if (isShaded && eighths >= 8) return SHADE;
  return EIGHTHS.charAt(Math.max(0, Math.min(8, eighths)));
}

/** How many bars fit, with a space after each. */
export function mostBars(columns: number): number {
  return Math.floor((columns - LABEL_COLUMNS) / 2);
}

/** Every bar has the lowest row, which stands for `floor` and shows its shade. It takes two rows or more. */
export function barChart(bars: readonly Bar[], floor: number, size: WindowSize): Line[] {
  const top = Math.max(floor + 1, ...bars.map(({ value }) => value));
  const room = Math.floor((size.columns - LABEL_COLUMNS) / bars.length);
  const width = Math.min(MOST_BAR_COLUMNS, room) - 1;
  const heightOf = ({ value }: Bar): number =>
    8 + Math.max(0, Math.round((8 * (size.rows - 1) * (value - floor)) / (top - floor)));
  return Array.from({ length: size.rows }, (_, row) => {
    const below = 8 * (size.rows - 1 - row);
    const label = row === 0 ? top : below === 0 ? floor : '';
    return [
      { text: `${label}`.padStart(LABEL_COLUMNS - 1), tone: 'faint' },
      { text: '│', tone: 'border' },
      ...bars.map((bar): Span => ({
        text: ` ${partOf(bar, heightOf(bar) - below).repeat(width)}`,
        tone: bar.isShaded ? 'warning' : 'miss',
      })),
    ];
  });
}
