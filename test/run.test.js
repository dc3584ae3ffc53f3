import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

function runWith(body, env = {}, ...otherFiles) {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'));
  const source = `import('${import.meta.resolve('uvu')}').then(({ test, suite }) => {\n${body}\n});`;
  if (body) writeFileSync(join(folder, 'a.test.js'), source);
  const result = spawnSync(process.execPath, ['test/run.js', folder, ...otherFiles], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  rmSync(folder, { recursive: true });
  return result;
}

const GOOD = "test('a', () => {});\n";
const FALSE_GREENS = {
  'a failing assertion': "test('a', () => { throw new Error('no'); });\ntest.run();",
  'a before hook that throws': `test.before(() => { throw new Error('no'); });${GOOD}test.run();`,
  'an after.each hook that throws': `test.after.each(() => { throw Error(); });${GOOD}test.run();`,
  'thrown text': "test('a', () => { throw 'text'; });\ntest.run();",
  'a rejection with no reason': "test('a', () => Promise.reject());\ntest.run();",
  'a promise that never settles': "test('a', () => new Promise(() => {}));\ntest.run();",
  'a file with no tests': 'test.run();',
  'a missing run()': GOOD,
  'a test left on only': `${GOOD}test.only('b', () => {});\ntest.run();`,
  'a skipped test': `${GOOD}test.skip('b', () => {});\ntest.run();`,
  'no files at all': '',
};

test('a passing file ends with the count and exit 0', () => {
  const { status, stdout } = runWith(`${GOOD}test.run();`);
  assert.is(status, 0);
  assert.match(stdout, /\n1 passed, 0 failed\n$/);
});

for (const [name, body] of Object.entries(FALSE_GREENS)) {
  test(`${name} fails the run`, () => assert.is(runWith(body).status, 1));
}

test('without tmux, its tests are named and the rest pass, except in CI', () => {
  const runWithoutTmux = (CI) =>
    runWith(`${GOOD}test.run();`, { PATH: '', CI }, 'test/commands/terminal.test.js');
  const { status, stdout } = runWithoutTmux('');
  assert.is(status, 0);
  assert.match(stdout, /Not run in \S+terminal.test.js:\n( {2}.+\n)+These need tmux\. Install it/);
  assert.match(stdout, /\n1 passed, 0 failed, \d+ not run\n$/);
  assert.is(runWithoutTmux('true').status, 1);
});

test.run();
