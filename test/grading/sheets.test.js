// The worksheet and the gradebook. Every student here is a sample.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { namesIn } from '../../dist/check/grade/intake/archive.js';
import { labelOf } from '../../dist/check/grade/intake/platforms.js';
import { needsPerson } from '../../dist/check/grade/mark.js';
import { moodleFeedback } from '../../dist/check/grade/output/files.js';
import { Results } from '../../dist/check/grade/output/results.js';
import { USUAL_RUBRIC } from '../../dist/check/grade/rubric.js';
import {
  fillGradebook,
  matchClass,
  readGradebook,
} from '../../dist/check/grade/sheets/gradebook.js';
import { pathOf, scratch } from '../check/support.js';
import { folderOf, trialWith } from './support.js';

const entrant = (name, trial, more) => ({
  name,
  trial,
  aliases: [],
  files: `v${name.length}`,
  ...more,
});
const CLASS = [
  entrant('007', trialWith({ 18: { verdict: 'fail' } })),
  entrant('Zoë S', { failure: 'No.' }),
];

/** One run of the grading, into `out`. */
function run(out, entrants = CLASS, rubric = USUAL_RUBRIC) {
  const warnings = [];
  const results = new Results(out, entrants, rubric, (warning) => warnings.push(warning));
  results.writeAll();
  return {
    results,
    warnings,
    marks: results.all.map(({ mark }) => mark.status === 'marked' && mark.least),
  };
}

const read = (out, file) => readFileSync(join(out, file), 'utf8');
const rowsIn = (out, file = 'worksheet.csv') =>
  parse(read(out, file), { columns: true, bom: true });

/** Types `cells` into the rows, in their order, and saves them by `save`. */
function type(out, cells, save = (rows) => stringify(rows, { header: true })) {
  const rows = rowsIn(out).map((row, at) => ({ ...row, ...cells[at] }));
  writeFileSync(join(out, 'worksheet.csv'), save(rows));
}

const COMMENT = '- It’s "fine"; café,\nreally';
const csv = (rows, options) =>
  stringify(rows, { header: true, record_delimiter: 'windows', quoted_match: '\n', ...options });
const SAVES = {
  'UTF-8': (rows) => csv(rows, { bom: true }),
  'semicolons and a decimal comma': (rows) =>
    csv(rows, { delimiter: ';' }).replace('12.5', '12,50'),
  'Windows-1252': (rows) => Buffer.from(csv(rows).replace('’', '\x92'), 'latin1'),
  'UTF-16 and tabs': (rows) => Buffer.from(`\ufeff${csv(rows, { delimiter: '\t' })}`, 'utf16le'),
  'sorted, with spoilt names': (rows) =>
    csv(rows.toReversed()).replace('007', '7').replace('Zoë', 'Zo?'),
  'opened as Western European': (rows) =>
    csv(rows).replace('submission', 'ï»¿$&').replace('Zoë', 'ZoÃ«'),
  'only three columns': (rows) => csv(rows, { columns: ['comment', 'submission', 'final_mark'] }),
};

for (const [name, save] of Object.entries(SAVES)) {
  test(`a mark and a comment reach every output and stay: ${name}`, () => {
    const out = scratch();
    run(out);
    assert.match(read(out, 'worksheet.csv'), /^\ufeffsubmission,.*final_mark,comment[^]*Zoë/);
    type(out, [{}, { final_mark: '12.5', comment: COMMENT }], save);
    for (const { marks, results } of [run(out), run(out)]) {
      assert.equal([marks, results.of('Zoë S').hand.comment], [[19, 12.5], COMMENT]);
    }
    const { mark, status, reason } = rowsIn(out, 'marks.csv')[1];
    assert.equal([mark, status], ['12.5', 'marked']);
    assert.match(reason, /^Marked by hand.*café/);
    for (const file of ['feedback.md', 'feedback.html', 'results.json']) {
      assert.match(read(out, `Zoë S/${file}`), /12\.5 of 20[^]*café/);
    }
    assert.is(JSON.parse(read(out, 'Zoë S/results.json')).score, 12.5);
    assert.not.match(readdirSync(out).join(), 'edited');
  });
}

