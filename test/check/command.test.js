import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { caseNamed } from '../../dist/check/cases.js';
import { fillCommand } from '../../dist/check/client/command.js';
import { startClient } from '../../dist/check/client/process.js';
import { reserveUdpPort } from '../../dist/check/play/ports.js';
import { LOOPBACK } from '../../dist/check/platform.js';
import { spellCell } from '../../dist/check/client/spelling.js';
import { UsageError } from '../../dist/commands/shared/arguments.js';
import { parseRequest } from '../../dist/commands/shared/check-options.js';
import { until } from '../support/programs.js';
import { clientWith, scratch, startChecker, testAtOnce } from './support.js';

const idOf = (name) => String(caseNamed(name).id);
const read = (path) => readFileSync(path, 'utf8');

function isAlive(pid) {
  try {
    return !/\) Z /.test(read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

test('wrong usage names its cause', () => {
  for (const [line, cause] of [
    ['', /command after --/],
    ['--listen 2', /command after --/],
    ['--lisen 2 x', /Unknown option/],
    ['stray -- x', /Unexpected argument/],
    ['--only 0 -- x', /from 1 to 41/],
    ['--only 9-3 -- x', /from 9 to 41/],
    ['--listen soon -- x', /--listen must be/],
    ['--input {row} -- x', /row and the column/],
    ['--input {col} -- x', /no field "\{col\}"/],
    ['--player 1 -- x', /goes with --attach/],
    ['--attach 127.0.0.1', /port is missing/],
    ['--attach here 1', /not an IPv4 address/],
    ['--attach --only 1 127.0.0.1 1', /does not go with/],
  ]) {
    const isRight = (error) => error instanceof UsageError && cause.test(error.message);
    assert.throws(() => parseRequest(line.split(' ').filter(Boolean)), isRight, line);
  }
});

test('ranges of cases, places in the command and patterns of input are read', () => {
  const { cases, rerun } = parseRequest(['--only', '7,2-3', '--listen', '2', '--', 'a b', "it's"]);
  assert.is(cases.map(({ id }) => id).join(), '2,3,7');
  assert.ok(rerun(7).endsWith(`check --listen 2 --only 7 -- 'a b' 'it'\\''s'`));
  assert.equal(fillCommand(['x', '-v'], { host: 'a', port: 1 }), ['x', '-v', 'a', '1']);
  assert.equal(fillCommand(['x', '--to={address}:{port}'], { host: 'a', port: 1 }), [
    'x',
    '--to=a:1',
  ]);
  assert.is(spellCell('{row}\\n{column} {row1} {row0} {column0}', 'B10'), 'B\n10 2 1 9\n');
});

test('with no --, the command starts at the first word that is no option', () => {
  const parse = (line) => parseRequest(line.split(' '));
  const { command, listenMs } = parse('--listen 2 --only=3 node client.js --listen 5 -h');
  assert.equal([command.join(' '), listenMs], ['node client.js --listen 5 -h', 2000]);
  assert.is(parse('127.0.0.1 4000 --attach --player 2').player, 2);
});

testAtOnce(
  'a command that cannot start, or a report that cannot be written, exits with 2',
  async () => {
    const missing = await startChecker('--', join(scratch(), 'nothing')).done;
    assert.is(missing.code, 2);
    assert.match(missing.stderr, /^Cannot start .*: no such program\.\n$/);
    const unwritable = await startChecker('--json', join(scratch(), 'a/b'), '--', 'true').done;
    assert.is(unwritable.code, 2);
    assert.match(unwritable.stderr, /^Cannot write/);
  },
);

testAtOnce(
  'a failure shows the rule, a caret, the conversation, a hint and how to rerun it',
  async () => {
    const only = ['--only', idOf('fireForm')];
    const { code, stdout } = await startChecker(...only, '--', ...clientWith('commaInShot')).done;
    assert.is(code, 1);
    assert.match(
      stdout,
      /Rule: +A shot is.*\n +Expected: FIRE:(.)(\d)\n +Came: +FIRE:\1,\2\n {18}\^\n/,
    );
    assert.match(
      stdout,
      /Before: [^]*client {2}TCP {2}FIRE:.,\d\n +Hint: .*\n +Rerun: .* --only 16 -- /,
    );
    assert.is((await startChecker(...only, '--', ...clientWith('')).done).code, 0);
  },
);

testAtOnce('a script with CRLF line ends is told from a missing one', async () => {
  const script = join(scratch(), 'run.sh');
  writeFileSync(script, '#!/bin/sh\r\necho\r\n', { mode: 0o755 });
  const { code, stderr } = await startChecker('--', script).done;
  assert.is(code, 2);
  assert.match(stderr, /^Cannot start .*: the script has Windows \(CRLF\) line ends/);
});

testAtOnce('a last line that is too long to quote is seen to be cut', async () => {
  const { stdout } = await startChecker(
    '--only',
    '8',
    '--',
    `echo ${'x'.repeat(121)}; exit 3; echo`,
  ).done;
  assert.match(stdout, 'xxx...".');
});

testAtOnce('a command in one word runs, and a crash gives its status and last lines', async () => {
  const { stdout } = await startChecker('--only', '8', '--', 'echo no config; exit 3; echo').done;
  assert.match(stdout, 'Hint:     The client exited with code 3. Its last lines: "no config".');
});

testAtOnce('the deadline ends a check, which then is no pass', async () => {
  const { code, stdout } = await startChecker('--deadline', '1', '--', 'sleep 300; echo').done;
  assert.is(code, 1);
  assert.match(
    stdout,
    /deadline of 1 s passed[^]*no pass[^]*0 passed, 0 failed, 1 note, 40 blocked/,
  );
});

testAtOnce('reports stay well-formed and name the blocker, whatever the client sends', async () => {
  const [json, junit] = ['a.json', 'a.xml'].map((name) => join(scratch(), name));
  const options = ['--only', idOf('sunkForm'), '--json', json, '--junit', junit];
  const { code, stdout } = await startChecker(...options, '--', ...clientWith('floods')).done;
  assert.is(code, 1);
  assert.equal(
    JSON.parse(read(json)).cases.map(({ id, verdict, blockedBy }) => [id, verdict, blockedBy]),
    [
      [18, 'blocked', 20],
      [20, 'fail', undefined],
    ],
  );
  for (const text of [stdout, read(json), read(junit)]) assert.not.match(text, /[^\n -~]/);
  const [, failure] = /<failure message="[^"]*">([^]*)<\/failure>/.exec(read(junit));
  assert.ok(failure.includes('\\x1b[2J&#60;&#38;&#34;'));
  assert.not.match(failure, /[<>]|&(?!#\d+;)/);
});

testAtOnce('the JUnit report has only what junit-10.xsd allows, and real times', async () => {
  const junit = join(scratch(), 'a.xml');
  const startedAt = performance.now();
  const options = ['--only', idOf('silence'), '--listen', '0.5', '--junit', junit];
  await startChecker(...options, '--', ...clientWith('')).done;
  const elapsed = (performance.now() - startedAt) / 1000;
  const tags = read(junit).match(/<\w[^>]*>/g);
  assert.equal(
    tags.map((tag) => tag.replace(/="[^"]*"/g, '')),
    [
      '<testsuites tests failures errors time>',
      '<testsuite name tests failures errors skipped time>',
      '<testcase classname name time>',
    ],
  );
  const [all, suite, one] = tags.map((tag) => Number(/time="(\d+\.\d{3})"/.exec(tag)[1]));
  assert.ok(0.5 <= one && one < suite && suite === all && all < elapsed, tags.join());
});

testAtOnce('a UDP port that one checker has reserved is not given to another', async () => {
  const network = import.meta.resolve('../../dist/check/play/ports.js');
  // Two copies of the module share nothing, as in two processes, and both draw the same ports.
  const script = `for (const copy of [1, 2]) {
      let draws = 0;
      Math.random = () => ++draws / 100;
      console.log((await (await import('${network}?' + copy)).reserveUdpPort()).port);
    }
    process.exit();`;
  const args = ['--input-type=module', '--eval', script];
  const [first, second] = (await promisify(execFile)(process.execPath, args)).stdout.split('\n');
  assert.is.not(first, second);
});

test("a client's last words are in by the time its exit is told, however many end at once", async () => {
  const lastWords = async () => {
    const client = await startClient(['sh', '-c', 'sleep 0.05; echo in use >&2']);
    await client.exit;
    const output = client.output();
    client.stop();
    return output;
  };
  const lanes = Array.from({ length: 10 }, async () => {
    for (let round = 0; round < 20; round++) assert.is(await lastWords(), 'in use');
  });
  await Promise.all(lanes);
});

// A child, a child in a session of its own, and a daemon whose parent is gone.
const BROOD = `sleep 300 & a=$!; setsid sleep 300 & b=$!; c=$(setsid sleep 300 >/dev/null & echo $!)
  echo $$ $a $b $c >> "$0"`;

for (const [fate, ending, code] of [
  ['crashes', 'exit 9', 1],
  ['floods its output', 'exec yes', 1],
  ['hangs until Ctrl-C', 'wait', 130],
]) {
  testAtOnce(`a client that ${fate} is ended with all that it started`, async () => {
    const file = join(scratch(), 'pids');
    const waits = code === 130 ? [] : ['--listen', '0.5', '--timeout', '0.5'];
    const command = ['sh', '-c', `${BROOD}; ${ending}`, file];
    const { child, done } = startChecker(...waits, '--only', idOf('joins'), '--', ...command);
    await until(() => existsSync(file) && read(file).endsWith('\n'));
    if (code === 130) child.kill('SIGINT');
    assert.is((await done).code, code);
    const pids = read(file).trim().split(/\s+/);
    await until(() => !pids.some(isAlive));
  });
}

for (const [player, quirks, failures] of [
  ['1', 'auto', []],
  ['2', 'auto noName', [18]],
]) {
  testAtOnce(`--attach judges one game of "${quirks}" as Player ${player}`, async () => {
    const json = join(scratch(), 'a.json');
    const { port, release } = await reserveUdpPort();
    const place = [LOOPBACK.broadcast, String(port)];
    const { done } = startChecker('--attach', ...place, '--player', player, '--json', json);
    const [program, ...args] = clientWith(`${quirks} freePort`);
    const client = spawn(program, [...args, ...place]);
    const [{ code }] = await Promise.all([done, once(client, 'exit')]).finally(release);
    const { cases } = JSON.parse(read(json));
    const idsWith = (wanted) => cases.filter((one) => one.verdict === wanted).map(({ id }) => id);
    assert.equal([code, idsWith('fail')], [failures.length, failures]);
    assert.ok(idsWith('pass').includes(caseNamed(player === '1' ? 'firesFirst' : 'joins').id));
    assert.not.ok(cases.some(({ id }) => id === caseNamed('exitAfterLoss').id));
  });
}

test.run();
