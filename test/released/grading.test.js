// The sample class was graded with the options below. Its progress is kept, so no client is run.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';
import { assertFields, assertIncludes, readJson, sample } from './support.js';

const OPTIONS = '--no-sandbox --listen 1';
const RUBRIC = readFileSync(sample('grading/rubric.csv'), 'utf8');

test.after.each(stopPrograms);

/** The rows of a marks.csv. Of the last column, the reason, only whether there is one is kept. */
function marksIn(path) {
  const [header, ...rows] = parse(readFileSync(path));
  return [header, ...rows.map((row) => [...row.slice(0, -1), row.at(-1) !== ''])];
}

async function gradeAgain(name, options) {
  const out = scratchFile(name);
  cpSync(sample('grading/progress'), join(out, '.progress'), { recursive: true });
  // With no Python to be found, a mark can only come from the progress.
  const { code } = await launch(
    `cli grade ${sample('grading/class')} --out ${out} ${options}`,
    '',
    {
      PATH: '',
    },
  ).ended();
  return { code, out, marks: marksIn(join(out, 'marks.csv')) };
}

test('progress of version 1 gives the released marks.csv and results.json', async () => {
  const { code, out, marks } = await gradeAgain('usual', OPTIONS);
  assert.equal([code, marks], [1, marksIn(sample('grading/marks.csv'))]);
  const scoresIn = (path) => {
    const { score, tests } = readJson(path);
    return { score, tests: tests.map((one) => [one.name, one.score, one.max_score]) };
  };
  assertFields(
    scoresIn(join(out, 'sample-wrong-port/results.json')),
    scoresIn(sample('grading/results.json')),
  );
  for (const file of ['index.html', 'sample-wrong-port/feedback.md'])
    assert.match(readFileSync(join(out, file), 'utf8'), 'Announces a port from 5000 to 6000');
});

test('a rubric of version 1 is read whole', async () => {
  const { code, stdout } = await launch(
    `cli grade --print-rubric --rubric ${sample('grading/rubric.csv')}`,
  ).ended();
  const costsIn = (text) => parse(text, { from_line: 3 }).map((row) => row.slice(0, 3).join());
  assert.is(code, 0);
  assertIncludes(costsIn(stdout), costsIn(RUBRIC));
});

test('an edited rubric of version 1 changes the marks', async () => {
  const rubric = scratchFile('rubric.csv');
  writeFileSync(rubric, RUBRIC.replace('Hosting,4,1,', 'Hosting,4,2.5,'));
  const { marks } = await gradeAgain('edited', `${OPTIONS} --rubric ${rubric}`);
  assert.equal(marks.at(-1).slice(0, 5), ['sample-wrong-port', '17.5', '20', 'marked', '1.5']);
});

test.run();
