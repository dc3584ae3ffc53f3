// Half-block pictures, and the effects that lie over them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI } from '../../dist/game/rules.js';
import { placements } from '../../dist/game/ship.js';
import { Effects } from '../../dist/io/terminal/pacing.js';
import { repaint } from '../../dist/io/terminal/repaint.js';
import { DEFAULT_SETTINGS } from '../../dist/machines/app/settings.js';
import { asAscii, paint } from '../../dist/render/ansi.js';
import { appFrame } from '../../dist/render/app.js';
import { EFFECT_MS } from '../../dist/render/effects.js';
import { fit, fits, plainText, widthOf } from '../../dist/render/frame.js';
import { shipArt, wreckArt } from '../../dist/render/grid/art.js';
import { ARRANGE_FLEET, startSeries } from '../support/app.js';
import { DOWN, line, RIGHT } from '../support/machines.js';

const WINDOWS = [
  { columns: 80, rows: 24 },
  { columns: 120, rows: 36 },
  { columns: 160, rows: 48 },
];

/** For each column of a ship that lies across, how many of its pixels are drawn. */
function outlineOf({ name, length }, height, draw) {
  const size = { width: 2 * height + 1, height };
  const ship = { name, cells: placements(CLASSIC, length)[0] };
  const range = (count) => [...Array(count).keys()];
  return ship.cells.flatMap((cell) =>
    range(size.width).map(
      (x) => range(2 * height).filter((y) => draw(ship, cell, size)(x, y)).length,
    ),
  );
}
const afloat = (ship, cell, size) => shipArt(ship, 'hull0', cell, size);

test('each class has an outline of its own with a bow and a stern, and its wreck is broken', () => {
  for (const height of [2, 3, 4]) {
    const outlines = CLASSIC.fleet.map((kind) => outlineOf(kind, height, afloat));
    assert.is(new Set(outlines.map(String)).size, 5);
    for (const [index, outline] of outlines.entries()) {
      assert.not.equal(outline, outline.toReversed());
      assert.match(outline.join(''), /^0+[1-9]+0+$/);
      const sum = (columns) => columns.reduce((a, b) => a + b);
      assert.ok(sum(outlineOf(CLASSIC.fleet[index], height, wreckArt)) < sum(outline));
    }
  }
});

test('the mini ship covers the middle of each of its cells, whichever way it lies', () => {
  for (const cells of placements(MINI, 3))
    for (const cell of cells)
      assert.ok(afloat({ name: 'Ship', cells }, cell, { width: 7, height: 3 })(3, 2), `${cells}`);
});

function begun(plan = {}, input = {}) {
  const app = startSeries({ placesByHand: true, ...plan }, input);
  app.keyboard.send(...ARRANGE_FLEET, line('done'));
  app.connect();
  return app;
}

function fire(app, cell, answer) {
  app.keyboard.send(line(cell));
  app.game.receive(answer);
}

const linesOf = (app, window, effects) => fit(appFrame(app.shown(), window, { effects }), window);

test('without colour or UTF-8 a large window has the marks, and all of it is ASCII', () => {
  const app = begun();
  fire(app, 'B3', 'HIT:B3\nFIRE:B2\n');
  for (const window of WINDOWS) {
    const text = asAscii(plainText(linesOf(app, { ...window, isPlain: true })).join('\n'));
    assert.match(text, /B.*\(X\).*B/);
    assert.not.match(text.replace('? hints', ''), '?');
  }
});

test('without colour a mark cuts no hole in a hull, and a tall hull is an outline', () => {
  const app = begun();
  fire(app, 'B3', 'HIT:B3\nFIRE:B2\n');
  const [, medium, large] = WINDOWS.map((window) => linesOf(app, { ...window, isPlain: true }));
  assert.match(medium.map((line) => paint(line, false)).join(), '\x1b[7m(X)');
  assert.match(
    asAscii(plainText(large).join('\n')),
    /\/-{24}\\.*\n.*\| B +\(X\) +B +B \|.*\n.*\\-{24}\//,
  );
});

test('a cursor move writes less than a fifth of a frame, at every size', () => {
  for (const window of WINDOWS) {
    for (const step of [DOWN, RIGHT]) {
      const app = begun();
      const before = linesOf(app, window);
      app.keyboard.send(step);
      const after = linesOf(app, window);
      const [move, whole] = [before, []].map((old) => Buffer.byteLength(repaint(old, after, true)));
      assert.ok(move < 0.2 * whole, `${move} of ${whole} at ${window.columns}`);
    }
  }
});

function timed(app) {
  const clock = { ms: 0 };
  const effects = new Effects(() => clock.ms);
  let followed = 0;
  function kinds() {
    for (const { game } of app.views().slice(followed)) effects.follow(game);
    followed = app.views().length;
    return effects.playing().map(({ kind }) => kind);
  }
  return { clock, effects, kinds };
}

test('a shot lands in under half a second, a sinking and a victory have longer, and a key skips all', () => {
  const app = begun();
  const { clock, effects, kinds } = timed(app);
  fire(app, 'B3', 'HIT:B3\nFIRE:J1\n');
  assert.equal(kinds(), ['blast', 'splash']);
  clock.ms += 499;
  fire(app, 'B4', 'GAME OVER:B4\n');
  assert.equal(kinds(), ['sinking', 'victory']);
  clock.ms += EFFECT_MS.sinking;
  assert.equal([kinds(), effects.skip().length, kinds()], [['victory'], 1, []]);
});

test('there is no effect when the setting is off, or for whoever resigns', () => {
  const off = begun({}, { settings: { ...DEFAULT_SETTINGS, effects: false } });
  fire(off, 'B3', 'GAME OVER:B3\n');
  const resigner = begun();
  resigner.keyboard.send(line('resign'));
  assert.equal([timed(off).kinds(), timed(resigner).kinds()], [[], []]);
  assert.is(begun({ autopilot: { level: 'easy' } }).view().session.hasEffects, false);
});

test('every stage of every effect shows, and moves nothing', () => {
  const app = begun();
  fire(app, 'B3', 'HIT:B3\nFIRE:J1\n');
  fire(app, 'B4', 'SUNK:B4:Patrol Boat\n');
  const [blast, splash, sinking] = app.view().moves;
  const moves = { blast, splash, sinking };
  for (const window of WINDOWS.flatMap((size) => [size, { ...size, isPlain: true }])) {
    const calm = linesOf(app, window);
    for (const kind of Object.keys(EFFECT_MS)) {
      for (const progress of [0.4, 0.6, 0.99]) {
        const effects = [{ kind, progress, ...(moves[kind] && { move: moves[kind] }) }];
        const lines = linesOf(app, window, effects);
        assert.ok(fits(appFrame(app.shown(), window, { effects }), window));
        assert.equal(lines.map(widthOf), calm.map(widthOf));
        if (progress < 0.9) assert.ok(repaint(calm, lines, true), `${kind} at ${progress}`);
      }
    }
  }
});

test.run();
