import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { plainText, widthOf } from '../../dist/render/frame.js';
import { gameText, historyLines, historyPage, speakHistory } from '../../dist/render/history.js';

const win = (opponent, against, shots) => ({
  rules: 'classic',
  result: 'won',
  opponent,
  against,
  shots,
});
const FEW = {
  games: [win('Ann', 'person', 17), win('hard', 'computer', 41), win('Ann', 'person', 65)],
};

test('the table marks a forfeit for a person, and keeps one word a column for a script', () => {
  const games = [{ ...win('Ann', 'person', 3), id: 'g1', time: 'noon', isForfeit: true }];
  const row = (isForPerson) => historyLines(games, String, 'ascii', { isForPerson })[1].split(/ +/);
  assert.equal(row(false), ['g1', 'noon', 'classic', 'won', '3', 'Ann']);
  assert.equal(row(true).slice(3, 6), ['won', 'by', 'forfeit']);
});

test('the page has the scores, and a bar for each win that rises from a perfect game', () => {
  assert.equal(plainText(historyPage(FEW, 6)), [
    'Against hard (classic): won 1 of 1, in 41.0 shots per win.',
    'Against Ann: won 2, lost 0.',
    'Shots in your last 3 classic games. Best win: 17.',
    ' 65│ ███',
    '   │ ███ ███',
    ' 17│ ███ ███ ███',
  ]);
  assert.equal(speakHistory(FEW).slice(1), [
    'Against Ann: won 2, lost 0.',
    'Shots in your last 3 classic games, oldest first: 65, 41, 17.',
  ]);
});

test('someone who has never won has a chart too, with the losses shaded', () => {
  const games = [65, 30].map((shots) => ({ ...win('hard', 'computer', shots), result: 'lost' }));
  assert.equal(plainText(historyPage({ games }, 4)).slice(1), [
    'Shots in your last 2 classic games. ▒ is a loss.',
    ' 65│ ▂▂▂ ▒▒▒',
    ' 17│ ▒▒▒ ▒▒▒',
  ]);
  assert.match(speakHistory({ games })[1], '30 (lost), 65 (lost).');
});

test('a loss and a win of the same length are bars of the same height', () => {
  const games = [19, 19, 90].map((shots) => win('hard', 'computer', shots));
  games[0].result = 'lost';
  assert.equal(plainText(historyPage({ games }, 8)).slice(-2), [
    '   │ ███ ▁▁▁ ▁▁▁',
    ' 17│ ███ ███ ▒▒▒',
  ]);
});

test('it keeps to its rows and columns, and has room for both levels and friends', () => {
  const games = Array.from({ length: 90 }, (_, index) =>
    index % 2
      ? win(`${'海'.repeat(40)}${index}`, 'person', 100)
      : win(`level ${index}`, 'computer', 20),
  );
  for (let rows = 0; rows < 30; rows++) {
    const lines = historyPage({ games }, rows);
    assert.ok(lines.length === rows && lines.every((line) => widthOf(line) <= 68));
  }
  assert.match(
    plainText(historyPage({ games }, 9)).join('\n'),
    /level[^]*海.* 1\/1[^]*more scores[^]*Shots/,
  );
});

test('every level under all rules, and some friends, fit the page of an 80×24 window', () => {
  const levels = ['classic', 'salvo', 'mini'].flatMap((rules) =>
    ['easy', 'normal', 'hard', 'adaptive'].map((level) => ({
      ...win(level, 'computer', 20),
      rules,
    })),
  );
  const games = [...levels, ...['Ann', 'Bob', 'Cat'].map((name) => win(name, 'person', 30))];
  const page = plainText(historyPage({ games }, 9)).join('\n');
  assert.is(page.match(/ 1\/1/g).length, games.length);
  assert.match(page, /Won against friends: Ann 1\/1.*\nShots/);
});

test('a forfeit is called one', () => {
  assert.equal(
    [0, 9].map((shots) => gameText({ ...win('Ann', 'person', shots), isForfeit: true })),
    ['classic against Ann: won by forfeit', 'classic against Ann: won by forfeit, 9 shots'],
  );
});

test.run();
