// Both sides of the table, in panels: a grid, its fleet and its latest shots.
import { otherPlayer, volleysOf, type Board, type GameView } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip, type Rules } from '../../game/rules.js';
import { fleetStatus, isSinking, isSunk, wasFiredAt, type Shot } from '../../game/shot.js';
import { count } from '../../game/text.js';
import type { Playing } from '../effects.js';
import {
  centred,
  clip,
  padded,
  sideBySide,
  textLine,
  widthOf,
  type Line,
  type Tone,
} from '../frame.js';
import { hasLoneShipSunk } from '../marks.js';
import { answerText } from '../sentences.js';
import type { Aim, ShotEffect } from '../grid/cells.js';
import { gridOf } from '../grid/grid.js';
import { fleetRows, type Layout } from './layout.js';
import type { Band, Panel } from './panel.js';

export const LEGEND = 'X hit  ○ miss  # sunk';

/** The longest of our names in each of the list's two columns. */
const NAME_COLUMNS = ['Aircraft Carrier'.length, 'Patrol Boat'.length];
const SECOND_COLUMN = 24;

function cellsOf(shots: readonly Shot[]): string {
  return shots.map(({ cell }) => cell).join(' ');
}

/** The fullest wording that fits, of a turn's sinkings and its other hits. */
function sinkingText(label: string, volley: readonly Shot[], columns: number): string {
  const [sinkings, hits] = [
    volley.filter(isSinking),
    volley.filter(({ result }) => result === 'hit'),
  ];
  const names = sinkings.map(({ ship }) => ship ?? 'a ship').join(', ');
  const others = hits.length > 0 ? `; hit ${cellsOf(hits)}` : '';
  const text = `${cellsOf(sinkings)}: SUNK ${names}${others}`;
  if (volley.length === 1) return `${label} ${text}`;
  const start = sinkings.length > 1 || others ? label.replace(/shot/i, '$&s') : label;
  const wordings = [`${start} ${text}`, text, `SUNK ${names}${others}`];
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
  const room = panel - 1;
  if (isLatest && volley.some(isSinking)) {
    const text = sinkingText(label, volley, panel);
    return [{ text: centred(clip(text, panel), panel), tone: blaze, isReversed: true }];
  }
  const indent = { text: ' ' };
  if (volley.length === 1)
    return [
      indent,
      { text: clip(`${label} ${first.cell}: ${answerText(first)}`, room), tone: toneOf(first) },
    ];
  const hits = volley.filter(({ result }) => result === 'hit');
  const misses = volley.filter(({ result }) => result === 'miss');
  const part = (word: string, shots: readonly Shot[]): Line =>
    shots[0] ? [{ text: `${word} ${cellsOf(shots)}  `, tone: toneOf(shots[0]) }] : [];
  return [
    indent,
    ...part('Sunk', volley.filter(isSinking)),
    ...part('Hit', hits),
    ...part('Missed', misses),
  ];
}

function fleetLines(rules: Rules, { fleet, shots }: Board, { detail, panel }: Layout): Line[] {
  // Where a ship is unseen, only a lone one can be known to have taken the hits.
  const sureHits = hasOneShip(rules) ? shots.filter(({ result }) => result !== 'miss').length : 0;
  const ships = fleetStatus(rules, shots).map(({ name, length = 0, ...status }) => {
    const ship = fleet.find((one) => one.name === name);
    const isGone = status.isSunk || (ship !== undefined && isSunk(ship, shots));
    const parts = Array.from({ length }, (_, index) => {
      const cell = ship?.cells[index];
      return (cell ? wasFiredAt(cell, shots) : index < sureHits)
        ? ({ text: 'X', tone: 'hit' } as const)
        : ({ text: '■', tone: 'ship' } as const);
    });
    return { name, isGone, hull: isGone ? textLine('#'.repeat(length || 1), 'faint') : parts };
  });
  if (detail === 'brief') return [ships.flatMap(({ hull }) => [{ text: '  ' }, ...hull])];
  const rows = fleetRows(rules);
  const offset = Math.max(SECOND_COLUMN, Math.floor(panel / 2));
  const [first = [], second = []] = NAME_COLUMNS.map((columns, column) =>
    ships.slice(column * rows, (column + 1) * rows).map(({ name, isGone, hull }): Line => {
      const start = column === 0 ? 0 : offset;
      // In the narrowest panel, a long hull has to start early.
      const room = Math.min(columns, panel - start - widthOf(hull) - 1);
      const text = `${column === 0 ? ' ' : ''}${padded(clip(name, room), room)} `;
      return [{ text, tone: isGone ? 'faint' : undefined }, ...hull];
    }),
  );
  return sideBySide(first, second, offset);
}

export interface Sides {
  readonly mine?: Aim;
  readonly theirs?: Aim;
  /** For each side, its title and what its log calls a shot. */
  readonly names?: readonly (readonly [title: string, shot: string])[];
  readonly effects?: readonly Playing[];
}

const OUR_NAMES = [
  ['Your fleet', 'Their shot'],
  ["Opponent's waters", 'Your shot'],
] as const;

interface Side {
  readonly grid: Panel;
  readonly fleet: readonly Line[];
  readonly log: readonly Line[];
}

function withLastSinking(view: GameView): Pick<GameView, 'moves'> {
  const { rules, moves } = view;
  const last = moves.at(-1);
  if (!hasLoneShipSunk(view) || last?.shot.result !== 'hit') return { moves };
  const shot: Shot = { ...last.shot, result: 'gameOver', ship: rules.fleet[0]?.name };
  return { moves: moves.with(-1, { ...last, shot }) };
}

function sideOf(view: GameView, side: 'mine' | 'theirs', layout: Layout, sides: Sides): Side {
  const { rules, player } = view;
  const [board, aim, isMine] = [view[side], sides[side], side === 'mine'];
  const [title, label] = required((sides.names ?? OUR_NAMES)[isMine ? 0 : 1]);
  const firer = isMine ? otherPlayer(player) : player;
  // Without a log, as in a review, no earlier shot may stand out either.
  const turns = layout.logRows > 0 ? volleysOf(withLastSinking(view), firer).reverse() : [];
  const effects = (sides.effects ?? []).filter(
    (effect): effect is ShotEffect => 'move' in effect && effect.move.by === firer,
  );
  const lines = gridOf(rules, board, layout, {
    blaze: isMine ? 'fire' : 'gold',
    latest: turns[0],
    aim,
    effects,
  });
  const log = Array.from({ length: layout.logRows }, (_, back) => {
    const turn = turns[back];
    return turn ? turnLine(label, turn, isMine ? 'hit' : 'score', layout, back === 0) : [];
  });
  return { grid: { title, lines }, fleet: fleetLines(rules, board, layout), log };
}

/** The grids, and under them as much of the fleets and the log as the layout has room for. */
export function boardBands(view: GameView, layout: Layout, sides: Sides = {}): Band[] {
  const [left, right] = [
    sideOf(view, 'mine', layout, sides),
    sideOf(view, 'theirs', layout, sides),
  ];
  const band = (title: string, linesOf: (side: Side) => readonly Line[]): Band => [
    { title, lines: linesOf(left) },
    { title, lines: linesOf(right) },
  ];
  const grids: Band = [left.grid, right.grid];
  if (layout.detail === 'none') return [grids];
  if (layout.detail !== 'apart' || layout.logRows === 0)
    return [grids, band('Ships', ({ fleet, log }) => [...fleet, ...log])];
  return [grids, band('Ships', ({ fleet }) => fleet), band('Shots', ({ log }) => log)];
}
