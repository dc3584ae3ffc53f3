import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  endingOf,
  newGame,
  playVolley,
  shotsBy,
  shotsDue,
  turnOf,
  viewOf,
  withFleet,
} from '../../dist/game/game.js';
import { seededRandom } from '../../dist/game/random.js';
import { CLASSIC, RULEBOOK } from '../../dist/game/rules.js';
import { checkFullFleet, randomFleet } from '../../dist/game/ship.js';
import {
  captainAt,
  isFixedLevel,
  levelNamed,
  LEVELS,
  STRATEGIES,
} from '../../dist/game/strategies/levels.js';
import { MINI_STRATEGIES } from '../../dist/game/strategies/mini.js';
import { playBatch, playCaptain } from '../../dist/game/strategies/tally.js';
import { shots } from '../support/fleet.js';

test('each level plays each rule set to its end, with a legal fleet and no cell twice', () => {
  for (const rules of RULEBOOK) {
    for (const level of LEVELS) {
      const captain = captainAt(level, seededRandom(1));
      let game = withFleet(
        withFleet(newGame(rules), 1, captain.place(rules)),
        2,
        captain.place(rules),
      );
      assert.ok(checkFullFleet(rules, game.fleets[1]).ok);
      while (!endingOf(game)) {
        const [player, named] = [turnOf(game), []];
        while (named.length < shotsDue(game, player))
          named.push(captain.aim(viewOf(game, player), named));
        game = playVolley(game, player, named);
      }
      const cells = shotsBy(game, 1).map(({ cell }) => cell);
      assert.is(new Set(cells).size, cells.length, `${rules.name} ${level}`);
    }
  }
});

test('normal fires only where the mini ship may lie, and anywhere after false answers', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 20; round++)
    assert.is(MINI_STRATEGIES.normal(shots('A1 hit, A2 hit'), random), 'A3');
  assert.match(MINI_STRATEGIES.normal(shots('A1 hit, D4 hit'), random), /^[A-D][1-4]$/);
});

test('in the arena a captain meets the same fleets as a level, and is shown each ending', async () => {
  const batch = { seed: 5, firstGame: 2, games: 3 };
  const sweep = (fired) => STRATEGIES.easy(fired, () => 0);
  const endings = [];
  const captain = {
    place: (rules) => randomFleet(rules, seededRandom(1)),
    aim: ({ theirs }) => sweep(theirs.shots),
  };
  const expected = playBatch(
    batch,
    sweep,
    (random) => randomFleet(CLASSIC, random),
    () => 0,
  );
  for (const one of [captain, { ...captain, learn: ({ ending }) => endings.push(ending.winner) }])
    assert.equal(await playCaptain(batch, one, () => 0), expected);
  assert.equal(endings, [1, 1, 1]);
});

test('a level is named in any case, and only three are without a memory', () => {
  assert.equal([' Hard', 'ADAPTIVE', 'hard.py'].map(levelNamed), ['hard', 'adaptive', undefined]);
  assert.equal(['hard', 'adaptive'].map(isFixedLevel), [true, false]);
});

test.run();
