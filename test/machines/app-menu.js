// Games from the menu, the settings, and Escape. app.test.js runs these, and counts their transitions.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import '../../dist/game/adaptive/captain.js';
import { newGame, playVolley, withFleet } from '../../dist/game/game.js';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { cellsOf } from '../../dist/game/ship.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
import { startAgain } from '../../dist/machines/app/games.js';
import { soloPlan } from '../../dist/machines/app/plan.js';
import { DEFAULT_SETTINGS } from '../../dist/machines/app/settings.js';
import { appView, settingsToKeep, wantsBell } from '../../dist/machines/app/view.js';
import { appFrame } from '../../dist/render/app.js';
import { effectsBetween } from '../../dist/render/effects.js';
import { plainText, SMALL_WINDOW } from '../../dist/render/frame.js';
import { gameFrame } from '../../dist/render/frames/game.js';
import { speakWatch, watchFrame } from '../../dist/render/watch.js';
import { seatedAt, startSeries } from '../support/app.js';
import { loungePlan, memoryStore, startEvening } from '../support/evening.js';
import { FLEET } from '../support/fleet.js';
import { DOWN, keys, line, UP } from '../support/machines.js';

const MENU = { at: 'menu' };
const settingsWith = (changes) => ({ settings: { ...DEFAULT_SETTINGS, ...changes } });
const arranged = (app) => app.shown().game.session.arrangement?.fleet;

async function resign(app) {
  await app.send('escape', DOWN, 'enter');
  while (app.state() === 'Session.Scoring') await nextTurn();
}

for (const [number, rules] of [CLASSIC, SALVO, MINI].entries()) {
  test(`${rules.name} from the menu opens on a dealt fleet, and a rematch offers it again`, async () => {
    const app = await startEvening().run(MENU, { userName: 'ann' });
    await app.send(...keys(`1${number + 1}1`));
    const first = arranged(app);
    assert.match(app.screen(), /ann against the computer \(easy\)[^]*Take this fleet as it is/);
    await app.send('enter');
    assert.equal([app.shown().game.phase, app.shown().game.mine.fleet], ['aiming', first]);
    await resign(app);
    await app.send(...keys('y'));
    assert.match(app.screen(), 'Last fleet');
    assert.not.equal(arranged(app), first);
    await app.send(...keys('l'), 'enter');
    assert.equal(app.shown().game.mine.fleet, first);
    await resign(app);
    await app.send('escape');
    const { page, settings } = app.shown().menu;
    assert.equal([page, settings.rules, settings.level], ['main', rules.name, 'easy']);
  });
}

test('line mode arranges from the menu at a terminal, and a pipe is dealt its fleet as ever', async () => {
  const { run } = startEvening();
  const person = await run(MENU, { hasScreen: false });
  await person.type('1', 'mini', 'easy', 'A1 A2 A4', 'c3 b2 a1', 'quiet', 'done');
  assert.match(person.said(), /neighbours.*\nShip: A1 B2 C3\.\nThe grids are off[^]*Fire at which/);
  assert.is(settingsToKeep(person.actor.getSnapshot()).quiet, true);
  const script = await run(MENU, { hasScreen: false, isInteractive: false });
  await script.type('1', '1', '1', 'quiet');
  assert.is(script.shown().game.phase, 'aiming');
  assert.not.ok(script.snapshots.some(settingsToKeep));
  await script.type('quit', 'settings', 'bell');
  assert.is(settingsToKeep(script.actor.getSnapshot()).bell, false);
});

test('a game that ended before its fleet was placed leaves no last fleet', async () => {
  const { enter } = startEvening({ rules: CLASSIC });
  const [ann, bob] = [await enter('Ann', {}, { placesByHand: true }), await enter('Bob')];
  await ann.chat('/challenge bob');
  await bob.send('enter');
  await bob.command('/resign');
  for (const one of [ann, bob]) await one.press('y');
  assert.equal(ann.shown().game.session.arrangement.buttons, ['shuffle', 'start']);
});

