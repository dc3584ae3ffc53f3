import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emit, sendTo } from 'xstate';
import {
  BRIEF_PLAYER,
  CLASSIC_PLAYER,
  classicModel,
  MINI_PLAYERS,
  NO_FAULTS,
  refereedModel,
  tieModel,
} from '../../dist/simulation/verify/models.js';
import { PRODUCT } from '../../dist/simulation/verify/programs.js';
import { reportOf, traceOf } from '../../dist/simulation/verify/report.js';
import { explore } from '../../dist/simulation/verify/search.js';

const twoClassic = (machines) =>
  classicModel(machines, [CLASSIC_PLAYER, CLASSIC_PLAYER], NO_FAULTS);
const lossy = (machines) =>
  classicModel(machines, [BRIEF_PLAYER, BRIEF_PLAYER], { ...NO_FAULTS, losses: 1 });
const refereed = (machines) => refereedModel(machines, MINI_PLAYERS, NO_FAULTS);
const onePlanEach = MINI_PLAYERS.map(({ ship, plans }) => ({ ship, plans: plans.slice(0, 1) }));
const withCut = (machines) => refereedModel(machines, onePlanEach, { ...NO_FAULTS, cuts: 1 });

const plant = (name, fault) => ({ ...PRODUCT, [name]: PRODUCT[name].provide(fault) });
const nothing = () => undefined;

for (const [name, modelOf] of Object.entries({ twoClassic, lossy, tieModel, refereed, withCut })) {
  test(`the product passes ${name}, which is the control for the planted faults`, () => {
    const model = modelOf(PRODUCT);
    const verdict = explore(model);
    const report = reportOf(model, verdict);
    assert.not(verdict.failure, report);
    assert.match(report, /^.+: \d{2,} states\n {2}lost datagrams: \d; cut connections: \d/);
  });
}

const PLANTED_FAULTS = [
  {
    name: 'no tie-break',
    model: tieModel(plant('classic', { guards: { connectsInTie: () => false } })),
    property: 'a tie is settled by one connection',
    length: 15,
    last: /dials/,
  },
  {
    name: 'a classic move out of turn',
    model: twoClassic(plant('classic', { guards: { isMyTurn: () => true } })),
    property: 'turns alternate',
    length: 5,
    last: /writes FIRE:A1/,
  },
  {
    name: 'a refereed move out of turn',
    model: refereed(plant('mini', { guards: { isMine: () => true } })),
    property: 'turns alternate',
    length: 16,
    last: /writes FIRE/,
  },
  {
    name: 'a ship sent early by the referee',
    model: refereed(
      plant('match', {
        actions: {
          keepShip: emit(({ event: { cells } }) => ({
            type: 'dispatch',
            to: [1, 2],
            lines: [{ type: 'REVEAL', cells }],
          })),
        },
      }),
    ),
    property: 'no ship is sent early',
    length: 7,
    last: /writes REVEAL:A1:A2/,
  },
  {
    name: 'a ship sent early by a classic client',
    model: twoClassic(
      plant('classic', {
        actions: { fire: sendTo('link', { type: 'send', message: { type: 'HIT', cell: 'A2' } }) },
      }),
    ),
    property: 'no ship is sent early',
    length: 5,
    last: /writes HIT:A2/,
  },
  {
    name: 'a loser who leaves at the first hit',
    model: twoClassic(plant('classic', { guards: { isFleetSunk: () => true } })),
    property: 'both sides name one winner',
    length: 7,
    last: /writes HIT:A1 on #1, closes/,
  },
  {
    name: 'an opponent taken for a stranger',
    model: classicModel(
      plant('classic', { guards: { wasStranger: () => true } }),
      [CLASSIC_PLAYER, CLASSIC_PLAYER],
      { ...NO_FAULTS, cuts: 1 },
    ),
    property: 'nobody is in two games',
    length: 14,
    last: /accepts|connected/,
  },
  {
    name: 'an action that throws',
    model: twoClassic(
      plant('classic', { actions: { announce: () => assert.unreachable('oops') } }),
    ),
    property: 'no machine throws',
    length: 2,
    last: /opens port/,
  },
  {
    name: 'a dead end, where both wait for the first shot',
    model: twoClassic(plant('classic', { guards: { isMyTurn: () => false } })),
    property: 'an end can be reached',
    length: 9,
    last: /times out/,
  },
  {
    name: 'a shot that is never answered, though a timeout ends the wait',
    model: refereed(plant('match', { actions: { playShots: nothing } })),
    property: 'a game fails only when a connection is cut or slow',
    length: 18,
    last: /times out \(answerTimeout/,
  },
  {
    name: 'a resume that never works, though a forfeit ends the game',
    model: withCut(plant('match', { guards: { wasAway: () => false } })),
    property: 'can be played to its last shot',
    length: 15,
    last: /writes TURN:1/,
  },
];
for (const { name, model, property, length, last } of PLANTED_FAULTS) {
  test(`${name} is found, with its shortest trace`, () => {
    const verdict = explore(model);
    const report = reportOf(model, verdict);
    assert.match(verdict.failure?.property, property, report);
    const trace = traceOf(verdict.failure);
    assert.is(trace.length, length, report);
    assert.match(trace.at(-1), last, report);
    assert.match(report, `${length}. ${trace.at(-1)}`);
  });
}

test.run();
