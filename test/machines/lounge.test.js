import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { randomBelow, seededRandom } from '../../dist/game/random.js';
import { MAX_KEPT_CHAT, MAX_LOUNGE_LINES } from '../../dist/machines/referee/lounge-context.js';
import { loungeMachine } from '../../dist/machines/referee/lounge.js';
import { MAX_STRIKES } from '../../dist/machines/referee/match-context.js';
import { MAX_PEOPLE, MAX_STANDINGS } from '../../dist/protocol/lounge.js';
import { decodeText, encodeText } from '../../dist/protocol/peer-text.js';
import { FLEET } from '../support/fleet.js';
import { hush, startLounge } from '../support/lounge.js';
import { assertEveryTransitionTaken, spy, start } from '../support/machines.js';

function three(input, options) {
  const lounge = startLounge(input, options);
  const [ann, bob, cy] = lounge.gather('Ann', 'Bob', 'Cy');
  return { ...lounge, ann, bob, cy };
}

function assertHeard(listeners, text) {
  for (const listener of listeners) assert.is(listener.heard(), text);
}

const attendanceOf = (lobby) => lobby.getSnapshot().context.attendance;

test('a newcomer is told who is here, and all are told of the newcomer', () => {
  const { enter, lobby } = startLounge({ moveTimeMs: 20_000 });
  const ann = enter('Ann');
  assert.is(ann.welcome, 'WELCOME:Ann:s1:mini:20 PERSON:Ann:free:0:0:0 READY');
  assert.is(
    enter('Bob').welcome,
    'WELCOME:Bob:s2:mini:20 PERSON:Ann:free:0:0:0 PERSON:Bob:free:0:0:0 READY',
  );
  assert.is(ann.heard(), 'PERSON:Bob:free:0:0:0');
  assert.equal(attendanceOf(lobby), ['Ann', 'Bob']);
  assert.is(ann.say('LEAVE').heard(), '(closed)');
  assert.equal(attendanceOf(lobby), ['Bob']);
});

test('names are unique, however they are disguised, and stay text', () => {
  const { enter } = startLounge();
  for (const [wanted, given] of [
    ['Ann', 'Ann'],
    ['ANN', 'ANN-2'],
    ['Ａnn', 'Ａnn-3'],
    ['Ann \u200b', 'Ann \u200b-2'],
    ['a b', 'a b'],
    ['a \x01 b', 'a b-2'],
    ['', 'Guest'],
    ['\u200b', 'Guest-2'],
    ['\x1b[2J\u202eEve\u2028x', '[2JEve x'],
    ['__proto__', '__proto__'],
    ['x'.repeat(99), 'x'.repeat(24)],
    ['x'.repeat(24), `${'x'.repeat(22)}-2`],
  ])
    assert.is(decodeText(enter(wanted).name), given);
});

test('whoever drops is away, and comes back by their token to all that stood', () => {
  const { ann, bob, cy, enter, pair, clock } = three();
  pair(ann, bob)[1].say('RESIGN');
  ann.say('PING');
  cy.say('SAY:hello\nCHALLENGE:Ann');
  hush(bob);
  ann.leave();
  assert.is(bob.heard(), 'PERSON:Ann:away:1:0:0');
  assert.is(enter('Ann').say('LEAVE').name, 'Ann-2');
  assert.is(
    enter('Other', ann.token).welcome,
    'WELCOME:Ann:s1:mini:0 PERSON:Ann:free:1:0:0 PERSON:Bob:free:0:1:0 PERSON:Cy:free:0:0:0 ' +
      'PERSON:Ann-2:gone:0:0:0 CHAT:1:Cy:hello OFFER:Cy:Ann:mini:0 RIVAL:Bob:1:0 READY',
  );
  hush(bob);
  clock.advance(60_000);
  assert.is(bob.heard(), '');
});

test('a token takes the place over from an older connection, with its game', () => {
  const { ann, bob, enter, pair } = three();
  const [seat] = pair(ann, bob);
  const again = enter('Ann', ann.token);
  assert.match(again.welcome, `RIVAL:Bob:0:0 PLAY:${seat.token} READY`);
  assert.is(ann.heard(), 'ERROR:REPLACED (closed)');
  assert.equal([again.say('PING').heard(), bob.heard()], ['PONG', '']);
});

