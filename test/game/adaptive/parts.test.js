import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { contactOf } from '../../../dist/game/adaptive/contact.js';
import { Profile } from '../../../dist/game/adaptive/profile.js';
import { Placement } from '../../../dist/game/adaptive/placement.js';
import { sightingsFrom } from '../../../dist/game/adaptive/sightings.js';
import { allCells } from '../../../dist/game/cell.js';
import { seededRandom } from '../../../dist/game/random.js';
import { CLASSIC } from '../../../dist/game/rules.js';
import { cellsOf, randomFleet } from '../../../dist/game/ship.js';
import { Evidence } from '../../../dist/game/strategies/evidence.js';
import { berthOf, berths, neighboursOf } from '../../../dist/game/strategies/grid.js';
import { weightedFleet } from '../../../dist/game/strategies/hiding.js';
import { readShots } from '../strategies/shots.js';
import { mean, shotsAt } from './games.js';

const sightingsOf = (shots) => sightingsFrom(new Evidence(shots));

test('ships meet at a side, at a corner or not at all', () => {
  const ship = berthOf(['C3', 'C4', 'C5']);
  const others = { overlap: 'B4 C4', side: 'C6 D6', corner: 'A2 B2', none: 'C7 C8' };
  for (const [contact, cells] of Object.entries(others)) {
    const other = berthOf(cells.split(' '));
    assert.equal([contactOf(ship, other), contactOf(other, ship)], [contact, contact]);
  }
});

test('a ship may be wherever the answers allow', () => {
  const [carrier, , , , boat] = sightingsOf(readShots('A1* A2!Patrol_Boat'));
  assert.equal([...boat.possible], [berthOf(['A1', 'A2'])]);
  assert.is(carrier.possible.size, berths(5).length - 4);
  assert.is(carrier.free.length, carrier.possible.size);
});

test('ships without names are located by their lengths', () => {
  const fleet = randomFleet(CLASSIC, seededRandom(1)).map(({ cells }) => ({ cells }));
  const sightings = sightingsOf(shotsAt(fleet));
  assert.equal(
    sightings.map(({ others }) => others.length),
    [4, 4, 4, 4, 4],
  );
});

test('answers that fit no fleet show nothing', () => {
  assert.equal(sightingsOf(readShots('A1!Cruiser')), []);
});

test('it learns a direction', () => {
  const random = seededRandom(1);
  const profile = new Profile();
  const isAcross = ({ step }) => Number(step === 1);
  for (let game = 0; game < 20; game++) {
    profile.learn(sightingsOf(shotsAt(weightedFleet(isAcross, random))), []);
  }
  const { prior } = profile.habits();
  const total = (step) =>
    berths(3).reduce((sum, berth) => sum + (berth.step === step ? prior(berth) : 0), 0);
  assert.ok(total(1) > 10 * total(10));
});

test('it learns where ships are from never finding them', () => {
  const profile = new Profile();
  const shots = allCells(10)
    .slice(0, 50)
    .map((cell) => ({ cell, result: 'miss' }));
  for (let game = 0; game < 5; game++) profile.learn(sightingsOf(shots), shots);
  const { prior } = profile.habits();
  assert.ok(prior(berths(2).at(-1)) > 10 * prior(berths(2)[0]));
});

test('our ships touch more once the opponent shuns wrecks', () => {
  const touchingAfter = (shuns) => {
    const random = seededRandom(1);
    const placement = new Placement();
    for (let game = 0; game < 10; game++) {
      const fleet = randomFleet(CLASSIC, random);
      const wrecks = cellsOf(fleet.slice(0, 3));
      const avoided = [...cellsOf(fleet), ...(shuns ? wrecks.flatMap(neighboursOf) : [])];
      const search = allCells(10).filter((cell) => !avoided.includes(cell));
      // A person may fire at a cell twice.
      placement.learn({ fleet, shots: shotsAt(fleet, [...wrecks, wrecks[0], ...search]) });
    }
    return mean(30, () => {
      const laid = placement.place(random).map(({ cells }) => berthOf(cells));
      return laid.filter((one) => laid.some((other) => contactOf(one, other) === 'side')).length;
    });
  };
  assert.ok(touchingAfter(true) > touchingAfter(false) + 1);
});

test.run();
