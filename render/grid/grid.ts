// One grid of a game. The grids are most of a frame's cost, and a referee draws them for all its
// guests. Most frames change few cells or none, so each step is redone only if its inputs are new.
import { allCells, type Cell } from '../../game/cell.js';
import type { Board } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import type { Shot } from '../../game/shot.js';
import type { Line, Tone } from '../frame.js';
import { wrecksOn } from '../marks.js';
import { newMemory } from '../memory.js';
import { aimedTiles, boardTiles, burstingTiles, type Aim, type ShotEffect } from './cells.js';
import { gridLines, type DrawnCells, type Scale, type Tile } from './tiles.js';

export interface GridLook {
  /** The colour of a hit where it is only marked. */
  readonly blaze: Tone;
  /** The shots that stand out as the last turn's. */
  readonly latest?: readonly Shot[];
  readonly aim?: Aim;
  readonly effects: readonly ShotEffect[];
}

const drawnLines = newMemory<Line[]>();
const plainBoards = newMemory<readonly [ReadonlyMap<Cell, Tile>, Fleet]>();
const drawnCells = newMemory<DrawnCells>();

export function gridOf(rules: Rules, board: Board, scale: Scale, look: GridLook): Line[] {
  const { shots, fleet } = board;
  const { blaze, latest = [], aim, effects } = look;
  // The first shot stays the same object for as long as the game is on show.
  const key = shots[0] ?? shots;
  const { cursor, chances, volley, better } = aim ?? {};
  const takesClicks = aim !== undefined;
  const style = [scale.height, scale.hasArt, scale.isPlain, blaze, takesClicks];
  const state = [...style, ...shots, ...fleet];
  const stage = effects.map(({ progress }) => progress).join();
  const marks = [latest.length, cursor, chances, volley?.join(), better, stage];
  return drawnLines(key, [...state, ...marks], () => {
    const [plain, wrecks] = plainBoards(key, state, () => {
      const sunk = wrecksOn(rules, board);
      const tileAt = boardTiles(rules, { ...board, wrecks: sunk }, blaze, scale);
      return [new Map(allCells(rules.size).map((cell) => [cell, tileAt(cell)])), sunk] as const;
    });
    const calm = aimedTiles((cell) => required(plain.get(cell)), latest, aim ?? {}, scale);
    const drawn = drawnCells(key, style, (): DrawnCells => new Map());
    const tiles = burstingTiles(calm, wrecks, effects, scale);
    return gridLines(rules.size, scale, tiles, { cursor, takesClicks, drawn });
  });
}
