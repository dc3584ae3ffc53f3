// Solo games with the real computer and referee, on a network in memory.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { cellsOf } from '../../dist/game/ship.js';
import { ALL_LEVELS } from '../../dist/game/strategies/levels.js';
import { resumedPlan, soloPlan } from '../../dist/machines/app/plan.js';
import { gameToKeep } from '../../dist/machines/app/view.js';
import { startAppWith } from '../support/app.js';
import { line, spy } from '../support/machines.js';

/** Resigns each game at the player's first turn, and asks for a rematch. */
async function resignedGames(rules, level, count, seed = 1) {
  const plan = { ...soloPlan(rules, { level }), seed };
  const app = startAppWith({}, spy(), { start: { at: 'game', plan }, hasScreen: false });
  async function until(isReady) {
    while (!isReady(app.view())) {
      assert.is(app.output(), undefined);
      await nextTurn();
    }
  }
  const games = [];
  while (games.length < count) {
    await until(({ phase }) => phase === 'aiming');
    const firesFirst = app.view().moves.length === 0;
    const said = app.speech().length;
    app.keyboard.send(line('resign'));
    await until(({ session }) => session.offers.length > 0);
    const { mine, theirs } = app.view();
    games.push({
      firesFirst,
      fleets: [mine, theirs].map(({ fleet }) => cellsOf(fleet).join()),
      words: app
        .speech()
        .slice(said)
        .filter((text) => /resign/.test(text)),
    });
    app.keyboard.send(line('yes'));
  }
  app.actor.stop();
  return games;
}

for (const [rules, firesFirst, words] of [
  [CLASSIC, [true, true], /^You lost after 0 shots\. You resigned\.$/],
  [SALVO, [true, false], /^You lost by forfeit\. You resigned\.$/],
  [MINI, [true, false], /^You lost by forfeit\. You resigned\. Your opponent's ship was at /],
]) {
  test(`in ${rules.name}, the level changes neither who fires first, the player's fleets, nor the words for resigning`, async () => {
    const fleets = new Set();
    for (const level of ALL_LEVELS) {
      const games = await resignedGames(rules, level, 2);
      assert.equal(
        games.map((game) => game.firesFirst),
        firesFirst,
        level,
      );
      for (const game of games) assert.match(game.words.join('\n'), words);
      fleets.add(games.map(({ fleets: [mine] }) => mine).join(' '));
    }
    assert.is(fleets.size, 1);
  });
}

test("with a seed in salvo, none of the player's fleets is one of the computer's", async () => {
  for (const seed of [1, 2]) {
    const games = await resignedGames(SALVO, 'easy', 5, seed);
    assert.is(new Set(games.flatMap(({ fleets }) => fleets)).size, 10);
  }
});

for (const rules of [CLASSIC, SALVO, MINI]) {
  test(`in ${rules.name}, opening a kept game never leaves its record with less than it had`, async () => {
    async function keptBy(plan, lines) {
      const app = startAppWith({}, spy(), { start: { at: 'game', plan }, hasScreen: false });
      for (const text of lines) {
        while (app.view().phase !== 'aiming' || app.view().volley.length > 0) await nextTurn();
        app.keyboard.send(line(text));
      }
      return app.snapshots.flatMap((snapshot) => gameToKeep(snapshot) ?? []);
    }
    const cells = rules.hasVolleys ? 'a1 a2 a3 a4 a5' : 'a1';
    const first = await keptBy({ ...soloPlan(rules, { level: 'easy' }), seed: 1 }, [cells, 'quit']);
    const { game, player } = first.at(-1);
    const again = await keptBy(resumedPlan({ game, player, level: 'easy' }), ['quit']);
    assert.ok(again.length > 0 && game.moves.length > 1);
    for (const kept of again) assert.equal(kept.game, game);
  });
}

test.run();