test('a name alone gives back a standing, but never a seat or the old token', () => {
  const { ann, bob, enter, pair } = three();
  const [seat] = pair(ann, bob);
  ann.say('LEAVE');
  const namesake = enter('Ann');
  assert.is(namesake.name, 'Ann-2');
  assert.not.match(namesake.welcome, 'PLAY');
  seat.say('RESIGN');
  const back = enter('ann');
  assert.match(back.welcome, /^WELCOME:Ann:\S+ PERSON:Ann:free:0:1:0/);
  assert.is.not(back.token, ann.token);
  namesake.say('LEAVE');
  assert.is(enter('Ann', ann.token).name, 'Ann-2', 'a numbered name is given back too');
});

test('the challenges of someone who stays away end with the grace time', () => {
  const { ann, bob, cy, clock } = three();
  ann.say('CHALLENGE:Bob');
  cy.say('CHALLENGE:Ann');
  ann.leave();
  hush(bob, cy);
  clock.advance(29_900);
  assert.is(bob.heard(), '');
  clock.advance(100);
  assert.is(bob.heard(), 'CANCELLED:Ann:Bob:left PERSON:Ann:gone:0:0:0');
  assert.is(cy.heard(), 'CANCELLED:Cy:Ann:left PERSON:Ann:gone:0:0:0');
});

test('silence after PING is a drop, but not after PAUSE', () => {
  const { ann, bob, cy, clock } = three();
  assert.is(ann.say('PING').heard(), 'PONG');
  bob.say('PING\nPAUSE');
  clock.advance(10_000);
  ann.say('WITHDRAW');
  clock.advance(14_900);
  assertHeard([ann, cy], 'PERSON:Bob:free:0:0:0:paused');
  clock.advance(100);
  assert.equal([ann.heard(), cy.heard()], ['(closed)', 'PERSON:Ann:away:0:0:0']);
});

test('a private standing is given to its token alone, and a private newcomer takes over none', () => {
  const { enter, pair } = startLounge();
  const [ann, bob, cy] = [enter('Ann', ':private'), enter('Bob'), enter('Cy', ':private')];
  pair(ann, bob)[1].say('RESIGN');
  for (const person of [ann, bob, cy]) person.say('LEAVE');
  const names = [enter('Ann'), enter('Bob', ':private'), enter('Cy', ':private'), enter('Bob')];
  assert.equal(
    names.map(({ name }) => name),
    ['Ann-2', 'Bob-2', 'Cy', 'Bob'],
  );
  assert.match(enter('x', `${ann.token}:private`).welcome, /^WELCOME:Ann:.* PERSON:Ann:free:1:0:0/);
});

test('no game starts with someone who has paused, and their offer stands until they are back', () => {
  const { ann, bob, cy, pair } = three();
  pair(ann, bob)[0].say('RESIGN');
  ann.say('SEEK\nAGAIN\nPAUSE');
  hush(bob);
  for (const line of ['AGAIN', 'ACCEPT:Ann', 'CHALLENGE:Ann'])
    assert.match(bob.say(line).heard(), /^ERROR:PAUSED/);
  assert.not.match(cy.say('SEEK').heard(), 'PLAY');
  ann.say('PING');
  assert.match(bob.say('AGAIN').heard(), 'PLAY:');
});

test('whoever comes back after their game has ended is told that game, once', () => {
  const { ann, bob, pair, enter, clock } = three();
  const [one, two] = pair(ann, bob);
  one.say('PLACE:A1:A2:A3');
  two.say('PLACE:B1:B2:B3');
  one.say('FIRE:B1');
  for (const connection of [one, ann]) connection.leave();
  two.say('FIRE:D4');
  clock.advance(31_000);
  assert.is(
    enter('Ann', ann.token).welcome.replace(/.* RIVAL/, 'RIVAL'),
    `RIVAL:Bob:0:1 PLACED:A1:A2:A3 NAME:2:Bob HIT:1:B1 MISS:2:D4 GAME OVER:2:FORFEIT REVEAL:B1:B2:B3 MISSED:${one.token}:1:mini READY`,
  );
  assert.not.match(enter('Ann', ann.token).welcome, 'MISSED');
});

