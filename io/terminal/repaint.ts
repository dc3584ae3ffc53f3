import ansi from 'ansi-escapes';
import { restyle, styleOf, UNSTYLED } from '../../render/ansi.js';
import { columnsOf, NARROW, type Line, type Span } from '../../render/frame.js';

function looksSame(one: Span, other: Span | undefined): boolean {
  if (one === other) return true;
  return (
    one.text === other?.text &&
    one.tone === other.tone &&
    one.ground === other.ground &&
    Boolean(one.isReversed) === Boolean(other.isReversed) &&
    Boolean(one.isOnHull) === Boolean(other.isOnHull)
  );
}

interface Placed {
  readonly spans: ReadonlyMap<number, Span>;
  readonly width: number;
  /** The width of somebody else's text is the terminal's choice, so no column after it is certain. */
  readonly isCertain: boolean;
}

/** The spans of a line by their first column. */
function placed(line: Line): Placed {
  const spans = new Map<number, Span>();
  let [width, isCertain] = [0, true];
  for (const span of line) {
    if (span.text === '') continue;
    const isNarrow = NARROW.test(span.text);
    spans.set(width, span);
    width += isNarrow ? span.text.length : columnsOf(span.text);
    isCertain &&= isNarrow;
  }
  return { spans, width, isCertain };
}

/** What to write to turn one screenful into the next: the spans that have changed, and no more. */
export function repaint(
  before: readonly Line[],
  after: readonly Line[],
  useColour: boolean,
): string {
  let [output, style] = ['', UNSTYLED];
  function write(text: string, next = UNSTYLED): void {
    output += restyle(style, next) + text;
    style = next;
  }
  for (let row = 0; row < Math.max(before.length, after.length); row++) {
    const [old, line] = [before[row] ?? [], after[row] ?? []];
    if (old.length === line.length && line.every((span, at) => looksSame(span, old[at]))) continue;
    const [was, now] = [placed(old), placed(line)];
    const changed = [...now.spans].filter(
      ([column, span]) => !looksSame(span, was.spans.get(column)),
    );
    const isShorter = now.width < was.width;
    if (changed.length === 0 && !isShorter) continue;
    const isWhole = !was.isCertain || !now.isCertain;
    let at = -1;
    for (const [column, span] of isWhole ? now.spans : changed) {
      if (column !== at) output += ansi.cursorTo(column, row);
      write(span.text, styleOf(span, useColour));
      at = column + columnsOf(span.text);
    }
    if (!isWhole && !isShorter) continue;
    write((at === now.width ? '' : ansi.cursorTo(now.width, row)) + ansi.eraseEndLine);
  }
  return output + restyle(style, UNSTYLED);
}
