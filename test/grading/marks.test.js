import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CASES } from '../../dist/check/cases.js';
import { recall } from '../../dist/check/grade/kept.js';
import { describeMark, markOf } from '../../dist/check/grade/mark.js';
import { feedback } from '../../dist/check/grade/output/feedback.js';
import { gradescopeResults } from '../../dist/check/grade/output/gradescope.js';
import { marksTable } from '../../dist/check/grade/output/files.js';
import { classPage } from '../../dist/check/grade/output/page.js';
import { studentPage, studentText } from '../../dist/check/grade/output/student.js';
import { bestOf } from '../../dist/check/grade/rivals.js';
import { formatRubric, readRubric, USUAL_RUBRIC } from '../../dist/check/grade/rubric.js';
import { obviousAnswer } from '../../dist/check/grade/start-input.js';
import { pathOf } from '../check/support.js';
import { folderOf, trialWith } from './support.js';

const sample = (name) => pathOf(`../grading/${name}`);
const FAIL = { verdict: 'fail' };
const blockedBy = (id, isExplained = false) => ({ verdict: 'blocked', blockedBy: id, isExplained });
const markWith = (...args) => describeMark(markOf(trialWith(...args), USUAL_RUBRIC));
const graded = (name, trial) => ({ name, ...trial, mark: markOf(trial, USUAL_RUBRIC) });
const rubricIn = (text) => readRubric(join(folderOf({ 'r.csv': text }), 'r.csv'));

test('a correct client has 20, a note costs nothing, and any one failure from 1 to 4', () => {
  assert.is(markWith({}, { verdict: 'note' }), '20 of 20');
  for (const { id } of CASES.filter(({ isOpen }) => !isOpen)) {
    assert.match(markWith({ [id]: FAIL }), /^1[6-9] of 20$/, `case ${id}`);
  }
});

test('one fault costs once, and there is a mark only if no unjudged case could change it', () => {
  assert.is(markWith({ 16: FAIL, 17: blockedBy(16, true), 18: blockedBy(16, true) }), '19 of 20');
  assert.is(
    markWith({ 8: FAIL, 9: blockedBy(8, true), 11: blockedBy(8), 34: blockedBy(8) }),
    '18 of 20',
  );
  assert.is(markWith({ 2: FAIL, 3: blockedBy(2), 9: blockedBy(2), 10: blockedBy(2) }), '16 of 20');
  assert.is(markWith({ 12: FAIL, 25: blockedBy(12) }), 'incomplete: from 14 to 16 of 20');
  // One that never started may only be waiting for a name.
  assert.is(markWith({ 2: FAIL, 8: FAIL }, blockedBy(8)), 'incomplete: from 0 to 20 of 20');
});

test('the printed rubric reads back, and so does an edited one of version 1', () => {
  assert.equal(rubricIn(formatRubric(USUAL_RUBRIC)), USUAL_RUBRIC);
  const rubric = readRubric(sample('rubric-v1.csv'));
  assert.is(
    describeMark(markOf(trialWith({ 1: FAIL, 3: FAIL, 12: FAIL, 16: FAIL }), rubric)),
    '2.2 of 10',
  );
});

test('a rubric that is wrong names the line and the cause', () => {
  for (const [rows, cause] of [
    ['A,,2\nA,99,1', /line 3: there is no case "99"/],
    ['A,,2\nA,1,-1', /line 3: marks must be a number/],
    ['A,,2\nA,1,', /line 3: marks must be a number/],
    ['A,,2\nA,1,1\nA,1,2', /line 4: case 1 is listed twice/],
    ['A,,2\nB,1,1', /line 3: no row .* "B" is worth/],
    ['A,,2\nA,31,1', /line 3: case 31 is a note at most/],
    ['A,,2\nA,1,1\nTotal,,2', /line 4: the section "Total" has no case/],
    ['Comment,,2', /line 2: the worksheet has a column "Comment" already/],
    ['', /has no section/],
  ]) {
    assert.throws(() => rubricIn(`section,case,marks\n${rows}`), cause, rows);
  }
  assert.throws(
    () => rubricIn('Rubric version 2\nsection,case,marks\nA,,1\nA,1,1'),
    /of version 2/,
  );
});