test('a game counts as heard after a PING or LEAVE, and not because a connection was open', () => {
  for (const [line, isTold] of [
    ['PAUSE', true],
    ['PING', false],
    ['LEAVE', false],
  ]) {
    const { ann, bob, pair, enter } = three();
    pair(ann, bob)[1].say('RESIGN');
    assert.not.match(ann.say(line).heard(), 'MISSED');
    assert.is(enter('Ann', ann.token).welcome.includes('MISSED'), isTold, line);
  }
});

test('whoever has lost only the connection to their game is told it as soon as it ends', () => {
  for (const [cause, end] of [
    ['RESIGNED:2 GAME OVER:1', ({ two }) => two.say('RESIGN')],
    ['LATE:1 GAME OVER:2', ({ clock }) => clock.advance(10_000)],
  ]) {
    const { ann, bob, pair, enter, clock } = three();
    const [one, two] = pair(ann, bob, 'classic:10');
    const ships = FLEET.map(({ name, cells }) => [name, ...cells].join(':'));
    for (const seat of [one, two]) seat.say(ships.map((ship) => `PLACE:${ship}`).join('\n'));
    const { name, cells } = FLEET.at(-1);
    one.say(`HINTS\nFIRE:${cells[0]}`);
    two.say('FIRE:J10');
    one.say(`FIRE:${cells[1]}`).leave();
    two.say('FIRE:J9');
    end({ two, clock });
    const game = [
      ...ships.map((ship) => `PLACED:${ship}`),
      `NAME:2:Bob HINTED:1 HIT:1:${cells[0]} MISS:2:J10 HIT:1:${cells[1]} SUNK:1:${cells[1]}:${name}`,
      `MISS:2:J9 ${cause}:FORFEIT`,
      ...ships.map((ship) => `REVEAL:${ship}`),
      `MISSED:${one.token}:1:classic`,
    ].join(' ');
    assert.match(ann.heard(), game);
    assert.match(enter('Ann', ann.token).welcome, game);
  }
});

test("a room's rematches are watched in that room, by whoever comes early or late", () => {
  const { ann, bob, cy, connect, sit, pair } = three();
  let seats = [ann, bob].map(({ token }) => connect('JOIN:den').say(`MEMBER:${token}`));
  function rematch() {
    hush(ann, bob);
    for (const person of [ann, bob]) person.say('AGAIN');
    seats = [sit(ann), sit(bob)];
  }
  seats[0].say('RESIGN');
  const early = connect('WATCH:den');
  rematch();
  seats[0].say('RESIGN');
  assert.match(early.heard(), /NAME:1:Bob NAME:2:Ann .*RESIGNED:2/);
  rematch();
  assert.match(connect('WATCH:den').heard(), 'NAME:1:Ann NAME:2:Bob');
  seats[0].say('RESIGN');
  hush(ann, cy);
  pair(ann, cy);
  assert.is(connect('WATCH:den').heard(), 'RULES:mini');
});

test('all are told of a pastime and of a pause, and neither outlasts its connection', () => {
  const { ann, cy, enter } = three();
  for (const [lines, heard] of [
    ['DOING:computer', 'PERSON:Ann:free:0:0:0:computer'],
    ['PING\nPING', ''],
    ['PAUSE', 'PERSON:Ann:free:0:0:0:paused'],
    ['PING', 'PERSON:Ann:free:0:0:0:computer'],
    ['DOING:knitting', 'PERSON:Ann:free:0:0:0'],
    ['doing: Watching', 'PERSON:Ann:free:0:0:0:watching'],
  ]) {
    ann.say(lines);
    assert.is(cy.heard(), heard, lines);
  }
  enter('Ann', ann.token);
  assert.is(cy.heard(), 'PERSON:Ann:free:0:0:0');
});

