// The referee beyond the mini game. referee.test.js runs these, and counts their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { CLASSIC, SALVO } from '../../dist/game/rules.js';
import { MAX_AUDIENCE } from '../../dist/machines/referee/lobby-setup.js';
import {
  MAX_REMARKS,
  MAX_SPECTATOR_LINES,
  MAX_SPECTATORS,
} from '../../dist/machines/referee/match-context.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { encodeText } from '../../dist/protocol/peer-text.js';
import { FLEET } from '../released/support.js';
import { FLEET_CELLS, shipLines } from '../support/refereed.js';
import { start } from '../support/machines.js';
import { startReferee } from '../support/referee.js';

const PLACE = shipLines('PLACE').join('\n');
const [PLACED, REVEAL] = ['PLACED', 'REVEAL'].map((type) => shipLines(type).join(' '));
const MINI_PLACE = 'PLACE:A1:A2:A3';

function seated(input, lines = input?.rules ? PLACE : MINI_PLACE) {
  const referee = startReferee(input);
  const [one, two] = [1, 2].map(() => referee.connect(`JOIN\n${lines}`));
  const started = [one.heard(), two.heard()];
  return { ...referee, one, two, started };
}

test('classic: ships come by name, a sinking is told, and both fleets are shown at the end', () => {
  const { one, two, started, connect } = seated({ rules: CLASSIC });
  assert.equal(started[0], 'RULES:classic SEAT:1:1-s1 TURN:1');
  const water = allCells(10).reverse();
  const fire = (cells) =>
    cells.forEach((cell) => (one.say(`FIRE:${cell}`), two.say(`FIRE:${water.shift()}`)));
  fire(['E1', 'E2']);
  const told =
    'HIT:1:E1 TURN:2 MISS:2:J10 TURN:1 HIT:1:E2 SUNK:1:E2:Patrol Boat TURN:2 MISS:2:J9 TURN:1';
  assert.equal([one.heard(), two.heard()], [told, told]);
  const soFar = told.replace(/TURN:\d (?=.)/g, '');
  const spectator = connect('WATCH');
  assert.is(spectator.heard(), `RULES:classic ${soFar}`);
  fire(FLEET_CELLS.slice(0, -2));
  const end = 'HIT:1:D3 SUNK:1:D3:Submarine GAME OVER:1:SUNK';
  assert.ok(two.heard().endsWith(`${end} ${REVEAL} (closed)`));
  const [before, after] = spectator.heard().split(end);
  assert.not.match(before, 'REVEAL');
  assert.is(after, ` FLEET:1 ${REVEAL} FLEET:2 ${REVEAL} (closed)`);
});

test('classic: a bad ship is refused with its cause, and a part of a fleet survives a drop', () => {
  const referee = startReferee({ rules: CLASSIC });
  const one = referee.connect('JOIN\nplace: patrolboat : e2:E1');
  referee.connect('JOIN');
  one.heard();
  const faults = {
    'Patrol Boat:J1:J2': 'ALREADY_PLACED',
    'Cruiser:E2:F2:G2': 'OVERLAP',
    'Cruiser:A1:B2:C3': 'BAD_SHIP',
    'Cruiser:A1:A2': 'BAD_SHIP',
    'Cruiser:A9:A10:A11': 'BAD_SHIP',
    'Canoe:A1:A2:A3': 'BAD_SHIP',
    'A1:A2:A3': 'BAD_SHIP',
  };
  for (const [fields, code] of Object.entries(faults))
    assert.is(one.say(`PLACE:${fields}`).heard(), `ERROR:${code}`, fields);
  assert.is(one.say('LEAVE').heard(), 'ERROR:ALREADY_PLACED');
  one.leave();
  assert.is(
    referee.connect('RESUME:1-s1').heard(),
    'RULES:classic SEAT:1:1-s1 PLACED:Patrol Boat:E2:E1',
  );
});

test('salvo: a volley has one shot for each ship afloat, and is taken whole or not at all', () => {
  const { one, two, started } = seated({ rules: SALVO });
  assert.match(started[1], /TURN:1:5$/);
  const faults = {
    'E1:E2:J1:J2': 'BAD_VOLLEY',
    'E1:E2:J1:J2:J3:J4': 'BAD_VOLLEY',
    'E1:E2:J1:J2:e1': 'REPEATED',
    'E1:E2:J1:J2:K1': 'OFF_GRID',
    'E1:E2:J1:J2:': 'BAD_CELL',
  };
  for (const [cells, code] of Object.entries(faults))
    assert.is(one.say(`FIRE:${cells}`).heard(), `ERROR:${code}`, cells);
  assert.is(two.heard(), '');
  one.say('FIRE:E1:J1:E2:J2:J3');
  assert.is(
    two.heard(),
    'HIT:1:E1 MISS:1:J1 HIT:1:E2 SUNK:1:E2:Patrol Boat MISS:1:J2 MISS:1:J3 TURN:2:4',
  );
});

