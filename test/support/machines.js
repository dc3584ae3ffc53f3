import * as assert from 'uvu/assert';
import { createActor, fromCallback, SimulatedClock } from 'xstate';
import { statePath } from '../../dist/inspect/state-name.js';
import { assertSendsAsListed, noteSends } from './sends.js';

/** A fake service. `running` holds one `{ input, send }` for each live invocation. */
export function spy() {
  const running = [];
  const commands = [];
  const logic = fromCallback(({ input, sendBack, receive }) => {
    const invocation = { input, send: sendBack };
    running.push(invocation);
    receive((command) => commands.push(command));
    return () => running.splice(running.indexOf(invocation), 1);
  });
  return {
    logic,
    running,
    commands,
    get input() {
      return running.at(-1)?.input;
    },
    send(...events) {
      for (const event of events)
        running.at(-1).send(typeof event === 'string' ? { type: event } : event);
    },
  };
}

export function logicOf(spies) {
  return Object.fromEntries(Object.entries(spies).map(([name, { logic }]) => [name, logic]));
}

const taken = new Set();

/** For an actor's `inspect` option: notes each transition, for `assertEveryTransitionTaken`. */
export function noteTransitions(event) {
  noteSends(event);
  if (event.type !== '@xstate.microstep') return;
  for (const transition of event._transitions) taken.add(nameOf(transition));
}

function nameOf({ source, eventType, description }) {
  return `${source.id} on "${eventType}": ${description}`;
}

export function nodesOf(node) {
  return [node, ...Object.values(node.states).flatMap(nodesOf)];
}

/**
 * Run last in a file: fails when the file's tests left a transition of `machine` untried, or when
 * what it sent on the way is not what the reference says.
 */
export function assertEveryTransitionTaken(machine) {
  const all = nodesOf(machine.root).flatMap((node) => [
    ...[...node.transitions.values()].flat(),
    ...(node.always ?? []),
  ]);
  assert.equal(
    all.map(nameOf).filter((name) => !taken.has(name)),
    [],
  );
  assertSendsAsListed(machine);
}

/** Starts a machine on a simulated clock. */
export function start(machine, input, options = {}) {
  const clock = new SimulatedClock();
  const snapshots = [];
  function run(from) {
    const fresh = createActor(machine, { ...from, clock, inspect: noteTransitions, ...options });
    fresh.subscribe((snapshot) => snapshots.push(snapshot));
    return fresh.start();
  }
  let actor = run({ input });
  return {
    actor,
    snapshots,
    /** Stops the actor with its services and timers, and goes on from its snapshot as JSON. */
    restore() {
      const json = JSON.stringify(actor.getPersistedSnapshot());
      actor.stop();
      actor = run({ snapshot: JSON.parse(json) });
    },
    state: () => statePath(actor.getSnapshot().value),
    context: () => actor.getSnapshot().context,
    output: () => actor.getSnapshot().output,
    /** In small steps, so that a timer set by another timer starts at the right time. */
    wait(ms) {
      for (let left = ms; left > 0; left -= 50) clock.increment(Math.min(50, left));
      if (ms === 0) clock.increment(0);
    },
  };
}

export const keys = (text) =>
  [...text].map((character) => ({ type: 'character', text: character }));
export const line = (text) => ({ type: 'line', text });
export const point = (cell) => ({ type: 'point', cell });
export const [UP, DOWN, LEFT, RIGHT] = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
].map((step) => ({ type: 'arrow', step }));
