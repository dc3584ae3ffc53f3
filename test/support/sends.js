// Watches what each named action really sends, to hold the machines' `meta.sends` to it.
import * as assert from 'uvu/assert';
import { enqueueActions } from 'xstate';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { sendsOf } from '../../dist/inspect/chart.js';

const sent = new Map(MACHINES.map(({ id }) => [id, {}]));
const runningAction = new WeakMap();

// A marker is emitted ahead of each action. It is delivered in order with what the action sends.
for (const { implementations } of MACHINES) {
  for (const [name, action] of Object.entries(implementations.actions)) {
    implementations.actions[`real ${name}`] = action;
    implementations.actions[name] = enqueueActions(({ enqueue }, params) => {
      enqueue.emit({ type: 'running', name });
      enqueue({ type: `real ${name}`, params });
    });
  }
}

function note(actor, keyword) {
  const name = runningAction.get(actor);
  // The seat only passes on what the game has sent.
  if (!name || name === 'passDown') return;
  // The exported machines share the charts' actions, but are not in the reference.
  const sends = sent.get(actor.logic.id);
  if (sends) (sends[name] ??= new Set()).add(keyword);
}

/** For an actor's `inspect` option. */
export function noteSends({ type, actorRef, sourceRef, event }) {
  if (type === '@xstate.actor') {
    actorRef.on('running', ({ name }) => runningAction.set(actorRef, name));
    actorRef.on('dispatch', ({ lines }) => lines.forEach((one) => note(actorRef, one.type)));
  }
  if (type !== '@xstate.event' || !sourceRef) return;
  if (event.type === 'send') note(sourceRef, event.message.type);
  if (event.type === 'NEW PLAYER') note(sourceRef, event.type);
  if (event.type === 'tell')
    event.bytes.match(/^[A-Z ]+/gm).forEach((word) => note(sourceRef, word));
  if (event.type === 'turnAway') note(sourceRef, 'ERROR');
}

/** Run once every transition has been taken. */
export function assertSendsAsListed(machine) {
  const sorted = (sends) =>
    Object.fromEntries(Object.entries(sends).map(([name, words]) => [name, [...words].sort()]));
  assert.equal(
    sorted(sendsOf(machine)),
    sorted(sent.get(machine.id)),
    `meta.sends of ${machine.id}`,
  );
}
