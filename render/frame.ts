import { eastAsianWidth } from 'get-east-asian-width';
import type { Cell } from '../game/cell.js';
import { graphemesOf } from '../game/text.js';

/** What a piece of text means. Its characters always say as much, so colour is never needed. */
export type Tone =
  | ('title' | 'faint' | 'ship' | 'hit' | 'miss' | 'score' | 'good' | 'bad' | 'warning')
  | ('sea' | 'lit' | 'ripple' | 'splash' | 'ink' | 'sight' | 'fire' | 'gold' | 'wreck')
  | ('border' | 'grid' | 'steel' | 'rust' | 'flame')
  | `hull${number}`
  | `heat${number}`;

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
  /** The colour behind it. */
  readonly ground?: Tone;
  readonly isReversed?: boolean;
  /** Without colour it is then reversed, so that it cuts no hole in the hull. */
  readonly isOnHull?: boolean;
  /** What a click here is: a cell, a key, or an entry of a list. */
  readonly cell?: Cell;
  readonly key?: string;
  readonly button?: string;
}

export type Line = readonly Span[];

export type KeyList = readonly (readonly [keys: string, meaning: string])[];

/** One screenful. */
export interface Frame {
  readonly lines: readonly Line[];
  /** Lines under the rest that matter only while the program runs, such as which keys work. */
  readonly footer: readonly Line[];
  /** The narrowest window that it fits. */
  readonly columns: number;
  /** What F1 shows. */
  readonly keys?: KeyList;
  /** Set when the frame will be out of date this soon, though nothing has happened. */
  readonly refreshInMs?: number;
}

export interface WindowSize {
  readonly columns: number;
  readonly rows: number;
  /** Without colour or without UTF-8, a picture in half blocks would be a blot. */
  readonly isPlain?: boolean;
}

export const SMALL_WINDOW: WindowSize = { columns: 80, rows: 24 };

/** ASCII and our own drawing characters, each of which takes one column. */
export const NARROW = /^[ -~·≈─-◿]*$/;

export function textLine(text: string, tone?: Tone): Line {
  return [{ text, tone }];
}

/** An emoji of several code points: joined, with a skin tone, or asked for in colour. */
const EMOJI_SEQUENCE = /^\p{Emoji}(?:\u200d|\ufe0f|\p{Emoji_Modifier})/u;

function graphemeColumns(grapheme: string): number {
  if (EMOJI_SEQUENCE.test(grapheme)) return 2;
  const spacing = Array.from(grapheme.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ''));
  return spacing.reduce((sum, part) => sum + eastAsianWidth(part.codePointAt(0) ?? 0), 0);
}

/** A wide character takes two columns, and a combining mark or a joiner none. */
export function columnsOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  return graphemesOf(text).reduce((sum, grapheme) => sum + graphemeColumns(grapheme), 0);
}

function fitting(graphemes: readonly string[], columns: number): string[] {
  let used = 0;
  return graphemes.filter((grapheme) => (used += columnsOf(grapheme)) <= columns);
}

/** As much of the start of `text` as fits so many columns. */
export function clip(text: string, columns: number): string {
  if (NARROW.test(text)) return text.slice(0, Math.max(0, columns));
  return fitting(graphemesOf(text), columns).join('');
}

/** The same, with dots where the rest was. */
export function clipWithDots(text: string, columns: number): string {
  return columnsOf(text) > columns ? `${clip(text, columns - 3)}...` : text;
}

/** As much of the end of `text` as fits. */
export function clipStart(text: string, columns: number): string {
  return fitting(graphemesOf(text).reverse(), columns).reverse().join('');
}

export function padded(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - columnsOf(text)));
}

export function centred(text: string, columns: number): string {
  return padded(
    ' '.repeat(Math.max(0, Math.floor((columns - columnsOf(text)) / 2))) + text,
    columns,
  );
}

export function widthOf(line: Line): number {
  return line.reduce((width, span) => width + columnsOf(span.text), 0);
}

