import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { classicMachine, formatClassicMessage } from '../../dist/index.js';
import { assertFields, drive, fake, FLEET, SINKING } from './support.js';

const AT = { host: '127.0.0.1', port: 4000 };
const SERVICES = ['udp', 'port', 'dial', 'link', 'gunner'];
const AIMING = 'Playing.MyTurn.Aiming';
const AWAITING = 'Playing.MyTurn.AwaitingAnswer';
const THEIR_TURN = 'Playing.TheirTurn';

const inputFor = (by, more) => ({ meeting: { by, ...AT }, fleet: FLEET, ...more });
const heard = (message) => ({ ...message, line: formatClassicMessage(message) });
const shoot = (text) => ({ type: 'shoot', text });
const ACCEPTED = { type: 'accepted', connection: 7, host: '127.0.0.2' };
const CONNECTED = { ...ACCEPTED, type: 'connected' };

test('with no services, it announces itself and wins as Player 1', () => {
  const { walk, isIn, now } = drive(classicMachine, inputFor('search'));
  isIn('Searching.Listening30s');
  walk(
    [29_999, 'Searching.Listening30s'],
    [1, 'Searching.Offering.OpeningPort'],
    [{ type: 'portOpened', port: 5000 }, 'Searching.Offering.Announcing'],
    [1000, 'Searching.Offering.AwaitingConnect'],
    [28_999, 'Searching.Offering.AwaitingConnect'],
    [1, 'Searching.Offering.Announcing'],
    [ACCEPTED, AIMING],
    [shoot('K1'), AIMING],
  );
  for (const answer of SINKING.slice(0, -1))
    walk(
      [shoot(answer.cell), AWAITING],
      [heard(answer), THEIR_TURN],
      [heard({ type: 'FIRE', cell: 'J10' }), AIMING],
    );
  walk([shoot('e2'), AWAITING], [heard(SINKING.at(-1)), 'GameOver']);

  const results = { HIT: 'hit', SUNK: 'sunk', 'GAME OVER': 'gameOver' };
  assert.equal([now().value, now().output], ['GameOver', { result: 'won', shots: 17 }]);
  assertFields(now().context, {
    player: 1,
    fired: SINKING.map(({ type, ...shot }) => ({ ...shot, result: results[type] })),
    received: Array(16).fill({ cell: 'J10', result: 'miss' }),
  });
});

test('with its services faked, it hears an announcement and loses as Player 2', () => {
  const { walk, now, udp, dial, link, gunner } = drive(
    classicMachine,
    inputFor('search'),
    SERVICES,
  );
  const host = { host: '127.0.0.2', port: 5555 };
  walk(
    [{ type: 'NEW PLAYER', ...host, isThisMachine: false }, 'Searching.Connecting'],
    [CONNECTED, THEIR_TURN],
  );
  const misses = SINKING.slice(0, -1).map(({ cell }) => ({ cell, result: 'miss' }));
  for (const { cell } of misses) {
    walk([heard({ type: 'FIRE', cell }), AIMING]);
    gunner.report(shoot(cell));
    walk([heard({ type: 'MISS', cell }), THEIR_TURN]);
  }
  walk(
    [heard({ type: 'FIRE', cell: 'E2' }), 'Playing.Closing'],
    [{ type: 'xstate.done.actor.link', output: { ending: 'closed', pending: '' } }, 'GameOver'],
  );

  assert.equal([now().output, now().context.player], [{ result: 'lost', shots: 16 }, 2]);
  assertFields([udp.inputs, udp.commands, dial.inputs], [[AT], [], [host]]);
  assertFields(
    gunner.inputs,
    misses.map((_, turn) => misses.slice(0, turn)),
  );
  assertFields(link.inputs, [{ connection: 7, stallTimeoutMs: 60_000 }]);
  const sent = SINKING.flatMap((answer) => [answer, { type: 'FIRE', cell: answer.cell }]).slice(
    0,
    -1,
  );
  assertFields(link.commands, [
    ...sent.map((message) => ({ type: 'send', message })),
    { type: 'hangUp' },
  ]);
  assert.equal(
    [udp, dial, link, gunner].map(({ running }) => running),
    [0, 0, 0, 0],
  );
});

