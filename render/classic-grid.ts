import { gridRows, rowName, type Cell } from '../game/cell.js';
import type { Board, GameView } from '../game/game.js';
import { required } from '../game/result.js';
import type { Rules } from '../game/rules.js';
import { fleetStatus, type Shot } from '../game/shot.js';
import { count } from '../game/text.js';
import { MARK_TONES, markAt, type Mark } from './boards.js';
import {
  clip,
  padded,
  plainText,
  sideBySide,
  textLine,
  type Line,
  type Span,
  type Tone,
} from './frame.js';
import { shadesOf, type Chances } from './hints.js';
import { answerText } from './sentences.js';

export const CLASSIC_COLUMNS = 80;
export const PANEL_WIDTH = 40;
export const LEGEND = '# ship  X hit  o miss';

const SYMBOLS: Readonly<Record<Mark, string>> = { water: '.', ship: '#', hit: 'X', miss: 'o' };

export interface Aim {
  readonly cursor?: Cell;
  readonly chances?: Chances;
  /** The cells that are named and not yet answered. */
  readonly volley?: readonly Cell[];
  /** While the mini ship is being placed. */
  readonly ownCursor?: Cell;
}

export function cellSpan(board: Board, cell: Cell): Span {
  const mark = markAt(board, cell);
  return { text: ` ${SYMBOLS[mark]} `, tone: MARK_TONES[mark] };
}

function withCursor(span: Span, isCursor: boolean): Span {
  return isCursor ? { text: `[${span.text.charAt(1)}]`, isCursor } : span;
}

function targetSpans(board: Board, { cursor, chances, volley }: Aim): (cell: Cell) => Span {
  const shadeOf = chances && shadesOf(chances);
  const spanOf = (cell: Cell): Span => {
    if (volley?.includes(cell)) return { text: ' ? ', tone: 'good' };
    const shade = shadeOf?.(cell);
    return shade ? { text: shade.repeat(3), tone: 'hint' } : cellSpan(board, cell);
  };
  return (cell) => ({ ...withCursor(spanOf(cell), cell === cursor), cell });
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

const toneOf = ({ result }: Shot): Tone => (result === 'miss' ? 'miss' : 'hit');

function lastShotLine(who: string, { shots, lastVolley = 1 }: Board): Line {
  const shot = shots.at(-1);
  if (!shot) return [];
  if (lastVolley === 1)
    return textLine(
      clip(`${who} ${shot.cell}: ${answerText(shot)}`, PANEL_WIDTH - 1),
      toneOf(shot),
    );
  const volley = shots.slice(-lastVolley);
  const hits = volley.filter(({ result }) => result !== 'miss').length;
  return [
    { text: `${who}s` },
    ...volley.map((one) => ({ text: ` ${one.cell}`, tone: toneOf(one) })),
    { text: `: ${count(hits, 'hit')}` },
  ];
}

function fleetLines(rules: Rules, shots: readonly Shot[]): Line[] {
  return fleetStatus(rules, shots).map(({ name, length, isSunk }) => [
    { text: `    ${padded(clip(name, 24), 17)} `, tone: isSunk ? 'faint' : undefined },
    isSunk ? { text: 'sunk', tone: 'hit' } : { text: '#'.repeat(length ?? 0), tone: 'ship' },
  ]);
}

/** Both grids, the last shot on each, and both fleets. A spectator has other `titles`. */
export function boardLines(
  { rules, mine, theirs }: GameView,
  aim: Aim = {},
  titles = ['Your fleet', "Opponent's waters", 'Their shot', 'Your shot'],
): Line[] {
  const panel = (side: number, board: Board, spanOf: (cell: Cell) => Span): Line[] => [
    ...gridLines(rules, clip(required(titles[side]), PANEL_WIDTH - 1), spanOf),
    lastShotLine(required(titles[side + 2]), board),
    ...fleetLines(rules, board.shots),
  ];
  const left = panel(0, mine, (cell) => withCursor(cellSpan(mine, cell), cell === aim.ownCursor));
  return sideBySide(left, panel(1, theirs, targetSpans(theirs, aim)), PANEL_WIDTH);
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
