import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { coach } from '../../dist/game/coach.js';
import { newGame, volleysOf } from '../../dist/game/game.js';
import { seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { LEVELS, STRATEGIES } from '../../dist/game/strategies/levels.js';
import { playOut } from '../../dist/game/strategies/strategy.js';
import { openHits, wrecksIn } from '../../dist/game/wrecks.js';
import { shots } from '../support/fleet.js';

/** Player 1 fires these turns, and player 2 misses once after each. */
const gameOf = (rules, turns) => ({
  ...newGame(rules),
  moves: turns.flatMap((turn) => [
    ...turn.map((shot) => ({ by: 1, shot })),
    { by: 2, shot: { cell: 'A1', result: 'miss' } },
  ]),
});
const oneByOne = (fired) => fired.map((shot) => [shot]);

test('on the mini grid the chances are exact, and so are skill and luck', () => {
  // Of the 24 ships, 3 cover a corner and 7 a middle cell. Of those 3, one covers each of six cells.
  const {
    shots: [first, second],
    skill,
    luck,
    hits,
    mistakes,
  } = coach(gameOf(MINI, oneByOne(shots('A1 hit, B2 miss'))), 1);
  assert.equal([first.chance, first.best, first.bestChance], [3 / 24, 'B2', 7 / 24]);
  assert.equal([second.chance, second.best], [1 / 3, 'B2']);
  assert.equal([hits, mistakes], [1, [first]]);
  assert.equal(
    [skill, luck].map((value) => value.toFixed(6)),
    [(3 / 7 + 1) / 2, 1 - 3 / 24 - 1 / 3].map((value) => value.toFixed(6)),
  );
});

test('a volley is judged by the answers before it, and each poor cell against another good one', () => {
  const game = gameOf(SALVO, [shots('E5 hit, A1 miss, J10 miss')]);
  const [middle, ...corners] = coach(game, 1).shots;
  assert.equal(
    volleysOf(game, 1).map((volley) => volley.length),
    [3],
  );
  assert.is(corners[0].chances, middle.chances);
  assert.is(new Set(corners.map(({ best }) => best)).size, 2);
  assert.ok(corners.every(({ chance, bestChance }) => bestChance > 2 * chance));
});

test('no shot, and a shot at a cell twice, are judged without a NaN', () => {
  assert.equal([coach(newGame(CLASSIC), 1).skill, coach(newGame(CLASSIC), 1).luck], [0, 0]);
  const again = coach(gameOf(MINI, oneByOne(shots('A1 miss, A1 miss'))), 1).shots[1];
  assert.is(again.chance, 0);
});

test('skill ranks the levels, and marks at most three shots', () => {
  const skills = LEVELS.map((level) => {
    const games = [1, 2, 3, 4, 5, 6].map((seed) => {
      const fired = playOut(
        CLASSIC,
        STRATEGIES[level],
        randomFleet(CLASSIC, seededRandom(seed)),
        seededRandom(seed, 1),
      );
      return coach(gameOf(CLASSIC, oneByOne(fired)), 1);
    });
    assert.ok(games.every(({ mistakes }) => mistakes.length <= 3));
    return games.reduce((sum, { skill }) => sum + skill, 0);
  });
  assert.ok(skills[0] < skills[1] && skills[1] < skills[2], `${skills}`);
});

test('a wreck has the cells that the answers determine, and no others', () => {
  const wrecks = (text) => wrecksIn(CLASSIC, shots(text)).map(({ cells }) => cells.join(' '));
  assert.equal(wrecks('A1 hit, A2 hit, B3 hit, A3 sunk Cruiser'), ['A1 A2 A3']);
  assert.equal(wrecks('A1 hit, A3 hit, A2 sunk Patrol Boat'), ['A2']);
  assert.equal(wrecks('A1 hit, A3 hit, A2 sunk Patrol Boat, A4 hit, A5 sunk Cruiser'), [
    'A1 A2',
    'A3 A4 A5',
  ]);
  assert.equal(wrecks('A1 hit, A2 hit, A3 sunk Destroyer'), ['A2 A3']);
  assert.equal(wrecks('A1 sunk Cruiser, J1 sunk'), ['A1', 'J1']);
  assert.equal(openHits(CLASSIC, shots('A1 hit, J1 miss, C5 hit, A2 sunk Patrol Boat')), ['C5']);
});

test('more hits than a fleet has cells leave each wreck its last cell alone', () => {
  const hits = allCells(10).map((cell) => ({ cell, result: 'hit' }));
  const sinkings = hits.splice(42, 5).map(({ cell }) => ({ cell, result: 'sunk', ship: 'Junk' }));
  assert.equal(
    wrecksIn(CLASSIC, [...hits, ...sinkings]).map(({ cells }) => cells),
    sinkings.map(({ cell }) => [cell]),
  );
});

test('no wreck of a real game has a cell of another ship', () => {
  for (let seed = 0; seed < 40; seed++) {
    const fleet = randomFleet(CLASSIC, seededRandom(seed));
    for (const { name, cells } of wrecksIn(
      CLASSIC,
      playOut(CLASSIC, STRATEGIES.easy, fleet, seededRandom(seed, 1)),
    ))
      assert.ok(
        cells.every((cell) => fleet.find((ship) => ship.name === name).cells.includes(cell)),
        `${seed}`,
      );
  }
});

test.run();
