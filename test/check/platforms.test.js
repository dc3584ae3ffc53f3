// macOS and Windows are faked: these show what the checker asks of them, not what they answer.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { reserveUdpPort } from '../../dist/check/play/ports.js';
import { clientWith, pathOf, scratch, startCheckerOn, testAtOnce } from './support.js';

const OUR_CLIENT = [process.execPath, pathOf('../../dist/cli.js'), '--listen', '0.5'];

testAtOnce('macOS: every way of meeting works on 127.0.0.1, and the checker says so', async () => {
  const args = ['--only', '2,6-9', '--listen', '0.5', '--timeout', '20', ...OUR_CLIENT];
  const { stdout, stderr } = await startCheckerOn('darwin', {}, args).done;
  assert.ok(stdout.includes('5 cases: 5 passed'), stdout);
  assert.match(stderr, 'given 127.0.0.1 as its broadcast address');
});

testAtOnce('macOS: the cases that take Linux say so, and do not pass', async () => {
  const { stdout } = await startCheckerOn('darwin', {}, [
    '--only',
    '31,36',
    '--listen',
    '0.5',
    ...OUR_CLIENT,
  ]).done;
  assert.match(
    stdout,
    /only on Linux\.[^]*only on Linux, in the sandbox[^]*0 passed, 0 failed, 2 notes/,
  );
});

testAtOnce('macOS: --attach says what to use for 127.255.255.255', async () => {
  const args = ['--attach', '127.255.255.255', '4000'];
  const { code, stderr } = await startCheckerOn('darwin', {}, args).done;
  assert.is(code, 2);
  assert.match(stderr, /macOS has no 127\.255\.255\.255\. Use .*127\.0\.0\.1 with --player 2/);
});

testAtOnce('macOS: what it says to use works', async () => {
  const { port, release } = await reserveUdpPort();
  const place = ['127.0.0.1', `${port}`];
  const { done } = startCheckerOn('darwin', {}, ['--attach', ...place, '--player', '2']);
  const [program, ...args] = clientWith('auto listen=60');
  const client = spawn(program, [...args, ...place]);
  const { code, stdout } = await done.finally(release);
  client.kill();
  assert.is(code, 0, stdout);
  assert.match(stdout, /^pass +8 /m);
});

/** Checks client.cmd with a cmd.exe that runs `script`. It and taskkill.exe log their calls. */
async function checkOnWindows(script, command) {
  const folder = scratch();
  const log = join(folder, 'log');
  const program = (name, body) => {
    const path = join(folder, name);
    writeFileSync(path, `#!/bin/sh\nprintf '%s\\n' "${name} $*" >> '${log}'\n${body}\n`, {
      mode: 0o755,
    });
    return path;
  };
  mkdirSync(join(folder, 'System32'));
  program('System32/taskkill.exe', '');
  const env = {
    comspec: program('cmd.exe', `echo "pid $$" >> '${log}'\n${script}`),
    SystemRoot: folder,
  };
  writeFileSync(join(folder, 'client.cmd'), '@echo off\r\n');
  const [name, ...words] = command;
  const args = ['--only', '16', '--listen', '0.5', join(folder, name), ...words];
  const result = await startCheckerOn('win32', env, args).done;
  return { ...result, log: existsSync(log) ? readFileSync(log, 'utf8') : '' };
}

testAtOnce('Windows: a .cmd gets its words as text, and is ended by taskkill', async () => {
  const client = clientWith('commaInShot').map((word) => `'${word}'`);
  const script = `port=\${6##* \\"}; exec ${client.join(' ')} 127.0.0.1 "\${port%%\\"*}"`;
  const { stdout, log } = await checkOnWindows(script, ['client.cmd', 'a & b', '%OS%', "it's"]);
  assert.match(
    log,
    /\/c ""\S+client\.cmd" "a & b" "%%cd:~,%OS%%cd:~,%" "it's" "127\.0\.0\.1" "\d+""/,
  );
  assert.match(log, /^pid (\d+)\n.*taskkill\.exe \/pid \1 \/t \/f$/m);
  assert.match(stdout, /Came: +FIRE:.,\d[^]*Rerun: .*client\.cmd 'a & b' '%OS%' 'it''s'\n/);
});

testAtOnce('Windows: the number of a client that has exited is not given to taskkill', async () => {
  const { code, log } = await checkOnWindows('exit 3', ['client.cmd']);
  assert.is(code, 1);
  assert.not.match(log, 'taskkill');
});

for (const [command, cause] of [
  [['nothing'], /Cannot start .*: no such program\.\n$/],
  [['client.cmd', 'a\nb'], /Cannot start .*line breaks.*\.\n$/],
]) {
  testAtOnce(`Windows: ${JSON.stringify(command)} cannot start, and exits with 2`, async () => {
    const { code, stderr } = await checkOnWindows('exit 1', command);
    assert.is(code, 2);
    assert.match(stderr, cause);
  });
}

test.run();
