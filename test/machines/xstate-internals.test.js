// An upgrade of XState that changes what the project reads of it fails here first.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { and, createActor, fromCallback, setup, SimulatedClock } from 'xstate';
import * as internals from '../../dist/machines/xstate-internals.js';

const machine = setup({
  actors: { child: fromCallback(() => undefined) },
  delays: { pause: 10 },
}).createMachine({
  id: 'sample',
  invoke: { id: 'child', src: 'child' },
  initial: 'Waiting',
  states: {
    Waiting: { after: { pause: { description: 'Time is up.', target: 'Over' } } },
    Over: {},
  },
});

test('the services that an error has left running can be stopped', () => {
  let isRunning = true;
  const socket = fromCallback(() => () => (isRunning = false));
  const child = setup({}).createMachine({ invoke: { src: socket } });
  const on = { fault: { actions: () => assert.unreachable('oops') } };
  const actor = createActor(setup({}).createMachine({ invoke: { src: child }, on }));
  actor.subscribe({ error: () => undefined });
  actor.start().send({ type: 'fault' });
  assert.equal([actor.getSnapshot().status, isRunning], ['error', true]);
  internals.stopChildrenOf(actor);
  assert.not(isRunning);
});

test('an actor gives its machine, its parent and its clock', () => {
  const clock = new SimulatedClock();
  const actor = createActor(machine, { clock }).start();
  const { child } = actor.getSnapshot().children;
  assert.equal([actor, child].map(internals.machineIdOf), ['sample', undefined]);
  assert.is(internals.parentOf(child), actor);
  assert.is(internals.clockOf(child), clock);
});

test('a timer is seen while it waits, and its transition when it is taken', () => {
  const [clock, taken] = [new SimulatedClock(), []];
  const inspect = (note) =>
    note.type === '@xstate.microstep' && taken.push(...internals.transitionsTakenIn(note));
  const actor = createActor(machine, { clock, inspect }).start();
  const [{ event }] = internals.delayedEventsOf(actor);
  assert.is(internals.timerNameOf(event.type), 'pause.sample.Waiting');
  assert.equal(internals.triggerOf(event.type), { kind: 'after', name: 'pause' });
  clock.increment(10);
  assert.equal([taken.at(-1).description, internals.delayedEventsOf(actor)], ['Time is up.', []]);
});

test("XState's own events and guards are told from the project's", () => {
  assert.equal(['', 'FIRE', 'xstate.done.actor.link'].map(internals.triggerOf), [
    { kind: 'always' },
    { kind: 'event', name: 'FIRE' },
    { kind: 'done', name: 'link' },
  ]);
  assert.equal(['xstate.init', 'xstate.stop', 'quit'].map(internals.lifeEventOf), [
    'start',
    'stop',
    undefined,
  ]);
  assert.equal([and(['a', 'b']), 'a'].map(internals.partsOfGuard), [
    { operator: 'and', parts: ['a', 'b'] },
    undefined,
  ]);
});

test.run();
