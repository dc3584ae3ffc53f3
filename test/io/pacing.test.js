import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SimulatedClock } from 'xstate';
import { Beat, bell } from '../../dist/io/terminal/pacing.js';
import { cueOf } from '../../dist/render/cues.js';
import { seatedAt } from '../support/app.js';

test("the computer's shot waits a beat, with all that follows it, unless a key skips that", () => {
  const [clock, shown] = [new SimulatedClock(), []];
  const beat = new Beat((picture) => shown.push(picture), clock);
  beat.offer('mine');
  beat.offer('theirs', 'computerMoved');
  beat.offer('my turn');
  clock.increment(699);
  assert.equal(shown, ['mine']);
  clock.increment(1);
  beat.offer('again', 'computerMoved');
  assert.equal([beat.skip(), beat.skip()], [true, false]);
  clock.increment(1000);
  assert.equal(shown, ['mine', 'my turn', 'again']);
});

test('the bell rings after a wait of ten seconds, and my own thinking is no wait', () => {
  let [nowMs, rings] = [0, 0];
  const tell = bell(
    () => rings++,
    () => nowMs,
  );
  const ringsAfter = (ms, cue) => ((nowMs += ms), tell(cue), rings);
  const steps = [
    [60_000, 'waiting'],
    [9999, 'opponentMoved'],
    [0, 'waiting'],
    [5000],
    [5000, 'opponentMoved'],
  ];
  assert.equal(
    steps.map((step) => ringsAfter(...step)),
    [0, 0, 0, 0, 1],
  );
});

test('only a person gets a beat from the computer, or a bell for a remote opponent', () => {
  const view = (phase, shots, session) => ({ phase, ending: null, mine: { shots }, session });
  const cues = [{ rival: 'easy' }, {}, { isAuto: true, rival: 'easy' }].map((session) => [
    cueOf(view('fired', [], session), view('aiming', [], session)),
    cueOf(view('aiming', [1], session), view('theirTurn', [], session)),
  ]);
  assert.equal(cues, [
    [undefined, 'computerMoved'],
    ['waiting', 'opponentMoved'],
    [undefined, undefined],
  ]);
});

test('arranging a fleet at a referee is no wait for the opponent', () => {
  const { keyboard, client, views } = seatedAt('classic', { placesByHand: true });
  keyboard.send('enter');
  client.hear('TURN:1');
  const cues = views().flatMap(({ game }, at, all) => cueOf(game, all[at - 1]?.game) ?? []);
  assert.equal(cues.slice(-2), ['waiting', 'opponentMoved']);
});

test.run();
