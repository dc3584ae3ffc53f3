import type { View } from '../machines/player/view.js';
import { clip, textLine, wrapped, type Line } from './frame.js';
import { remarkText } from './sentences.js';

const REMATCH_KEYS = 'Rematch? Y plays again, N quits.';

export function chatLines(view: View, columns: number): Line[] {
  return view.table?.chat.flatMap((remark) => wrapped(remarkText(view, remark), columns)) ?? [];
}

const reversed = (text: string): string => Array.from(text).reverse().join('');

/** The footer, while the keys are for something other than the game. */
export function promptLine({ table, series, ending }: View, columns: number): Line | undefined {
  if (series?.offersRematch) return textLine(REMATCH_KEYS, 'title');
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
