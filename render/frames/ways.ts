// The short list that Escape opens in a game.
import type { View, Way } from '../../machines/app/view.js';
import { overlaid, padded, textLine, type Frame, type Line } from '../frame.js';
import { BORDER_COLUMNS, framed } from './panel.js';

function labelOf(way: Way, { session }: View): string {
  if (way === 'carryOn') return 'Carry on';
  if (way === 'resign') return 'Resign';
  if (session?.leaving === 'resigns') return `Resign, and leave for the ${way}`;
  const fate = { keeps: ' (the game is kept)', drops: ' (the game is not kept)' };
  return `Leave for the ${way}${session?.leaving ? fate[session.leaving] : ''}`;
}

/** The frame with that list on top, if it is open. */
export function withWays(frame: Frame, view: View): Frame {
  const { ways, way: selected } = view.input;
  if (!ways) return frame;
  const width = Math.max(18, ...ways.map((way) => labelOf(way, view).length + 2));
  const entries = ways.map((way, index): Line => {
    const isSelected = index === selected;
    const text = padded(` ${labelOf(way, view)}`, width);
    return [
      { text: isSelected ? '▶ ' : '  ', tone: 'good', button: way },
      { text, tone: 'title', isReversed: isSelected, button: way },
    ];
  });
  const columns = width + 3 + BORDER_COLUMNS;
  const box = framed([[{ title: 'What now?', lines: [[], ...entries, []] }]], columns);
  const frameColumns = Math.max(frame.columns, columns);
  const top = Math.max(1, Math.floor(frame.lines.length / 3) - 3);
  return {
    ...frame,
    lines: overlaid(frame.lines, box, top, Math.floor((frameColumns - columns) / 2)),
    footer: [textLine('Up and Down select   Enter chooses   Escape carries on', 'faint')],
    columns: frameColumns,
  };
}
