import type { View } from '../../machines/app/view.js';
import { clipStart, packed, textLine, wrapped, type Frame, type Line } from '../frame.js';
import { meetingText, remarkText } from '../sentences.js';

const OFFERS = {
  rematch: ['y', 'Rematch'],
  review: ['v', 'Review'],
  menu: ['m', 'Menu'],
  quit: ['n', 'Quit'],
} as const;

export function connectingFrame(view: View): Frame {
  const text = view.phase ? meetingText(view) : '';
  return { lines: [textLine(text)], footer: [], columns: Math.min(text.length, 60) };
}

/** The longest name and message, in characters that are all wide. */
const MOST_REMARK_COLUMNS = 306;

/** The latest remark, however many rows it takes, and before it those that fit `rows` whole. */
export function chatLines(view: View, columns: number, rows: number): Line[] {
  let lines: Line[] = [];
  for (const remark of [...(view.table?.chat ?? [])].reverse()) {
    const text = remarkText(view, remark);
    const byWords = wrapped(text, columns);
    const isTooTall = byWords.length > Math.ceil(MOST_REMARK_COLUMNS / columns);
    const more = [...(isTooTall ? packed(text, columns) : byWords), ...lines];
    if (lines.length > 0 && more.length > rows) break;
    lines = more;
  }
  return lines;
}

/** The footer, while the keys are for something other than the game. */
export function promptLine(
  { input: { draft }, session, ending }: View,
  columns: number,
): Line | undefined {
  if (session?.offers.length)
    return [...session.offers, 'quit' as const].flatMap((offer) => {
      const [key, text] = OFFERS[offer];
      return [
        { text: ` ${key.toUpperCase()} `, isReversed: true, key },
        { text: ` ${text}   `, tone: 'title', key },
      ];
    });
  if (draft === undefined) return undefined;
  if (ending) return textLine('The game is over, so nothing was said. Press Enter.', 'title');
  const label = { text: 'Say: ', tone: 'title' } as const;
  if (draft === '') return [label, { text: '_  (Enter sends, Escape cancels)', tone: 'faint' }];
  return [label, { text: clipStart(`${draft}_`, columns - label.text.length - 1) }];
}
