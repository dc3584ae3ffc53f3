import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createMachine } from 'xstate';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { chartOf, sendsOf, statesOf } from '../../dist/inspect/chart.js';
import { crosses, layOut } from '../../dist/tools/diagram/layout.js';
import { overviewOf } from '../../dist/tools/diagram/overview.js';
import { CLOSE_UPS, OVERVIEWS } from '../../dist/tools/diagram/selections.js';
import { drawSvg } from '../../dist/tools/diagram/svg.js';

function overlap(one, other) {
  const meet = (axis, size) =>
    one[axis] < other[axis] + other[size] - 1 && other[axis] < one[axis] + one[size] - 1;
  return meet('x', 'width') && meet('y', 'height');
}

function holds(outer, inner) {
  const spans = (axis, size) =>
    outer[axis] <= inner[axis] && inner[axis] + inner[size] <= outer[axis] + outer[size];
  return spans('x', 'width') && spans('y', 'height');
}

function expectClear({ states, arrows }) {
  const texts = [
    ...states.map(({ state, heading }) => ({ name: state.path, box: heading })),
    ...arrows.flatMap((arrow) =>
      arrow.box ? [{ name: arrow.lines[0], box: arrow.box, arrow }] : [],
    ),
  ];
  for (const text of texts) {
    const under = texts.find((other) => other !== text && overlap(text.box, other.box));
    assert.is(under?.name, undefined, `${text.name} overlaps it`);
    const through = arrows.find((arrow) => arrow !== text.arrow && crosses(arrow.route, text.box));
    assert.is(through?.source, undefined, `an arrow from it runs through ${text.name}`);
  }
  const boxOf = (wanted) => states.find(({ state }) => state === wanted).box;
  for (const { state, box, heading } of states) {
    assert.ok(
      [heading, ...state.children.map(boxOf)].every((inner) => holds(box, inner)),
      state.path,
    );
  }
}

for (const machine of MACHINES) {
  test(`in ${machine.id}, every state and transition is drawn and nothing overlaps`, async () => {
    const chart = chartOf(machine);
    const layout = await layOut(chart, Object.keys(sendsOf(machine)));
    expectClear(layout);
    const svg = drawSvg(layout);
    for (const { path, transitions } of statesOf(chart)) {
      assert.match(svg, `data-state="${path}"`);
      for (const target of transitions.flatMap(({ targets }) => targets)) {
        assert.match(svg, `data-arrow="${path}&#62;${target}"`);
      }
    }
  });
}

test('an arrow from outside to a nested state goes round the heading, and text is escaped', async () => {
  const machine = createMachine({
    id: 'toy',
    initial: 'Out',
    states: {
      Out: { description: '<b> & "c"', on: { go: 'AStateWithAVeryLongNameIndeed.In' } },
      AStateWithAVeryLongNameIndeed: { initial: 'In', states: { In: {} } },
    },
  });
  const layout = await layOut(chartOf(machine), []);
  expectClear(layout);
  assert.match(drawSvg(layout), '<title>&#60;b&#62; &#38; &#34;c&#34;</title>');
});

const overviewFor = (id, selection = OVERVIEWS[id]) =>
  overviewOf(chartOf(MACHINES.find((machine) => machine.id === id)), selection);

const arrowsIn = (chart) =>
  new Set(
    statesOf(chart).flatMap(({ name, transitions }) =>
      transitions.map(({ targets }) => `${name} ${targets[0].replace(/.*\./, '')}`),
    ),
  );

for (const id of Object.keys(OVERVIEWS)) {
  test(`the overview of ${id} fits a phone's width and a laptop's height, and nothing overlaps`, async () => {
    const layout = await layOut(overviewFor(id), []);
    expectClear(layout);
    const { width, height } = layout.states[0].box;
    assert.ok(width <= 360 && height <= 590, `${width} by ${height}`);
  });
}

test("every close-up fits a laptop's card, and nothing overlaps", async () => {
  for (const [id, closeUps] of Object.entries(CLOSE_UPS)) {
    for (const [name, selection] of Object.entries(closeUps)) {
      const layout = await layOut(overviewFor(id, selection), []);
      expectClear(layout);
      const { width } = layout.states[0].box;
      assert.ok(width <= 480, `${id}-${name} is ${width} wide`);
    }
  }
});

test('an overview joins the named states through those that it hides', () => {
  assert.equal(
    [...arrowsIn(overviewFor('classic'))],
    [
      'Searching Placing',
      'Listening30s Announcing',
      'Announcing AwaitingConnect',
      'AwaitingConnect Announcing',
      'Placing MyTurn',
      'Placing TheirTurn',
      'MyTurn TheirTurn',
      'MyTurn GameOver',
      'TheirTurn MyTurn',
      'TheirTurn GameOver',
    ],
  );
  assert.equal(
    [...arrowsIn(overviewFor('match'))],
    [
      'Seating CollectingBoards',
      'CollectingBoards Relaying',
      'Relaying GameOver',
      'TurnOf1 TurnOf2',
      'TurnOf2 TurnOf1',
      'GameOver Ended',
    ],
  );
  for (const name of ['Gone', 'Connecting']) {
    assert.throws(
      () => overviewFor('classic', { states: [name], without: [] }),
      /is not one state of classic/,
    );
  }
});

test.run();
