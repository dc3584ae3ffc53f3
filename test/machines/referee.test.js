import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor } from 'xstate';
import { allCells } from '../../dist/game/cell.js';
import { chartOf, statesOf } from '../../dist/inspect/chart.js';
import { causeOf, codeOf } from '../../dist/machines/failure.js';
import { absenceMachine } from '../../dist/machines/referee/absence.js';
import {
  MAX_CONNECTIONS,
  MAX_MATCHES,
  MAX_RESULTS,
} from '../../dist/machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../dist/machines/referee/lobby.js';
import { loungeMachine } from '../../dist/machines/referee/lounge.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { formatMiniMessage } from '../../dist/protocol/mini.js';
import { assertEveryTransitionTaken, logicOf, spy, start } from '../support/machines.js';
import { REFEREE, startReferee } from '../support/referee.js';
import './referee-lounge.js';
import './referee-rules.js';

function inPlay(input) {
  const referee = startReferee(input);
  const one = referee.connect('JOIN\nPLACE:A1:B2:C3');
  const two = referee.connect('join\r\nplace: b3 : b1:B2\r');
  assert.is(one.heard(), 'SEAT:1:1-s1 TURN:1');
  assert.is(two.heard(), 'SEAT:2:1-s2 TURN:1');
  return { ...referee, one, two };
}

function fireAll({ one, two }, cells) {
  cells.split(' ').forEach((cell, index) => (index % 2 ? two : one).say(`FIRE:${cell}`));
}

test('a whole game is told to both, and then the referee halts with nothing open', () => {
  const game = inPlay();
  fireAll(game, 'B1 D4 B2 A1 B3');
  const both =
    'HIT:1:B1 TURN:2 MISS:2:D4 TURN:1 HIT:1:B2 TURN:2 HIT:2:A1 TURN:1 HIT:1:B3 GAME OVER:1:SUNK';
  assert.is(game.one.heard(), `${both} REVEAL:B3:B1:B2 (closed)`);
  assert.is(game.two.heard(), `${both} REVEAL:A1:B2:C3 (closed)`);
  assert.equal([game.lobby.getSnapshot().value, game.lan.openSockets], ['Halted', 2]);
  assert.equal(
    [game.log[0], game.log.at(-1)],
    ['Listening on 10.0.0.100:4444', 'Match 1: player 1 won'],
  );
  assert.not.match(game.log.join(), /C3|s1|s2/);
});

test('of all triples of cells, exactly the 24 straight runs are ships', () => {
  const referee = startReferee({ forever: true });
  const cells = allCells(4);
  const at = (cell) => [cell.charCodeAt(0), Number(cell[1])];
  let accepted = 0;
  for (const [index, a] of cells.entries()) {
    for (const [offset, b] of cells.slice(index).entries()) {
      for (const c of cells.slice(index + offset)) {
        const steps = [0, 1].map((axis) => [at(b)[axis] - at(a)[axis], at(c)[axis] - at(b)[axis]]);
        const isShip =
          a !== b && steps.every(([first, second]) => first === second && Math.abs(first) <= 1);
        const player = referee.connect(`JOIN\nPLACE:${c}:${a}:${b}`);
        assert.is(player.heard().endsWith('ERROR:BAD_SHIP'), !isShip, `${a} ${b} ${c}`);
        player.leave();
        if (isShip) accepted++;
      }
    }
  }
  assert.is(accepted, 24);
});

test('each bad line gets its error and changes nothing', () => {
  const game = inPlay();
  fireAll(game, 'D4 D4');
  [game.one, game.two].forEach((player) => player.heard());
  const lines = {
    'FIRE:D4': 'REPEATED',
    'FIRE:E1': 'OFF_GRID',
    FIRE: 'BAD_CELL',
    'PLACE:A1:A2:A3': 'ALREADY_PLACED',
    JOIN: 'UNKNOWN',
    'RESUME:1-s2': 'UNKNOWN',
    hello: 'UNKNOWN',
  };
  for (const [text, code] of Object.entries(lines))
    assert.is(game.one.say(text).heard(), `ERROR:${code}`);
  assert.is(game.two.say('FIRE:A1').heard(), 'ERROR:NOT_YOUR_TURN');
  assert.is(game.one.say('fire:a1').heard(), 'MISS:1:A1 TURN:2');
  assert.is(startReferee().connect('JOIN\nFIRE:A1').heard(), 'SEAT:1:1-s1 ERROR:NOT_STARTED');
});

