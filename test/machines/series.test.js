import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hasOverlap } from '../../dist/game/ship.js';
import { parseQuestion } from '../../dist/machines/questions.js';
import { replayMachine } from '../../dist/machines/replay.js';
import { arrangeMachine } from '../../dist/machines/series/arrange.js';
import { seriesMachine } from '../../dist/machines/series/machine.js';
import { CONNECTED, JOIN, REFUSED } from '../support/classic.js';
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

function myTurn(settings) {
  const series = startSeries(settings);
  series.connect();
  return series;
}

const WAYS_TO_FIRE = [
  ['a typed cell', [...keys('b4'), 'enter'], 'B4'],
  ['a cell typed with a space', [...keys('b'), 'space', ...keys('4'), 'enter'], 'B4'],
  ['a corrected cell', [...keys('b45'), 'backspace', 'enter'], 'B4'],
  ['Space after Escape', [...keys('b4'), 'escape', 'space'], 'A1'],
  [
    'the arrows, which stop at the edges',
    [UP, LEFT, DOWN, ...Array(12).fill(RIGHT), 'enter', 'space'],
    'B10',
  ],
  ['a click', [{ type: 'click', cell: 'G7' }], 'G7'],
  ['a good cell after a bad one', [...keys('k1'), 'enter', ...keys('a2'), 'enter'], 'A2'],
];
for (const [name, events, cell] of WAYS_TO_FIRE) {
  test(`${name} fires`, () => {
    const series = myTurn();
    series.keyboard.send(...events);
    assert.is(series.game.written(), `FIRE:${cell}\n`);
    assert.equal([series.context().cursor, series.context().typed], [cell, '']);
  });
}

test('nothing fires out of turn, then or later, but the cursor keeps the choice', () => {
  const series = myTurn();
  series.keyboard.send('space', 'space', { type: 'click', cell: 'G7' }, ...keys('c3'), 'enter');
  assert.ok(series.context().firedEarly);
  series.game.receive('MISS:A1\nFIRE:J10\n');
  assert.not.match(series.game.written(), /G7|C3/);
  series.keyboard.send('space');
  assert.match(series.game.written(), /FIRE:C3\n$/);
});

test('typed text is bounded, and ? toggles the hints', () => {
  const series = myTurn();
  series.keyboard.send(...keys(`${'x'.repeat(50)}?`));
  assert.equal([series.context().typed.length, series.context().showsHints], [12, true]);
});

test('a question costs no turn, and can be asked out of turn', () => {
  const series = myTurn();
  series.lines.send(line('quiet'), line(' Row B'));
  assert.equal(series.context().asking, { question: { kind: 'row', letter: 'b' }, isQuiet: true });
  series.lines.send(line('a1'));
  assert.is(series.lines.input.wants, 'questions');
  series.lines.send(line('last'));
  assert.is(series.context().asking.question.kind, 'last');
  assert.is(parseQuestion('constructor'), undefined);
});

test('the end of input fails the game when a move is needed', () => {
  const series = myTurn();
  series.lines.send('endOfInput');
  assert.equal([series.state(), series.output().code], ['Done', 'NO_SHOT']);
});

test('no line is taken for a stranger who has gone', () => {
  const series = myTurn();
  series.game.socket.send('closed');
  assert.equal([series.state(), series.lines.input.wants], ['Playing.Watching', 'questions']);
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
  series.lines.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  series.game.dial.send(REFUSED);
  assert.is(series.context().game.state, 'Joining.Pausing');
});

test('solo starts the computer on the open port, gives a par, and offers a rematch', () => {
  for (const leave of [keys('N')[0], 'escape']) {
    const series = startSeries({ rivalLevel: 'normal', offersRematch: true });
    series.game.openPort();
    assert.is(series.rival.dial.input.port, 5555);
    series.win();
    assert.equal([series.state(), series.rival.dial.running.length], ['OfferingRematch', 0]);
    assert.ok(series.context().results[0].hardShots >= 17);
    series.keyboard.send(...keys('xy'));
    series.win();
    series.keyboard.send(leave);
    assert.equal([series.state(), series.context().results.length], ['Done', 2]);
  }
});

test('--place comes before any socket, and its fleet is the one that plays', () => {
  const series = startSeries({ arrangesFleet: true });
  assert.is(series.game.port.running.length, 0);
  series.lines.send(
    ...FLEET.map((ship) => line(`${ship.name} ${ship.cells[0]} across`)),
    line('done'),
  );
  assert.equal(series.context().game.fleet, FLEET);
  const abandoned = startSeries({ arrangesFleet: true });
  abandoned.lines.send('endOfInput');
  assert.is(abandoned.output().code, 'NO_FLEET');
});

function arranging() {
  const controls = { keyboard: spy(), lines: spy() };
  return {
    ...controls,
    ...start(arrangeMachine.provide({ actors: logicOf(controls) }), { fleet: FLEET, seeds: [1] }),
  };
}

test('keys pick, move and turn ships, and an overlap blocks the start', () => {
  const { keyboard, context, output } = arranging();
  keyboard.send('tab', UP, 'enter');
  assert.is(context().refusal.reason, 'These ships overlap: Aircraft Carrier, Battleship.');
  keyboard.send(DOWN, ...keys('5'), 'space', ...keys('rr'), DOWN, 'enter');
  assert.equal(output(), FLEET.with(4, { name: 'Patrol Boat', cells: ['F1', 'G1'] }));
});

test('a shuffle gives another legal fleet, and a bad order changes nothing', () => {
  const { keyboard, lines, context } = arranging();
  lines.send(line('help'), line('canoe a1 down'));
  assert.equal([context().fleet, context().helpRequests], [FLEET, 1]);
  assert.match(context().refusal.reason, 'canoe');
  keyboard.send(...keys('s'));
  const shuffled = context().fleet;
  lines.send(line('Shuffle'));
  assert.not.equal(context().fleet, shuffled);
  assert.not.ok(hasOverlap(shuffled));
});

test('a replay steps within its moves', () => {
  for (const leave of [keys('q')[0], 'escape']) {
    const keyboard = spy();
    const replay = start(
      replayMachine.provide({ actors: logicOf({ keyboard }) }),
      Array(15).fill({}),
    );
    const shown = [LEFT, 'space', 'enter', RIGHT, DOWN, DOWN, UP, LEFT].map(
      (key) => (keyboard.send(key), replay.context().shown),
    );
    assert.equal(shown, [0, 1, 2, 3, 13, 15, 5, 4]);
    keyboard.send(leave);
    assert.is(replay.state(), 'Done');
  }
});

test('these tests take every transition', () => {
  [seriesMachine, arrangeMachine, replayMachine].forEach(assertEveryTransitionTaken);
});

test.run();
