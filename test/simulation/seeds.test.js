import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emit } from 'xstate';
import { seededRandom } from '../../dist/game/random.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { lobbyMachine } from '../../dist/machines/referee/lobby.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { fuzzRefereedLine } from '../../dist/simulation/fuzz.js';
import { MiniAuditor } from '../../dist/simulation/mini-auditor.js';
import { simulateSeeds } from '../../dist/simulation/seed.js';
import { World } from '../../dist/simulation/world.js';
import { changing, garbling, without, withShipOf1 } from './garble.js';

test('400 seeds break no invariant, and one classic game in ten has the full fleet', () => {
  const { failures, games, fullGames } = simulateSeeds(0, 400);
  assert.equal(failures, []);
  assert.ok(games > 100 && fullGames >= games / 10, `${fullGames} of ${games}`);
});

test('a spectator who comes back to a referee that is shutting down is judged rightly', () => {
  assert.equal(simulateSeeds(21253, 1).failures, []);
});

test('a PLACE that is cut mid-cell, or between CR and LF, is judged rightly', () => {
  const broken = [];
  const auditor = new MiniAuditor(
    { expect: (holds, name) => holds || broken.push(name) },
    { ships: 1 },
  );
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

test('a parser that keeps control characters is caught by the fuzzer', () => {
  const world = new World(seededRandom(1));
  for (let round = 0; round < 20; round++) fuzzRefereedLine(world, [(text) => ({ text })]);
  assert.match(world.violation, 'no control character survives');
});

const simulateSeed = (seed, subjects) => simulateSeeds(seed, 1, subjects).failures[0];

const tell = (messageOf) =>
  emit(({ context: { seats }, event }) => ({
    type: 'dispatch',
    to: [1, 2].map((player) => seats[player].connection ?? null),
    lines: [messageOf(event)],
  }));

const garbled = (action, edit) => ({ match: garbling(action, edit) });
const planted = (fault) => ({ match: matchMachine.provide(fault) });
const otherPlayer = ({ player }) => ({ player: 3 - player });

const PLANTED_FAULTS = [
  [
    'no tie-break',
    'without a third announcement',
    {
      classic: peerMachine.provide({
        guards: { connectsInTie: () => true },
        actions: { putPartnerFirst: () => undefined },
      }),
    },
  ],
  [
    'both firing first',
    'turns alternate',
    { classic: peerMachine.provide({ guards: { isMyTurn: () => true } }) },
  ],
  [
    'a stranger taken for an opponent',
    'only a cut connection',
    { classic: peerMachine.provide({ guards: { wasStranger: () => false } }) },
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
  [
    'a volley of the wrong size',
    'one shot for each ship afloat',
    garbled(
      'relayShots',
      changing('TURN', ({ shots }) => ({ shots: shots && 2 })),
    ),
  ],
  [
    'a sinking kept quiet',
    'no shot or sinking is left out',
    garbled('relayShots', without('SUNK')),
    17,
  ],
  [
    'a sinking of the wrong ship',
    'answers are true',
    garbled(
      'relayShots',
      changing('SUNK', () => ({ ship: 'Cruiser' })),
    ),
  ],
  [
    'the wrong player said to resign',
    'who sent RESIGN',
    garbled('declareWinner', changing('RESIGNED', otherPlayer)),
    17,
  ],
  [
    'a forfeit with no word of why',
    'a forfeit has a cause',
    garbled('declareWinner', without('RESIGNED')),
    17,
  ],
  [
    'a forfeit that wins',
    'one winner',
    garbled('declareWinner', changing('GAME OVER', otherPlayer)),
    31,
  ],
  [
    'a move time that is too short',
    'out of time is late',
    planted({ delays: { moveTime: 500 } }),
    19,
  ],
  [
    'a move time that never ends',
    'after the move time',
    planted({ delays: { moveTime: 3_000_000 } }),
    57,
  ],
  [
    'an escape code in chat',
    'short and harmless',
    garbled(
      'passOn',
      changing('SAID', ({ text }) => ({ text: `\x1b${text}` })),
    ),
  ],
  [
    "words put in a player's mouth",
    "the other player's own",
    garbled(
      'passOn',
      changing('SAID', () => ({ text: 'I cheat' })),
    ),
  ],
  ['a ship shown to a spectator', 'no ship leaks', garbled('showMatch', withShipOf1)],
  [
    'a spectator who misses the earlier shots',
    'a spectator is told the true game',
    garbled('showMatch', without('MISS')),
    17,
  ],
  [
    'a spectator who is not counted',
    'spectators are counted',
    { lobby: lobbyMachine.provide({ actions: { countSpectators: () => undefined } }) },
  ],
  [
    'a rematch in the same seats',
    'a rematch has the same players',
    garbled('greet', (lines, { number }) =>
      number > 1 ? changing('SEAT', otherPlayer)(lines) : lines,
    ),
    69,
  ],
];
// The search for a fault that few seeds meet starts at one that does, to save time.
for (const [name, invariant, subjects, firstSeed] of PLANTED_FAULTS) {
  test(`${name} is caught, by a seed that replays it`, () => {
    let seed = firstSeed ?? (subjects.classic ? 0 : 1);
    const isCaught = () => new RegExp(invariant).test(simulateSeed(seed, subjects));
    while (seed < 400 && !isCaught()) seed += 2;
    assert.ok(seed < 400);
    assert.match(simulateSeed(seed, subjects), `--seed ${seed}`);
  });
}

test.run();
