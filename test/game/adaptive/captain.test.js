import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { avoiding, onTheRim, uniform } from '../../../dist/bench/strategy/opponents.js';
import { adaptiveCaptain } from '../../../dist/game/adaptive/captain.js';
import { allCells } from '../../../dist/game/cell.js';
import { pick, seededRandom } from '../../../dist/game/random.js';
import { CLASSIC, MINI, RULEBOOK, SALVO } from '../../../dist/game/rules.js';
import { cellsOf, checkFullFleet, randomFleet } from '../../../dist/game/ship.js';
import { neighboursOf } from '../../../dist/game/strategies/grid.js';
import { captainAt } from '../../../dist/game/strategies/levels.js';
import { mean, shotsAt, sink, taught, viewWith } from './games.js';

const fleetsOf = (opponent) => opponent(seededRandom(2)).place;
const hard = () => captainAt('hard', seededRandom(1));

for (const rules of RULEBOOK) {
  test(`with a blank memory it is hard, under ${rules.name} rules`, () => {
    const fleet = randomFleet(rules, seededRandom(2));
    const play = (captain) => [captain.place(rules), sink(captain, fleet, rules)];
    assert.equal(play(adaptiveCaptain(seededRandom(1))), play(hard()));
  });
}

test('uniform fleets leave its aim as it was', () => {
  const draw = fleetsOf(uniform);
  const [captain, fleet] = [taught(30, draw), draw()];
  assert.equal(sink(captain, fleet), sink(hard(), fleet));
});

test('mini games and games without a shot teach it nothing', () => {
  const captain = adaptiveCaptain(seededRandom(1));
  const shots = shotsAt(randomFleet(MINI, seededRandom(3)));
  for (let game = 0; game < 5; game++) {
    captain.learn(viewWith({ rules: MINI, mine: { shots }, theirs: { shots } }));
    captain.learn(viewWith({}));
  }
  const play = (player) => [player.place(CLASSIC), sink(player, fleetsOf(uniform)())];
  assert.equal(play(captain), play(hard()));
});

for (const [rules, most] of [
  [CLASSIC, 28],
  [SALVO, 34],
]) {
  test(`it learns that ships are on the rim, under ${rules.name} rules`, () => {
    const draw = fleetsOf(onTheRim);
    const captain = taught(15, draw);
    assert.ok(mean(5, () => sink(captain, draw(), rules).length) < most);
  });

  test(`it knows a fleet again, under ${rules.name} rules`, () => {
    const fleets = Array.from({ length: 3 }, fleetsOf(uniform));
    let game = 0;
    const captain = taught(9, () => fleets[game++ % 3]);
    for (const fleet of fleets) {
      const cells = sink(captain, fleet, rules).map(({ cell }) => cell);
      assert.ok(cells.length <= 24);
      assert.is(new Set(cells).size, cells.length);
    }
  });
}

test('it leaves the cells beside a wreck alone if ships never touch', () => {
  const draw = fleetsOf(avoiding('side', 'corner'));
  const wasted = (captain) =>
    mean(4, () => {
      const fleet = draw();
      const shots = sink(captain, fleet);
      return fleet.flatMap(({ name, cells }) => {
        const beside = cells.flatMap(neighboursOf);
        const later = shots.slice(shots.findIndex(({ ship }) => ship === name) + 1);
        return later.filter(({ cell }) => beside.includes(cell));
      }).length;
    });
  assert.is(wasted(taught(30, draw)), 0);
  assert.ok(wasted(hard()) > 1);
});

test('it still sinks a fleet that breaks the habit', () => {
  const captain = taught(20, fleetsOf(onTheRim));
  const draw = fleetsOf(uniform);
  assert.ok(mean(3, () => sink(captain, draw()).length) < 80);
});

test('it learns from a revealed fleet that it never hit', () => {
  const fleet = fleetsOf(uniform)();
  const captain = adaptiveCaptain(seededRandom(1));
  for (let game = 0; game < 4; game++) captain.learn(viewWith({ theirs: { fleet } }));
  assert.is(sink(captain, fleet).length, 17);
});

test('it completes a fleet that it has seen only in part', () => {
  const fleet = fleetsOf(uniform)();
  const seen = cellsOf(fleet).slice(0, 15);
  const captain = adaptiveCaptain(seededRandom(1));
  const view = viewWith({ theirs: { shots: shotsAt(fleet, seen) } });
  for (let game = 0; game < 5; game++) captain.learn(view);
  const first = sink(captain, fleet).slice(0, 15);
  assert.equal(first.map(({ cell }) => cell).sort(), seen.toSorted());
});

test('it hides where the opponent fires late, and never the same way twice', () => {
  const captain = adaptiveCaptain(seededRandom(1));
  for (let game = 0; game < 20; game++) {
    const fleet = captain.place(CLASSIC);
    captain.learn(viewWith({ mine: { fleet, shots: shotsAt(fleet, allCells(10).slice(0, 50)) } }));
  }
  const fleets = Array.from({ length: 20 }, () => captain.place(CLASSIC));
  assert.ok(fleets.every((fleet) => checkFullFleet(CLASSIC, fleet).ok));
  assert.is(new Set(fleets.map((fleet) => cellsOf(fleet).join())).size, 20);
  const cells = fleets.flatMap(cellsOf);
  assert.ok(cells.filter((cell) => cell >= 'F').length > 0.75 * cells.length);
});

test('false answers neither stop it nor make it repeat a shot', () => {
  const random = seededRandom(4);
  const captain = taught(10, fleetsOf(onTheRim));
  for (const results of [['miss'], ['hit'], ['sunk'], ['miss', 'miss', 'hit', 'sunk']]) {
    const shots = [];
    while (shots.length < 100) {
      const cell = captain.aim(viewWith({ theirs: { shots } }), []);
      shots.push({ cell, result: pick(results, random), ship: pick(['Cruiser', 'Yacht'], random) });
    }
    assert.is(new Set(shots.map(({ cell }) => cell)).size, 100);
    captain.learn(viewWith({ theirs: { shots } }));
  }
});

test.run();