test('a bad or second ship is refused before the game too, and a bad cell from player 2', () => {
  const referee = startReferee();
  const one = referee.connect('JOIN\nPLACE:A1:A2:A3\nPLACE:B1:B2:B3');
  const two = referee.connect('JOIN\nPLACE:A1');
  assert.is(one.say('PLACE:A1').heard(), 'SEAT:1:1-s1 ERROR:ALREADY_PLACED ERROR:ALREADY_PLACED');
  assert.is(two.say('PLACE:A1:A2:A3').heard(), 'SEAT:2:1-s2 ERROR:BAD_SHIP TURN:1');
  one.say('FIRE:D4');
  assert.is(two.say('FIRE:E5').heard(), 'MISS:1:D4 TURN:2 ERROR:OFF_GRID');
});

test('a bad first line is told why and closed, and takes no seat', () => {
  const referee = startReferee({ forever: true });
  const lines = {
    'GET / HTTP/1.1\nJOIN': 'JOIN_FIRST',
    'FIRE:A1': 'JOIN_FIRST',
    PING: 'JOIN_FIRST',
    PAUSE: 'JOIN_FIRST',
    'PLACE:A1:A2:A3': 'JOIN_FIRST',
    'RESUME:9-x': 'BAD_TOKEN',
    [`JOIN:${'r'.repeat(33)}`]: 'BAD_ROOM',
    ['x'.repeat(1025)]: 'TOO_LONG',
    ['\n'.repeat(70_000)]: 'FLOOD',
  };
  for (const [text, code] of Object.entries(lines))
    assert.is(referee.connect(text).heard(), `ERROR:${code} (closed)`);
  referee.connect().leave();
  assert.match(referee.connect('JOIN').heard(), /^SEAT:1:1-s\d$/);
  assert.equal(referee.lobby.getSnapshot().context.strangers, []);
});

test('each silent connection gets its own 10 s, and holds up nobody', () => {
  const referee = startReferee();
  const early = referee.connect();
  referee.clock.advance(5000);
  const late = referee.connect();
  assert.is(referee.connect('JOIN').heard(), 'SEAT:1:1-s1');
  referee.clock.advance(5000);
  assert.equal([early.heard(), late.heard()], ['ERROR:TIMEOUT (closed)', '']);
  referee.clock.advance(5000);
  assert.is(late.heard(), 'ERROR:TIMEOUT (closed)');
});

test('for one game, rooms are ignored and a third player is refused', () => {
  const { connect } = startReferee();
  assert.equal(
    ['JOIN:a', 'JOIN:b', 'JOIN'].map((text) => connect(text).heard()),
    ['SEAT:1:1-s1', 'SEAT:2:1-s2', 'ERROR:FULL (closed)'],
  );
});

test('for ever, players pair by room and a finished match is forgotten', () => {
  const game = inPlay({ forever: true });
  const seats = ['JOIN:a', 'JOIN', 'JOIN:A', 'JOIN:a'].map((text) => game.connect(text).heard());
  assert.equal(seats, ['SEAT:1:2-s3', 'SEAT:1:3-s4', 'SEAT:2:2-s5', 'SEAT:1:4-s6']);
  fireAll(game, 'B1 D4 B2 A1 B3');
  assert.is(game.lobby.getSnapshot().context.bookings.length, 3);
  game.clock.advance(33_000);
  assert.is(game.connect('RESUME:1-s1').heard(), 'ERROR:BAD_TOKEN (closed)');
});

test('for ever, winner and loser can fetch the result for the grace time, and nobody else', () => {
  const game = inPlay({ forever: true });
  fireAll(game, 'B1 D4 B2 A1 B3');
  game.clock.advance(29_900);
  const story = 'HIT:1:B1 MISS:2:D4 HIT:1:B2 HIT:2:A1 HIT:1:B3 GAME OVER:1:SUNK';
  assert.equal(
    ['1-s1', '1-s2', '1-s3'].map((token) => game.connect(`RESUME:${token}`).heard()),
    [
      `SEAT:1:1-s1 PLACED:A1:B2:C3 ${story} REVEAL:B3:B1:B2 (closed)`,
      `SEAT:2:1-s2 PLACED:B3:B1:B2 ${story} REVEAL:A1:B2:C3 (closed)`,
      'ERROR:BAD_TOKEN (closed)',
    ],
  );
});

