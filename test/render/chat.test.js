import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { withoutLastGrapheme } from '../../dist/game/text.js';
import { shortened } from '../../dist/protocol/peer-text.js';
import {
  clip,
  clipStart,
  columnsOf,
  fits,
  plainText,
  widthOf,
  wrapped,
} from '../../dist/render/frame.js';
import { gameFrame } from '../../dist/render/frames/game.js';
import { miniFrame } from '../../dist/render/frames/mini.js';
import { watchFrame } from '../../dist/render/watch.js';
import { startRefereed } from '../support/app.js';

const SHRUG = '🤷‍♂️';

test('a character as people see it is erased, cut and wrapped whole', () => {
  for (const character of [SHRUG, '👍🏽', '🇸🇪', 'ดี', 'e\u0301']) {
    const [text, columns] = [character.repeat(3), columnsOf(character)];
    assert.is(columns, /\p{L}/u.test(character) ? 1 : 2);
    const two = character.repeat(2);
    assert.equal(
      [
        withoutLastGrapheme(text),
        shortened(text, [...text].length - 1),
        clip(text, 3 * columns - 1),
        clipStart(text, 3 * columns - 1),
      ],
      [two, two, two, two],
    );
    assert.equal(plainText(wrapped(text, 2 * columns)), [two, character]);
  }
});

test('one grapheme that is wider than the line is still wrapped', () => {
  const text = '\u1100'.repeat(120);
  assert.is(plainText(wrapped(text, 42)).join(''), text);
});

/** With hints on, after an earlier remark. */
function viewWith(rules, name, text) {
  const view = startRefereed().view();
  const chat = ['earlier', text].map((said) => ({ player: 2, text: said }));
  return {
    ...view,
    rules,
    isPlaying: true,
    phase: 'aiming',
    input: { ...view.input, showsHints: true },
    table: { ...view.table, names: { 1: '', 2: name }, chat, moveSeconds: 30 },
  };
}

test('a notice does not hide the best cells', () => {
  const view = { ...viewWith(CLASSIC, 'Ann', 'hello'), notice: { kind: 'carriedOn' } };
  const text = plainText(gameFrame(view, { columns: 80, rows: 24 }).lines).join('\n');
  assert.match(text, /Best cells: .*\n.*Your saved game goes on\./);
});

const MESSAGES = [
  ['Ann', 'word '.repeat(14).trim()],
  ['A'.repeat(24), 'x'.repeat(120)],
  ['名'.repeat(24), '海'.repeat(120)],
  ['名'.repeat(24), `${'海'.repeat(21)} `.repeat(6).slice(0, 120)],
];
const SCREENS = [
  [gameFrame, CLASSIC],
  [gameFrame, SALVO],
  [gameFrame, MINI],
  [watchFrame, CLASSIC],
  [miniFrame, MINI],
];
const WINDOWS = [
  { columns: 80, rows: 24 },
  { columns: 120, rows: 34 },
];

for (const [frameOf, rules] of SCREENS) {
  test(`${frameOf.name} of ${rules.name} shows the longest message whole, with its speaker`, () => {
    for (const window of WINDOWS) {
      for (const [name, text] of MESSAGES) {
        const frame = frameOf(viewWith(rules, name, text), window);
        const shown =
          frameOf === miniFrame
            ? plainText(frame.lines).map((line) => line.slice(18))
            : plainText(frame.lines);
        const squeezed = (words) => words.replace(/[ │]/g, '');
        assert.match(squeezed(shown.join('')), squeezed(`${name} says: ${text}`));
        if (frameOf !== watchFrame) assert.match(shown.join(' '), 'Best cells');
        assert.ok(
          fits(frame, window) && frame.lines.every((line) => widthOf(line) <= frame.columns),
        );
      }
    }
  });
}

test('no message makes a window too small', () => {
  const window = { columns: 80, rows: 23 };
  assert.ok(fits(gameFrame(viewWith(CLASSIC, ...MESSAGES[2]), window), window));
});

test.run();