test('an accepted challenge is a game on its terms, which counts in the standings', () => {
  const { ann, bob, cy, sit } = three();
  ann.say('challenge: bob : SALVO : 45');
  assertHeard([ann, bob], 'OFFER:Ann:Bob:salvo:45');
  bob.say('ACCEPT:ann');
  const playing = 'PERSON:Ann:playing:0:0:1 PERSON:Bob:playing:0:0:1';
  assert.is(cy.heard(), playing);
  assert.is(bob.heard(), `RIVAL:Ann:0:0 ${playing} PLAY:1-s5`);
  const seat = sit(ann);
  assert.is(seat.heard(), 'RULES:salvo SEAT:1:1-s4 CLOCK:45 NAME:2:Bob');
  seat.say('RESIGN');
  assert.is(ann.heard(), 'RIVAL:Bob:0:1 PERSON:Ann:free:0:1:0 PERSON:Bob:free:1:0:0');
});

test('a challenge is declined, withdrawn or replaced, and each person has only one', () => {
  const { ann, bob, cy } = three();
  ann.say('CHALLENGE:Bob');
  bob.say('DECLINE:Ann');
  assertHeard([ann, bob], 'OFFER:Ann:Bob:mini:0 CANCELLED:Ann:Bob:declined');
  ann.say('CHALLENGE:Bob\nCHALLENGE:Bob:classic\nCHALLENGE:Cy\nWITHDRAW');
  assert.is(
    bob.heard(),
    'OFFER:Ann:Bob:mini:0 OFFER:Ann:Bob:classic:0 CANCELLED:Ann:Bob:withdrawn',
  );
  assert.is(cy.heard(), 'OFFER:Ann:Cy:mini:0 CANCELLED:Ann:Cy:withdrawn');
  for (const one of [bob, cy]) one.say('ACCEPT:Ann\nDECLINE:Ann');
  assertHeard([bob, cy], 'ERROR:NO_CHALLENGE ERROR:NO_CHALLENGE');
});

test('crossing challenges make one game, on the first terms, and end all others', () => {
  const { ann, bob, cy, sit, lobby } = three();
  cy.say('CHALLENGE:Ann');
  ann.say('CHALLENGE:Bob:classic');
  bob.say('CHALLENGE:Ann:salvo:9');
  assert.match(sit(bob).heard(), /^RULES:classic SEAT:2:\S+ NAME:1:Ann$/);
  assert.match(cy.heard(), 'CANCELLED:Cy:Ann:busy');
  assert.is(lobby.getSnapshot().context.bookings.length, 1);
});

test('each line that cannot be obeyed gets its error, and nobody else hears of it', () => {
  const { ann, bob, cy, enter, pair } = three();
  const dee = enter('Dee');
  enter('Eve').say('LEAVE');
  pair(ann, bob);
  hush(cy, dee);
  for (const [sender, line, code] of [
    [cy, 'CHALLENGE:Zed', 'NO_PERSON'],
    [cy, 'CHALLENGE:Cy', 'NO_PERSON'],
    [cy, 'CHALLENGE:Eve', 'NO_PERSON'],
    [cy, 'CHALLENGE', 'NO_PERSON'],
    [cy, 'CHALLENGE:Dee:constructor', 'BAD_TERMS'],
    [cy, 'CHALLENGE:Dee:mini:0.5', 'BAD_TERMS'],
    [cy, 'CHALLENGE:Dee:mini:soon', 'BAD_TERMS'],
    [cy, 'CHALLENGE:Dee:mini:1000001', 'BAD_TERMS'],
    [cy, 'CHALLENGE:Ann', 'BUSY'],
    [cy, 'AGAIN', 'NO_RIVAL'],
    [cy, 'TELL:Eve:hi', 'NO_PERSON'],
    [cy, 'JOIN', 'NOT_HERE'],
    [cy, 'LOUNGE:Cy', 'NOT_HERE'],
    [ann, 'CHALLENGE:Cy', 'IN_GAME'],
    [ann, 'AGAIN', 'IN_GAME'],
    [ann, 'SEEK', 'IN_GAME'],
  ])
    assert.is(sender.say(line).heard(), `ERROR:${code}`, line);
  assertHeard([bob, dee], '');
});

