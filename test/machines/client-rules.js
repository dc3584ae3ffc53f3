// The refereed client beyond the mini game. client.test.js runs these, and counts their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { seededRandom } from '../../dist/game/random.js';
import { RULEBOOK } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { clientState } from '../../dist/machines/app/game-state.js';
import { startMini } from '../support/mini.js';
import { FLEET_CELLS, shipLines } from '../support/refereed.js';

function placeDrawn(client, seed = 1) {
  const fleet = randomFleet(client.captain.input.view.rules, seededRandom(seed));
  client.captain.send({ type: 'place', fleet });
}

/** It has placed a fleet, if it was asked for one. */
function seatedAt(rules, input) {
  const client = startMini({}, { rulebook: RULEBOOK, pings: false, ...input });
  client.connect(`RULES:${rules}`, 'SEAT:1:key');
  if (client.captain.input) placeDrawn(client);
  return {
    ...client,
    view: () => clientState(client.actor.getSnapshot()),
    reason: () => client.context().notice?.reason,
    say: (text) => client.actor.send({ type: 'say', text }),
  };
}

function aimingAt(rules, turn = 'TURN:1', input = {}) {
  const client = seatedAt(rules, input);
  client.hear(turn);
  client.sent();
  return client;
}

test('it plays the rules that the referee names, with a name and a whole fleet', () => {
  const client = seatedAt('classic', { name: 'Blue' });
  assert.match(
    client.sent(),
    /^JOIN NAME:Blue PLACE:Aircraft Carrier(:\w+){5} .* PLACE:Patrol Boat(:\w+){2}$/,
  );
  client.hear('CLOCK:2.5', 'NAME:2:Red', 'ERROR:ALREADY_PLACED:', 'TURN:1');
  const { names, moveSeconds } = client.view().table;
  assert.equal([client.state(), names[2], moveSeconds], ['Online.MyTurn.Aiming', 'Red', 2.5]);
});

test('a referee that names no rules is played as mini, and is sent nothing new', () => {
  for (const leave of ['resign', 'quit']) {
    const client = startMini({}, { rulebook: RULEBOOK, name: 'Blue' });
    client.connect('SEAT:1:key');
    placeDrawn(client);
    client.hear('TURN:1');
    client.captain.send({ type: 'say', text: 'hello' });
    assert.is(client.context().notice.reason, 'This referee has no chat.');
    client.captain.send(leave);
    assert.match(client.sent(), /^JOIN PLACE(:[A-D][1-4]){3}$/);
    assert.equal([client.state(), client.output()], ['Left', null]);
  }
});

test('a hit is shown only once it is known whether it sank a ship', () => {
  const client = aimingAt('classic');
  client.hear('HIT:1:J10');
  assert.equal(client.view().theirs.shots, []);
  client.hear('SUNK:1:J10:patrolboat', 'SUNK:1:A1:Cruiser', 'SUNK:1:J10:Cruiser');
  assert.equal(client.view().theirs.shots, [{ cell: 'J10', result: 'sunk', ship: 'Patrol Boat' }]);
});

test('a shot off the grid, or a ship of other rules, is ignored', () => {
  const client = aimingAt('mini', 'TURN:1:5');
  const { game } = client.context();
  client.hear('HIT:2:J10', 'PLACED:Cruiser:A1:A2:A3', 'PLACED:A1:A2:A4');
  assert.equal([client.context().game, client.context().shotsDue], [game, 1]);
});

