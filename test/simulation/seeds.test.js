import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emit } from 'xstate';
import { classicMachine } from '../../dist/machines/classic/machine.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { MiniAuditor } from '../../dist/simulation/mini-auditor.js';
import { simulateSeeds } from '../../dist/simulation/seed.js';

test('400 seeds break no invariant, and one classic game in ten has the full fleet', () => {
  const { failures, games, fullGames } = simulateSeeds(0, 400);
  assert.equal(failures, []);
  assert.ok(games > 100 && fullGames >= games / 10, `${fullGames} of ${games}`);
});

test('a cut that the heartbeat runs into is waited for', () => {
  assert.equal(simulateSeeds(26011, 1).failures, []);
});

test('a PLACE that is cut mid-cell, or between CR and LF, is judged rightly', () => {
  const broken = [];
  const auditor = new MiniAuditor({ expect: (holds, name) => holds || broken.push(name) });
  const exchange = (connection, sent, told) => {
    auditor.record({ connection, direction: 'out', bytes: 'SEAT:1:1-key\n' });
    auditor.record({ connection, direction: 'in', bytes: sent });
    auditor.record({ connection, direction: 'out', bytes: told });
  };
  exchange(1, 'PLACE:A1:A2:A', '');
  exchange(2, 'PLACE:B1:B2:B3\r', 'PLACED:B1:B2:B3\n');
  assert.equal(broken, []);
  exchange(3, '', 'PLACED:C1:C2:C3\n');
  assert.equal(broken, ['no ship leaks: PLACED is its own']);
});

const simulateSeed = (seed, subjects) => simulateSeeds(seed, 1, subjects).failures[0];

const tell = (messageOf) =>
  emit(({ context: { seats }, event }) => ({
    type: 'dispatch',
    to: [1, 2].map((player) => seats[player].connection ?? null),
    lines: [messageOf(event)],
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
    { classic: classicMachine.provide({ guards: { isMyTurn: () => true } }) },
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