test('a rematch is an offer that stands, with changed seats and a running score', () => {
  const { ann, bob, pair, sit, clock } = three();
  pair(ann, bob, 'classic:60')[1].say('RESIGN');
  hush(ann, bob);
  ann.say('AGAIN');
  clock.advance(600_000);
  assertHeard([ann, bob], 'OFFER:Ann:Bob:classic:60:rematch');
  bob.say('AGAIN');
  const second = sit(ann);
  assert.match(second.heard(), /^RULES:classic SEAT:2:\S+ CLOCK:60/);
  sit(bob).say('RESIGN');
  assert.match(ann.heard(), 'RIVAL:Bob:2:0');
  ann.say('AGAIN');
  assert.match(bob.heard(), 'RIVAL:Ann:0:2');
  bob.say('ACCEPT:Ann');
  const third = sit(ann);
  assert.match(third.heard(), 'SEAT:1');
  third.say('RESIGN');
  bob.say('LEAVE');
  assert.match(ann.say('AGAIN').heard(), /^RIVAL:Bob:2:1 .* ERROR:NO_RIVAL$/);
});

test('a run of games ends for both when one of them plays someone else', () => {
  const { ann, bob, cy, pair } = three();
  pair(ann, bob)[1].say('RESIGN');
  pair(bob, cy)[1].say('RESIGN');
  pair(ann, bob)[1].say('RESIGN');
  assert.is(ann.heard(), 'RIVAL:Bob:1:0 PERSON:Ann:free:2:0:0 PERSON:Bob:free:1:2:0');
  assert.match(bob.heard(), 'RIVAL:Ann:0:1');
});

test("two who seek are paired on the referee's terms", () => {
  const { ann, bob, cy, sit } = three({ moveTimeMs: 500 });
  assert.is(ann.say('SEEK\nSEEK').heard(), 'PERSON:Ann:seeking:0:0:0');
  assert.is(ann.say('WITHDRAW').heard(), 'PERSON:Ann:free:0:0:0');
  cy.say('SEEK').leave();
  assert.match(bob.say('SEEK').heard(), /PERSON:Cy:away:0:0:0 PERSON:Bob:seeking:0:0:0$/);
  ann.say('SEEK');
  const seat = sit(bob);
  assert.match(seat.heard(), /^SEAT:1:\S+ CLOCK:0.5 NAME:2:Ann$/);
  seat.say('RESIGN');
  assert.match(bob.say('AGAIN').heard(), 'OFFER:Bob:Ann:mini:0.5:rematch');
});

test('whoever has a seat cannot take the seeker', () => {
  const { ann, bob, cy, pair } = three();
  pair(ann, bob);
  cy.say('SEEK');
  assert.is(ann.say('SEEK').heard(), 'PERSON:Cy:seeking:0:0:0 ERROR:IN_GAME');
});

test('a seeker is also sent to a client from outside the lounge, for as long as that one waits', () => {
  const { connect, enter } = startLounge();
  const outsider = connect('JOIN');
  const ann = enter('Ann');
  assert.match(ann.say('SEEK').heard(), /PLAY$/);
  outsider.leave();
  connect('JOIN:den');
  assert.is(ann.say('SEEK').heard(), 'PERSON:Ann:seeking:0:0:0');
  assert.match(connect('JOIN').heard(), /^SEAT:1:\S+$/);
  assert.match(ann.heard(), /PLAY$/);
});

test('a seeker is sent to someone who sent a plain JOIN, and that game counts', () => {
  const { ann, bob, cy, connect } = three();
  bob.say('SEEK\nCHALLENGE:Cy');
  hush(ann, bob, cy);
  const one = connect(`JOIN\nMEMBER:${ann.token}`);
  const waiting = 'PERSON:Ann:seeking:0:0:1';
  assert.is(bob.heard(), `CANCELLED:Bob:Cy:busy PERSON:Bob:free:0:0:0 PLAY ${waiting}`);
  assert.not.match(ann.heard(), 'PLAY', 'she is in her seat already');
  connect(`JOIN\nMEMBER:${bob.token}`);
  hush(ann);
  one.say('RESIGN');
  assert.is(ann.heard(), 'RIVAL:Bob:0:1 PERSON:Ann:free:0:1:0 PERSON:Bob:free:1:0:0');
});

