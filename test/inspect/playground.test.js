import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAX_STEPS } from '../../dist/inspect/playground/link.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { act, openLink, stepOn } from '../support/playground.js';
import { launch, stopPrograms } from '../support/programs.js';

test.after.each(stopPrograms);

/** The steps are those of a version 1 link, so they mean the same after a chart has changed. */
const runTo = (id, step, seed = 1) =>
  openLink(`#v=1&scenario=${id}&seed=${seed}&step=${step}`).timeline;

const statesOf = ({ run }) => run.parties.map(({ stateName }) => stateName);
const arrowsOf = ({ run }) =>
  run.rows.filter(({ to }) => to).map(({ from, to, text }) => `${from}>${to} ${text}`);
const outcomesOf = ({ run }, party) =>
  run.rows.filter(({ from, to = from }) => to === party).flatMap(({ outcome }) => outcome ?? []);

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
      ['timer messagePause runs out', 31_560],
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
  const announced = timeline.run.rows.find(({ kind }) => kind === 'datagram').step;
  timeline.goTo(announced);
  assert.equal([arrowsOf(timeline), timeline.furthest], [['A>B NEW PLAYER:5605'], 30]);
  timeline.goTo(30);
  assert.equal(timeline.run.rows, rows);
  timeline.goTo(announced);
  act(timeline, 'drop', 'B', 'hear A NEW PLAYER:5605');
  assert.equal(
    [timeline.script.moves.map(({ verb }) => verb), timeline.furthest],
    [['drop'], announced + 1],
  );
  stepOn(timeline, 5);
  assert.is(arrowsOf(timeline)[1], 'B>A NEW PLAYER:5645');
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
  const { steps } = timeline.run;
  for (const [action, reason] of [
    [['fire', 'B', 'A1'], "It is not B's turn to fire."],
    [['fire', 'Z', 'A1'], 'Nobody is called "Z".'],
    [['drop', 'A', 'read 1'], 'Nothing called "read 1" is due at A.'],
    [['cut', 'A', '7'], 'There is no working connection "7".'],
    [['say', 'A', '7 HI'], 'A has no working connection "7".'],
    [['say', 'A', '1  '], 'Type a line to send, such as FIRE:A3.'],
    [['say', 'A', `1 ${'x'.repeat(201)}`], 'A typed line has at most 200 characters.'],
  ]) {
    assert.is(act(timeline, ...action).reason, reason);
  }
  assert.equal([timeline.run.steps, timeline.script.moves], [steps, []]);
});

test('battleship playground prints the address of the page, and refuses what it does not know', async () => {
  const { code, stdout } = await launch('cli playground --no-open').ended();
  assert.is(code, 0);
  assert.match(readFileSync(new URL(stdout.trim()), 'utf8'), "connect-src 'none'");
  assert.is((await launch('cli playground tie').ended()).code, 2);
});

test('with --serve it serves the page on loopback, until it is stopped', async () => {
  const program = launch('cli playground --serve --no-open');
  await program.says(/\n/);
  const response = await fetch(program.stdout.trim());
  assert.match(response.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await response.text(), '<title>Battleship playground</title>');
  program.child.kill('SIGINT');
  assert.is((await program.ended()).code, 0);
});

test.run();
