import ansi from 'ansi-escapes';
import { paint } from '../../render/ansi.js';
import { widthOf, type Line, type Span } from '../../render/frame.js';

function looksSame(one: Span, other: Span | undefined): boolean {
  return one.text === other?.text && one.tone === other.tone && one.isCursor === other.isCursor;
}

/** How many spans at the start of `line` need no writing. */
function keptSpans(line: Line, old: Line): number {
  // Beyond ASCII a character's width is the terminal's choice, so no later column is certain.
  const changed = line.findIndex(
    (span, at) => !looksSame(span, old[at]) || /[^ -~]/.test(span.text),
  );
  return changed < 0 ? line.length : changed;
}

/** What to write to turn one screenful into the next: each changed line, from its first change. */
export function repaint(
  before: readonly Line[],
  after: readonly Line[],
  useColour: boolean,
): string {
  let output = '';
  for (let row = 0; row < Math.max(before.length, after.length); row++) {
    const old = before[row] ?? [];
    const line = after[row] ?? [];
    if (line.length === old.length && line.every((span, at) => looksSame(span, old[at]))) continue;
    const kept = keptSpans(line, old);
    output += ansi.cursorTo(widthOf(line.slice(0, kept)), row);
    output += paint(line.slice(kept), useColour) + ansi.eraseEndLine;
  }
  return output;
}
