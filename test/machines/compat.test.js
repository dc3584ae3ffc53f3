// What the exported machines add to the charts. test/released plays them as a user's program would.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, RULEBOOK } from '../../dist/game/rules.js';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { classicMachine } from '../../dist/machines/compat/classic.js';
import { miniMachine } from '../../dist/machines/compat/mini.js';
import { EARLIER_NAMES } from '../../dist/machines/compat/names.js';
import { arrangeMachine } from '../../dist/machines/input/arrange.js';
import { ACCEPTED, HOST, JOIN, SEARCH, startClassic } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import { DOWN, keys, line, logicOf, RIGHT, spy, start } from '../support/machines.js';
import { startMini } from '../support/mini.js';

function bareAnnouncer() {
  const client = start(classicMachine, { meeting: SEARCH, fleet: FLEET });
  client.wait(30_000);
  client.actor.send({ type: 'portOpened', port: 5000 });
  return client;
}

function seatedAt(rules, input, actors) {
  const client = startMini(actors, { rulebook: RULEBOOK, pings: false, ...input }, miniMachine);
  client.connect(`RULES:${rules}`, 'SEAT:1:key');
  return client;
}

test('a bare classic machine, which is not told that its datagram has left, moves on after a second', () => {
  const { wait, state } = bareAnnouncer();
  wait(999);
  assert.is(state(), 'Searching.Offering.Announcing');
  wait(1);
  assert.is(state(), 'Searching.Offering.AwaitingConnect.Listening');
});

test('within that second, it still settles a tie', () => {
  const { actor, state } = bareAnnouncer();
  actor.send({ type: 'NEW PLAYER', port: 5001, host: '10.0.0.2' });
  assert.is(state(), 'Searching.Offering.Gathering');
});

test('Escape takes a named cell of a salvo back', () => {
  const client = seatedAt('salvo');
  client.actor.send({ type: 'place', fleet: FLEET });
  client.hear('TURN:1:3');
  for (const event of [line('A1 B2'), { type: 'escape' }]) client.actor.send(event);
  assert.equal(client.context().volley, ['A1']);
});

test('the classic machine takes keys, and keeps its cursor through a restore from JSON', () => {
  const client = startClassic({ meeting: HOST }, undefined, classicMachine);
  client.port.send(ACCEPTED);
  client.captain.send(line('help'), ...keys('k1'), 'enter', DOWN, RIGHT);
  client.restore();
  client.captain.send('space', 'space');
  assert.equal([client.written(), client.captain.input.wants], ['FIRE:B2\n', 'questions']);
});

test('before a game, `resign` and `quit` both leave the classic machine', () => {
  for (const word of ['resign', 'quit']) {
    const client = startClassic({ meeting: JOIN }, undefined, classicMachine);
    client.captain.send(line(word));
    assert.is(client.output().code, 'QUIT');
  }
});

test('the mini machine places by keys, fires at a click, and ends once it has seen the fleet', () => {
  const client = seatedAt('mini');
  client.captain.send('space');
  assert.is(client.state(), 'Online.Placing.Rotating');
  client.captain.send('escape');
  assert.is(client.state(), 'Online.Placing.ChoosingStart');
  client.captain.send('space', RIGHT, 'space');
  client.hear('TURN:1');
  client.captain.send({ type: 'click', cell: 'B2' });
  client.hear('GAME OVER:1:FORFEIT', 'REVEAL:A1:A2:A3');
  assert.equal([client.sent(), client.state()], ['JOIN PLACE:A1:B2:C3 FIRE:B2', 'GameOver']);
});

test('its `seeds` fix a fleet, and the captain is asked for none', () => {
  const [one, same, other] = [1, 1, 2].map((seed) => seatedAt('classic', { seeds: [seed] }).sent());
  assert.equal([one.match(/PLACE/g).length, same], [CLASSIC.fleet.length, one]);
  assert.is.not(other, one);
});

for (const [order, state, code] of [
  ['enter', 'Online.Waiting'],
  ['endOfInput', 'Failed', 'NO_FLEET'],
  [line('quit'), 'Online.Leaving'],
]) {
  test(`with \`arranges\`, that fleet is arranged until ${order.text ?? order}`, () => {
    const keyboard = spy();
    const arrange = arrangeMachine.provide({ actors: logicOf({ keyboard }) });
    const client = seatedAt('classic', { seeds: [1], arranges: true }, { arrange });
    assert.equal([client.state(), client.sent()], ['Online.Arranging', 'JOIN']);
    keyboard.send(order);
    assert.equal([client.state(), client.output()?.code], [state, code]);
  });
}

test('with `arranges`, the mini ship is placed by the captain', () => {
  assert.is(
    seatedAt('mini', { seeds: [1], arranges: true }).state(),
    'Online.Placing.ChoosingStart',
  );
});

test('with `isSolo`, only `resign` gives the game up', () => {
  const sentFor = (word) => {
    const client = seatedAt('mini', { isSolo: true });
    client.captain.send(line(word));
    return [client.sent(), client.state()];
  };
  assert.equal(['quit', 'resign'].map(sentFor), [
    ['JOIN', 'Left'],
    ['JOIN RESIGN', 'Online.Leaving'],
  ]);
});

test('a drop after the third hit ends the mini machine at once', () => {
  const client = seatedAt('mini', { seeds: [1] });
  client.hear('HIT:1:A1', 'HIT:1:A2', 'HIT:1:A3');
  client.wire.send('closed');
  assert.equal([client.state(), client.context().ending.won], ['GameOver', true]);
});

test('each earlier name of a chart stands for one that the programs run', () => {
  const ids = MACHINES.map(({ id }) => id);
  assert.equal([...EARLIER_NAMES.keys()], ['mini', 'series', 'sitting', 'replay']);
  for (const id of EARLIER_NAMES.values()) assert.ok(ids.includes(id), id);
});

test.run();
