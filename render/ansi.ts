import { columnsOf, type Line, type Span, type Tone } from './frame.js';

const REVERSE = '7';
const STYLES: Readonly<Record<Tone, string>> = {
  title: '1',
  faint: '2',
  ship: '32',
  hit: '1;31',
  miss: '36',
  hint: '33',
  good: '1;32',
  bad: '1;31',
  warning: '33',
};

function styleOf({ tone, isCursor }: Span, useColour: boolean): string {
  return [useColour && tone && STYLES[tone], isCursor && REVERSE].filter(Boolean).join(';');
}

/** A line as ANSI text. Without colour, only the cursor's reverse video is left. */
export function paint(line: Line, useColour: boolean): string {
  let painted = '';
  let current = '';
  for (const span of line) {
    if (span.text === '') continue;
    const style = styleOf(span, useColour);
    if (style !== current) painted += `${current && '\x1b[0m'}${style && `\x1b[${style}m`}`;
    painted += span.text;
    current = style;
  }
  return current ? `${painted}\x1b[0m` : painted;
}

const STAND_INS: Readonly<Record<string, string>> = {
  '░': '-',
  '▒': '+',
  '▓': '*',
  '█': '@',
  '±': '+/-',
};

/** For a terminal without UTF-8. Every character of a frame keeps its columns. */
export function asAscii(text: string): string {
  return text.replace(/[^\0-~]/gu, (other) => STAND_INS[other] ?? '?'.repeat(columnsOf(other)));
}
