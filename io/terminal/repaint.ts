import ansi from 'ansi-escapes';
import { restyle, styleOf, UNSTYLED } from '../../render/ansi.js';
import { columnsOf, NARROW, widthOf, type Line, type Span } from '../../render/frame.js';

function looksSame(one: Span, other: Span | undefined): boolean {
  if (one === other) return true;
  return (
    one.text === other?.text &&
    one.tone === other.tone &&
    one.ground === other.ground &&
    Boolean(one.isReversed) === Boolean(other.isReversed)
  );
}

function byColumn(line: Line): Map<number, Span> {
  const spans = new Map<number, Span>();
  let column = 0;
  for (const span of line.filter(({ text }) => text !== '')) {
    spans.set(column, span);
    column += columnsOf(span.text);
  }
  return spans;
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
    const [was, now] = [byColumn(old), [...byColumn(line)]];
    const changed = now.filter(([column, span]) => !looksSame(span, was.get(column)));
    const isShorter = widthOf(line) < widthOf(old);
    if (changed.length === 0 && !isShorter) continue;
    // The width of somebody else's text is the terminal's choice, so no column after it is certain.
    const isWhole = [...old, ...line].some(({ text }) => !NARROW.test(text));
    let at = -1;
    for (const [column, span] of isWhole ? now : changed) {
      if (column !== at) output += ansi.cursorTo(column, row);
      write(span.text, styleOf(span, useColour));
      at = column + columnsOf(span.text);
    }
    if (!isWhole && !isShorter) continue;
    write((at === widthOf(line) ? '' : ansi.cursorTo(widthOf(line), row)) + ansi.eraseEndLine);
  }
  return output + restyle(style, UNSTYLED);
}
