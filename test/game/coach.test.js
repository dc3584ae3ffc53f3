import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { coach, isMistake, raceOf } from '../../dist/game/coach.js';
import { newGame } from '../../dist/game/game.js';
import { seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI, RULEBOOK, SALVO } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { answerShot } from '../../dist/game/shot.js';
import { densityPlayer } from '../../dist/game/strategies/density.js';
import { captainAt, STRATEGIES } from '../../dist/game/strategies/levels.js';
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

const judged = (rules, text) => coach(gameOf(rules, oneByOne(shots(text))), 1);
const verdictsOf = ({ shots }) => shots.map(({ verdict }) => verdict);

/** Player 1 fires until the fleet is sunk, or for 60 shots. A salvo has four. */
function gameBy(rules, aim, seed, answer = answerShot) {
  const fleet = randomFleet(rules, seededRandom(seed));
  const turns = [];
  for (let fired = []; fired.length < 60; fired = turns.flat()) {
    const [named, turn] = [[], []];
    while (named.length < (rules.hasVolleys ? 4 : 1))
      named.push(aim({ rules, theirs: { shots: fired } }, named));
    for (const cell of named) turn.push(answer(fleet, [...fired, ...turn], cell));
    turns.push(turn);
    if (turn.some(({ result }) => result === 'gameOver')) break;
  }
  return gameOf(rules, turns);
}

test('on the mini grid the chances are exact, and so are skill and luck', () => {
  // Of the 24 ships, 3 cover a corner and 7 a middle cell. Of those 3, one covers each of six cells.
  const { shots, skill, expectedHits, hits } = judged(MINI, 'A1 hit, B2 miss');
  assert.equal(
    shots.map(({ verdict, chance, bestChance }) => [verdict, chance, bestChance]),
    [
      ['inaccuracy', 3 / 24, 7 / 24],
      ['best', 1 / 3, 1 / 3],
    ],
  );
  assert.equal(
    [hits, skill, expectedHits].map((value) => value.toFixed(6)),
    [1, ((0.95 * 3) / 7 + 1) / 2, 3 / 24 + 1 / 3].map((value) => value.toFixed(6)),
  );
});

test('a verdict follows from the chance that was given away', () => {
  const last = (text) => judged(CLASSIC, text).shots.at(-1);
  const opening = 'J1 miss, J10 miss, A10 miss';
  assert.equal(
    ['E6', 'A1', 'E5 hit, A1', 'A1 hit, B1 miss, G8', 'A1 hit, B1 miss, A2'].map((text) => {
      const shot = last(`${opening}, ${text} miss`);
      return [shot.verdict === 'best' || shot.verdict === 'good' || shot.verdict, isMistake(shot)];
    }),
    [
      [true, false],
      ['inaccuracy', false],
      ['mistake', true],
      ['blunder', true],
      [true, false],
    ],
  );
  assert.is(last(`${opening}, A1 hit, B1 miss, G8 miss`).best, 'A2');
});

for (const rules of RULEBOOK) {
  test(`every shot of hard is best under ${rules.name} rules`, () => {
    for (let seed = 0; seed < 8; seed++) {
      const coaching = coach(gameBy(rules, captainAt('hard', seededRandom(seed, 1)).aim, seed), 1);
      assert.equal([coaching.skill, [...new Set(verdictsOf(coaching))]], [1, ['best']]);
    }
  });
}

test('so it is after answers that no fleet could give', () => {
  const alwaysMiss = (_fleet, _shots, cell) => ({ cell, result: 'miss' });
  for (const rules of [CLASSIC, SALVO]) {
    const game = gameBy(rules, captainAt('hard', seededRandom(1)).aim, 1, alwaysMiss);
    assert.is(coach(game, 1).skill, 1);
  }
});

test('a poor cell of a volley is held against one outside it, whatever their order', () => {
  const opening = shots('A1 hit, B1 miss, J10 miss');
  for (const volley of ['A2 hit, J1 miss, A10 miss', 'J1 miss, A10 miss, A2 hit']) {
    const second = coach(gameOf(SALVO, [opening, shots(volley)]), 1).shots.slice(3);
    const poor = second.filter(({ verdict }) => verdict !== 'best');
    assert.equal(
      poor.map(({ shot }) => shot.cell),
      ['J1', 'A10'],
    );
    assert.is(new Set(second.map(({ best }) => best)).size, 3);
    assert.is(second[0].chances, second[2].chances);
  }
});

test('no shot, and a shot at a cell twice, are judged without a NaN', () => {
  assert.equal(coach(newGame(CLASSIC), 1), { shots: [], hits: 0, expectedHits: 0, skill: 0 });
  const again = judged(MINI, 'B2 miss, B2 miss');
  assert.equal([verdictsOf(again), again.skill], [['best', 'blunder'], 0.5]);
});

test('skill ranks players by their strength, with a density player below hard', () => {
  const { easy, normal, hard } = STRATEGIES;
  const skills = [easy, normal, densityPlayer(), hard].map((strategy) =>
    [1, 2, 3, 4].reduce((sum, seed) => {
      const random = seededRandom(seed, 1);
      const game = gameBy(CLASSIC, ({ theirs }) => strategy(theirs.shots, random), seed);
      return sum + coach(game, 1).skill;
    }, 0),
  );
  assert.ok(
    skills.slice(1).every((skill, weaker) => skill > skills[weaker]),
    `${skills}`,
  );
});

test('the race counts the cells that each side has still to find, each once', () => {
  const moves = shots('A1 hit, B1 hit, A1 hit, B2 miss, A2 hit').map((shot, index) => ({
    by: 1 + (index % 2),
    shot,
  }));
  assert.equal(
    raceOf({ ...newGame(MINI), moves }, 2).map(({ mine, theirs }) => `${mine} ${theirs}`),
    ['3 2', '2 2', '2 1'],
  );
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
