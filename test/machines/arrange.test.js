import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC } from '../../dist/game/rules.js';
import { hasOverlap } from '../../dist/game/ship.js';
import { arrangeMachine } from '../../dist/machines/input/arrange.js';
import { startSeries } from '../support/app.js';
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

test('these tests take every transition', () => assertEveryTransitionTaken(arrangeMachine));

test.run();
