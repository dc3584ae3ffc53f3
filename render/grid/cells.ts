// What each cell of a game's grid shows.
import { columnOf, rowOf, type Cell } from '../../game/cell.js';
import type { Chances } from '../../game/coach.js';
import type { Board } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip, type Rules } from '../../game/rules.js';
import { shipAt, type Fleet, type Ship } from '../../game/ship.js';
import { wasFiredAt, type Shot } from '../../game/shot.js';
import type { Playing } from '../effects.js';
import type { Tone } from '../frame.js';
import { heatOf } from '../hints.js';
import { burstArt, fireArt, shipArt, wreckArt } from './art.js';
import type { Scale, Tile } from './tiles.js';

export type Tiles = (cell: Cell) => Tile;

export interface Aim {
  readonly cursor?: Cell;
  readonly chances?: Chances;
  /** The cells that are named and not yet answered. */
  readonly volley?: readonly Cell[];
  /** In a review: the cell that the coach proposes instead. */
  readonly better?: Cell;
}

export type ShotEffect = Extract<Playing, { move: unknown }>;

/** A cell that is named for a salvo. */
export const SALVO_MARK = '◆';
export const BETTER_MARK = '*';

const WATER: Tile = { mark: '·', tone: 'ripple', ground: 'sea', hidesMark: true };

export function hullTone(rules: Rules, name: string): Tone {
  const index = rules.fleet.findIndex((kind) => kind.name === name);
  return `hull${Math.max(0, index)}`;
}

export function shipTile(ship: Ship, tone: Tone, cell: Cell, scale: Scale): Tile {
  return {
    mark: ship.name.charAt(0),
    tone: 'ink',
    ground: 'sea',
    hull: { tone, cells: ship.cells },
    art: scale.hasArt ? shipArt(ship, tone, cell, scale) : undefined,
    hidesMark: true,
  };
}

/** A lone ship may lie on a diagonal, where its hull crosses the corners of its neighbours. */
export function waterBeside(rules: Rules, tileOf: () => Tile | undefined): Tile {
  return hasOneShip(rules) ? { ...WATER, art: tileOf()?.art } : WATER;
}

/** `blaze` is the colour of a hit where it is only marked. */
export function boardTiles(
  rules: Rules,
  board: Board & { readonly wrecks: Fleet },
  blaze: Tone,
  scale: Scale,
): Tiles {
  const { fleet, shots, wrecks } = board;
  function hullTile(cell: Cell, wreck?: Ship, ship?: Ship): Tile | undefined {
    if (!wreck) return ship && shipTile(ship, hullTone(rules, ship.name), cell, scale);
    const art = scale.hasArt ? wreckArt(wreck, cell, scale) : undefined;
    const hull = { tone: scale.isPlain ? blaze : 'wreck', cells: wreck.cells } as const;
    return { mark: '#', tone: blaze, ground: 'sea', hull, art, hidesMark: true, isWreck: true };
  }
  return (cell) => {
    const [wreck, ship] = [shipAt(wrecks, cell), shipAt(fleet, cell)];
    const shot = shots.find((one) => one.cell === cell);
    const tile = hullTile(cell, wreck, ship);
    if (shot && shot.result !== 'miss' && !wreck) {
      const hull = { tone: blaze, cells: ship?.cells ?? [] };
      // Without colour, a lone X is lost among a hull's letters.
      const brackets = scale.isPlain && ship ? '><' : undefined;
      return {
        mark: 'X',
        tone: 'ink',
        ground: 'sea',
        hull,
        brackets,
        art: fireArt(scale, tile?.art),
      };
    }
    if (tile) return tile;
    const water = waterBeside(rules, () => hullTile(cell, wrecks[0], fleet[0]));
    if (!shot) return water;
    return { mark: scale.width > 3 ? '≈○≈' : '○', tone: 'splash', ground: 'sea', art: water.art };
  };
}

/** The same with the latest shots, the heat map, the volley and the cursor on top. */
export function aimedTiles(plain: Tiles, latest: readonly Shot[], aim: Aim, scale: Scale): Tiles {
  const { cursor, chances, volley, better } = aim;
  const heat = chances && heatOf(chances);
  return (cell) => {
    let tile = plain(cell);
    const chance = chances?.get(cell);
    const isLit = cursor && (rowOf(cursor) === rowOf(cell) || columnOf(cursor) === columnOf(cell));
    if (isLit && !heat) tile = { ...tile, ground: 'lit' };
    if (heat && chance) {
      const mark = `${Math.round(chance * 100)}${scale.width > 3 ? '%' : ''}`;
      tile = { mark, tone: 'splash', ground: `heat${heat(chance)}` };
    }
    // The picture of a wreck says enough, and brackets would cover it.
    if (wasFiredAt(cell, latest) && !(tile.isWreck && scale.hasArt))
      tile = { ...tile, brackets: '()', tone: tile.hull ? tile.tone : 'sight' };
    if (cell === better) {
      const mark = tile.mark.length < scale.width ? `${tile.mark}${BETTER_MARK}` : BETTER_MARK;
      tile = { mark, tone: 'ink', ground: 'good' };
    }
    if (volley?.includes(cell)) tile = { mark: SALVO_MARK, tone: 'ink', ground: 'ripple' };
    return cell === cursor ? { ...tile, brackets: '[]', isCursor: true } : tile;
  };
}

const SPLASH = { rings: ['splash', 'ripple'], marks: ['·', '○', '(○)', '≈ ≈'] } as const;
const BLAST = { rings: ['flame', 'gold', 'sight', 'splash'], marks: ['*', '>*<', '\\|/'] } as const;

function burstTile(under: Tile, { kind, progress }: ShotEffect, scale: Scale): Tile {
  const { rings, marks } = kind === 'splash' ? SPLASH : BLAST;
  if (scale.hasArt)
    return { ...under, mark: '', brackets: '', art: burstArt(scale, rings, progress, under.art) };
  const mark = required(marks[Math.floor(progress * marks.length)]);
  const ground = required(rings[Math.floor((1 - progress) * rings.length * 0.99)]);
  return { mark, tone: 'ink', ground };
}

/** A shot bursts in its cell. A ship that sinks blows up from that cell to its ends. */
export function burstingTiles(
  calm: Tiles,
  wrecks: Fleet,
  effects: readonly ShotEffect[],
  scale: Scale,
): Tiles {
  return (cell) => {
    const tile = calm(cell);
    for (const effect of effects) {
      const aimed = effect.move.shot.cell;
      const wreck = effect.kind === 'sinking' ? shipAt(wrecks, aimed) : undefined;
      if (cell !== aimed && !wreck?.cells.includes(cell)) continue;
      const steps = Math.hypot(rowOf(cell) - rowOf(aimed), columnOf(cell) - columnOf(aimed));
      const progress = wreck ? effect.progress * 1.5 - steps / 8 : effect.progress;
      if (progress >= 1) continue;
      const burst = { ...effect, progress: Math.max(0, progress) };
      return burstTile({ ...tile, isCursor: false }, burst, scale);
    }
    return tile;
  };
}