test("a name in the chat cannot pass for the screen's own words", () => {
  const app = seatedAt('mini');
  app.client.hear('NAME:2:You say: I give up. Bob', 'SAID:2:thanks');
  assert.match(
    plainText(gameFrame(app.view()).lines).join('\n'),
    '│ > You say: I give up. Bob says:',
  );
});

test('Escape in salvo does one thing at a time: a refusal, a named cell, and then the list', () => {
  const { keyboard, client, view } = seatedAt('salvo');
  client.hear('TURN:1:5');
  keyboard.send(line('a1 a2'), line('a1'));
  const afterEscape = () => {
    keyboard.send('escape');
    return [view().notice, view().volley.join(), view().input.ways !== undefined];
  };
  assert.equal([1, 2, 3, 4].map(afterEscape), [
    [null, 'A1,A2', false],
    [null, 'A1', false],
    [null, '', false],
    [null, '', true],
  ]);
});

test('the footer and the list of keys say what the keys do now', async () => {
  const app = await startEvening().run(MENU);
  const keyList = () => appFrame(app.shown(), SMALL_WINDOW).keys.map(([names]) => names);
  await app.send(...keys('121'), 'enter');
  assert.match(app.screen(), 'Escape: leave');
  await app.send('space');
  assert.match(app.screen(), 'Escape: undo');
  await app.send('escape');
  await resign(app);
  assert.equal(keyList(), ['Y', 'V', 'M, Escape', 'Q']);
  await app.send(...keys('mp'));
  assert.match(app.screen(), 'No opponent is met until you start.');
  await app.send('enter');
  assert.equal(keyList(), ['Escape']);
});

test("a salvo's hits are told from its misses in words, and a lone ship shows its hits", () => {
  const textOf = (app) => plainText(gameFrame(app.view()).lines).join('\n');
  const [salvo, mini] = [seatedAt('salvo'), seatedAt('mini')];
  salvo.client.hear('TURN:1:3', 'MISS:1:A1', 'HIT:1:B2', 'MISS:1:C3', 'TURN:2:5');
  assert.match(textOf(salvo), 'Hit B2  Missed A1 C3');
  salvo.client.hear('MISS:2:J9', 'TURN:1:2');
  salvo.client.hear('HIT:1:B3', 'SUNK:1:B3:Patrol Boat', 'MISS:1:D4', 'TURN:2:4');
  salvo.client.hear('MISS:2:J10', 'TURN:1:1', 'MISS:1:E5', 'TURN:2:4');
  const large = gameFrame(salvo.view(), { columns: 120, rows: 36 });
  assert.match(plainText(large.lines).join('\n'), 'Sunk B3  Missed D4');
  mini.client.hear('TURN:1', 'HIT:1:B3', 'TURN:2');
  assert.match(textOf(mini), /Ship +■■■ +│ Ship +X■■/);
});

test('a person is never told of a Player 1, even if the opponent has no name', async () => {
  const evening = startEvening();
  const nameless = evening.connect('JOIN');
  const eve = await evening.play('Eve', { hasScreen: false });
  nameless.say('PLACE:A1:A2:A3\nSAY:hello');
  await evening.settle();
  assert.match(eve.said(), /Playing mini\. You fire second[^]*Chat: Your opponent says: hello/);
  assert.match(eve.screen(), /Eve against an unnamed player[^]*> Your opponent says/);
});

test('at a terminal, `play` goes by the name in the settings', async () => {
  const { play } = startEvening();
  const zoe = await play(undefined, { userName: 'root', ...settingsWith({ name: 'Zoë' }) });
  const eve = await play('Eve');
  assert.match(zoe.screen(), 'Zoë against Eve');
  assert.match(eve.screen(), 'Eve against Zoë');
});

