// `--ssh`, between real processes on loopback. test/io/ssh.test.js has what a guest can do.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import * as assert from 'uvu/assert';
import { testNeeding } from '../needs.js';
import { launch, launchReferee, scratchFile, stopPrograms } from '../support/programs.js';
import { ssh } from '../support/ssh.js';

const test = testNeeding('ssh');
const INVITATION = /ssh -p (\d+) yourname@127\.0\.0\.1\nIts host key: (SHA256:\S{43})\n/;
const LOUNGE = 'cli lounge 0 --host 127.0.0.1 --name host';

test.after.each(stopPrograms);

test('a lounge with a password outlives its host, and its end is told to the guest', async () => {
  const file = scratchFile('password');
  writeFileSync(file, 'secret\n');
  const host = launch(`${LOUNGE} --ssh 0 --password-file ${relative('.', file)}`);
  const [, port, fingerprint] = await host.says(INVITATION);
  const eve = ssh(port, 'eve', '-T', { env: { PASSWORD: 'guess' } });
  await host.says(/SSH: a wrong password from 127\.0\.0\.1/);
  eve.child.kill();
  const ann = ssh(port, 'ann', '-T -v', { env: { PASSWORD: 'secret' } });
  await host.says(/ann has come in/);
  host.type('quit');
  const [, pid] = /stays open, for ann\.\n.*kill (\d+)/.exec((await host.ended()).stderr);
  ann.type('who');
  await ann.says(/host has left/);
  process.kill(Number(pid));
  const { code, stdout, stderr } = await ann.ended();
  assert.equal([code, stdout.endsWith('The lounge has been closed.\n')], [0, true]);
  assert.match(stderr, `Server host key: ssh-ed25519 ${fingerprint}`);
});

test('a host can let guests in later, and a busy port is named', async () => {
  const host = launch(`${LOUNGE} --serve`);
  await host.says(/Type ssh to let in friends/);
  host.type('ssh');
  const [, port] = await host.says(INVITATION);
  await ssh(port, 'ann', '-T', { input: 'say hello\n' }).ended();
  await host.says(/ann says: hello/);
  for (const command of [LOUNGE, 'referee 0 --host 127.0.0.1 --forever']) {
    const { code, stdout, stderr } = await launch(`${command} --ssh ${port}`).ended();
    const reason = `Cannot listen for SSH on 127.0.0.1:${port}: the port is already in use`;
    assert.equal([code, stdout, stderr.startsWith(reason)], [1, '', true], stderr);
  }
  host.type('quit');
  assert.equal([(await host.ended()).code, host.stderr], [0, '']);
  assert.match((await ssh(port, 'ann').ended()).stderr, 'Connection refused');
});

test('ssh2 is loaded only with --ssh', async () => {
  process.env.NODE_DEBUG = 'module';
  const referees = [await launchReferee('--forever'), await launchReferee('--forever --ssh 0')];
  delete process.env.NODE_DEBUG;
  await referees[1].says(INVITATION);
  for (const { child } of referees) child.kill();
  await Promise.all(referees.map((referee) => referee.ended()));
  assert.equal(
    referees.map(({ stderr }) => stderr.includes('ssh2')),
    [false, true],
  );
});

test('a user with no home can open the port and read the history, with XDG_DATA_HOME', async () => {
  // What Node does for a user with no HOME who is not in /etc/passwd.
  const homeless = scratchFile('homeless.cjs');
  writeFileSync(
    homeless,
    `delete process.env.HOME;
    require('node:os').homedir = () => process.env.HOME ?? require('node:assert').fail();`,
  );
  const env = { NODE_OPTIONS: `--require ${homeless}` };
  await launch('referee 0 --host 127.0.0.1 --forever --ssh 0', undefined, env).says(INVITATION);
  const { code, stderr } = await launch('cli history', '', env).ended();
  assert.equal([code, stderr], [0, '']);
});

test('a wrong use of --ssh names its cause', async () => {
  for (const [commandLine, cause] of Object.entries({
    'referee --host 127.0.0.1 --ssh 0': 'only with --forever',
    [`${LOUNGE} --ssh localhost`]: '--ssh needs a port',
    [`${LOUNGE} --ssh 99999`]: 'The port of --ssh must be',
    'cli lounge --host 127.0.0.1 --password-file x': 'needs --ssh',
    'cli lounge localhost --ssh 0': 'takes no address',
    'referee --forever --no-advertise --ssh 22 --password-file x':
      '--host 127.0.0.1 --ssh 0.0.0.0:22',
  })) {
    const { code, stderr } = await launch(commandLine).ended();
    assert.equal([code, stderr.includes(cause)], [2, true], stderr);
  }
});

test.run();
