// `back`, `menu`, `resign`, `quit` and `help` on every screen of line mode. app.test.js runs these.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MINI } from '../../dist/game/rules.js';
import { soloPlan } from '../../dist/machines/app/plan.js';
import { seatedAt, startApp, startSeries } from '../support/app.js';
import { startEvening } from '../support/evening.js';
import { line } from '../support/machines.js';
import { REFEREE } from '../support/referee.js';

const MENU = { at: 'menu' };
const AT_TERMINAL = { hasScreen: false };
const NO_GAME = 'You have no game to resign.';
const HELP = /resign: .* quit: .*\nback: .*\nmenu: /;

/** For each screen: the lines that lead there from the menu, and the page to which `back` leads. */
const SCREENS = {
  'the first page': [[], 'main'],
  'the levels': [['1', 'mini'], 'rules'],
  'the history': [['history'], 'main'],
  'a new name': [['settings', 'name'], 'settings'],
  'arranging, peer to peer': [['1', 'classic', 'easy'], 'levels'],
  'arranging, at a referee': [['1', 'salvo', 'easy'], 'levels'],
  'waiting for a peer': [['7', 'done'], undefined],
  'a game': [['1', 'mini', 'easy', 'done'], 'main'],
  'the result': [['1', 'mini', 'easy', 'done', 'resign'], 'main'],
  'arranging for a rematch': [['1', 'mini', 'easy', 'done', 'resign', 'yes'], undefined],
  'after the review': [['1', 'mini', 'easy', 'done', 'resign', 'review'], 'main'],
};

for (const [screen, [path, pageBefore]] of Object.entries(SCREENS)) {
  test(`the words have their one meaning on ${screen}`, async () => {
    async function after(...words) {
      const app = await startEvening().run(MENU, AT_TERMINAL);
      await app.type(...path);
      app.said();
      await app.type(...words);
      return app;
    }
    assert.is((await after('back')).shown().menu?.page, pageBefore);
    assert.is((await after('menu')).shown().menu.page, 'main');
    const helped = await after('help');
    assert.match(helped.said(), HELP);
    await helped.type('quit');
    assert.is(helped.state(), 'Done');
    const resigned = await after('resign');
    assert.match(resigned.said(), screen === 'a game' ? 'Rematch?' : NO_GAME);
    await resigned.type('quit');
    assert.is(resigned.state(), 'Done');
  });
}

test('on the first page a person is told that there is no way back, and a script leaves', () => {
  const [person, script] = [true, false].map((isInteractive) =>
    startApp(MENU, { hasScreen: false, isInteractive }),
  );
  person.keyboard.send(line('back'));
  assert.is(person.speech().at(-2), "This is the menu's first page. The word quit leaves.");
  script.keyboard.send(...['1', 'menu', 'help', 'resign'].map(line));
  assert.equal(script.speech().slice(-4), Array(4).fill('Type a number from 1 to 4.'));
  script.keyboard.send(line('back'), line('back'));
  assert.is(script.state(), 'Done');
});

test("a script's `resign` still leaves a game that has not begun", () => {
  for (const placesByHand of [true, false]) {
    const series = startSeries({ placesByHand }, { hasScreen: false, isInteractive: false });
    if (!placesByHand) series.game.openPort();
    series.keyboard.send(line('resign'));
    assert.equal([series.state(), series.output()], ['Done', null]);
  }
});

test("a game's last question is not answered again when the next starts", async () => {
  const app = await startEvening().run(MENU, AT_TERMINAL);
  const game = ['1', 'mini', 'easy', 'done'];
  await app.type(...game, 'help', 'back', ...game);
  assert.is(app.said().split('help: this list.').length, 2);
});

test('at a referee, `resign` is sent even before an opponent has been heard of', () => {
  const app = seatedAt('mini', { placesByHand: true }, AT_TERMINAL);
  app.keyboard.send(line('resign'));
  assert.match(app.client.sent(), 'RESIGN');
});

test('after a refused `resign` the mini ship is still asked for', async () => {
  const plan = { ...soloPlan(MINI, { level: 'easy' }), placesByHand: true };
  const app = await startEvening().run({ at: 'game', plan }, AT_TERMINAL);
  await app.type('resign');
  assert.match(app.said(), NO_GAME);
  await app.type('A1 A2 A3');
  assert.match(app.said(), 'Your turn');
});

test('after `help`, a new name is still asked for', async () => {
  const app = await startEvening().run(MENU, AT_TERMINAL);
  await app.type('settings', 'name', 'help', 'Bob');
  assert.match(app.said(), /help: this list\.\nType your new name\.\nName: Bob\.$/);
});

test('a person is never told to wait for the computer, or to choose from 1 to 1', async () => {
  const app = await startEvening().run(MENU, AT_TERMINAL);
  await app.type('5', '1', '1', 'salvo', 'easy', 'done', 'menu', '1', 'mini', 'easy', 'done');
  const said = app.said();
  assert.match(said, /Type 1 to go back\.[^]*Your ships: [^]*Your ship is at [A-D1-4 ]+\.\n/);
  assert.not.match(said, 'Waiting');
});

test('`exit` is `quit` in the menu too, and is not taken for a name', async () => {
  for (const path of [[], ['settings', 'name']]) {
    const app = await startEvening().run(MENU, AT_TERMINAL);
    await app.type(...path, 'exit');
    assert.is(app.state(), 'Done');
  }
});

test('in a game that a command has started, `menu` opens the menu and `back` has nowhere to go', async () => {
  const { run, wait } = startEvening();
  const app = await run({ at: 'game', plan: soloPlan(MINI, { level: 'easy' }) }, AT_TERMINAL);
  await app.type('back');
  assert.match(app.said(), 'There is nothing to go back to');
  await wait(1000);
  await app.type('menu');
  assert.is(app.state(), 'Menu');
});

test('`back` leads from a game to the lounge and on to the menu, and `menu` straight there', async () => {
  const evening = startEvening();
  for (const words of [['back', 'back'], ['menu']]) {
    const app = await evening.run(MENU, { ...AT_TERMINAL, userName: words[0] });
    await app.type('friends');
    await app.browser.send({
      type: 'found',
      advert: { ...REFEREE, name: 'a', rules: 'mini', rank: '1' },
    });
    await evening.wait(5000);
    await app.type('computer easy mini', ...words.slice(1));
    assert.match(app.state(), words.length > 1 ? 'Lounge' : 'Session');
    await app.type(words[0]);
    assert.is(app.state(), 'Menu');
  }
});

test('a lounge that was not reached through the menu, as a guest has it, never opens one', async () => {
  const app = await startEvening().enter('Ann', AT_TERMINAL);
  await app.type('help', 'menu', 'computer easy mini', 'menu');
  const said = app.said();
  assert.match(said, HELP);
  assert.is(said.match(/There is no menu here\./g).length, 2);
});