test("a spectator reads of a salvo's sinking in proper words", () => {
  const app = seatedAt('salvo');
  app.client.hear('TURN:1:2', 'HIT:1:J9', 'HIT:1:J10', 'SUNK:1:J10:Patrol Boat', 'TURN:2:4');
  const { lines } = watchFrame(app.view(), { columns: 120, rows: 36 });
  assert.match(plainText(lines).join(), 'Shots at J10: SUNK Patrol Boat; hit J9');
});

test('a fleet that overlaps is not offered as it is', async () => {
  const app = await startEvening().run(MENU);
  await app.send(...keys('111'), line('cruiser A1 across'), line('submarine A1 down'));
  assert.match(app.screen(), 'Move the ships apart before you start.');
});

test('hints do not follow the player through the menu or into a rematch', async () => {
  const app = await startEvening().run(MENU);
  await app.send(...keys('131'), 'enter', ...keys('?'), 'escape', UP, 'enter');
  await app.send(...keys('111'), 'enter', 'space');
  assert.equal([app.shown().game.input.showsHints, app.toKeep().hints], [false, undefined]);
  await app.send(...keys('?'));
  await resign(app);
  await app.send(...keys('y'), 'enter');
  assert.is(app.shown().game.input.showsHints, false);
});

test('in line mode `back` leaves a solo game for the menu, and never resigns to a person', async () => {
  const { run, pipe } = startEvening();
  const app = await run(MENU, { hasScreen: false });
  await app.type('1', 'mini', 'easy', 'done', 'A1', 'Back');
  assert.is(app.state(), 'Menu');
  const [ann, bob] = [await pipe('Ann'), await pipe('Bob')];
  await ann.type('back', 'challenge bob');
  await bob.type('accept');
  await ann.type('back');
  assert.match(ann.said(), /nothing to go back to[^]*Finish this game first/);
});

test('the last hit of a mini game is shown as a sinking', () => {
  const app = seatedAt('mini');
  app.client.hear('TURN:1', 'HIT:1:B3', 'GAME OVER:1:SUNK');
  assert.match(plainText(gameFrame(app.view()).lines).join(), 'Your shot B3: SUNK Ship');
  const views = app.views().map(({ game }) => game);
  const effects = views.flatMap((view, at) => effectsBetween(view, views[at - 1]));
  assert.equal(effects.map(({ kind }) => kind).slice(-2), ['sinking', 'victory']);
});

test('line mode tells a person with a name who fires first, and a script its seat', async () => {
  const from = { at: 'game', plan: soloPlan(MINI, { level: 'easy' }) };
  for (const [isInteractive, text] of [
    [true, 'You fire first.'],
    [false, 'You are Player 1.'],
  ]) {
    const app = await startEvening().run(from, {
      hasScreen: false,
      isInteractive,
      userName: 'ann',
    });
    assert.match(app.said(), text);
  }
});

test('the settings hold in the menu and the lounge, and change the meaning of no other command', async () => {
  const { run, pipe, play } = startEvening({ rules: CLASSIC });
  const mine = settingsWith({
    name: 'Zoe',
    rules: 'salvo',
    level: 'easy',
    bell: false,
    quiet: true,
  });
  const [zoe, bob] = [await pipe('', mine), await pipe('Bob')];
  await zoe.type('challenge bob', 'computer');
  assert.match(bob.said(), 'Zoe challenges you (salvo, no clock)');
  const said = zoe.said();
  assert.match(said, /Playing salvo against the computer \(easy\)[^]*Your turn/);
  assert.not.match(said, "Opponent's waters");
  await bob.type('quiet');
  assert.match(bob.said(), 'The grids are off.');

  const solo = await run({ at: 'game', plan: soloPlan(MINI, { level: 'hard' }) }, mine);
  assert.match(solo.said(), "Opponent's waters");
  const script = await play('', { ...mine, userName: 'login', isInteractive: false });
  assert.equal(script.shown().game.table.names, { 1: '', 2: '' });
  const rings = (app) => wantsBell(app.actor.getSnapshot());
  assert.equal([zoe, bob, solo].map(rings), [false, true, true]);
});

