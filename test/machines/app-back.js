// Going back is one step at a time. app.test.js runs these, and counts their transitions.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { lanWire, planOn } from '../../dist/machines/app/plan.js';
import { appFrame } from '../../dist/render/app.js';
import { plainText, SMALL_WINDOW } from '../../dist/render/frame.js';
import { startApp } from '../support/app.js';
import { ACCEPTED } from '../support/classic.js';
import { startEvening } from '../support/evening.js';
import { DOWN, keys, line } from '../support/machines.js';

const MENU = { at: 'menu' };

function placeIn({ shown }) {
  const { page, entries, selected } = shown().menu;
  return `${page}: ${entries[selected].name}`;
}

for (const [number, rules] of [CLASSIC, SALVO, MINI].entries()) {
  test(`from a new ${rules.name} fleet, Escape retraces each choice that led there`, async () => {
    const app = await startEvening().run(MENU);
    await app.send(...keys(`1${number + 1}3`));
    for (const place of ['levels: hard', `rules: ${rules.name}`, 'main: computer']) {
      await app.send('escape');
      assert.is(placeIn(app), place);
    }
  });

  test(`from the fleet for a ${rules.name} rematch, Escape leads to the whole result`, async () => {
    const app = await startEvening().run(MENU);
    await app.send(...keys(`1${number + 1}1`), 'enter', 'escape', DOWN, 'enter');
    while (app.state() === 'Session.Scoring') await nextTurn();
    const result = app.screen();
    await app.send(...keys('y'));
    assert.match(app.screen(), /Score: you 0, opponent 1\.[^]*Last fleet/);
    await app.send('escape');
    assert.is(app.screen(), result);
    await app.send(...keys('v'), 'escape', ...keys('y'));
    const { fleet } = app.shown().game.session.arrangement;
    await app.send('enter');
    const { mine, ending, isPlaying } = app.shown().game;
    assert.equal([mine.fleet, ending, isPlaying], [fleet, null, true]);
  });
}

test('from the search for a peer, Escape leads to the same fleet, and then to the menu', () => {
  const app = startApp(MENU);
  app.keyboard.send(...keys('psr'), 'space');
  const { fleet } = app.view().session.arrangement;
  app.keyboard.send('enter', 'escape');
  assert.equal([app.view().session.arrangement.fleet, app.view().phase], [fleet, undefined]);
  app.keyboard.send('enter');
  assert.equal([app.view().mine.fleet, app.view().phase], [fleet, 'listening']);
  app.keyboard.send('escape', 'escape');
  assert.equal([app.state(), app.game.udp.running], ['Menu', []]);
});

/** A game from the menu whose peer answers one shot, and hangs up. */
function brokenOff(input) {
  const app = startApp(MENU, input);
  app.keyboard.send(line('p'), line('done'));
  app.wait(2000);
  app.game.openPort();
  app.game.port.send(ACCEPTED);
  app.keyboard.send(line('a1'));
  app.game.receive('MISS:A1\n');
  app.game.socket.send('closed');
  return app;
}

test('when a peer hangs up, a game from the menu stays on the screen and can be reviewed', () => {
  const app = brokenOff();
  const screen = () => plainText(appFrame(app.shown(), SMALL_WINDOW).lines).join('\n');
  assert.match(screen(), /closed the connection[^]*may have[^]*resigned[^]*with no result/);
  assert.equal(app.view().session.offers, ['review', 'menu']);
  app.keyboard.send(...keys('v'));
  assert.is(app.state(), 'Session.Reviewing');
  app.keyboard.send('escape', ...keys('q'));
  assert.equal([app.state(), app.output()], ['Done', null]);
});

test('in line mode, the menu says why that game is over', () => {
  assert.match(brokenOff({ hasScreen: false }).shown().menu.notice, 'closed the connection');
});

test('the first page opens on the entry that the player comes back from', async () => {
  const app = await startEvening().run(MENU);
  for (const [key, name] of Object.entries({ 4: 'history', 5: 'help', s: 'settings' })) {
    await app.send(...keys(key), 'escape');
    assert.is(placeIn(app), `main: ${name}`);
  }
});

test('the reason why a choice failed goes once another page is opened', async () => {
  const app = await startEvening().run(MENU);
  await app.send(...keys('3'));
  assert.ok(app.shown().menu.notice);
  await app.send(...keys('s'), 'escape');
  assert.is(app.shown().menu.notice, undefined);
});

test('an Enter that was meant for the fleet of a solo rematch fires nothing at a person', async () => {
  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann', {}, { placesByHand: true }), await enter('Bob')];
  await ann.chat('/challenge bob');
  await ann.chat('/computer easy mini');
  await ann.send('enter');
  await ann.command('/resign');
  await ann.press('y');
  assert.is(ann.state(), 'Session.Arranging');
  await bob.send('enter');
  await ann.send('enter', 'enter');
  assert.match(ann.screen(), 'This is a new game, against a person.');
  assert.equal(ann.shown().game.moves, []);
});

test("from a fleet, Escape leads to the lounge's page of games if the game was chosen there", async () => {
  const ann = await startEvening().enter('Ann', {}, { placesByHand: true });
  await ann.click('computer');
  await ann.send('enter', 'escape');
  assert.is(ann.shown().lounge.screen.page, 'computer');
  await ann.send('escape');
  await ann.chat('/computer');
  await ann.send('escape');
  assert.is(ann.shown().lounge.screen.page, 'main');
});

test('whoever quits a lounge that saves nothing is not told that the game is kept', async () => {
  const ann = await startEvening().enter('Ann', { hasScreen: false, keepsGames: false });
  await ann.type('computer easy classic', 'A1', 'quit');
  assert.match(ann.said(), /You left the game\.$/);
});

test('a script that arranges its fleet gets the released lines', async () => {
  const plan = { ...planOn(lanWire()), placesByHand: true };
  const script = await startEvening().run(
    { at: 'game', plan },
    { hasScreen: false, isInteractive: false },
  );
  assert.match(script.said(), /^Your fleet:/);
  await script.type('show');
  assert.match(script.said(), /Or type shuffle, show or done\.$/);
});

test('in line mode, a person who leaves a game is told that it is kept', async () => {
  const app = await startEvening().run(MENU, { hasScreen: false, keepsGames: true });
  await app.type('1', 'classic', 'easy', 'done', 'A1', 'back');
  assert.match(app.said(), 'You left the game.\nIt is kept');
});

test('in line mode, `back` from a rematch asks again, and `no` leads to the menu', async () => {
  const app = await startEvening().run(MENU, { hasScreen: false });
  await app.type('1', 'mini', 'easy', 'done', 'resign', 'yes', 'resign');
  app.said();
  await app.type('back');
  assert.is(app.said(), 'Rematch? Type yes or no, or review or menu.');
  await app.type('no');
  assert.is(placeIn(app), 'main: computer');
});
