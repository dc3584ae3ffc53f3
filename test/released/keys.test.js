// The keys, clicks, typed lines and orders that the two exported clients take. Where the cursor is
// and what is typed are the machine's own, so only the states and the lines sent are judged.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  CLASSIC,
  classicMachine,
  classicServices,
  miniMachine,
  miniServices,
  SALVO,
} from '../../dist/index.js';
import { assertFields, drive, FLEET } from './support.js';

const [SPACE, ENTER, ESCAPE, BACKSPACE] = ['space', 'enter', 'escape', 'backspace'].map((type) => ({
  type,
}));
const [UP, DOWN, LEFT, RIGHT] = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
].map((step) => ({ type: 'arrow', step }));
const typed = (text) => [...text].map((character) => ({ type: 'character', text: character }));
const paste = (text) => ({ type: 'paste', text });
const point = (cell) => ({ type: 'point', cell });
const line = (text) => ({ type: 'line', text });
const shoot = (text) => ({ type: 'shoot', text });
const PLACE = { type: 'place', fleet: FLEET };

const AT = { host: '127.0.0.1', port: 4444 };

/**
 * A client on a fake network, which connects it at once. `hears` gives it lines, and `sent`
 * returns those that it has written since the last call.
 */
function client(machine, input, services) {
  const connection = { handlers: undefined, bytes: '' };
  const network = {
    connect: (to, handlers) => {
      connection.open = () => handlers.connected(7, to);
      return () => undefined;
    },
    listen: (at, handlers) => {
      connection.open = () => {
        handlers.listening(at.port);
        handlers.connected(7, at);
      };
      return () => undefined;
    },
    read: (_, handlers) => (connection.handlers = handlers),
    write: (_, bytes) => (connection.bytes += bytes),
    close: () => undefined,
  };
  const driven = drive(machine.provide(services(network)), input, ['captain']);
  connection.open();
  return {
    ...driven,
    hears: (...lines) => lines.forEach((text) => connection.handlers.data(`${text}\n`)),
    sent() {
      const lines = connection.bytes.split('\n').filter((text) => text && text !== 'PING');
      connection.bytes = '';
      return lines;
    },
  };
}

const peer = (by, more) =>
  client(classicMachine, { meeting: { by, ...AT }, ...more }, classicServices);

/** It is Player 1, and has placed its fleet. */
function seated(rules) {
  const player = client(miniMachine, { referee: AT, room: '', rulebook: [rules] }, miniServices);
  player.hears(`RULES:${rules.name}`, 'SEAT:1:t');
  player.send(PLACE);
  player.sent();
  return player;
}

const AT_OWN_TURN = {
  classic: () => peer('host', { fleet: FLEET }),
  mini() {
    const player = seated(CLASSIC);
    player.hears('TURN:1');
    return player;
  },
};

for (const [name, atOwnTurn] of Object.entries(AT_OWN_TURN)) {
  for (const [how, cell, events] of [
    ['Space', 'A1', [SPACE]],
    ['arrows and Enter', 'B3', [DOWN, DOWN, UP, RIGHT, RIGHT, ENTER]],
    ['arrows that stop at the edge', 'A2', [UP, LEFT, RIGHT, SPACE]],
    ['typing', 'J10', [...typed('j10'), ENTER]],
    ['typing with a space', 'B4', [...typed('b'), SPACE, ...typed('4'), ENTER]],
    ['typing and Backspace', 'C5', [...typed('c4'), BACKSPACE, ...typed('5'), ENTER]],
    ['typing and Escape', 'D6', [...typed('c4'), ESCAPE, ...typed('d6'), ENTER]],
    ['typing after the key for hints', 'C4', [...typed('?c4'), ENTER]],
    ['typing again after a refusal', 'C4', [...typed('k1'), ENTER, ...typed('c4'), ENTER]],
    ['a paste', 'E7', [paste('e7'), ENTER]],
    ['two clicks on one cell', 'F8', [point('A1'), point('F8'), point('F8')]],
    ['a typed line', 'G9', [line('help'), line('k1'), line(' g 9 ')]],
    ['an order', 'H1', [shoot('boat'), shoot('h1')]],
  ]) {
    test(`${name}Machine fires by ${how}`, () => {
      const { send, sent } = atOwnTurn();
      send(...events.slice(0, -1));
      assert.equal(sent(), []);
      send(events.at(-1));
      assert.equal(sent(), [`FIRE:${cell}`]);
    });
  }

  test(`${name}Machine takes keys from its captain, whom it shows the game`, () => {
    const { captain, sent } = atOwnTurn();
    const request = captain.inputs.findLast(({ wants }) => wants === 'shot');
    assertFields(request, {
      view: { rules: CLASSIC, player: 1, mine: { fleet: FLEET }, theirs: { fleet: [], shots: [] } },
      named: [],
    });
    for (const event of [RIGHT, SPACE]) captain.report(event);
    assert.equal(sent(), ['FIRE:A2']);
  });

  test(`${name}Machine fails when its input ends at its own turn`, () => {
    const { send, now } = atOwnTurn();
    send({ type: 'endOfInput' });
    assertFields(now(), {
      value: 'Failed',
      output: { code: name === 'classic' ? 'NO_SHOT' : 'NO_INPUT' },
    });
  });
}