test('whoever has sent PING is away after 15 s without a line, and any line counts', () => {
  const game = inPlay();
  assert.is(game.one.say('PING').heard(), 'PONG');
  for (const text of ['FIRE:Z9', 'FIRE:D4', 'FIRE:D3', 'hello']) {
    game.clock.advance(14_000);
    game.one.say(text);
  }
  game.clock.advance(14_900);
  assert.is(game.two.heard(), 'MISS:1:D4 TURN:2');
  game.clock.advance(100);
  assert.equal([game.two.heard(), game.one.heard().endsWith('(closed)')], ['AWAY:1', true]);
});

test('PAUSE lifts that until the next PING, and so does a new connection', () => {
  const game = inPlay();
  game.one.say('PING\nPAUSE\nFIRE:D4');
  game.two.say('PING');
  const back = game.connect('RESUME:1-s2');
  game.clock.advance(3_600_000);
  assert.not.match(game.one.heard() + back.heard(), /AWAY|closed/);
  game.one.say('PING');
  game.clock.advance(15_000);
  assert.is(back.heard(), 'AWAY:1');
});

test('a grace time that no timer holds does not end at once', () => {
  const game = inPlay({ graceMs: Infinity });
  game.one.leave();
  game.clock.advance(2 ** 31 - 100);
  assert.is(game.two.heard(), 'AWAY:1');
  game.clock.advance(100);
  assert.match(game.two.heard(), 'FORFEIT');
});

test('a player who leaves alone frees the seat', () => {
  const { connect } = startReferee();
  connect('JOIN\nPLACE:A1:A2:A3').leave();
  assert.is(connect('JOIN').heard(), 'SEAT:1:2-s2');
});

for (const [me, them, player, ship] of [
  ['one', 'two', 1, 'A1:B2:C3'],
  ['two', 'one', 2, 'B3:B1:B2'],
]) {
  const token = `1-s${player}`;
  const recap = `SEAT:${player}:${token} PLACED:${ship} MISS:1:D4 HIT:2:A1 TURN:1`;
  const underWay = () => {
    const game = inPlay();
    fireAll(game, 'D4 A1');
    [game.one, game.two].forEach((seat) => seat.heard());
    return game;
  };

  test(`player ${player} resumes with the game so far, but not with a wrong token`, () => {
    const game = underWay();
    game[me].leave();
    game.clock.advance(29_000);
    assert.is(game.connect('RESUME:1-guess').heard(), 'ERROR:BAD_TOKEN (closed)');
    assert.is(game.connect(`resume:${token.toUpperCase()}`).heard(), recap);
    game.clock.advance(60_000);
    assert.is(game[them].heard(), `AWAY:${player} BACK:${player}`);
  });

  test(`player ${player} replaces a connection that seems alive`, () => {
    const game = underWay();
    assert.is(game.connect(`RESUME:${token}`).heard(), recap);
    assert.equal([game[me].heard(), game[them].heard()], ['ERROR:REPLACED (closed)', '']);
  });

  test(`player ${player} forfeits after the grace time, and one who is away still learns of it`, () => {
    const game = underWay();
    game[me].leave();
    game.clock.advance(10_000);
    game[them].leave();
    const back = game.connect(`RESUME:1-s${3 - player}`);
    assert.match(back.heard(), new RegExp(`TURN:1 AWAY:${player}$`));
    back.leave();
    game.clock.advance(20_000);
    const ending = `HIT:2:A1 GAME OVER:${3 - player}:FORFEIT REVEAL:${ship} (closed)`;
    assert.ok(
      game
        .connect(`RESUME:1-s${3 - player}`)
        .heard()
        .endsWith(ending),
    );
    assert.is(game.lobby.getSnapshot().value, 'Halted');
  });
}

test('a match that both have left ends when the later grace time does', () => {
  const game = inPlay();
  game.one.leave();
  game.clock.advance(5000);
  game.two.leave();
  game.clock.advance(29_000);
  assert.ok(game.lobby.getSnapshot().matches('Serving'));
  assert.is(game.connect('RESUME:1-s1').heard(), 'ERROR:BAD_TOKEN (closed)');
  game.clock.advance(1000);
  assert.is(game.lobby.getSnapshot().value, 'Halted');
});