test('a row is flagged once its submission changes, until a person empties the flag', () => {
  const out = scratch();
  run(out);
  type(out, [{}, { final_mark: '0' }]);
  const changed = CLASS.map((one) => ({ ...one, files: `${one.files}x` }));
  for (const { results, marks } of [run(out, changed), run(out, changed)]) {
    assert.equal(
      [marks, results.all.map(needsPerson)],
      [
        [19, 0],
        [false, true],
      ],
    );
  }
  assert.match(rowsIn(out)[1].flag, /^Changed since/);
  assert.match(read(out, 'index.html'), 'In worksheet.csv, look again at each row that has a flag');
  type(out, [{}, { flag: '' }]);
  assert.not.ok(run(out, changed).results.all.some(needsPerson));
});

test("a person's own columns are kept, and so is the row of a student who is gone", () => {
  const out = scratch();
  run(out);
  type(out, [{ Seen: 'Monday' }, { Seen: '', final_mark: '9' }]);
  assert.match(run(out, CLASS.slice(0, 1)).warnings.join(), /"Zoë S".*Its row is kept/);
  assert.equal(run(out).marks, [19, 9]);
  assert.equal(
    rowsIn(out).map(({ Seen, flag }) => [Seen, flag]),
    [
      ['Monday', ''],
      ['', ''],
    ],
  );
});

test('the mark of a student who is gone does not pass to one with the same files', () => {
  const [out, twins] = [scratch(), CLASS.map((one) => ({ ...one, files: 'v1' }))];
  run(out, twins);
  type(out, [{}, { final_mark: '9' }]);
  assert.equal(run(out, twins.slice(0, 1)).marks, [19]);
});

test('a mark that is typed while the grading goes on is kept', () => {
  const out = scratch();
  const { results } = run(out);
  type(out, [{ final_mark: '18/20' }]);
  results.add('Zoë S', trialWith({}));
  assert.equal(
    rowsIn(out, 'marks.csv').map(({ mark }) => mark),
    ['18', '20'],
  );
});

test('a mark that cannot be read stops the run, and nothing is written', () => {
  for (const wrong of ['21', 'good', '-1', '1.234']) {
    const out = scratch();
    run(out);
    type(out, [{}, { final_mark: wrong }]);
    const before = read(out, 'worksheet.csv');
    assert.throws(() => run(out), /line 3: final_mark must be a number from 0 to 20/);
    assert.is(read(out, 'worksheet.csv'), before);
  }
});

test('a section with no case waits for a person, in a column of its own', () => {
  const [out, rubric] = [
    scratch(),
    [...USUAL_RUBRIC, { name: 'Code quality', marks: 3, costs: [] }],
  ];
  assert.match(run(out, CLASS, rubric).results.of('007').mark.reason, 'yet to mark: Code quality');
  type(out, [{ 'Code quality': '2' }]);
  assert.equal(run(out, CLASS, rubric).marks, [21, false]);
  type(out, [{ out_of: '' }]);
  assert.equal(run(out).marks, [19, false]);
  assert.equal(run(out, CLASS, rubric).marks, [21, false]);
});

const byHand = (marks) => ({ name: 'Style', marks, costs: [] });
const WITHOUT_JOINING = USUAL_RUBRIC.filter(({ name }) => name !== 'Joining');

