// The whole application on terminals that are only streams.
import { PassThrough } from 'node:stream';
import { setTimeout as sleep, setImmediate as nextTurn } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, createMachine } from 'xstate';
import { allCells } from '../../dist/game/cell.js';
import { newGame, viewOf } from '../../dist/game/game.js';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { programService } from '../../dist/io/app/program.js';
import { runApp } from '../../dist/io/app/run.js';
import { appOn } from '../../dist/io/app/services.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
import { patientClock } from '../../dist/io/clock.js';
import { nodeNetwork } from '../../dist/io/network/node.js';
import { startReferee } from '../../dist/io/network/referee.js';
import { planOn, soloPlan } from '../../dist/machines/app/plan.js';
import { extend } from '../../dist/machines/compat/extend.js';
import { spy } from '../support/machines.js';
import { isAlive } from '../support/programs.js';

const WINDOW = { columns: 100, rows: 30 };
const PATIENCE_MS = 20_000;

async function until(isSo, describe = () => String(isSo)) {
  for (const deadline = Date.now() + PATIENCE_MS; !isSo(); await sleep(5))
    assert.ok(Date.now() < deadline, describe());
}

/** Runs the application for one player, in line mode unless `hasScreen`. */
function player(plan, hasScreen = false, store = EMPTY_STORE) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const display = new xterm.Terminal({
    cols: WINDOW.columns,
    rows: WINDOW.rows,
    allowProposedApi: true,
  });
  const seen = { bytes: '', warnings: [], rawModes: [], listeners: new Set() };
  output.setEncoding('utf8').on('data', (text) => ((seen.bytes += text), display.write(text)));
  const terminal = {
    ...{ input, output, hasScreen, isTyped: true, isInteractive: true },
    ...{ hasColour: false, hasUtf8: false, hasMouse: false, hasBell: false },
    size: () => WINDOW,
    refreshSize: () => undefined,
    setRawMode: (isRaw) => seen.rawModes.push(isRaw),
    listen: (listener) => (seen.listeners.add(listener), () => seen.listeners.delete(listener)),
    warn: (text) => seen.warnings.push(text),
  };
  const surroundings = {
    terminal,
    network: nodeNetwork(),
    store,
    clock: patientClock,
  };
  const rows = () =>
    Array.from({ length: WINDOW.rows }, (_, row) =>
      display.buffer.active.getLine(row).translateToString(true),
    );
  const text = () => (hasScreen ? rows().join('\n') : seen.bytes);
  return {
    seen,
    input,
    text,
    outcome: runApp(surroundings, { start: { at: 'game', plan } }),
    type: (keys) => input.write(keys),
    shows: (pattern) =>
      until(
        () => pattern.test(text()),
        () => `no ${pattern} in:\n${text()}`,
      ),
  };
}

const peerPlan = (by, port) =>
  planOn({ kind: 'classic', meeting: { by, host: '127.0.0.1', port } });

