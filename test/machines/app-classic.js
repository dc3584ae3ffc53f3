// Sessions on the classic wire. app.test.js runs these, and counts their transitions.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EVERY_OFFER, lanWire } from '../../dist/machines/app/plan.js';
import { LESSON_MS } from '../../dist/machines/app/setup.js';
import { ARRANGE_FLEET, startSeries } from '../support/app.js';
import { ACCEPTED, CONNECTED, HOST, JOIN, REFUSED, SEARCH } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import { DOWN, keys, line } from '../support/machines.js';

const EASY = { level: 'easy' };

/** The computer has joined and placed `FLEET`. */
function seatComputer(series) {
  series.game.openPort();
  series.rival.dial.send(CONNECTED);
  series.thinker.send({ type: 'place', fleet: FLEET });
}

test('quiet lasts from game to game, and the hints and the cursor do not', () => {
  const series = startSeries({ games: 2 });
  series.keyboard.send(DOWN, ...keys('?'), line('quiet'));
  series.win();
  const { cursor, showsHints, isQuiet } = series.view().input;
  assert.equal(
    [series.context().results.length, cursor, showsHints, isQuiet],
    [1, 'A1', false, true],
  );
});

test('hints that are turned on during the search are on record once the game starts', () => {
  const series = startSeries();
  series.keyboard.send(...keys('?'));
  series.win();
  assert.equal(series.toKeep().hints, [1]);
});

test('a failed game ends the series', () => {
  const series = startSeries({ games: 2 });
  series.connect();
  series.keyboard.send('endOfInput');
  assert.equal([series.state(), series.output().code], ['Done', 'NO_SHOT']);
});

test('a restored series carries on, with its game and the computer', () => {
  const series = startSeries({ computer: EASY });
  series.connect();
  series.restore();
  assert.is(series.rival.dial.input.port, 5555);
  series.keyboard.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  assert.equal([series.state(), series.context().results[0].won], ['Done', true]);
});

test('a series keeps the score and the port, with new fleets that the seed fixes', () => {
  const fleetIn = (series) => (series.connect(), series.view().mine.fleet);
  const series = startSeries({ games: 2 });
  const fleets = [1, 2].map(() => {
    const fleet = fleetIn(series);
    series.keyboard.send(line('a1'));
    series.game.receive('GAME OVER:A1\n');
    if (series.state() !== 'Done') assert.is(series.game.port.input.port, 5555);
    return fleet;
  });
  assert.not.equal(...fleets);
  assert.equal(
    series.context().results.map((result) => result.won),
    [true, true],
  );
  assert.equal([series.state(), series.output()], ['Done', null]);
  assert.equal(fleetIn(startSeries({}, { entropy: 2 })), fleets[0]);
  assert.not.equal(fleetIn(startSeries({ seed: 2 })), fleets[0]);
});

test("on a screen, a game's result stays for three seconds before the next of a series", () => {
  const series = startSeries({ games: 2 }, { hasScreen: true });
  series.win();
  series.wait(2950);
  assert.equal([series.state(), series.view().session.result.won], ['Session.Interval', true]);
  series.wait(50);
  assert.equal([series.view().phase, series.view().session.result], ['openingPort', null]);
});

test('a host that takes any port does so only for the first game', () => {
  const busy = { type: 'portFailed', code: 'EADDRINUSE' };
  const wire = { kind: 'classic', meeting: { ...HOST, port: 5000 }, takesAnyPort: true };
  const series = startSeries({ wire, games: 2 });
  series.game.port.send(busy);
  series.win();
  assert.is(series.game.port.input.port, 5001);
  series.game.port.send(busy);
  assert.is(series.output().code, 'PORT_FAILED');
});

test('join waits for the host between games', () => {
  const series = startSeries({ games: 2, meeting: JOIN });
  series.game.dial.send(CONNECTED);
  series.game.receive('FIRE:A1\n');
  series.keyboard.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  series.game.dial.send(REFUSED);
  assert.ok(series.actor.getSnapshot().children.peer.getSnapshot().matches({ Joining: 'Pausing' }));
});

