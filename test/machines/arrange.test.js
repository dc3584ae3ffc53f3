import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { randomBelow, seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI } from '../../dist/game/rules.js';
import { hasOverlap, placements } from '../../dist/game/ship.js';
import { arrangeMachine } from '../../dist/machines/input/arrange.js';
import { startSeries } from '../support/app.js';
import { startEvening } from '../support/evening.js';
import { FLEET } from '../support/fleet.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  LEFT,
  line,
  logicOf,
  point,
  RIGHT,
  spy,
  start,
  UP,
} from '../support/machines.js';

function arranging(input) {
  const keyboard = spy();
  const machine = arrangeMachine.provide({ actors: logicOf({ keyboard }) });
  return { keyboard, ...start(machine, { rules: CLASSIC, fleet: FLEET, seeds: [1], ...input }) };
}

test('keys pick, move and turn ships, and an overlap blocks the start', () => {
  const { keyboard, context, output } = arranging();
  keyboard.send('tab', UP, 'enter');
  assert.is(context().refusal.reason, 'These ships overlap: Aircraft Carrier, Battleship.');
  keyboard.send(DOWN, ...keys('5'), 'space', ...keys('rr'), DOWN, 'enter');
  assert.equal(output(), FLEET.with(4, { name: 'Patrol Boat', cells: ['F1', 'G1'] }));
});

test('a shuffle gives another legal fleet, and a bad order changes nothing', () => {
  const { keyboard, context } = arranging();
  keyboard.send(line('help'), line('canoe a1 down'));
  assert.equal([context().fleet, context().helpRequests], [FLEET, 1]);
  assert.match(context().refusal.reason, 'canoe');
  keyboard.send(...keys('s'));
  const shuffled = context().fleet;
  keyboard.send(line('Shuffle'));
  assert.not.equal(context().fleet, shuffled);
  assert.not.ok(hasOverlap(shuffled));
});

test('a ship is chosen, turned and moved by clicks', () => {
  const { keyboard, output } = arranging();
  keyboard.send(...['E2', 'E2', 'J10'].map(point), line('done'));
  assert.equal(output()[4].cells, ['I10', 'J10']);
});

test('`quit`, Q and the end of the input give no fleet', () => {
  const [quitter, presser, mute] = [arranging(), arranging(), arranging()];
  presser.keyboard.send(...keys('q'));
  quitter.keyboard.send(line('quit'));
  mute.keyboard.send('endOfInput');
  assert.equal([quitter.output(), presser.output(), mute.output()], ['quit', 'quit', null]);
});

test('Tab reaches the buttons, which Space, Enter and a click press', () => {
  const lastFleet = FLEET.with(4, { name: 'Patrol Boat', cells: ['J1', 'J2'] });
  const { keyboard, context, output } = arranging({ lastFleet });
  keyboard.send({ type: 'button', name: 'Patrol Boat' }, 'tab', DOWN, ...keys('r'), point('J9'));
  assert.equal(context().fleet, FLEET);
  for (const bringBack of [keys('L'), [line('last')], ['tab', 'enter']]) {
    keyboard.send('space');
    assert.not.equal(context().fleet, lastFleet);
    keyboard.send(...bringBack);
    assert.equal(context().fleet, lastFleet);
  }
  keyboard.send({ type: 'button', name: 'start' });
  assert.equal(output(), lastFleet);
});

test('all 24 placements of the mini ship, and no others, can be arranged', () => {
  const ships = new Set();
  const fleet = [{ name: 'Ship', cells: ['A1', 'A2', 'A3'] }];
  const { keyboard, context } = arranging({ rules: MINI, fleet });
  const random = seededRandom(1);
  for (let step = 0; step < 2000; step++) {
    keyboard.send([UP, DOWN, LEFT, RIGHT, 'space'][randomBelow(5, random)]);
    ships.add(String(context().fleet[0].cells));
  }
  assert.equal([...ships].sort(), placements(MINI, 3).map(String).sort());
});

test('Escape clears a refusal, then asks the parent to go back, and changes nothing', () => {
  const app = startSeries({ placesByHand: true });
  const { arrangement } = app.view().session;
  app.keyboard.send(line('canoe'), 'escape');
  assert.is(app.view().input.ways, undefined);
  app.keyboard.send('escape');
  assert.equal(app.view().input.ways, ['carryOn', 'menu']);
  assert.equal(app.view().session.arrangement, arrangement);
});

/** Ann arranges her fleet for a classic game against Bob. */
async function inLounge(how = 'enter') {
  const evening = startEvening({ rules: CLASSIC });
  const ann = await evening[how]('Ann', {}, { placesByHand: true });
  const bob = await evening.pipe('Bob');
  await ann.type('challenge bob');
  await bob.type('accept');
  return { ...evening, ann, bob, arrangement: () => ann.shown().game.session.arrangement };
}

test('a sentence is chat, and neither changes the fleet nor starts the game', async () => {
  const { ann, bob, arrangement } = await inLounge();
  const { fleet, selected } = arrangement();
  const messages = ['sure, one sec', '2 mins', 'try me', 'ok'];
  for (const text of messages) await ann.chat(text);
  await ann.send({ type: 'paste', text: 'ready?' }, 'enter');
  assert.equal(bob.said().match(/(?<=says: ).*/g), [...messages, 'ready?']);
  assert.equal([arrangement().fleet, arrangement().selected], [fleet, selected]);
});

test('where there is chat no letter is a key, however slowly it is typed, and a command is answered', async () => {
  const { ann, bob, arrangement, wait } = await inLounge();
  const { fleet } = arrangement();
  await ann.send(...keys('s'));
  await wait(5000);
  await ann.chat('sh');
  assert.equal([bob.said().match(/(?<=says: ).*/g), arrangement().fleet], [['ssh'], fleet]);
  await ann.command('/who');
  assert.match(ann.screen(), 'That works only in the lounge itself.');
});

test('in line mode `say` is chat, and the arranging goes on', async () => {
  const { ann, bob } = await inLounge('pipe');
  await ann.type('say one sec', 'quiet', 'done');
  assert.match(bob.said(), 'says: one sec');
  assert.match(ann.said(), 'Your turn');
});

test('a word that is refused loses no work, and is no order in a script', async () => {
  const app = await startEvening().run({ at: 'menu' }, { hasScreen: false });
  await app.type('1', 'salvo', 'easy', 'shuffle');
  const fleet = () => app.shown().game.session.arrangement.fleet;
  const before = fleet();
  await app.type('resign', 'show');
  assert.is(fleet(), before);
  assert.match(app.said(), /no game to resign\.\nYour fleet:[^]*Patrol Boat: \w+ \w+\.$/);
  const { keyboard, context } = arranging();
  keyboard.send(line('back'));
  assert.match(context().refusal.reason, 'is not an order');
});

test('these tests take every transition', () => assertEveryTransitionTaken(arrangeMachine));

test.run();
