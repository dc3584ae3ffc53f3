import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame } from '../../dist/game/game.js';
import { CLASSIC } from '../../dist/game/rules.js';
import { reviewMachine } from '../../dist/machines/app/review.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  LEFT,
  logicOf,
  RIGHT,
  spy,
  start,
  UP,
} from '../support/machines.js';

const GAMES = [7, 8].map((length) => ({
  player: 1,
  game: { ...newGame(CLASSIC), moves: Array(length).fill({}) },
}));
const STEPS = [{ isSummary: true }, {}, { isMarked: true }, { isSummary: true }, {}].map(
  (step) => ({
    game: 0,
    moves: 0,
    ...step,
  }),
);

function startReview(input) {
  const [keyboard, coach] = [spy(), spy()];
  const machine = reviewMachine.provide({ actors: logicOf({ keyboard, coach }) });
  const review = start(machine, {
    games: GAMES,
    isCoached: true,
    hasScreen: true,
    backTo: 'menu',
    ...input,
  });
  if (coach.input) coach.send({ type: 'coached', steps: STEPS });
  return { ...review, keyboard, shownAfter: (key) => (keyboard.send(key), review.context().shown) };
}

test('a replay steps within its moves', () => {
  for (const [leave, exit] of [
    [keys('q')[0], 'quit'],
    ['escape', 'back'],
  ]) {
    const { shownAfter, output } = startReview({ isCoached: false });
    const shown = [LEFT, 'space', 'enter', RIGHT, DOWN, DOWN, UP, LEFT, ...keys('nm'), leave].map(
      shownAfter,
    );
    assert.equal([shown, output()], [[0, 1, 2, 3, 13, 15, 5, 4, 4, 4, 4], exit]);
  }
});

test('a review goes round its marked shots and its summary, and on to the menu or back', () => {
  for (const [leave, exit] of [
    [keys('m')[0], 'menu'],
    ['escape', 'back'],
  ]) {
    const { shownAfter, output } = startReview({ backTo: 'result', hasMenu: true });
    assert.equal([[...keys('nnn'), leave].map(shownAfter), output()], [[2, 3, 0, 0], exit]);
  }
});

test("from a shot, Escape leads to that game's summary first", () => {
  const { shownAfter, output } = startReview();
  const shown = ['enter', RIGHT, 'escape', DOWN, 'escape'].map(shownAfter);
  assert.equal([shown, output()], [[1, 2, 0, 4, 3], undefined]);
});

test('a click on a verdict shows that shot of the game on show', () => {
  const { shownAfter } = startReview();
  const click = (name) => ({ type: 'button', name });
  assert.equal(
    [click('2'), click('1'), DOWN, 'escape', click('1')].map(shownAfter),
    [2, 1, 4, 3, 4],
  );
});

test('line mode is told the whole review, and no line is read', () => {
  const { actor, keyboard, wait, output } = startReview({ hasScreen: false });
  assert.equal([actor.getSnapshot().hasTag('ready'), keyboard.running], [true, []]);
  wait(0);
  assert.is(output(), 'back');
});

test('these tests take every transition', () => assertEveryTransitionTaken(reviewMachine));

test.run();
