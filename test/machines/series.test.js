import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame } from '../../dist/game/game.js';
import { CLASSIC } from '../../dist/game/rules.js';
import { hasOverlap } from '../../dist/game/ship.js';
import { everyMove, replayMachine } from '../../dist/machines/replay.js';
import { arrangeMachine } from '../../dist/machines/player/arrange.js';
import { seriesMachine, seriesView } from '../../dist/machines/series/machine.js';
import { recordedGame } from '../../dist/machines/player/view.js';
import { ACCEPTED, CONNECTED, JOIN, REFUSED, SEARCH } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import {
  assertEveryTransitionTaken,
  DOWN,
  keys,
  LEFT,
  line,
  logicOf,
  RIGHT,
  spy,
  start,
  UP,
} from '../support/machines.js';
import { startSeries } from '../support/series.js';

test('hints and quiet last from game to game, and the cursor does not', () => {
  const series = startSeries({ games: 2 });
  series.captain.send(DOWN, ...keys('?'), line('quiet'));
  series.win();
  const { cursor, showsHints, isQuiet } = series.context().view.helm;
  assert.equal(
    [series.context().results.length, cursor, showsHints, isQuiet],
    [1, 'A1', true, true],
  );
});

test('a failed game ends the series', () => {
  const series = startSeries({ games: 2 });
  series.connect();
  series.captain.send('endOfInput');
  assert.equal([series.state(), series.output().code], ['Done', 'NO_SHOT']);
});

test('a restored series carries on, with its game and the computer', () => {
  const series = startSeries({ rivalLevel: 'easy' });
  series.connect();
  series.restore();
  assert.is(series.rival.dial.input.port, 5555);
  series.captain.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  assert.equal([series.state(), series.context().results[0].won], ['Done', true]);
});

test('a series keeps the score and the port, with new fleets that the seed fixes', () => {
  const series = startSeries({ games: 2 });
  const first = series.context().fleet;
  series.win();
  assert.is(series.game.port.input.port, 5555);
  assert.not.equal(series.context().fleet, first);
  series.win();
  assert.equal(
    series.context().results.map((result) => result.won),
    [true, true],
  );
  assert.equal([series.state(), series.output()], ['Done', null]);
  assert.equal(startSeries().context().fleet, first);
  assert.not.equal(startSeries({ seed: 2, myLevel: 'hard' }).context().fleet, first);
});

test('join waits for the host between games', () => {
  const series = startSeries({ games: 2, game: { meeting: JOIN } });
  series.game.dial.send(CONNECTED);
  series.game.receive('FIRE:A1\n');
  series.captain.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  series.game.dial.send(REFUSED);
  assert.ok(series.actor.getSnapshot().children.game.getSnapshot().matches({ Joining: 'Pausing' }));
});

/** A series by broadcast, after a first game that it won in that role. */
function afterBroadcastGame(player) {
  const series = startSeries({ games: 3, game: { meeting: SEARCH, gamePort: 5500 } });
  const { game } = series;
  series.winAs = (role, host = '10.0.0.2') => {
    if (role === 1) game.port.send({ ...ACCEPTED, host });
    else game.dial.send({ ...CONNECTED, host });
    if (role === 2) game.receive('FIRE:J1\n');
    series.captain.send(line('a1'));
    game.receive('GAME OVER:A1\n');
  };
  if (player === 1) (series.wait(30_000), game.openPort());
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
  assert.equal([series.state(), series.game.udp.running.length], ['Playing', 1]);
});

test('solo starts the computer on the open port, gives a par, and offers a rematch', () => {
  for (const leave of [keys('N')[0], 'escape']) {
    const series = startSeries({ rivalLevel: 'normal', offers: ['rematch', 'review', 'menu'] });
    series.game.openPort();
    assert.is(series.rival.dial.input.port, 5555);
    series.win();
    assert.equal([series.state(), series.rival.dial.running.length], ['OfferingRematch', 0]);
    assert.ok(series.context().results[0].hardShots >= 17);
    series.captain.send(...keys('xy'));
    series.win();
    series.captain.send(leave);
    assert.equal([series.state(), series.context().results.length], ['Done', 2]);
  }
});

test('--place comes before any socket, and its fleet is the one that plays', () => {
  const series = startSeries({ arrangesFleet: true });
  assert.is(series.game.port.running.length, 0);
  series.captain.send(
    ...FLEET.map((ship) => line(`${ship.name} ${ship.cells[0]} across`)),
    line('done'),
  );
  series.connect();
  assert.equal(series.context().view.mine.fleet, FLEET);
  const abandoned = startSeries({ arrangesFleet: true });
  abandoned.captain.send('endOfInput');
  assert.is(abandoned.output().code, 'NO_FLEET');
});

function arranging() {
  const controls = { captain: spy() };
  return {
    ...controls,
    ...start(arrangeMachine.provide({ actors: logicOf(controls) }), {
      rules: CLASSIC,
      fleet: FLEET,
      seeds: [1],
    }),
  };
}

test('keys pick, move and turn ships, and an overlap blocks the start', () => {
  const { captain, context, output } = arranging();
  captain.send('tab', UP, 'enter');
  assert.is(context().refusal.reason, 'These ships overlap: Aircraft Carrier, Battleship.');
  captain.send(DOWN, ...keys('5'), 'space', ...keys('rr'), DOWN, 'enter');
  assert.equal(output(), FLEET.with(4, { name: 'Patrol Boat', cells: ['F1', 'G1'] }));
});

