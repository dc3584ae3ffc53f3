import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { sprtOutcomes } from '../../dist/bench/rating.js';
import { Contest } from '../../dist/game/contest.js';
import { seededRandom } from '../../dist/game/random.js';
import { winChanceOf } from '../../dist/game/rating.js';
import { sprtAfter } from '../../dist/game/sprt.js';
import { quoteTyped } from '../../dist/game/text.js';
import { eloText, jsonOf, tableLines, tournamentLines } from '../../dist/render/tournament.js';

const SPRT = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };

function contestOf(names, format) {
  const entrants = [...names].map((name) => ({ name, command: 'bot' }));
  const contest = new Contest(entrants, { games: 100, isGauntlet: false, ...format });
  contest.play = (winner, loser, fault, times = 1) => {
    const played = contest.playedBy([Math.min(winner, loser), Math.max(winner, loser)]);
    for (let game = 0; game < times; game++)
      contest.add({ winner, loser, number: played.size, shots: 50, fault });
  };
  contest.text = () =>
    tournamentLines({ rules: 'mini', games: 100, seed: 1, ...contest.score() }).join('\n');
  /** The place, the Elo and the name. */
  contest.rows = () =>
    tableLines(contest.score())
      .slice(1)
      .map((line) => line.split(/ {2,}/))
      .map((cells) => [cells[0], cells[1], cells.at(-1)].join(' '));
  return contest;
}

test('the JSON of a finished tournament has a number for every Elo, as it was released', () => {
  const contest = contestOf('ABC');
  const entrants = () => JSON.parse(jsonOf(contest.score())).entrants;
  contest.play(0, 2, 'crashed', 3);
  assert.is(entrants()[2].elo, null);
  contest.play(0, 1, undefined, 50);
  contest.play(1, 0, undefined, 50);
  const [a, b, c] = entrants();
  assert.equal([a.elo, b.elo, a.isRated, c.isRated], [0, 0, true, false]);
  // 200 losses and, by the prior, one win.
  assert.is(c.elo, Number((-400 * Math.log10(201)).toFixed(1)));
  assert.ok(c.eloLow < c.elo && c.elo < c.eloHigh);
});

test('faults that differ only in what they quote are one reason', () => {
  const contest = contestOf('AB');
  contest.passTrial(1);
  for (const cell of ['B2', 'A1', 'C3']) contest.play(0, 1, `sent "FIRE:${cell}", twice`);
  for (const fault of ['resigned', 'exited with 1']) contest.play(0, 1, fault);
  assert.equal(contest.score().entrants[1].reasons, [
    { reason: 'sent "FIRE:A1" (for example), twice', games: 3 },
    { reason: 'exited with 1', games: 1 },
    { reason: 'resigned', games: 1 },
  ]);
});

test('what a person typed is quoted in its own script, without its control codes', () => {
  assert.is(quoteTyped('Zoë 李\x1b'), '"Zoë 李\\x1b"');
});

test('a reason that ends in a question gets no full stop', () => {
  const contest = contestOf('AB');
  contest.play(0, 1, 'gave no move. Did you flush?');
  assert.match(contest.text(), '\nB forfeited 1 game: it gave no move. Did you flush?\n');
});

test('an entrant that has never finished a game is withdrawn at its third forfeit', () => {
  const contest = contestOf('ABC');
  contest.play(0, 1, 'resigned', 2);
  contest.play(1, 2, 'resigned');
  assert.not.ok(contest.isWithdrawn(1));
  contest.play(0, 1, 'resigned');
  const { entrants, pairings, isComplete } = contest.score();
  const { games, wins, forfeits, isWithdrawn } = entrants[1];
  assert.equal([games, wins, forfeits, isWithdrawn, isComplete], [200, 1, 199, true, false]);
  assert.equal(
    pairings.map(({ wins }) => wins.join('-')),
    ['100-0', '0-0', '1-99'],
  );
  assert.equal(contest.progress, { played: 4, left: 100 });
  assert.equal([contest.lossesOf(1, 0), contest.lossesOf(0, 1), contest.lossesOf(1, 1)], [3, 0, 0]);
  assert.match(
    contest.text(),
    'B was withdrawn, and so forfeits the 196 games that it had left, which makes 199 in all.',
  );
  assert.match(
    contest.text(),
    'Wins and forfeits count 4 games played, and 196 that withdrawn entrants',
  );
});

test('before there are ratings, the order is the stated one, and its numbers are shown', () => {
  const contest = contestOf('ABCD');
  contest.play(0, 1, 'resigned', 3);
  contest.play(2, 0, undefined, 2);
  contest.play(0, 2);
  assert.equal(contest.rows(), ['- - C', '- - D', '- - A', '- - B (withdrawn)']);
  assert.match(contest.text(), /Rated wins.*\n- +- +2\/3 .*\n- +- +0\/0 .*\n- +- +1\/3 +101\/103 /);
  assert.match(contest.text(), 'the order is by wins less losses in the rated games.');
});

