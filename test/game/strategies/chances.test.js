import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../../dist/game/cell.js';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { randomFleet } from '../../../dist/game/ship.js';
import { answerShot } from '../../../dist/game/shot.js';
import { adviceAfter } from '../../../dist/game/strategies/chances.js';
import { hard } from '../../../dist/game/strategies/hard.js';
import { playOut } from '../../../dist/game/strategies/strategy.js';
import { readShots } from './shots.js';

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

const shipChances = (shots) => adviceAfter(CLASSIC, shots).chances;
const chancesAfter = (text) => shipChances(readShots(text));
const total = (chances) => [...chances.values()].reduce((sum, chance) => sum + chance);

test('an empty grid holds 17 ship cells, likeliest in the middle', () => {
  const chances = shipChances([]);
  assert.equal([...chances.keys()], allCells(10));
  assertNear(total(chances), 17, 1e-9);
  assertNear(chances.get('A1'), Math.min(...chances.values()), 1e-9);
  assertNear(chances.get('E5'), Math.max(...chances.values()), 1e-9);
});

test('agrees with the random fleets that give the same answers', () => {
  const shots = readShots('E5* F5 C3');
  const random = seededRandom(1);
  const fleets = Array.from({ length: 60_000 }, () => randomFleet(CLASSIC, random))
    .filter((fleet) =>
      shots.every(({ cell, result }) => answerShot(fleet, [], cell).result === result),
    )
    .map((fleet) => fleet.flatMap(({ cells }) => cells));
  for (const [cell, chance] of shipChances(shots)) {
    assertNear(chance, fleets.filter((cells) => cells.includes(cell)).length / fleets.length, 0.03);
  }
});

for (const [reason, text, cell, expected] of [
  ['a hit has one way out', 'A1* B1', 'A2', 1],
  ['no ship fits', 'A2 B1', 'A1', 0],
  ['the sunken ship is too short for all hits', 'A1* A2* A3!Patrol_Boat', 'B1', 1],
  ['only the Patrol Boat would fit', 'J1* J2!Patrol_Boat A3 B1 B2', 'A1', 0],
  ['a foreign name sank two cells', 'J1* J2!Destroyer A3 B1 B2', 'A1', 0],
  ['a nameless ship sank two cells', 'J1* J2! A3 B1 B2', 'A1', 0],
  ['a later hit is no part of a wreck', 'A2* A3! A1*', 'B1', 1],
]) {
  test(`${cell} has the chance ${expected} when ${reason}`, () => {
    assertNear(chancesAfter(text).get(cell), expected, 1e-9);
  });
}

test('a foreign name takes the length that the hits show', () => {
  assertNear(total(chancesAfter('J1* J2* J3!Destroyer I1')), 14, 1e-9);
});

test('a repeated shot changes nothing', () => {
  assert.equal(chancesAfter('A1* A2!Patrol_Boat B5 A2* B5'), chancesAfter('A1* A2!Patrol_Boat B5'));
});

test('still points beside a hit when no classic fleet fits', () => {
  const chances = chancesAfter('A1!Battleship E5*');
  assert.ok(chances.get('E6') > 2 * chances.get('H8'));
});

test('still points beside a hit after all five names have sunk', () => {
  const wrecks = 'A1!Aircraft_Carrier A3!Battleship A5!Cruiser A7!Submarine A9!Patrol_Boat';
  const chances = chancesAfter(`${wrecks} E5*`);
  assert.ok(chances.get('E6') > 2 * chances.get('H8'));
});

test('stays between 0 and 1 through a game, and ends at 0', () => {
  const shots = playOut(CLASSIC, hard, randomFleet(CLASSIC, seededRandom(2)), seededRandom(3));
  shots.forEach((_, turn) => {
    const chances = [...shipChances(shots.slice(0, turn)).values()];
    assert.is(chances.length, 100 - turn);
    assert.ok(chances.every((chance) => chance >= 0 && chance <= 1));
  });
  assert.is(total(shipChances(shots)), 0);
});

test.run();
