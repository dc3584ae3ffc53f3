// A host who comes back to a lounge that has stayed open, between real processes on loopback.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openRefereeProcess } from '../../dist/io/processes/referee-process.js';
import { LAN_REFEREE } from '../../dist/machines/app/plan.js';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';

const OPEN = 'cli lounge --serve 0 --host 127.0.0.1 --name host';
let homes = 0;
let referees = [];

test.after.each(() => {
  stopPrograms();
  for (const pid of referees) process.kill(pid);
  referees = [];
});

/** The host has opened a lounge, typed those words, and left Bob in it. */
async function stayed(flags, words = '') {
  const env = { XDG_STATE_HOME: scratchFile(`own-${++homes}`) };
  const run = (more, input = '') => launch(`cli ${more} --name host`, input, env).ended();
  const host = launch(`${OPEN} ${flags}`, undefined, env);
  const [, port] = await host.says(/Entering the lounge at 127.0.0.1:(\d+)/);
  const bob = launch(`cli lounge 127.0.0.1 ${port} --name bob`);
  await host.says(/bob has come in|bob: free/);
  host.type(words);
  const [, sshPort] = await host.says(/ssh -p (\d+)/);
  host.type('quit');
  const [, pid] = /kill (\d+)/.exec((await host.ended()).stderr);
  referees.push(Number(pid));
  return {
    env,
    run,
    bob,
    port,
    sshPort,
    pid,
    folder: join(env.XDG_STATE_HOME, 'battleship/lounges'),
  };
}

test('a command that names no other options leads back to a lounge, as its host', async () => {
  const file = scratchFile('own-password');
  writeFileSync(file, 'secret');
  const { run, port, sshPort, pid, folder } = await stayed(
    `--rules salvo --ssh 0 --password-file ${file}`,
  );
  mkdirSync(join(folder, 'damaged.json'));
  for (const flags of ['--serve 0', `--serve ${port} --rules salvo --grace 30`]) {
    const { stdout, stderr } = await run(`lounge --host 127.0.0.1 ${flags}`);
    assert.match(stdout, `By SSH, with the password: ssh -p ${sshPort} `);
    assert.match(stdout, 'bob: free');
    assert.match(stderr, `kill ${pid}\n`);
  }
  assert.equal(readdirSync(folder).sort(), [`${pid}.json`, 'damaged.json']);
});

test('plain `lounge` and the menu find it on any port, and learn where it listens', async () => {
  const { env, port, pid } = await stayed('--rules mini --no-advertise --ssh 0');
  const usualHome = process.env.XDG_STATE_HOME;
  Object.assign(process.env, env);
  const found = await openRefereeProcess({ ...LAN_REFEREE, isOnlyRejoined: true });
  const { names } = await found.leave();
  process.env.XDG_STATE_HOME = usualHome;
  assert.equal(
    [found.pid, found.hasStayed, found.settings.at, found.settings.advertises, names],
    [Number(pid), true, { host: '127.0.0.1', port: Number(port) }, false, ['bob']],
  );
});

test('options that do not fit it are an error that names them, and the ways on', async () => {
  const { run, port, sshPort, pid } = await stayed('--no-advertise', 'ssh');
  const file = scratchFile('new-password');
  writeFileSync(file, 'secret');
  const ssh = `--ssh ${sshPort}`;
  for (const [command, has] of [
    [`lounge ${port} --serve --rules mini --move-time 9`, '--rules classic and no --move-time'],
    [`lounge ${port} ${ssh} --password-file ${file}`, 'no --password-file'],
    [`lounge 1 ${ssh}`, 'a port that you ask for'],
    [`play --serve ${port}`, '--no-advertise'],
  ]) {
    const { code, stderr } = await run(`${command} --host 127.0.0.1`);
    assert.equal(
      [code, ...stderr.trim().split('\n')],
      [
        1,
        `Your own lounge is still open on port ${port}. It has ${has}.`,
        'To go back to it: battleship lounge',
        `To use these options, first stop it, which ends its games: kill ${pid}`,
      ],
    );
  }
  assert.match((await run(`lounge ${port} --host 127.0.0.1 ${ssh}`)).stdout, 'bob: free');
});

test('a lounge that has emptied since is in no way', async () => {
  const { run, bob, port, folder } = await stayed('--ssh 0');
  bob.type('quit');
  await bob.ended();
  referees = [];
  const { code, stderr } = await run(`lounge --serve ${port} --host 127.0.0.1 --rules mini`);
  assert.equal([code, stderr, readdirSync(folder)], [0, '', []]);
});

test.run();
