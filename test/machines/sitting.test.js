import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RULEBOOK } from '../../dist/game/rules.js';
import { sittingMachine } from '../../dist/machines/sitting/machine.js';
import { assertEveryTransitionTaken, keys, line } from '../support/machines.js';
import { startSitting } from '../support/mini.js';

const WIN = ['TURN:1', 'GAME OVER:1:SUNK', 'REVEAL:A1:A2:A3', 'REMATCH:offer'];
const advert = (name, port) => ({
  type: 'found',
  advert: { name, host: 'lan', port, rules: 'mini' },
});

function playing(input, game) {
  const sitting = startSitting(input, { rulebook: RULEBOOK, ...game });
  sitting.keeper.send({ type: 'claimed', token: null });
  sitting.connect('RULES:mini', 'SEAT:1:key');
  sitting.sent();
  const finish = (lines = WIN) => (sitting.hear(...lines), sitting.wire.send('closed'));
  return { ...sitting, finish, kept: () => sitting.keeper.commands.map(({ token }) => token) };
}

test('the only referee on the LAN is joined, and with none the player is advised', () => {
  const { browser, wait, view, keeper } = startSitting({ referee: null });
  browser.send(advert('brief', 1), { type: 'gone', name: 'brief' });
  wait(3000);
  assert.equal([view().phase, view().table.isAlone], ['browsing', true]);
  browser.send(advert('den', 2));
  wait(1000);
  assert.equal([keeper.input, browser.running], [{ host: 'lan', port: 2 }, []]);
});

function asked() {
  const sitting = startSitting({ referee: null });
  for (let port = 1; port <= 12; port++) sitting.browser.send(advert(`${port}`, port));
  sitting.wait(1000);
  return sitting;
}

test('of several, up to nine are listed, and one is chosen by a key or a line', () => {
  for (const order of [...keys('2'), line(' 2')]) {
    const { person, view, keeper } = asked();
    person.send(line('10'));
    assert.is(view().notice.reason, 'Type a number from 1 to 9.');
    person.send(order);
    assert.is(keeper.input.port, 2);
  }
});

test('the question goes with the last referee, and fails with the input', () => {
  const [deserted, mute] = [asked(), asked()];
  for (let port = 1; port <= 9; port++) deserted.browser.send({ type: 'gone', name: `${port}` });
  mute.person.send('endOfInput');
  const leaver = asked();
  leaver.person.send(line('quit'));
  assert.equal([leaver.state(), leaver.output()], ['Done', null]);
  assert.equal([deserted.state(), mute.output().code], ['Finding.Listening', 'NO_CHOICE']);
});

test("an earlier run's token is used, and each new one is kept until its game ends", () => {
  const resumed = startSitting();
  resumed.keeper.send({ type: 'claimed', token: 'old' });
  resumed.connect();
  assert.is(resumed.sent(), 'RESUME:old');
  const sitting = playing({ offers: [] });
  assert.equal(sitting.kept(), ['key']);
  sitting.finish();
  assert.equal(
    [sitting.kept(), sitting.view().phase, sitting.output()],
    [['key', null], 'over', null],
  );
});

test('a token outlives a failure that leaves the seat held, and no other', () => {
  const [mute, replaced] = [playing(), playing()];
  mute.hear('TURN:1');
  mute.captain.send('endOfInput');
  replaced.hear('ERROR:REPLACED:');
  assert.equal(
    [mute.kept(), mute.view().phase, replaced.kept()],
    [['key'], 'failed', ['key', null]],
  );
});

test('with no keeper and no seed, it joins and leaves the placing to the captain', () => {
  const sitting = startSitting({ seed: undefined }, {}, []);
  sitting.connect('SEAT:1:key');
  assert.equal([sitting.sent(), sitting.captain.input.wants], ['JOIN', 'ship']);
});

test('a rematch takes the offer, and keeps the score and the hints', () => {
  for (const yes of [...keys('y'), line('yes')]) {
    const sitting = playing();
    sitting.captain.send(...keys('?'));
    sitting.finish();
    sitting.person.send(line('perhaps'), yes);
    sitting.connect('RULES:mini', 'SEAT:2:next');
    assert.match(sitting.sent(), /^REMATCH:offer PLACE/);
    sitting.finish();
    const { series, helm } = sitting.view();
    assert.equal(
      [series.results.map(({ won }) => won), series.offers, helm.showsHints],
      [[true, false], ['rematch'], true],
    );
  }
});

