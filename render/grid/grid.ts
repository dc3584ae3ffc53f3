// One grid of a game. The grids are most of a frame's cost, and a referee draws them for all its
// guests. Most frames change few cells or none, so each step is redone only if its inputs are new.
import { allCells } from '../../game/cell.js';
import type { Board } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import type { Line, Tone } from '../frame.js';
import { wrecksOn } from '../marks.js';
import { aimedTiles, boardTiles, burstingTiles, type Aim, type ShotEffect } from './cells.js';
import { gridLines, type DrawnCells, type Scale } from './tiles.js';

export interface GridLook {
  /** The colour of a hit where it is only marked. */
  readonly blaze: Tone;
  /** The shots that stand out as the last turn's. */
  readonly latest?: readonly Shot[];
  readonly aim?: Aim;
  readonly effects: readonly ShotEffect[];
}

type Steps = Map<string, { readonly inputs: readonly unknown[]; readonly value: unknown }>;

/** By a grid's first shot, which stays the same object for as long as the game is on show. */
const memories = new WeakMap<object, Steps>();

export function gridOf(rules: Rules, board: Board, scale: Scale, look: GridLook): Line[] {
  const { shots, fleet } = board;
  const { blaze, latest = [], aim, effects } = look;
  const steps = memories.get(shots[0] ?? shots) ?? (new Map() as Steps);
  memories.set(shots[0] ?? shots, steps);
  function remembered<Value>(step: string, inputs: readonly unknown[], make: () => Value): Value {
    const last = steps.get(step);
    if (last?.inputs.length === inputs.length && last.inputs.every((one, at) => one === inputs[at]))
      return last.value as Value;
    const value = make();
    steps.set(step, { inputs, value });
    return value;
  }

  const { cursor, chances, volley, better } = aim ?? {};
  const takesClicks = aim !== undefined;
  const style = [scale.height, scale.hasArt, blaze, takesClicks];
  const state = [...style, ...shots, ...fleet];
  const stage = effects.map(({ progress }) => progress).join();
  const marks = [latest.length, cursor, chances, volley?.join(), better?.join(), stage];
  return remembered('lines', [...state, ...marks], () => {
    const [plain, wrecks] = remembered('board', state, () => {
      const sunk = wrecksOn(rules, board);
      const tileAt = boardTiles(rules, { ...board, wrecks: sunk }, blaze, scale);
      return [new Map(allCells(rules.size).map((cell) => [cell, tileAt(cell)])), sunk] as const;
    });
    const calm = aimedTiles((cell) => required(plain.get(cell)), latest, aim ?? {}, scale);
    const drawn = remembered('cells', style, (): DrawnCells => new Map());
    const tiles = burstingTiles(calm, wrecks, effects, scale);
    return gridLines(rules.size, scale, tiles, { cursor, takesClicks, drawn });
  });
}
