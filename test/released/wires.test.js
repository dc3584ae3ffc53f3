import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  BROADCAST,
  freeUdpPort,
  launch,
  launchReferee,
  resultsOf,
  stopPrograms,
  until,
} from '../support/programs.js';
import { REFEREE_LINE, SINKING } from './support.js';

const cleanUps = [];
test.after.each(() => {
  stopPrograms();
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
});

/** One end of a connection. Every byte that comes must be named, in order, by `hears` or `ends`. */
function peer(socket, tidy = (bytes) => bytes) {
  let expected = '';
  const end = { bytes: '', drop: () => socket.destroy(), say: (bytes) => socket.write(bytes) };
  cleanUps.push(end.drop);
  socket
    .setEncoding('latin1')
    .on('error', () => undefined)
    .on('data', (bytes) => (end.bytes += bytes));
  const heard = () => tidy(end.bytes);
  const describe = () => `${JSON.stringify(expected)} in ${JSON.stringify(heard())}`;
  end.hears = async (bytes) => {
    expected += bytes;
    await until(
      () => socket.closed || heard() === expected || !expected.startsWith(heard()),
      describe,
    );
    assert.is(heard().slice(0, expected.length), expected);
  };
  end.ends = async (bytes = '') => {
    expected += bytes;
    await until(() => socket.closed, describe);
    assert.is(heard(), expected);
  };
  return end;
}

/** Listens on loopback, on the first of `ports` that is free. */
async function serve(ports = [0]) {
  const callers = [];
  const server = createServer((socket) => callers.push(peer(socket)));
  cleanUps.push(() => server.close());
  for (const port of ports)
    if (await once(server.listen(port, '127.0.0.1'), 'listening').catch(() => false)) break;
  return { port: server.address().port, callers, next: () => until(() => callers.shift()) };
}

async function shareUdpPort() {
  const port = await freeUdpPort();
  const udp = createSocket({ type: 'udp4', reuseAddr: true }).bind(port);
  cleanUps.push(() => udp.close());
  await once(udp, 'listening');
  udp.setBroadcast(true);
  return { udp, port };
}

const typed = (...lines) => `${lines.flat().join('\n')}\n`;
const lineOf = (message) => `${Object.values(message).join(':')}\n`;
const PLACING = ['carrier A1', 'battleship B1', 'cruiser C1', 'submarine D1', 'patrol E1']
  .map((ship) => `${ship} across`)
  .concat('done');
const TARGETS = SINKING.map(({ cell }) => cell);

test('classic: the client announces itself, and wins as Player 1', async () => {
  const { udp, port } = await shareUdpPort();
  const datagrams = [];
  udp.on('message', (bytes) => datagrams.push(bytes.toString('latin1')));
  const client = launch(`cli ${BROADCAST} ${port} --listen 0.2 --place`, typed(PLACING, TARGETS));
  await until(() => datagrams.length > 0);
  assert.match(datagrams[0], /^NEW PLAYER:(5\d{3}|6000)$/);

  const opponent = peer(connect(datagrams[0].slice(-4), '127.0.0.1'));
  await opponent.hears('FIRE:A1\n');
  for (const [turn, next] of TARGETS.slice(1).entries()) {
    opponent.say(`${lineOf(SINKING[turn])}FIRE:J10\n`);
    await opponent.hears(`MISS:J10\nFIRE:${next}\n`);
  }
  opponent.say('GAME OVER:E2:Patrol Boat\n');
  await opponent.ends();
  assert.equal(await resultsOf([client]), ['won']);
  assert.equal([...new Set(datagrams)], [datagrams[0]]);
});