test('a game that both forfeit is a win for neither', () => {
  const contest = contestOf('AB', { games: 2 });
  for (const number of [0, 1])
    contest.add({ winner: number, loser: 1 - number, number, fault: 'a', winnerFault: 'b' });
  const counts = contest.score().entrants.map((one) => [one.games, one.wins, one.forfeits]);
  assert.equal(counts, Array(2).fill([2, 0, 2]));
  assert.equal([contest.lossesOf(0, 1), contest.lossesOf(1, 0)], [2, 2]);
  assert.equal(contest.rows(), ['- - A', '- - B']);
  assert.match(contest.text(), /Neither has won a game\.$/);
});

test('two entrants have opposite ratings, however they are rounded', () => {
  const [one, other] = [13.5, -13.5].map((elo) => ({ elo, eloLow: elo - 20, eloHigh: elo + 20 }));
  assert.equal([eloText(one), eloText(other)], ['14 ± 20', '-14 ± 20']);
});

test('the report of a class fits 80 columns, and leaves out no pairing', () => {
  const names = Array.from(
    { length: 13 },
    (_, index) => `The student whose number on the list is ${index}`,
  );
  const contest = contestOf(names, { games: 20 });
  for (const [one, other] of contest.pairs) {
    contest.play(one, other, undefined, 10);
    contest.play(other, one, undefined, 9);
    contest.play(other, one, 'sent a line that takes a great many words to describe in full');
  }
  const lines = tournamentLines(contest.score(), 80);
  assert.ok(lines.every((line) => line.length <= 80));
  assert.is(lines.join().match(/10-10/g).length, 13 * 12);
});

test('the first column is the place, which equals share, and the withdrawn follow by name', () => {
  const contest = contestOf('ZYCBA', { games: 4 });
  contest.play(0, 1, 'resigned', 3);
  contest.play(1, 0, 'resigned');
  contest.play(2, 0, 'resigned', 2);
  contest.play(4, 3, undefined, 2);
  contest.play(3, 4, undefined, 2);
  for (const winner of [3, 4]) contest.play(winner, 2, undefined, 4);
  assert.equal(
    contest.rows().map((row) => row.replace(/ \S+ ± \d+/, '')),
    ['1 B', '1 A', '3 C', '- - Y (withdrawn)', '- - Z (withdrawn)'],
  );
});

test('an entrant whose only rival is withdrawn has a place, but no rating', () => {
  const contest = contestOf('AB');
  contest.play(1, 0, 'resigned', 3);
  assert.equal(contest.rows(), ['1 - B', '- - A (withdrawn)']);
});

test('entrants from the command line carry their numbers, and no other number stands for one', () => {
  const contest = new Contest([{ name: 'bot' }, { name: 'bot' }], { games: 1 });
  contest.add({ winner: 1, loser: 0, number: 0, shots: 9 });
  assert.match(
    tournamentLines(contest.score()).join('\n'),
    /\n1 .* bot \(entrant 2\)\n[^]*Against +A +B\nA +bot \(entrant 2\) +- +1-0\n/,
  );
});

test("the forfeits that are listed add up to the table's", () => {
  const contest = contestOf('AB');
  contest.passTrial(1);
  for (const fault of 'aabbccde') contest.play(0, 1, fault);
  assert.match(
    contest.text(),
    'B forfeited 2 games: it c.\nB forfeited 2 games for other reasons.',
  );
});

test('any other is withdrawn at 20 forfeits in its latest 40 games', () => {
  const [often, seldom] = [2, 3].map((every) => {
    const contest = contestOf('AB');
    for (let game = 1; game <= 100 && !contest.isWithdrawn(1); game++)
      contest.play(0, 1, game % every === 0 ? 'resigned' : undefined);
    return [contest.progress.played, contest.isWithdrawn(1), contest.passed];
  });
  assert.equal(often, [40, true, [0, 1]]);
  assert.equal(seldom, [100, false, [0, 1]]);
});

test('between two withdrawn entrants, the games left are forfeits for both and wins for neither', () => {
  const contest = contestOf('AB');
  contest.play(0, 1, 'resigned', 3);
  contest.play(1, 0, 'resigned', 3);
  const counts = contest.score().entrants.map((one) => [one.games, one.wins, one.forfeits]);
  assert.equal(counts, Array(2).fill([100, 3, 97]));
  assert.match(contest.text(), /the games do not tell which plays better\.$/);
});

test("a withdrawn entrant neither moves nor blurs the others' ratings", () => {
  const [two, three] = ['AB', 'ABC'].map((names) => {
    const contest = contestOf(names);
    contest.play(0, 1, undefined, 60);
    contest.play(1, 0, undefined, 40);
    if (names.includes('C')) {
      contest.play(2, 0, undefined, 5);
      contest.play(0, 2, 'resigned', 20);
    }
    return contest.score().entrants.map(({ elo, eloHigh }) => [elo, eloHigh]);
  });
  assert.equal(three, [...two, [null, null]]);
});

