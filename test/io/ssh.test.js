// A real SSH port and referee in this process, visited by the real OpenSSH client or a plain socket.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import ssh2 from 'ssh2';
import * as assert from 'uvu/assert';
import { MINI } from '../../dist/game/rules.js';
import { nodeNetwork } from '../../dist/io/network/node.js';
import { startReferee } from '../../dist/io/network/referee.js';
import { hostKey, openPasswordFile } from '../../dist/io/ssh/credentials.js';
import { openDoor } from '../../dist/io/ssh/door.js';
import { GuestBook } from '../../dist/io/ssh/guest-book.js';
import { pacedReads } from '../../dist/io/ssh/guest-network.js';
import { linesIn } from '../../dist/io/ssh/input-queue.js';
import { pasteCutter } from '../../dist/io/ssh/paste-cutter.js';
import { Processor } from '../../dist/io/ssh/processor.js';
import {
  BURST_MS,
  HANDSHAKE_MS,
  IDLE_MS,
  PASSWORD_FILE_MS,
  VISIT_WINDOW_MS,
  WRONG_PASSWORD_MS,
} from '../../dist/machines/ssh/limits.js';
import { troubleText } from '../../dist/render/ssh.js';
import { testNeeding } from '../needs.js';
import { scratchFile, stopPrograms, until } from '../support/programs.js';
import { ssh } from '../support/ssh.js';

const test = testNeeding('ssh');
const AT = { host: '127.0.0.1', port: 0 };
const IN_LOUNGE = /in the lounge as (.*)\. Type/;
const WAY_BACK = /way back: ssh -T -p \d+ (\S+)@127\.0\.0\.1/;
let closers = [];
let homes = 0;

/** Its timers are real, but `fire` runs those of one length now, and `rushes` those at once. */
function testClock(rushes) {
  const timers = new Set();
  const clear = (timer) => timers.delete(timer) && clearTimeout(timer.id);
  return {
    setTimeout(run, delayMs) {
      const timer = { delayMs, run: () => (clear(timer), run()) };
      timer.id = setTimeout(timer.run, delayMs === rushes ? 0 : delayMs);
      timers.add(timer);
      return timer;
    },
    clearTimeout: clear,
    count: (delayMs) => [...timers].filter((timer) => timer.delayMs === delayMs).length,
    fire: (delayMs) => [...timers].find((timer) => timer.delayMs === delayMs).run(),
  };
}

async function startLounge({ passwordFile, rushes } = {}) {
  const settings = { at: AT, rules: MINI, forever: true, graceMs: 30_000 };
  let lobby;
  const lounge = await new Promise((resolve) => {
    lobby = startReferee(settings, { network: nodeNetwork(), clock: testClock() }, resolve);
  });
  const [clock, log] = [testClock(rushes), []];
  const surroundings = { lounge, clock, onTrouble: (trouble) => log.push(troubleText(trouble)) };
  const { value: door } = await openDoor({ at: AT, passwordFile }, surroundings);
  closers.push(door.close, () => lobby.send({ type: 'halt' }));
  const run = (...args) => ssh(door.port, ...args);
  async function enter(user, flags = '-T', more = {}) {
    const guest = run(user, flags, more);
    await guest.says(/In the lounge:|The lounge\. You are|your seat back/);
    return guest;
  }
  /** Somebody who is in the lounge all along, and must notice nothing. */
  async function bystander() {
    const guest = await enter('bystander');
    return async () => {
      guest.type('say still here');
      await guest.says(/You say: still here/);
      assert.not.match(guest.stdout, 'dropped');
    };
  }
  return { door, clock, log, run, enter, bystander };
}

/** With ssh2's own client, for what OpenSSH's never does. */
async function library(port, username) {
  const client = new ssh2.Client().on('error', () => undefined);
  const sock = connect(port, AT.host).on('error', () => undefined);
  closers.unshift(() => sock.destroy());
  await once(client.connect({ sock, username }), 'ready');
  const { session } = client._protocol;
  function shell(pty, { window = 2 ** 21, packetSize = 2 ** 15 } = {}) {
    client._protocol.session = (id) => session.call(client._protocol, id, window, packetSize);
    return new Promise((resolve) => client.shell(pty, (_, channel) => resolve(channel)));
  }
  return { client, sock, shell };
}

