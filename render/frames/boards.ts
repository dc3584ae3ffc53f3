// Both sides of the table: a grid, its latest shots and its fleet.
import { columnOf, rowOf, type Cell } from '../../game/cell.js';
import type { Chances } from '../../game/coach.js';
import { otherPlayer, volleysOf, type Board, type GameView } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { fleetStatus, isSinking, isSunk, wasFiredAt, type Shot } from '../../game/shot.js';
import { count } from '../../game/text.js';
import { wrecksIn } from '../../game/wrecks.js';
import {
  centred,
  clip,
  padded,
  sideBySide,
  textLine,
  type Line,
  type Tone,
  type WindowSize,
} from '../frame.js';
import { heatOf } from '../hints.js';
import { answerText } from '../sentences.js';
import { gridLines, LABEL_COLUMNS, type Scale, type Tile } from './tiles.js';

export const LEGEND = 'X hit  ○ miss  # sunk';

export const WATER: Tile = { mark: '·', tone: 'ripple', ground: 'sea' };

export const GAP = 3;
const LEAST_PANEL = 38;
const LEAST_COLUMNS = 2 * LEAST_PANEL + GAP;
/** Titles, labels, a line of the log, messages, the status and the footer. */
const OTHER_ROWS = 8;
export const MESSAGE_ROWS = 2;
const MOST_LOG_ROWS = 8;
const MOST_HEIGHT = 4;

export interface Layout extends Scale {
  readonly panel: number;
  /** Both panels and the gap. One column more is the narrowest window. */
  readonly columns: number;
  readonly logRows: number;
  /** Whether each fleet is listed in one row, to make room for a long message. */
  readonly hasBriefFleets: boolean;
}

/**
 * The largest cells that are about square and fit the window. Spare rows go to the log. `extraRows`
 * for messages come from the log first, then from the lists of ships, and last from the cells.
 */
export function layoutFor({ size, fleet }: Rules, window: WindowSize, extraRows = 0): Layout {
  const rows = window.rows - OTHER_ROWS - fleet.length;
  const gridRows = Math.min(rows, rows - extraRows + fleet.length - 1);
  const widest = ((window.columns - 1 - GAP) / 2 - LABEL_COLUMNS) / size;
  const height = Math.max(1, Math.floor(Math.min(gridRows / size, (widest - 1) / 2, MOST_HEIGHT)));
  const width = 2 * height + 1;
  const panel = Math.max(LEAST_PANEL, LABEL_COLUMNS + size * width);
  const spareRows = rows - extraRows - size * height;
  return {
    width,
    height,
    panel,
    columns: 2 * panel + GAP,
    logRows: Math.max(1, Math.min(spareRows, MOST_LOG_ROWS)),
    hasBriefFleets: extraRows > 0 && spareRows < 0,
  };
}

/** A layout with room for the messages, and their lines. Only a window under 24 rows cuts them. */
export function layoutWithMessages(
  rules: Rules,
  window: WindowSize,
  messagesIn: (columns: number) => Line[],
): { layout: Layout; messages: Line[] } {
  const mostExtraRows = Math.max(0, window.rows - OTHER_ROWS - rules.size - 1);
  const wanted = Math.max(0, messagesIn(LEAST_COLUMNS).length - MESSAGE_ROWS);
  const extraRows = Math.min(wanted, mostExtraRows);
  const layout = layoutFor(rules, window, extraRows);
  const blanks = Array.from({ length: MESSAGE_ROWS + extraRows }, (): Line => []);
  return { layout, messages: [...blanks, ...messagesIn(layout.columns)].slice(-blanks.length) };
}

export interface Aim {
  readonly cursor?: Cell;
  readonly chances?: Chances;
  /** The cells that are named and not yet answered. */
  readonly volley?: readonly Cell[];
}

export function hullTone(rules: Rules, name: string): Tone {
  return `hull${Math.max(
    0,
    rules.fleet.findIndex((kind) => kind.name === name),
  )}`;
}

