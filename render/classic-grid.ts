import { gridRows, rowName, type Cell } from '../game/cell.js';
import { CLASSIC } from '../game/rules.js';
import type { Shot } from '../game/shot.js';
import {
  fleetStatus,
  MARK_TONES,
  markAt,
  resultText,
  type Board,
  type Boards,
  type Mark,
} from './boards.js';
import { plainText, sideBySide, textLine, type Line, type Span } from './frame.js';
import { shadesOf, type Chances } from './hints.js';

export const CLASSIC_COLUMNS = 80;
export const PANEL_WIDTH = 40;
export const LEGEND = '# ship  X hit  o miss';

const SYMBOLS: Readonly<Record<Mark, string>> = { water: '.', ship: '#', hit: 'X', miss: 'o' };
const COLUMN_NUMBERS = '    1  2  3  4  5  6  7  8  9 10';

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
export function gridLines(title: string, spanOf: (cell: Cell) => Span): Line[] {
  return [
    textLine(title, 'title'),
    textLine(COLUMN_NUMBERS),
    ...gridRows(CLASSIC.size).map((cells, row) => [
      { text: ` ${rowName(row)} ` },
      ...cells.map(spanOf),
    ]),
  ];
}

function lastShotLine(who: string, shots: readonly Shot[]): Line {
  const shot = shots.at(-1);
  if (!shot) return [];
  const text = `${who} ${shot.cell}: ${resultText(shot)}`;
  return textLine(text.slice(0, PANEL_WIDTH - 1), shot.result === 'miss' ? 'miss' : 'hit');
}

function fleetLines(shots: readonly Shot[]): Line[] {
  return fleetStatus(CLASSIC, shots).map(({ name, length, isSunk }) => [
    { text: `    ${name.padEnd(17)} `, tone: isSunk ? 'faint' : undefined },
    isSunk ? { text: 'sunk', tone: 'hit' } : { text: '#'.repeat(length ?? 0), tone: 'ship' },
  ]);
}

/** Both grids, the last shot on each, and both fleets: 18 lines. */
export function boardLines({ mine, theirs }: Boards, aim: Aim = {}): Line[] {
  const left = [
    ...gridLines('Your fleet', (cell) => cellSpan(mine, cell)),
    lastShotLine('Their shot', mine.shots),
    ...fleetLines(mine.shots),
  ];
  const right = [
    ...gridLines("Opponent's waters", targetSpans(theirs, aim)),
    lastShotLine('Your shot', theirs.shots),
    ...fleetLines(theirs.shots),
  ];
  return sideBySide(left, right, PANEL_WIDTH);
}

export function spokenGrid(title: string, board: Board): string[] {
  return plainText(gridLines(title, (cell) => cellSpan(board, cell)));
}

/** One grid after the other, so that a screen reader does not mix their rows. */
export function spokenGrids({ mine, theirs }: Boards): string[] {
  return [...spokenGrid('Your fleet:', mine), ...spokenGrid("Opponent's waters:", theirs)];
}
