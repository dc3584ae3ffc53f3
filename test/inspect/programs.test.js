import { connect } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createMachine } from 'xstate';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { chartOf, statesOf } from '../../dist/inspect/chart.js';
import { EARLIER_NAMES } from '../../dist/machines/compat/names.js';
import { launch, until } from '../support/programs.js';
import {
  cleanUp,
  dial,
  follow,
  launchInspected,
  launchInspectedReferee,
  request,
} from './programs.js';

test.after.each(cleanUp);

test('each program prints a link that fits the screen, and streams its machines', async () => {
  const cases = [
    ['cli solo', ['app', 'app/input', 'app/peer', 'app/peer/link', 'app/computer/rival']],
    ['mini solo', ['app', 'app/client', 'app/client/seat', 'app/computer', 'lobby', 'match-1']],
    ['cli play --serve 0 --host 127.0.0.1', ['app/client', 'lobby', 'match-1']],
    ['referee 0 --host 127.0.0.1', ['lobby']],
  ];
  for (const [commandLine, names] of cases) {
    const run = await launchInspected(commandLine);
    assert.match(run.stderr, /^Inspector: http:\/\/127\.0\.0\.1:\d+\/\w+\/\n$/);
    assert.ok(run.stderr.length < 80);
    const stream = await follow(`${run.url}stream`);
    await until(() => names.every((name) => stream.entries().some((one) => one.name === name)));
    run.child.kill('SIGTERM');
    await stream.closed;
    assert.match(stream.text, /event: end/);
  }
});

test("a referee's two streams hold neither ship nor token, and it exits by itself", async () => {
  const referee = await launchInspectedReferee();
  const streams = await Promise.all(
    ['stream', 'stately'].map((path) => follow(referee.url + path)),
  );
  const players = [];
  for (const ship of ['A1:A2:A3', 'D2:D3:D4']) {
    const player = dial(referee.port);
    player.say(`JOIN\nPLACE:${ship}`);
    [, player.token] = await player.hears(/SEAT:\d:\d-(\w+)/);
    players.push(player);
  }
  for (const [index, cell] of ['B1', 'A1', 'B2', 'A2', 'B3', 'A3'].entries()) {
    const player = players[index % 2];
    await until(() => player.heard.match(/TURN/g)?.length > index);
    player.say(`FIRE:${cell}`);
  }
  await players[1].hears(/REVEAL/);
  assert.is((await referee.ended()).code, 0);
  for (const stream of streams) {
    await stream.closed;
    assert.match(stream.text, '"cell":"A3"');
    assert.not.match(stream.text, /\bD[234]\b/);
    for (const { token } of players) assert.not.match(stream.text, token);
  }
});

test('a browser that reads nothing, or says nothing, does not keep the game from ending', async () => {
  const run = await launchInspected('cli solo --auto --place --level easy --games 3');
  (await request(`${run.url}stream`)).pause();
  const silent = connect(Number(new URL(run.url).port), '127.0.0.1').on('error', () => undefined);
  run.type('done\ndone\ndone');
  assert.is((await run.ended()).code, 0);
  silent.destroy();
});

test('without --inspect, none of the inspector is loaded', async () => {
  const loadedBy = async (commandLine) => {
    const run = launch(commandLine, undefined, { NODE_DEBUG: 'esm' });
    await until(() => run.stdout);
    run.child.kill('SIGTERM');
    await run.ended();
    return run.stderr;
  };
  const inspector = /dist\/inspect\/|statelyai|node:http/;
  assert.not.match(await loadedBy('cli solo'), inspector);
  assert.not.match(await loadedBy('mini solo'), inspector);
  assert.not.match(await loadedBy('referee 0 --host 127.0.0.1'), inspector);
  const inspected = await loadedBy('cli solo --inspect');
  assert.match(inspected, inspector);
  assert.not.match(inspected, /statelyai/);
});

const machines = (...args) => launch(['cli machines', ...args].join(' ')).ended();

test('`machines` lists them all, and names them for a wrong name', async () => {
  const names = MACHINES.map(({ id }) => id);
  assert.equal((await machines()).stdout.match(/^\w+/gm), [...names, ...EARLIER_NAMES.keys()]);
  const wrong = await machines('nope');
  assert.is(wrong.code, 2);
  assert.match(wrong.stderr, `one of ${names.join(', ')}, not "nope"`);
  assert.is((await machines('classic', 'link')).code, 2);
  assert.match((await machines('--help')).stdout, 'Usage:');
});

test('`machines <name>` prints JSON from which XState builds the same chart', async () => {
  for (const machine of MACHINES) {
    const rebuilt = createMachine(JSON.parse((await machines(machine.id)).stdout));
    assert.equal(statesOf(chartOf(rebuilt)), statesOf(chartOf(machine)), machine.id);
  }
});

test.run();