/** A series by broadcast, after a first game that it won in that role. */
function afterBroadcastGame(player) {
  const series = startSeries({ games: 3, meeting: SEARCH });
  const { game } = series;
  series.winAs = (role, host = '10.0.0.2') => {
    if (role === 1) game.port.send({ ...ACCEPTED, host });
    else game.dial.send({ ...CONNECTED, host });
    if (role === 2) game.receive('FIRE:J1\n');
    series.keyboard.send(line('a1'));
    game.receive('GAME OVER:A1\n');
  };
  if (player === 1) (series.wait(30_000), game.port.send({ type: 'portOpened', port: 5500 }));
  else game.hear(5001);
  series.winAs(player);
  return series;
}

test('a series by broadcast meets the same opponent again, where nobody else can step in', () => {
  const [one, two] = [1, 2].map(afterBroadcastGame);
  assert.equal([one.game.port.input.port, one.game.udp.running], [5500, []]);
  assert.equal(
    [two.game.dial.input.host, two.game.dial.input.port, two.game.udp.running],
    ['10.0.0.2', 5001, []],
  );
  [one, two].forEach((series, index) => series.winAs(index + 1));
  for (const series of [one, two])
    assert.equal([series.context().results.length, series.context().scoreFrom], [2, 0]);
});

test('if they do not come back it searches anew, and the score starts again unless it is they', () => {
  for (const [port, scoreFrom] of [
    [5001, 0],
    [5002, 1],
  ]) {
    const series = afterBroadcastGame(2);
    series.wait(5000);
    assert.is(series.view().notice.kind, 'noReunion');
    series.game.hear(port);
    series.winAs(2);
    assert.equal([series.context().results.length, series.context().scoreFrom], [2, scoreFrom]);
  }
  const intruded = afterBroadcastGame(1);
  intruded.winAs(1, '10.0.0.3');
  assert.is(intruded.context().scoreFrom, 1);
});

test('an opponent who hangs up before the next game costs the series nothing', () => {
  const series = afterBroadcastGame(2);
  series.game.dial.send(CONNECTED);
  series.wait(5000);
  series.game.socket.send('closed');
  assert.equal(
    [series.state(), series.game.udp.running.length],
    ['Session.Playing.PeerToPeer.Following', 1],
  );
});

test('an opponent who is connected in time may take longer over the first shot', () => {
  const series = afterBroadcastGame(2);
  series.game.dial.send(CONNECTED);
  series.wait(60_000);
  series.game.receive('FIRE:J1\n');
  assert.equal([series.view().phase, series.game.udp.running], ['aiming', []]);
});

test('our own failure to fire ends the series, and starts no search', () => {
  const series = afterBroadcastGame(1);
  series.game.port.send(ACCEPTED);
  series.keyboard.send('endOfInput');
  assert.is(series.output().code, 'NO_SHOT');
});

test('a search of every network shows the warning about the LAN', () => {
  const series = startSeries({ wire: lanWire() }, { lanWarning: 'No LAN.' });
  assert.is(series.view().session.warning, 'No LAN.');
});

test('an impossible answer is noted, and play goes on', () => {
  const series = startSeries();
  series.connect();
  series.keyboard.send(line('j9'));
  series.game.receive('SUNK:J9:Cruiser\n');
  assert.equal([series.view().phase, series.view().isImplausible], ['theirTurn', true]);
});

test('a key out of turn is told of, and a refusal goes with the next key', () => {
  const { connect, keyboard, view } = startSeries();
  connect();
  keyboard.send(line('zz'), DOWN);
  assert.is(view().notice, null);
  keyboard.send('space', 'space');
  assert.is(view().notice.kind, 'notYourTurn');
  keyboard.send('escape');
  assert.equal([view().notice, view().input.ways], [null, undefined]);
});

test('solo starts the computer on the open port, compares with `hard`, and offers a rematch', async () => {
  const series = startSeries({ computer: EASY, offers: EVERY_OFFER });
  for (const choice of ['y', 'Q']) {
    seatComputer(series);
    series.win();
    assert.equal([series.view().theirs.fleet, series.rival.socket.running], [FLEET, []]);
    assert.is(series.thinker.commands.at(-1).view.ending.winner, 1);
    while (series.state() === 'Session.Scoring') await nextTurn();
    assert.ok(series.view().session.result.hardShots >= 17);
    series.keyboard.send(...keys(choice));
  }
  assert.equal([series.state(), series.context().results.length], ['Done', 2]);
});