test('a volley loses nothing to a mistake, and fires when it is full', () => {
  const client = aimingAt('salvo', 'TURN:1:4');
  const volley = () => client.context().volley.join(' ');
  client.shoot('A1');
  client.shoot('A2');
  client.captain.send('takeBack');
  client.shoot('b1, c 1');
  for (const [text, reason] of Object.entries({
    'D1 D2': 'That is 2 cells, and you have 1 shot.',
    b1: 'B1 is in this volley already.',
    K1: '"K1" is off the grid: rows are A-J, columns 1-10.',
    '--': '"--" is not a cell: give a letter and a number, like B3.',
  })) {
    client.shoot(text);
    assert.equal([client.reason(), volley()], [reason, 'A1 B1 C1']);
  }
  client.captain.send('takeBack');
  assert.equal([volley(), client.captain.input.named, client.sent()], ['A1 B1', ['A1', 'B1'], '']);
  client.shoot('j9 j10');
  client.actor.send({ type: 'takeBack' });
  assert.equal([client.sent(), volley()], ['FIRE:A1:B1:J9:J10', 'A1 B1 J9 J10']);
  client.drop();
  client.connect('RULES:salvo', 'SEAT:1:key', 'TURN:1:4');
  assert.is(client.sent(), 'RESUME:key FIRE:A1:B1:J9:J10');
  client.hear('MISS:1:A1', 'HIT:1:B1', 'MISS:1:J9', 'MISS:1:J10', 'TURN:2:5');
  assert.equal([volley(), client.view().theirs.shots.length], ['', 4]);
});

test('a sinking that a drop has hidden is caught up on, whosever turn it was', () => {
  for (const steps of [[], ['TURN:2'], ['TURN:1']]) {
    const client = seatedAt('classic');
    client.hear(...steps);
    client.drop();
    client.connect('SEAT:1:key', 'HIT:2:A1', 'SUNK:2:A1:Cruiser');
    assert.is(client.context().received[0].ship, 'Cruiser');
  }
});

test("an earlier run's token brings back its fleet and its shots, and nothing is placed", () => {
  const client = seatedAt('classic', { token: 'key' });
  client.hear(...shipLines('PLACED'), 'HIT:1:A1', 'MISS:2:J1', 'TURN:1');
  const { mine, theirs } = client.view();
  assert.equal(
    mine.fleet.flatMap(({ cells }) => cells),
    FLEET_CELLS,
  );
  assert.equal(
    [theirs.shots.length, client.state(), client.sent()],
    [1, 'Online.MyTurn.Aiming', 'RESUME:key'],
  );
});

test('ships that an earlier run had placed stay, and only the rest are drawn', () => {
  for (let seed = 0; seed < 10; seed++) {
    const client = seatedAt('classic', { token: 'key' });
    client.hear(...shipLines('PLACED').slice(1));
    client.wait(1000);
    placeDrawn(client, seed);
    const sent = client.sent();
    assert.match(sent, /^RESUME:key PLACE:Aircraft.* PLACE:Patrol Boat:E1:E2$/);
    assert.is(new Set(sent.match(/[A-J]\d+/g)).size, 17);
  }
});

test('a fleet that the referee tells of late is taken too', () => {
  const client = seatedAt('mini', { token: 'key' });
  client.wait(1000);
  client.hear('PLACED:A1:A2:A3');
  assert.is(client.state(), 'Online.Waiting');
});

test('a token that has lapsed is dropped for a new seat', () => {
  const client = startMini({}, { token: 'old', room: 'den' });
  client.connect('ERROR:BAD_TOKEN:');
  client.wait(250);
  client.connect('SEAT:1:new');
  assert.equal([client.sent(), client.state()], ['RESUME:old JOIN:den', 'Online.Placing']);
});

for (const [rules, end, reason] of [
  [
    'salvo',
    (client) => client.drop(),
    'The referee runs salvo. Use: battleship play ref 4444 --room "den"',
  ],
  [
    'chess\x1b',
    (client) => client.wait(1000),
    'The referee runs "chess\\x1b", which this version cannot play.',
  ],
]) {
  test(`at a referee that runs ${rules.slice(0, 5)}, the mini client gives the seat back`, () => {
    const client = startMini({}, { room: 'den', pings: false });
    client.connect(`RULES:${rules}`, 'SEAT:2:key');
    end(client);
    assert.equal(
      [client.sent(), client.output()],
      ['JOIN:den LEAVE', { code: 'OTHER_RULES', reason }],
    );
  });
}

test('a referee that comes back with other rules ends the game', () => {
  const client = seatedAt('mini');
  client.drop();
  client.connect('RULES:salvo');
  assert.is(client.output().reason, 'The referee runs salvo. Use: battleship play ref 4444');
});