test.before.each(() => {
  process.env.XDG_DATA_HOME = process.env.XDG_STATE_HOME = scratchFile(`home-${++homes}`);
});

test.after.each(async () => {
  stopPrograms();
  for (const close of closers) await close();
  closers = [];
});

test('a guest who drops gets name and seat back by the code, and without it is somebody new', async () => {
  const { enter } = await startLounge();
  const [ann, bob] = [await enter('ann'), await enter('bob')];
  const [, wayBack] = WAY_BACK.exec(ann.stdout);
  ann.type('challenge bob');
  await bob.says(/ann challenges you/);
  bob.type('accept');
  const [fleet] = await ann.says(/Your ship is at( \w\d){3}/);
  ann.child.kill('SIGKILL');
  await bob.says(/connection dropped/);

  const namesake = await enter('ann', '-T', { input: 'who\n' });
  assert.is(IN_LOUNGE.exec(namesake.stdout)[1], 'ann-2');
  const back = await enter(wayBack.toUpperCase());
  await back.says(new RegExp(`${fleet}[^]*Your turn`));
  const again = await enter(wayBack);
  await back.says(/You have come back from another terminal/);
  again.type('A1');
  await bob.says(/Your opponent fired at A1/);
  bob.type('resign');
  await again.says(/back in the lounge/);
  again.type('place');
  again.type('quit');
  assert.equal([(await back.ended()).code, (await again.ended()).code], [0, 0]);

  const later = await enter('ann+zzzzzzzzzz');
  assert.match(later.stdout, /That code is not known here[^]*in the lounge as ann-2/);
  const owner = await enter(wayBack, '-T', { input: 'standings\nplace\nreview\n' });
  await owner.says(/in the lounge as ann\. [^]*ann: 1 won, 0 lost[^]*fleet is dealt[^]*Shot 1: A1/);
  assert.equal(readdirSync(process.env.XDG_DATA_HOME, { recursive: true }).sort(), [
    'battleship',
    'battleship/ssh',
    'battleship/ssh/host_key',
  ]);
});

test("colour and UTF-8 follow the guest's terminal, and not this process's", async () => {
  Object.assign(process.env, { NO_COLOR: '1', LANG: 'C', LC_ALL: 'C' });
  const { enter } = await startLounge();
  async function look(env) {
    const guest = await enter('ann', '-tt', { env });
    guest.child.stdin.write('\x03');
    const { stdout, code } = await guest.ended();
    assert.match(stdout, '\x1b[?25h\x1b[?1049lYou have left the lounge.\r\n');
    return [code, /38;5;/.test(stdout), stdout.includes('──')];
  }
  assert.equal(await look({}), [0, true, true]);
  assert.equal(await look({ TERM: 'vt100', LANG: 'en_US.UTF-8' }), [0, false, true]);
  assert.equal(await look({ NO_COLOR: '1', LANG: 'C' }), [0, false, false]);
});

test('a dumb terminal gets line mode, with an echo and Backspace', async () => {
  const { enter } = await startLounge();
  const guest = await enter('ann', '-tt', { env: { TERM: 'dumb' } });
  guest.child.stdin.write('x\x15say h\x1b[Aó\x7fi\r');
  await guest.says(/x[\b] [\b]say hó[\b] [\b]i\r\nLounge: You say: hi\r\n/);
  guest.child.stdin.write('\x04');
  assert.is((await guest.ended()).code, 0);
  assert.not.match(guest.stdout, '\x1b');
});

