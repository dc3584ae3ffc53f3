// Coming back: to a game that has ended, from a pause, and to one's own lounge. app.test.js runs these.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LAN_REFEREE } from '../../dist/machines/app/plan.js';
import { loungePlan, memoryStore, startEvening } from '../support/evening.js';
import { REFEREE } from '../support/referee.js';

const PIPE = { hasScreen: false, isInteractive: false };
const LOST = 'You lost your last game, against Bob: you were away for too long.';

/** Ann fires at A1 and is killed. Bob fires at B2, and wins by forfeit. */
async function abandoned() {
  const [evening, store] = [startEvening(), memoryStore()];
  const [ann, bob] = [await evening.pipe('Ann', { store }), await evening.pipe('Bob')];
  await ann.type('challenge Bob');
  await bob.type('accept');
  await ann.type('A1');
  const { key } = ann.toKeep();
  ann.actor.stop();
  await bob.type('B2');
  await evening.wait(31_000);
  return { evening, store, key };
}

test('whoever comes back after their game has ended is told how, and can review it', async () => {
  const { evening, store, key } = await abandoned();
  const ann = await evening.enter('Ann', { store });
  assert.match(ann.screen(), LOST);
  const { lounge, lastPlayed } = ann.actor.getSnapshot().context;
  assert.equal(
    [lounge.missed.token, lastPlayed.game.moves.map(({ shot }) => shot.cell)],
    [key, ['A1', 'B2']],
  );
  await ann.chat('/review');
  assert.match(ann.screen(), 'Review: the whole game');
});

test('plain play tells of a missed game too', async () => {
  const { evening, store } = await abandoned();
  const ann = await evening.play('Ann', { store, hasScreen: false });
  await evening.wait(1000);
  assert.match(ann.said(), `Lounge: ${LOST}`);
  assert.match(ann.screen(), LOST);
});

test('a second plain play waits while the first is paused, and then the two meet', async () => {
  const evening = startEvening();
  const ann = await evening.play('Ann', { hasScreen: false });
  const { fleet } = ann.shown().game.mine;
  await ann.signal('suspending');
  const bob = await evening.play('Bob', PIPE);
  await evening.wait(60_000);
  assert.is(bob.shown().game.phase, 'waiting');
  await ann.signal('continued');
  await evening.wait(1000);
  const { phase, player, mine } = ann.shown().game;
  assert.equal(
    [bob.shown().game.phase, phase, player, mine.fleet],
    ['aiming', 'theirTurn', 2, fleet],
  );
});

test('a host who comes back is shown where their lounge really listens', async () => {
  const plan = loungePlan({ name: 'Ann', address: undefined, server: LAN_REFEREE });
  for (const seeks of [true, false]) {
    const evening = startEvening();
    const ann = await evening.run({ at: 'lounge', plan, seeks });
    const wire = { server: { ...LAN_REFEREE, at: REFEREE } };
    ann.server.send({ type: 'refereeOpened', address: REFEREE, rank: '', wire });
    await evening.wait(1200);
    assert.match(ann.screen(), 'Friends type: battleship lounge 10.0.0.100 4444\n');
  }
});
