import { gridRows, rowName, type Cell } from '../game/cell.js';
import type { Board, GameView } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { fleetStatus, type Shot } from '../game/shot.js';
import { MARK_TONES, markAt, type Mark } from './boards.js';
import { clip, columnsOf, plainText, sideBySide, textLine, type Line, type Span } from './frame.js';
import { shadesOf, type Chances } from './hints.js';
import { answerText } from './sentences.js';

export const CLASSIC_COLUMNS = 80;
export const PANEL_WIDTH = 40;
export const LEGEND = '# ship  X hit  o miss';

const SYMBOLS: Readonly<Record<Mark, string>> = { water: '.', ship: '#', hit: 'X', miss: 'o' };

export interface Aim {
  readonly cursor?: Cell;
  readonly chances?: Chances;
}

export function cellSpan(board: Board, cell: Cell): Span {
  const mark = markAt(board, cell);
  return { text: ` ${SYMBOLS[mark]} `, tone: MARK_TONES[mark] };
}

function targetSpans(board: Board, { cursor, chances }: Aim): (cell: Cell) => Span {
  const shadeOf = chances && shadesOf(chances);
  return (cell) => {
    const shade = shadeOf?.(cell);
    const span: Span = shade ? { text: shade.repeat(3), tone: 'hint' } : cellSpan(board, cell);
    if (cell !== cursor) return { ...span, cell };
    return { text: `[${span.text.charAt(1)}]`, isCursor: true, cell };
  };
}

/** A titled grid with its row and column labels. */
export function gridLines({ size }: Rules, title: string, spanOf: (cell: Cell) => Span): Line[] {
  const numbers = Array.from({ length: size }, (_, column) => `${column + 1}`.padStart(3));
  return [
    textLine(title, 'title'),
    textLine(`  ${numbers.join('')}`),
    ...gridRows(size).map((cells, row) => [{ text: ` ${rowName(row)} ` }, ...cells.map(spanOf)]),
  ];
}

function lastShotLine(who: string, shots: readonly Shot[]): Line {
  const shot = shots.at(-1);
  if (!shot) return [];
  const text = `${who} ${shot.cell}: ${answerText(shot)}`;
  return textLine(clip(text, PANEL_WIDTH - 1), shot.result === 'miss' ? 'miss' : 'hit');
}

function padded(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - columnsOf(text)));
}

function fleetLines(rules: Rules, shots: readonly Shot[]): Line[] {
  return fleetStatus(rules, shots).map(({ name, length, isSunk }) => [
    { text: `    ${padded(clip(name, 24), 17)} `, tone: isSunk ? 'faint' : undefined },
    isSunk ? { text: 'sunk', tone: 'hit' } : { text: '#'.repeat(length ?? 0), tone: 'ship' },
  ]);
}

/** Both grids, the last shot on each, and both fleets. */
export function boardLines({ rules, mine, theirs }: GameView, aim: Aim = {}): Line[] {
  const left = [
    ...gridLines(rules, 'Your fleet', (cell) => cellSpan(mine, cell)),
    lastShotLine('Their shot', mine.shots),
    ...fleetLines(rules, mine.shots),
  ];
  const right = [
    ...gridLines(rules, "Opponent's waters", targetSpans(theirs, aim)),
    lastShotLine('Your shot', theirs.shots),
    ...fleetLines(rules, theirs.shots),
  ];
  return sideBySide(left, right, PANEL_WIDTH);
}

export function spokenGrid(rules: Rules, title: string, board: Board): string[] {
  return plainText(gridLines(rules, title, (cell) => cellSpan(board, cell)));
}

/** One grid after the other, so that a screen reader does not mix their rows. */
export function spokenGrids({ rules, mine, theirs }: GameView): string[] {
  return [
    ...spokenGrid(rules, 'Your fleet:', mine),
    ...spokenGrid(rules, "Opponent's waters:", theirs),
  ];
}
