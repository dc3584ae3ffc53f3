import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { chartOf, statesOf } from '../../dist/inspect/chart.js';
import { LESSONS } from '../../dist/inspect/playground/lessons.js';
import { formatLink, MAX_STEPS, parseView } from '../../dist/inspect/playground/link.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { act, openLink, stepOn } from '../support/playground.js';

const runTo = (id, step) => openLink(`#v=1&scenario=${id}&seed=1&step=${step}`).timeline;

function storyOf({ run: { story } }) {
  const told = story.reactions.map(
    ({ party, transition }) => `${party}: ${transition.description}`,
  );
  return [story.headline, ...told, story.remark].filter(Boolean);
}

/** Types a line, and steps until it has arrived. */
function say(timeline, party, what) {
  assert.ok(act(timeline, 'say', party, what).ok);
  const row = timeline.run.rows.at(-1);
  while (row.fate === 'flying') stepOn(timeline, 1);
  return row;
}

test('a step is told in the words of the transition that it took', () => {
  const timeline = runTo('classic', 1);
  stepOn(timeline, 1);
  assert.is(
    storyOf(timeline)[0],
    "After 28 s in which nothing happens, A's timer waitOver runs out.",
  );
  stepOn(timeline, 5);
  assert.equal(storyOf(timeline), [
    'A accepts B.',
    'A: We accepted a connection, so we are Player 1.',
  ]);
  assert.equal(
    timeline.run.parties.map(({ side }) => side),
    [1, undefined],
  );
});

test('after a dropped announcement, the story names the other client as Player 1', () => {
  const timeline = runTo('classic', 1);
  stepOn(timeline, 2);
  act(timeline, 'drop', 'B', 'hear A NEW PLAYER:5605');
  while (!timeline.run.parties.some(({ side }) => side)) stepOn(timeline, 1);
  assert.equal(storyOf(timeline), [
    'B accepts A.',
    'B: We accepted a connection, so we are Player 1.',
  ]);
});

test('in a clean run every step has a reason, and only the rules that a resume repeats are ignored', () => {
  for (const { id } of SCENARIOS) {
    const timeline = runTo(id, 0);
    // The third client searches for ever.
    while (timeline.nextInMs !== undefined && timeline.run.steps < 400) {
      stepOn(timeline, 1);
      assert.ok(storyOf(timeline).length > 1, `${id}: ${storyOf(timeline)}`);
    }
    assert.equal(
      timeline.run.rows
        .filter(({ fate, verdict }) => fate === 'lost' || verdict)
        .map(({ text, verdict }) => `${text}: ${verdict}`),
      [],
      id,
    );
  }
});

test('a line that is refused or ignored is marked and told as that', () => {
  for (const [id, step, party, line, verdict, remark] of [
    ['classic', 14, 'B', '1 HELLO', 'refused', 'A refuses the line.'],
    ['classic', 1, 'B', '0 HELLO', 'ignored', 'A ignores the line, which is no valid message.'],
    ['referee', 20, 'B', '2 FIRE:A1', 'refused', 'referee refuses the line.'],
    ['referee', 20, 'referee', '2 HELLO', 'ignored', 'B ignores the line.'],
    [
      'referee',
      20,
      'referee',
      '2 FLEET:1',
      'ignored',
      'B passes the line on to its client chart, which ignores it, because no active state there takes it.',
    ],
  ]) {
    const timeline = runTo(id, step);
    say(timeline, party, line);
    const { rows, story } = timeline.run;
    const marked = rows.filter((row) => row.verdict);
    assert.equal([marked.map((row) => row.verdict), story.remark], [[verdict], remark], line);
    assert.match(marked[0].text, line.slice(2));
  }
});

test('a RESUME for a seat that is gone is marked as refused', () => {
  const timeline = runTo('referee', 8);
  assert.ok(act(timeline, 'cut', 'A', '1').ok);
  const hasResumed = () => timeline.run.story.headline.startsWith('referee gets RESUME');
  for (let step = 0; step < 30 && !hasResumed(); step++) stepOn(timeline, 1);
  assert.is(timeline.run.story.remark, 'referee refuses the line.');
});