test('a forfeit before placing reveals nothing', () => {
  const referee = startReferee({ graceMs: 1000 });
  const one = referee.connect('JOIN');
  referee.connect('JOIN').leave();
  const again = referee.connect('RESUME:1-s2');
  assert.is(again.heard(), 'SEAT:2:1-s2');
  again.leave();
  referee.clock.advance(1000);
  assert.is(one.heard(), 'SEAT:1:1-s1 AWAY:2 BACK:2 AWAY:2 GAME OVER:1:FORFEIT (closed)');
});

test('a long line, or over 1,000 refusals in 10 s, drops a seated player', () => {
  const game = inPlay();
  game.two.write('?\n'.repeat(1000));
  game.clock.advance(10_000);
  assert.not.match(game.two.write('?\n'.repeat(1000)).heard(), 'closed');
  assert.is(game.two.say('?\n?').heard(), 'ERROR:FLOOD (closed)');
  assert.is(game.one.write('x'.repeat(1025)).heard(), 'AWAY:2 ERROR:TOO_LONG (closed)');
});

test('halting tells players and strangers alike', () => {
  const game = inPlay();
  const stranger = game.connect();
  game.lobby.send({ type: 'halt' });
  game.clock.advance(10);
  for (const player of [game.one, game.two, stranger])
    assert.is(player.heard(), 'ERROR:SHUTDOWN (closed)');
});

function fakeLobby(input, options) {
  const spies = { port: spy(), switchboard: spy() };
  return {
    ...spies,
    ...start(
      lobbyMachine.provide({ actors: logicOf(spies) }),
      {
        at: REFEREE,
        forever: true,
        graceMs: 0,
        ...input,
      },
      options,
    ),
  };
}

test('an error is known by its code, or else by its text', () => {
  assert.equal([{ code: 'EACCES' }, 'odd'].map(codeOf).map(causeOf), ['permission denied', 'odd']);
});

test('a busy port is a clear error', () => {
  const lobby = fakeLobby();
  lobby.port.send({ type: 'portFailed', code: 'EADDRINUSE' });
  assert.match(lobby.output().reason, /4444.*in use/);
});

test('at its limits it refuses a new match, and drops the longest-silent stranger', () => {
  const { port, switchboard } = fakeLobby();
  port.send({ type: 'portOpened', port: 4444 });
  for (let connection = 0; connection <= 2 * MAX_MATCHES; connection++)
    switchboard.send({ type: 'JOIN', room: '', connection });
  assert.equal(
    switchboard.commands.slice(-2).map(({ type }) => type),
    ['seat', 'turnAway'],
  );
  switchboard.send({ type: 'WATCH', room: 'new', connection: 0 });
  assert.is(switchboard.commands.at(-1).code, 'FULL');
  const room = MAX_CONNECTIONS - 2 * MAX_MATCHES;
  for (let connection = 1; connection <= room + 1; connection++)
    port.send({ type: 'accepted', connection });
  assert.equal(switchboard.commands.slice(-3), [
    { type: 'admit', connection: room },
    { type: 'admit', connection: room + 1 },
    { type: 'turnAway', connection: 1, code: 'FULL' },
  ]);
});

test('running out of descriptors is logged', () => {
  const { port, actor } = fakeLobby();
  const told = [];
  actor.on('news', ({ news }) => told.push(news.kind));
  port.send({ type: 'portOpened', port: 4444 }, 'exhausted');
  assert.equal(told, ['listening', 'exhausted']);
});

test('only so many results are kept, and a restore does not keep them for ever', () => {
  const { port, switchboard, context, restore, wait } = fakeLobby(
    { graceMs: 1000 },
    { inspect: undefined },
  );
  port.send({ type: 'portOpened', port: 4444 });
  const finish = (match) =>
    switchboard.send(
      { type: 'JOIN', room: '', connection: 1 },
      { type: 'gameOver', match, replies: [] },
      { type: 'matchEnded', match },
    );
  finish(1);
  restore();
  wait(1100);
  assert.equal(context().results, []);
  for (let match = 2; match <= MAX_RESULTS + 2; match++) finish(match);
  assert.equal([context().results.length, context().results[0].match], [MAX_RESULTS, 3]);
});