for (const [name, first, typed, second, words] of [
  [
    'another total',
    [...USUAL_RUBRIC, byHand(5)],
    { final_mark: '20' },
    USUAL_RUBRIC,
    /line 2: final_mark was marked out of 25, and this rubric makes it out of 20\. Give the same --rubric/,
  ],
  [
    'the same total without its section',
    [...WITHOUT_JOINING, byHand(2)],
    { Style: '1' },
    USUAL_RUBRIC,
    /Style was marked out of 2, and this rubric has no such section/,
  ],
  [
    'a larger section',
    [...USUAL_RUBRIC, byHand(2)],
    { Style: '1' },
    [...USUAL_RUBRIC, byHand(4)],
    /Style was marked out of 2, and this rubric makes it out of 4/,
  ],
]) {
  test(`a typed mark is not read by a rubric with ${name}, until out_of is emptied`, () => {
    const out = scratch();
    run(out, CLASS, first);
    type(out, [typed]);
    const { marks } = run(out, CLASS, first);
    assert.throws(() => run(out, CLASS, second), words);
    assert.equal(run(out, CLASS, first).marks, marks);
    type(out, [{ out_of: '' }]);
    assert.match(
      run(out, CLASS, second).warnings.join(),
      /^The rubric is not that of the last run/,
    );
    assert.equal(run(out, CLASS, second).warnings, []);
  });
}

test("a worksheet in a spreadsheet's own format is named as unread", () => {
  const out = folderOf({ 'worksheet.ods': '' });
  run(out);
  assert.match(run(out).warnings.join(), 'worksheet.ods is not read');
});

test('any other edit is kept as a copy, and that is said once', () => {
  const out = scratch();
  run(out);
  folderOf({ 'marks.csv': 'mine', '007/feedback.md': 'mine' }, out);
  type(out, [{ computed_mark: '20' }]);
  const copies = run(out).warnings.map(
    (warning) => /edited by hand, so it is kept as (\S+)\./.exec(warning)[1],
  );
  assert.equal(copies, [
    'worksheet.edited-1.csv',
    '007/feedback.edited-1.md',
    'marks.edited-1.csv',
  ]);
  assert.equal(
    copies.slice(1).map((copy) => read(out, copy)),
    ['mine', 'mine'],
  );
  assert.equal(run(out).warnings, []);
});

test('a worksheet and a record of what was written, of version 1, are read', () => {
  const { marks, warnings, results } = run(folderOfVersion1());
  assert.equal([marks, warnings], [[19, 11], []]);
  assert.equal(results.folder.gradebook.get('11'), { ours: [18, 19], theirs: '19.5' });
});

function folderOfVersion1() {
  const out = folderOf({
    'marks.csv': 'ours',
    '.progress/.written': readFileSync(pathOf('../grading/written-v1.json')),
  });
  copyFileSync(pathOf('../grading/worksheet-v1.csv'), join(out, 'worksheet.csv'));
  return out;
}

test('the findings call each number a case, so that none is read as a count', () => {
  const out = scratch();
  const trial = trialWith({ 1: { verdict: 'fail' }, 18: { verdict: 'fail' } });
  run(out, [entrant('007', trial)]);
  assert.match(rowsIn(out)[0].findings, /^Failed case 1 \([^)]+\), case 18 \([^)]+\)\.$/);
});

test("findings in an earlier wording are replaced quietly, and a person's comment stays", () => {
  const out = folderOfVersion1();
  assert.equal([run(out).warnings, run(out).warnings], [[], []]);
  const [ours, theirs] = rowsIn(out);
  assert.match(ours.findings, /^Failed case 18 /);
  assert.is(theirs.comment, 'Seen in the lab.');
});

test('what a person typed over findings of an earlier wording is kept as a copy', () => {
  const out = folderOfVersion1();
  type(out, [{ findings: 'Failed: 18. Ask her why.' }]);
  assert.match(run(out).warnings.join(), 'kept as worksheet.edited-1.csv');
  assert.is(rowsIn(out, 'worksheet.edited-1.csv')[0].findings, 'Failed: 18. Ask her why.');
});

/** Ann has 19, Bob has no mark, and Di is in no gradebook. */
function classOf(fileFor) {
  const trials = { 11: CLASS[0].trial, 12: CLASS[1].trial, 14: trialWith({}) };
  const entrants = Object.entries(trials).map(([id, trial]) =>
    entrant(`s${id}`, trial, { student: fileFor(id) }),
  );
  return run(scratch(), entrants).results.all;
}
const OF = {
  Canvas: (id) => labelOf(`sample_${id}_1_a.py`).student,
  Moodle: (id) => labelOf(`A Sample_${id}_assignsubmission_file`, true).student,
  Blackboard: (id) => ({ platform: 'Blackboard', id: `s${id}`, name: '' }),
  nobody: () => undefined,
};
const bookIn = (bytes, column) =>
  readGradebook(join(folderOf({ 'g.csv': bytes }), 'g.csv'), column);

