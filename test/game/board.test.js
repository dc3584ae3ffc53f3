import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { moveShip, placeByOrder, turnShip } from '../../dist/game/arrangement.js';
import { allCells, columnOf, parseCell, rowOf } from '../../dist/game/cell.js';
import { parseMiniShip, splitCells } from '../../dist/game/mini-ship.js';
import { isPlausible } from '../../dist/game/plausibility.js';
import { seededRandom } from '../../dist/game/random.js';
import { refuse, required, tryTo, valueOf } from '../../dist/game/result.js';
import { ACROSS, CLASSIC, MINI } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { easy } from '../../dist/game/strategies/easy.js';
import { playOut } from '../../dist/game/strategies/strategy.js';
import { count, quote } from '../../dist/game/text.js';
import { FLEET, shots } from '../support/fleet.js';

const SEEDED = { seed: 1, numRuns: 200 };

test('cells are read as people type them', () => {
  const cells = {
    a3: 'A3',
    ' B 4 ': 'B4',
    '5c': 'C5',
    D06: 'D6',
    'e-7': 'E7',
    'F,8': 'F8',
    'j10\r': 'J10',
    '\ufeffA1': 'A1',
    '10 j': 'J10',
    Ｂ２: 'B2',
    'c\u00a03': 'C3',
  };
  for (const [text, cell] of Object.entries(cells))
    assert.is(parseCell(text, 10).value, cell, text);
});

test('what is not a cell, or is off the grid, is refused as such', () => {
  for (const text of ['', 'A', '3', 'AA1', 'A1B', 'A1 0', 'é1', 'A1.5'])
    assert.is(parseCell(text, 10).code, 'BAD_CELL', text);
  for (const text of ['K1', 'A0', 'A11', `A${'9'.repeat(400)}`])
    assert.is(parseCell(text, 10).code, 'OFF_GRID', text);
  assert.is(parseCell('E1', 4).reason, '"E1" is off the grid: rows are A-D, columns 1-4.');
});

test('a random fleet is five straight ships on the grid that never overlap', () => {
  const property = fc.property(fc.maxSafeNat(), (seed) => {
    const fleet = randomFleet(CLASSIC, seededRandom(seed));
    assert.equal(
      fleet.map((ship) => [ship.name, ship.cells.length]),
      FLEET.map((ship) => [ship.name, ship.cells.length]),
    );
    const cells = new Set(fleet.flatMap((ship) => ship.cells));
    assert.is(allCells(10).filter((cell) => cells.has(cell)).length, 17);
    for (const ship of fleet) {
      const steps = ship.cells
        .slice(1)
        .map((cell, at) => [
          rowOf(cell) - rowOf(ship.cells[at]),
          columnOf(cell) - columnOf(ship.cells[at]),
        ]);
      assert.match([...new Set(steps.map(String))].join(' '), /^(0,1|1,0)$/);
    }
  });
  fc.assert(property, SEEDED);
});

test('fleets are uniform, even where ships crowd each other', () => {
  // Two ships of 2 on 3×3 make 88 fleets. Drawn ship by ship, some would be a third likelier.
  const rules = {
    size: 3,
    fleet: [
      { name: 'a', length: 2 },
      { name: 'b', length: 2 },
    ],
    directions: [ACROSS, [1, 0]],
  };
  const random = seededRandom(1);
  const seen = new Map();
  for (let draw = 0; draw < 88_000; draw++) {
    const key = randomFleet(rules, random)
      .map((ship) => ship.cells)
      .join();
    seen.set(key, (seen.get(key) ?? 0) + 1);
  }
  assert.is(seen.size, 88);
  const chiSquare = [...seen.values()].reduce((sum, times) => sum + (times - 1000) ** 2 / 1000, 0);
  assert.ok(chiSquare < 135, `chi-square of ${chiSquare} on 87 degrees of freedom`);
});

