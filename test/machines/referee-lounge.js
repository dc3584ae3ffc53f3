// What the lobby and a match do for the lounge and for fair play. referee.test.js runs these, and
// counts their transitions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAX_AUDIENCE } from '../../dist/machines/referee/lobby-setup.js';
import { hush, startLounge } from '../support/lounge.js';
import { startReferee } from '../support/referee.js';

/** Ann has challenged Bob, he has accepted, and only she has taken her seat. */
function reserved(terms = '', options = {}) {
  const lounge = startLounge({}, options);
  const [ann, bob] = lounge.gather('Ann', 'Bob');
  ann.say(`CHALLENGE:Bob:${terms}`);
  bob.say('ACCEPT:Ann');
  return { ...lounge, ann, bob, one: lounge.sit(ann) };
}

test('a referee of one game has no lounge, and the lines of a seat are no first lines', () => {
  const { connect } = startReferee();
  assert.is(connect('LOUNGE:Ann').heard(), 'ERROR:NO_LOUNGE (closed)');
  for (const line of ['HINTS', 'COUNTDOWN', 'MEMBER:x', 'SEEK', 'SPECTATE:x'])
    assert.is(connect(line).heard(), 'ERROR:JOIN_FIRST (closed)');
  assert.is(
    connect('JOIN\nMEMBER:x\nLOUNGE:Ann\nSPECTATE:1').heard(),
    'SEAT:1:1-s2 ERROR:UNKNOWN ERROR:UNKNOWN',
  );
});

test('reserved seats are taken without a word of absence, and no REMATCH follows the game', () => {
  const { one, bob, sit, connect } = reserved();
  assert.is(one.say('PLACE:A1:A2:A3').heard(), 'SEAT:1:1-s3 NAME:2:Bob');
  const two = sit(bob).say('PLACE:B1:B2:B3\nRESIGN');
  assert.is(one.heard(), 'TURN:1 RESIGNED:2 GAME OVER:1:FORFEIT REVEAL:B1:B2:B3 (closed)');
  assert.is(connect(`REMATCH:${two.token}`).heard(), 'ERROR:BAD_TOKEN (closed)');
  assert.match(connect(`RESUME:${two.token}`).heard(), 'GAME OVER:1:FORFEIT');
});

test('SPECTATE reaches only the games of the lounge, and JOIN and WATCH only the others', () => {
  const { connect, lobby, one } = reserved();
  assert.is(connect('WATCH').heard(), 'RULES:mini');
  assert.match(connect('JOIN').heard(), /^SEAT:1:2-/);
  assert.match(connect('JOIN:null').heard(), /^SEAT:1:3-/);
  assert.is(connect('SPECTATE:3').heard(), 'ERROR:NO_MATCH (closed)');
  assert.is(connect('SPECTATE:1').heard(), 'RULES:mini NAME:1:Ann NAME:2:Bob');
  one.say('LEAVE');
  assert.is(connect('SPECTATE:1').heard(), 'ERROR:NO_MATCH (closed)');
  lobby.send({ type: 'audienceChanged', by: MAX_AUDIENCE });
  assert.is(connect('SPECTATE:1').heard(), 'ERROR:FULL (closed)');
});

const NO_SHOWS = {
  'does not come in 30 s': ['', ({ clock }) => clock.advance(30_000)],
  'does not come in the move time': ['mini:5', ({ clock }) => clock.advance(5000)],
  'gives the seat back': ['', ({ sit, bob }) => sit(bob).say('LEAVE')],
};
for (const [name, [terms, happen]] of Object.entries(NO_SHOWS)) {
  test(`a game of the lounge is off when the opponent ${name}`, () => {
    const game = reserved(terms);
    hush(game.one);
    happen(game);
    assert.is(game.one.heard(), 'ERROR:NO_SHOW (closed)');
    assert.is(game.ann.heard(), 'PERSON:Ann:free:0:0:0 PERSON:Bob:free:0:0:0');
  });
}

test('the lounge is told when no further match may start', () => {
  const { gather } = startLounge({}, { guards: { hasRoomForMatch: () => false } });
  const [ann, bob] = gather('Ann', 'Bob');
  ann.say('SEEK');
  assert.match(bob.say('SEEK').heard(), 'ERROR:NO_TABLE');
});

