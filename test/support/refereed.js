import { FLEET } from '../released/support.js';

export const FLEET_CELLS = FLEET.flatMap(({ cells }) => cells);

/** `FLEET` as `PLACE`, `PLACED` or `REVEAL` lines. */
export const shipLines = (keyword) =>
  FLEET.map(({ name, cells }) => [keyword, name, ...cells].join(':'));
