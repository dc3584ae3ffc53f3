import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame, viewOf } from '../../dist/game/game.js';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { fleetStatus } from '../../dist/game/shot.js';
import { reviewView } from '../../dist/machines/app/review.js';
import { replayFrame } from '../../dist/render/replay.js';
import { repaint } from '../../dist/io/terminal/repaint.js';
import { asAscii, paint } from '../../dist/render/ansi.js';
import { fit, spanUnder, plainText, SMALL_WINDOW, widthOf } from '../../dist/render/frame.js';
import { boardBands } from '../../dist/render/frames/boards.js';
import { layoutFor } from '../../dist/render/frames/layout.js';
import { miniFrame } from '../../dist/render/frames/mini.js';
import { gameFrame } from '../../dist/render/frames/game.js';
import { endingText } from '../../dist/render/sentences.js';
import { ARRANGE_FLEET, seatedAt, startRefereed, startSeries } from '../support/app.js';
import { CONNECTED, JOIN, REFUSED, SEARCH } from '../support/classic.js';
import { shots } from '../support/fleet.js';
import { DOWN, keys, line, RIGHT } from '../support/machines.js';
import { unframed } from '../support/screen.js';

const frameOf = (series, waitedMs = 0, window = undefined) =>
  gameFrame(series.view(), window, { waitedMs });
const textOf = (frame) => unframed(plainText([...frame.lines, ...frame.footer]).join('\n'));
const statusIn = ({ lines }) => unframed(plainText(lines).at(-1));

/** The mini game's own program, which has its seat. */
function startMini(room = '') {
  const wire = { room, rulebook: [MINI] };
  const app = startRefereed({ wire, placesByHand: true, hasMiniGrids: true });
  app.tokenStore.send({ type: 'claimed', token: null });
  app.client.connect('SEAT:1:key');
  return app;
}

/** With the known fleet, after a hit each. */
function underWay() {
  const series = startSeries({ placesByHand: true });
  series.keyboard.send(...ARRANGE_FLEET, line('done'));
  series.connect();
  series.keyboard.send(line('B3'));
  series.game.receive('HIT:B3\nFIRE:B2\n');
  return series;
}

test('both grids stand side by side, with the last shots and whose turn it is', () => {
  const text = textOf(frameOf(underWay()));
  assert.match(
    text,
    '\n  B ▐B█(X)█B██B▌ ·  ·  ·  ·  ·  ·    │   B  ·  · [X] ·  ·  ·  ·  ·  ·  ·\n',
  );
  assert.match(text, /Their shot B2: hit +│ Your shot B3: hit/);
  assert.match(text, /Battleship +■X■■ +Patrol Boat ■■│ Battleship +■■■■/);
});

test('the status asks nothing of a player whose side the computer plays, or who has left', () => {
  const series = underWay();
  series.keyboard.send(...keys('q'));
  const view = series.view();
  const statusOf = (changes) => statusIn(gameFrame({ ...view, ...changes }));
  assert.is(statusOf({ session: { ...view.session, isAuto: true } }), 'Your turn.');
  const auto = { ...view.session, isAuto: true };
  assert.is(
    statusOf({ session: auto, phase: 'placing', input: { ...view.input, typed: '' } }),
    'Placing your fleet.',
  );
  assert.is(statusOf({ phase: 'left' }), 'You left the game.');
});

test('the status offers only a shot that will be taken', () => {
  const series = underWay();
  const statusAfter = (...events) => (series.keyboard.send(...events), statusIn(frameOf(series)));
  assert.is(statusAfter(), 'Your turn. Move the cursor, or type a cell.');
  assert.is(statusAfter(DOWN), 'Your turn. Space fires at C3.');
  assert.is(statusAfter(...keys('б3')), 'Your turn. Fire at: б3_  (Escape clears)');
  assert.is(
    statusAfter('escape', ...keys('b4')),
    'Your turn. Fire at: b4_  (Enter fires, Escape clears)',
  );
  const mini = startMini('den');
  mini.keyboard.send(line('A1 A2 A3'));
  const shown = () => textOf(miniFrame(mini.view()));
  assert.match(shown(), 'Room: den');
  assert.match(mini.speech().at(-1), 'in the room "den"');
  mini.client.hear('MISS:1:A1', 'TURN:1');
  assert.not.match(shown(), 'fires');
  mini.keyboard.send(...keys('б2'));
  assert.match(shown(), 'Your turn. Fire at: б2_');
});

