// The one rule for --json, --junit and --save. That of --trace is tried in files.test.js.
import { execFileSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';

test.after.each(stopPrograms);

const TOURNAMENT = 'cli tournament easy normal --rules mini --jobs 1';
const COMMANDS = {
  'tournament --json': (path) => `${TOURNAMENT} --games 2 --json ${path}`,
  'check --json': (path) => `cli check --only 1 --listen 0.1 --json ${path} -- true`,
  'check --junit': (path) => `cli check --only 1 --listen 0.1 --junit ${path} -- true`,
};

const LOOKALIKES = {
  'tournament --json': '{"rules": "mine", "games": 3}',
  'check --json': '{"cases": [{"id": 1, "title": "mine"}]}',
  'check --junit': '<?xml version="1.0"?>\n<testsuites><testsuite name="mine"/></testsuites>',
};

const read = (path) => readFileSync(path, 'utf8');
let folders = 0;
function newFolder() {
  const folder = scratchFile(`outputs-${++folders}`);
  mkdirSync(folder);
  return folder;
}

for (const [option, commandFor] of Object.entries(COMMANDS)) {
  const run = (path) => launch(commandFor(path), '').ended();

  test(`${option} refuses any other file with exit 2, before it starts`, async () => {
    const path = join(newFolder(), 'mine');
    writeFileSync(path, LOOKALIKES[option]);
    const { code, stdout, stderr } = await run(path);
    assert.equal([code, stdout, read(path)], [2, '', LOOKALIKES[option]]);
    assert.match(stderr, /^\S+mine is not .*, so it is left as it is\. Name a new file\.\n$/);
  });

  test(`${option} replaces an empty file and then its own, through a link, and keeps the mode`, async () => {
    const folder = newFolder();
    const [file, link] = [join(folder, 'file'), join(folder, 'link')];
    writeFileSync(file, '', { mode: 0o600 });
    writeFileSync(`${file}.4194305.tmp`, 'left by a kill');
    symlinkSync(file, link);
    await run(link);
    const first = read(file);
    writeFileSync(file, `${first}old`);
    await run(link);
    assert.is(read(file).slice(0, 20), first.slice(0, 20));
    assert.not.match(read(file), /old$/);
    assert.equal(
      [lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777, readdirSync(folder)],
      [true, 0o600, ['file', 'link']],
    );
  });
}

for (const option of ['tournament --json', 'check --json']) {
  test(`${option} writes one report to a named pipe`, async () => {
    const pipe = join(newFolder(), 'pipe');
    execFileSync('mkfifo', [pipe]);
    const [text] = await Promise.all([readFile(pipe), launch(COMMANDS[option](pipe), '').ended()]);
    const { cases, pairings } = JSON.parse(text);
    assert.ok((cases ?? pairings).length > 0);
  });
}

test('/dev/stdout adds to what standard output has, though that is a file', async () => {
  const log = join(newFolder(), 'log');
  writeFileSync(log, 'before\n');
  const redirect = ['sh', '-c', `exec "$@" >>${log}`, 'sh'];
  await launch(COMMANDS['tournament --json']('/dev/stdout'), '', {}, redirect).ended();
  assert.match(read(log), /^before\n[^]*Elo[^]*\n\{\n {2}"rules"/);
});

test('a report that cannot be written whole leaves the earlier one, and no draft', async () => {
  const folder = newFolder();
  const command = COMMANDS['tournament --json'](join(folder, 'results'));
  await launch(command).ended();
  const earlier = read(join(folder, 'results'));
  const noRoom = ['sh', '-c', 'ulimit -f 0; exec "$@"', 'sh'];
  const { code, stderr } = await launch(command, '', {}, noRoom).ended();
  assert.equal(
    [code, read(join(folder, 'results')), readdirSync(folder)],
    [1, earlier, ['results']],
  );
  assert.match(stderr, /^Cannot write \S+results: the file would be too large\.$/m);
});

test('--json and --junit cannot be one file', async () => {
  const folder = newFolder();
  const { code } = await launch(
    `cli check --json ${folder}/a --junit ${folder}/./a -- true`,
  ).ended();
  assert.equal([code, readdirSync(folder)], [2, []]);
});

test('--save moves an earlier run aside and says so, and leaves other files alone', async () => {
  const folder = newFolder();
  const save = (games) => launch(`${TOURNAMENT} --games ${games} --save ${folder}`).ended();
  writeFileSync(join(folder, 'notes.json'), '{}');
  await save(4);
  assert.match((await save(2)).stderr, `Moved 4 games of an earlier run to ${folder}/run-1.\n`);
  await save(1);
  assert.equal(readdirSync(folder), ['1-2-0001.json', 'notes.json', 'run-1', 'run-2']);
  assert.equal(
    ['run-1', 'run-2'].map((name) => readdirSync(join(folder, name)).length),
    [4, 2],
  );

  writeFileSync(join(folder, '1-2-0002.json'), 'mine');
  assert.equal(
    [(await save(2)).code, readdirSync(folder).length, read(join(folder, '1-2-0002.json'))],
    [2, 5, 'mine'],
  );
});

test('--save refuses a file with exit 2, and a refused --json moves no earlier run', async () => {
  const folder = newFolder();
  const mine = join(folder, 'mybot.py');
  const run = (options) => launch(`${TOURNAMENT} --games 1 ${options}`).ended();
  writeFileSync(mine, 'mine');
  const { code, stderr } = await run(`--save ${mine}`);
  assert.equal(
    [code, stderr, read(mine)],
    [2, `${mine} is not a folder, so it is left as it is. Name a new one.\n`, 'mine'],
  );
  await run(`--save ${folder}`);
  assert.is((await run(`--save ${folder} --json ${mine}`)).code, 2);
  assert.equal(readdirSync(folder), ['1-2-0001.json', 'mybot.py']);
});

test('--json may go into the folder that --save makes, and drafts of records are removed', async () => {
  const folder = join(newFolder(), 'new');
  const command = `${TOURNAMENT} --games 1 --save ${folder} --json ${folder}/results.json`;
  assert.is((await launch(command).ended()).code, 0);
  for (const name of ['1-2-0002.json', '1-2-0003', 'notes'])
    writeFileSync(join(folder, `${name}.4194305.tmp`), '');
  await launch(command).ended();
  assert.equal(readdirSync(folder), [
    '1-2-0001.json',
    'notes.4194305.tmp',
    'results.json',
    'run-1',
  ]);
});

test.run();