// The cell that is filled in is an @.
const CANVAS = `Student,ID,SIS Login ID,Section,Quiz (7),Battleship (8),Current Score
    Points Possible,,,,5.00,20.00,(read only)
"Sample, Ann",11,s11,A,4.00,@,80
"Sample, Bob",12,s12,A,,,0
"Sample, Cy",13,s13,A,,EX,0
`;
const BLACKBOARD = `\ufeff"Last Name","First Name","Username","Total [Total Pts: up to 10] |1","Lab [Total Pts: 10 Score] |664617"\r
"Sample","Ann","s11","","@"\r
"Sample","Bob","s12","","Needs Grading"\r
"Sample","Cy","s13","",""`;
const MOODLE = `\ufeffIdentifier,"Full name",Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 11","Ann Sample",@,20.00,-,"two\nlines"
"Participant 12","Bob Sample",,20.00,-,
"Participant 13","Cy Sample",,20.00,-,
`;
const GERMAN = `ID;Name;Status;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in11;Ann Sample;;@;10,00;-
Teilnehmer/in12;Bob Sample;;;10,00;-
Teilnehmer/in13;Cy Sample;;;10,00;-
`;

for (const [name, platform, text, mark, column, encoding] of [
  ['Canvas', 'Canvas', CANVAS, '19', 'battleship'],
  ['Canvas, for folders named after logins', 'nobody', CANVAS, '19', 'Battleship (8)'],
  ['Blackboard', 'Blackboard', BLACKBOARD, '9.5'],
  ['Blackboard with tabs', 'Blackboard', BLACKBOARD.replaceAll(',', '\t'), '9.5', 'Lab', 'utf16le'],
  ['Moodle', 'Moodle', MOODLE, '19'],
  ['Moodle in German', 'Moodle', GERMAN, '9,5'],
  ['Moodle in German, below a title', 'Moodle', `Kurs;;;Werte;Werte;\n${GERMAN}`, '9,5'],
  [
    'Canvas, with padded numbers',
    'Canvas',
    CANVAS.replace(',11,', ',11.0,').replace('20.00', '10\u00a0'),
    '9.5',
    'battleship',
  ],
]) {
  test(`a gradebook comes back with only our cells changed: ${name}`, () => {
    const book = bookIn(Buffer.from(text.replace('@', ''), encoding), column);
    const { bytes, report } = fillGradebook(book, classOf(OF[platform]), new Map());
    assert.is(bytes.toString(encoding), text.replace('@', mark));
    assert.match(
      report.join('\n'),
      /1 mark in[^]*nothing in.*Cy.*13\)\nNot marked.*: s12\n.*match nobody.*: s14$/,
    );
    assert.is(/, for \w+\.$/.test(report[0]), platform !== 'nobody');
    assert.is(report[1].includes('scaled'), mark !== '19');
  });
}

test('a gradebook that has no maximum is filled in with a word on that', () => {
  const book = bookIn(CANVAS.replace(/.*Points.*\n/, '').replace('@', ''), 'battleship');
  assert.match(fillGradebook(book, classOf(OF.Canvas), new Map()).report[1], 'Check that it is 20');
});

/** Runs into one folder. Each takes Ann's cell of the export, and her mark of today. */
function gradebookRuns() {
  const out = scratch();
  const trials = {
    18: trialWith({ 21: { verdict: 'fail' } }),
    19: CLASS[0].trial,
    20: trialWith({}),
  };
  return (cell, mark) => {
    const ann = entrant('ann', trials[mark], { student: OF.Canvas(11) });
    const { all, folder } = run(out, [ann]).results;
    const book = bookIn(CANVAS.replace('@', cell), 'battleship');
    const { bytes, report, isWhole } = fillGradebook(book, all, folder.gradebook);
    folder.saveLedger();
    return [parse(bytes)[2][5], isWhole, report.findLast((line) => line.includes('ann ('))];
  };
}

