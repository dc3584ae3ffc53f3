// A row of upright bars, in eighths of a row.
import type { Line, WindowSize } from '../frame.js';

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
/** Three digits and the axis. */
const LABEL_COLUMNS = 4;
const MOST_BAR_COLUMNS = 4;

/** How many bars fit, with a space after each. */
export function mostBars(columns: number): number {
  return Math.floor((columns - LABEL_COLUMNS) / 2);
}

/** The bars rise from `floor`, and a value as low as that still shows. It takes two rows or more. */
export function barChart(values: readonly number[], floor: number, size: WindowSize): Line[] {
  const top = Math.max(floor + 1, ...values);
  const room = Math.floor((size.columns - LABEL_COLUMNS) / values.length);
  const width = Math.min(MOST_BAR_COLUMNS, room) - 1;
  const heights = values.map((value) =>
    Math.max(1, Math.round((8 * size.rows * (value - floor)) / (top - floor))),
  );
  return Array.from({ length: size.rows }, (_, row) => {
    const below = 8 * (size.rows - 1 - row);
    const label = row === 0 ? top : below === 0 ? floor : '';
    const bars = heights.map((height) => EIGHTHS.charAt(Math.max(0, Math.min(8, height - below))));
    return [
      { text: `${label}`.padStart(LABEL_COLUMNS - 1), tone: 'faint' },
      { text: '│', tone: 'border' },
      { text: bars.map((bar) => ` ${bar.repeat(width)}`).join(''), tone: 'miss' },
    ];
  });
}