test('classicMachine moves the cursor out of turn, and fires nothing until its turn', () => {
  const { send, hears, sent } = peer('join', { fleet: FLEET });
  send(DOWN, SPACE, ENTER, RIGHT, shoot('C3'), line('C3'));
  hears('FIRE:J10');
  assert.equal(sent(), ['MISS:J10']);
  send(SPACE);
  assert.equal(sent(), ['FIRE:B2']);
});

test('classicMachine with no fleet asks for one, and answers an early shot once it has it', () => {
  const { send, hears, sent, isIn, captain } = peer('join');
  hears('FIRE:A1');
  isIn('Playing.Placing');
  assert.ok(captain.inputs.some(({ wants }) => wants === 'ship'));
  send(PLACE);
  isIn('Playing.MyTurn.Aiming');
  assert.equal(sent(), ['HIT:A1']);
});

for (const [word, output] of [
  ['resign', { result: 'lost', shots: 0 }],
  ['quit', { result: 'failed' }],
]) {
  for (const event of [{ type: word }, line(word)]) {
    test(`classicMachine ends on ${JSON.stringify(event)}, and sends nothing`, () => {
      const { send, sent, now } = AT_OWN_TURN.classic();
      send(event);
      assertFields([now().output, sent()], [output, []]);
      const searcher = drive(classicMachine, { meeting: { by: 'search', ...AT } });
      searcher.walk([event, 'Failed']);
    });

    test(`miniMachine resigns on ${JSON.stringify(event)}`, () => {
      const { walk, sent } = AT_OWN_TURN.mini();
      walk([event, 'Online.Leaving']);
      assert.equal(sent(), ['RESIGN']);
      walk([1000, 'Left']);
    });
  }
}

test('miniMachine chats by an order or a typed line', () => {
  const { send, sent } = seated(CLASSIC);
  send({ type: 'say', text: 'Hello: you' }, line('say Good luck'));
  assert.equal(sent(), ['SAY:Hello: you', 'SAY:Good luck']);
});

test('miniMachine gathers a volley, of which Backspace and `undo` take a cell back', () => {
  const { send, hears, sent } = seated(SALVO);
  hears('TURN:1:3');
  send(SPACE, shoot('B2'), BACKSPACE, line('C3'), line('undo'));
  assert.equal(sent(), []);
  send(line('D4 E5'));
  assert.equal(sent(), ['FIRE:A1:D4:E5']);
});

test('miniMachine places the mini ship by clicks', () => {
  const { walk, hears, sent } = client(miniMachine, { referee: AT, room: '' }, miniServices);
  hears('SEAT:1:t');
  walk(
    [point('B2'), 'Online.Placing.ChoosingStart'],
    [point('B2'), 'Online.Placing.Rotating'],
    [point('D2'), 'Online.Placing.Rotating'],
    [point('D2'), 'Online.Waiting'],
  );
  assert.equal(sent(), ['JOIN', 'PLACE:B2:C2:D2']);
});

test('miniMachine leaves before it has a seat, and frees a seat under other rules', () => {
  const early = drive(miniMachine, { referee: AT, room: '' });
  early.walk([{ type: 'quit' }, 'Left']);
  assert.is(early.now().output, null);

  const { hears, sent, isIn, walk, now } = client(
    miniMachine,
    { referee: AT, room: '' },
    miniServices,
  );
  hears('RULES:classic');
  isIn('Online.Declining');
  hears('SEAT:1:t');
  walk([1000, 'Left']);
  assertFields([sent(), now().output], [['JOIN', 'LEAVE'], { code: 'OTHER_RULES' }]);
});

test.run();