test('a challenger is sent there too, but only on the terms of that seat', () => {
  const { ann, bob, cy, connect } = three();
  connect(`JOIN\nMEMBER:${ann.token}`);
  connect(`JOIN:kitchen\nMEMBER:${cy.token}`);
  assert.is(bob.heard(), 'PERSON:Ann:seeking:0:0:1 PERSON:Cy:waiting:0:0:2');
  for (const terms of ['Ann:salvo', 'Ann:mini:30', 'Cy'])
    assert.is(bob.say(`CHALLENGE:${terms}`).heard(), 'ERROR:BUSY');
  assert.is(bob.say('CHALLENGE:Ann').heard(), 'PLAY');
});

test('nobody is sent to the seat of someone who has paused, until they are back', () => {
  const { ann, bob, connect } = three();
  const seat = connect(`JOIN\nMEMBER:${ann.token}\nPAUSE`);
  ann.say('PAUSE');
  bob.heard();
  assert.is(bob.say('CHALLENGE:Ann').heard(), 'ERROR:PAUSED');
  assert.not.match(bob.say('SEEK').heard(), 'PLAY');
  seat.say('PING');
  assert.match(bob.heard(), 'PLAY');
});

test('a seeker is sent to whoever waits beside someone who has paused', () => {
  const { ann, bob, connect } = three();
  connect(`JOIN\nMEMBER:${ann.token}\nPAUSE`);
  ann.say('PAUSE');
  connect('JOIN');
  assert.match(bob.say('SEEK').heard(), /PLAY$/);
  assert.match(connect('JOIN').heard(), /^SEAT:2:2-/);
});

test('a rematch with someone who has since sent a plain JOIN takes the other seat', () => {
  const { ann, bob, connect } = three();
  const [one] = [ann, bob].map(({ token }) => connect(`JOIN\nMEMBER:${token}`));
  one.say('RESIGN');
  connect(`JOIN\nMEMBER:${ann.token}`);
  bob.heard();
  assert.is(bob.say('AGAIN').heard(), 'PLAY');
});

test('a game against someone from outside counts, and that player sees no lounge', () => {
  const { ann, connect } = three();
  const one = connect(`JOIN\nMEMBER:${ann.token}\nMEMBER:other`);
  const outsider = connect('JOIN');
  assert.match(ann.heard(), /PERSON:Ann:playing:0:0:1$/);
  ann.say('SAY:hello');
  outsider.say('SEEK\nCHALLENGE:Ann');
  one.say('RESIGN');
  assert.is(
    outsider.heard(),
    'SEAT:2:1-s5 ERROR:UNKNOWN ERROR:UNKNOWN RESIGNED:1 GAME OVER:2:FORFEIT REMATCH:1-s5 (closed)',
  );
  assert.is(ann.heard(), 'CHAT:1:Ann:hello RIVAL::0:0 PERSON:Ann:free:0:1:0');
});

test('whoever gives a seat back is free, and the other waits again', () => {
  const { ann, bob, cy, connect } = three();
  const [one, two] = [ann, bob].map(({ token }) => connect(`JOIN\nMEMBER:${token}`));
  hush(cy);
  two.say('LEAVE');
  assert.is(cy.heard(), 'PERSON:Ann:seeking:0:0:1 PERSON:Bob:free:0:0:0');
  one.leave();
  assert.is(cy.heard(), 'PERSON:Ann:free:0:0:0');
});

test('nobody is in two games, or can disown the one that they are losing', () => {
  const { ann, bob, cy, connect, pair } = three();
  const [seat] = pair(ann, bob);
  hush(cy);
  const second = connect(`JOIN\nMEMBER:${ann.token}`);
  connect('JOIN');
  second.say('RESIGN');
  seat.say('MEMBER:nobody\nMEMBER');
  assert.is(cy.heard(), '');
  seat.say('RESIGN');
  assert.is(cy.heard(), 'PERSON:Ann:free:0:1:0 PERSON:Bob:free:1:0:0');
});