test('two applications in one process play each other, and one ends while the other goes on', async () => {
  const host = player(peerPlan('host', 0), true);
  await host.shows(/TCP port \d+/);
  const guest = player(peerPlan('join', Number(/TCP port (\d+)/.exec(host.text())[1])));
  const cells = allCells(CLASSIC.size);
  guest.type(`quiet\n${cells.join('\n')}\n`);
  const isOver = () => /You (won|lost)/.test(host.text());
  for (const [index, cell] of cells.entries()) {
    const answered =
      index === 0 ? /Your turn/ : new RegExp(`Their shot ${cells[index - 1]}:[^]*Your turn`);
    await until(() => isOver() || answered.test(host.text()), host.text);
    if (isOver()) break;
    host.type(`${cell}\r`);
  }
  await Promise.all([host, guest].map(({ shows }) => shows(/You (won|lost)/)));
  assert.equal([host, guest].map(({ text }) => /You (won|lost)/.exec(text())[1]).sort(), [
    'lost',
    'won',
  ]);

  // Each is drawn for its own terminal.
  assert.ok(
    host
      .text()
      .split('\n')
      .some((row) => row.length > 80),
  );
  assert.equal([...new Set(host.seen.bytes.match(/\x1b\[[\d;]*m/g))].sort(), [
    '\x1b[0m',
    '\x1b[7m',
  ]);
  assert.not.match(host.seen.bytes, /\P{ASCII}/u);
  assert.not.match(guest.seen.bytes, '\x1b');

  for (const listener of guest.seen.listeners) listener.stop('SIGHUP');
  assert.equal([(await guest.outcome).signal, guest.seen.listeners.size], ['SIGHUP', 0]);
  host.type('m');
  await host.shows(/Play the computer/);
  host.type('q');
  const { failure, signal } = await host.outcome;
  assert.equal([failure, signal], [null, undefined]);
  assert.equal([host.seen.rawModes, guest.seen.rawModes], [[true, false], []]);
});

test('a connection to a referee that the application holds outlives its games, beside a solo', async () => {
  const network = nodeNetwork();
  const settings = {
    at: { host: '127.0.0.1', port: 0 },
    rules: MINI,
    forever: true,
    graceMs: 1000,
    advertises: false,
  };
  let at;
  const referee = startReferee(
    settings,
    { network, clock: patientClock },
    ({ kind, host, port }) => {
      if (kind === 'listening') at = { host, port };
    },
  );
  await until(() => at);
  const outside = { network, store: EMPTY_STORE, clock: patientClock };
  const waiting = { id: 'held', src: 'client', input: { referee: at, room: '' } };
  const machine = extend(appOn(outside, spy().logic), { id: 'app', invoke: waiting }, {});
  const solo = soloPlan(MINI, { level: 'easy' });
  const plan = { ...solo, autopilot: { level: 'hard' }, games: 2 };
  const input = { start: { at: 'game', plan }, entropy: 1, isInteractive: true, hasScreen: true };
  const app = createActor(machine, { input }).start();
  const { held } = app.getSnapshot().children;
  await until(() => held.getSnapshot().context.token);
  const { token } = held.getSnapshot().context;

  await until(() => app.getSnapshot().matches('Session.Result'));
  assert.is(app.getSnapshot().context.results.length, 2);
  const { value, context } = held.getSnapshot();
  assert.equal([value, context.token, context.notice], [{ Online: 'Placing' }, token, null]);
  app.stop();
  referee.send({ type: 'halt' });
});

test('a fault in one application rejects its own run, restores its terminal and closes its sockets', async () => {
  const keep = () => assert.unreachable('oops');
  const host = player(peerPlan('host', 0), true, { ...EMPTY_STORE, keep });
  await host.shows(/TCP port \d+/);
  const guest = player(peerPlan('join', Number(/TCP port (\d+)/.exec(host.text())[1])));
  await host.shows(/Your turn/);
  host.type('a1\r');
  assert.match((await host.outcome.catch((error) => error)).message, 'oops');
  assert.equal([host.seen.rawModes, host.seen.listeners.size], [[true, false], 0]);
  assert.is((await guest.outcome).failure.code, 'HUNG_UP');
  assert.is(guest.input.listenerCount('data'), 0);
});

for (const rules of [CLASSIC, SALVO]) {
  test(`in ${rules.name}, a bot that is still thinking is stopped when the player quits`, async () => {
    const bot = `"${process.execPath}" -e "console.error('pid', process.pid); setTimeout(() => {}, 60000)"`;
    const { seen, type, outcome } = player(soloPlan(rules, { level: 'easy', bot }));
    await until(() => /pid \d+/.test(seen.warnings.join()));
    const pid = Number(/pid (\d+)/.exec(seen.warnings.join())[1]);
    assert.ok(isAlive(pid));
    type('quit\n');
    assert.is((await outcome).failure, null);
    await until(() => !isAlive(pid));
  });
}

test('a person who quits while arranging in line mode is told goodbye', async () => {
  const { type, shows, text, outcome } = player({
    ...soloPlan(CLASSIC, { level: 'easy' }),
    placesByHand: true,
  });
  await shows(/Arrange your fleet/);
  type('quit\n');
  await outcome;
  assert.match(text(), /\nGoodbye\.\n$/);
});

test("a level's move is not made once it is no longer wanted", async () => {
  const request = { wants: 'shot', view: viewOf(newGame(CLASSIC), 1) };
  const orders = [];
  const parent = createMachine({
    invoke: {
      id: 'program',
      src: programService(EMPTY_STORE),
      input: { level: 'easy', seed: 1, side: 'rival' },
    },
    on: { shoot: { actions: ({ event }) => orders.push(event.text) } },
  });
  const { program } = createActor(parent).start().getSnapshot().children;
  for (const [requests, count] of [
    [[request, null], 0],
    [[request], 1],
  ]) {
    for (const one of requests) program.send({ type: 'request', request: one });
    await nextTurn();
    await nextTurn();
    assert.is(orders.length, count);
  }
});

test.run();