test("wide characters in a ship's name keep to their columns, in UTF-8 and in ASCII", () => {
  const series = underWay();
  series.keyboard.send(line('J1'));
  series.game.receive(`SUNK:J1:${Buffer.from('戦艦e\u0301'.repeat(6)).toString('latin1')}\n`);
  const rows = plainText(frameOf(series).lines).map(asAscii);
  assert.equal(new Set(rows.map(({ length }) => length)), new Set([79]));
  assert.not.match(
    rows.find((row) => row.includes('Aircraft Carrier')),
    'Carrier #',
  );
  assert.is(asAscii('▐A█○· 戦e\u0301'), '|A=o. ??e');
});

test('a host shows what to type, and a search its warning', () => {
  const host = startSeries({}, { addresses: ['10.0.0.1'] });
  host.game.openPort();
  const search = startSeries({ meeting: SEARCH, warning: 'Warning: odd.' });
  for (const [series, text] of [
    [host, 'The other player types: battleship join 10.0.0.1 5555'],
    [search, 'Warning: odd.'],
  ]) {
    assert.match(textOf(frameOf(series)), text);
    assert.is(series.speech().filter((said) => said === text).length, 1);
  }
});

test('a new opponent is told once, and starts a new score', () => {
  const series = startSeries({ games: 2 });
  series.win();
  series.game.openPort();
  series.game.port.send({ type: 'accepted', connection: 2, host: '10.0.0.9' });
  series.keyboard.send(line('a1'));
  series.game.receive('MISS:A1\nFIRE:J1\n');
  assert.match(textOf(frameOf(series)), /you 0, opponent 0[^]*a new opponent/);
  series.keyboard.send(line('a2'));
  series.game.receive('GAME OVER:A2\n');
  assert.equal(
    series.speech().filter((text) => /^Score|new opponent/.test(text)),
    [
      'Score: you 1, opponent 0.',
      'This is a new opponent, so the score starts again.',
      'Score: you 1, opponent 0.',
    ],
  );
});

test('every frame of a hostile game fits 80x24, with no control code', () => {
  const series = underWay();
  series.keyboard.send(...keys('?j1'), 'enter');
  series.game.receive(`SUNK:J1:\x1b]0;${'W'.repeat(200)}\x07\nFIRE:J1\n`);
  series.keyboard.send(...keys('x'.repeat(40)), 'enter');
  assert.match(textOf(frameOf(series)), /^Warning: no legal fleet/m);
  for (const { game } of series.views()) {
    const { lines, footer } = gameFrame(game);
    assert.ok(lines.length + footer.length <= 24);
    for (const row of [...lines, ...footer]) assert.ok(widthOf(row) < 80, plainText([row])[0]);
    assert.not.match(plainText(lines).join(''), /\p{Cc}/u);
  }
  assert.is(series.speech().filter((text) => text.startsWith('Warning:')).length, 1);
  assert.not.match(series.speech().join(''), /\p{Cc}/u);
});

test('the search counts down, and asks to be redrawn on the second', () => {
  const series = startSeries({ meeting: SEARCH });
  const frame = frameOf(series, 10_300);
  assert.match(textOf(frame), 'Listening for an opponent on UDP port 4000. Announcing in 20 s.');
  assert.is(frame.refreshInMs, 700);
});

test('line mode speaks of an announcement only when one is sent', () => {
  const series = startSeries({ meeting: SEARCH });
  series.wait(30_000);
  series.connect();
  series.game.socket.send('closed');
  series.game.openPort();
  series.game.hear(5001);
  series.game.dial.send(REFUSED);
  series.wait(2000);
  const said = (pattern) => series.speech().filter((text) => pattern.test(text)).length;
  assert.equal(
    [series.game.udp.commands.length, said(/^Announc/), said(/^Still waiting/)],
    [2, 2, 2],
  );
});

