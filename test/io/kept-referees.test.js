// The way back to a lounge that has stayed open. A process that does nothing stands for its referee.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { keepReferee, stayedReferees } from '../../dist/io/processes/kept-referees.js';
import { openRefereeProcess } from '../../dist/io/processes/referee-process.js';
import { startOf } from '../../dist/io/processes/running.js';
import { LAN_REFEREE } from '../../dist/machines/app/plan.js';
import { scratchFile } from '../support/programs.js';

const SAMPLE = JSON.parse(readFileSync('test/samples/lounge-v1.json', 'utf8'));

process.env.XDG_STATE_HOME = scratchFile('state');
const folder = join(process.env.XDG_STATE_HOME, 'battleship', 'lounges');
let referee;

test.before(async () => {
  mkdirSync(folder, { recursive: true });
  referee = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()']);
  await once(referee.stdout, 'data');
});
test.after(() => referee.kill());

/** The sample, as the file of the process that runs now. */
function keepSample(changes) {
  const stored = { ...SAMPLE, pid: referee.pid, start: startOf(referee.pid), ...changes };
  writeFileSync(join(folder, `${referee.pid}.json`), JSON.stringify(stored));
  return stored;
}

test('a file of version 1 is read, and is what is written', () => {
  const stored = keepSample();
  assert.equal(stayedReferees(), [stored]);
  const { pid, linkPort, wantedPort, port, sshPort, flags } = stored;
  keepReferee({ pid, linkPort, wantedPort, port, sshPort, flags }, true);
  const host = { pid: process.pid, start: startOf(process.pid) };
  const written = JSON.parse(readFileSync(join(folder, `${pid}.json`), 'utf8'));
  assert.equal(written, JSON.parse(JSON.stringify({ ...stored, host })));
});

test('a file of a later version is passed over, and left as it is', () => {
  keepSample({ version: 2 });
  assert.equal([stayedReferees(), readdirSync(folder)], [[], [`${referee.pid}.json`]]);
});

/** Asks for the sample's port with other rules. `answer` is given its link, and what lets time pass. */
async function openBeside(answer) {
  const realTimeout = globalThis.setTimeout;
  let [nowMs, timer] = [0, undefined];
  function timeOut() {
    nowMs += timer.delayMs;
    timer.run();
  }
  const server = createServer((socket) => answer(socket.resume(), timeOut));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  keepSample({ linkPort: server.address().port });
  performance.now = () => nowMs;
  globalThis.setTimeout = (run, delayMs) => void (timer = { run, delayMs });
  try {
    const at = { host: '127.0.0.1', port: SAMPLE.port };
    return await openRefereeProcess({
      ...LAN_REFEREE,
      at,
      fixedFlags: ['rules'],
      isOnlyRejoined: true,
    });
  } finally {
    globalThis.setTimeout = realTimeout;
    delete performance.now;
    server.close();
  }
}

test('a lounge that never answers is stuck: it is not forgotten, and its host is told how to end it', async () => {
  const { code, reason } = await openBeside((socket, timeOut) => timeOut());
  assert.equal([code, readdirSync(folder)], ['OWN_LOUNGE', [`${referee.pid}.json`]]);
  assert.match(reason, new RegExp(`not answer[^]*kill.* ${referee.pid}`));
});

test('a lounge that ends the link at once has closed, and is forgotten', async () => {
  assert.is(await openBeside((socket) => socket.destroy()), undefined);
  assert.equal(readdirSync(folder), []);
});

test.run();
