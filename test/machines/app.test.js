// What leads to a session and follows it. The sessions themselves are in the files imported here.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame, play, withFleet, withVerdict } from '../../dist/game/game.js';
import { CLASSIC, SALVO } from '../../dist/game/rules.js';
import { EMPTY_STORE } from '../../dist/io/app/store.js';
import { appMachine } from '../../dist/machines/app/machine.js';
import { ANY_REFEREE, EVERY_OFFER, lanWire, planOn } from '../../dist/machines/app/plan.js';
import { startApp, startRefereed, startSeries } from '../support/app.js';
import { CONNECTED } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import { assertEveryTransitionTaken, keys, line, RIGHT } from '../support/machines.js';
import './app-back.js';
import './app-classic.js';
import './app-lounge.js';
import './app-menu.js';
import './app-missed.js';
import './app-refereed.js';
import './app-words.js';

const MENU = { at: 'menu' };
const found = (port) => ({
  type: 'found',
  advert: { name: `${port}`, host: 'lan', port, rules: 'mini' },
});

/** After a first shot, which hit. */
function begun(rules) {
  return play(withFleet(withFleet(newGame(rules), 1, FLEET), 2, FLEET), 1, 'A1');
}

const ENDED = { player: 1, game: withVerdict(begun(CLASSIC), { winner: 1, how: 'FORFEIT' }) };

function storeWith(unfinished) {
  return {
    ...EMPTY_STORE,
    history: () => ({ games: [{ id: 'g1' }] }),
    game: () => ({ ok: true, value: ENDED }),
    unfinished: () => ({ ok: true, value: { id: 'g2', level: 'easy', ...unfinished } }),
  };
}

test('the menu is left by Q or Ctrl-C, with no failure', () => {
  const [quitter, interrupted] = [startApp(MENU), startApp(MENU)];
  assert.is(quitter.shown().menu.page, 'main');
  quitter.keyboard.send(...keys('q'));
  interrupted.actor.send({ type: 'interrupt' });
  for (const { state, output } of [quitter, interrupted])
    assert.equal([state(), output()], ['Done', null]);
});

test('a failure ends a command, and is told once by the menu that led to it', () => {
  assert.is(startApp({ at: 'resume' }).output().reason, 'No games are kept here.');
  const { keyboard, shown, output } = startApp(MENU);
  keyboard.send(...keys('3'));
  assert.is(shown().menu.notice, 'No games are kept here.');
  keyboard.send(...keys('q'));
  assert.is(output(), null);
});

test('in a pipe nothing is offered and the menu comes back, but not after Ctrl-C', () => {
  const [winner, interrupted] = [1, 2].map(() => startApp(MENU, { isInteractive: false }));
  for (const { keyboard } of [winner, interrupted]) keyboard.send(...keys('111'));
  winner.win();
  interrupted.actor.send({ type: 'interrupt' });
  assert.equal(
    [winner.state(), winner.shown().game, interrupted.state()],
    ['Menu', undefined, 'Done'],
  );
});

test('a referee that is found on the LAN is joined, and with none chosen nothing is played', () => {
  const [lucky, leaver, mute] = [1, 2, 3].map(() =>
    startRefereed({ wire: { address: undefined } }),
  );
  lucky.browser.send(found(1));
  assert.is(lucky.shown().finder.referees.length, 1);
  lucky.wait(1000);
  assert.equal([lucky.tokenStore.input.port, lucky.shown().finder], [1, undefined]);
  for (const [app, event] of [
    [leaver, line('quit')],
    [mute, 'endOfInput'],
  ]) {
    app.browser.send(found(1), found(2));
    app.wait(1000);
    app.keyboard.send(event);
  }
  assert.equal([leaver.output(), mute.output().code], [null, 'NO_CHOICE']);
});

const LAN_GAMES = {
  'by broadcast': {
    wire: lanWire(),
    choice: 'p',
    win({ game, keyboard }) {
      if (game.udp.input) game.hear(5001);
      game.dial.send(CONNECTED);
      game.receive('FIRE:J1\n');
      keyboard.send(line('a1'));
      game.receive('GAME OVER:A1\n');
    },
  },
  'through a referee': {
    wire: { ...ANY_REFEREE, address: { host: 'lan', port: 1 } },
    win({ tokenStore, client, keyboard, drop }) {
      tokenStore.send({ type: 'claimed', token: null });
      client.connect('RULES:classic', 'SEAT:1:key', 'TURN:1');
      keyboard.send(line('a1'));
      client.hear('MISS:1:A1', 'GAME OVER:1:FORFEIT', 'REMATCH:offer');
      drop();
    },
  },
};
for (const [name, { wire, choice, win }] of Object.entries(LAN_GAMES)) {
  test(`a game ${name} has its offers however it was started, and the review leads back to the rematch`, () => {
    const apps = [
      startApp({ at: 'game', plan: planOn(wire) }),
      ...(choice ? [startApp(MENU)] : []),
    ];
    apps[1]?.keyboard.send(...keys(choice), 'enter');
    for (const app of apps) {
      win(app);
      assert.equal(app.view().session.offers, ['rematch', 'review', 'menu']);
      app.keyboard.send(...keys('v'));
      assert.is(app.shown().review.recorded.game.moves.at(-1).shot.cell, 'A1');
      app.keyboard.send('escape');
      assert.equal([app.shown().review, app.view().session.offers.length], [undefined, 3]);
      app.keyboard.send(...keys('y'), ...(app === apps[1] ? ['enter'] : []));
      win(app);
      assert.is(app.view().session.results.length, 2);
      app.keyboard.send(...keys('m'));
      assert.equal([app.shown().menu.page, app.view()], ['main', undefined]);
    }
  });
}

