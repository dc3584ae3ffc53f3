/** What a player can type in line mode in place of a cell. None of it costs a turn. */
export type Question =
  | { readonly kind: 'help' | 'hint' | 'fleets' | 'last' | 'grids' | 'quiet' | 'undo' | 'resign' }
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'row'; readonly letter: string };

const WORDS = new Map<string, Exclude<Question['kind'], 'row' | 'say'>>([
  ['help', 'help'],
  ['?', 'hint'],
  ['hint', 'hint'],
  ['fleet', 'fleets'],
  ['fleets', 'fleets'],
  ['status', 'fleets'],
  ['last', 'last'],
  ['grid', 'grids'],
  ['grids', 'grids'],
  ['quiet', 'quiet'],
  ['undo', 'undo'],
  ['resign', 'resign'],
  ['quit', 'resign'],
]);

export function parseQuestion(text: string): Question | undefined {
  const words = text.trim().toLowerCase();
  const kind = WORDS.get(words);
  if (kind) return { kind };
  if (/^say\b/.test(words)) return { kind: 'say', text: text.trim().replace(/^say[\s:]*/i, '') };
  return words.startsWith('row') ? { kind: 'row', letter: words.slice(3).trim() } : undefined;
}

/** A typed shot without the word that people put before it: `fire b7` and `FIRE:B7`. */
export function cellIn(shot: string): string {
  return shot.replace(/^\s*fire[\s:]*(?:at\s+)?(?=\S)/i, '');
}