test('the question after a game does not wait for ever for what `adaptive` has learned', async () => {
  const series = startSeries({ computer: { level: 'adaptive' }, offers: EVERY_OFFER });
  seatComputer(series);
  series.win();
  while (series.state() === 'Session.Scoring') await nextTurn();
  series.wait(LESSON_MS - 1);
  assert.is(series.state(), 'Session.Learning');
  series.wait(1);
  assert.is(series.state(), 'Session.Result');
});

test('a rematch that is resigned before the computer has placed does not show its last fleet', async () => {
  const series = startSeries({ computer: EASY, games: 2 });
  seatComputer(series);
  series.win();
  while (series.state() === 'Session.Scoring') await nextTurn();
  series.connect();
  series.keyboard.send(line('resign'));
  assert.equal([series.view().theirs.fleet, series.toKeep().game.fleets[2]], [[], null]);
});

test("the computer's failure ends the session", () => {
  const series = startSeries({ computer: { ...EASY, bot: './bot' } });
  seatComputer(series);
  series.thinker.send({ type: 'giveUp', reason: 'The bot crashed.' });
  assert.equal([series.output().reason, series.view().session.rival], ['The bot crashed.', 'bot']);
});

test('--place comes before any socket, and its fleet is the one that plays', () => {
  const series = startSeries({ placesByHand: true });
  assert.is(series.game.port.running.length, 0);
  series.keyboard.send(...ARRANGE_FLEET, line('done'));
  series.connect();
  assert.equal(series.view().mine.fleet, FLEET);
  const [abandoned, left] = [1, 2].map(() => startSeries({ placesByHand: true }));
  abandoned.keyboard.send('endOfInput');
  left.keyboard.send(line('quit'));
  assert.equal([abandoned.output().code, left.output()], ['NO_FLEET', null]);
});

test('while a fleet is arranged before a search, a host that announces itself is noted', () => {
  const series = startSeries({ placesByHand: true, meeting: SEARCH });
  series.udp.send({ type: 'NEW PLAYER', port: 5001, host: '10.0.0.7' });
  assert.is(series.context().waitingHost, '10.0.0.7');
  series.keyboard.send('enter');
  assert.equal([series.udp.running, series.udp.commands], [[], []]);
  assert.is(series.context().waitingHost, null);
});

test('resigning loses the game, and quitting ends the series with no failure', () => {
  const [resigner, quitter] = [startSeries(), startSeries({ games: 2 })];
  for (const [series, word] of [
    [resigner, 'resign'],
    [quitter, 'quit'],
  ]) {
    series.connect();
    series.keyboard.send(line(word));
    assert.equal([series.state(), series.output()], ['Done', null]);
  }
  assert.equal(resigner.context().results, [
    { won: false, shots: 0, hardShots: null, hasResigned: true },
  ]);
  assert.equal(quitter.context().results, []);
});

test('before there is a game, a script that resigns only leaves', () => {
  const series = startSeries({}, { isInteractive: false });
  series.keyboard.send(line('resign'));
  assert.equal([series.output(), series.context().results], [null, []]);
});

test("a game is kept from its first answer, with the computer's fleet even before the end", () => {
  for (const [computer, against, opponent, fleet] of [
    [undefined, 'person', '10.0.0.2', null],
    [EASY, 'computer', 'easy', FLEET],
    [{ ...EASY, bot: './bot' }, 'bot', './bot', FLEET],
  ]) {
    const series = startSeries({ computer });
    if (computer) seatComputer(series);
    series.connect();
    series.keyboard.send(line('a1'));
    assert.is(series.toKeep(), undefined);
    series.game.receive('HIT:A1\n');
    const kept = series.toKeep();
    assert.equal(
      [kept.against, kept.opponent, kept.game.fleets, series.view().theirs.fleet],
      [against, opponent, { 1: series.view().mine.fleet, 2: fleet }, []],
    );
  }
});

test("a program on the player's side is asked for each move, and its games are not kept", () => {
  const series = startSeries({ autopilot: EASY, computer: EASY }, { hasScreen: false });
  series.connect();
  for (const [wants, order] of [
    ['ship', { type: 'place', fleet: FLEET }],
    ['shot', { type: 'shoot', text: 'A1' }],
  ]) {
    assert.is(series.program.commands.at(-1).request.wants, wants);
    series.program.send(order);
  }
  series.game.receive('MISS:A1\n');
  assert.equal(
    [series.toKeep(), series.keyboard.running, series.thinker.input.recalls],
    [undefined, [], undefined],
  );
});
