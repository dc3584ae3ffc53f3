import { pick } from '../random.js';
import { CLASSIC } from '../rules.js';
import { openCells } from '../shot.js';
import { neighboursOf } from './grid.js';
import type { Strategy } from './strategy.js';

/** Hunt and target: fires at random until it hits, then at every neighbour of a hit. */
export const easy: Strategy = (shots, random) => {
  const open = openCells(CLASSIC.size, shots);
  const target = shots
    .filter((shot) => shot.result !== 'miss')
    .flatMap((shot) => neighboursOf(shot.cell))
    .findLast((cell) => open.includes(cell));
  return target ?? pick(open, random);
};