test('no command, subsystem or forwarding is granted, and a user name stays text', async () => {
  const { run, door, enter, bystander } = await startLounge();
  const isUndisturbed = await bystander();
  for (const [flags, refusal] of [
    ['id', /exec request failed/],
    ['-s sftp', /subsystem request failed/],
    [`-W 127.0.0.1:${door.port}`, /administratively prohibited/],
    ['-N -o ExitOnForwardFailure=yes -R 0:127.0.0.1:9', /remote port forwarding failed/],
  ]) {
    const { code, stdout, stderr } = await run('eve', flags, { input: '' }).ended();
    assert.equal([code, stdout, refusal.test(stderr)], [255, '', true], stderr);
  }
  const eve = await library(door.port, '-o\x1b]0;x\x07 $(id):\nPING');
  let shown = '';
  (await eve.shell(false)).on('data', (bytes) => (shown += bytes));
  await until(() => IN_LOUNGE.test(shown));
  assert.equal(
    [IN_LOUNGE.exec(shown)[1], WAY_BACK.exec(shown)[1].split('+')[0]],
    ['-o]0;x $(id) PING', 'o0xidPING'],
  );
  assert.is(await eve.shell(false), undefined, 'a second session');
  const guest = await enter('ann');
  guest.type('ssh');
  await guest.says(/Only whoever has opened the lounge/);
  await isUndisturbed();
});

test('only the password lets in, and after ten wrong ones the caller is told to wait', async () => {
  const passwordFile = scratchFile('password');
  writeFileSync(passwordFile, '\ufeffopen sesame\r\nsecond line\n');
  const { run, log } = await startLounge({ passwordFile, rushes: WRONG_PASSWORD_MS });
  const tryWith = (PASSWORD) => run('ann', '-T', { input: '', env: { PASSWORD } }).ended();
  assert.match((await tryWith('open sesame')).stdout, IN_LOUNGE);
  for (const guess of ['second line', 'Open sesame', '', 'open']) {
    const { code, stdout } = await tryWith(guess);
    assert.equal([code, stdout], [255, '']);
  }
  assert.equal(log, [
    ...Array(10).fill('SSH: a wrong password from 127.0.0.1'),
    'SSH: too many wrong passwords, so 127.0.0.1 is locked out for up to ten minutes.',
  ]);
  const { code, stdout, stderr } = await tryWith('open sesame');
  assert.equal([code, stdout], [255, '']);
  assert.match(stderr, 'There have been too many wrong passwords.');
});

test('garbage, a reset, silence and a client with no session end only their own connection', async () => {
  const { door, clock, run, bystander, log } = await startLounge();
  const isUndisturbed = await bystander();
  // It is as long as the time for a handshake, and would be taken for one.
  clock.fire(VISIT_WINDOW_MS);
  const open = () =>
    connect(door.port, AT.host)
      .on('error', () => undefined)
      .resume();
  const isGone = () => until(() => clock.count(HANDSHAKE_MS) === 0);
  for (const bytes of ['\0\xff'.repeat(9000), `SSH-2.0-x\r\n${'\xff'.repeat(99)}`]) {
    const socket = open();
    socket.write(bytes, 'latin1');
    await until(() => socket.closed);
  }
  const reset = open();
  await once(reset, 'data');
  reset.resetAndDestroy();
  await isGone();

  const [silent, idler] = [open(), run('eve', '-N -v')];
  await until(() => /Authenticated/.test(idler.stderr));
  clock.fire(HANDSHAKE_MS);
  clock.fire(HANDSHAKE_MS);
  await until(() => silent.closed);
  assert.equal([(await idler.ended()).code, log], [255, []]);
  await isUndisturbed();
});

