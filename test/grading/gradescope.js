// The example autograder, in Gradescope's layout of folders. Only apt-get is a stand-in.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pathOf, scratch } from '../check/support.js';
import { example, folderOf, leaveOut, scriptsOf } from './support.js';

const home = scratch();
const at = (path) => join(home, path);
const PYTHON = example('correct-python/battleship.py');

function run(script, standIns = {}) {
  const PATH = `${scriptsOf(standIns)}:${process.env.PATH}`;
  const env = { ...process.env, AUTOGRADER: home, PATH };
  execFileSync(at(`source/${script}`), { cwd: home, env, stdio: 'pipe' });
}

function resultsFor(files, standIns) {
  rmSync(at('submission'), { recursive: true, force: true });
  folderOf(files, at('submission'));
  run('run_autograder', standIns);
  return JSON.parse(readFileSync(at('results/results.json'), 'utf8'));
}

test.before(() => {
  // Gradescope's folders are open to every user.
  for (const folder of [home, dirname(home)]) chmodSync(folder, 0o755);
  mkdirSync(at('results'));
  cpSync(pathOf('../../examples/gradescope'), at('source'), { recursive: true });
  const script = readFileSync(at('source/run_autograder'), 'utf8');
  folderOf({ 'source/run_autograder': script.replace('options=(', '$&--listen 3 ') }, home);
  execFileSync('npm', ['pack', '--ignore-scripts', '--pack-destination', at('source')], {
    cwd: pathOf('../..'),
    stdio: 'pipe',
  });
  run('setup.sh', { 'apt-get': '' });
});

test('a client gets its score, and a test for each section', () => {
  const { score, output, tests } = resultsFor({ 'battleship.py': PYTHON, 'README.md': '' });
  assert.equal([score, output, tests.length], [20, '20 of 20', 6]);
});

test('one that does not build scores 0, and waits for a person', () => {
  const { score, output } = resultsFor({ 'main.c': 'int main() { return }' });
  assert.is(score, 0);
  assert.match(output, /^A person has yet to look[^]*main.c:1:\d+: error/);
});

const UNCONTAINED = 'where no sandbox can be made, a client runs as nobody';
if (process.getuid() !== 0) leaveOut(UNCONTAINED, 'root, as Gradescope has.');
else {
  test(UNCONTAINED, () => {
    const files = { 'battleship.py': `import os\nassert os.getuid() == 65534\n${PYTHON}` };
    const { score, output } = resultsFor(files, { bwrap: 'exit 1' });
    assert.is(score, 20, output);
  });
}

test.run();