function boardTiles(
  rules: Rules,
  { fleet, shots }: Board,
  blaze: Tone,
  { width }: Scale,
): (cell: Cell) => Tile {
  const wrecks: Fleet =
    fleet.length > 0 ? fleet.filter((ship) => isSunk(ship, shots)) : wrecksIn(rules, shots);
  return (cell) => {
    const [wreck, ship] = [wrecks, fleet].map((ships) =>
      ships.find(({ cells }) => cells.includes(cell)),
    );
    const shot = shots.find((one) => one.cell === cell);
    const onHull = { tone: 'ink', ground: 'sea' } as const;
    if (wreck)
      return { mark: '#', tone: blaze, ground: 'sea', hull: { tone: 'wreck', cells: wreck.cells } };
    if (shot?.result === 'miss')
      return { mark: width > 3 ? '≈○≈' : '○', tone: 'splash', ground: 'sea' };
    if (shot) return { ...onHull, mark: 'X', hull: { tone: blaze, cells: ship?.cells ?? [] } };
    if (!ship) return WATER;
    return {
      ...onHull,
      mark: ship.name.charAt(0),
      hull: { tone: hullTone(rules, ship.name), cells: ship.cells },
    };
  };
}

/** The same with the latest shots, the heat map, the volley and the cursor on top. */
function aimedTiles(
  plain: (cell: Cell) => Tile,
  latest: readonly Shot[],
  aim: Aim,
  { width }: Scale,
): (cell: Cell) => Tile {
  const { cursor, chances, volley } = aim;
  const heat = chances && heatOf(chances);
  return (cell) => {
    let tile = plain(cell);
    const chance = chances?.get(cell);
    const isLit = cursor && (rowOf(cursor) === rowOf(cell) || columnOf(cursor) === columnOf(cell));
    if (isLit) tile = { ...tile, ground: 'lit' };
    if (heat && chance) {
      const mark = `${Math.round(chance * 100)}${width > 3 ? '%' : ''}`;
      tile = { mark, tone: 'splash', ground: `heat${heat(chance)}` };
    }
    if (wasFiredAt(cell, latest))
      tile = { ...tile, brackets: '()', tone: tile.hull ? tile.tone : 'sight' };
    if (volley?.includes(cell)) tile = { mark: '?', tone: 'ink', ground: 'gold' };
    return cell === cursor ? { ...tile, brackets: '[]', isCursor: true } : tile;
  };
}

/** The fullest wording that fits, of a turn's sinkings and its other hits. */
function sinkingText(label: string, volley: readonly Shot[], columns: number): string {
  const cellsOf = (shots: readonly Shot[]): string => shots.map(({ cell }) => cell).join(' ');
  const [sinkings, hits] = [
    volley.filter(isSinking),
    volley.filter(({ result }) => result === 'hit'),
  ];
  const names = sinkings.map(({ ship }) => ship ?? 'a ship').join(', ');
  const others = hits.length > 0 ? `; hit ${cellsOf(hits)}` : '';
  const text = `${cellsOf(sinkings)}: SUNK ${names}${others}`;
  if (volley.length === 1) return `${label} ${text}`;
  const wordings = [`${label}${sinkings.length > 1 || others ? 's' : ''} ${text}`, text];
  const briefest = `${cellsOf(sinkings)}: SUNK ${count(sinkings.length, 'ship')}${others}`;
  return wordings.find((one) => one.length <= columns) ?? briefest;
}

/** A sinking is a bar across the panel for as long as it is that side's latest turn. */
function turnLine(
  label: string,
  volley: readonly Shot[],
  blaze: Tone,
  { panel }: Layout,
  isLatest: boolean,
): Line {
  const toneOf = ({ result }: Shot): Tone =>
    !isLatest ? 'faint' : result === 'miss' ? 'miss' : blaze;
  const first = required(volley[0]);
  const room = panel - LABEL_COLUMNS;
  if (isLatest && volley.some(isSinking)) {
    const text = sinkingText(label, volley, panel);
    return [{ text: centred(clip(text, panel), panel), tone: blaze, isReversed: true }];
  }
  const indent = { text: ' '.repeat(LABEL_COLUMNS) };
  if (volley.length === 1)
    return [
      indent,
      { text: clip(`${label} ${first.cell}: ${answerText(first)}`, room), tone: toneOf(first) },
    ];
  const hits = volley.filter(({ result }) => result !== 'miss').length;
  return [
    indent,
    ...volley.map((shot) => ({ text: `${shot.cell} `, tone: toneOf(shot) })),
    { text: `- ${count(hits, 'hit')}`, tone: isLatest ? undefined : 'faint' },
  ];
}

