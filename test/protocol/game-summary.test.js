import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGame, play, withFleet, withVerdict } from '../../dist/game/game.js';
import { CLASSIC } from '../../dist/game/rules.js';
import { scoresOf, shotTrends, summaryOf, withResults } from '../../dist/protocol/game-summary.js';
import { FLEET } from '../support/fleet.js';

test("a summary has the result, and counts only the player's own shots", () => {
  const placed = withFleet(withFleet(newGame(CLASSIC), 1, FLEET), 2, FLEET);
  const begun = play(play(play(placed, 1, 'A1'), 2, 'A1'), 1, 'J1');
  const summaries = [
    begun,
    ...[1, 2].map((winner) => withVerdict(begun, { winner, how: 'FORFEIT' })),
  ]
    .map((game) => summaryOf({ game, player: 1 }))
    .map(({ result, shots, hits, isForfeit }) => [result, shots, hits, isForfeit]);
  assert.equal(summaries, [
    ['unfinished', 2, 1, false],
    ['won', 2, 1, true],
    ['lost', 2, 1, true],
  ]);
});

test('a level counts the finished games against it, old ones too, and the shots of wins by sinking', () => {
  const game = (opponent, result, shots, more) => ({
    rules: 'classic',
    against: 'computer',
    opponent,
    result,
    shots,
    ...more,
  });
  const games = [
    game('hard', 'lost', 30),
    game('easy', 'won', 40),
    game('easy', 'won', 3, { isForfeit: true }),
    game('easy', 'unfinished', 9),
    game('easy', 'won', 17, { against: 'person' }),
    game('normal', 'won', 60),
  ];
  assert.equal(
    scoresOf(games, withResults([], [game('hard', 'lost', 9), game('easy', 'won', 50)])).levels,
    [
      { rules: 'classic', level: 'easy', games: 3, wins: 3, meanShots: 45 },
      { rules: 'classic', level: 'hard', games: 2, wins: 0, meanShots: null },
      { rules: 'classic', level: 'normal', games: 1, wins: 1, meanShots: 60 },
    ],
  );
});

test('a friend has one score under all rules, old games too, and is never taken for a level', () => {
  const game = (opponent, result, more) => ({
    rules: 'classic',
    against: 'person',
    opponent,
    result,
    shots: 1,
    ...more,
  });
  const games = [
    game('Ann', 'won'),
    game('hard', 'lost'),
    game('hard', 'won', { rules: 'mini', isForfeit: true }),
    game('hard', 'won', { against: 'computer' }),
    game('Ann', 'won', { against: 'bot' }),
    game('Bo', 'unfinished'),
  ];
  assert.equal(scoresOf(games, withResults([], [game('hard', 'lost')])).friends, [
    { name: 'hard', wins: 1, losses: 2 },
    { name: 'Ann', wins: 1, losses: 0 },
  ]);
  assert.equal(scoresOf([]), { levels: [], friends: [] });
});

test('a trend has the games that ended in a sinking under one set of rules, oldest first', () => {
  const win = (rules, shots, more) => ({ rules, shots, result: 'won', ...more });
  const games = [
    win('mini', 5),
    win('classic', 40),
    win('classic', 0, { isForfeit: true }),
    win('classic', 30, { result: 'lost' }),
    win('classic', 60),
  ];
  assert.equal(shotTrends(games), [{ rules: 'classic', games: [games[4], games[3], games[1]] }]);
});

test.run();