test('kept progress of version 1 is read, unless it is stale, torn or of another version', () => {
  const text = readFileSync(sample('progress-v1.json'), 'utf8');
  const kept = {
    a: text,
    torn: text.slice(0, 99),
    next: text.replace('"version": 1', '"version": 2'),
  };
  const out = folderOf(
    Object.fromEntries(Object.entries(kept).map(([name, one]) => [`.progress/${name}`, one])),
  );
  assert.match(
    feedback(graded('a', recall(out, 'a', 'abc'))),
    /19 of 20[^]*Came: +SUNK:B4\n[^]*Run: python3 main.py/,
  );
  for (const [name, fingerprint] of [
    ['a', 'abd'],
    ['torn', 'abc'],
    ['next', 'abc'],
    ['none', 'abc'],
  ]) {
    assert.is(recall(out, name, fingerprint), undefined, name);
  }
});

test('only a marked submission has a mark, and the others score their least', () => {
  const results = [
    graded('a', trialWith({ 18: FAIL })),
    graded('b', trialWith({ 12: FAIL, 25: blockedBy(12) })),
    graded('c', { failure: 'No.' }),
  ];
  assert.equal(
    parse(marksTable(results, USUAL_RUBRIC)).map((row) => row.slice(0, -1).join()),
    [
      'submission,mark,out_of,status,Hosting,Joining,Turns,Messages,Fleet and ending,Interface,least,most',
      'a,19,20,marked,4,2,4,2,4,3,,',
      'b,,20,incomplete,4,2,0,3,,3,14,16',
      'c,,20,not run,,,,,,,,',
    ],
  );
  const [marked, ...others] = results.map(gradescopeResults);
  const { score, tests } = JSON.parse(marked);
  assert.equal([score, tests.reduce((sum, one) => sum + one.score, 0)], [19, 19]);
  const { output, ...failed } = tests.find(({ status }) => status === 'failed');
  assert.equal(failed, {
    name: 'Messages',
    score: 2,
    max_score: 3,
    status: 'failed',
    output_format: 'text',
  });
  assert.match(output, 'fail: Case 18');
  const provisional = others.map((text) => JSON.parse(text));
  assert.equal(
    provisional.map((one) => one.score),
    [14, 0],
  );
  for (const one of provisional) assert.match(one.output, /^A person has yet to look/);
});

test('a missing README is told, and costs only what a rubric says', () => {
  const trial = { ...trialWith({}), lacksReadme: true };
  assert.match(studentText(graded('a', trial)), /20 of 20[^]*no README, which costs nothing/);
  const rubric = rubricIn('section,case,marks\nDocs,,2\nDocs,readme,1.5\nStyle,,3');
  const hand = { sections: new Map([['Style', 3]]) };
  assert.is(describeMark(markOf(trial, rubric, hand)), '3.5 of 5');
  assert.equal(rubricIn(formatRubric(rubric)), rubric);
});

test('what only Linux forbids goes to a person', () => {
  const mark = markOf(trialWith({ 2: { ...FAIL, isLinuxOnly: true, hint: 'Why.' } }), USUAL_RUBRIC);
  assert.is(describeMark(mark), 'incomplete: from 16 to 20 of 20');
  assert.match(mark.reason, /A person must judge case 2 .*only on Linux. Why\./);
});

test('of several programs the best counts, if it is plainly the one that was meant', () => {
  const [good, poor, dead] = [trialWith({}), trialWith({ 18: FAIL }), { failure: 'No.' }];
  const tried = (trial, promise = 1) => ({ entry: 'a', promise, trial });
  for (const [programs, mark, untried = []] of [
    [[tried(good, 3), tried(poor)], '20 of 20'],
    [[tried(poor), tried(poor)], '19 of 20'],
    [[tried(dead), tried(poor)], '19 of 20'],
    [[tried(poor, 3), tried(good)], 'incomplete: from 19 to 20 of 20'],
    [[tried(good), tried(poor)], 'incomplete: from 19 to 20 of 20'],
    [[tried(dead, 3), tried(good)], 'incomplete: from 0 to 20 of 20'],
    [[tried(good)], 'incomplete: from 0 to 20 of 20', ['b']],
  ]) {
    assert.is(describeMark(markOf(bestOf(programs, untried), USUAL_RUBRIC)), mark);
  }
});