test('chat costs no turn, and a message that is not sent says why', () => {
  const client = aimingAt('mini');
  client.say(' good: luck\x07');
  client.say('');
  assert.is(client.reason(), 'Type say, and then your message.');
  client.say('x'.repeat(121));
  assert.match(client.reason(), 'at most 120 characters');
  client.shoot('A1');
  client.hear('ERROR:TOO_FAST:Wait.', ...[1, 2, 3, 4].map((text) => `SAID:2:${text}\x1b`));
  assert.equal(
    [client.sent(), client.state(), client.reason()],
    ['SAY:good: luck FIRE:A1', 'Online.MyTurn.AwaitingAnswer', 'The referee says: Wait.'],
  );
  assert.equal(
    client.view().table.chat.map(({ text }) => text),
    ['1', '2', '3', '4'],
  );
  client.drop();
  client.say('anyone?');
  assert.is(client.reason(), 'The connection is down, so nothing was said.');
});

for (const [name, then, state] of [
  [
    'an answer',
    (client) => {
      client.hear(
        'MISS:2:A1',
        'HIT:2:A2',
        'SUNK:2:A2:Ship',
        'RESIGNED:1',
        'GAME OVER:2:FORFEIT',
        'REVEAL:A1:A2:A3',
      );
      client.drop();
    },
    'GameOver',
  ],
  ['a close', (client) => client.drop(), 'Left'],
  ['silence', (client) => client.wait(1000), 'Left'],
]) {
  test(`quitting resigns, and ends on ${name}`, () => {
    const client = aimingAt('mini');
    client.captain.send('quit');
    then(client);
    assert.equal([client.sent(), client.state(), client.output()], ['RESIGN', state, null]);
  });
}

test('a referee that cannot be told of a resignation is left at once', () => {
  const client = aimingAt('mini');
  client.drop();
  client.shoot('A1');
  client.actor.send({ type: 'resign' });
  assert.equal([client.sent(), client.state()], ['', 'Left']);
});

test('before a seat and after the result, quitting sends nothing', () => {
  const [early, late] = [startMini(), aimingAt('classic')];
  late.hear('LATE:2', 'GAME OVER:1:FORFEIT', 'REMATCH:key');
  for (const client of [early, late]) client.actor.send({ type: 'quit' });
  assert.equal([early.state(), late.state(), late.sent()], ['Left', 'GameOver', '']);
  assert.equal([late.view().ending.cause, late.context().offer], ['LATE', 'key']);
});

test('a rematch is asked for in place of a seat', () => {
  assert.match(seatedAt('mini', { rematch: 'offer' }).sent(), /^REMATCH:offer PLACE/);
});

test('a spectator whose connection drops after the last hit does not go on to another match', () => {
  const client = startMini({}, { watches: true });
  client.connect('RULES:mini', 'HIT:2:A1', 'HIT:2:A2', 'HIT:2:A3');
  client.drop();
  assert.equal(
    [client.state(), client.context().game.verdict.winner, client.dial.running.length],
    ['GameOver', 2, 0],
  );
});

test('a spectator follows both sides, starts over after a drop, and is shown both fleets', () => {
  const client = startMini({}, { rulebook: RULEBOOK, watches: true, room: 'den' });
  client.connect('RULES:classic', 'HIT:1:J1', 'TURN:2');
  client.drop();
  client.connect('RULES:classic', 'MISS:1:J2', 'HIT:2:E1', 'SUNK:2:E1:Patrol Boat', 'TURN:1');
  client.hear(
    'GAME OVER:2:SUNK',
    'FLEET:1',
    shipLines('REVEAL')[0],
    'FLEET:2',
    ...shipLines('REVEAL'),
  );
  client.drop();
  const { mine, theirs } = clientState(client.actor.getSnapshot());
  assert.equal(
    [mine.fleet.length, theirs.fleet.length, theirs.shots],
    [1, 5, [{ cell: 'J2', result: 'miss' }]],
  );
  assert.equal([client.sent(), client.state()], ['WATCH:den WATCH:den', 'GameOver']);
});
