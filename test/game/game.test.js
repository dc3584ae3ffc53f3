import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  aim,
  endingByHits,
  endingOf,
  newGame,
  play,
  turnOf,
  viewOf,
  withFleet,
  withVerdict,
} from '../../dist/game/game.js';
import { checkFullFleet } from '../../dist/game/ship.js';

const RULES = { size: 2, fleet: [{ name: 'Raft', length: 2 }], directions: [[0, 1]] };
const raft = (...cells) => [{ name: 'Raft', cells }];
const PLACED = withFleet(withFleet(newGame(RULES), 1, raft('A1', 'A2')), 2, raft('B1', 'B2'));
const after = (...cells) => cells.reduce((game, cell) => play(game, turnOf(game), cell), PLACED);

test('Player 1 starts, turns alternate after a hit too, and the last sinking wins', () => {
  const games = [[], ['B1'], ['B1', 'B1'], ['B1', 'B1', 'B2']].map((cells) => after(...cells));
  assert.equal(games.map(turnOf), [1, 2, 1, 2]);
  assert.equal(games.map(endingOf), [null, null, null, { winner: 1, how: 'SUNK' }]);
  assert.equal(games.map(endingByHits), games.map(endingOf));
  assert.equal(JSON.parse(JSON.stringify(games)), games);
});

test("a cell must be on the rules' grid, and new to the shooter alone", () => {
  const game = after('B1');
  const codes = [
    [1, 'b1'],
    [2, 'b1'],
    [2, 'C1'],
    [2, 'x'],
  ].map(([player, text]) => aim(game, player, [text]).code);
  assert.equal(codes, ['REPEATED', undefined, 'OFF_GRID', 'BAD_CELL']);
});

test('a view holds the other fleet only once the game has ended', () => {
  const game = after('B1', 'A1');
  assert.not.match(JSON.stringify(viewOf(game, 1)), 'B2');
  for (const ended of [play(game, 1, 'B2'), withVerdict(game, { winner: 2, how: 'FORFEIT' })])
    assert.equal(viewOf(ended, 1).theirs.fleet, raft('B1', 'B2'));
});

test('a fleet is legal with its cells in any order, and only along the lines of the rules', () => {
  assert.equal(
    [raft('A2', 'A1'), raft('A1', 'B1'), raft('A1')].map(
      (fleet) => checkFullFleet(RULES, fleet).ok,
    ),
    [true, false, false],
  );
});

test.run();