test('classic: the client answers an announcement, and loses as Player 2', async () => {
  const { udp, port } = await shareUdpPort();
  const host = await serve(Array.from({ length: 1001 }, (_, index) => 6000 - index));
  const client = launch(`cli ${BROADCAST} ${port} --place`, typed(PLACING, TARGETS));
  const opponent = await until(
    () => host.callers[0] ?? udp.send(`NEW PLAYER:${host.port}`, port, BROADCAST),
  );
  for (const answer of SINKING.slice(0, -1)) {
    opponent.say(`FIRE:${answer.cell}\n`);
    await opponent.hears(`${lineOf(answer)}FIRE:${answer.cell}\n`);
    opponent.say(`MISS:${answer.cell}\n`);
  }
  opponent.say('FIRE:E2\n');
  await opponent.ends('GAME OVER:E2:Patrol Boat\n');
  assert.equal(await resultsOf([client]), ['lost']);
});

test('classic: an answer that takes over --timeout ends the game, and nothing more is sent', async () => {
  const host = await serve();
  const client = launch(
    `cli join 127.0.0.1 ${host.port} --timeout 0.2 --place`,
    typed(PLACING, 'j10'),
  );
  const opponent = await host.next();
  opponent.say('FIRE:A1\n');
  await opponent.ends('HIT:A1\nFIRE:J10\n');
  assert.is((await client.ended()).code, 1);
  assert.match(client.stderr, 'within 0.2 s');
});

test('mini: the client joins, places, fires and resumes', async () => {
  const server = await serve();
  const client = launch(
    `mini 127.0.0.1 ${server.port} --room attic`,
    typed('a1 b2 c3', 'd1', 'd2', 'd3'),
  );
  const first = await server.next();
  await first.hears('JOIN:attic\n');
  first.say('SEAT:1:1-abc\nWEATHER:fine\n');
  await first.hears('PLACE:A1:B2:C3\n');
  first.say('TURN:1\n');
  await first.hears('FIRE:D1\n');
  first.drop();
  await first.ends();

  const second = await server.next();
  await second.hears('RESUME:1-abc\n');
  second.say('SEAT:1:1-abc\nPLACED:A1:B2:C3\nHIT:1:D1\nTURN:2\nMISS:2:A4\nTURN:1\n');
  await second.hears('FIRE:D2\n');
  second.say('HIT:1:D2\nTURN:2\nHIT:2:A1\nTURN:1\n');
  await second.hears('FIRE:D3\n');
  second.say('HIT:1:D3\nGAME OVER:1:SUNK\nREVEAL:D1:D2:D3\n');
  await second.ends();
  assert.equal(await resultsOf([client]), ['won']);
});

test('mini: with no room, the first line is a bare JOIN, and a refusal exits with 1', async () => {
  const server = await serve();
  const client = launch(`mini 127.0.0.1 ${server.port} --auto`);
  const referee = await server.next();
  await referee.hears('JOIN\n');
  referee.say('ERROR:FULL:The referee is full.\n');
  await referee.ends();
  assert.is((await client.ended()).code, 1);
});

/** A player of the real referee. Its token reads as `*`. */
function call(referee, bytes) {
  const player = peer(connect(referee.port, '127.0.0.1'), (heard) =>
    (heard.match(/[^\n]*\n/g) ?? [])
      .filter((line) => REFEREE_LINE.test(line))
      .join('')
      .replace(/^(SEAT:\d):[\da-z-]+\n/gm, '$1:*\n'),
  );
  player.say(bytes);
  return player;
}