test("the diagram has each party's changes in their true order", () => {
  for (const { id } of SCENARIOS) {
    const timeline = runTo(id, 0);
    while (timeline.run.steps < 60) {
      stepOn(timeline, 1);
      const { rows, parties, story } = timeline.run;
      const party = parties.find(({ part }) => part.name === story.reactions[0]?.party);
      const last = rows.findLast(
        ({ from, to = from, outcome }) =>
          outcome && !outcome.includes(':') && to === party?.part.name,
      );
      // A shot changes the state too, but has only its arrow to show for it.
      if (last && party.stateName !== 'AwaitingAnswer') {
        assert.is(last.outcome, party.stateName, `${id} ${timeline.run.steps}`);
      }
    }
  }
});

test('a result never stands above a row that was there before it', () => {
  const wrongAnswer = openLink(LESSONS[1].start).timeline;
  act(wrongAnswer, 'say', 'B', '1 MISS:A1');
  for (const timeline of [wrongAnswer, ...SCENARIOS.map(({ id }) => runTo(id, 0))]) {
    const { rows, scenario } = timeline.run;
    for (let step = 0; step < 60; step++) {
      const earlier = rows.slice(0, -1);
      const results = () => earlier.map(({ outcome, verdict }) => [outcome, verdict]);
      const before = results();
      stepOn(timeline, 1);
      assert.equal(results(), before, `${scenario.id} ${step}`);
    }
  }
  const tie = runTo('tie', 0);
  stepOn(tie, 8);
  assert.equal(
    tie.run.rows
      .filter(({ outcome }) => outcome === 'Gathering')
      .map(({ from, timeMs }) => [from, timeMs]),
    [
      ['B', 30_040],
      ['A', 30_040],
    ],
  );
});

test('a silence says what the real programs would do, and a cut has no need to', () => {
  for (const [id, verb, remark] of [
    ['referee', 'mute', /send no heartbeat.* PING every 5 s\. After 15 s/],
    ['classic', 'mute', /TCP keep-alive/],
    ['referee', 'cut', /^$/],
  ]) {
    const timeline = runTo(id, 20);
    assert.ok(act(timeline, verb, 'A', '1').ok);
    assert.match(timeline.run.story.remark ?? '', remark);
  }
});

