import { createBrowserReceiver } from '@statelyai/inspect';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createActor, createMachine } from 'xstate';
import { Journal } from '../../dist/inspect/journal.js';
import { recordInto } from '../../dist/inspect/recorder.js';
import { MAX_STATELY_ACTORS, statelyTranslator } from '../../dist/inspect/stately.js';
import { peerMachine } from '../../dist/machines/classic/machine.js';
import { matchMachine } from '../../dist/machines/referee/match.js';

/** What the package's own receiver lets through. */
function received(events) {
  const window = new EventTarget();
  const passed = [];
  createBrowserReceiver({ window }).subscribe((event) => passed.push(event));
  for (const event of JSON.parse(JSON.stringify(events))) {
    window.dispatchEvent(new MessageEvent('message', { data: event }));
  }
  return passed;
}

test("the package's receiver gets each machine, its parent, its events and its states", () => {
  const journal = new Journal('classic');
  const { inspect } = recordInto(journal, 'classic');
  const input = { meeting: { by: 'join', host: '127.0.0.1', port: 5000 }, fleet: [] };
  const actor = createActor(peerMachine, { input, inspect }).start();
  actor.send({ type: 'connected', connection: 1, host: '127.0.0.1' });
  actor.send({ type: 'FIRE', cell: 'B7', line: 'FIRE:B7' });
  const sent = statelyTranslator()(journal.since(undefined));
  actor.stop();

  const events = received(sent);
  assert.is(events.length, sent.length);
  const ofType = (type) => events.filter((event) => event.type === `@xstate.${type}`);
  const [game, link] = ofType('actor');
  assert.equal([game.name, link.name, link.parentId], ['classic', 'classic/link', game.sessionId]);
  assert.ok(events.every(({ rootId }) => rootId === game.sessionId));
  const ofGame = ({ sessionId }) => sessionId === game.sessionId;
  assert.equal(ofType('event').findLast(ofGame).event, { type: 'FIRE', cell: 'B7' });
  const { snapshot } = ofType('snapshot').findLast(ofGame);
  assert.equal(snapshot, {
    status: 'active',
    value: { Playing: { MyTurn: 'Aiming' } },
    context: {},
  });
  const drawn = createMachine(JSON.parse(game.definition));
  assert.ok(drawn.resolveState(snapshot).matches('Playing.MyTurn.Aiming'));
});

test('a bounded number of machines is sent, and one that ends makes room', () => {
  const journal = new Journal('referee');
  const { inspect } = recordInto(journal, 'referee');
  const start = (number) =>
    createActor(matchMachine, { id: `match-${number}`, input: { number }, inspect }).start();
  const matches = Array.from({ length: MAX_STATELY_ACTORS + 5 }, (_, number) => start(number));
  matches[0].stop();
  start(999);
  const names = statelyTranslator()(journal.since(0)).flatMap(({ name }) => name ?? []);
  assert.equal([names.length, names.at(-1)], [MAX_STATELY_ACTORS + 1, 'match-999']);
});

test.run();