test('between the games of a series, join says that it waits for the host', () => {
  const series = startSeries({ games: 2, meeting: JOIN });
  series.game.dial.send(CONNECTED);
  series.game.receive('FIRE:A1\n');
  series.keyboard.send(line('a1'));
  series.game.receive('GAME OVER:A1\n');
  assert.is(series.speech()[1], 'Connecting to friend:5000.');
  assert.is(series.speech().at(-1), 'Waiting for the host to start the next game.');
});

test('a replay of a trace with no shot says so', () => {
  const view = reviewView({ games: [], steps: [{ game: 0, moves: 0 }], shown: 0 });
  assert.match(
    textOf(replayFrame(view)),
    /move 0 of 0[^]*No shot has been fired yet\.\nThe trace ends/,
  );
});

test('the boards are centred, and grow with the window', () => {
  const window = { columns: 160, rows: 48 };
  const rows = fit(frameOf(underWay(), 0, window), window);
  const [left, right] = [
    plainText(rows)
      .join('\n')
      .match(/^ *(?=Battleship)/m)[0].length,
    160 - Math.max(...rows.map(widthOf)),
  ];
  assert.ok(
    left <= 6 && Math.abs(left - right) <= 1 && rows.length >= 46,
    `${[left, right, rows.length]}`,
  );
  for (const [columns, height] of [
    [80, 24],
    [100, 30],
    [120, 40],
    [300, 24],
    [80, 90],
    [400, 120],
  ]) {
    const lines = fit(frameOf(underWay(), 0, { columns, rows: height }), { columns, rows: height });
    assert.ok(
      lines.length > 22 && lines.length <= height && lines.every((row) => widthOf(row) < columns),
    );
  }
});

test('a sinking is a bar, its wreck is drawn, and a tall window keeps a log', () => {
  const series = underWay();
  series.keyboard.send(line('B4'));
  series.game.receive('SUNK:B4:Patrol Boat\nFIRE:J1\n');
  series.keyboard.send(DOWN);
  const { lines } = frameOf(series, 0, { columns: 80, rows: 30 });
  assert.match(
    plainText(lines).join('\n'),
    /▐#█\(#\)[^]*SUNK Patrol Boat.*\n.*Their shot B2: hit +│ Your shot B3: hit/,
  );
  assert.ok(lines.flat().find(({ text }) => text.includes('SUNK')).isReversed);
});

test('a salvo that sinks several ships names every cell, and its bar is never cut', () => {
  const bar = (names, window = SMALL_WINDOW) => {
    const sinkings = names.map((ship, row) => ({
      cell: `${'ABC'[row]}10`,
      result: ship ? 'sunk' : 'hit',
      ship,
    }));
    const game = { ...newGame(SALVO), moves: sinkings.map((shot) => ({ by: 1, shot })) };
    const spans = boardBands(viewOf(game, 1), layoutFor(SALVO, window))
      .flat()
      .flatMap(({ lines }) => lines.flat());
    return spans.find(({ text }) => text.includes('SUNK')).text.trim();
  };
  const two = ['Cruiser', 'Patrol Boat'];
  assert.is(bar(two), 'A10 B10: SUNK Cruiser, Patrol Boat');
  assert.is(bar(two, { columns: 120, rows: 40 }), 'Your shots A10 B10: SUNK Cruiser, Patrol Boat');
  assert.is(bar([undefined, 'Cruiser']), 'Your shots B10: SUNK Cruiser; hit A10');
  assert.is(bar([...two, 'Aircraft Carrier']), 'A10 B10 C10: SUNK 3 ships');
});

test('what is typed during a search is shown, because Escape clears it first', () => {
  const search = startSeries({ meeting: SEARCH });
  search.keyboard.send({ type: 'character', text: 'b' });
  assert.match(textOf(frameOf(search)), /Listening for an opponent.* Next: b_/i);
});

test('a fleet that is arranged says what is waiting for it', () => {
  const host = startSeries({ placesByHand: true }, { addresses: ['10.0.0.1'] });
  const search = startSeries({ placesByHand: true, meeting: SEARCH });
  search.udp.send({ type: 'NEW PLAYER', port: 5001, host: '10.0.0.7' });
  for (const [series, text] of [
    [host, 'Nobody can join until you start.'],
    [search, 'A host at 10.0.0.7 was heard'],
  ]) {
    series.keyboard.send(line('shuffle'));
    assert.match(textOf(frameOf(series)), text);
    assert.is(series.speech().filter((said) => said.startsWith(text)).length, 1);
  }
});