test('salvo: the shots after the winning one are not fired', () => {
  const { one, two } = seated({ rules: SALVO });
  const [targets, water] = [[...FLEET_CELLS, 'J1', 'J2', 'J3'], allCells(10).reverse()];
  for (let turn = 0; turn < 4; turn++) {
    one.say(`FIRE:${targets.splice(0, 5).join(':')}`);
    const [, shots] = /TURN:2:(\d)$/.exec(one.heard()) ?? [];
    if (shots) two.say(`FIRE:${water.splice(0, shots).join(':')}`);
  }
  assert.match(two.heard(), 'HIT:1:E2 SUNK:1:E2:Patrol Boat GAME OVER:1:SUNK');
});

test('names and chat reach the others as text, and a name also those who come later', () => {
  const referee = startReferee({ moveTimeMs: 60_500 });
  const one = referee.connect(`JOIN\nNAME:${encodeText('Åsa\x1b[2J\u202e\u0085')}`);
  const [two, spectator] = [referee.connect('JOIN'), referee.connect('WATCH')];
  const name = `NAME:1:${encodeText('Åsa[2J')}`;
  assert.is(two.heard(), `SEAT:2:1-s2 CLOCK:60.5 ${name}`);
  assert.is(spectator.heard(), `RULES:mini CLOCK:60.5 ${name}`);
  one.heard();
  two.say('NAME:Blue\nSAY: 1: a:b \nSAY:\x07');
  const told = 'NAME:2:Blue SAID:2:1: a:b';
  assert.equal([one.heard(), spectator.heard(), two.heard()], [told, told, '']);
});

test('a name has 24 characters, a message 120, and a seat 20 of them in 10 s', () => {
  const { one, two, clock } = seated();
  const wide = (length) => encodeText('🚢'.repeat(length));
  assert.is(
    one.say(`NAME:${wide(25)}\nSAY:${wide(121)}`).heard(),
    'ERROR:LONG_TEXT ERROR:LONG_TEXT',
  );
  assert.is(one.say(`NAME:${wide(24)}\nSAY:${wide(120)}`).heard(), '');
  assert.is(two.heard(), `NAME:1:${wide(24)} SAID:1:${wide(120)}`);
  assert.is(two.say('SAY:hi\n'.repeat(MAX_REMARKS + 1)).heard(), 'ERROR:TOO_FAST');
  assert.is(one.heard().split(' ').length, MAX_REMARKS);
  clock.advance(10_000);
  assert.is(two.say('SAY:again').heard(), '');
  assert.is(one.heard(), 'SAID:2:again');
});

for (const [when, lines, reveal] of [
  ['while placing', 'PING', ''],
  ['out of turn', MINI_PLACE, ' REVEAL:A1:A2:A3'],
]) {
  test(`resigning ${when} ends the game for all at once`, () => {
    const { one, two, log } = seated({}, lines);
    const told = `RESIGNED:2 GAME OVER:1:FORFEIT${reveal} (closed)`;
    assert.equal([two.say('RESIGN').heard(), one.heard()], [told, told]);
    assert.is(log.at(-1), 'Match 1: player 1 won by forfeit: the other resigned');
  });
}

test('with no opponent, resigning or leaving only frees the seat', () => {
  const { connect } = startReferee();
  assert.is(connect('JOIN\nRESIGN').heard(), 'SEAT:1:1-s1 (closed)');
  assert.is(connect('JOIN\nLEAVE').heard(), 'SEAT:1:2-s2 (closed)');
});

test('a client that cannot play the rules gives its seat to the next one', () => {
  const { connect, clock, lobby } = startReferee({
    rules: CLASSIC,
    moveTimeMs: 5000,
    forever: true,
  });
  connect('JOIN:other');
  const one = connect(`JOIN\n${PLACE}`);
  assert.match(connect('JOIN\nNAME:Wrong\nLEAVE').heard(), /\(closed\)$/);
  clock.advance(6000);
  assert.is(connect(`JOIN\n${PLACE}`).heard(), 'RULES:classic SEAT:2:2-s4 CLOCK:5 TURN:1');
  assert.match(one.heard(), /NAME:2:Wrong NAME:2: TURN:1$/);

  const [away, wrong] = [connect('JOIN:den'), connect('JOIN:den')];
  away.leave();
  wrong.say('LEAVE');
  clock.advance(31_000);
  assert.equal(
    lobby.getSnapshot().context.bookings.map(({ room }) => room),
    ['other'],
  );
});

