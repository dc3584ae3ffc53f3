import { execFileSync } from 'node:child_process';
import { constants, openSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openTraceFile } from '../../dist/io/files/trace-file.js';
import {
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
  until,
} from '../support/programs.js';

const TRACE = readFileSync('test/released/trace-v1.jsonl', 'utf8');
const RECORD = JSON.parse(TRACE.split('\n')[0]);

test.after.each(stopPrograms);

function saved(name, text) {
  writeFileSync(scratchFile(name), text, { mode: 0o644 });
  return scratchFile(name);
}

test('--trace refuses a file that is no trace with exit 2, and leaves it untouched', async () => {
  const notes = saved('notes.txt', '{"version":1} and my notes');
  const { mode } = statSync(notes);
  const { code, stderr } = await launch(`cli solo --auto --trace ${notes}`).ended();
  assert.equal(
    [code, readFileSync(notes, 'utf8'), statSync(notes).mode],
    [2, '{"version":1} and my notes', mode],
  );
  assert.match(stderr, 'not a trace');
});

test('a trace replaces an earlier one or an empty file, and may go to a device', () => {
  for (const path of [saved('old', TRACE), saved('empty', ''), '/dev/null']) {
    const file = openTraceFile(path, assert.unreachable);
    file.write(RECORD);
    file.close();
    assert.is(readFileSync(path, 'utf8').split('\n').length, path === '/dev/null' ? 1 : 2);
  }
});

test('a trace to a pipe that nobody reads blocks nothing, and is cut short once', () => {
  const pipe = scratchFile('pipe');
  execFileSync('mkfifo', [pipe]);
  openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  const codes = [];
  const file = openTraceFile(pipe, (code) => codes.push(code));
  for (let count = 0; count < 100; count++) file.write({ ...RECORD, bytes: 'x'.repeat(65_536) });
  file.close();
  assert.equal(codes, ['EAGAIN']);
});

test('the referee logs once that its trace cannot be written, and plays on', async () => {
  const referee = await launchReferee('--trace /dev/full');
  assert.equal(await resultsOf([1, 2].map(() => launch(`mini localhost:${referee.port} --auto`))), [
    'won',
    'lost',
  ]);
  assert.is((await referee.ended()).stdout.match(/cut short/g).length, 1);
});

test('the referee logs once that it has run out of descriptors', async () => {
  const limited = ['sh', '-c', 'ulimit -n 200; exec "$@"', 'sh'];
  const referee = launch('referee 0 --host 127.0.0.1', undefined, {}, limited);
  const [, port] = await referee.says(/:(\d+)\n/);
  const sockets = Array.from({ length: 250 }, () =>
    connect(port, '127.0.0.1')
      .on('error', () => undefined)
      .resume(),
  );
  await until(() => sockets.at(-1).destroyed);
  referee.child.kill();
  assert.is((await referee.ended()).stdout.match(/Out of file descriptors/g)?.length, 1);
});

test('replay names what is wrong with a file, at its first bad line', async () => {
  const faults = [
    [saved('none', ' \n'), 'is empty'],
    [saved('words', `words\n${TRACE}`), 'Line 1 of .* is not a trace record'],
    [saved('long', 'x'.repeat(2 ** 21)), 'Line 1 of .* is over 1 MiB long'],
    [scratchFile('gone/file'), 'no such file or folder'],
    [`${saved('flat', '')}/file`, 'not a folder'],
    ['test', 'it is a folder'],
  ];
  for (const [path, words] of faults) {
    const { code, stdout, stderr } = await launch(`cli replay ${path}`).ended();
    assert.equal([code, stdout], [1, '']);
    assert.match(stderr, new RegExp(`${words}.*\n$`));
  }
});

test('replay takes a huge record, and a trace saved with a BOM and CRLF', async () => {
  const replay = async (text) =>
    (await launch(`cli replay ${saved('trace', text)}`).ended()).stdout;
  const huge = JSON.stringify({
    ...RECORD,
    channel: 'tcp',
    connection: 0,
    bytes: 'x\n'.repeat(300_000),
  });
  const clean = await replay(TRACE);
  assert.match(clean, /You (won|lost)/);
  assert.is(await replay(`${huge}\n${TRACE}`), clean);
  assert.is(await replay(`\ufeff${TRACE.replaceAll('\n', '\r\n\r\n')}`), clean);
});

test.run();
