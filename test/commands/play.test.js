// `play`, `watch` and a refereed `solo`, between real processes on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  readFileSync,
  renameSync,
  readdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
  until,
} from '../support/programs.js';

test.after.each(stopPrograms);

let homes = 0;
function newHome() {
  const env = { XDG_STATE_HOME: scratchFile(`state-${++homes}`) };
  const folder = join(env.XDG_STATE_HOME, 'battleship', 'seats');
  return { env, seats: () => readdirSync(folder).map((name) => join(folder, name)) };
}

const gridOf = ({ stdout }) => stdout.match(/^Your fleet:\n(.*\n){11}/gm).at(-1);

test('two clients play salvo while a third watches, and all see both fleets', async () => {
  const referee = await launchReferee('--rules salvo');
  assert.match(
    (await referee.says(/Players type.*/))[0],
    `battleship play 127.0.0.1 ${referee.port}`,
  );
  const spectator = launch(`cli watch localhost ${referee.port}`);
  await spectator.says(/Watching a salvo game/);
  const players = ['Red', 'Blue'].map((name) =>
    launch(`cli play localhost:${referee.port} --auto --name ${name}`),
  );
  assert.equal(await resultsOf(players), ['won', 'lost']);
  const { code, stdout } = await spectator.ended();
  const shots = (text) => text.match(/fired at .*/g);
  assert.equal([code, shots(stdout)], [0, shots(players[0].stdout)]);
  assert.match(stdout, /Player 1's grid:[^]*#[^]*\nPlayer [12] \((Red|Blue)\) won\.\n$/);
  assert.match(players[0].stdout, 'Your opponent is Blue.');
  assert.is((await referee.ended()).code, 0);
});

test('--serve seats its own player, and --games takes up the rematch in the other seat', async () => {
  const host = launch('cli play --serve 0 --host 127.0.0.1 --rules mini --auto --games 2');
  const [, address] = await host.says(/The other player types: battleship play (.*)/);
  const guest = await launch(`cli play ${address} --auto --games 2`).ended();
  assert.equal(guest.stdout.match(/You are Player \d|Score: you/g), [
    'You are Player 2',
    'Score: you',
    'You are Player 1',
    'Score: you',
  ]);
  assert.equal([guest.code, (await host.ended()).code], [0, 0]);
});

const SERVE = 'cli play --serve 0 --host 127.0.0.1 --rules mini';

function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

test('a game outlives the host of --serve, who is told for whom the referee stays and how to stop it', async () => {
  const { env } = newHome();
  const host = launch(SERVE, undefined, env);
  const [, port] = await host.says(/types: battleship play 127.0.0.1 (\d+)/);
  const others = [1, 2].map(() => launch(`cli play 127.0.0.1 ${port} --room den`));
  await Promise.all(others.map((one) => one.says(/Your turn|Opponent's turn/)));
  host.child.kill('SIGINT');
  const { code, stderr } = await host.ended();
  const [, pid] = /stays open, for 1 game in progress\.\n.*kill (\d+)\n$/.exec(stderr);
  others[0].type('resign');
  assert.equal([code, await resultsOf(others)], [130, ['won', 'lost']]);
  assert.equal(readdirSync(join(env.XDG_STATE_HOME, 'battleship', 'lounges')), [`${pid}.json`]);
  // It would also go by itself in 5 s, which the caretaker's own test shows.
  process.kill(Number(pid));
  await until(async () => !(await isListening(port)));
});

test('a host that is killed comes back to its referee and its game, and leaves the port free', async () => {
  const { env, seats } = newHome();
  const host = launch(SERVE, undefined, env);
  const [, port] = await host.says(/types: battleship play 127.0.0.1 (\d+)/);
  const guest = launch(`cli play 127.0.0.1 ${port}`);
  host.type('B2');
  await guest.says(/Your turn/);
  host.child.kill('SIGKILL');
  await host.ended();
  const back = launch(SERVE, undefined, env);
  await back.says(/your seat back[^]*fired at B2/);
  guest.type('resign');
  assert.equal(await resultsOf([back, guest]), ['won', 'lost']);
  assert.equal([back.stderr, await isListening(port), seats()], ['', false, []]);
});

test('two people in pipes meet in a lounge, and a busy port is named', async () => {
  const ann = launch(
    'cli lounge --serve 0 --host 127.0.0.1 --name Ann --auto --rules mini --move-time 60',
  );
  const [, port] = await ann.says(/Friends type: battleship lounge 127.0.0.1 (\d+)/);
  const bob = launch(`cli lounge 127.0.0.1 ${port} --auto`, undefined, { USER: 'bob' });
  const busy = await launch(`cli lounge --serve ${port} --host 127.0.0.1`).ended();
  assert.equal([busy.code, /already in use/.test(busy.stderr)], [1, true]);
  await ann.says(/bob has come in/);
  ann.type('challenge bob');
  await bob.says(/Ann challenges you \(mini, 60 s a move\)/);
  bob.child.stdin.end('accept\nstandings\n');
  assert.match(
    (await bob.ended()).stdout,
    /Standings:\n {2}\w+: 1 won, 0 lost\n {2}\w+: 0 won, 1 lost\n$/,
  );
  ann.type('quit');
  assert.equal(await resultsOf([ann, bob]), ['won', 'lost']);
  assert.not.ok(await isListening(port));
});

test('a killed client gets its own seat back by the same command, and Ctrl-C resigns', async () => {
  const { env, seats } = newHome();
  const referee = await launchReferee('--rules classic');
  const run = () => launch(`cli play 127.0.0.1 ${referee.port}`, undefined, env);
  const one = run();
  await one.says(/Waiting/);
  const two = run();
  await two.says(/You are Player 2/);
  one.type('B2');
  await two.says(/Your turn/);
  assert.equal(
    seats().map((path) => statSync(path).mode & 0o777),
    [0o600, 0o600],
  );
  two.child.kill('SIGKILL');
  await Promise.all([two.ended(), one.says(/connection dropped/)]);
  const other = await launch(`cli play 127.0.0.1 ${referee.port} --name Other`, '', env).ended();
  assert.match(other.stderr, 'The referee is full');

  const back = run();
  await back.says(/You are Player 2[^]*your seat back[^]*fired at B2[^]*Your turn/);
  assert.is(gridOf(back), gridOf(two));
  back.type('say back \x1b[2Jagain');
  await one.says(/^Player 2 says: back \[2Jagain$/m);
  back.child.kill('SIGINT');
  assert.equal([(await back.ended()).code, (await one.ended()).code, seats()], [130, 0, []]);
  assert.match(one.stdout, 'You won by forfeit. Your opponent resigned.');
});

test('a kept seat of version 1 is tried, and a damaged one is passed over', async () => {
  const { env, seats } = newHome();
  const referee = await launchReferee('--forever');
  const logged = [];
  for (const replace of [
    (path) => copyFileSync('test/samples/seat-v1.json', path),
    (path) => writeFileSync(path, '{"version":1,"tok'),
  ]) {
    const run = () => launch(`mini 127.0.0.1 ${referee.port}`, undefined, env);
    const first = run();
    await first.says(/You are player/);
    first.child.kill('SIGKILL');
    await first.ended();
    seats().forEach(replace);
    const second = run();
    await second.says(/You are player/);
    second.child.kill('SIGINT');
    logged.push((await second.ended()).stdout.includes('seated anew'));
  }
  assert.equal(logged, [true, false]);
});

test('a seat is resumed though its process id now belongs to another program', async () => {
  const { env, seats } = newHome();
  const referee = await launchReferee('--forever');
  const run = () => launch(`mini 127.0.0.1 ${referee.port}`, undefined, env);
  const [rival, notNode] = [run(), spawn('cat')];
  await rival.says(/You are player 1/);
  let client = run();
  await client.says(/You are player 2/);
  for (const pid of [notNode.pid, referee.child.pid]) {
    client.child.kill('SIGKILL');
    await client.ended();
    const path = seats().find((one) => one.endsWith(`.${client.child.pid}.json`));
    const seat = JSON.parse(readFileSync(path));
    // The first is as an earlier release wrote it.
    if (pid === notNode.pid) writeFileSync(path, JSON.stringify({ ...seat, start: undefined }));
    renameSync(path, path.replace(/\d+\.json$/, `${pid}.json`));
    client = run();
    await client.says(/your seat back/).finally(() => notNode.kill());
  }
});

test('a state folder that cannot be used costs one warning, and not the game', async () => {
  const file = scratchFile('not-a-folder');
  writeFileSync(file, '');
  const referee = await launchReferee();
  const players = [1, 2].map(() =>
    launch(`mini 127.0.0.1 ${referee.port} --auto`, '', { XDG_STATE_HOME: file }),
  );
  assert.equal(await resultsOf(players), ['won', 'lost']);
  assert.match(
    players[0].stderr,
    /^Warning: the seat could not be kept in .*: a part of its path is not a folder\.\n$/,
  );
});

test('the mini client names the command for other rules, which then gets the seat', async () => {
  const referee = await launchReferee('--rules classic');
  const first = launch(`cli play 127.0.0.1 ${referee.port} --auto`);
  await first.says(/Waiting/);
  const { code, stderr } = await launch(`mini 127.0.0.1 ${referee.port}`).ended();
  const [, command] = /Use: battleship (.*)/.exec(stderr);
  assert.equal(
    [code, await resultsOf([first, launch(`cli ${command} --auto`)])],
    [1, ['won', 'lost']],
  );
});

test('solo plays salvo from typed lines, and mini at every level', async () => {
  const salvo = await launch(
    'cli solo --rules SALVO --seed 1',
    'a1 a2\nundo\nb1 c1 d1 e1\nlast\nresign\n',
  ).ended();
  assert.match(
    salvo.stdout,
    /Named so far: A1 A2. Name 3 more.\nNamed so far: A1. Name 4 more.\nYou fired at A1/,
  );
  assert.match(salvo.stdout, /You lost by forfeit. You resigned.\n$/);
  for (const level of ['easy', 'normal', 'hard'])
    assert.match(
      (await resultsOf([launch(`cli solo --rules mini --auto --level ${level}`)]))[0],
      /^(won|lost)$/,
    );
});

test('a wrong option names its cause', async () => {
  const cases = {
    'referee --rules chess': '--rules must be one of mini, classic, salvo',
    'referee --move-time 0': '--move-time must be a number of seconds above 0',
    'cli play localhost --rules salvo': 'needs --serve',
    [`cli play localhost --name ${'x'.repeat(25)}`]: 'at most 24 characters',
    'cli host --rules salvo': 'use play --serve',
    'cli watch localhost 1 2': 'Unexpected argument',
    'cli lounge localhost --grace 5': '--grace is for a lounge that you open',
    'cli lounge localhost --games 2': 'Unknown option',
  };
  for (const [commandLine, cause] of Object.entries(cases)) {
    const { code, stderr } = await launch(commandLine).ended();
    assert.equal([code, stderr.includes(cause)], [2, true], stderr);
  }
});

test.run();
