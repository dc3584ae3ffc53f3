import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { miniMachine, parseRefereeMessage as heard } from '../../dist/index.js';
import { assertFields, drive, fake } from './support.js';

const INPUT = { referee: { host: '127.0.0.1', port: 4444 }, room: 'attic' };
const SERVICES = ['seat', 'keyboard', 'lines'];
const CHOOSING = 'Online.Placing.ChoosingStart';
const ROTATING = 'Online.Placing.Rotating';
const WAITING = 'Online.Waiting';
const AIMING = 'Online.MyTurn.Aiming';
const AWAITING = 'Online.MyTurn.AwaitingAnswer';
const THEIR_TURN = 'Online.TheirTurn';

const SPACE = { type: 'space' };
const RIGHT = { type: 'arrow', step: [0, 1] };
const line = (text) => ({ type: 'line', text });
const sent = (...messages) => messages.map((message) => ({ type: 'send', message }));
const shots = (result, ...cells) => cells.map((cell) => ({ cell, result }));
const PLACED = [
  [heard('SEAT:1:t'), CHOOSING],
  [line('A1 B2 C3'), WAITING],
];
const FIRED = [...PLACED, [heard('TURN:1'), AIMING], [line('D1'), AWAITING]];

test('with no services, it wins by typed lines, over a dropped connection', () => {
  const { walk, isIn, now } = drive(miniMachine, INPUT);
  isIn('Online.Connecting');
  walk(
    ...FIRED,
    [{ type: 'dropped' }, AWAITING],
    [heard('SEAT:1:t'), 'Online.CatchingUp'],
    [heard('PLACED:A1:B2:C3'), 'Online.CatchingUp'],
    [heard('HIT:1:D1'), 'Online.CatchingUp'],
    [heard('TURN:2'), THEIR_TURN],
    [heard('MISS:2:A4'), THEIR_TURN],
    [heard('TURN:1'), AIMING],
    [line('D1'), AIMING],
    [line('D2'), AWAITING],
    [heard('HIT:1:D2'), 'Online'],
    [heard('TURN:2'), THEIR_TURN],
    [heard('HIT:2:A1'), THEIR_TURN],
    [heard('TURN:1'), AIMING],
    [line('D3'), AWAITING],
    [heard('HIT:1:D3'), 'Online'],
    [heard('GAME OVER:1:SUNK'), 'Online.Revealing'],
    [heard('REVEAL:D1:D2:D3'), 'GameOver'],
  );
  assert.equal([now().value, now().output], ['GameOver', null]);
  assertFields(now().context, {
    player: 1,
    fired: shots('hit', 'D1', 'D2', 'D3'),
    received: [...shots('miss', 'A4'), ...shots('hit', 'A1')],
    ending: { won: true, how: 'SUNK' },
  });
});

test('with its services faked, it plays by keys and clicks and loses by forfeit', () => {
  const { walk, isIn, now, seat, keyboard, lines } = drive(miniMachine, INPUT, SERVICES);
  const asked = (request) => assertFields([lines.running, lines.inputs.at(-1)], [1, request]);
  seat.report(heard('SEAT:2:t'));
  asked({ wants: 'ship' });
  keyboard.report(SPACE);
  isIn(ROTATING);
  walk(
    [{ type: 'escape' }, CHOOSING],
    [RIGHT, CHOOSING],
    [SPACE, ROTATING],
    [RIGHT, ROTATING],
    [SPACE, WAITING],
  );
  asked({ wants: 'questions' });
  walk([heard('TURN:1'), THEIR_TURN], [SPACE, THEIR_TURN], [heard('MISS:1:A1'), THEIR_TURN]);
  asked({ wants: 'questions' });
  walk(
    [heard('TURN:2'), AIMING],
    [RIGHT, AIMING],
    [SPACE, AWAITING],
    [heard('MISS:2:A2'), 'Online'],
  );
  walk([heard('TURN:1'), THEIR_TURN], [heard('MISS:1:B1'), THEIR_TURN], [heard('TURN:2'), AIMING]);
  asked({ wants: 'shot', fired: shots('miss', 'A2') });
  walk(
    [{ type: 'click', cell: 'C4' }, AWAITING],
    [heard('GAME OVER:1:FORFEIT'), 'Online.Revealing'],
    [1000, 'GameOver'],
  );

  assertFields(now(), {
    output: null,
    context: { player: 2, ending: { won: false, how: 'FORFEIT' } },
  });
  assertFields(seat.inputs, [INPUT]);
  assertFields(
    seat.commands,
    sent(
      { type: 'PLACE', cells: ['A2', 'B3', 'C4'] },
      { type: 'FIRE', cell: 'A2' },
      { type: 'FIRE', cell: 'C4' },
    ),
  );
  assert.equal([seat.running, keyboard.running, lines.running], [0, 0, 0]);
});

// The seat is not exported, so this is the only way in which a user could give it a connection.
test('its own seat takes a `dial` and a `wire`', () => {
  const [dial, wire] = [fake(), fake()];
  const seat = miniMachine.implementations.actors.seat.provide({
    actors: { dial: dial.logic, wire: wire.logic },
  });
  const { walk } = drive(miniMachine.provide({ actors: { seat } }), INPUT);
  dial.report({ type: 'connected', connection: 7, host: '127.0.0.1' });
  wire.report(heard('SEAT:1:t'));
  wire.report({ type: 'closed' });
  walk([250, CHOOSING]);
  dial.report({ type: 'connected', connection: 8, host: '127.0.0.1' });
  assertFields(
    [dial.inputs, wire.inputs],
    [
      [INPUT.referee, INPUT.referee],
      [7, 8],
    ],
  );
  assertFields(
    wire.commands,
    sent({ type: 'JOIN', room: 'attic' }, { type: 'RESUME', token: 't' }),
  );
});

for (const [code, steps, last] of [
  ['NO_REFEREE', [[9999, 'Online.Connecting']], 1],
  ['NO_INPUT', PLACED.slice(0, 1), { type: 'endOfInput' }],
  ['NO_ANSWER', [...FIRED, [59_999, AWAITING]], 1],
]) {
  test(`it fails with ${code}`, () => {
    // The real seat gives up first, so a game that lasts needs a fake one.
    const { walk, now } = drive(miniMachine, INPUT, code === 'NO_REFEREE' ? [] : SERVICES);
    walk(...steps, [last, 'Failed']);
    assertFields(now().output, { code });
    assert.type(now().output.reason, 'string');
  });
}

test.run();
