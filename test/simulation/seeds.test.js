import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emit } from 'xstate';
import { classicMachine } from '../../dist/machines/classic/machine.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { simulateSeed, simulateSeeds } from '../../dist/simulation/seed.js';

test('400 seeds break no invariant', () => {
  assert.equal(simulateSeeds(0, 400), []);
});

test('a PLACE that is cut mid-cell, or between CR and LF, is judged rightly', () => {
  for (const seed of [12489, 75361]) assert.is(simulateSeed(seed), undefined);
});

const tell = (messageOf) =>
  emit(({ context: { seats }, event }) => ({
    type: 'dispatch',
    to: [seats[1].connection, seats[2].connection],
    messages: [messageOf(event)],
  }));

const PLANTED_FAULTS = [
  [
    'no tie-break',
    'without a third announcement',
    {
      classic: classicMachine.provide({
        guards: { connectsInTie: () => true },
        actions: { putPartnerFirst: () => undefined },
      }),
    },
  ],
  [
    'both firing first',
    'turns alternate',
    { classic: classicMachine.provide({ guards: { isPlayer1: () => true } }) },
  ],
  [
    'a stranger taken for an opponent',
    'only a cut connection',
    { classic: classicMachine.provide({ guards: { wasStranger: () => false } }) },
  ],
  [
    'a move out of turn',
    'turns alternate',
    {
      match: matchMachine.provide({
        actions: { refuse: tell(({ from }) => ({ type: 'MISS', player: from, cell: 'A1' })) },
      }),
    },
  ],
  [
    'a ship given away',
    'no ship leaks',
    {
      match: matchMachine.provide({
        actions: { keepShip: tell(({ cells }) => ({ type: 'REVEAL', cells })) },
      }),
    },
  ],
  [
    'a forfeit that never comes',
    'every run ends|is forgotten',
    { match: matchMachine.provide({ actions: { startGrace: () => undefined } }) },
  ],
];
for (const [name, invariant, subjects] of PLANTED_FAULTS) {
  test(`${name} is caught, by a seed that replays it`, () => {
    let seed = subjects.classic ? 0 : 1;
    const isCaught = () => new RegExp(invariant).test(simulateSeed(seed, subjects));
    while (seed < 400 && !isCaught()) seed += 2;
    assert.ok(seed < 400);
    assert.match(simulateSeed(seed, subjects), `--seed ${seed}`);
  });
}

test.run();
