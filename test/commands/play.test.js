// `play`, `watch` and a refereed `solo`, between real processes on loopback.
import { spawn } from 'node:child_process';
import {
  copyFileSync,
  readFileSync,
  renameSync,
  readdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  launch,
  launchReferee,
  resultsOf,
  scratchFile,
  stopPrograms,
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
    logged.push((await second.ended()).stdout.includes('gave up your old seat'));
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