test('a small window says so', () => {
  for (const size of [
    { columns: 79, rows: 24 },
    { columns: 80, rows: 17 },
  ]) {
    assert.is(plainText(fit(frameOf(underWay()), size))[0], 'too small');
  }
});

test("only the opponent's grid takes clicks", () => {
  const { lines } = frameOf(underWay());
  const places = [
    [44, 3],
    [45, 3],
    [47, 3],
    [48, 3],
    [74, 12],
    [75, 12],
    [7, 3],
    [45, 2],
  ];
  assert.equal(
    places.map(([x, y]) => spanUnder(lines, x, y)?.cell ?? '-').join(' '),
    '- A1 A1 A2 J10 - - -',
  );
});

test('a cursor move rewrites only its two rows and the prompt', () => {
  const series = underWay();
  const before = frameOf(series).lines;
  series.keyboard.send(DOWN);
  const rows = [...repaint(before, frameOf(series).lines, true).matchAll(/\x1b\[(\d+);\d+H/g)].map(
    (match) => match[1],
  );
  assert.equal([...new Set(rows)], ['5', '6', '23']);
  assert.is(repaint(before, before, true), '');
});

test('without colour, reverse video for the cursor is the only style', () => {
  const codes = (useColour) =>
    new Set(
      frameOf(underWay()).lines.flatMap(
        (row) => paint(row, useColour).match(/\x1b\[[\d;]*m/g) ?? [],
      ),
    );
  assert.equal([...codes(false)], ['\x1b[7m', '\x1b[0m']);
  assert.ok(codes(true).size > 4);
});

test('hints give each open cell its chance', () => {
  const series = underWay();
  series.keyboard.send(...keys('?'));
  const text = textOf(frameOf(series));
  assert.match(text, /\[X\]\d\d/);
  assert.match(text, /Best cells: (C3|B4) \(\d+%\), \w+ \(\d+%\), \w+ \(\d+%\)\./);
});

test('foreign ship names take the places of ships still afloat', () => {
  const ships = fleetStatus(CLASSIC, shots('A1 sunk Destroyer, B1 sunk Patrol Boat, C1 sunk'));
  assert.equal(
    ships.filter((ship) => ship.isSunk).map((ship) => ship.name),
    ['Unnamed ship', 'Destroyer', 'Patrol Boat'],
  );
});

test('line mode answers each question without the grids', () => {
  const series = underWay();
  const answer = (text) => {
    const said = series.speech().length;
    series.keyboard.send(line(text));
    return series.speech().slice(said).join('\n');
  };
  assert.is(
    answer('row b'),
    "Row B, your opponent's grid: hit at B3.\nRow B, your grid: ship at B1, B3, B4; hit at B2.",
  );
  assert.is(
    answer('Column 2'),
    "Column 2, your opponent's grid: no shots yet.\nColumn 2, your grid: ship at A2, C2, D2, E2; hit at B2.",
  );
  assert.match(answer('cell b3'), "Cell B3, your opponent's grid: hit at B3.");
  assert.match(answer('col 11') + answer('cell k1'), /no column "11".*"k1" is off the grid/);
  assert.is(answer('hits'), 'Hits that are not yet sunk: B3.');
  assert.is(answer('history'), '1. You fired at B3: hit.\n2. Your opponent fired at B2: hit.');
  assert.is(answer('last'), 'You fired at B3: hit.\nYour opponent fired at B2: hit.');
  assert.match(
    answer('fleets'),
    /^Your fleet: Aircraft Carrier afloat \(A1 to A5\), Battleship afloat \(B1 to B4, hit at B2\).*\nTheir fleet: .*Cells hit: 1\.$/,
  );
  assert.match(answer('row z'), 'no row "z"');
  assert.match(answer('?'), /^Best cells: /);
  assert.match(answer('help'), /row B.*fleets.*last.*resign/s);
  assert.is(answer('grids').split('\n').length, 24);
  assert.equal([answer('B3'), answer('B3')], Array(2).fill('You already fired at B3.'));
  answer('quiet');
  answer('B4');
  series.game.receive('MISS:B4\n');
  assert.equal(series.speech().slice(-2), ['You fired at B4: miss.', "Opponent's turn."]);
  series.game.receive('FIRE:J1\n');
  answer('J1');
  series.game.receive('GAME OVER:J1\n');
  assert.match(
    series.speech().slice(-27).join('\n'),
    /^Hits: you 2 of 3 \(67%\), opponent 1 of 2 \(50%\)\.\nYour fleet:[^]*\nWarning: .*\nYou won in 3 shots\. The warning stands/,
  );
});

test('line mode speaks the fleet, names a ship that is hit, and marks only a wreck with #', () => {
  const series = underWay();
  assert.match(
    series.speech().join('\n'),
    /^Your ships: Aircraft Carrier A1 to A5, .*Patrol Boat E1 to E2\.$/m,
  );
  assert.match(
    series.speech().join('\n'),
    'Your opponent fired at B2: hit.\nYour Battleship was hit.\n',
  );
  series.keyboard.send(line('B4'));
  series.game.receive('SUNK:B4:Patrol Boat\n');
  series.keyboard.send(line('fleets'));
  const said = series.speech().slice(-27).join('\n');
  assert.match(said, / B {2}B {2}X {2}B {2}B {2}\.[^]* B {2}\. {2}\. {2}# {2}# {2}\./);
  assert.match(said, /Their fleet: .*Cruiser afloat, .*Patrol Boat sunk \(B3 to B4\)/);
});

test('line mode says which ship moved, and that it overlaps', () => {
  const series = startSeries({ placesByHand: true });
  series.keyboard.send(line('cruiser a1 across'), line('sub a1 down'));
  const [moved, overlap] = series.speech().slice(-2);
  assert.is(moved, 'Submarine: A1 down.');
  assert.match(overlap, /^These ships overlap for now: .*Cruiser, Submarine/);
});

test('the mini grids are drawn to the character, cursor or not', () => {
  const mini = startMini();
  mini.keyboard.send('space', RIGHT);
  const rule = '+-+-+-+-+';
  const grid = (title, ...rows) => [title, rule, ...rows.flatMap((row) => [row, rule])];
  const shown = () => plainText(miniFrame(mini.view()).lines);
  const withinLabels = () =>
    shown().flatMap((row) => /^Your \w+:|(?<=^[A-D ] )[+|].{8}/.exec(row) ?? []);
  assert.equal(shown().slice(1, 4), ['   1 2 3 4', '  +-+-+-+-+', 'A |x| | | |']);
  assert.equal(
    withinLabels().slice(0, 10),
    grid('Your ship:', '|x| | | |', '| |x| | |', '| | |x| |', '| | | | |'),
  );
  mini.keyboard.send(line('help'));
  assert.match(mini.speech().join('\n'), 'Place your ship');
  mini.keyboard.send('space', RIGHT);
  mini.keyboard.send('space');
  mini.client.hear(
    'TURN:2',
    'MISS:2:A4',
    'HIT:2:B2',
    'MISS:2:D1',
    'HIT:1:A1',
    'GAME OVER:1:FORFEIT',
    'REVEAL:A1:A2:A3',
  );
  mini.drop();
  const grids = [
    ...grid('Your ship:', '|x| | |M|', '| |H| | |', '| | |x| |', '|M| | | |'),
    ...grid('Your opponent:', '|H|x|x| |', '| | | | |', '| | | | |', '| | | | |'),
  ];
  const ending = "You won by forfeit. Your opponent's ship was at A1 A2 A3.";
  assert.equal([withinLabels(), shown().at(-1)], [grids, ending]);
  assert.equal(mini.speech().slice(-21), [...grids, ending]);
});

test('the longest result of a mini game fits 80 columns, by leaving the ship to the grid', () => {
  const app = seatedAt('mini');
  app.client.hear('TURN:2', 'LATE:2', 'GAME OVER:1:FORFEIT', 'REVEAL:B1:B2:B3');
  assert.match(endingText(app.view()), /ran out of time\. Your opponent's ship was at B1 B2 B3\.$/);
  assert.ok(miniFrame(app.view()).lines.every((row) => widthOf(row) <= 60));
  assert.is(endingText(app.view(), 77), 'You won by forfeit. Your opponent ran out of time.');
});

test.run();
