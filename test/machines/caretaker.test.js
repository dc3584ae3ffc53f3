import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  caretakerMachine,
  GOODBYE_MS,
  LINGER_MS,
  occupancyOf,
} from '../../dist/machines/app/lounge/caretaker.js';
import { assertEveryTransitionTaken, start } from '../support/machines.js';
import { startReferee } from '../support/referee.js';

function hosted() {
  const referee = startReferee({ forever: true });
  const caretaker = start(caretakerMachine, undefined, { clock: referee.clock });
  const told = [];
  const tell = (event) => caretaker.state() !== 'Closed' && caretaker.actor.send(event);
  caretaker.actor.on('staying', ({ names, games }) => told.push({ names, games }));
  referee.lobby.subscribe(({ context }) => tell({ type: 'occupancy', ...occupancyOf(context) }));
  tell({ type: 'hostCame' });
  return { ...referee, told, state: caretaker.state, host: (type) => tell({ type }) };
}

test('an empty referee stays for its host, and closes as soon as the host leaves', () => {
  const { clock, host, state, told, connect } = hosted();
  connect('WATCH');
  clock.advance(3_600_000);
  assert.is(state(), 'Open');
  host('hostLeaves');
  assert.equal([state(), told], ['Closed', []]);
});

test("the host's own seat may go just after its goodbye", () => {
  const { host, state, told, connect } = hosted();
  const seat = connect('JOIN');
  host('hostLeaves');
  seat.leave();
  assert.equal([state(), told], ['Closed', []]);
});

test('it stays for the lounge, a game, and each place or seat that is held, and then closes', () => {
  const { clock, host, state, told, connect } = hosted();
  const [ann, ...players] = ['LOUNGE:Ann', 'JOIN', 'JOIN'].map(connect);
  host('hostLeaves');
  clock.advance(GOODBYE_MS);
  assert.equal(told, [{ names: ['Ann'], games: 1 }]);
  for (const leavers of [[ann], players]) {
    for (const one of leavers) one.leave();
    clock.advance(29_000);
    assert.is(state(), 'Open');
  }
  clock.advance(1000);
  assert.is(state(), 'Empty');
  clock.advance(LINGER_MS);
  assert.is(state(), 'Closed');
});

test('a host that was killed can come back', () => {
  const { clock, host, state } = hosted();
  host('hostLost');
  clock.advance(LINGER_MS - 1);
  host('hostCame');
  clock.advance(LINGER_MS);
  assert.is(state(), 'Open');
});

test('these tests take every transition', () => assertEveryTransitionTaken(caretakerMachine));

test.run();
