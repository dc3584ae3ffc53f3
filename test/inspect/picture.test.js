import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { arrowsTaken } from '../../dist/inspect/picture.js';
import { LESSONS } from '../../dist/inspect/playground/lessons.js';
import { excerpts } from '../../dist/tools/diagram/excerpts.js';
import { act, openLink, stepOn } from '../support/playground.js';

const EXCERPTS = excerpts();

/** Without a picture's name, in the full chart. */
function litIn(picture, party) {
  const steps = party.history.stepsOf(party.main.name);
  return arrowsTaken(steps, EXCERPTS[picture]).map((ends) => ends.join(' > '));
}

test("a parent's transition is lit, with the one that follows it at once", () => {
  const { timeline } = openLink(LESSONS[2].start);
  act(timeline, 'quit', 'A');
  stepOn(timeline, 1);
  for (const picture of ['match-game', undefined]) {
    assert.equal(litIn(picture, timeline.run.parties[1]), [
      'Relaying > GameOver',
      'GameOver > Ended',
    ]);
  }
});

test('an arrow into a parent is lit, and stays lit through lines that move nothing', () => {
  const { timeline } = openLink(LESSONS[2].start);
  for (let pings = 0; pings < 50; pings++) {
    act(timeline, 'say', 'A', '1 PING');
    stepOn(timeline, 2);
  }
  for (const picture of ['match-overview', undefined]) {
    assert.equal(litIn(picture, timeline.run.parties[1]), ['CollectingBoards > Relaying']);
  }
});

test('a side road does not light the arrow that has the same ends', () => {
  const { timeline } = openLink('#v=2&scenario=tie&tiebreak=off&seed=1&at=_0');
  timeline.goTo(16);
  const [party] = timeline.run.parties;
  assert.ok(party.isIn('OpeningPort'));
  assert.equal(litIn('classic-search', party), []);
});

test.run();
