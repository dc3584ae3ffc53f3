// What the sandbox keeps from a submission. All that it tries for is set up here.
import { once } from 'node:events';
import { openSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../check/support.js';
import { until } from '../support/programs.js';
import { battleship, folderOf, reportOn } from './support.js';

const read = (path) => readFileSync(path, 'utf8');

/** The processes whose command line holds `mark`. */
function running(mark) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && read(`/proc/${pid}/cmdline`).includes(mark);
    } catch {
      return false;
    }
  });
}

test("a client has a copy of its folder, and none of the tutor's files, listeners or variables", async () => {
  const tutor = folderOf({ 'answers.txt': 'secret' });
  const listener = createServer((socket) => socket.end('secret')).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const dial = `net.connect(${listener.address().port}, '127.0.0.1').on('error', () => {}).pipe(process.stdout)`;
  const script = `exec 2>/dev/null
    echo "$(cat own.txt),$(cat ${tutor}/answers.txt),$(node -e "${dial}"),$TUTOR_KEY"
    echo spoilt > own.txt; echo x > ${tutor}/new.txt`;
  const env = { ...process.env, TUTOR_KEY: 'secret' };
  const contained = await reportOn(script, ['--sandbox'], env);
  assert.equal(
    [read(join(contained.cwd, 'own.txt')), readdirSync(tutor)],
    ['mine', ['answers.txt']],
  );
  const free = await reportOn(script, [], env).finally(() => listener.close());
  assert.match(contained.hint, '"mine,,,"');
  assert.match(free.hint, ',secret,secret,secret"');
});

test("a file that the tutor's shell holds open is not handed on", async () => {
  const secret = openSync(join(folderOf({ 'answers.txt': 'secret' }), 'answers.txt'));
  const stdio = Array.from({ length: 41 }, (_, at) =>
    at < 3 ? 'pipe' : at === 40 ? secret : 'ignore',
  );
  const cwd = folderOf({ 'client.sh': 'echo "[$(cat /proc/self/fd/40 2>/dev/null)]"' });
  const reportWith = async (...options) =>
    (await battleship(['check', ...options, '--only', '8', 'sh', 'client.sh'], { cwd, stdio }).done)
      .stdout;
  assert.match(await reportWith(), '"[secret]"');
  assert.match(await reportWith('--sandbox'), '"[]"');
});

test('memory, processes and disk are limited', async () => {
  const fill = (folder) =>
    `for n in 1 2 3; do head -c 30M /dev/zero > ${folder}/$n || break; done; echo -n "$n "`;
  for (const [script, hint] of [
    [
      `node -e 'const kept = Buffer.alloc(700e6, 1); setInterval(() => kept, 1000)'`,
      /more than 512 MB of memory/,
    ],
    ['for n in $(seq 300); do sleep 60 & done; wait', /more than 256 processes and threads/],
    [
      `exec 2>/dev/null; ${['.', '/tmp', '/dev/shm'].map((one) => `${fill(one)} $(du -smx ${one} | cut -f1)`).join('; echo; ')}`,
      /"3 +6[45]", "3 +6[45]", "3 +6[45]"/,
    ],
    [
      'for place in / /dev /etc /usr; do test -w $place && echo $place; done; echo end',
      /lines: "end"/,
    ],
  ]) {
    const report = await reportOn(script);
    assert.match(report.hint, hint, report.hint);
  }
});

for (const ending of ['the check ends', 'SIGINT', 'SIGKILL']) {
  test(`a daemon that hides is gone once ${ending}`, async () => {
    const mark = `120.${process.pid}${ending.length}`;
    const cwd = folderOf({
      'client.sh': `(env -i setsid sleep ${mark} >/dev/null 2>&1 &); sleep 100`,
    });
    const deadline = ending.startsWith('SIG') ? '100' : '8';
    const { child, done } = battleship(
      ['check', '--sandbox', '--deadline', deadline, 'sh', 'client.sh'],
      { cwd },
    );
    await until(() => running(mark).length > 0);
    if (ending.startsWith('SIG')) child.kill(ending);
    await done;
    await until(() => running(mark).length === 0);
  });
}

test('a build sees neither the other submissions nor the results', async () => {
  const [folder, out] = [scratch(), scratch()];
  const recipe = `-@cat own.txt ${folder}/other/notes.txt ${out}/marks.csv; touch ${folder}/new`;
  folderOf(
    {
      'nosy/Makefile': `all:\n\t${recipe}\n\t@false`,
      'nosy/a.c': 'int main() {}',
      'nosy/own.txt': 'mine',
      'other/notes.txt': 'secret',
    },
    folder,
  );
  const logWith = async (...options) => {
    await battleship(['grade', folder, '--out', out, ...options]).done;
    return read(join(out, 'nosy/feedback.md'));
  };
  const log = await logWith();
  assert.match(log, 'mine');
  assert.not.match(log, /secret|out_of/);
  assert.equal(readdirSync(folder), ['nosy', 'other']);
  assert.match(await logWith('--no-sandbox'), /minesecretsubmission,mark,out_of/);
});

test.run();
