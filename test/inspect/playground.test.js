import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatLink, MAX_STEPS, parseLink } from '../../dist/inspect/playground/link.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { Timeline } from '../../dist/inspect/playground/timeline.js';
import { launch, stopPrograms } from '../support/programs.js';

test.after.each(stopPrograms);

function runTo(id, step, seed = 1) {
  const timeline = new Timeline({
    scenario: SCENARIOS.find((one) => one.id === id),
    seed,
    moves: [],
    step: 0,
  });
  timeline.goTo(step);
  return timeline;
}

const statesOf = ({ run }) => run.parties.map(({ stateName }) => stateName);
const arrowsOf = ({ run }) =>
  run.rows.filter(({ to }) => to).map(({ from, to, text }) => `${from}>${to} ${text}`);
const outcomesOf = ({ run }, party) =>
  run.rows.filter(({ from, to = from }) => to === party).flatMap(({ outcome }) => outcome ?? []);
const stepOn = (timeline, steps) => timeline.goTo(timeline.run.steps + steps);
const act = (timeline, verb, party, what = '') => timeline.act({ verb, party, what });

test('each scenario shows what its two sentences say', () => {
  for (const { watch } of SCENARIOS) assert.is(watch.match(/\.( |$)/g).length, 2, watch);
  const tie = runTo('tie', 15);
  assert.equal(arrowsOf(tie), [
    'A>B NEW PLAYER:5605',
    'B>A NEW PLAYER:5645',
    'B>A connect to 5605',
  ]);
  assert.equal(outcomesOf(tie, 'A').slice(-3), ['Gathering', 'Yielding', 'Placing']);
  assert.equal(statesOf(runTo('three', 14)), ['Placing', 'Placing', 'Listening30s']);

  const dialect = runTo('dialect', 15).run.rows.slice(-2);
  assert.equal(
    dialect.map(({ text, timeMs }) => [text, timeMs]),
    [
      ['HIT:J6 (no LF)', 31_320],
      ['times out: messagePause', 31_560],
    ],
  );

  const resume = runTo('resume', MAX_STEPS);
  assert.equal(
    arrowsOf(resume).filter((line) => /AWAY|RESUME|BACK/.test(line)),
    ['referee>A AWAY:2', 'B>referee RESUME:1-secret2', 'referee>A BACK:2'],
  );
  assert.equal(statesOf(resume), ['GameOver', 'Ended', 'GameOver']);
});

test('the seed decides the run', () => {
  assert.equal(arrowsOf(runTo('referee', 30, 2)), arrowsOf(runTo('referee', 30, 2)));
  assert.not.equal(arrowsOf(runTo('referee', 30, 2)), arrowsOf(runTo('referee', 30, 3)));
});

test('going back and on again repeats the moves, and a new move forgets the later ones', () => {
  const timeline = runTo('classic', 11);
  act(timeline, 'fire', 'A', 'C3');
  timeline.goTo(30);
  const rows = structuredClone(timeline.run.rows);
  timeline.goTo(5);
  assert.equal([statesOf(timeline), timeline.furthest], [['Announcing', 'Listening30s'], 30]);
  timeline.goTo(30);
  assert.equal(timeline.run.rows, rows);
  timeline.goTo(5);
  act(timeline, 'drop', 'B', 'hear A NEW PLAYER:5605');
  assert.equal([timeline.script.moves.map(({ verb }) => verb), timeline.furthest], [['drop'], 6]);
  stepOn(timeline, 4);
  assert.is(arrowsOf(timeline).at(-1), 'B>A NEW PLAYER:5645');
});

test('a delayed line holds up those behind it on its connection', () => {
  const timeline = runTo('referee', 5);
  act(timeline, 'delay', 'A', 'read 1');
  const { agenda } = timeline.run;
  assert.equal(
    agenda.upcoming.filter(({ row }) => row).map((one) => [one.row.text, agenda.dueInMs(one)]),
    [
      ['RULES:mini', 2040],
      ['SEAT:1:1-secret1', 2040],
    ],
  );
});

