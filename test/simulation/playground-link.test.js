// The explorer and the playground have each a network of their own. A link must mean the same on both.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pick, seededRandom } from '../../dist/game/random.js';
import { pageFile } from '../../dist/inspect/page-file.js';
import { allModels, tieModel } from '../../dist/simulation/verify/models.js';
import { playgroundLink } from '../../dist/simulation/verify/playground-link.js';
import { PRODUCT } from '../../dist/simulation/verify/programs.js';
import { reportOf } from '../../dist/simulation/verify/report.js';
import { explore } from '../../dist/simulation/verify/search.js';
import { stepsFrom } from '../../dist/simulation/verify/steps.js';
import { startWorld } from '../../dist/simulation/verify/world.js';
import { openLink } from '../support/playground.js';

const WALKS = Number(process.env.WALKS ?? 4);
const STEPS = 50;

function follow(link) {
  const { timeline, notice } = openLink(link);
  assert.is(notice, '', link);
  return timeline.run;
}

for (const [index, model] of allModels(PRODUCT).entries()) {
  if (model.hasNoLink) continue;
  test(`random traces of model ${index} (${model.name}) reach the same states in the playground`, () => {
    const start = startWorld(model.hosts, model.faults);
    for (let walk = 0; walk < WALKS; walk++) {
      const [random, steps] = [seededRandom(index, walk), []];
      let world = start;
      for (let open; steps.length < STEPS && (open = stepsFrom(world, model)).length > 0;) {
        steps.push(pick(open, random));
        world = steps.at(-1).next;
      }
      const link = playgroundLink({ start, steps });
      const { parties } = follow(link);
      for (const [host, { values }] of world.locals.entries()) {
        const roots = [...parties[host].history.actors.values()].filter(
          ({ name, state }, at) => at === 0 || (!name.includes('/') && state.status !== 'done'),
        );
        assert.equal(
          roots.map(({ state }) => state.value),
          values,
          link,
        );
      }
    }
  });
}

test("a counter-example's report ends with a link to the page, which makes its steps", () => {
  const hasty = PRODUCT.classic.provide({ guards: { isMyTurn: () => true } });
  const model = tieModel({ ...PRODUCT, classic: hasty });
  const [, page, link] = /(file:\S+)(#\S+)$/.exec(reportOf(model, explore(model)));
  assert.is(page, pageFile('playground').href);
  // The page runs the product, which lacks the planted fault, and so refuses the shot out of turn.
  assert.match(openLink(link).notice, /1 move was skipped.*"fire B /);
});

test.run();
