import type { GameTerms } from './lounge.js';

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

export const NO_GAME_TO_RESIGN = 'You have no game to resign.';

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

const LOUNGE_WORDS = [
  'who',
  'standings',
  'next',
  'cancel',
  'rematch',
  'lounge',
  'back',
  'menu',
  'place',
  'review',
  'ssh',
] as const;
const LOUNGE_VERBS = ['challenge', 'accept', 'decline', 'watch', 'computer'] as const;

/** What a person wants in the lounge. A typed line leaves the `terms` of a challenge in its text. */
export type Wish =
  | { readonly kind: (typeof LOUNGE_WORDS)[number] | 'help' | 'quiet' | 'resign' | 'quit' }
  | {
      readonly kind: (typeof LOUNGE_VERBS)[number] | 'say' | 'unknown';
      readonly text: string;
      readonly terms?: GameTerms;
      /** Whether it was chosen on a page, and not typed. */
      readonly isFromPage?: boolean;
    };

/** The words that only the lounge has. They can be typed during a game too. */
export function parseLoungeWord(line: string): Wish | undefined {
  const [first = '', ...rest] = line.trim().split(/\s+/);
  const text = rest.join(' ');
  const word = LOUNGE_WORDS.find((one) => one === first.toLowerCase());
  const verb = LOUNGE_VERBS.find((one) => one === first.toLowerCase());
  if (word && text === '') return { kind: word };
  return verb && { kind: verb, text };
}

/** People who are used to chat put a slash before a word. */
export function isCommand(message: string): boolean {
  return /^\/([a-z?]|$)/i.test(message);
}

/** The wish in a line of the lounge, with or without that slash. */
export function wishIn(line: string): Wish {
  const text = line === '/' ? 'help' : line.replace(/^\//, '');
  const question = parseQuestion(text);
  if (question?.kind === 'say') return { kind: 'say', text: question.text };
  if (question?.kind === 'quit' || question?.kind === 'resign' || question?.kind === 'quiet')
    return { kind: question.kind };
  if (question?.kind === 'help' || question?.kind === 'hint') return { kind: 'help' };
  return parseLoungeWord(text) ?? { kind: 'unknown', text };
}

/** Whether a line is no move, and so can be answered out of turn. */
export function isAside(line: string): boolean {
  return (parseQuestion(line) ?? parseLoungeWord(line)) !== undefined;
}

/** Whether what was typed as a shot starts with a word, and so was probably meant as chat. */
export function isWords(shot: string): boolean {
  return /^\p{L}[\s']*\p{L}+(?![\p{L}\d])/u.test(cellIn(shot));
}

/**
 * The same while it is still being typed, when `fi` may yet become `fire b7`. No cell starts like
 * `2 mins` or `:)` either.
 */
export function startsWord(typed: string): boolean {
  const mayBeOrder = 'fire at '.startsWith(typed.toLowerCase());
  return (isWords(typed) && !mayBeOrder) || /^(\d+\s*\p{L}{2}|[^\p{L}\p{N}\s])/u.test(typed);
}

/** A typed shot without the word that people put before it: `fire b7` and `FIRE:B7`. */
export function cellIn(shot: string): string {
  return shot.replace(/^\s*fire[\s:]*(?:at\s+)?(?=\S)/i, '');
}
