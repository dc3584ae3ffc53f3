import { adaptiveCaptain } from '../../../dist/game/adaptive/captain.js';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { cellsOf } from '../../../dist/game/ship.js';
import { answerShot } from '../../../dist/game/shot.js';

const EMPTY = { fleet: [], shots: [] };

export function viewWith({ rules = CLASSIC, mine, theirs }) {
  return {
    rules,
    player: 1,
    mine: { ...EMPTY, ...mine },
    theirs: { ...EMPTY, ...theirs },
    ending: null,
  };
}

/** Fires at the cells, by default at those of the fleet. */
export function shotsAt(fleet, cells = cellsOf(fleet)) {
  return cells.reduce((shots, cell) => [...shots, answerShot(fleet, shots, cell)], []);
}

/** A captain that has sunk so many fleets from `draw`. */
export function taught(games, draw) {
  const captain = adaptiveCaptain(seededRandom(1));
  for (let game = 0; game < games; game++) {
    captain.learn(viewWith({ theirs: { shots: shotsAt(draw()) } }));
  }
  return captain;
}

/** The shots with which the captain sinks the fleet: under salvo rules, in volleys of three. */
export function sink(captain, fleet, rules = CLASSIC) {
  const shots = [];
  while (!shots.some(({ result }) => result === 'gameOver')) {
    const view = viewWith({ rules, theirs: { shots } });
    const named = [];
    while (named.length < (rules.hasVolleys ? 3 : 1)) named.push(captain.aim(view, named));
    for (const cell of named) shots.push(answerShot(fleet, shots, cell));
  }
  return shots;
}

export function mean(length, measure) {
  return Array.from({ length }, measure).reduce((sum, value) => sum + value) / length;
}
