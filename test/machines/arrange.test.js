import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC } from '../../dist/game/rules.js';
import { hasOverlap } from '../../dist/game/ship.js';
import { arrangeMachine, WORD_GAP_MS } from '../../dist/machines/input/arrange.js';
import { startSeries } from '../support/app.js';
import { startEvening } from '../support/evening.js';
import { FLEET } from '../support/fleet.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  line,
  logicOf,
  point,
  spy,
  start,
  UP,
} from '../support/machines.js';

function arranging() {
  const keyboard = spy();
  const machine = arrangeMachine.provide({ actors: logicOf({ keyboard }) });
  return { keyboard, ...start(machine, { rules: CLASSIC, fleet: FLEET, seeds: [1] }) };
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

test('`quit` and the end of the input give no fleet', () => {
  const [quitter, mute] = [arranging(), arranging()];
  quitter.keyboard.send(line('quit'));
  mute.keyboard.send('endOfInput');
  assert.equal([quitter.output(), mute.output()], ['quit', null]);
});

test('Escape asks the parent to go back, and changes nothing', () => {
  const app = startSeries({ placesByHand: true });
  const { arrangement } = app.view().session;
  app.keyboard.send('escape');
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

test('a key stays a key if a pause or an arrow comes before the message', async () => {
  const { ann, bob, arrangement, wait } = await inLounge();
  await ann.send(...keys('2'));
  await wait(WORD_GAP_MS);
  await ann.chat('hi');
  assert.is(arrangement().selected, 1);
  await ann.send(...keys('3'), DOWN, 'space', 'space');
  await ann.chat('ho');
  assert.equal([bob.said().match(/(?<=says: ).*/g), arrangement().selected], [['hi', 'ho'], 2]);
});

test('a stray key undoes no run of keys that starts no word, and a command is answered', async () => {
  const { ann, arrangement } = await inLounge();
  await ann.send(...keys('ss2'), 'space', 'space');
  const { fleet } = arrangement();
  await ann.send(...keys('6'), 'escape', ...keys('3'));
  await ann.command('/who');
  assert.equal([arrangement().fleet, arrangement().selected], [fleet, 2]);
  assert.match(ann.screen(), 'That works only in the lounge itself.');
});

test('in line mode `say` is chat, and the arranging goes on', async () => {
  const { ann, bob } = await inLounge('pipe');
  await ann.type('say one sec', 'done');
  assert.match(bob.said(), 'says: one sec');
  assert.match(ann.said(), 'Your turn');
});

test('these tests take every transition', () => assertEveryTransitionTaken(arrangeMachine));

test.run();
