// The site's search, which runs in the browser. TypeDoc's own reads `:`, `-` and the like as
// operators, and knows no phrases. Here whatever is typed is only text.

/** The text under one heading of a page, or one name of the API. */
export interface Section {
  readonly url: string;
  readonly page: string;
  /** At the top of a page, it is the page's title. */
  readonly heading: string;
  readonly text: string;
  /** The messages whose grammar it gives, such as `NEW PLAYER`. */
  readonly messages: readonly string[];
  /** Such a section is looked up by its name, and a passing mention in it is worth less. */
  readonly isReference: boolean;
}

export interface Result {
  readonly section: Section;
  /** The text round the first match. */
  readonly excerpt: string;
}

/** The start of a question says nothing of its subject. */
const QUESTION = /^how (to|do i|can i) /i;

const MAX_RESULTS = 10;
const MAX_RESULTS_OF_A_PAGE = 2;
const EXCERPT_LEAD = 30;
const EXCERPT_LENGTH = 110;

const POINTS = { message: 300, title: 120, heading: 60, phrase: 20, repeat: 4, wordInHeading: 10 };
const MAX_REPEATS = 5;
/** What is left of the points of a reference, and of a section that lacks the punctuation. */
const LESSER_SHARE = 0.25;

/** Lower case, with a space before each word and no punctuation, so `includes` finds a word's start. */
function wordsOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => ` ${word}`).join('');
}

interface Entry {
  readonly section: Section;
  readonly literal: string;
  readonly headingWords: string;
  readonly allWords: string;
}

interface Query {
  readonly typed: string;
  readonly literal: string;
  readonly phrase: string;
  readonly words: readonly string[];
}

/** A whole line such as `FIRE:A3` asks for its message. In lower case, `fire` is only a word. */
function defines({ section }: Entry, { typed, words }: Query): boolean {
  const [keyword = ''] = typed.split(':');
  return section.messages.includes(words.length > 1 ? keyword.toUpperCase() : keyword);
}

function pointsOf(entry: Entry, query: Query): number {
  const { section, literal, headingWords, allWords } = entry;
  const { phrase, words } = query;
  const hasPunctuation = query.literal !== phrase.trim();
  const isLiteral = literal.includes(query.literal);
  const times =
    (hasPunctuation && isLiteral ? literal.split(query.literal) : allWords.split(phrase)).length -
    1;

  let points = 1 + POINTS.wordInHeading * words.filter((one) => headingWords.includes(one)).length;
  if (times > 0) points += POINTS.phrase + POINTS.repeat * Math.min(times, MAX_REPEATS);
  if (phrase && headingWords.includes(phrase)) {
    const full = section.url.includes('#') ? POINTS.heading : POINTS.title;
    points += (full * (1 + phrase.length / headingWords.length)) / 2;
  }
  if (hasPunctuation && !isLiteral) points *= LESSER_SHARE;
  // A plain word, such as `hints`, does not ask for a field of that name.
  const isNamed = section.heading === query.typed && query.typed !== query.literal;
  if (section.isReference && !isNamed) points *= LESSER_SHARE;
  return points + (defines(entry, query) ? POINTS.message : 0);
}

/** Those that have every word, or else those that have the most. */
function candidates(entries: readonly Entry[], query: Query): Entry[] {
  const counts = entries.map(({ allWords, literal }) =>
    literal.includes(query.literal)
      ? Math.max(1, query.words.length)
      : query.words.filter((word) => allWords.includes(word)).length,
  );
  const most = Math.max(1, ...counts);
  return entries.filter((entry, index) => counts[index] === most || defines(entry, query));
}

function excerptOf({ text }: Section, { literal, phrase, words }: Query): string {
  const lower = text.toLowerCase();
  const places = [literal, literal.replace(/(?<=.):.*/, ''), phrase, ...words].map((one) =>
    lower.indexOf(one.trim()),
  );
  const place = places.find((one) => one >= 0) ?? 0;
  const from = place > EXCERPT_LEAD ? text.indexOf(' ', place - EXCERPT_LEAD) + 1 : 0;
  const start = from > place ? place : from;
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** Of two sections that match equally well, the earlier comes first. */
export function searchIn(sections: readonly Section[]): (text: string) => Result[] {
  const entries = sections.map((section) => ({
    section,
    literal: `${section.heading} ${section.text}`.toLowerCase(),
    headingWords: wordsOf(section.heading),
    allWords: wordsOf(`${section.page} ${section.heading} ${section.text}`),
  }));
  return (text) => {
    const typed = text.trim().replace(/\s+/g, ' ').replace(QUESTION, '');
    if (typed === '') return [];
    const phrase = wordsOf(typed);
    const query = {
      typed,
      literal: typed.toLowerCase(),
      phrase,
      words: phrase.match(/ \S+/g) ?? [],
    };
    const shown = new Map<string, number>();
    return candidates(entries, query)
      .map((entry) => ({ section: entry.section, points: pointsOf(entry, query) }))
      .sort((one, other) => other.points - one.points)
      .filter(({ section }) => {
        const file = section.url.replace(/#.*/, '');
        const before = shown.get(file) ?? 0;
        shown.set(file, before + 1);
        return before < MAX_RESULTS_OF_A_PAGE;
      })
      .slice(0, MAX_RESULTS)
      .map(({ section }) => ({ section, excerpt: excerptOf(section, query) }));
  };
}