test('an idle guest, and one who types too much, are told why and get their terminal back', async () => {
  const { enter, clock, bystander } = await startLounge();
  const idler = await enter('ann', '-tt');
  const isUndisturbed = await bystander();
  clock.fire(IDLE_MS);
  await idler.says(/\[\?1049lYou have typed nothing for an hour/);
  const typist = await enter('bob', '-tt');
  typist.child.stdin.write('\x0c'.repeat(100_000));
  await typist.says(/\[\?1049lFar more was typed/);
  assert.equal([(await idler.ended()).code, (await typist.ended()).code], [0, 1]);
  await isUndisturbed();
});

test('a paste of a megabyte is one short message, and the visit goes on', async () => {
  const ann = await (await startLounge()).enter('ann', '-tt');
  ann.child.stdin.write(`\x1b[200~${'long\n'.repeat(200_000)}\x1b[201~\r`);
  await ann.says(/You say: long long/);
});

test('a long paste is cut wherever the chunks break, and what follows it is whole', () => {
  for (const end of ['\x1b[201~', '\x03']) {
    const input = `ab\x1b[200~${'x'.repeat(9000)}${end}cd\x1b[200~short\x1b[201~ef`;
    for (const size of [1, 2, 3, 5, 7, 1000]) {
      const kept = input
        .match(new RegExp(`[^]{1,${size}}`, 'g'))
        .map(pasteCutter())
        .join('');
      assert.is(kept.replace(/x+/, 'x'), input.replace(/x+/, 'x'));
      assert.ok(kept.length > 2000 && kept.length < 3100, `${kept.length}`);
    }
  }
});

test('a huge window counts as 500 by 200', async () => {
  const { door } = await startLounge();
  const channel = await (await library(door.port, 'ann')).shell({ cols: 2 ** 31, rows: 2 ** 31 });
  let shown = '';
  channel.on('data', (bytes) => (shown += bytes));
  await until(() => shown.includes('F1 keys'));
  const title = stripVTControlCharacters(shown).match(/( *)Battleship/)[1];
  const rows = [...shown.matchAll(/\[(\d+);\d+H/g)].map(([, row]) => Number(row));
  assert.equal([title.length >= 200, shown.length < 30_000], [true, true]);
  assert.is(Math.max(...rows), (200 + 36) / 2);
});

test('a guest who reads nothing is cut off, even in a key exchange, and their place is held', async () => {
  const { door, enter } = await startLounge();
  const ann = await enter('ann');
  const stalls = {
    window: () => undefined,
    rekey({ client, sock }) {
      client._protocol.rekey();
      sock.removeAllListeners('data');
    },
  };
  for (const [name, stall] of Object.entries(stalls)) {
    const eve = await library(door.port, name);
    // The client gives no more window for what it has not read.
    const channel = await eve.shell(
      { cols: 500, rows: 200 },
      { window: name === 'window' ? 9000 : 2 ** 30 },
    );
    await ann.says(new RegExp(`${name} has come in`));
    channel.write('\x0c'.repeat(60_000));
    stall(eve);
    await until(() => {
      ann.type('who');
      return ann.stdout.includes(`${name}: away`);
    });
  }
});

test('a flood of anything, tiny packets and a slow key exchange are all refused', async () => {
  const { door, run, bystander } = await startLounge();
  const isUndisturbed = await bystander();
  const flooder = await library(door.port, 'eve');
  await flooder.shell(false);
  for (let packets = 0; packets < 5; packets++)
    flooder.client._protocol.env(0, 'PADDING', 'x'.repeat(30_000), false);
  const miser = await library(door.port, 'eve');
  void miser.shell(false, { packetSize: 1 });
  await until(() => flooder.sock.closed && miser.sock.closed);
  const slow = await run('eve', '-o KexAlgorithms=diffie-hellman-group18-sha512').ended();
  assert.match(slow.stderr, 'no matching key exchange');
  await isUndisturbed();
});

test("a guest's keys, screens, computer and coach run only as jobs of that guest", async () => {
  const { enter } = await startLounge();
  const { newShare } = Processor.prototype;
  const askers = new Set();
  Processor.prototype.newShare = function (ended) {
    Processor.prototype.newShare = newShare;
    const share = newShare.call(this, ended);
    function pace(job) {
      askers.add(/(?<=dist\/io\/).*\.js/.exec(new Error().stack.split('\n')[2])[0]);
      share.pace(job);
    }
    return { ...share, pace };
  };
  const guest = await enter('ann', '-tt');
  guest.child.stdin.write('/computer easy mini\r');
  await guest.says(/Your turn/);
  guest.child.stdin.write('\x1b[200~' + 'x'.repeat(30_000) + '\x1b[201~\x15');
  for (const cell of [...'abcd'].flatMap((row) => [1, 2, 3, 4].map((column) => row + column))) {
    if (guest.stdout.includes('Rematch')) break;
    const seen = guest.stdout.length;
    guest.child.stdin.write(`${cell}\r`);
    await until(() => {
      // A key shows the computer's shot without its pause.
      guest.child.stdin.write('\x7f');
      return /Rematch|Their shot[^]*Move the cursor/.test(guest.stdout.slice(seen));
    });
  }
  guest.child.stdin.write('v\r');
  await guest.says(/Review: the whole game/);
  assert.equal([...askers].sort(), [
    'app/program.js',
    'app/services.js',
    'ssh/guest-network.js',
    'ssh/input-queue.js',
    'terminal/screen.js',
  ]);

  // A guest has no menu, so M does nothing.
  guest.child.stdin.write('mq');
  const { stdout, code } = await guest.ended();
  assert.equal([code, /menu|History/i.test(stdout)], [0, false]);
});

test("an error in one guest's application, even from a timer, ends only that visit", async () => {
  const { enter, log, clock, bystander } = await startLounge();
  const isUndisturbed = await bystander();
  const guest = await enter('ann', '-tt');
  const { setTimeout: usual } = clock;
  // The guest's next key sets the idle timer, from within that guest's own work.
  clock.setTimeout = (run, delayMs) => {
    clock.setTimeout = usual;
    setImmediate(() => assert.unreachable('a fault'));
    return usual(run, delayMs);
  };
  guest.child.stdin.write('x');
  const { code, stdout } = await guest.ended();
  assert.equal([code, log.length, /a fault/.test(log[0])], [1, 1, true]);
  assert.match(stdout, '\x1b[?1049lAn internal error has ended your visit.');
  await isUndisturbed();
});

test('the 101st guest is told that there is no room', async () => {
  const { door, run } = await startLounge();
  for (let index = 0; index < 100; index++)
    await (await library(door.port, `g${index}`)).shell(false);
  const { code, stdout } = await run('late').ended();
  assert.equal(
    [code, stdout],
    [1, 'The lounge has all the guests that it may have. Try again later.\n'],
  );
});

test('the host key is made once, for its owner only, and a damaged one is left alone', () => {
  const { text, fingerprint } = hostKey().value;
  const path = join(process.env.XDG_DATA_HOME, 'battleship/ssh/host_key');
  const mode = () => statSync(path).mode & 0o777;
  assert.is(mode(), 0o600);
  assert.match(execFileSync('ssh-keygen', ['-lf', path], { encoding: 'utf8' }), fingerprint);
  chmodSync(path, 0o644);
  assert.equal([hostKey().value.text, mode()], [text, 0o600]);
  writeFileSync(path, text.slice(0, 200));
  assert.match(hostKey().reason, /host_key: it is damaged/);
  assert.is(readFileSync(path, 'utf8'), text.slice(0, 200));
});

test('a new password holds at once, and a file that has become unusable lets nobody in', () => {
  const path = scratchFile('changing-password');
  writeFileSync(path, 'old');
  const { value: file } = openPasswordFile(path);
  writeFileSync(path, 'new');
  assert.equal(['old', 'new', undefined].map(file.judge), ['wrong', 'right', 'none']);
  writeFileSync(path, '');
  assert.equal(['new', '', undefined].map(file.judge), ['unusable', 'unusable', 'unusable']);
});

test('a guest is told when the password file is at fault, and the log when it is repaired', async () => {
  const passwordFile = scratchFile('emptied-password');
  writeFileSync(passwordFile, 'secret');
  const { run, enter, log, clock } = await startLounge({ passwordFile });
  const env = { PASSWORD: 'secret' };
  writeFileSync(passwordFile, '');
  const { stderr } = await run('ann', '-T', { env }).ended();
  assert.match(stderr, 'The server cannot check passwords just now.');
  writeFileSync(passwordFile, 'secret');
  clock.fire(PASSWORD_FILE_MS);
  await enter('ann', '-T', { env });
  assert.equal(log, [
    `SSH: nobody can log in. Cannot use the password file ${passwordFile}: its first line is empty.`,
    'SSH: the password file can be used again.',
  ]);
});

test('a password file that cannot be used says why', () => {
  const path = scratchFile('bad-password');
  assert.match(openPasswordFile(path).reason, 'no such file');
  for (const [bytes, cause] of [
    [' \nsecret', 'its first line is empty'],
    [Buffer.from('\ufeffsecret', 'utf16le'), 'it is not text in UTF-8'],
  ]) {
    writeFileSync(path, bytes);
    assert.match(openPasswordFile(path).reason, cause);
  }
});

test('the code of whoever left longest ago is forgotten first, and never that of someone here', () => {
  const book = new GuestBook();
  function arrive(user, ...visits) {
    const { identity } = book.lookUp(user);
    for (const by of visits) book.countVisit(identity, by);
    return identity;
  }
  const [ann, bob, cat] = [arrive('ann', 1), arrive('c++', 1, -1), arrive('cat', 1, -1)];
  for (let index = 0; index < 998; index++) arrive('other', 1, -1);
  const isKnown = ({ code }) => !book.lookUp(`x+${code}.`).hasUnknownCode;
  assert.equal([bob.name, [ann, bob, cat].map(isKnown)], ['c++', [true, false, true]]);
  const slips = [`dan+${bob.code}.`, `ann=${ann.code}`, ann.code.toUpperCase()];
  assert.equal(
    slips.map((user) => arrive(user).name),
    ['dan', 'ann', 'ann'],
  );
});

test("the lounge's news waits for the guest's turn, in order, and 64 KiB of it is a drop", () => {
  const [jobs, heard, closed, wires] = [[], [], [], []];
  const real = { read: (id, handlers) => (wires[id] = handlers), close: (id) => closed.push(id) };
  const network = pacedReads(real, (job) => jobs.push(job));
  for (const id of [0, 1, 2]) {
    const data = (bytes) => heard.push(`${id} has ${bytes.length}`);
    network.read(id, { data, closed: () => heard.push(`${id} is closed`) });
    wires[id].data('a');
  }
  wires[0].data('bc');
  wires[0].closed();
  network.close(1);
  wires[2].data('x'.repeat(65_536));
  assert.equal([heard, closed], [[], [1, 2]]);
  for (const job of jobs) job();
  assert.equal(heard, ['0 has 3', '2 has 65537', '0 is closed', '2 is closed']);
});

test('every kind of line end makes a piece of its own', () => {
  assert.equal(linesIn('who\rwho\nwho'), ['who\r', 'who\n', 'who']);
});

/** An event loop whose time passes only by `work`, or by waiting for the next timer. */
function simulatedProcessor() {
  const loop = { nowMs: 0, due: [] };
  const later = (run, delayMs) => loop.due.push({ run, atMs: loop.nowMs + delayMs });
  const processor = new Processor({ nowMs: () => loop.nowMs, later });
  function turn() {
    loop.nowMs = Math.max(loop.nowMs, Math.min(...loop.due.map(({ atMs }) => atMs)));
    const ready = loop.due.filter(({ atMs }) => atMs <= loop.nowMs);
    loop.due = loop.due.filter((one) => !ready.includes(one));
    for (const { run } of ready) run();
  }
  return { loop, turn, newShare: () => processor.newShare(new AbortController().signal) };
}

test("a guest's computer gets a fifth of the time, however much it wants", () => {
  const { loop, turn, newShare } = simulatedProcessor();
  const { pace } = newShare();
  let thoughtMs = 0;
  function think() {
    thoughtMs += 40;
    loop.nowMs += 40;
    pace(think);
  }
  pace(think);
  while (loop.nowMs < 10_000) turn();
  assert.ok(thoughtMs >= 2000 && thoughtMs <= 2000 + BURST_MS + 2 * 40, `${thoughtMs} ms`);
});

test('the thread is busy while the guests together take much of it, and not for long after', () => {
  const { loop, turn, newShare } = simulatedProcessor();
  const shares = [newShare(), newShare(), newShare()];
  function workUntil(endMs, { pace }) {
    loop.nowMs += 10;
    if (loop.nowMs < endMs) pace(() => workUntil(endMs, { pace }));
  }
  const busy = [shares.slice(0, 1), shares].map((workers) => {
    const endMs = loop.nowMs + 5000;
    for (const share of workers) workUntil(endMs, share);
    while (loop.nowMs < endMs) turn();
    return shares[0].isBusy();
  });
  loop.nowMs += 2000;
  assert.equal([...busy, shares[0].isBusy()], [false, true, false]);
});

test("a key is answered before the other guests' screens are drawn", () => {
  const { turn, newShare } = simulatedProcessor();
  const done = [];
  for (const name of 'abc') newShare().pace(() => done.push(name));
  const typist = newShare();
  typist.noteKey();
  typist.pace(() => done.push('key'));
  for (let turns = 0; turns < 3; turns++) turn();
  assert.equal(done, ['a', 'key', 'b', 'c']);
});

test.run();
