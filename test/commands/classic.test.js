import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import {
  BROADCAST,
  freeUdpPort,
  launch,
  resultsOf,
  scratchFile,
  stopPrograms,
  until,
} from '../support/programs.js';

const EVERY_CELL = allCells(10).join('\n');
const AUTO = '--auto --level easy';

test.after.each(stopPrograms);

async function launchHost(options, input) {
  const host = launch(`cli host 0 ${options}`, input);
  [, host.port] = await host.says(/TCP port (\d+)/);
  return host;
}

for (const crowd of [2, 10]) {
  test(`${crowd} clients started together pair off and play to the end`, async () => {
    const port = await freeUdpPort();
    const clients = Array.from({ length: crowd }, () =>
      launch(`cli ${BROADCAST} ${port} --listen 0.5 ${AUTO}`),
    );
    const half = (result) => Array(crowd / 2).fill(result);
    assert.equal(await resultsOf(clients), [...half('won'), ...half('lost')]);
  });
}

test('a foreign client with no line ends gets a game, after a browser has called', async () => {
  const port = await freeUdpPort();
  const udp = createSocket({ type: 'udp4', reuseAddr: true }).bind(port).unref();
  const client = launch(`cli ${BROADCAST} ${port} --listen 0.3`, 'nonsense\n10j\n');
  const [datagram] = await once(udp, 'message');
  const [, gamePort] = /^NEW PLAYER:(\d{4})$/.exec(datagram);
  connect(gamePort, '127.0.0.1')
    .on('error', () => undefined)
    .end('GET / HTTP/1.0\r\n\r\n')
    .resume();
  await client.says(/not an opponent[^]*TCP port/);
  const peer = connect(gamePort, '127.0.0.1');
  assert.is(String((await once(peer, 'data'))[0]), 'FIRE:J10\n');
  peer.write('game over: j10Destroyer');
  assert.equal(await resultsOf([client]), ['won']);
  assert.match(client.stdout, '"nonsense" is not a cell');
  assert.match(client.stdout, /^Warning: /m);
  udp.close();
});

test('host and join play a series, with plain text only', async () => {
  const host = await launchHost(`${AUTO} --games 2 --seed 1`);
  const guest = launch(`cli join localhost ${host.port} ${AUTO} --games 2 --seed 2`);
  await Promise.all([host.ended(), guest.ended()]);
  const score = ({ stdout }) =>
    /Score: you (\d), opponent (\d)\.\n$/.exec(stdout).slice(1).map(Number);
  assert.equal([host.code, guest.code, score(host)[0] + score(host)[1]], [0, 0, 2]);
  assert.equal(score(host), score(guest).reverse());
  assert.not.match(host.stdout, '\x1b');
});

test('solo takes piped cells, and a seed repeats the game', async () => {
  const [one, two] = await Promise.all(
    [1, 2].map(() => launch('cli solo --seed 7', EVERY_CELL).ended()),
  );
  assert.equal([one.code, one.stdout], [0, two.stdout]);
  assert.match(one.stdout, /You (won in|lost after) \d+ shots\. Level hard took \d+ shots/);
});

test("`quiet` as a script's first line leaves out the first grids too", async () => {
  const { stdout, code } = await launch('cli solo', 'quiet\nA1\nquit\n').ended();
  assert.equal([code, /You fired at A1/.test(stdout), /waters/.test(stdout)], [0, true, false]);
});

