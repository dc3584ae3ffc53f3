import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as library from '../../dist/index.js';
import { launch } from '../support/programs.js';
import { assertIncludes, words } from './support.js';

// A path implies those above it. States and services may be added.
const MACHINES = {
  classic: {
    services: 'udp port dial link gunner',
    paths: `Starting Searching.Listening30s Searching.Connecting Searching.Offering.OpeningPort
      Searching.Offering.Announcing Searching.Offering.AwaitingConnect Searching.Offering.Gathering
      Searching.Offering.Yielding Searching.Offering.Connecting Hosting.OpeningPort
      Hosting.AwaitingJoin Joining.Connecting Joining.Pausing Playing.Placing Playing.MyTurn.Aiming
      Playing.MyTurn.AwaitingAnswer Playing.TheirTurn Playing.Answered Playing.Closing
      Playing.GivingUp GameOver Failed`,
  },
  mini: {
    services: 'seat keyboard lines',
    paths: `Online.Connecting Online.Placing.ChoosingStart Online.Placing.Rotating Online.Waiting
      Online.MyTurn.Aiming Online.MyTurn.AwaitingAnswer Online.TheirTurn Online.CatchingUp
      Online.Revealing GameOver Failed`,
  },
  lobby: {
    services: 'port switchboard',
    paths: 'Serving.OpeningPort Serving.Open.Quiet Serving.Open.Expecting Halted Failed',
  },
  match: {
    services: 'wire',
    paths: 'Seating CollectingBoards Relaying.TurnOf1 Relaying.TurnOf2 GameOver Ended',
  },
};

const pathsIn = ({ states }) =>
  Object.values(states).flatMap((state) => [state.path.join('.'), ...pathsIn(state)]);

for (const [id, { services, paths }] of Object.entries(MACHINES)) {
  test(`${id}Machine keeps its id, its state paths and its services`, () => {
    const machine = library[`${id}Machine`];
    assert.is(machine.id, id);
    assertIncludes(pathsIn(machine.root), words(paths));
    assertIncludes(Object.keys(machine.implementations.actors), words(services));
  });
}

test('`machines` lists the released names', async () => {
  const { stdout } = await launch('cli machines').ended();
  assertIncludes(
    stdout.match(/^\w+/gm),
    words('classic link mini seat lobby match series arrange replay'),
  );
});

test.run();