test('a shuffle gives another legal fleet, and a bad order changes nothing', () => {
  const { captain, context } = arranging();
  captain.send(line('help'), line('canoe a1 down'));
  assert.equal([context().fleet, context().helpRequests], [FLEET, 1]);
  assert.match(context().refusal.reason, 'canoe');
  captain.send(...keys('s'));
  const shuffled = context().fleet;
  captain.send(line('Shuffle'));
  assert.not.equal(context().fleet, shuffled);
  assert.not.ok(hasOverlap(shuffled));
});

test('a ship is chosen, turned and moved by clicks, and `quit` leaves the arranging', () => {
  const series = startSeries({ arrangesFleet: true });
  series.captain.send(...FLEET.map((ship) => line(`${ship.name} ${ship.cells[0]} across`)));
  series.captain.send(...['E2', 'E2', 'J10'].map((cell) => ({ type: 'point', cell })));
  assert.equal(series.context().arrangement.fleet[4].cells, ['I10', 'J10']);
  series.captain.send(line('quit'));
  assert.equal([series.state(), series.output()], ['Done', null]);
});

test('while a fleet is arranged before a search, a host that announces itself is noted', () => {
  const series = startSeries({ arrangesFleet: true, game: { meeting: SEARCH } });
  series.udp.send({ type: 'NEW PLAYER', port: 5001, host: '10.0.0.7' });
  assert.is(series.context().waitingHost, '10.0.0.7');
  series.captain.send('enter');
  assert.equal([series.udp.running, series.udp.commands], [[], []]);
});

test('after a game the player may choose the review or the menu, by key or by line', () => {
  for (const [order, choice] of [
    [keys('V')[0], 'review'],
    [line('menu'), 'menu'],
    [line('no'), 'quit'],
    ['endOfInput'],
  ]) {
    const series = startSeries({ offers: ['rematch', 'review', 'menu'] });
    series.win();
    assert.is(seriesView(series.actor.getSnapshot()).series.offers.length, 3);
    series.captain.send(line('what?'), order);
    assert.equal([series.state(), series.context().choice], ['Done', choice]);
  }
  const series = startSeries({ offers: ['rematch'] });
  series.win();
  series.captain.send(line('yes'));
  assert.is(series.context().round, 2);
});

test('resigning loses the game, and quitting ends the series with no failure', () => {
  const [resigner, quitter] = [startSeries(), startSeries({ games: 2 })];
  for (const [series, word] of [
    [resigner, 'resign'],
    [quitter, 'quit'],
  ]) {
    series.connect();
    series.captain.send(line(word));
    assert.equal([series.state(), series.output()], ['Done', null]);
  }
  assert.equal(resigner.context().results, [
    { won: false, shots: 0, hardShots: null, hasResigned: true },
  ]);
  assert.equal(quitter.context().results, []);
});

test("a view gives the game to keep, with the computer's fleet even before the end", () => {
  const series = startSeries();
  series.connect();
  const { view, fleet } = series.context();
  const fleetsOf = (...known) => recordedGame(...known).game.fleets;
  assert.equal(
    [fleetsOf(view), fleetsOf(view, FLEET)],
    [
      { 1: fleet, 2: null },
      { 1: fleet, 2: FLEET },
    ],
  );
  assert.is(fleetsOf({ ...view, theirs: { fleet: FLEET } })[2], FLEET);
});

test('a program with a fleet of its own is asked for it', () => {
  const series = startSeries({ myLevel: 'captain' });
  series.connect();
  assert.is(series.captain.input.wants, 'ship');
});

function startReplay(more) {
  const captain = spy();
  const games = [7, 8].map((length) => ({
    player: 1,
    game: { ...newGame(CLASSIC), moves: Array(length).fill({}) },
  }));
  const input = { games, steps: everyMove(games), shown: 0, ...more };
  const replay = start(replayMachine.provide({ actors: logicOf({ captain }) }), input);
  return { ...replay, shownAfter: (key) => (captain.send(key), replay.context().shown) };
}

test('a replay steps within its moves', () => {
  for (const leave of [keys('q')[0], 'escape']) {
    const { shownAfter, state } = startReplay();
    const shown = [LEFT, 'space', 'enter', RIGHT, DOWN, DOWN, UP, LEFT, ...keys('nm'), leave].map(
      shownAfter,
    );
    assert.equal([shown, state()], [[0, 1, 2, 3, 13, 15, 5, 4, 4, 4, 4], 'Done']);
  }
});

test('a review goes round its marked shots and its summary, and on to the menu', () => {
  const steps = [{}, { isMarked: true }, {}, { isSummary: true }].map((step) => ({
    game: 0,
    moves: 0,
    ...step,
  }));
  const { shownAfter, state } = startReplay({ steps, offersMenu: true });
  assert.equal([keys('nnnm').map(shownAfter), state()], [[1, 3, 1, 1], 'ToMenu']);
});

test('these tests take every transition', () => {
  [seriesMachine, arrangeMachine, replayMachine].forEach(assertEveryTransitionTaken);
});

test.run();