test('a peer that floods ends the game with one sentence', async () => {
  const server = createServer((peer) => {
    const flood = () => peer.writable && peer.write('x'.repeat(65_536), flood);
    peer
      .on('error', () => undefined)
      .resume()
      .write('FIRE:A1\n', flood);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { code, stderr } = await launch(`cli join 127.0.0.1 ${server.address().port}`).ended();
  server.close();
  assert.is(code, 1);
  assert.match(stderr, /^The opponent sent a line too long .*\n$/);
});

test('failures exit 1 with one sentence', async () => {
  const udp = createSocket('udp4').bind(0);
  await once(udp, 'listening');
  const failures = {
    [`cli ${BROADCAST} ${udp.address().port}`]: 'does not share it',
    'cli join 127.0.0.1 1': 'nothing is listening',
    'cli solo': 'The input ended',
    'cli solo --trace /no/such/folder': 'no such file',
    'cli replay package.json': 'Line 1 of package.json is not a trace record',
    'mini 127.0.0.1 1': 'Cannot connect to a referee at 127.0.0.1:1',
  };
  for (const [commandLine, words] of Object.entries(failures)) {
    const { code, stderr } = await launch(commandLine, '').ended();
    assert.equal([code, stderr.split('\n').length], [1, 2], commandLine);
    assert.match(stderr, words);
  }
  udp.close();
});

test('wrong usage exits 2 and names the cause', async () => {
  const mistakes = {
    cli: BROADCAST,
    'cli sollo': '"sollo"',
    [`cli ${BROADCAST}`]: 'port is missing',
    [`cli ${BROADCAST} 70000`]: '"70000"',
    'cli solo --lvl easy': '"--lvl"',
    'cli solo --level best': 'easy, normal, hard',
    'cli solo --listen 0': 'above 0',
    'cli solo --timeout -1': '"-1"',
    'cli solo --seed --auto': '--seed needs a value',
    'cli solo extra': '"extra"',
    'mini 4444 localhost': 'swapped',
    'referee --grace soon': '"soon"',
  };
  for (const [commandLine, words] of Object.entries(mistakes)) {
    const { code, stderr } = await launch(commandLine).ended();
    assert.is(code, 2, commandLine);
    assert.match(stderr, words);
  }
});

test('each program has --help and --version', async () => {
  const { version } = JSON.parse(readFileSync('package.json'));
  for (const name of ['cli', 'mini', 'referee']) {
    assert.match((await launch(`${name} --help`).ended()).stdout, /^Usage:/);
    assert.is((await launch(`${name} --version`).ended()).stdout, `${version}\n`);
  }
});

test('every --help fits 80 columns', async () => {
  const programs = ['battleship', 'broadcast', 'mini', 'referee'];
  const commands = readdirSync('commands')
    .flatMap((file) => /^(\w+)\.ts$/.exec(file)?.[1] ?? [])
    .filter((name) => !programs.includes(name));
  for (const name of ['cli', 'mini', 'referee', ...commands.map((one) => `cli ${one}`)]) {
    const { stdout } = await launch(`${name} --help`).ended();
    assert.match(stdout, /battleship/, name);
    assert.not.match(stdout, /^.{81}/m, name);
  }
});

test('signals exit 130 and 143', async () => {
  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ]) {
    const host = await launchHost('--plain');
    host.child.kill(signal);
    assert.is((await host.ended()).code, code);
  }
});

test('a signal ends a program whose output nobody reads', async () => {
  const { child, says } = launch('cli solo --auto --level easy --games 10000');
  await says(/Game 1/);
  child.stdout.pause();
  await until(
    () => child.stdout.readableLength >= child.stdout.readableHighWaterMark,
    () => 'a backlog',
  );
  child.kill('SIGTERM');
  assert.equal(await once(child, 'exit'), [143, null]);
  child.stdout.destroy();
});

test('a trace replays the shots of its game, and one cut short as far as it goes', async () => {
  const file = scratchFile('classic.jsonl');
  const game = await launch(`cli solo ${AUTO} --trace ${file}`).ended();
  const shotsOf = ({ stdout }) => stdout.match(/^.* fired at .*|^You (won|lost)/gm);
  assert.equal(shotsOf(await launch(`cli replay ${file}`).ended()), shotsOf(game));

  const lines = readFileSync(file, 'utf8').split('\n');
  const { version, direction, state, bytes } = JSON.parse(lines[1]);
  assert.equal([version, direction, state], [1, 'in', 'Playing.MyTurn.AwaitingAnswer']);
  assert.match(bytes, /^(MISS|HIT):/);
  writeFileSync(file, `${lines.slice(0, 10).join('\n')}\n${lines[10].slice(0, 50)}`);
  const cut = await launch(`cli replay ${file}`).ended();
  assert.equal([cut.code, shotsOf(cut)], [0, shotsOf(game).slice(0, shotsOf(cut).length)]);
  assert.match(cut.stderr, 'Line 11');
});

test.run();