const KEPT = 'Marked otherwise in your gradebook, and left as they were: ann';

test('a mark in the gradebook is raised only if the last run put it there', () => {
  const fill = gradebookRuns();
  const raised = ['20', true, 'Our earlier marks that were replaced: ann (19 by 20)'];
  assert.equal(fill('', 19), ['19', true, undefined]);
  assert.equal(fill('19.00', 20), raised);
  assert.equal(fill('19.00', 20), raised);
  assert.equal(fill('20', 20), ['20', true, undefined]);
  assert.equal(fill('19', 20), ['19', false, `${KEPT} (19 there, 20 here)`]);
  assert.equal(fill('EX', 20), ['EX', false, `${KEPT} (EX there, 20 here)`]);
});

test('our own mark is no appeal, though a run in between would have lowered it', () => {
  const fill = gradebookRuns();
  fill('', 19);
  assert.is(fill('19', 18)[0], '19');
  assert.equal(fill('19', 20), [
    '20',
    true,
    'Our earlier marks that were replaced: ann (19 by 20)',
  ]);
});

test('an appeal stays, even to a mark that we once gave', () => {
  const fill = gradebookRuns();
  fill('', 20);
  assert.equal(fill('20.00', 19), ['20.00', false, `${KEPT} (20.00 there, 19 here)`]);
});

test('an export that lacks an appeal is warned of, until the platform has our mark', () => {
  const fill = gradebookRuns();
  assert.equal(fill('19.50', 19), ['19.50', false, `${KEPT} (19.50 there, 19 here)`]);
  for (const cell of ['', '', '19'])
    assert.match(fill(cell, 19)[2], /^Marks of an earlier export .*: ann \(19\.50 by 19\)$/);
  assert.equal(fill('19', 19), ['19', true, undefined]);
});

test('the class page says what changed work now earns beside a final mark', () => {
  const out = scratch();
  run(out);
  type(out, [{}, { final_mark: '8' }]);
  run(out);
  assert.equal(
    run(out, [CLASS[0], entrant('Zoë S', trialWith({}), { files: 'new' })]).marks,
    [19, 8],
  );
  assert.match(
    read(out, 'index.html'),
    'It now earns 20, which counts if you empty its final_mark.',
  );
  for (const file of ['feedback.html', 'results.json'])
    assert.not.match(read(out, join('Zoë S', file)), 'final_mark');
});

test('a bad mark is refused with the name of its row', () => {
  const out = scratch();
  run(out);
  type(out, [{ comment: 'Two\nlines' }, { final_mark: '21' }]);
  assert.throws(() => run(out), /not "21"\. This is the row of "Zoë S"\.$/);
});

test("a gradebook gives the students their names, and another class's is refused", () => {
  const book = bookIn(CANVAS, 'battleship');
  assert.equal(
    matchClass(book, classOf(OF.Canvas)).map(({ student }) => student.name),
    ['Sample, Ann', 'Sample, Bob', 'sample'],
  );
  assert.throws(() => matchClass(book, classOf(OF.Moodle)), /No submission matches a student/);
});

test('a gradebook that leaves the column open, or is none, is refused', () => {
  for (const column of [undefined, 'Essay', 'ID']) {
    assert.throws(() => bookIn(CANVAS, column), /--column .*: "Quiz \(7\)", "Battleship \(8\)"\.$/);
  }
  assert.throws(() => bookIn('a,b\n1,2'), /is no gradebook/);
});

test("Moodle's feedback has the download's folders", async () => {
  const zip = join(folderOf({ 'a.zip': await moodleFeedback(classOf(OF.Moodle)) }), 'a.zip');
  assert.equal(
    await namesIn(zip),
    [11, 12, 14].map((id) => `A Sample_${id}_assignsubmission_file/feedback.html`),
  );
  assert.is(await moodleFeedback(classOf(OF.Canvas)), undefined);
});

test.run();
