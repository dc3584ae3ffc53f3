// The door and its guests, on a simulated clock and with no socket.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { doorMachine } from '../../dist/machines/ssh/door.js';
import { guestMachine } from '../../dist/machines/ssh/guest.js';
import { troubleText } from '../../dist/render/ssh.js';
import { assertEveryTransitionTaken, logicOf, spy, start } from '../support/machines.js';

function startDoor({ hasPassword = false } = {}) {
  const [port, passwordFile] = [spy(), spy()];
  const at = { host: '10.0.0.1', port: 2222 };
  const door = start(doorMachine.provide({ actors: logicOf({ port, passwordFile }) }), {
    at,
    hasPassword,
  });
  const [guests, log] = [new Map(), []];
  door.actor.on('trouble', ({ trouble }) => log.push(troubleText(trouble)));
  door.actor.on('order', ({ connection, order }) => guests.get(connection).actor.send(order));
  port.send({ type: 'portOpened', port: 2222 });

  function connect(host = '10.0.0.2') {
    const [ssh, visit, connection] = [spy(), spy(), guests.size + 1];
    const guest = start(guestMachine.provide({ actors: logicOf({ ssh, visit }) }));
    guest.actor.on('question', ({ question }) => door.actor.send({ ...question, connection }));
    guest.actor.subscribe({ complete: () => door.actor.send({ type: 'left', connection }) });
    guests.set(connection, guest);
    port.send({ type: 'accepted', connection, host });
    /** What the client is told at once, if anything. */
    function login(password = 'none') {
      ssh.commands.length = 0;
      ssh.send({ type: 'login', password });
      return ssh.commands[0]?.type;
    }
    return { ...guest, ssh, visit, login, farewell: () => ssh.commands.at(-1) };
  }

  function enter(code = `code${guests.size}`) {
    const guest = connect();
    guest.login();
    guest.ssh.send({ type: 'shellRequest', code });
    return guest;
  }
  return { ...door, port, passwordFile, log, connect, enter };
}

const farewell = (dismissal, failure = null) => ({ type: 'farewell', dismissal, failure });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('a guest logs in with nothing, visits, and is cut off if the client never closes', () => {
  const guest = startDoor().enter();
  assert.equal([guest.state(), guest.visit.running.length], ['Visiting.Present', 1]);
  const failure = { code: 'NO_INPUT', reason: 'The input ended.' };
  guest.visit.send({ type: 'visitEnded', failure });
  assert.equal(guest.farewell(), farewell(null, failure));
  guest.wait(2000);
  assert.equal([guest.state(), guest.ssh.running], ['Closed', []]);
});

test('a port that cannot be opened is a failure that names SSH', () => {
  const door = startDoor();
  door.port.send({ type: 'portFailed', code: 'EACCES' });
  assert.is(door.output().reason, 'Cannot listen for SSH on 10.0.0.1:2222: permission denied.');
});

test('the 60 s of the handshake run on through the login, until there is a shell', () => {
  const guest = startDoor().connect();
  guest.wait(30_000);
  guest.login();
  guest.wait(29_950);
  assert.is(guest.state(), 'Handshake.AwaitingShell');
  guest.wait(50);
  assert.is(guest.state(), 'Closed');
});

test('a wrong password is answered after a second, and the third closes the connection', () => {
  const { connect } = startDoor({ hasPassword: true });
  const guest = connect();
  assert.is(guest.login(), 'askPassword');
  for (const expected of [[{ type: 'askPassword' }], [{ type: 'askPassword' }], []]) {
    guest.login('wrong');
    guest.wait(950);
    assert.equal(guest.ssh.commands, []);
    guest.wait(50);
    assert.equal(guest.ssh.commands, expected);
  }
  assert.equal([guest.state(), connect().login('right')], ['Closed', 'accept']);
});

test('ten wrong passwords lock their address out, and 200 lock out all, for ten minutes', () => {
  const { connect, wait, log } = startDoor({ hasPassword: true });
  const early = connect();
  times(9, () => connect().login('wrong'));
  assert.is(connect().login('right'), 'accept');
  connect().login('wrong');
  assert.equal([early.login('right'), connect('::2').login('right')], ['explainLockout', 'accept']);
  times(189, (index) => connect(`10.1.0.${index}`).login('wrong'));
  assert.is(connect('::3').login(), 'askPassword');
  connect('::4').login('wrong');
  wait(599_950);
  assert.is(connect('::5').login('right'), 'explainLockout');
  wait(50);
  assert.is(connect().login('right'), 'accept');
  connect().login('wrong');
  wait(600_000);
  assert.equal(
    log.filter((line) => !line.startsWith('SSH: a wrong password')),
    [
      'SSH: too many wrong passwords, so 10.0.0.2 is locked out for up to ten minutes.',
      'SSH: too many wrong passwords, so every address is locked out for up to ten minutes.',
      'SSH: nobody is locked out any more.',
    ],
  );
});

