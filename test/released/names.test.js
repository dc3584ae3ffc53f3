import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as library from '../../dist/index.js';
import { launch } from '../support/programs.js';
import { assertIncludes, words } from './support.js';

// A path implies those above it. States and services may be added.
const MACHINES = {
  classic: {
    services: 'udp port dial link gunner captain timekeeper',
    paths: `Starting Searching.Listening30s Searching.Connecting Searching.Offering.OpeningPort
      Searching.Offering.Announcing Searching.Offering.AwaitingConnect Searching.Offering.Gathering
      Searching.Offering.Yielding Searching.Offering.Connecting Hosting.OpeningPort
      Hosting.AwaitingJoin Joining.Connecting Joining.Pausing Playing.Placing Playing.MyTurn.Aiming
      Playing.MyTurn.AwaitingAnswer Playing.TheirTurn Playing.Answered Playing.Closing
      Playing.GivingUp GameOver Failed`,
  },
  mini: {
    services: 'seat keyboard lines captain arrange timekeeper',
    paths: `Online.Connecting Online.Placing.ChoosingStart Online.Placing.Rotating Online.Waiting
      Online.MyTurn.Aiming Online.MyTurn.AwaitingAnswer Online.TheirTurn Online.CatchingUp
      Online.Revealing Online.Declining Online.Recalling Online.Seated Online.Arranging
      Online.Watching Online.Leaving GameOver Left Failed`,
  },
  lobby: {
    services: 'port switchboard advert timekeeper',
    paths: 'Serving.OpeningPort Serving.Open.Quiet Serving.Open.Expecting Halted Failed',
  },
  match: {
    services: 'wire lookout absence timekeeper',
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

// Each may be an alias, so the chart that it prints may have another id.
for (const name of words(`classic link sitting mini seat lobby match absence series arrange replay
  menu`)) {
  test(`\`machines ${name}\` prints a chart as JSON`, async () => {
    const { code, stdout, stderr } = await launch(`cli machines ${name}`).ended();
    assert.equal([code, stderr], [0, '']);
    const { id, states } = JSON.parse(stdout);
    assert.type(id, 'string');
    assert.ok(Object.keys(states).length > 0);
  });
}

test.run();