test('a gauntlet tests no games that were not played, and places nobody by them', () => {
  const contest = contestOf('ABC', { isGauntlet: true });
  contest.play(0, 1, 'resigned', 3);
  assert.match(contest.text(), /\nB +100-0 +none, after a withdrawal\nC +0-0 +-\n/);
  assert.is(contest.score().pairings[0].pValue.toFixed(2), '0.25');
  const broken = contestOf('ABC', { isGauntlet: true });
  broken.play(1, 0, 'resigned', 3);
  assert.equal(broken.rows(), ['- - B', '- - C', '- - A (withdrawn)']);
});

test('a gauntlet has only the games of the first entrant, and no drawn game of the others', () => {
  const contest = contestOf('ABC', { isGauntlet: true });
  assert.equal(contest.pairs.map(String), ['0,1', '0,2']);
  for (const [winner, loser, times] of [
    [0, 1, 75],
    [1, 0, 25],
    [0, 2, 25],
    [2, 0, 75],
  ])
    contest.play(winner, loser, undefined, times);
  const gap = Math.round(4000 * Math.log10(75.5 / 25.5)) / 10;
  assert.equal(
    contest.score().entrants.map(({ elo }) => elo),
    [0, -gap, gap],
  );
  assert.match(contest.text(), /\nA against +Won-lost +Sign test\nB +75-25 +p < 0.001\nC +25-75/);
});

test('it awaits only its own games, each once', () => {
  const contest = contestOf('ABC', { isGauntlet: true });
  contest.play(0, 1);
  const games = [
    [1, 0, 1],
    [1, 0, 0],
    [1, 2, 0],
    [0, 1, 100],
    [0, 3, 0],
  ];
  assert.equal(
    games.map(([winner, loser, number]) => contest.awaits({ winner, loser, number })),
    [true, false, false, false, false],
  );
});

test('standings so far have no places, and no ratings until games join all the entrants', () => {
  const contest = contestOf('ABCD');
  assert.equal(contest.passed, []);
  const draw = (one, other) => {
    contest.play(one, other, undefined, 50);
    contest.play(other, one, undefined, 50);
  };
  for (const pair of [
    [0, 1],
    [2, 3],
  ]) {
    draw(...pair);
    assert.equal(contest.rows(), ['- - A', '- - B', '- - C', '- - D']);
  }
  assert.match(contest.text(), /with 400 games left to play\.\nIt is too early for ratings/);
  draw(1, 2);
  assert.match(contest.rows()[0], /^- 0 ± \d\d A$/);
});

test('in a large field, the first ratings come early and are near the truth', () => {
  const random = seededRandom(1);
  const elos = Array.from({ length: 60 }, (_, index) => 10 * ((index * 23) % 60) - 295);
  const contest = contestOf(elos.map(String));
  const [first, second] = [0, 1].map((round) => {
    for (const [one, other] of contest.pairs.slice(60 * round, 60 * round + 60)) {
      const chance = winChanceOf(elos[one] - elos[other]);
      const wins = Array.from({ length: 100 }, random).filter((draw) => draw < chance).length;
      contest.play(one, other, undefined, wins);
      contest.play(other, one, undefined, 100 - wins);
    }
    return contest.score().entrants.map(({ elo }) => elo);
  });
  assert.equal(first, Array(60).fill(null));
  assert.ok(second.every((elo, index) => elo !== null && Math.abs(elo - elos[index]) < 120));
});

test("the sequential test has Wald's bounds, and waits for an even number of games", () => {
  const { llr, lower, upper } = sprtAfter(60, 40, { ...SPRT, beta: 0.1 });
  const chance = 1 / (1 + 10 ** (-30 / 400));
  assert.equal(
    [llr, lower, upper].map((value) => value.toFixed(9)),
    [(2 * chance) ** 60 * (2 - 2 * chance) ** 40, 0.1 / 0.95, 18].map((odds) =>
      Math.log(odds).toFixed(9),
    ),
  );
  assert.equal(
    [
      [34, 0],
      [37, 0],
      [36, 0],
      [0, 32],
      [0, 34],
    ].map((score) => sprtAfter(...score, SPRT).accepted),
    [null, null, 'H1', null, 'H0'],
  );
});

test('a contest ends when its test decides, and says what that means', () => {
  for (const [winner, games, verdict] of [
    [0, 36, 'A is stronger than B: the test accepted H1 after 36 games'],
    [
      1,
      34,
      'A is clearly worse: it won 0 and lost 34.\nA is less than +30 Elo against B: the test accepted H0 after 34 games',
    ],
  ]) {
    const contest = contestOf('AB', { sprt: SPRT });
    assert.match(contest.text(), 'The test has not decided after 0 games');
    while (contest.progress.left > 0) contest.play(winner, 1 - winner);
    assert.is(contest.progress.played, games);
    assert.match(contest.text(), verdict);
  }
});

test('the test errs about as often as it states', () => {
  const run = { terms: { ...SPRT, elo1: 60 }, firstMoveElo: 0, tests: 2000, mostGames: 10_000 };
  const wrong = [
    sprtOutcomes({ ...run, elo: 0, seed: 1 }).shares.H1,
    sprtOutcomes({ ...run, elo: 60, seed: 2 }).shares.H0,
  ];
  assert.ok(
    wrong.every((share) => share > 0.03 && share < 0.06),
    `${wrong}`,
  );
});

test.run();
