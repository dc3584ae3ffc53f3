import { graphemesOf } from '../game/text.js';
import { columnsOf, NARROW, type Line, type Span, type Tone } from './frame.js';

/** Of the 256. Text has middle tones, to be read on dark and light alike. A board has its own ground. */
export const COLOURS: Readonly<Partial<Record<Tone, number>>> = {
  ship: 66,
  hit: 196,
  miss: 32,
  score: 172,
  good: 34,
  bad: 196,
  warning: 166,
  sea: 24,
  lit: 25,
  ripple: 74,
  splash: 231,
  ink: 16,
  sight: 226,
  fire: 203,
  gold: 214,
  wreck: 235,
  border: 244,
  grid: 31,
  steel: 242,
  rust: 130,
  flame: 202,
  hull0: 253,
  hull1: 187,
  hull2: 152,
  hull3: 182,
  hull4: 151,
  heat0: 24,
  heat1: 60,
  heat2: 96,
  heat3: 132,
  heat4: 161,
};

export const WEIGHTS: Readonly<Partial<Record<Tone, 'bold' | 'faint'>>> = {
  title: 'bold',
  hit: 'bold',
  score: 'bold',
  good: 'bold',
  bad: 'bold',
  faint: 'faint',
};

/** The codes for weight and reverse video, for the colour, and for the ground. */
export type Style = readonly [look: string, colour: string, ground: string];

export const UNSTYLED: Style = ['', '', ''];

export function styleOf({ tone, ground, isReversed, isOnHull }: Span, useColour: boolean): Style {
  const reverse = isReversed || (isOnHull && !useColour) ? ['7'] : [];
  if (!useColour) return [reverse.join(), '', ''];
  const weight = tone && WEIGHTS[tone] ? [WEIGHTS[tone] === 'bold' ? '1' : '2'] : [];
  const code = (layer: number, of?: Tone): string =>
    of && COLOURS[of] ? `${layer};5;${COLOURS[of]}` : '';
  return [[...weight, ...reverse].join(';'), code(38, tone), code(48, ground)];
}

/** The shortest way from one style to the next. */
export function restyle(from: Style, to: Style): string {
  const needsReset = to.some((code, at) => code !== from[at] && (at === 0 ? from[at] : !code));
  const codes = to.filter((code, at) => code && (needsReset || code !== from[at]));
  return needsReset || codes.length > 0
    ? `\x1b[${[...(needsReset ? ['0'] : []), ...codes].join(';')}m`
    : '';
}

/** A line as ANSI text. Without colour, only reverse video is left. */
export function paint(line: Line, useColour: boolean): string {
  let [painted, current] = ['', UNSTYLED];
  for (const span of line.filter(({ text }) => text !== '')) {
    const style = styleOf(span, useColour);
    painted += restyle(current, style) + span.text;
    current = style;
  }
  return painted + restyle(current, UNSTYLED);
}

const STAND_INS: Readonly<Record<string, string>> = {
  '█': '=',
  '▐': '|',
  '▌': '|',
  '▄': '_',
  '▀': '"',
  '■': '=',
  '▒': '#',
  '·': '.',
  '○': 'o',
  '◆': '@',
  '╭': '/',
  '╮': '\\',
  '╰': '\\',
  '╯': '/',
  '≈': '~',
  '─': '-',
  '│': '|',
  ...Object.fromEntries(Array.from('┌┬┐├┼┤└┴┘', (corner) => [corner, '+'])),
  ...Object.fromEntries(Array.from('━┓┗▅▆▇', (heavy) => [heavy, '='])),
  ...Object.fromEntries(Array.from('▁▂▃', (low) => [low, '_'])),
  '┃': '|',
  '▶': '>',
  '±': '+/-',
};

/** For a terminal without UTF-8. Every character of a frame keeps its columns. */
export function asAscii(text: string): string {
  const standIn = (other: string): string => STAND_INS[other] ?? '?'.repeat(columnsOf(other));
  return text.replace(/[^\0-~]+/g, (run) =>
    (NARROW.test(run) ? run.split('') : graphemesOf(run)).map(standIn).join(''),
  );
}