test('mini: the referee runs a game with refusals and a resume, then halts', async () => {
  const referee = await launchReferee();
  const one = call(referee, 'JOIN\n');
  await one.hears('SEAT:1:*\n');
  const two = call(referee, 'JOIN\n');
  await two.hears('SEAT:2:*\n');
  await call(referee, 'JOIN\n').ends('ERROR:FULL:The referee is full.\n');

  for (const [player, line, answer, toOther = ''] of [
    [one, 'HELLO', 'ERROR:UNKNOWN:Say PLACE:<cell>:<cell>:<cell> or FIRE:<cell>.\n'],
    [one, 'FIRE:A1', 'ERROR:NOT_STARTED:The game starts when both ships are placed.\n'],
    [
      one,
      'PLACE:A1:A2:A4',
      'ERROR:BAD_SHIP:A ship is three neighbouring cells of a row, column or diagonal.\n',
    ],
    [one, 'PLACE:A1:B2:C3\nPLACE:A1:A2:A3', 'ERROR:ALREADY_PLACED:Your ship is already placed.\n'],
    [two, 'place:d3:d1:d2\r', 'TURN:1\n', 'TURN:1\n'],
    [two, 'FIRE:A1', 'ERROR:NOT_YOUR_TURN:It is not your turn.\n'],
    [one, 'FIRE:boat', 'ERROR:BAD_CELL:A cell is a letter and a number.\n'],
    [one, 'FIRE:E1', 'ERROR:OFF_GRID:Rows are A to D, columns 1 to 4.\n'],
    [one, 'FIRE:D1', 'HIT:1:D1\nTURN:2\n', 'HIT:1:D1\nTURN:2\n'],
    [two, 'FIRE:A4', 'MISS:2:A4\nTURN:1\n', 'MISS:2:A4\nTURN:1\n'],
    [one, 'FIRE:D1', 'ERROR:REPEATED:You already fired at that cell.\n'],
  ]) {
    player.say(`${line}\n`);
    await player.hears(answer);
    await (player === one ? two : one).hears(toOther);
  }

  two.drop();
  await one.hears('AWAY:2\n');
  const resume = `RESUME:${/^SEAT:2:(.*)/m.exec(two.bytes)[1]}\n`;
  const recap = 'SEAT:2:*\nPLACED:D3:D1:D2\nHIT:1:D1\nMISS:2:A4\nTURN:1\n';
  const replaced = call(referee, resume);
  await replaced.hears(recap);
  await one.hears('BACK:2\n');
  const back = call(referee, resume);
  await back.hears(recap);
  await replaced.ends('ERROR:REPLACED:Another connection has resumed this seat.\n');

  for (const [player, cell, told] of [
    [one, 'D2', 'HIT:1:D2\nTURN:2\n'],
    [back, 'A1', 'HIT:2:A1\nTURN:1\n'],
    [one, 'D3', 'HIT:1:D3\nGAME OVER:1:SUNK\n'],
  ]) {
    player.say(`FIRE:${cell}\n`);
    await Promise.all([one.hears(told), back.hears(told)]);
  }
  await Promise.all([one.ends('REVEAL:D3:D1:D2\n'), back.ends('REVEAL:A1:B2:C3\n')]);
  assert.is((await referee.ended()).code, 0);
});

test('mini: the referee turns strangers away, forfeits after --grace and says goodbye', async () => {
  const referee = await launchReferee('--forever --grace 0.1');
  for (const [line, error] of [
    ['FIRE:A1', 'JOIN_FIRST:The first line must be JOIN or RESUME.'],
    [`JOIN:${'x'.repeat(33)}`, 'BAD_ROOM:A room name is at most 32 printable ASCII characters.'],
    ['RESUME:1-abc', 'BAD_TOKEN:No seat has that token. The game may be over.'],
    ['x'.repeat(1025), 'TOO_LONG:A line is at most 1024 bytes.'],
  ])
    await call(referee, `${line}\n`).ends(`ERROR:${error}\n`);

  const players = [];
  for (const [room, seat] of [
    ['attic', 1],
    ['cellar', 1],
    ['ATTIC', 2],
  ]) {
    players.push(call(referee, `JOIN:${room}\n`));
    await players.at(-1).hears(`SEAT:${seat}:*\n`);
  }
  players[0].drop();
  await players[2].ends('AWAY:1\nGAME OVER:2:FORFEIT\n');
  referee.child.kill('SIGTERM');
  await players[1].ends('ERROR:SHUTDOWN:The referee is shutting down.\n');
});

test.run();
