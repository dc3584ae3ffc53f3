import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Screen } from '../../dist/check/client/screen.js';
import { examine } from '../../dist/check/judge/examine.js';
import { PLANS } from '../../dist/check/plans.js';

const TEN = [...Array(10).keys()];
const letter = (row) => 'ABCDEFGHIJ'[row];
/** Each cell is 0 for water, 1 for a ship, 2 for a hit or 3 for a miss. */
const MINE = TEN.map((row) => TEN.map((at) => (row % 2 === 0 && at < 4 ? 1 : at === row ? 3 : 0)));
const THEIRS = TEN.map((row) => TEN.map((at) => (at === row + 1 ? 2 + (row % 2) : 0)));

const marked = (marks, join) => (cells) => cells.map((cell) => [...marks][cell]).join(join);
const ROW_STYLES = {
  spaced: (cells, row) => `${letter(row)} ${marked('~SXO', ' ')(cells)}`,
  packed: marked('.#xo', ''),
  dashes: marked('-BHM', ''),
  digits: marked('0123', ' '),
  'digits, with numbered rows': (cells, row) => `${row + 1} ${cells.join(' ')}`,
  'blank water between walls': (cells, row) => `${letter(row)} |${marked(' SXO', '|')(cells)}|`,
  'ruled in ASCII': (cells) => `| ${marked(' SXO', ' | ')(cells)} |\n${'+---'.repeat(10)}+`,
  'ruled in boxes': (cells) => `│${marked(' ■✕·', '│')(cells)}│\n├${'─┼'.repeat(9)}─┤`,
  brackets: (cells) => `[${marked(' SXO', '][')(cells)}]`,
  lists: (cells) => `['${marked('~SXO', "', '")(cells)}']`,
  emoji: marked('🌊🚢💥⚪', ''),
  words: marked(['water', 'ship', 'hit', 'miss'], ' '),
  'two letters a cell': marked(['~~', 'AC', 'XX', 'oo'], ' '),
  tabs: (cells, row) => `${letter(row)}\t${marked('_SXO', '\t')(cells)}`,
};
const RULER = `  ${TEN.map((at) => at + 1).join(' ')}`;
const drawn = (style, grid) => [RULER, ...grid.map(style).join('\n').split('\n')];
const TELLS = (isHit) => [isHit ? 'A hit!' : 'You missed.'];

/** How a case fares with a client that prints `after(isHit)` after its shot, and `before` before the next. */
function verdict(name, before, after = TELLS) {
  const entries = [{ kind: 'connected', player: 2 }];
  for (const turn of TEN) {
    const isHit = turn % 2 === 1;
    entries.push({ kind: 'sent', text: `${isHit ? 'HIT' : 'MISS'}:${letter(turn)}1` });
    entries.push({ kind: 'screen', lines: after(isHit, turn) }, { kind: 'screen', lines: before });
  }
  const { faults, shown } = examine({
    plan: PLANS.watched,
    entries: [...entries, { kind: 'left' }],
  });
  assert.ok(shown.has(name));
  return faults.has(name) ? (faults.get(name).weight ?? 'fail') : 'pass';
}

for (const [name, style] of Object.entries(ROW_STYLES)) {
  test(`grids are counted: ${name}`, () => {
    const [mine, theirs] = [MINE, THEIRS].map((grid) => drawn(style, grid));
    const besides = mine.map((line, at) => `${line}     ${theirs[at]}`);
    const screens = [[...mine, 'Theirs:', ...theirs], besides, theirs, [...mine, ...mine]];
    assert.equal(
      screens.map((lines) => verdict('showsGrids', [...lines, 'Fire at: '])),
      ['pass', 'pass', 'fail', 'fail'],
    );
  });
}

test('a drawing of an unknown kind is left to a person, and sentences alone fail', () => {
  const coloured = [...TEN, ...TEN].map(() => ' '.repeat(20));
  const sparse = [...TEN, ...TEN].map((row) => `${letter(row)}     X`);
  const chatter = [...TEN, ...TEN].map((turn) => `The admiral considers option ${turn} at length.`);
  assert.equal(
    [coloured, sparse, [JSON.stringify([MINE, THEIRS])], chatter, []].map((lines) =>
      verdict('showsGrids', lines),
    ),
    ['unsure', 'unsure', 'unsure', 'fail', 'fail'],
  );
});

test('news must tell a hit from a miss, in any language, and a legend or an echo is none', () => {
  const grids = [MINE, THEIRS].flatMap((grid) => drawn(ROW_STYLES.spaced, grid));
  const ways = [
    TELLS,
    (isHit) => [`${grids[1]}   ${TELLS(isHit)}`],
    (isHit) => [isHit ? '命中' : '未中'],
    () => ['X is a hit, O is a miss'],
    (_, turn) => [`Turn ${turn}: you fired at ${letter(turn)}1`],
  ];
  assert.equal(
    ways.map((after) => verdict('narrates', grids, after)),
    ['pass', 'pass', 'unsure', 'fail', 'fail'],
  );
});

test('a screen that is painted is read whole, and one that scrolls is read once', async () => {
  const looks = async (...prints) => {
    const screen = new Screen();
    const seen = [];
    for (const text of prints) {
      screen.take(text);
      seen.push(await screen.look(0, new AbortController().signal));
    }
    return seen;
  };
  assert.equal(await looks('\x1b[H\x1b[2J\x1b[31ma\x1b[0m\r\nb', '\x1b[1Gc\n'), [
    ['a', 'b'],
    ['c'],
  ]);
  assert.equal(await looks('\x1b[2;1H. .\x1b[3;1H. .', '\x1b[3;3HX'), [
    ['. .', '. .'],
    ['. .', '. X'],
  ]);
});

test.run();
