import { userInfo } from 'node:os';
import { mock } from 'node:test';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { patientClock } from '../../dist/io/clock.js';
import { localInterfaces } from '../../dist/io/network/interfaces.js';
import {
  canSuspend,
  hasLoopbackBroadcast,
  hasMouse,
  hasUtf8,
  meantCode,
  stopCommand,
  userName,
} from '../../dist/io/platform.js';
import { causeOf } from '../../dist/machines/failure.js';

const SYSTEMS = ['linux', 'darwin', 'win32'].map((platform) => ({
  platform,
  version: 'v22.9.0',
  env: {},
}));

test('each difference holds on its own system alone', () => {
  assert.equal(
    SYSTEMS.map((system) => meantCode('EACCES', 'bind', system)),
    ['EACCES', 'EACCES', 'EADDRINUSE'],
  );
  assert.equal(
    SYSTEMS.map((system) =>
      /Local Network/.test(causeOf(meantCode('EHOSTUNREACH', 'send', system))),
    ),
    [false, true, false],
  );
  assert.equal(SYSTEMS.map(hasLoopbackBroadcast), [true, false, true]);
  assert.equal(SYSTEMS.map(canSuspend), [true, true, false]);
  assert.equal(SYSTEMS.map(hasMouse), [true, true, false]);
  assert.ok(['v22.17.0', 'v24.1.0'].every((version) => hasMouse({ platform: 'win32', version })));
  assert.equal(SYSTEMS.map(hasUtf8), [false, false, true]);
});

test('the first locale variable that is set says whether there is UTF-8', () => {
  const envs = [
    { LC_ALL: 'C', LANG: 'en_US.UTF-8' },
    { LC_ALL: '', LC_CTYPE: 'C.utf8' },
    { LANG: 'de_DE.UTF-8' },
  ];
  assert.equal(
    envs.map((env) => hasUtf8({ platform: 'linux', env })),
    [false, true, true],
  );
});

test('a /32 or point-to-point interface has no broadcast address', () => {
  const at = (cidr, mac = '02:00:00:00:00:01') => [
    { family: 'IPv4', address: cidr.split('/')[0], cidr, mac, internal: false },
  ];
  const all = {
    lan: at('192.168.5.7/22'),
    single: at('10.1.1.1/32'),
    pair: at('10.2.0.0/31'),
    tunnel: at('10.8.0.2/24', '00:00:00:00:00:00'),
  };
  assert.equal(
    localInterfaces(all)
      .filter((one) => one.canBroadcast)
      .map((one) => one.broadcast),
    ['192.168.7.255'],
  );
});

test('a timer that is due can still be cancelled by what is read in the same turn', async () => {
  // Real timers of one delay can fall due in two turns, if a millisecond ends between them.
  mock.timers.enable({ apis: ['setTimeout'] });
  const fired = [];
  const timer = patientClock.setTimeout(() => fired.push('late'), 0);
  setTimeout(() => patientClock.clearTimeout(timer), 0);
  const later = new Promise((resolve) => patientClock.setTimeout(resolve, 1));
  mock.timers.tick(1);
  mock.timers.reset();
  await later;
  assert.equal(fired, []);
});

test('a process is stopped, and the user is named, as each system does it', () => {
  const [windows, linux] = [
    { platform: 'win32', env: { USERNAME: 'ann' } },
    { platform: 'linux', env: { LOGNAME: 'bob' } },
  ];
  assert.equal([stopCommand(7, windows), userName(windows)], ['taskkill /F /PID 7', 'ann']);
  assert.equal([stopCommand(7, linux), userName(linux)], ['kill 7', 'bob']);
  assert.is(userName({ env: { USER: '' } }), userInfo().username);
});

test.run();
