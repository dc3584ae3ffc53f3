const WORDS = {
  help: ['help'],
  hint: ['?', 'hint', 'hints'],
  fleets: ['fleet', 'fleets', 'status'],
  hits: ['hits'],
  last: ['last'],
  history: ['history'],
  grids: ['grid', 'grids'],
  quiet: ['quiet'],
  undo: ['undo'],
  resign: ['resign'],
  quit: ['quit', 'exit'],
};

const WITH_TEXT = {
  row: /^row\s*/i,
  column: /^col(umn)?\s*/i,
  cell: /^cell\s*/i,
  say: /^say\b[\s:]*/i,
};

/** What a player can type in line mode in place of a cell. None of it costs a turn. */
export type Question =
  | { readonly kind: keyof typeof WORDS }
  | { readonly kind: keyof typeof WITH_TEXT; readonly text: string };

export function parseQuestion(line: string): Question | undefined {
  const text = line.trim();
  for (const [kind, words] of Object.entries(WORDS))
    if (words.includes(text.toLowerCase())) return { kind } as Question;
  for (const [kind, start] of Object.entries(WITH_TEXT))
    if (start.test(text)) return { kind, text: text.replace(start, '') } as Question;
  return undefined;
}

/** A typed shot without the word that people put before it: `fire b7` and `FIRE:B7`. */
export function cellIn(shot: string): string {
  return shot.replace(/^\s*fire[\s:]*(?:at\s+)?(?=\S)/i, '');
}