test('a game to which one does not come frees both, with no result', () => {
  const { ann, bob, sit, clock } = three();
  ann.say('SEEK');
  bob.say('SEEK');
  sit(ann);
  clock.advance(30_000);
  assert.is(ann.heard(), 'PERSON:Ann:free:0:0:0 PERSON:Bob:free:0:0:0');
});

test('with no room for a match, both are told, and neither is left waiting', () => {
  const { ann, bob } = three({}, { guards: { hasRoomForMatch: () => false } });
  ann.say('SEEK\nCHALLENGE:Bob');
  hush(ann, bob);
  bob.say('ACCEPT:Ann');
  assertHeard([ann, bob], 'ERROR:NO_TABLE CANCELLED:Ann:Bob:withdrawn PERSON:Ann:free:0:0:0');
});

test('chat reaches all or one, as harmless text of a limited length', () => {
  const { ann, bob, cy } = three();
  ann.say(`SAY:${encodeText('a:b\x1b[2J\u202e é')}\nSAY: \x07\nTELL:Bob:\nTELL:bob:psst: hi`);
  const said = encodeText('CHAT:1:Ann:a:b[2J é');
  assertHeard([ann, bob], `${said} TOLD:Ann:Bob:psst: hi`);
  assert.is(cy.heard(), said);
  const longest = encodeText('🙂'.repeat(120));
  ann.say(`SAY:${longest}!\nTELL:Bob:${longest}!`);
  assert.is(ann.heard(), 'ERROR:LONG_TEXT ERROR:LONG_TEXT');
  ann.say(`SAY:${longest}`);
  assert.is(bob.heard(), `CHAT:2:Ann:${longest}`);
});

test('a fast talker is refused until the window is over, and only the latest chat is kept', () => {
  const { ann, bob, enter, clock } = three();
  ann.write('SAY:x\n'.repeat(MAX_LOUNGE_LINES));
  hush(ann, bob);
  assert.is(ann.say('SAY:y\nPING').heard(), 'ERROR:TOO_FAST PONG');
  assert.is(enter('Ann', ann.token).say('SAY:y').heard(), 'ERROR:TOO_FAST');
  assert.is(bob.say('SAY:z').heard(), 'CHAT:31:Bob:z');
  clock.advance(10_000);
  const back = enter('Ann', ann.token);
  assert.is(back.welcome.match(/CHAT/g).length, MAX_KEPT_CHAT);
  assert.is(back.say('SAY:y').heard(), 'CHAT:32:Ann:y');
});

test('a flood or an overlong line is a drop', () => {
  const { ann, bob, cy } = three();
  assert.not.match(ann.write('WITHDRAW\n'.repeat(MAX_STRIKES)).heard(), 'FLOOD');
  assert.is(ann.say('WITHDRAW\nSAY:late').heard(), 'ERROR:FLOOD (closed)');
  assert.match(bob.say('x'.repeat(2000)).heard(), 'ERROR:TOO_LONG (closed)');
  assert.is(cy.heard(), 'PERSON:Ann:away:0:0:0 PERSON:Bob:away:0:0:0');
});

test('a reader that is cut off is away, and the others hear on', () => {
  const { ann, bob, cy, lan } = three();
  lan.cut(bob.connection());
  ann.say('SAY:one').say('SAY:two');
  assert.is(cy.heard(), 'PERSON:Bob:away:0:0:0 CHAT:1:Ann:one CHAT:2:Ann:two');
});

test('the people and the rows of the standings are limited', () => {
  // With no network, because each newcomer is written a line for every row.
  const machine = loungeMachine.provide({ actors: { wire: spy().logic } });
  const { actor, context } = start(machine, { graceMs: 1000 });
  let [connection, told] = [0];
  actor.on('dispatch', (event) => event.to.includes(connection) && (told = event));
  function enter(name, token = '') {
    actor.send({ type: 'arrive', connection: ++connection, name, token, secret: name });
    return told.lines[0].code ?? told.lines[0].type;
  }
  for (let from = 1; from <= MAX_STANDINGS; from++) {
    assert.is(enter(`p${from}`), 'WELCOME');
    if (from > 1 && from <= MAX_STANDINGS - MAX_PEOPLE + 1) actor.send({ type: 'LEAVE', from });
  }
  actor.send({ type: 'dropped', from: 1 });
  assert.equal([enter('Late'), enter('p2'), told.thenClose], ['LOUNGE_FULL', 'LOUNGE_FULL', true]);
  assert.is(enter('', 'p1'), 'WELCOME');
  actor.send({ type: 'LEAVE', from: MAX_STANDINGS });
  assert.is(enter('Late'), 'WELCOME');
  const names = context().members.map(({ name }) => name);
  assert.equal([names.length, names[0], names[1]], [MAX_STANDINGS, 'p1', 'p3']);
});