test("rules that a lounge's host has chosen come before one's own", async () => {
  const { pipe } = startEvening({ rules: MINI });
  const [ann, bob] = [await pipe('Ann', settingsWith({ rules: 'salvo' })), await pipe('Bob')];
  await ann.type('challenge bob');
  assert.match(bob.said(), '(mini, no clock)');
});

test('Escape lists the ways out of a solo game, and says whether it is kept', async () => {
  const plan = soloPlan(MINI, { level: 'easy' });
  for (const [more, fate] of [
    [{ keepsGames: true }, 'the game is kept'],
    [{ store: EMPTY_STORE }, 'the game is not kept'],
  ]) {
    const app = await startEvening().run({ at: 'game', plan }, more);
    await app.send('escape');
    assert.match(app.screen(), /Carry on[^]*Resign[^]*Leave for the menu \(the game is not kept\)/);
    await app.send('enter', 'space', 'escape');
    assert.match(app.screen(), `Leave for the menu (${fate})`);
    await app.send(UP, 'enter');
    const last = app.snapshots.findLast(({ context }) => context.plan).context.game;
    assert.equal([app.state(), last.moves.length, last.ending], ['Menu', 2, null]);
  }
});

test('to leave a person for the menu or the lounge is to resign, on either wire', async () => {
  const direct = startSeries();
  direct.connect();
  direct.keyboard.send('escape', { type: 'button', name: 'menu' });
  assert.equal([direct.state(), direct.context().results[0].hasResigned], ['Menu', true]);

  const { enter } = startEvening();
  const [ann, bob] = [await enter('Ann'), await enter('Bob')];
  await ann.chat('/challenge bob');
  await bob.send('enter');
  await ann.command('/who');
  await ann.send('escape');
  assert.not.match(ann.screen(), /That works only|What now/);
  await ann.send('escape');
  assert.match(ann.screen(), 'Resign, and leave for the lounge');
  await ann.send(UP, 'enter');
  assert.is(ann.state(), 'Lounge.Asking');
  assert.match(bob.screen(), 'Your opponent resigned');
});

test("Escape never ends the mini game's own program, which has no menu", () => {
  const app = seatedAt('mini', { hasMiniGrids: true, offers: ['rematch'] });
  app.keyboard.send('escape');
  assert.is(app.view().input.ways, undefined);
  app.client.hear('TURN:1');
  app.keyboard.send('escape');
  assert.equal(app.view().input.ways, ['carryOn', 'resign']);
  app.client.hear('GAME OVER:1:FORFEIT', 'REMATCH:offer');
  app.drop();
  app.keyboard.send('escape');
  assert.is(app.state(), 'Session.Result');
});

test('a second game against the computer takes nothing from the first, and a fourth is refused', async () => {
  const ann = await startEvening().pipe('Ann');
  await ann.type('computer classic', 'A1', 'lounge', 'computer hard mini', 'B2', 'lounge');
  assert.match(
    ann.said(),
    /computer 1 to carry on mini against the computer \(hard\), 1 shot\.\nType computer 2 to carry on classic/,
  );
  await ann.type('computer easy mini', 'C3', 'lounge', 'computer salvo');
  assert.match(ann.said(), 'You have 3 unfinished games against the computer.');
  await ann.type('computer 3');
  assert.equal([ann.shown().game.rules, ann.shown().game.theirs.shots[0].cell], [CLASSIC, 'A1']);
  await ann.type('resign');
  assert.is(ann.context().solosSetAside.length, 2);
});

