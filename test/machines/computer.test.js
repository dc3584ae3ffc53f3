import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createMachine } from 'xstate';
import { newGame, withFleet } from '../../dist/game/game.js';
import { CLASSIC } from '../../dist/game/rules.js';
import { computerMachine } from '../../dist/machines/app/computer.js';
import { CONNECTED, fakeClassic, REFUSED } from '../support/classic.js';
import { FLEET } from '../support/fleet.js';
import { assertEveryTransitionTaken, spy, start } from '../support/machines.js';
import { fakeClient } from '../support/mini.js';

const PLACE = { type: 'place', fleet: FLEET };

/** The computer under a parent that keeps what it reports, once it has been told where to `join`. */
function startComputer(join, input = {}) {
  const [program, peer, client] = [spy(), fakeClassic(), fakeClient()];
  const actors = { program: program.logic, peer: peer.machine, client: client.machine };
  const [fleets, learned] = [[], []];
  const parent = createMachine({
    invoke: {
      id: 'computer',
      src: computerMachine.provide({ actors }),
      input: { program: { level: 'easy' }, rules: CLASSIC, ...input },
    },
    on: {
      computerPlaced: { actions: ({ event }) => fleets.push(event.fleet) },
      learned: { actions: ({ event }) => learned.push(event.lesson) },
    },
  });
  const { actor, wait } = start(parent);
  const { computer } = actor.getSnapshot().children;
  computer.send({ type: join, address: { host: 'player', port: 5555 } });
  return {
    ...{ computer, program, peer, client, fleets, learned, wait },
    state: () => computer.getSnapshot().value,
    output: () => computer.getSnapshot().output,
    wanted: () => program.commands.findLast(({ type }) => type === 'request')?.request?.wants,
    lessons: () => program.commands.filter(({ type }) => type === 'learn').map(({ view }) => view),
  };
}

test("it joins the player's port, asks its program for each move, and tells its fleet once", () => {
  const { program, peer, fleets, wanted, state } = startComputer('joinPeer');
  assert.equal([program.input.level, peer.dial.input.port], ['easy', 5555]);
  peer.dial.send(CONNECTED);
  assert.is(wanted(), 'ship');
  program.send(PLACE);
  assert.is(wanted(), undefined);
  peer.receive('FIRE:A1\n');
  assert.is(wanted(), 'shot');
  program.send({ type: 'shoot', text: 'J1' });
  assert.equal([peer.written(), fleets], ['HIT:A1\nFIRE:J1\n', [FLEET]]);
  peer.socket.send('closed');
  assert.is(state(), 'Idle');
});

test('it stops thinking when it is shown the end of a classic game, and learns from it', () => {
  const { computer, peer, wanted, lessons, state } = startComputer('joinPeer');
  peer.dial.send(CONNECTED);
  const view = { ending: { winner: 2 } };
  computer.send({ type: 'learn', view });
  assert.equal(
    [wanted(), lessons(), state(), peer.socket.running],
    [undefined, [view], 'Idle', []],
  );
});

test('in a game that is carried on, it has its old fleet on either wire', () => {
  const unfinished = { player: 1, game: withFleet(newGame(CLASSIC), 2, FLEET) };
  const [direct, refereed] = ['joinPeer', 'joinReferee'].map((join) =>
    startComputer(join, { unfinished }),
  );
  direct.peer.dial.send(CONNECTED);
  refereed.client.connect('RULES:classic', 'SEAT:2:key');
  for (const { fleets, program } of [direct, refereed])
    assert.equal([fleets, program.commands.filter(({ request }) => request)], [[FLEET], []]);
});

test('through a referee it learns from each game, and takes up every rematch', () => {
  const { program, client, fleets, lessons, state, wait } = startComputer('joinReferee');
  for (const offer of [['REMATCH:offer'], []]) {
    client.connect('RULES:classic', 'SEAT:2:key');
    program.send(PLACE);
    client.hear('GAME OVER:1:FORFEIT', ...offer);
    wait(1000);
  }
  assert.equal(client.sent().match(/JOIN|REMATCH:offer|PING/g), ['JOIN', 'REMATCH:offer']);
  assert.equal([fleets.length, lessons()[0].ending.winner, state()], [2, 1, 'Idle']);
});

test('it fails with its program, or with its seat', () => {
  const [broken, unseated] = [startComputer('joinPeer'), startComputer('joinReferee')];
  broken.program.send({ type: 'giveUp', reason: 'The bot crashed.' });
  unseated.client.dial.send(REFUSED);
  assert.equal(
    [broken.output(), unseated.output().code],
    [{ code: 'NO_SHOT', reason: 'The bot crashed.' }, 'NO_REFEREE'],
  );
});

test('what its program has learned is passed on', () => {
  const { program, learned } = startComputer('joinPeer');
  program.send({ type: 'learned', lesson: { kind: 'repeatsFleets' } });
  assert.equal(learned, [{ kind: 'repeatsFleets' }]);
});

test('these tests take every transition', () => assertEveryTransitionTaken(computerMachine));

test.run();
