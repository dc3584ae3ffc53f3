// Sessions through a referee. app.test.js runs these, and counts their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { miniFleet } from '../../dist/game/mini-ship.js';
import { MINI } from '../../dist/game/rules.js';
import { soloPlan } from '../../dist/machines/app/plan.js';
import { appFrame } from '../../dist/render/app.js';
import { plainText, SMALL_WINDOW } from '../../dist/render/frame.js';
import { ARRANGE_FLEET, seatedAt, startApp, startRefereed } from '../support/app.js';
import { REFUSED } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import { keys, line } from '../support/machines.js';
import { shipLines } from '../support/refereed.js';

const WIN = ['TURN:1', 'GAME OVER:1:SUNK', 'REVEAL:A1:A2:A3', 'REMATCH:offer'];
const OPENED = { type: 'refereeOpened', address: { host: '127.0.0.1', port: 7 } };

function playing(plan, input) {
  const app = seatedAt('mini', { offers: ['rematch'], ...plan }, input);
  return {
    ...app,
    finish: (lines = WIN) => (app.client.hear(...lines), app.client.wire.send('closed')),
    kept: () => app.tokenStore.commands.map(({ token }) => token),
  };
}

test("an earlier run's token is used, and each new one is kept until its game ends", () => {
  const resumed = startRefereed();
  resumed.tokenStore.send({ type: 'claimed', token: 'old' });
  resumed.client.connect();
  assert.is(resumed.client.sent(), 'RESUME:old');
  const app = playing({ offers: [] });
  assert.equal(app.kept(), ['key']);
  app.finish();
  assert.equal([app.kept(), app.view().phase, app.output()], [['key', null], 'over', null]);
});

test('a token outlives a failure that leaves the seat held, and no other', () => {
  const [mute, replaced] = [playing(), playing()];
  mute.client.hear('TURN:1');
  mute.keyboard.send('endOfInput');
  replaced.client.hear('ERROR:REPLACED:');
  assert.equal(
    [mute.kept(), mute.view().phase, replaced.kept()],
    [['key'], 'failed', ['key', null]],
  );
});

test('a referee that is not there is a failure', () => {
  const app = startRefereed({ wire: { rulebook: undefined } });
  app.tokenStore.send({ type: 'claimed', token: null });
  app.client.dial.send(REFUSED);
  assert.is(app.view().rules, MINI);
  assert.equal([app.output().code, app.view().phase], ['NO_REFEREE', 'seeking']);
});

test('a rematch takes the offer, and keeps the score, and starts without hints', () => {
  const app = playing();
  app.keyboard.send(...keys('?'));
  app.finish();
  app.keyboard.send(line('perhaps'), line('yes'));
  app.client.connect('RULES:mini', 'SEAT:2:next');
  assert.match(app.client.sent(), /^HINTS REMATCH:offer PING PLACE/);
  app.finish();
  const { session, input } = app.view();
  assert.equal(
    [session.results.map(({ won }) => won), session.offers, input.showsHints],
    [[true, false], ['rematch'], false],
  );
  app.keyboard.send(line('no'));
  assert.equal([app.state(), app.output()], ['Done', null]);
});

test('a referee that halts leaves the other offers, and whoever has quit is offered nothing', () => {
  const [halting, inMenu, quitter] = [
    playing(),
    playing({ offers: ['rematch', 'menu'] }),
    playing(),
  ];
  for (const app of [halting, inMenu]) app.finish(WIN.slice(0, -1));
  inMenu.keyboard.send(...keys('yv'));
  assert.equal(inMenu.view().session.offers, ['menu']);
  inMenu.keyboard.send(...keys('m'));
  quitter.keyboard.send(line('quit'));
  quitter.finish();
  assert.equal(
    [halting, inMenu, quitter].map(({ state }) => state()),
    ['Done', 'Menu', 'Done'],
  );
});

test('a rematch that can lapse says so while it is on offer', () => {
  for (const hasMiniGrids of [false, true]) {
    const app = playing({ hasMiniGrids });
    const screen = () => plainText(appFrame(app.shown(), SMALL_WINDOW).lines).join('\n');
    assert.not.match(screen(), 'For a rematch');
    app.finish();
    assert.match(screen(), 'For a rematch, you must both ask soon');
  }
});

test('--games takes it up unasked, and one that comes to nothing leaves the last result', () => {
  const app = playing({ games: 2, offers: [] });
  app.finish();
  app.client.connect('RULES:mini', 'SEAT:2:next', 'ERROR:NO_REMATCH:');
  const { notice, ending, player } = app.view();
  assert.equal([notice.kind, ending.winner, player, app.output()], ['noRematch', 1, 1, null]);
  assert.is(app.kept().at(-1), null);
});

test('a rematch that is left before its first turn is no failure', () => {
  for (const word of ['quit', 'resign']) {
    const app = playing({ games: 2 }, { isInteractive: false });
    app.finish();
    app.client.connect('RULES:mini', 'SEAT:2:next');
    app.keyboard.send(line(word));
    app.wait(1000);
    assert.equal([app.view().phase, app.output()], ['left', null]);
  }
});