test('the review of a game just played also leads to the menu, or out', () => {
  for (const [key, state] of Object.entries({ m: 'Menu', q: 'Done' })) {
    const app = startSeries({ offers: EVERY_OFFER });
    app.win();
    app.keyboard.send(...keys(`v${key}`));
    assert.is(app.state(), state);
  }
});

test('line mode is told the review, and is then offered the rematch again', () => {
  const app = startSeries({ offers: EVERY_OFFER }, { hasScreen: false });
  app.win();
  app.keyboard.send(line('review'));
  app.wait(0);
  const asked = app.speech().flatMap((text, at) => (text.startsWith('Rematch?') ? at : []));
  assert.equal([asked.length, asked[1]], [2, app.speech().length - 1]);
  assert.ok(asked[1] > asked[0] + 1);
});

test('a kept game is reviewed from the menu and leads back there, as a replay does', () => {
  const fromMenu = startApp(MENU, {}, storeWith());
  fromMenu.keyboard.send(...keys('41'));
  assert.equal(
    [fromMenu.shown().review.recorded, fromMenu.shown().review.isCoached],
    [ENDED, true],
  );
  fromMenu.keyboard.send('escape');
  assert.equal([fromMenu.shown().menu.page, fromMenu.shown().review], ['history', undefined]);
  fromMenu.keyboard.send('enter', ...keys('m'));
  assert.is(fromMenu.shown().menu.page, 'main');

  const { keyboard, shown, state } = startApp({ at: 'replay', games: [ENDED] });
  assert.equal([shown().review.isCoached, shown().review.ending], [false, null]);
  keyboard.send(RIGHT);
  assert.is(shown().review.ending.winner, 1);
  keyboard.send('escape');
  assert.is(state(), 'Menu');
});

test('a classic solo is carried on where it was left, in the same record', () => {
  const app = startApp({ at: 'resume' }, {}, storeWith({ player: 1, game: begun(CLASSIC) }));
  app.connect();
  app.rival.dial.send(CONNECTED);
  assert.equal(
    [app.view().phase, app.view().notice.kind, app.view().mine.fleet, app.toKeep().id],
    ['theirTurn', 'carriedOn', FLEET, 'g2'],
  );
  assert.equal(
    [app.toKeep().game.fleets[2], app.thinker.commands.at(-1).request.wants],
    [FLEET, 'shot'],
  );
});

test('a game that is carried on keeps its time until it changes', () => {
  const time = '2026-01-02T03:04:05.000Z';
  const app = startApp({ at: 'resume' }, {}, storeWith({ player: 1, game: begun(CLASSIC), time }));
  app.connect();
  app.rival.dial.send(CONNECTED);
  assert.is(app.toKeep().time, time);
  app.keyboard.send({ type: 'line', text: 'resign' });
  assert.is(app.toKeep().time, undefined);
});

test('in a refereed solo that is carried on, each side has its old seat and fleet', () => {
  for (const player of [1, 2]) {
    const app = startApp({ at: 'resume' }, {}, storeWith({ player, game: begun(SALVO) }));
    const [first, second] =
      player === 1 ? [app.client, app.rivalClient] : [app.rivalClient, app.client];
    assert.equal(app.referee.input.firstGame, begun(SALVO));
    app.referee.send({ type: 'refereeOpened', address: { host: '127.0.0.1', port: 7 } });
    assert.equal([first.dial.input.port, second.dial.running], [7, []]);
    first.connect('RULES:salvo', 'SEAT:1:one');
    second.connect('RULES:salvo', 'SEAT:2:two');
    for (const side of [first, second])
      assert.match(side.sent(), 'JOIN PLACE:Aircraft Carrier:A1:A2');
    assert.equal(app.rivalClient.dial.running, []);
  }
});

test('these tests take every transition', () => assertEveryTransitionTaken(appMachine));

test.run();