test("an unusable password file is the server's fault, and is watched until it is repaired", () => {
  const { connect, wait, passwordFile, log } = startDoor({ hasPassword: true });
  const guest = connect();
  assert.equal(new Set(times(11, () => guest.login('unusable'))), new Set(['explainOutage']));
  for (const fault of ['It is missing.', 'It is missing.', 'It is empty.', null]) {
    assert.is(passwordFile.running.length, 1);
    passwordFile.send({ type: 'fileRead', fault });
    wait(1000);
  }
  assert.equal([passwordFile.running, guest.login('right')], [[], 'accept']);
  assert.equal(log, [
    'SSH: nobody can log in. It is missing.',
    'SSH: nobody can log in. It is empty.',
    'SSH: the password file can be used again.',
  ]);
});

test('past 200 handshakes, a flood crowds out its own oldest and nobody else', () => {
  const { connect } = startDoor();
  const friend = connect('10.0.0.7');
  const flood = times(201, () => connect('10.6.6.6'));
  const closed = [friend, ...flood].filter((one) => one.state() === 'Closed');
  assert.ok(closed.length === 2 && closed[0] === flood[0] && closed[1] === flood[1]);
});

test('the 101st guest is told so, but whoever comes back with their code takes their own place', () => {
  const { enter } = startDoor();
  const [first, second] = times(100, (index) => enter(`code${index}`));
  assert.equal(enter('new').farewell(), farewell('full'));
  assert.is(enter('code0').state(), 'Visiting.Present');
  assert.equal(first.visit.commands, [{ type: 'stop' }]);
  first.visit.send({ type: 'visitEnded', failure: null });
  assert.equal(first.farewell(), farewell('replaced'));
  first.ssh.send('closed');
  assert.is(enter('new').state(), 'Leaving');
  second.ssh.send('closed');
  assert.equal([second.visit.running, enter('new').state()], [[], 'Visiting.Present']);
});

test('an address may bring 150 guests in a minute', () => {
  const { enter, connect, wait } = startDoor();
  times(150, () => enter().ssh.send('closed'));
  assert.equal(enter().farewell(), farewell('tooOften'));
  const other = connect('10.0.0.9');
  other.login();
  other.ssh.send({ type: 'shellRequest', code: 'other' });
  wait(60_000);
  assert.equal([other.state(), enter().state()], ['Visiting.Present', 'Visiting.Present']);
});

test('an hour without a key ends a visit, even if the application does not stop', () => {
  const guest = startDoor().enter();
  guest.wait(60_000);
  guest.ssh.send('typed');
  guest.wait(3_599_950);
  assert.is(guest.state(), 'Visiting.Present');
  guest.wait(2050);
  assert.equal([guest.farewell(), guest.visit.running], [farewell('idle'), []]);
});

test('too much typing is told why it ends, and a flood of bytes or a stalled reader is cut off', () => {
  const { enter } = startDoor();
  const [typist, flooder, sleeper] = times(3, () => enter());
  typist.ssh.send('typedTooMuch');
  typist.visit.send({ type: 'visitEnded', failure: null });
  assert.equal(typist.farewell(), farewell('flood'));

  const half = { type: 'received', bytes: 65_536 };
  flooder.ssh.send(half, half);
  flooder.wait(10_000);
  flooder.ssh.send(half, half);
  assert.is(flooder.state(), 'Visiting.Present');
  flooder.ssh.send({ type: 'received', bytes: 1 });
  sleeper.ssh.send('stalled');
  assert.equal([flooder.state(), sleeper.state()], ['Closed', 'Closed']);
});

test('the unused rest of a paste is no flood, up to 4 MiB in 10 s', () => {
  const guest = startDoor().enter();
  const paste = (bytes) => guest.ssh.send({ type: 'skipped', bytes }, { type: 'received', bytes });
  paste(4 * 2 ** 20);
  guest.wait(10_000);
  paste(4 * 2 ** 20 + 131_072);
  assert.is(guest.state(), 'Visiting.Present');
  paste(1);
  assert.is(guest.state(), 'Closed');
});

test('a halt closes the port at once, and the door once its last guest has gone', () => {
  const door = startDoor();
  const [caller, guest] = [door.connect(), door.enter()];
  door.actor.send({ type: 'halt' });
  guest.visit.send({ type: 'visitEnded', failure: null });
  assert.equal([door.port.running, caller.state(), door.state()], [[], 'Closed', 'Closing']);
  assert.equal(guest.farewell(), farewell('closing'));
  guest.ssh.send('closed');
  assert.equal([door.state(), door.output()], ['Closed', null]);
});

test('these tests take every transition', () => {
  assertEveryTransitionTaken(doorMachine);
  assertEveryTransitionTaken(guestMachine);
});

test.run();
