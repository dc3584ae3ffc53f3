import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, getInitialMicrosteps, getMicrosteps, transition } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { miniFleet } from '../../dist/game/mini-ship.js';
import { MINI, RULEBOOK } from '../../dist/game/rules.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { clientMachine } from '../../dist/machines/client/machine.js';
import { matchMachine } from '../../dist/machines/referee/match.js';
import { ACCEPTED, CONNECTED, HOST, JOIN, REFUSED, SEARCH } from '../support/classic.js';
import { nodesOf } from '../support/machines.js';

function withoutTimeOrChance(run) {
  const sources = [
    [Date, 'now'],
    [performance, 'now'],
    [Math, 'random'],
  ].map(([owner, name]) => [owner, name, owner[name]]);
  for (const [owner, name] of sources)
    owner[name] = () => assert.unreachable(`a transition called ${name}()`);
  try {
    return run();
  } finally {
    for (const [owner, name, real] of sources) owner[name] = real;
  }
}

/** The states that no walk reaches by `samples` and timers. `key` names what tells visits apart. */
function unreached(machine, inputs, samples, key) {
  const reached = new Set();
  const note = (microsteps) =>
    microsteps.forEach(([snapshot]) => snapshot._nodes.forEach((node) => reached.add(node.id)));
  const events = (snapshot) => {
    const types =
      snapshot.status === 'active' ? snapshot._nodes.flatMap((node) => node.ownEvents) : [];
    const timers = types
      .filter((type) => type.startsWith('xstate.after'))
      .map((type) => ({ type }));
    return [...timers, ...samples.filter((sample) => types.includes(sample.type))];
  };
  for (const input of inputs) {
    note(getInitialMicrosteps(machine, input));
    const serializeState = ({ value, context }) => JSON.stringify([value, key(context)]);
    for (const { state } of getShortestPaths(machine, { input, events, serializeState })) {
      for (const event of events(state)) {
        note(getMicrosteps(machine, state, event));
        const next = () => withoutTimeOrChance(() => transition(machine, state, event)[0]);
        assert.equal(next().context, next().context);
      }
    }
  }
  assert.ok(reached.size > 5);
  return nodesOf(machine.root)
    .filter((node) => !reached.has(node.id))
    .map((node) => node.id);
}

test('every state of the classic client can be reached, by pure transitions', () => {
  const fleet = [{ name: 'Raft', cells: ['A1'] }];
  const inputs = [SEARCH, HOST, JOIN].map((meeting) => ({
    meeting,
    fleet,
    gamePort: 5500,
    joinPatienceMs: 1,
  }));
  const samples = [
    ...[ACCEPTED, CONNECTED, REFUSED],
    { type: 'portOpened', port: 5500 },
    { type: 'waitOver' },
    { type: 'announced' },
    { type: 'NEW PLAYER', port: 5900, host: 'peer' },
    { type: 'shoot', text: 'B2' },
    { type: 'giveUp', reason: '' },
    { type: 'MISS', cell: 'B2', line: '' },
    { type: 'FIRE', cell: 'A1', line: '' },
    { type: 'xstate.done.actor.link', output: { ending: 'closed' } },
  ];
  assert.equal(
    unreached(peerMachine, inputs, samples, ({ game }) => game.moves.length),
    [],
  );
});

test('every state of the refereed client can be reached, by pure transitions', () => {
  const samples = [
    { type: 'SEAT', player: 1, token: 'old' },
    { type: 'place', fleet: miniFleet(MINI, ['A1', 'A2', 'A3']) },
    { type: 'shoot', text: 'A1' },
    { type: 'giveUp', reason: '' },
    { type: 'dropped' },
    ...[1, 2].map((player) => ({ type: 'TURN', player })),
    { type: 'GAME OVER', player: 1 },
    ...['mini', 'classic', 'chess'].map((rules) => ({ type: 'RULES', rules })),
    { type: 'quit' },
  ];
  const inputs = [{}, { watches: true }, { token: 'old' }].map((more) => ({
    referee: JOIN,
    room: '',
    rulebook: RULEBOOK,
    ...more,
  }));
  assert.equal(
    unreached(clientMachine, inputs, samples, ({ game, hasRules }) => [game.rules.name, hasRules]),
    [],
  );
});

test('every state of a match can be reached, by pure transitions', () => {
  const samples = [1, 2].flatMap((from) => [
    { type: 'sit', from, connection: from, token: `${from}` },
    { type: 'PLACE', from, cells: ['A1', 'A2', 'A3'] },
    { type: 'FIRE', from, cell: 'D4' },
    { type: 'graceOver', from },
  ]);
  const key = ({ game, seats }) => [game.fleets, seats];
  assert.equal(unreached(matchMachine, [{ number: 1, graceMs: 1 }], samples, key), []);
});

test('a machine whose services are not provided just waits, on the real clock', () => {
  const actor = createActor(peerMachine, { input: { meeting: SEARCH, fleet: [] } }).start();
  assert.ok(actor.getSnapshot().matches({ Searching: 'Listening30s' }));
  actor.stop();
});

test.run();
