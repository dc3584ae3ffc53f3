// `battleship grade` on the example class, with its window cut to 4 s.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { digestOf } from '../../dist/check/grade/intake/submissions.js';
import { filesIn } from '../../dist/check/grade/intake/archive.js';
import { pathOf, scratch } from '../check/support.js';
import { until } from '../support/programs.js';
import { battleship, folderOf, zipOf } from './support.js';

const read = (path) => readFileSync(path, 'utf8');
const [folder, out] = [scratch(), scratch()];
cpSync(pathOf('../../examples/class'), folder, { recursive: true });
for (const path of filesIn(folder)
  .filter((file) => file.includes('/'))
  .map((file) => join(folder, file))) {
  writeFileSync(
    path,
    read(path)
      .replace(/(WINDOW_SECONDS\D+)30/, '$14')
      .replace('WINDOW_MS = 3000', 'WINDOW_MS = 1000'),
  );
}
folderOf(
  {
    'damaged.zip': 'PK',
    'escapes.zip': zipOf({ '../a.py': '' }),
    'odd-compiler/a.c': 'int main() {}',
    'odd-compiler/Makefile': 'a:\n\tno-such-cc a.c',
  },
  folder,
);

const grade = (...options) =>
  battleship(['grade', folder, '--out', out, '--listen', '4', '--jobs', '3', ...options]);
const rows = () => parse(read(join(out, 'marks.csv')), { columns: true });
const marks = () =>
  Object.fromEntries(rows().map(({ submission, mark, status }) => [submission, mark || status]));
const keptIn = (stdout) => stdout.match(/^[^:]+(?=:.*from the last run$)/gm) ?? [];

test('after Ctrl-C it keeps what was finished, and then gives each the mark that it deserves', async () => {
  const before = await digestOf([{ path: folder }]);
  const first = grade();
  await until(() => / of 20/.test(first.printed.stdout));
  first.child.kill('SIGINT');
  assert.is((await first.done).code, 130);
  assert.match(first.printed.stdout, /\n\nStopped, with nothing new to upload.*\n$/);
  const finished = rows()
    .filter(({ status }) => status === 'marked')
    .map(({ submission }) => submission);
  assert.ok(
    finished.length > 0 && rows().some(({ reason }) => reason.includes('not been graded yet')),
  );

  const { code, stdout } = await grade().done;
  assert.equal([code, keptIn(stdout)], [1, finished]);
  assert.equal(
    marks(),
    {
      'asks-name-node': '19',
      'correct-python': '20',
      'crashes-on-empty-csharp': '19',
      damaged: 'not run',
      'does not compile': 'not run',
      escapes: 'not run',
      'fixed-address-c': '19',
      'no-range-check-ruby': '17',
      'odd-compiler': 'not run',
      'short-window-java': '19',
    },
    read(join(out, 'index.html')),
  );
  assert.is(await digestOf([{ path: folder }]), before);
});

test('each is told why', () => {
  for (const [name, words] of Object.entries({
    'asks-name-node':
      /Case 18[^]*checker TCP {2}FIRE:[^]*Rerun: +battleship check .*--start-input Captain .*--only 18[^]*🌊🌊/u,
    damaged: /"damaged.zip" is damaged/,
    'does not compile': /The build exited with code 1[^]*main.cpp.*error/,
    'fixed-address-c': /one to 255\.255\.255\.255[^]*Build: make -B\nRun: \.\/battleship/,
    'odd-compiler': /lacks "no-such-cc". That is our problem/,
  })) {
    assert.match(read(join(out, name, 'feedback.md')), words);
  }
  assert.is(JSON.parse(read(join(out, 'no-range-check-ruby/results.json'))).score, 17);
});

test('another rubric needs no new run, and a changed submission does', async () => {
  const usual = (await battleship(['grade', '--print-rubric']).done).stdout;
  const rubric = join(
    folderOf({ 'r.csv': usual.replace('Hosting,36,1', 'Hosting,36,2.5') }),
    'r.csv',
  );
  appendFileSync(join(folder, 'correct-python/battleship.py'), '(');
  const { stdout } = await grade('--rubric', rubric).done;
  assert.equal(keptIn(stdout), [
    'asks-name-node',
    'crashes-on-empty-csharp',
    'fixed-address-c',
    'no-range-check-ruby',
    'short-window-java',
  ]);
  assert.equal([marks()['fixed-address-c'], marks()['correct-python']], ['17.5', 'incomplete']);
  assert.match(rows()[1].reason, /exited with code 1.*SyntaxError/);
});

test('results are never put among the submissions', async () => {
  const { code, stderr } = await battleship(['grade', folder, '--out', join(folder, 'results')])
    .done;
  assert.is(code, 2);
  assert.match(stderr, '--out must lie outside it');
});

test.run();