function fleetLines(rules: Rules, { fleet, shots }: Board, isBrief: boolean): Line[] {
  const ships = fleetStatus(rules, shots).map(({ name, length = 0, ...status }) => {
    const ship = fleet.find((one) => one.name === name);
    const isGone = status.isSunk || (ship !== undefined && isSunk(ship, shots));
    const gap = isBrief ? '' : ' ';
    const parts = Array.from({ length }, (_, index) => {
      const cell = ship?.cells[index];
      return cell && wasFiredAt(cell, shots)
        ? ({ text: `X${gap}`, tone: 'hit' } as const)
        : ({ text: `■${gap}`, tone: 'ship' } as const);
    });
    return { name, isGone, hull: isGone ? textLine('sunk', 'faint') : parts };
  });
  if (isBrief) return [[{ text: ' ' }, ...ships.flatMap(({ hull }) => [{ text: '  ' }, ...hull])]];
  return ships.map(({ name, isGone, hull }) => [
    { text: `   ${padded(clip(name, 24), 17)} `, tone: isGone ? 'faint' : undefined },
    ...hull,
  ]);
}

export interface Sides {
  readonly mine?: Aim;
  readonly theirs?: Aim;
  /** For each side, its title and what its log calls a shot. */
  readonly names?: readonly (readonly [title: string, shot: string])[];
}

const OUR_NAMES = [
  ['Your fleet', 'Their shot'],
  ["Opponent's waters", 'Your shot'],
] as const;

const lastGrids = new WeakMap<object, { inputs: readonly unknown[]; lines: Line[] }>();

/**
 * The grids are most of a frame's cost, and most frames change neither. A grid is remembered by
 * its first shot, which stays the same object for as long as the game is on show.
 */
function rememberedGrid(
  { shots, fleet }: Board,
  rest: readonly unknown[],
  draw: () => Line[],
): Line[] {
  const [key, inputs] = [
    shots[0] ?? shots,
    [shots.length, fleet.length, ...shots, ...fleet, ...rest],
  ];
  const last = lastGrids.get(key);
  if (last?.inputs.every((input, at) => input === inputs[at])) return last.lines;
  const lines = draw();
  lastGrids.set(key, { inputs, lines });
  return lines;
}

export function boardLines(view: GameView, layout: Layout, sides: Sides = {}): Line[] {
  const { rules, player } = view;
  const [left = [], right = []] = (['mine', 'theirs'] as const).map((side, index) => {
    const [title, label] = required((sides.names ?? OUR_NAMES)[index]);
    const [board, aim, isMine] = [view[side], sides[side], side === 'mine'];
    const turns = volleysOf(view, isMine ? otherPlayer(player) : player).reverse();
    const { cursor, chances, volley } = aim ?? {};
    const inputs = [isMine, layout.height, layout.width, !aim, cursor, chances, volley?.join()];
    const grid = rememberedGrid(board, inputs, () => {
      const plain = boardTiles(rules, board, isMine ? 'fire' : 'gold', layout);
      const tiles = aimedTiles(plain, turns[0] ?? [], aim ?? {}, layout);
      return gridLines(rules.size, layout, tiles, { cursor, takesClicks: aim !== undefined });
    });
    const log = Array.from({ length: layout.logRows }, (_, back) => {
      // A long log ends with a blank line.
      const volley = back > 1 && back === layout.logRows - 1 ? undefined : turns[back];
      return volley ? turnLine(label, volley, isMine ? 'hit' : 'score', layout, back === 0) : [];
    });
    return [
      textLine(`   ${clip(title, layout.panel - LABEL_COLUMNS)}`, 'title'),
      ...grid,
      ...log,
      ...fleetLines(rules, board, layout.hasBriefFleets),
    ];
  });
  return sideBySide(left, right, layout.panel + GAP);
}
