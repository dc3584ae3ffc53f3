const MAX_QUOTED_CHARACTERS = 60;

/** `text` with all but printable ASCII spelled out as an escape, so that it is safe to show. */
export function printable(text: string): string {
  return text.replace(/[^ -~]/g, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex.padStart(4, '0')}` : `\\x${hex.padStart(2, '0')}`;
  });
}

/** Text for a person to read: it keeps its box-drawing and its script, and loses its control codes. */
export function legibleLine(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, printable);
}

function quoteBy(escape: (text: string) => string, text: string): string {
  const cut = text.length > MAX_QUOTED_CHARACTERS ? '...' : '';
  return `"${escape(text.slice(0, MAX_QUOTED_CHARACTERS))}${cut}"`;
}

/** Somebody else's text, made short and safe to put in a sentence. */
export function quote(text: string): string {
  return quoteBy(printable, text);
}

/** The same for what a person typed, who must know it again: it keeps its script. */
export function quoteTyped(text: string): string {
  return quoteBy(legibleLine, text);
}

/** `count(1, 'shot')` is "1 shot", `count(2, 'shot')` is "2 shots". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Adds a full stop, unless the text has ended already. */
export function sentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text}.`;
}

let segmenter: Intl.Segmenter | undefined;

/** Characters as people see them: a letter with its marks is one, and so is a joined emoji. */
export function graphemesOf(text: string): string[] {
  // Making a segmenter takes milliseconds, which a game in ASCII need not spend.
  if (/^[ -~]*$/.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** What Backspace leaves. */
export function withoutLastGrapheme(text: string): string {
  return graphemesOf(text).slice(0, -1).join('');
}