test('a cut is noticed at once, and a silence only by a timeout', () => {
  for (const [verb, code] of [
    ['cut', 'HUNG_UP'],
    ['mute', 'NO_ANSWER'],
  ]) {
    const timeline = runTo('classic', 15);
    act(timeline, verb, 'B', '1');
    stepOn(timeline, 20);
    assert.is(timeline.run.rows.find(({ text }) => text === 'FIRE:B6').fate, 'lost');
    assert.is(timeline.run.parties[1].view().failure.code, code);
  }
});

test('a line typed as a peer is read by the real parser', () => {
  const timeline = runTo('referee', 20);
  act(timeline, 'say', 'B', '2 fire : a1');
  stepOn(timeline, 1);
  assert.match(arrowsOf(timeline).at(-1), 'referee>B ERROR:NOT_YOUR_TURN');
});

test('an action that cannot be done says why, and changes nothing', () => {
  const timeline = runTo('classic', 11);
  for (const [action, reason] of [
    [['fire', 'B', 'A1'], "It is not B's turn to fire."],
    [['fire', 'Z', 'A1'], 'Nobody is called "Z".'],
    [['drop', 'A', 'read 1'], 'Nothing called "read 1" is due at A.'],
    [['cut', 'A', '7'], 'Connection "7" is not open.'],
    [['say', 'A', '7 HI'], 'A has no connection "7".'],
    [['say', 'A', '1  '], 'Type a line to send, such as FIRE:A3.'],
    [['say', 'A', `1 ${'x'.repeat(201)}`], 'A typed line has at most 200 characters.'],
  ]) {
    assert.is(act(timeline, ...action).reason, reason);
  }
  assert.equal([timeline.run.steps, timeline.script.moves], [11, []]);
});

test('each link of version 1 still shows its run, and is written as it was', () => {
  for (const { link, states, arrows } of JSON.parse(
    readFileSync('test/samples/playground-links-v1.json'),
  )) {
    const { value: script } = parseLink(link);
    const timeline = new Timeline(script);
    assert.ok(timeline.goTo(script.step).ok, link);
    assert.equal([statesOf(timeline), arrowsOf(timeline)], [states, arrows]);
    assert.is(formatLink(timeline.script), link);
  }
});

test('a damaged link is refused with its cause', () => {
  const good = '#v=1&scenario=tie&seed=1&m=2_0_human_A_&step=3';
  const tiny = (...parties) => `verify&rules=mini&party=${parties.join('&party=')}`;
  for (const [from, to, cause] of [
    ['v=1&', '', 'it names no version'],
    ['v=1', 'v=2', 'it is of version "2", and this page reads 1'],
    ['tie', 'constructor', 'the scenario must be one of classic, '],
    ['seed=1', 'seed=1e3', 'the seed must be a whole number up to 999999999, not "1e3"'],
    ['step=3', 'step=3001', 'the step must be a whole number up to 3000'],
    ['human', 'dance', 'a move must be one of now, '],
    ['2_0', '2_-1', "a move's wait must be"],
    ['&step', '&m=2_0_human_B_&step', 'its moves are out of order'],
    ['human', 'x'.repeat(500_000), 'it is longer than 500000 characters'],
    ['tie', tiny('A_classic_A1_5001'), 'it must have 2 to 4 parties'],
    ['tie', tiny('A_classic_A3_5001'), 'a ship is on "A3"'],
    ['tie', tiny('A_classic__5001'), 'has the wrong number of ships'],
    ['tie', tiny('Z_classic_A1_5001'), "a party's name must be one of A, B, C"],
  ]) {
    assert.match(parseLink(good.replace(from, to)).reason, cause);
  }
  for (let length = 1; length < good.length; length++)
    assert.not(parseLink(good.slice(0, length)).ok);
});

test('a link whose move no longer fits stops there, and says so', () => {
  const timeline = new Timeline(parseLink('#v=1&scenario=tie&seed=1&m=2_0_cut_A_1&step=9').value);
  assert.is(timeline.goTo(9).reason, 'The link stops at step 2. Connection "1" is not open.');
  assert.ok(timeline.goTo(9).ok);
});

test('battleship playground prints the address of the page, and refuses what it does not know', async () => {
  const { code, stdout } = await launch('cli playground --no-open').ended();
  assert.is(code, 0);
  assert.match(readFileSync(new URL(stdout.trim()), 'utf8'), "connect-src 'none'");
  assert.is((await launch('cli playground tie').ended()).code, 2);
});

test.run();