test('it is declined by N, no, Escape or the end of the input', () => {
  for (const no of [...keys('n'), line('No'), 'escape', 'endOfInput']) {
    const sitting = playing();
    sitting.finish();
    sitting.person.send(no);
    assert.equal([sitting.state(), sitting.output()], ['Done', null]);
  }
});

test('a referee that halts leaves the other offers, and whoever has quit is offered nothing', () => {
  const [halting, inMenu, quitter] = [
    playing(),
    playing({ offers: ['rematch', 'menu'] }),
    playing(),
  ];
  for (const sitting of [halting, inMenu]) sitting.finish(WIN.slice(0, -1));
  inMenu.person.send(...keys('yv'));
  assert.equal(inMenu.view().series.offers, ['menu']);
  inMenu.person.send(...keys('m'));
  quitter.captain.send(line('quit'));
  quitter.finish();
  assert.equal(
    [halting, inMenu, quitter].map(({ state }) => state()),
    ['Done', 'Done', 'Done'],
  );
  assert.is(inMenu.context().choice, 'menu');
});

test('--games takes it up unasked, and one that comes to nothing leaves the last result', () => {
  const sitting = playing({ games: 2, offers: [] });
  sitting.finish();
  sitting.connect('RULES:mini', 'SEAT:2:next', 'ERROR:NO_REMATCH:');
  const { notice, ending, player } = sitting.view();
  assert.equal([notice.kind, ending.winner, player, sitting.output()], ['noRematch', 1, 1, null]);
  assert.is(sitting.kept().at(-1), null);
});

test('a rematch that is left before its first turn is no failure', () => {
  const sitting = playing({ games: 2 });
  sitting.finish();
  sitting.connect('RULES:mini', 'SEAT:2:next');
  sitting.captain.send(line('quit'));
  sitting.wait(1000);
  assert.equal([sitting.view().phase, sitting.output()], ['left', null]);
});

test('`t` takes the keys for a message, through a change of turn', () => {
  const { captain, person, hear, view, sent } = playing();
  captain.send(...keys('at'));
  assert.is(view().table.draft, undefined);
  captain.send('escape', ...keys('t'));
  person.send(...keys('hii'), 'backspace', 'space');
  hear('TURN:1');
  person.send({ type: 'paste', text: 'x'.repeat(200) });
  assert.equal([person.input.wants, view().table.draft.length], ['message', 120]);
  person.send('enter');
  for (const orders of [['enter'], [...keys('no'), 'escape']]) {
    captain.send(...keys('T'));
    person.send(...orders);
  }
  assert.equal([sent(), person.running], [`SAY:hi ${'x'.repeat(117)}`, []]);
});

test('a message that the end of the game cuts short does not answer the offer of a rematch', () => {
  for (const key of ['enter', 'escape']) {
    const sitting = playing();
    sitting.captain.send(...keys('t'));
    sitting.finish();
    sitting.person.send(...keys('done'), key);
    assert.is(sitting.state(), 'Visiting.OfferingRematch');
  }
});

test('Ctrl-C resigns, from the chat line too, and a second one is not taken', () => {
  for (const orders of [[], keys('t')]) {
    const sitting = playing();
    sitting.captain.send(...orders);
    sitting.actor.send({ type: 'quit' });
    assert.not(sitting.actor.getSnapshot().can({ type: 'quit' }));
    sitting.finish();
    assert.equal(
      [sitting.sent(), sitting.state(), sitting.kept()],
      ['RESIGN', 'Done', ['key', null]],
    );
  }
});

test('Ctrl-Z reaches the heartbeat', () => {
  const { actor, sent } = playing({}, { pings: true });
  for (const type of ['suspending', 'continued']) actor.send({ type });
  assert.is(sent(), 'PAUSE PING');
});

test('the fleet that is being arranged is in the view, and a referee that is not there is a failure', () => {
  const sitting = startSitting({}, { rulebook: RULEBOOK, arranges: true }, []);
  sitting.connect('RULES:classic', 'SEAT:1:key');
  assert.is(sitting.view().series.arrangement.fleet.length, 5);
  const absent = startSitting({ isAuto: true, rival: 'easy' }, {}, []);
  absent.dial.send({ type: 'refused', code: 'ECONNREFUSED' });
  assert.equal([absent.output().code, absent.view().phase], ['NO_REFEREE', 'seeking']);
});

test('these tests take every transition', () => assertEveryTransitionTaken(sittingMachine));

test.run();