test('true answers are always plausible, under any ship names', () => {
  const property = fc.property(fc.nat(), fc.nat(), (seed, length) => {
    const random = seededRandom(seed);
    const game = playOut(CLASSIC, easy, randomFleet(CLASSIC, random), random);
    const renamed = game.map((shot) => ({ ...shot, ship: 'Destroyer' }));
    return (
      isPlausible(game) && isPlausible(renamed) && isPlausible(game.slice(0, length % game.length))
    );
  });
  fc.assert(property, SEEDED);
});

const LIES = {
  'a ship of one cell': shots('A1 sunk'),
  'a hit with water all round': shots('A1 hit, A2 miss, B1 miss'),
  'a name that does not fit the length': shots('A1 hit, A2 sunk Cruiser'),
  'the same ship sunk twice': shots('A1 hit, A2 sunk Patrol Boat, C1 hit, C2 sunk Patrol Boat'),
  'a ship that will not sink': shots('A1 hit, A2 hit, A3 miss, B1 miss, B2 miss'),
  'an early GAME OVER': shots('A1 hit, A2 gameOver Patrol Boat'),
  'six hits that share no line': shots('A1 hit, B3 hit, C5 hit, D7 hit, E9 hit, G2 hit'),
  'no room for the fleet': allCells(10)
    .slice(10)
    .map((cell) => ({ cell, result: 'miss' })),
};
for (const [name, answers] of Object.entries(LIES)) {
  test(`${name} is implausible`, () => assert.not.ok(isPlausible(answers)));
}

test('a mini ship is read however its cells are set apart', () => {
  for (const text of [
    'A1 B2 C3',
    'a1,b2, c3',
    'A1:B2:C3',
    'a1b2c3',
    'A 1 B 2 C 3',
    '1a 2b 3c',
    'A1-B2-C3',
  ]) {
    assert.equal(parseMiniShip(MINI, splitCells(text)).value, ['A1', 'B2', 'C3'], text);
  }
  const refusals = {
    '': /three cells/,
    'A1 B2 C3 D4': /three cells/,
    'A3 A4 A5': /off the grid/,
    'A1 A1 A2': /neighbours/,
    'A1 A2 x': /not a cell/,
  };
  for (const [text, reason] of Object.entries(refusals))
    assert.match(parseMiniShip(MINI, splitCells(text)).reason, reason);
});

test('a moved or turned ship stays on the grid', () => {
  const ship = { name: 'Cruiser', cells: ['J8', 'J9', 'J10'] };
  assert.equal(moveShip(CLASSIC, ship, ACROSS), ship);
  assert.equal(turnShip(CLASSIC, ship).cells, ['H8', 'I8', 'J8']);
});

test('an order names a ship by word, start or number', () => {
  for (const text of ['patrol boat f2 down', 'Boat, F 2, v', 'pat 2f d', '5 F2 vertical']) {
    assert.equal(
      placeByOrder(CLASSIC, FLEET, text).value,
      FLEET.with(4, { name: 'Patrol Boat', cells: ['F2', 'G2'] }),
      text,
    );
  }
  const refusals = {
    'sub a1': 'BAD_ORDER',
    'c a1 down': 'NO_SUCH_SHIP',
    'sub k1 down': 'OFF_GRID',
    'sub j1 down': 'OFF_GRID',
  };
  for (const [text, code] of Object.entries(refusals))
    assert.is(placeByOrder(CLASSIC, FLEET, text).code, code);
});

test('quoted text is short and free of control codes', () => {
  assert.is(quote('\x1b[2J\x9b\u202e'), '"\\x1b[2J\\x9b\\u202e"');
  assert.is(quote('x'.repeat(99)), `"${'x'.repeat(60)}..."`);
  assert.equal([count(1, 'shot'), count(2, 'shot')], ['1 shot', '2 shots']);
});

test('a broken invariant throws', () => {
  assert.throws(() => required(null));
  assert.throws(() => valueOf(refuse('NO', 'why')), /why/);
});

test('work that can be done without gives its value, or nothing if it throws', () => {
  assert.equal([tryTo(() => JSON.parse('1')), tryTo(() => JSON.parse('{'))], [1, undefined]);
});

test.run();
