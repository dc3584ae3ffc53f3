import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, createMachine, SimulatedClock } from 'xstate';
import { acceptsFirst } from '../../dist/io/network/accepts-first.js';
import { batchedWrites } from '../../dist/io/network/batched-writes.js';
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
  '\x1bb\x1b\x1b[A': 'escape -1,0',
  '\x1b[<0;45;7M\x1b[<0;45;7m\x1b[<64;1;1M\x1b[<2;1;1M': '44@6',
  "\x1b[M M'": '44@6',
  '\x1b[15~\x1b[[Aéб😀x': 'help é б 😀 x',
  '\x1b \x1b\r\x1b\x03': 'escape interrupt',
  '\x1bOq\x1bOp\x1bOy\x1bOM': '1 0 9 enter',
  '\x1b[200~ b7\r\x1b[A\x1b[201~\r': 'b7 enter',
  '\x1b[I\x1b[O': '',
};
for (const [input, keys] of Object.entries(BURSTS)) {
  test(`${JSON.stringify(input)} gives the same keys in a burst and one byte at a time`, () => {
    assert.is(decode([input]), keys);
    assert.is(decode([...input].flatMap((character) => [character, 30])), keys);
  });
}

test("the click that gives the window its focus is not the player's", () => {
  const click = '\x1b[<0;45;7M';
  assert.is(decode([`\x1b[I${click}`, 200, click]), '44@6');
});

test('a paste stays text however slowly it comes, is bounded, and cannot trap the player', () => {
  assert.is(decode(['\x1b[200~b', 5000, ' \x1a7\x1b[20', 5000, '1~']), 'b  7');
  assert.is(decode([`\x1b[200~${'x'.repeat(9000)}\x1b[201~`]).length, 200);
  for (const rest of [['\x03'], ['\x03\x03'], ['x\x03'], ['\x1b[20', 5000, '1\x03']])
    assert.match(decode(['\x1b[200~b7', ...rest]), /^interrupt/);
});

test('marks and joiners are typed and pasted, and a long paste ends on a whole character', () => {
  const text = 'नमस्ते\u00a0สวัสดีทำ™，🤷‍♂️🏴󠁧󠁢󠁳󠁣󠁴󠁿می‌خواهم';
  assert.is(decode([text]).replaceAll(' ', ''), text);
  assert.is(decode([`\x1b[200~${text}\x1b[201~`]), text);
  assert.is(decode([`\x1b[200~x${'🤷‍♂️'.repeat(60)}\x1b[201~`]), `x${'🤷‍♂️'.repeat(49)}`);
  assert.is(decode(['\u202e\u2028\x9b']), '');
});

test('a lone Escape counts after 50 ms, and half a sequence is dropped after a second', () => {
  assert.equal([decode(['\x1b', 49]), decode(['\x1b', 50])], ['', 'escape']);
  assert.equal([decode(['\x1b[', 999, 'A']), decode(['\x1b[', 1000, 'A'])], ['-1,0', 'A']);
});

function asker(stream, { output = new PassThrough(), isTyped = false } = {}) {
  const service = lineService({ input: stream, output, isTyped });
  const ask = (wants) => {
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
  // The input is not read until something listens.
  assert.is(stream.readableFlowing, null);
  ask('questions').stop();
  return ask;
}

for (const encoding of ['utf8', 'utf16le']) {
  test(`lines in ${encoding} wait in order, through a BOM, CRLF, blanks and a missing last line end`, async () => {
    const stream = new PassThrough();
    const ask = asker(stream);
    stream.end(Buffer.from('\ufeffa1\r\n\r\n  \nb2\nc3', encoding));
    await nextTurn();
    assert.equal(
      [1, 2, 3, 4].flatMap(() => ask('answer').heard),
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
    [questions.heard, ask('answer').heard, ask('answer').heard],
    [['help'], ['a1'], ['last']],
  );
});

test('at a terminal, a question does not wait behind a cell', async () => {
  const stream = new PassThrough();
  const { heard } = asker(stream, { isTyped: true })('questions');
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

test('while connections keep arriving, reads wait in order, but not for ever', async () => {
  const real = {
    close: () => undefined,
    listen: (_, handlers) => (real.port = handlers),
    read: (id, handlers) => (real[id] = handlers),
  };
  const network = acceptsFirst(real);
  const heard = [];
  network.listen({}, { connected: () => undefined });
  for (const id of [1, 2])
    network.read(id, { data: (bytes) => heard.push(bytes), closed: () => heard.push('closed') });
  real[1].data('a');
  real.port.connected();
  real[1].data('b');
  real[2].data('never');
  real[1].closed();
  network.close(2);
  let arrivals = 1;
  for (; heard.length === 1 && arrivals < 5000; arrivals++) {
    await nextTurn();
    real.port.connected();
  }
  assert.equal([heard, arrivals], [['a', 'b', 'closed'], 1025]);
});

test('a line of the longest message is not cut, though each character takes two code units', async () => {
  const stream = new PassThrough();
  const ask = asker(stream);
  stream.write(`say ${'😀'.repeat(120)}\n`);
  await nextTurn();
  assert.equal(ask('answer').heard, [`say ${'😀'.repeat(120)}`]);
});

test('endless input pauses the stream, and an endless line is cut', async () => {
  const stream = new PassThrough();
  const ask = asker(stream);
  stream.write(`${'x'.repeat(5000)}\n${'a1\n'.repeat(2000)}`);
  await nextTurn();
  assert.is(ask('answer').heard[0].length, 200);
  assert.ok(stream.isPaused());
});

test('no line is taken while the output is unread', async () => {
  const [stream, output] = [new PassThrough(), new PassThrough()];
  const { heard } = asker(stream, { output })('answer');
  output.write('x'.repeat(100_000));
  stream.write('a1\n');
  await nextTurn();
  assert.equal(heard, []);
  output.resume();
  await nextTurn();
  assert.equal(heard, ['a1']);
});

test('a log that nobody reads keeps a bounded backlog, and then says how many lines it dropped', async () => {
  const stream = new PassThrough();
  const log = batchedLog(stream);
  for (let line = 0; line < 8; line++) {
    log('x'.repeat(2 ** 20));
    await nextTurn();
  }
  let text = '';
  stream.on('data', (bytes) => (text += bytes));
  while (!text.includes('Dropped')) await nextTurn();
  log('after');
  await nextTurn();
  assert.equal(text.replace(/x+/g, 'x').split('\n'), [
    ...'xxxx',
    'Dropped 4 lines: the log was not being read.',
    'after',
    '',
  ]);
});

test.run();
