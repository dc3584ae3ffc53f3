import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import {
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
} from '../support/programs.js';

const MOVES = `A1 B2 C3\n${allCells(4).join('\n')}`;

test.after.each(stopPrograms);

test('a referee and two clients play one game and all exit 0; only its owner may read the trace', async () => {
  const trace = scratchFile('referee.jsonl');
  writeFileSync(trace, '', { mode: 0o644 });
  const referee = await launchReferee(`--trace ${trace}`);
  const clients = [
    launch(`mini localhost ${referee.port}`, MOVES),
    launch(`mini localhost ${referee.port} --auto`),
  ];
  assert.equal(await resultsOf(clients), ['won', 'lost']);
  assert.match(clients[1].stdout, 'ship was at A1 B2 C3');
  assert.is((await referee.ended()).code, 0);
  assert.is(statSync(trace).mode & 0o777, 0o600);
  const records = readFileSync(trace, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.match(records.find(({ bytes }) => bytes.startsWith('FIRE')).state, 'Relaying.TurnOf1');
});

test('with --forever, rooms play side by side, and a signal tells whoever waits', async () => {
  const referee = await launchReferee('--forever');
  const join = (room) => launch(`mini 127.0.0.1 ${referee.port} --auto --room ${room}`);
  const alone = join('attic');
  assert.equal(await resultsOf(['a', 'b', 'a', 'b'].map(join)), ['won', 'won', 'lost', 'lost']);
  await alone.says(/Waiting/);
  assert.match(
    (await launch(`referee ${referee.port} --host 127.0.0.1`).ended()).stderr,
    'already in use',
  );
  referee.child.kill('SIGTERM');
  assert.equal([(await referee.ended()).code, (await alone.ended()).code], [0, 1]);
  assert.match(alone.stderr, 'shutting down');
});

test('a real connection that is reset in mid-game resumes', async () => {
  const referee = await launchReferee();
  let isCut = false;
  const proxy = createServer((client) => {
    const upstream = connect(referee.port, '127.0.0.1');
    for (const socket of [client, upstream]) socket.on('error', () => undefined);
    upstream.pipe(client);
    client.on('end', () => upstream.end());
    client.on('data', (bytes) => {
      if (isCut || !bytes.includes('FIRE:A2')) return upstream.write(bytes);
      isCut = true;
      [client, upstream].forEach((socket) => socket.resetAndDestroy());
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const clients = [proxy.address().port, referee.port].map((port) =>
    launch(`mini 127.0.0.1 ${port}`, MOVES),
  );
  assert.equal(await resultsOf(clients).finally(() => proxy.close()), ['won', 'lost']);
  assert.match(clients[0].stdout, /The connection is back[^]*You fired at A2: miss/);
  assert.match(clients[1].stdout, 'Your opponent is back');
});

test('solo plays in one process, and a seed repeats the game', async () => {
  const [one, two] = await Promise.all(
    [1, 2].map(() => launch('mini solo --seed 3', MOVES).ended()),
  );
  const game = ({ stdout }) => stdout.slice(stdout.indexOf('\n'));
  assert.equal([one.code, game(one)], [0, game(two)]);
  assert.match(one.stdout, /You (won|lost)/);
});

test('the referee exits with 0 however often Ctrl-C is pressed', async () => {
  const referee = await launchReferee();
  const pressing = setInterval(() => referee.child.kill('SIGINT'), 1);
  const { code } = await referee.ended().finally(() => clearInterval(pressing));
  assert.is(code, 0);
});

test.run();