test('Ctrl-C resigns, from the chat line too, and a second one does not wait', () => {
  for (const orders of [[], keys('t')]) {
    const app = playing();
    app.client.hear('TURN:1');
    app.keyboard.send(...orders);
    app.actor.send({ type: 'interrupt' });
    app.finish();
    assert.equal([app.client.sent(), app.state(), app.kept()], ['RESIGN', 'Done', ['key', null]]);
  }
  const { actor, client, state } = playing();
  for (const type of ['interrupt', 'interrupt']) actor.send({ type });
  assert.equal([client.sent(), state()], ['RESIGN', 'Done']);
});

test('Ctrl-Z reaches the heartbeat', () => {
  const { actor, client } = playing();
  for (const type of ['suspending', 'continued']) actor.send({ type });
  assert.is(client.sent(), 'PAUSE PING');
});

test('chat and the taking back of a cell reach the game, which is kept under its token', () => {
  const { client, keyboard, view, toKeep } = seatedAt('salvo');
  client.hear('TURN:1:2');
  keyboard.send(line('say hi'), line('a1'), line('undo'), line('b1 b2'));
  assert.equal(
    [client.sent(), view().table.chat.length, toKeep()],
    ['SAY:hi FIRE:B1:B2', 1, undefined],
  );
  client.hear('MISS:1:B1', 'MISS:1:B2', 'NAME:2:Red', 'TURN:2:5');
  const { key, against, opponent } = toKeep();
  assert.equal([key, against, opponent], ['key', 'person', 'Red']);
  client.hear('GAME OVER:2:FORFEIT', ...shipLines('REVEAL'));
  assert.equal(toKeep().game.fleets[2], FLEET);
});

for (const [order, sent, code] of [
  ['enter', shipLines('PLACE').join(' '), undefined],
  ['endOfInput', '', 'NO_FLEET'],
  [line('quit'), 'RESIGN', undefined],
]) {
  test(`with --place, the fleet is arranged in view until ${order.text ?? order}`, () => {
    const { keyboard, client, view, output } = seatedAt('classic', { placesByHand: true });
    keyboard.send(...ARRANGE_FLEET, 'tab');
    assert.equal([view().session.arrangement.selected, client.sent()], [1, '']);
    keyboard.send(order);
    assert.equal([client.sent(), output()?.code, view().session.arrangement], [sent, code, null]);
  });
}

test('the arranging ends when the time for it has run out', () => {
  const { client, view } = seatedAt('classic', { placesByHand: true });
  client.hear('LATE:1', 'GAME OVER:2:FORFEIT');
  assert.equal([view().session.arrangement, view().ending.cause], [null, 'LATE']);
});

test('beside a program that fires, the person may be the one who places', () => {
  const { keyboard, client, program } = playing({
    autopilot: { level: 'easy' },
    placesByHand: true,
  });
  keyboard.send(line('D1 D2 D3'));
  client.hear('TURN:1');
  assert.is(program.commands.at(-1).request.wants, 'shot');
  program.send({ type: 'shoot', text: 'A1' });
  assert.is(client.sent(), 'PLACE:D1:D2:D3 FIRE:A1');
});

test('a spectator claims no seat, keeps no game, reads no lines, and leaves without a word', () => {
  const app = startRefereed({ wire: { watches: true } }, { hasScreen: false });
  app.client.connect('RULES:mini', 'MISS:1:A1', 'TURN:2');
  assert.equal([app.tokenStore.input, app.toKeep(), app.keyboard.running], [null, undefined, []]);
  app.actor.send({ type: 'interrupt' });
  assert.equal([app.client.sent(), app.state()], ['WATCH', 'Done']);
});

test("a resignation waits for the computer's seat, so that it counts, and no line is read meanwhile", () => {
  const plan = { ...soloPlan(MINI, { level: 'easy' }), placesByHand: true };
  const app = startApp({ at: 'game', plan }, { isInteractive: false });
  app.referee.send(OPENED);
  app.client.connect('RULES:mini', 'SEAT:1:key');
  app.client.sent();
  app.keyboard.send(line('resign'));
  assert.equal([app.client.sent(), app.keyboard.running], ['', []]);
  app.rivalClient.connect('RULES:mini', 'SEAT:2:other');
  assert.equal([app.client.sent(), app.keyboard.running], ['RESIGN', []]);
});

test('against the computer, only `resign` gives the game up', () => {
  for (const [word, sent, state] of [
    ['quit', '', 'Done'],
    ['resign', 'RESIGN', 'Session.Playing.Refereed.Resigning.AwaitingResult'],
  ]) {
    const app = startApp({ at: 'game', plan: soloPlan(MINI, { level: 'easy' }) });
    app.referee.send(OPENED);
    app.client.connect('RULES:mini', 'SEAT:1:key');
    app.rivalClient.connect('RULES:mini', 'SEAT:2:other');
    const fleet = miniFleet(MINI, ['A1', 'A2', 'A3']);
    app.thinker.send({ type: 'place', fleet });
    app.client.hear('TURN:1', 'MISS:1:D4', 'TURN:2');
    app.client.sent();
    app.keyboard.send(line(word));
    assert.equal(
      [app.client.sent(), app.state(), app.toKeep().game.fleets[2]],
      [sent, state, fleet],
    );
  }
});