test('a referee with no room for a match turns a rematch away too', () => {
  const { port, switchboard } = fakeLobby({ forever: false });
  port.send({ type: 'portOpened', port: 4444 });
  const replies = [1, 2].map((player) => ({ player, token: `1-${player}` }));
  switchboard.send(
    ...[1, 2].map((connection) => ({ type: 'JOIN', room: '', connection })),
    { type: 'gameOver', match: 1, replies },
    { type: 'REMATCH', token: '1-1', connection: 3 },
  );
  assert.is(switchboard.commands.at(-1).code, 'FULL');
});

test('the lobby makes the tokens, and reads from one which match it is for', () => {
  const { port, switchboard } = fakeLobby();
  port.send({ type: 'portOpened', port: 4444 });
  switchboard.send(
    { type: 'JOIN', room: '', connection: 1, secret: 'abc' },
    ...['1-abc', 'abc'].map((token) => ({ type: 'RESUME', connection: 2, token })),
  );
  assert.equal(
    switchboard.commands.map(({ token, match }) => [token, match]),
    [
      ['1-abc', 1],
      ['1-abc', 1],
      ['abc', 0],
    ],
  );
});

test('a restored lobby times its strangers out, and forgets all that a new switchboard lacks', () => {
  const { port, switchboard, restore, wait } = fakeLobby();
  port.send({ type: 'portOpened', port: 4444 }, { type: 'accepted', connection: 1 });
  switchboard.send({ type: 'JOIN', room: '', connection: 2 });
  restore();
  wait(10_000);
  port.send({ type: 'accepted', connection: 4 });
  restore();
  switchboard.send('switchboardStarted', { type: 'JOIN', room: '', connection: 3 });
  wait(10_000);
  assert.equal(switchboard.commands.slice(-3), [
    { type: 'turnAway', connection: 1, code: 'TIMEOUT' },
    { type: 'admit', connection: 4 },
    { type: 'seat', connection: 3, match: 2, player: 1 },
  ]);
});

function bareMatch() {
  const wire = spy();
  const match = start(matchMachine.provide({ actors: logicOf({ wire }) }), {
    number: 1,
    graceMs: 1000,
  });
  for (const from of [1, 2]) {
    match.actor.send({ type: 'sit', from, connection: from, token: `${from}` });
    match.actor.send({ type: 'PLACE', from, cells: ['A1', 'A2', 'A3'] });
  }
  return { ...match, wire };
}

test('the state alone says whose shot is taken', () => {
  const snapshot = { ...bareMatch().actor.getPersistedSnapshot(), value: { Relaying: 'TurnOf2' } };
  const told = [];
  const match = createActor(matchMachine, { snapshot }).start();
  match.on('dispatch', ({ messages }) => told.push(...messages.map(formatMiniMessage)));
  for (const from of [1, 2]) match.send({ type: 'FIRE', from, cell: 'D4' });
  match.stop();
  assert.equal(told, ['ERROR:NOT_YOUR_TURN:It is not your turn.', 'MISS:2:D4', 'TURN:1']);
});

test('a match that is restored while a player is away still ends by forfeit', () => {
  const match = bareMatch();
  match.wire.send({ type: 'dropped', from: 2 });
  assert.ok(match.actor.getSnapshot().children.absence2.getSnapshot().matches('Away'));
  match.restore();
  match.wait(1000);
  assert.equal(
    [match.state(), match.context().game.verdict],
    ['Ended', { winner: 1, how: 'FORFEIT' }],
  );
});

test('a description names the line that its transition takes, and the ERROR that it sends', () => {
  const transitions = [lobbyMachine, matchMachine, loungeMachine]
    .flatMap((machine) => statesOf(chartOf(machine)))
    .flatMap((state) => state.transitions);
  assert.ok(transitions.length > 80);
  for (const { trigger, actions, description } of transitions) {
    if (/^[A-Z]+$/.test(trigger.name)) assert.match(description, `\`${trigger.name}`);
    for (const { text } of actions) {
      const code = /\(([A-Z_]+)\)/.exec(text)?.[1];
      if (code) assert.match(description, `ERROR:${code}`);
    }
  }
});

test('these tests take every transition', () => {
  [lobbyMachine, matchMachine, absenceMachine].forEach(assertEveryTransitionTaken);
});

test.run();