test('a plain JOIN passes over whoever has paused, who joins the next one when they are back', () => {
  const { connect } = startReferee({ forever: true });
  const ann = connect('JOIN\nPAUSE');
  const [bob, cy] = [connect('JOIN'), connect('JOIN')];
  const dan = connect('JOIN');
  assert.equal(
    [ann, bob, cy, dan].map((one) => one.heard()),
    ['SEAT:1:1-s1', 'SEAT:1:2-s2', 'SEAT:2:2-s3', 'SEAT:1:3-s4'],
  );
  assert.is(ann.say('PING').heard(), 'PONG (closed)');
  assert.is(connect('RESUME:1-s1').heard(), 'ERROR:BAD_TOKEN (closed)');
  assert.is(connect('JOIN').heard(), 'SEAT:2:3-s5');
  assert.is(dan.heard(), '');
});

test('whoever is back from a pause keeps their seat, unless another waits who is awake', () => {
  const { connect } = startReferee({ forever: true });
  const [ann, bob] = [connect('JOIN\nPAUSE'), connect('JOIN\nPAUSE')];
  hush(ann, bob);
  assert.is(connect('RESUME:1-s1').heard(), 'SEAT:1:1-s1');
  const cy = connect('JOIN');
  assert.is(cy.heard(), 'SEAT:2:1-s3');
  assert.is(bob.say('PING').heard(), 'PONG');
  cy.say('LEAVE');
  assert.is(connect('JOIN').heard(), 'SEAT:2:2-s4');
  assert.is(connect('JOIN').heard(), 'SEAT:1:3-s5');
});

test('someone who paused while they had an opponent is passed over once that one has left', () => {
  const { connect } = startReferee({ forever: true });
  const [ann, bob] = [connect('JOIN'), connect('JOIN')];
  ann.say('PAUSE');
  bob.say('LEAVE');
  assert.is(connect('JOIN').heard(), 'SEAT:1:2-s3');
});

test('a pause changes nothing in a named room, or at a referee of one game', () => {
  for (const [forever, line] of [
    [true, 'JOIN:den'],
    [false, 'JOIN'],
  ]) {
    const { connect } = startReferee({ forever });
    connect(`${line}\nPAUSE`);
    assert.is(connect(line).heard(), 'SEAT:2:1-s2');
  }
});

test('hints are told once, also to whoever comes later, and go with a player who leaves', () => {
  const { connect } = startReferee({ forever: true });
  const one = connect('JOIN\nMEMBER:x\nHINTS\nHINTS\nMEMBER:y');
  assert.is(one.heard(), 'SEAT:1:1-s1 HINTED:1');
  connect('JOIN\nHINTS\nCOUNTDOWN\nLEAVE');
  assert.is(connect('JOIN').heard(), 'SEAT:2:1-s3 HINTED:1');
  assert.is(connect('WATCH').heard(), 'RULES:mini HINTED:1');
  const again = connect('RESUME:1-s1');
  assert.is(again.heard(), 'SEAT:1:1-s1 HINTED:1');
  again.say('RESIGN');
  assert.match(connect('RESUME:1-s3').heard(), 'HINTED:1');
});

test('the clock is counted down for whoever asks, anew at each turn', () => {
  const { connect, clock } = startReferee({ moveTimeMs: 2500 });
  const one = connect('JOIN\nCOUNTDOWN\nPLACE:A1:A2:A3');
  assert.is(one.heard(), 'SEAT:1:1-s1 CLOCK:2.5');
  const leaver = connect('JOIN');
  clock.advance(1000);
  assert.match(leaver.say('COUNTDOWN').heard(), /CLOCK:2.5 TIME:1$/);
  leaver.say('LEAVE');
  clock.advance(5000);
  assert.is(one.heard(), 'TIME:2 TIME:1');
  const two = connect('JOIN\nPLACE:B1:B2:B3');
  clock.advance(1000);
  assert.is(one.heard(), 'TIME:2 TURN:1 TIME:2 TIME:1');
  one.say('COUNTDOWN\nFIRE:D4');
  clock.advance(2500);
  assert.match(one.heard(), /^TIME:1 MISS:1:D4 TURN:2 TIME:2 TIME:1 TIME:0 LATE:2/);
  assert.not.match(two.heard(), 'TIME');
});

test('where nobody has asked for the count, it ends with the first move', () => {
  const { connect, clock } = startReferee({ moveTimeMs: 9000 });
  const [one, two] = [1, 2].map(() => connect('JOIN\nPLACE:A1:A2:A3'));
  one.say('FIRE:D4');
  clock.advance(3000);
  hush(two);
  assert.is(two.say('COUNTDOWN').heard(), '');
  assert.is(two.say('FIRE:D4').heard(), 'MISS:2:D4 TURN:1 TIME:9');
});
