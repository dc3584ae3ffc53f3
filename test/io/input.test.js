import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, createMachine, SimulatedClock } from 'xstate';
import { batchedWrites } from '../../dist/io/network/batched-writes.js';
import { broadcastAddress } from '../../dist/io/network/interfaces.js';
import { keyDecoder } from '../../dist/io/terminal/key-decoder.js';
import { lineService } from '../../dist/io/terminal/line-input.js';
import { batchedLog } from '../../dist/io/terminal/log.js';

/** The keys in `chunks`, in which a number is a pause. */
function decode(chunks) {
  const clock = new SimulatedClock();
  const names = [];
  const feed = keyDecoder(
    ({ type, step, text, x, y }) => names.push(text ?? step?.join() ?? (x ? `${x}@${y}` : type)),
    clock,
  );
  for (const chunk of chunks) typeof chunk === 'number' ? clock.increment(chunk) : feed(chunk);
  return names.join(' ');
}

const BURSTS = {
  '\x1b[C\x1b[C\x1b[B ': '0,1 0,1 1,0 space',
  '\x1bOA\x1b[1;5D': '-1,0 0,-1',
  '\x1b[A\x03': '-1,0 interrupt',
  '\x1b[1\x03': 'interrupt',
  '\x1b[M\x03': 'interrupt',
  'a10\r?\x7f\t': 'a 1 0 enter ? backspace tab',
  '\x1bb\x1b\x1b[A': 'escape b escape -1,0',
  '\x1b[<0;45;7M\x1b[<0;45;7m\x1b[<64;1;1M\x1b[<2;1;1M': '44@6',
  "\x1b[M M'": '44@6',
  '\x1b[15~\x1b[[Aé😀x': 'x',
};
for (const [input, keys] of Object.entries(BURSTS)) {
  test(`${JSON.stringify(input)} gives the same keys in a burst and one byte at a time`, () => {
    assert.is(decode([input]), keys);
    assert.is(decode([...input].flatMap((character) => [character, 30])), keys);
  });
}

test('a lone Escape counts after 50 ms, and half a sequence is dropped after a second', () => {
  assert.equal([decode(['\x1b', 49]), decode(['\x1b', 50])], ['', 'escape']);
  assert.equal([decode(['\x1b[', 999, 'A']), decode(['\x1b[', 1000, 'A'])], ['-1,0', 'A']);
});

function asker(stream, output = new PassThrough()) {
  const service = lineService(stream, output);
  return (wants) => {
    const heard = [];
    const hear = { actions: ({ event }) => heard.push(event.text ?? event.type) };
    const actor = createActor(
      createMachine({
        invoke: { src: service, input: { wants } },
        on: { line: hear, endOfInput: hear },
      }),
    ).start();
    return { heard, stop: () => actor.stop() };
  };
}

for (const encoding of ['utf8', 'utf16le']) {
  test(`lines in ${encoding} wait in order, through a BOM, CRLF, blanks and a missing last line end`, async () => {
    const stream = new PassThrough();
    const ask = asker(stream);
    stream.end(Buffer.from('\ufeffa1\r\n\r\n  \nb2\nc3', encoding));
    await nextTurn();
    assert.equal(
      [1, 2, 3, 4].flatMap(() => ask('shot').heard),
      ['a1', 'b2', 'c3', 'endOfInput'],
    );
  });
}

test('a question is answered out of turn only when no cell waits before it', async () => {
  const stream = new PassThrough();
  const ask = asker(stream);
  const questions = ask('questions');
  stream.write('help\na1\nlast\n');
  await nextTurn();
  questions.stop();
  assert.equal(
    [questions.heard, ask('shot').heard, ask('shot').heard],
    [['help'], ['a1'], ['last']],
  );
});

test('at a terminal, a question does not wait behind a cell', async () => {
  const stream = Object.assign(new PassThrough(), { isTTY: true });
  const { heard } = asker(stream)('questions');
  stream.write('a1\nlast\n');
  await nextTurn();
  assert.equal(heard, ['last']);
});

test('writes of one turn go out together, and before a close', async () => {
  const calls = [];
  const note = (...call) => calls.push(call.join(':'));
  const network = batchedWrites({ write: note, close: note });
  for (const [connection, bytes] of ['1a', '2b', '1c', '2d']) network.write(connection, bytes);
  network.close('2');
  await nextTurn();
  assert.equal(calls, ['2:bd', '2', '1:ac']);
});

test('endless input pauses the stream, and an endless line is cut', async () => {
  const stream = new PassThrough();
  const ask = asker(stream);
  stream.write(`${'x'.repeat(5000)}\n${'a1\n'.repeat(2000)}`);
  await nextTurn();
  assert.is(ask('shot').heard[0].length, 200);
  assert.ok(stream.isPaused());
});

test('no line is taken while the output is unread', async () => {
  const [stream, output] = [new PassThrough(), new PassThrough()];
  const { heard } = asker(stream, output)('shot');
  output.write('x'.repeat(100_000));
  stream.write('a1\n');
  await nextTurn();
  assert.equal(heard, []);
  output.resume();
  await nextTurn();
  assert.equal(heard, ['a1']);
});

test('a log that nobody reads drops lines, and says so later', async () => {
  const stream = { writableLength: 2 ** 23, text: '', write: (text) => (stream.text += text) };
  const log = batchedLog(stream);
  log('lost');
  await nextTurn();
  stream.writableLength = 0;
  ['one', 'two'].forEach(log);
  await nextTurn();
  assert.match(stream.text, /^\(Lines were dropped.*\none\ntwo\n$/);
});

test('a broadcast address has every host bit set', () => {
  assert.is(broadcastAddress('192.168.5.7', '255.255.252.0'), '192.168.7.255');
});

test.run();