test('a search offers `gamePort` after `listenMs`, and skips a busy port', () => {
  const input = inputFor('search', { gamePort: 5500, listenMs: 2000 });
  const { walk, udp, port } = drive(classicMachine, input, SERVICES);
  walk(
    [2000, 'Searching.Offering.OpeningPort'],
    [{ type: 'portFailed', code: 'EADDRINUSE' }, 'Searching.Offering.OpeningPort'],
    [{ type: 'portOpened', port: 5501 }, 'Searching.Offering.Announcing'],
  );
  assertFields(
    port.inputs,
    [5500, 5501].map((port) => ({ host: '0.0.0.0', port })),
  );
  assertFields(udp.commands, [{ type: 'NEW PLAYER', port: 5501 }]);
});

test('`host` opens the port of the meeting, and a patient `join` dials it again', () => {
  const host = drive(classicMachine, inputFor('host'), SERVICES);
  host.isIn('Hosting.OpeningPort');
  host.walk([{ type: 'portOpened', port: 4000 }, 'Hosting.AwaitingJoin'], [ACCEPTED, AIMING]);
  const guest = drive(classicMachine, inputFor('join', { joinPatienceMs: 5000 }), SERVICES);
  guest.walk(
    [{ type: 'refused', code: 'ECONNREFUSED' }, 'Joining.Pausing'],
    [200, 'Joining.Connecting'],
    [CONNECTED, THEIR_TURN],
  );
  assertFields([host.port.inputs, guest.dial.inputs], [[AT], [AT, AT]]);
});

// The link is not exported, so this is the only way in which a user could give it a connection.
test('its own link takes a `socket`', () => {
  const socket = fake();
  const link = classicMachine.implementations.actors.link.provide({
    actors: { socket: socket.logic },
  });
  const { walk, now } = drive(classicMachine.provide({ actors: { link } }), inputFor('join'));
  walk([CONNECTED, THEIR_TURN]);
  socket.report({ type: 'data', bytes: 'FIRE:A1\n' });
  socket.report({ type: 'closed' });
  assertFields([socket.inputs, socket.commands], [[7], [{ type: 'write', bytes: 'HIT:A1\n' }]]);
  assertFields(now().output, { result: 'failed', code: 'HUNG_UP' });
});

const UNDER_WAY = [
  [CONNECTED, THEIR_TURN],
  [heard({ type: 'FIRE', cell: 'A1' }), AIMING],
];
const FIRED = [...UNDER_WAY, [shoot('A1'), AWAITING]];
for (const [code, by, steps, last] of [
  ['UDP_FAILED', 'search', [], { type: 'udpFailed', code: 'EADDRINUSE' }],
  ['PORT_FAILED', 'host', [], { type: 'portFailed', code: 'EADDRINUSE' }],
  ['NO_HOST', 'join', [], { type: 'refused', code: 'ECONNREFUSED' }],
  ['NO_SHOT', 'join', UNDER_WAY, { type: 'giveUp', reason: 'Bored.' }],
  ['MALFORMED', 'join', UNDER_WAY, { type: 'malformed', line: 'HELLO' }],
  ['OUT_OF_TURN', 'join', UNDER_WAY, heard({ type: 'FIRE', cell: 'A2' })],
  ['WRONG_CELL', 'join', FIRED, heard({ type: 'MISS', cell: 'A2' })],
  ['NO_ANSWER', 'join', [...FIRED, [59_999, AWAITING]], 1],
]) {
  test(`it fails with ${code}`, () => {
    const { walk, now } = drive(classicMachine, inputFor(by));
    walk(...steps, [last, 'Failed']);
    assertFields(now().output, { result: 'failed', code });
    assert.type(now().output.reason, 'string');
  });
}

test.run();