export function clipLine(line: Line, columns: number): Line {
  let left = columns;
  return line.map((span) => {
    const text = clip(span.text, left);
    left -= columnsOf(span.text);
    return { ...span, text };
  });
}

/** `block` over `lines`, from this row and column on. */
export function overlaid(
  lines: readonly Line[],
  block: readonly Line[],
  top: number,
  left: number,
): Line[] {
  return Array.from({ length: Math.max(lines.length, top + block.length) }, (_, row) => {
    const [under, over] = [lines[row] ?? [], block[row - top]];
    if (!over) return under;
    const start = clipLine(under, left);
    const hidden = clipLine(under, left + widthOf(over));
    const rest = under.map((span, at) => ({
      ...span,
      text: span.text.slice(hidden[at]?.text.length),
    }));
    return [...start, { text: ' '.repeat(left - widthOf(start)) }, ...over, ...rest];
  });
}

/** Two blocks of lines next to each other, the second from column `offset`. */
export function sideBySide(left: readonly Line[], right: readonly Line[], offset: number): Line[] {
  return left.map((line, index) => [
    ...line,
    { text: ' '.repeat(Math.max(1, offset - widthOf(line))) },
    ...(right[index] ?? []),
  ]);
}

/** One line's worth. A grapheme that is wider than any line is taken apart, so that it still shows. */
function lineOf(text: string, columns: number): string {
  return clip(text, columns) || String.fromCodePoint(text.codePointAt(0) ?? 0);
}

/** `text` as lines of at most so many columns, broken at spaces where it has any. */
export function wrapped(text: string, columns: number, tone?: Tone): Line[] {
  if (text === '') return [];
  const most = lineOf(text, columns);
  const isWhole = most === text || text[most.length] === ' ' || !most.includes(' ');
  const first = isWhole ? most : most.slice(0, most.lastIndexOf(' '));
  return [
    textLine(first.trimEnd(), tone),
    ...wrapped(text.slice(first.length).trimStart(), columns, tone),
  ];
}

/** A terminal would break it in the middle of a word. Elsewhere there are no `columns`. */
export function sentenceLines(text: string, columns?: number): string[] {
  return columns ? plainText(wrapped(text, columns)) : [text];
}

/** `text` in the fewest lines: each is full, even if that breaks a word. */
export function packed(text: string, columns: number): Line[] {
  if (text === '') return [];
  const first = lineOf(text, columns);
  return [textLine(first), ...packed(text.slice(first.length), columns)];
}

export function fits({ lines, footer, columns }: Frame, window: WindowSize): boolean {
  return window.columns >= columns && window.rows >= lines.length + Math.min(1, footer.length);
}

/** The lines to show in a window of this size, with the frame in its middle. */
export function fit(frame: Frame, window: WindowSize): readonly Line[] {
  const { columns, rows } = window;
  if (!fits(frame, window)) {
    const need = `Need ${frame.columns}x${frame.lines.length + 1}`;
    return ['too small', need].slice(0, rows).map((text) => textLine(text.slice(0, columns)));
  }
  const lines = [...frame.lines, ...frame.footer.slice(frame.lines.length - rows || Infinity)];
  const margin = { text: ' '.repeat(Math.floor((columns - frame.columns) / 2)) };
  const above = Array.from({ length: Math.floor((rows - lines.length) / 2) }, (): Line => []);
  return [...above, ...lines.map((line) => [margin as Span].concat(line))];
}

/** What is drawn at a place on the screen, counted from 0. */
export function spanUnder(lines: readonly Line[], x: number, y: number): Span | undefined {
  let end = 0;
  return lines[y]?.find((span) => x < (end += columnsOf(span.text)));
}

export function plainText(lines: readonly Line[]): string[] {
  return lines.map((line) =>
    line
      .map((span) => span.text)
      .join('')
      .trimEnd(),
  );
}