test('--move-time starts with the second seat, and anew with each turn but no refusal', () => {
  const referee = startReferee({ moveTimeMs: 5000 });
  const one = referee.connect(`JOIN\n${MINI_PLACE}`);
  referee.clock.advance(60_000);
  const two = referee.connect('JOIN');
  for (const [player, line] of [
    [two, MINI_PLACE],
    [one, 'FIRE:D4'],
    [two, 'FIRE:Z9'],
  ]) {
    referee.clock.advance(4900);
    player.say(line);
  }
  assert.not.match(one.heard(), 'GAME OVER');
  referee.clock.advance(200);
  assert.is(one.heard(), 'LATE:2 GAME OVER:1:FORFEIT REVEAL:A1:A2:A3 (closed)');
});

test('whoever has not placed in time loses', () => {
  const { two, clock } = seated({ moveTimeMs: 5000 }, 'PAUSE');
  two.say(MINI_PLACE);
  clock.advance(5000);
  assert.is(two.heard(), 'LATE:1 GAME OVER:2:FORFEIT (closed)');
});

for (const ships of [0, 2]) {
  test(`a match that is restored with ${ships} ships in still keeps its move time`, () => {
    const match = start(matchMachine, { number: 1, graceMs: 9000, moveTimeMs: 1000 });
    for (const from of [1, 2])
      match.actor.send({ type: 'sit', from, connection: from, token: `${from}` });
    for (const from of [1, 2].slice(0, ships))
      match.actor.send({ type: 'PLACE', from, cells: ['A1', 'A2', 'A3'] });
    match.restore();
    match.wait(1000);
    assert.equal(match.context().game.verdict, { winner: 2, how: 'FORFEIT', cause: 'LATE' });
  });
}

for (const [cause, end] of Object.entries({
  RESIGNED: ({ two }) => two.say('RESIGN'),
  LATE: ({ clock }) => clock.advance(5000),
})) {
  test(`whoever comes after a game that ended with ${cause} is told all of it`, () => {
    const game = seated({ rules: CLASSIC, moveTimeMs: 5000, forever: true });
    const { one, two, connect } = game;
    for (const [player, line] of [
      [one, 'NAME:Red'],
      [two, 'NAME:Blue'],
      [one, 'FIRE:E1'],
      [two, 'FIRE:J1'],
      [one, 'FIRE:E2'],
    ])
      player.say(line);
    one.leave();
    assert.match(connect('WATCH').heard(), /TURN:2 AWAY:1$/);
    end(game);
    const story = `HIT:1:E1 MISS:2:J1 HIT:1:E2 SUNK:1:E2:Patrol Boat ${cause}:2 GAME OVER:1:FORFEIT`;
    assert.not.match(two.heard(), 'REMATCH');
    assert.is(connect('REMATCH:1-s2').heard(), 'ERROR:BAD_TOKEN (closed)');
    assert.equal(
      ['WATCH', 'RESUME:1-s1', 'RESUME:1-s2'].map((line) => connect(line).heard()),
      [
        `RULES:classic CLOCK:5 NAME:1:Red NAME:2:Blue ${story} FLEET:1 ${REVEAL} FLEET:2 ${REVEAL} (closed)`,
        `RULES:classic SEAT:1:1-s1 ${PLACED} CLOCK:5 NAME:2:Blue ${story} ${REVEAL} (closed)`,
        `RULES:classic SEAT:2:1-s2 ${PLACED} CLOCK:5 NAME:1:Red ${story} ${REVEAL} (closed)`,
      ],
    );
  });
}

test('a spectator may come first, takes no seat, and is told when the referee halts', () => {
  const { connect, lobby, clock } = startReferee();
  connect('WATCH').leave();
  assert.equal(lobby.getSnapshot().context.bookings, []);
  const [spectator, other] = [connect('WATCH:anywhere'), connect('WATCH')];
  other.leave();
  const [one] = [1, 2].map(() => connect(`JOIN\n${MINI_PLACE}`));
  assert.is(one.heard(), 'SEAT:1:2-s1 TURN:1');
  lobby.send({ type: 'halt' });
  clock.advance(10);
  assert.is(spectator.heard(), 'RULES:mini TURN:1 ERROR:SHUTDOWN (closed)');
});

test("a spectator gets the room's latest game, and not one that has yet to begin", () => {
  const { connect } = startReferee({ forever: true });
  for (const line of [
    'JOIN:a\nNAME:old',
    'JOIN:a',
    'JOIN:a\nNAME:new',
    'JOIN:a',
    'JOIN:a\nNAME:lone',
    'JOIN:b\nNAME:b',
  ])
    connect(line);
  assert.equal(
    ['WATCH:A', 'WATCH:b', 'WATCH', `WATCH:${'x'.repeat(33)}`].map((line) => connect(line).heard()),
    ['RULES:mini NAME:1:new', 'RULES:mini NAME:1:b', 'RULES:mini', 'ERROR:BAD_ROOM (closed)'],
  );
});