test('when the referee stops, all are told, and nothing stays open', () => {
  const { ann, bob, cy, pair, lobby, lan, clock } = three();
  const seats = pair(ann, bob);
  hush(cy);
  lobby.send({ type: 'halt' });
  clock.advance(10);
  const all = [ann, bob, cy, ...seats];
  assertHeard(all, 'ERROR:SHUTDOWN (closed)');
  for (const one of all) one.leave();
  assert.is(lan.openSockets, 0);
});

/** Sends random lines on random connections, and checks the lounge's context after each. */
function fuzz(seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[randomBelow(choices.length, random)];
  let lounge;
  const inspect = ({ actorRef }) => actorRef.id === 'lounge' && (lounge = actorRef);
  const { connect, enter, lobby, clock } = startLounge({ graceMs: 5000 }, { inspect });
  const name = () => pick(['Ann', 'bob', 'Cy', 'Ann-2', '', '\xff\xfe']);
  const someone = () => pick(lounge.getSnapshot().context.members);
  const terms = () => pick(['', '', ':salvo:2', ':mini:.', '::1', ':x:-1']);
  const [people, seats] = [[enter('Ann')], [connect('JOIN')]];
  const person = () => pick(people.slice(-4));
  const steps = [
    () => people.push(enter(name(), pick(['', someone().token]))),
    () => person().say(`CHALLENGE:${name()}${terms()}`),
    () => person().say(`${pick(['ACCEPT', 'ACCEPT', 'DECLINE', 'TELL'])}:${name()}:x`),
    () => person().say(pick(['SEEK', 'SEEK', 'AGAIN', 'WITHDRAW', 'PING', 'PAUSE', 'SAY:x', ':'])),
    () => pick([() => person().say('LEAVE'), person().leave, () => clock.advance(9000)])(),
    () => seats.push(connect(`RESUME:${someone().seat?.token}`)),
    () => seats.push(connect(pick(['JOIN', `REMATCH:${someone().seat?.token}`, 'SPECTATE:2']))),
    () => seats.at(-1).say(`MEMBER:${someone().token}`),
    () => pick(seats.slice(-3)).say(pick(['RESIGN', 'LEAVE', 'PLACE:A1:A2:A3', 'COUNTDOWN'])),
  ];
  for (let step = 0; step < 400; step++) {
    pick(steps)();
    const { status, context } = lounge.getSnapshot();
    const named = (wanted) => context.members.find((one) => one.name === wanted);
    const parties = context.challenges.flatMap((one) => [named(one.name), named(one.to)]);
    assert.equal([status, lobby.getSnapshot().status], ['active', 'active']);
    assert.ok(parties.every(({ seat, presence }) => !seat && presence !== 'gone'));
    assert.is(new Set(context.members.map(({ key }) => key)).size, context.members.length);
  }
  for (const one of [...people, ...seats]) one.leave();
  clock.advance(60_000);
  const { members } = lounge.getSnapshot().context;
  assert.ok(members.every(({ seat, presence }) => !seat && presence === 'gone'));
  assert.equal([attendanceOf(lobby), lobby.getSnapshot().context.bookings], [[], []]);
  return members.reduce((sum, { wins }) => sum + wins, 0);
}

test('no run of lines breaks the lounge, or leaves anything behind in it', () => {
  const wins = Array.from({ length: 4 }, (_, seed) => fuzz(seed));
  assert.ok(Math.max(...wins) > 0, 'the runs reach the end of a game');
});

test('these tests take every transition', () => assertEveryTransitionTaken(loungeMachine));

test.run();