test('the obvious answer to what a client asks', () => {
  for (const [screen, answer] of [
    ['1 Play, 2 Quit\n', '1'],
    ['1. How to play\r\n2. Play the computer\r\n3. Play online\r\nChoice: ', '3'],
    ['[q] Quit\n[s] Start game\n> ', 's'],
    ['1 Play, 2 Quit\nYour name: ', 'Captain'],
    ['Press ENTER to begin', ''],
    ['Ready? (Y/n) ', 'y'],
    ['Nimi: ', '1'],
    ['1) Host a game\n2) Join a game\n> ', undefined],
    ['Listening on port 4000 for 30 seconds', undefined],
    ['', undefined],
  ]) {
    assert.is(obviousAnswer(screen), answer, screen);
  }
});

const faultWith = (hint) => ({
  ...FAIL,
  expected: 'a',
  came: 'b',
  conversation: [],
  output: [],
  hint,
  rerun: 'battleship check',
});

test("a student's page says what each fault really cost, and has no advice for the tutor", () => {
  const faults = Object.fromEntries([1, 7, 9].map((id) => [id, faultWith(CASES[id - 1].hint)]));
  const page = studentPage(graded('a', trialWith(faults)));
  assert.equal(page.match(/It costs (\d|nothing more)/g), [
    'It costs 1',
    'It costs 3',
    'It costs nothing more',
  ]);
  assert.match(page, 'Hint: Listen first, and check the unit of the timeout.<');
  for (const { id, hint } of CASES) {
    assert.not.match(studentText(graded('a', trialWith({ [id]: faultWith(hint) }))), / --\w|Rerun/);
  }
  const unbuilt = studentPage(
    graded('a', { failure: 'No. Give its commands with --commands.', screen: ['a.c:1: error'] }),
  );
  assert.match(unbuilt, /<p>No\.<\/p>[^]*first errors[^]*a.c:1: error/);
});

test('the class page starts with those who need a person, and links each fault to its students', () => {
  const page = classPage([
    graded('ann', trialWith({ 18: faultWith('') })),
    graded('zed', { failure: 'No.' }),
  ]);
  assert.ok(page.indexOf('>zed<') < page.indexOf('>ann<'));
  const [, target] = /commonest faults[^]*?<td>18<td>.*href="#([^"]+)">ann</.exec(page);
  assert.match(page, `<h4 id="${target}">fail: 18`);
});

test("a student's name and output stay text in the CSV, the Markdown and the page", () => {
  const nasty = '=1+1,"<img src=x>\n# [a](b) ``` \x1b[2J';
  const fault = {
    ...FAIL,
    expected: nasty,
    came: nasty,
    conversation: [],
    output: ['````', nasty],
    hint: nasty,
  };
  const one = graded(nasty, {
    ...trialWith({ 18: fault }),
    recipe: { run: nasty },
    screen: ['```', nasty],
  });
  const results = [one, graded('@b', { failure: nasty.replace(/[\n\x1b]/g, '') })];

  const [, first, second] = parse(marksTable(results, USUAL_RUBRIC));
  assert.equal(
    [first[0].slice(0, 6), second[0], second.at(-1).slice(0, 3)],
    ["'=1+1,", "'@b", "'=1"],
  );
  const prose = feedback(one).replace(/^(`{3,})text\n[^]*?\n\1`*$/gm, '');
  assert.not.match(prose, /<img|\]\(|```|^# \[/m);
  for (const page of [classPage(results), studentPage(one)]) assert.not.match(page, /<img|"=1/);
  for (const text of [
    feedback(one),
    studentText(one),
    classPage(results),
    marksTable(results, USUAL_RUBRIC),
  ])
    assert.not.match(text, '\x1b');
});

test.run();
