import { NEIGHBOURS, stepFrom } from '../cell.js';
import { pick } from '../random.js';
import { CLASSIC } from '../rules.js';
import { openCells } from '../shot.js';
import type { Strategy } from './strategy.js';

/** Hunt and target: fires at random until it hits, then at every neighbour of a hit. */
export const easy: Strategy = (shots, random) => {
  const open = openCells(CLASSIC.size, shots);
  const target = shots
    .filter((shot) => shot.result !== 'miss')
    .flatMap((shot) => NEIGHBOURS.map((step) => stepFrom(shot.cell, step, CLASSIC.size)))
    .findLast((cell) => cell !== undefined && open.includes(cell));
  return target ?? pick(open, random);
};