test('a spectator has no say, and one that floods is dropped with no word to the players', () => {
  const { one, connect } = seated();
  const [quiet, loud] = [connect('WATCH'), connect('WATCH')];
  assert.is(
    quiet.say('FIRE:A1\nRESIGN').heard(),
    'RULES:mini TURN:1 ERROR:WATCHING ERROR:WATCHING',
  );
  const heard = loud.say('SAY:hi\n'.repeat(5000)).heard();
  assert.is(heard.match(/WATCHING/g).length, MAX_SPECTATOR_LINES);
  assert.match(heard, /ERROR:FLOOD \(closed\)$/);
  assert.match(connect(`WATCH\n${'x'.repeat(2000)}`).heard(), /\(closed\)$/);
  assert.is(one.say('FIRE:D4').heard(), 'MISS:1:D4 TURN:2');
  assert.is(quiet.heard(), 'MISS:1:D4 TURN:2');
});

test('a match has 32 spectators and a referee 1,000, and those who leave make room', () => {
  const { connect, lobby } = startReferee({ forever: true });
  const spectators = Array.from({ length: MAX_SPECTATORS + 1 }, () => connect('WATCH'));
  assert.equal(
    spectators.slice(-2).map((one) => one.heard()),
    ['RULES:mini', 'ERROR:FULL (closed)'],
  );
  lobby.send({ type: 'audienceChanged', by: MAX_AUDIENCE - MAX_SPECTATORS });
  assert.is(connect('WATCH:den').heard(), 'ERROR:FULL (closed)');
  spectators[0].leave();
  assert.is(connect('WATCH:den').heard(), 'RULES:mini');
});

function ended() {
  const game = seated({ forever: true });
  game.one.say('RESIGN');
  return game;
}

test('a rematch changes the seats, is for those two alone, and can be watched', () => {
  const { one, two, connect } = ended();
  assert.match(one.heard(), /REVEAL:A1:A2:A3 REMATCH:1-s1 \(closed\)$/);
  assert.match(two.heard(), /REMATCH:1-s2 \(closed\)$/);
  const spectator = connect('WATCH');
  assert.is(connect('REMATCH:1-s1\nNAME:Red').heard(), 'SEAT:2:2-s3');
  assert.equal(
    ['REMATCH:1-s1', 'REMATCH:1-s9', 'JOIN', 'REMATCH:1-S2', 'REMATCH:1-s2'].map((line) =>
      connect(line).heard(),
    ),
    [
      'ERROR:BAD_TOKEN (closed)',
      'ERROR:BAD_TOKEN (closed)',
      'SEAT:1:3-s6',
      'SEAT:1:2-s7 NAME:2:Red',
      'ERROR:BAD_TOKEN (closed)',
    ],
  );
  assert.is(spectator.heard(), 'RULES:mini NAME:2:Red');
});

test('a rematch that the other player does not take up ends after the grace time', () => {
  const { connect, clock } = ended();
  connect('REMATCH:1-s2').leave();
  const again = connect('REMATCH:1-s2');
  clock.advance(33_000);
  assert.is(again.heard(), 'SEAT:1:3-s4 ERROR:NO_REMATCH (closed)');
  assert.is(connect('REMATCH:1-s1').heard(), 'ERROR:BAD_TOKEN (closed)');
});

test("a game that is carried on is told to both, and goes on at whoever's turn it was", () => {
  const shot = (by, cell, result, ship) => ({ by, shot: { cell, result, ship } });
  const moves = [shot(1, 'E1', 'hit'), shot(2, 'J1', 'miss'), shot(1, 'E2', 'sunk', 'Patrol Boat')];
  const firstGame = { rules: CLASSIC, fleets: { 1: FLEET, 2: FLEET }, moves, verdict: null };
  const { connect } = startReferee({ rules: CLASSIC, firstGame, forever: true });
  const one = connect('JOIN');
  assert.is(
    one.heard(),
    `RULES:classic SEAT:1:1-s1 ${PLACED} HIT:1:E1 MISS:2:J1 HIT:1:E2 SUNK:1:E2:Patrol Boat`,
  );
  connect('JOIN').say('FIRE:J2');
  assert.equal(
    [one.heard(), connect('JOIN').heard()],
    ['TURN:2 MISS:2:J2 TURN:1', 'RULES:classic SEAT:1:2-s3'],
  );
});

test('each line is refused where it does not belong', () => {
  const { one, connect } = seated();
  assert.is(one.say('WATCH\nREMATCH:1-s1').heard(), 'ERROR:UNKNOWN ERROR:UNKNOWN');
  for (const line of ['NAME:x', 'SAY:x', 'RESIGN', 'LEAVE'])
    assert.is(connect(line).heard(), 'ERROR:JOIN_FIRST (closed)');
});
