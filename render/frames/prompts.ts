import type { View } from '../../machines/player/view.js';
import { clip, textLine, wrapped, type Frame, type Line } from '../frame.js';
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

export function chatLines(view: View, columns: number): Line[] {
  return view.table?.chat.flatMap((remark) => wrapped(remarkText(view, remark), columns)) ?? [];
}

const reversed = (text: string): string => Array.from(text).reverse().join('');

/** The footer, while the keys are for something other than the game. */
export function promptLine({ table, series, ending }: View, columns: number): Line | undefined {
  if (series?.offers.length)
    return [...series.offers, 'quit' as const].flatMap((offer) => {
      const [key, text] = OFFERS[offer];
      return [
        { text: ` ${key.toUpperCase()} `, isReversed: true, key },
        { text: ` ${text}   `, tone: 'title', key },
      ];
    });
  if (table?.draft === undefined) return undefined;
  if (ending) return textLine('The game is over, so nothing was said. Press Enter.', 'title');
  const label = { text: 'Say: ', tone: 'title' } as const;
  if (table.draft === '')
    return [label, { text: '_  (Enter sends, Escape cancels)', tone: 'faint' }];
  return [
    label,
    { text: reversed(clip(reversed(`${table.draft}_`), columns - label.text.length - 1)) },
  ];
}