test('a shortened wait is explained when it starts and when it ends, and no other is', () => {
  const timeline = runTo('three', 0);
  const times = [];
  while (timeline.run.agenda.nowMs < 63_000) {
    stepOn(timeline, 1);
    const { story, agenda } = timeline.run;
    if (/C's.* shortened.* 2 s/.test(story.remark)) times.push(agenda.nowMs);
  }
  assert.equal(times, [30_120, 32_120]);
});

test('two waits that run out at the same moment are told as that', () => {
  const timeline = runTo('classic', 1);
  const remarks = ['A', 'B'].map((party) => {
    assert.ok(act(timeline, 'now', party, 'waitOver').ok);
    return timeline.run.story.remark;
  });
  assert.equal(remarks, [
    undefined,
    "A's wait ran out at the same moment, so the two announce at once.",
  ]);
});

test('the manual explains every timer that a run can show', () => {
  const staged = ['classic', 'link', 'client', 'seat', 'lobby', 'match', 'absence'];
  const names = MACHINES.filter(({ id }) => staged.includes(id))
    .flatMap((machine) => statesOf(chartOf(machine)))
    // A staged client always searches.
    .filter(({ path }) => !path.startsWith('Joining'))
    .flatMap(({ transitions }) => transitions)
    .flatMap(({ trigger }) => (trigger.kind === 'after' ? trigger.name : []));
  // The others are delayed events, which only a run shows.
  for (const { id } of SCENARIOS) {
    const timeline = runTo(id, 0);
    for (let step = 0; step < 120; step++) {
      if (step === 20) for (const line of ['1 PING', '1 HELLO']) act(timeline, 'say', 'A', line);
      stepOn(timeline, 1);
      const timers = timeline.run.agenda.heads.filter(({ isTimer }) => isTimer);
      names.push(...timers.map(({ text }) => text.split(' ')[1]));
    }
  }
  const [, tables] = readFileSync('docs/playground.md', 'utf8').split('## The timers');
  assert.ok(['waitOver', 'windowOver', 'grace'].every((name) => names.includes(name)));
  assert.equal(
    [...new Set(names)].filter((name) => !tables.includes(`| \`${name}\``)),
    [],
  );
});

test('a card turns to the seat while the connection is down', () => {
  const timeline = runTo('resume', 30);
  const shown = new Set();
  while (timeline.run.agenda.nowMs < 4500) {
    stepOn(timeline, 1);
    shown.add(timeline.run.parties[2].busiestMachine);
  }
  assert.equal(
    [[...shown], timeline.run.parties[2].busiestMachine],
    [['client', 'seat'], 'client'],
  );
});

const lastRows = ({ run }, count) =>
  run.rows.slice(-count).map(({ from, text, outcome }) => [from, text, outcome]);

test('a cut and a resignation each get a row, with the state that they led to', () => {
  const { timeline } = openLink('#v=2&scenario=referee&seed=1&m=2520.3_0_cut_A_1&at=2560.1_1');
  stepOn(timeline, 1);
  assert.equal(
    timeline.run.rows
      .filter(({ text }) => text.startsWith('finds'))
      .map(({ from, outcome }) => [from, outcome]),
    [
      ['A', 'seat: Pausing'],
      ['referee', undefined],
    ],
  );
  act(timeline, 'quit', 'B');
  assert.equal(lastRows(timeline, 2)[0], ['B', 'resigns', 'Leaving']);
});

test("a game's clean end is told otherwise than a cut", () => {
  const told = (id) =>
    runTo(id, 400)
      .run.reactions.filter(({ machine, event }) => machine === 'seat' && event === 'closed')
      .map(({ to }) => to);
  assert.equal(
    [told('referee'), told('resume')],
    [
      ['Closed', 'Closed'],
      ['Pausing', 'Closed', 'Closed'],
    ],
  );
});

test('a client that gives up is not told that the game is over', () => {
  const { timeline } = openLink(LESSONS[1].start);
  say(timeline, 'B', '1 MISS:A1');
  assert.ok(timeline.run.parties[0].isIn('Failed'));
  assert.not.match(storyOf(timeline).join(), 'game is over');
});

test("the clock waits for a reader's shot, and a timer that can change nothing is not listed", () => {
  const timeline = runTo('classic', 11);
  const listed = () => timeline.upNext.map(({ name }) => name);
  act(timeline, 'human', 'A');
  assert.equal([timeline.waitsForReader, listed()], [true, ['firstShotNotice']]);
  act(timeline, 'fire', 'A', 'A1');
  while (!timeline.waitsForReader) stepOn(timeline, 1);
  assert.equal(listed(), []);
  assert.ok(timeline.run.agenda.nowMs < 33_000);
});

test('a link keeps the lesson, the chosen charts and the switch for the tie-break', () => {
  const view = { lesson: 5, charts: new Map([['B', 'classic full']]) };
  const link = formatLink(
    openLink('#v=2&scenario=tie&tiebreak=off&seed=1&at=_0').timeline.link,
    view,
  );
  assert.equal(parseView(link), view);
  const { timeline } = openLink(link);
  timeline.goTo(300);
  assert.not(timeline.run.rows.some(({ text }) => text.startsWith('FIRE')));
});

const stepUntil = (timeline, party, state) => {
  while (!timeline.run.parties[party].isIn(state)) stepOn(timeline, 1);
};

/** For each lesson, what a learner does for each task. `again` starts a new run. */
const SOLUTIONS = [
  [
    (timeline) => void act(timeline, 'now', 'A', 'waitOver'),
    (timeline) => stepUntil(timeline, 0, 'Placing'),
  ],
  [
    (timeline) => void say(timeline, 'B', '1 MISS:A1'),
    (_, again) => void say(again(), 'B', '1 miss:c3'),
  ],
  [
    (timeline) => {
      act(timeline, 'quit', 'A');
      stepOn(timeline, 1);
    },
    (_, again) => {
      const timeline = again();
      act(timeline, 'fire', 'A', 'A1');
      stepUntil(timeline, 1, 'TurnOf2');
      act(timeline, 'quit', 'A');
      stepUntil(timeline, 1, 'Ended');
    },
  ],
  [
    (timeline) => stepUntil(timeline, 1, 'Placing'),
    (timeline) => void say(timeline, 'B', '0 NEW PLAYER:5999'),
  ],
  [
    (_, again) => again('#v=2&scenario=tie&tiebreak=off&seed=1&at=_0').goTo(14),
    (timeline) => stepOn(timeline, 2),
    (_, again) => stepUntil(again(), 1, 'Placing'),
  ],
];

for (const [index, { title, start, tasks }] of LESSONS.entries()) {
  test(`each task of the lesson "${title}" is done by doing what it says`, () => {
    let timeline;
    const again = (link = start) => (timeline = openLink(link).timeline);
    assert.is(openLink(start).notice, '');
    again();
    for (const [at, task] of tasks.entries()) {
      assert.not(task.isDone(timeline.run), task.text);
      // A task that starts the run again finds the last one spent.
      if (!task.text.includes('Start again')) assert.not(task.hint(timeline.run), task.text);
      SOLUTIONS[index][at](timeline, again);
      assert.ok(task.isDone(timeline.run), task.text);
    }
  });

  test(`the lesson "${title}" is not done by only letting it play`, () => {
    const { timeline } = openLink(start);
    const due = [...tasks];
    while (timeline.nextInMs !== undefined && timeline.run.steps < MAX_STEPS && due.length > 0) {
      stepOn(timeline, 1);
      if (due[0].isDone(timeline.run)) due.shift();
    }
    assert.ok(due.length > 0);
  });
}

test('the first lesson says so when its moment has passed in another way', () => {
  const { timeline } = openLink(LESSONS[0].start);
  act(timeline, 'now', 'B', 'waitOver');
  stepOn(timeline, 5);
  assert.match(LESSONS[0].tasks[0].hint(timeline.run), 'A has left `Listening30s`');
});

test('the lesson on guards takes any answer about the wrong cell, and says why another line fails', () => {
  const [task] = LESSONS[1].tasks;
  for (const [party, line, expected] of [
    ['B', '1 HIT:A1', 'done'],
    ['B', '1 SUNK:A1:Cruiser', 'done'],
    ['B', '1 MISS:C3', 'the guard held'],
    ['B', '1 MISS A1', 'no valid answer'],
    ['B', '1 FIRE:A1', 'no valid answer'],
    ['A', '1 MISS:A1', 'did not go from B to A'],
    ['B', '0 MISS:A1', 'did not go from B to A'],
  ]) {
    const { timeline } = openLink(LESSONS[1].start);
    say(timeline, party, line);
    assert.match(task.isDone(timeline.run) ? 'done' : task.hint(timeline.run), expected, line);
  }
});

test("the lesson on guards does not take B's own answer for the learner's", () => {
  const { timeline } = openLink(LESSONS[1].start);
  stepOn(timeline, 1);
  say(timeline, 'B', '1 MISS:C3');
  for (const task of LESSONS[1].tasks) {
    assert.not(task.isDone(timeline.run));
    assert.match(task.hint(timeline.run), 'B has sent a line of its own before you');
  }
});

test('the lesson on guards says so when the learner has gone back before the shot', () => {
  const { timeline } = openLink(LESSONS[1].start);
  for (let step = timeline.run.steps - 1; step >= 0; step--) {
    timeline.goTo(step);
    assert.match(LESSONS[1].tasks[0].hint(timeline.run), 'A has not fired at C3');
  }
});

test('the lesson on services says what is wrong with a broadcast', () => {
  const task = LESSONS[3].tasks[1];
  for (const [line, expected] of [
    ['0 hello', 'no valid announcement'],
    ['0 NEW PLAYER', 'no valid announcement'],
    ['1 NEW PLAYER:5999', 'by TCP'],
  ]) {
    const { timeline } = openLink(LESSONS[3].start);
    stepUntil(timeline, 1, 'Placing');
    say(timeline, 'B', line);
    assert.not(task.isDone(timeline.run), line);
    assert.match(task.hint(timeline.run), expected, line);
  }
});

test('a hint gives the true reason, and goes when the task can be done again', () => {
  const [cut, mute] = ['cut', 'mute'].map((verb) => [verb, 'A', '1']);
  const typed = (line) => ['say', 'B', `1 ${line}`];
  const dropped = ['drop', 'A', 'read 1'];
  // A number is that many steps, or if it is negative, that many back.
  for (const [lesson, task, moves, expected] of [
    [1, 2, [['now', 'B', 'waitOver'], 400], 'met in another way'],
    [2, 2, [typed('MISS:A1'), dropped, 2], 'B has sent a line of its own'],
    [2, 1, [1, dropped, typed('MISS:A1'), 1], 'done'],
    [2, 1, [-1, typed('MISS:A1'), ['fire', 'A', 'C3'], 2], 'before A had fired'],
    [2, 1, [-1, ['say', 'A', '1 FIRE:C3']], 'A has not fired at C3'],
    [2, 1, [mute, 1], 'no longer works'],
    [3, 1, [['fire', 'A', 'A1'], 1], 'moved on to `TurnOf2`'],
    [4, 2, [4, cut, 2], 'ended before any valid message came, so it is back in `Searching`'],
    [4, 2, [4, cut, 25], 'none'],
    [4, 2, [4, -3], 'A is still in `Searching`'],
    [4, 2, [12, cut, 2], 'A has stopped, in `Failed`'],
    [4, 2, [400], 'A has stopped, in `GameOver`'],
    [5, 1, [20], 'with **Tie-break** on'],
  ]) {
    const { start, tasks } = LESSONS[lesson - 1];
    const { timeline } = openLink(start);
    for (const move of moves) {
      if (typeof move === 'number') stepOn(timeline, move);
      else assert.ok(act(timeline, ...move).ok, move.join());
    }
    const { isDone, hint } = tasks[task - 1];
    const said = isDone(timeline.run) ? 'done' : (hint(timeline.run) ?? 'none');
    assert.ok(said.includes(expected), `${lesson}.${task} ${moves}: ${said}`);
  }
});

test('a repeated shot is told as that', () => {
  for (const id of ['classic', 'referee']) {
    const timeline = runTo(id, 0);
    act(timeline, 'human', 'A');
    for (const remark of [undefined, 'A sends nothing. You already fired at A1.']) {
      stepUntil(timeline, 0, 'Aiming');
      act(timeline, 'fire', 'A', 'A1');
      assert.is(timeline.run.story.remark, remark, id);
    }
  }
});

test('the last lesson does not praise a tie that a dropped announcement has spoilt', () => {
  const { timeline } = openLink(LESSONS[4].start);
  stepOn(timeline, 4);
  assert.ok(act(timeline, 'drop', 'B', 'hear A NEW PLAYER:5605').ok);
  stepUntil(timeline, 0, 'TheirTurn');
  const task = LESSONS[4].tasks.at(-1);
  assert.not(task.isDone(timeline.run));
  assert.match(task.hint(timeline.run), 'Your move changed the race');
});

test('in the last lesson, no single move leaves a task neither done nor missed', () => {
  const [, failing, settled] = LESSONS[4].tasks;
  for (const [task, option] of [
    [failing, '&tiebreak=off'],
    [settled, ''],
  ]) {
    const link = `#v=2&scenario=tie${option}&seed=1&at=_0`;
    for (let step = 8; step < 16; step++) {
      const { timeline: plain } = openLink(link);
      plain.goTo(step);
      for (const { party, name } of plain.run.agenda.heads) {
        const { timeline } = openLink(link);
        timeline.goTo(step);
        act(timeline, 'now', party, name);
        const isDecided = () => task.isDone(timeline.run) || task.hint(timeline.run);
        while (!isDecided() && timeline.run.steps < 100) stepOn(timeline, 1);
        assert.ok(isDecided(), `${link} ${step} ${party} ${name}`);
      }
    }
  }
});

test.run();
