import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { finderMachine, finderView } from '../../dist/machines/app/finder.js';
import { speakFinding } from '../../dist/render/finding.js';
import {
  assertEveryTransitionTaken,
  keys,
  line,
  logicOf,
  spy,
  start,
} from '../support/machines.js';

const found = (port) => ({
  type: 'found',
  advert: { name: `${port}`, host: 'lan', port, rules: 'mini' },
});
const gone = (port) => ({ type: 'gone', name: `${port}` });

function startFinder() {
  const fakes = { browser: spy(), keyboard: spy() };
  const finder = start(finderMachine.provide({ actors: logicOf(fakes) }));
  const speech = () =>
    finder.snapshots.map(finderView).flatMap((view, at, all) => speakFinding(view, all[at - 1]));
  return { ...finder, ...fakes, speech };
}

function asked() {
  const finder = startFinder();
  for (let port = 1; port <= 12; port++) finder.browser.send(found(port));
  finder.wait(1000);
  return finder;
}

test('the only referee on the LAN is joined, and with none the player is advised', () => {
  const { browser, wait, speech, output } = startFinder();
  browser.send(found(1), gone(1));
  wait(3000);
  assert.match(speech().at(-2), 'None has answered yet');
  browser.send(found(2));
  wait(1000);
  assert.equal([output(), browser.running], [{ address: { host: 'lan', port: 2 } }, []]);
});

test('of several, up to nine are listed, and one is chosen by a key or a line', () => {
  for (const order of [...keys('2'), line(' 2')]) {
    const { keyboard, speech, output } = asked();
    keyboard.send(line('10'));
    assert.is(speech().at(-1), 'Type a number from 1 to 9.');
    keyboard.send(order);
    assert.is(output().address.port, 2);
  }
});

test('a referee keeps its number when another goes', () => {
  const { browser, keyboard, speech, output } = asked();
  for (const port of [1, 2, 4, 5, 6, 7, 8]) browser.send(gone(port));
  keyboard.send(line('1'));
  assert.is(speech().at(-1), 'Type a number that is still there: 3, 9.');
  keyboard.send(line('3'));
  assert.is(output().address.port, 3);
});

test('the question goes with the last referee, is left by `quit`, and fails with the input', () => {
  const [deserted, leaver, mute] = [asked(), asked(), asked()];
  for (let port = 1; port <= 9; port++) deserted.browser.send(gone(port));
  leaver.keyboard.send(line('quit'));
  mute.keyboard.send('endOfInput');
  assert.equal(
    [deserted.state(), leaver.output(), mute.output().failure.code],
    ['Listening', {}, 'NO_CHOICE'],
  );
});

test('these tests take every transition', () => assertEveryTransitionTaken(finderMachine));

test.run();
