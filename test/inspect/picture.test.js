import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { arrowsLit, pictureFor } from '../../dist/inspect/picture.js';
import { LESSONS } from '../../dist/inspect/playground/lessons.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { isAtOrIn, lastName } from '../../dist/inspect/state-name.js';
import { excerpts } from '../../dist/tools/diagram/excerpts.js';
import { act, meddledRun, openLink, stepOn } from '../support/playground.js';

const EXCERPTS = excerpts();

/** As the inspector has them. Without a picture's name, in the full chart. */
function litIn(picture, party) {
  const steps = party.history.stepsOf(party.main.name);
  return arrowsLit({ steps }, EXCERPTS[picture]).map((ends) => ends.join(' > '));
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
  assert.equal(litIn('classic-search', party), ['Starting > Searching']);
});

/** What is wrong with the picture on a party's card, given the sentences that name its states. */
function faultsIn(party, machine, { reactions }) {
  const scene = party.sceneOf(machine);
  const name = pictureFor(scene, EXCERPTS);
  const excerpt = EXCERPTS[name];
  const lit = arrowsLit(scene, excerpt);
  const told = reactions.filter((one) => one.party === party.part.name && one.machine === machine);
  const isDrawn = (state) =>
    !excerpt || state === machine || excerpt.boxes.some((box) => box.split('.').includes(state));
  return told.flatMap(({ from, to, transition: { source } }) => {
    const isLit = lit.some(
      ([start, end]) => (lastName(start) || machine) === source && isAtOrIn(to, end),
    );
    const isFound = isDrawn(source) && isDrawn(lastName(to)) && (from === to || isLit);
    const isTooLarge = !excerpt && `${machine}-overview` in EXCERPTS;
    return isFound && !isTooLarge ? [] : `${name}: ${source} → ${to}`;
  });
}

for (const scenario of SCENARIOS) {
  test(`in ${scenario.id}, a small picture has each state and arrow that a sentence names`, () => {
    const faults = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const lacksTieBreak = seed % 4 === 1;
      for (const run of meddledRun({ ...scenario, lacksTieBreak }, seed, seed < 2 ? 0 : 0.1)) {
        for (const party of run.parties) {
          for (const fault of faultsIn(party, party.busiestMachine, run.story)) faults.add(fault);
        }
      }
    }
    assert.equal([...faults], []);
  });
}

test('without the tie-break, the whole way back to the search is lit', () => {
  const { timeline } = openLink('#v=2&scenario=tie&tiebreak=off&seed=1&at=_0');
  timeline.goTo(16);
  const scene = timeline.run.parties[0].sceneOf('classic');
  assert.equal(
    arrowsLit(scene, EXCERPTS[pictureFor(scene, EXCERPTS)]).map(([, end]) => lastName(end)),
    ['Starting', 'Searching', 'OpeningPort'],
  );
});

test('a transition that no small picture has is shown in the full chart', () => {
  const { timeline } = openLink(LESSONS[1].start);
  act(timeline, 'quit', 'A');
  const scene = timeline.run.parties[0].sceneOf('classic');
  assert.is(pictureFor(scene, EXCERPTS), 'classic');
  assert.equal(arrowsLit(scene)[0], ['Playing', 'Playing.GivingUp']);
});

test('a client that has not started has the same picture as one that just has', () => {
  const { timeline } = openLink('#v=2&scenario=classic&seed=1&at=_0');
  assert.equal(
    timeline.run.parties.map((party) => pictureFor(party.sceneOf('classic'), EXCERPTS)),
    ['classic-search', 'classic-search'],
  );
});

test.run();