test('after a game `adaptive` says what it has learned, before the question, or says nothing', async () => {
  const game = playVolley(
    withFleet(withFleet(newGame(CLASSIC), 1, FLEET), 2, FLEET),
    2,
    cellsOf(FLEET),
  );
  for (const [rules, games] of [
    [CLASSIC, 3],
    [SALVO, 3],
    [SALVO, 0],
  ]) {
    const store = { ...EMPTY_STORE, recentGames: () => Array(games).fill({ game, player: 1 }) };
    const plan = soloPlan(rules, { level: 'adaptive' });
    const app = await startEvening().run({ at: 'game', plan }, { store });
    await resign(app);
    while (app.state() !== 'Session.Result') await nextTurn();
    const lesson = 'Adaptive has learned that you use the same fleet more than once.';
    const isTold = [app.screen().includes(lesson), app.said().includes(`${lesson}\nRematch?`)];
    assert.equal(isTold, [games > 0, games > 0]);
  }
});

/** As a guest does after a drop. */
async function comeBack({ run, wait }, app, more) {
  const from = JSON.parse(JSON.stringify(startAgain(app.context())));
  app.actor.stop();
  await wait(100);
  const back = await run(from, more);
  await wait(1000);
  return back;
}

test('a drop loses neither the mini ship that is being turned, nor the named cells of a salvo', async () => {
  for (const rules of [MINI, SALVO]) {
    const [evening, store] = [startEvening({ rules }), memoryStore()];
    const plan = loungePlan({ name: 'Ann' }, { placesByHand: rules === MINI });
    const [ann, bob] = [
      await evening.run({ at: 'lounge', plan }, { store }),
      await evening.enter('Bob'),
    ];
    await ann.chat('/challenge bob');
    await bob.send('enter');
    await ann.send('space', DOWN, 'space');
    const begun = (app) => [arranged(app), app.shown().game.volley];
    const before = begun(ann);
    assert.is(before.flat().filter(Boolean).length, rules === MINI ? 1 : 2);
    assert.equal(begun(await comeBack(evening, ann, { store })), before);
  }
});

test('the named cells of a first salvo against the computer wait with that game', async () => {
  const ann = await startEvening().pipe('Ann');
  await ann.type('computer salvo', 'A1 B2');
  const { fleet } = ann.shown().game.mine;
  await ann.type('lounge', 'computer');
  assert.equal([ann.shown().game.mine.fleet, ann.shown().game.volley], [fleet, ['A1', 'B2']]);
});

test('a challenge to someone who has paused in `play` waits for them', async () => {
  const { play, pipe, wait } = startEvening();
  const [ann, bob] = [await play('Ann'), await pipe('Bob')];
  await ann.signal('suspending');
  await bob.type('challenge ann');
  assert.match(bob.said(), 'Waiting for the next free player.');
  await ann.signal('continued');
  await wait(6000);
  assert.match(bob.said(), /Playing mini against Ann|Your opponent is Ann/);
});

test('a spectator in line mode is told the end of a game once', async () => {
  const { pipe } = startEvening();
  const [ann, bob, cat] = [await pipe('Ann'), await pipe('Bob'), await pipe('Cat')];
  await ann.type('challenge bob');
  await bob.type('accept');
  await cat.type('watch ann');
  const [{ cells }] = bob.shown().game.mine.fleet;
  for (const [turn, cell] of cells.entries()) {
    await ann.type(cell);
    if (turn < 2) await bob.type(cell);
  }
  const over = cat.snapshots.map(appView).find(({ game }) => game?.phase === 'over').game;
  assert.equal([cat.said().match(/\) won\./g), speakWatch({ ...over }, over)], [[') won.'], []]);
});

test('a spectator who drops comes back to the game, or is told that it has ended', async () => {
  const evening = startEvening();
  const [, bob] = [await evening.play('Ann'), await evening.play('Bob')];
  const store = memoryStore();
  const cat = await evening.enter('Cat', { store });
  await cat.chat('/watch ann');
  const back = await comeBack(evening, cat, { store });
  assert.match(back.screen(), /Watching a mini game[^]*─ Ann ─.*─ Bob ─[^]*To fire: Ann/);
  const from = startAgain(back.context());
  back.actor.stop();
  await bob.command('/resign');
  const late = await evening.run(from, { store });
  assert.match(late.screen(), 'The game that you were watching has ended.');
});
