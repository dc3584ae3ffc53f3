// The refereed client in a game of the lounge, and fair play. client.test.js runs these, and counts
// their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { memberMachine } from '../../dist/machines/client/member.js';
import { startMini } from '../support/mini.js';

const SEATED = ['RULES:mini', 'SEAT:1:key'];

function startClient(input) {
  const client = startMini({}, { pings: false, ...input });
  return { ...client, declare: (message) => client.actor.send({ type: 'declare', message }) };
}

test('its first line takes a reserved seat, or any seat, or watches a match', () => {
  for (const [input, line] of [
    [{ ticket: '7-abc' }, 'RESUME:7-abc'],
    [{ ticket: '' }, 'JOIN'],
    [{ match: 7, watches: true }, 'SPECTATE:7'],
  ]) {
    const client = startClient(input);
    client.connect();
    assert.is(client.sent(), line);
  }
});

test('a reserved seat that is lost is not swapped for any other', () => {
  const client = startClient({ ticket: 'key' });
  client.connect(...SEATED);
  client.drop();
  client.connect('ERROR:BAD_TOKEN:It is over.');
  assert.equal(
    [client.output().code, client.output().reason],
    ['REFUSED', 'That game is off, or over: you were away for too long.'],
  );
});

test('WELCOME lets a member in, but is no seat for a player', () => {
  const member = startMini({}, { name: 'Ann', key: null }, memberMachine);
  const player = startClient();
  for (const one of [member, player]) {
    one.connect('WELCOME:Ann:key:mini:0', 'READY');
    one.wait(10_000);
  }
  assert.equal([member.state(), player.output().code], ['Online.Inside.Free', 'NO_REFEREE']);
});

test('a declaration is sent once there is a seat, and once more after each drop', () => {
  const client = startClient();
  for (const token of ['abc', 'abc']) client.declare({ type: 'MEMBER', token });
  client.connect(...SEATED);
  for (const type of ['HINTS', 'HINTS']) client.declare({ type });
  assert.is(client.sent(), 'JOIN MEMBER:abc HINTS');
  client.drop();
  client.connect(...SEATED);
  assert.is(client.sent(), 'RESUME:key MEMBER:abc HINTS');
});

test('a referee that knows no declaration is sent none, or may refuse it', () => {
  const [plain, older] = [startClient(), startClient()];
  plain.connect('SEAT:1:key');
  older.connect(...SEATED);
  for (const client of [plain, older]) client.declare({ type: 'HINTS' });
  older.place('A1 A2 A3');
  older.hear('ERROR:UNKNOWN');
  assert.equal(
    [plain.sent(), older.state(), older.context().notice],
    ['JOIN', 'Online.Waiting', null],
  );
});

test('it asks for the countdown, and keeps the time and who has used hints', () => {
  const client = startClient({ wantsCountdown: true });
  client.connect(...SEATED, 'CLOCK:30', 'TIME:12', 'HINTED:2', 'HINTED:1', 'HINTED:1');
  const { secondsLeft, hinted } = client.context();
  assert.equal([client.sent(), secondsLeft, hinted], ['JOIN COUNTDOWN', 12, [2, 1]]);
});

test('a spectator declares nothing', () => {
  const client = startClient({ wantsCountdown: true, watches: true });
  client.connect('RULES:mini', 'CLOCK:30');
  client.declare({ type: 'HINTS' });
  assert.equal([client.sent(), client.context().moveSeconds], ['WATCH', 30]);
});
