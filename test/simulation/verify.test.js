import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emit, enqueueActions, raise, sendTo } from 'xstate';
import { loungeModel } from '../../dist/simulation/verify/lounge/models.js';
import {
  BRIEF_PLAYER,
  CLASSIC_PLAYER,
  classicModel,
  directModel,
  heartbeatModel,
  MINI_PLAYERS,
  refereedModel,
  resigningModel,
  salvoModel,
  spectatorModel,
  STEADY_PLAYERS,
  tieModel,
} from '../../dist/simulation/verify/models.js';
import { PRODUCT } from '../../dist/simulation/verify/programs.js';
import { reportOf, traceOf } from '../../dist/simulation/verify/report.js';
import { explore } from '../../dist/simulation/verify/search.js';
import { NO_FAULTS } from '../../dist/simulation/verify/world.js';
import { changing, garbling, without, withShipOf1 } from './garble.js';

const twoClassic = (machines) =>
  classicModel(machines, [CLASSIC_PLAYER, CLASSIC_PLAYER], NO_FAULTS);
const lossy = (machines) =>
  classicModel(machines, [BRIEF_PLAYER, BRIEF_PLAYER], { ...NO_FAULTS, losses: 1 });
const refereed = (machines) => refereedModel(machines, MINI_PLAYERS, NO_FAULTS);
const withCut = (machines) => refereedModel(machines, STEADY_PLAYERS, { ...NO_FAULTS, cuts: 1 });
const salvo = (machines) => salvoModel(machines, NO_FAULTS);
const watched = (machines, faults) => spectatorModel(machines, { ...NO_FAULTS, ...faults });
const lounge = (machines, cast, faults) =>
  loungeModel(machines, { A: ['challenges B'], B: [], C: [], ...cast }, { whims: 1, ...faults });
const crossing = (machines) => lounge(machines, { B: ['challenges A'] }, { whims: 2 });

const plant = (name, fault) => ({ ...PRODUCT, [name]: PRODUCT[name].provide(fault) });
const garble = (action, edit) => ({ ...PRODUCT, match: garbling(action, edit) });
const nothing = () => undefined;
const twice = (name) =>
  enqueueActions(({ enqueue }) => {
    enqueue(PRODUCT.lounge.implementations.actions[name]);
    enqueue(PRODUCT.lounge.implementations.actions[name]);
  });

// The controls for resigning, the spectator, the heartbeat and most lounges are left to `npm run verify`.
const CONTROLS = { twoClassic, lossy, tieModel, directModel, refereed, withCut, salvo, crossing };
for (const [name, modelOf] of Object.entries(CONTROLS)) {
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
    name: 'a host and its guest who both fire first',
    model: directModel(plant('classic', { guards: { isMyTurn: () => true } })),
    property: 'turns alternate',
    length: 3,
    last: /writes FIRE:A1/,
  },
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
    model: refereed(plant('client', { guards: { namesUs: () => true } })),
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
    length: 7,
    last: /times out/,
  },
  {
    name: 'a shot that is never answered, though a timeout ends the wait',
    model: refereed(plant('match', { actions: { relayShots: nothing } })),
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
  {
    name: 'a volley of the wrong size',
    model: salvo(
      garble(
        'relayShots',
        changing('TURN', () => ({ shots: 2 })),
      ),
    ),
    property: 'one shot for each ship afloat',
    length: 20,
    last: /writes TURN:2:2/,
  },
  {
    name: 'a volley that is fired before it is whole',
    model: salvo(
      plant('client', { guards: { hasVolley: ({ context }) => context.volley.length > 0 } }),
    ),
    property: 'one shot for each ship afloat',
    length: 18,
    last: /writes FIRE:\w+ on/,
  },
  {
    name: 'a volley that is answered in part',
    model: salvo(garble('relayShots', without('MISS'))),
    property: 'is answered whole',
    length: 20,
    last: /reads FIRE:A2:A1/,
  },
  {
    name: 'a sinking that is kept quiet',
    model: salvo(garble('relayShots', without('SUNK'))),
    property: 'SUNK follows each hit that sinks',
    length: 20,
    last: /reads FIRE:A2:A1/,
  },
  {
    name: 'a sinking of the wrong ship',
    model: salvo(
      garble(
        'relayShots',
        changing('SUNK', () => ({ ship: 'Cruiser' })),
      ),
    ),
    property: 'SUNK follows each hit that sinks',
    length: 20,
    last: /writes SUNK:1:A2:Cruiser/,
  },
  {
    name: 'a resignation that wins',
    model: resigningModel(
      garble(
        'declareWinner',
        changing('GAME OVER', ({ player }) => ({ player: 3 - player })),
      ),
    ),
    property: 'whoever resigns loses',
    length: 10,
    last: /reads RESIGN/,
  },
  {
    name: 'a result that a client takes no note of',
    model: resigningModel(plant('client', { actions: { recordEnding: nothing } })),
    property: 'both sides name one winner',
    length: 12,
    last: /reads GAME OVER/,
  },
  {
    name: 'a ship shown to a spectator',
    model: watched(garble('showMatch', withShipOf1)),
    property: 'no ship is sent early',
    length: 10,
    last: /reads WATCH.*writes REVEAL/,
  },
  {
    name: 'a spectator who is not told the earlier shots',
    model: watched(garble('showMatch', without('HIT'))),
    property: 'has seen every shot',
    length: 35,
    last: /C reads GAME OVER/,
  },
  {
    name: 'a spectator whose cut stops the game',
    model: watched(plant('match', { actions: { forgetSpectator: raise({ type: 'halt' }) } }), {
      cuts: 1,
    }),
    property: 'a game fails only when',
    length: 11,
    last: /reads ERROR:SHUTDOWN/,
  },
  {
    name: 'a client that never notices silence',
    model: heartbeatModel(plant('seat', { actions: { expectLine: nothing } })),
    property: 'an end can be reached',
    length: 8,
    last: /is silent/,
  },
  {
    name: 'a referee that never notices silence',
    model: heartbeatModel(plant('match', { actions: { expectLine: nothing } })),
    property: 'an end can be reached',
    length: 18,
    last: /times out \(nextLine/,
  },
  {
    name: 'a second match for one challenge',
    model: lounge(plant('lounge', { actions: { startChallenge: twice('startChallenge') } })),
    property: 'nobody is in two games',
    length: 5,
    last: /reads ACCEPT/,
  },
  {
    name: 'crossing challenges that both stand',
    model: crossing(plant('lounge', { guards: { crosses: () => false } })),
    property: 'crossing challenges make one game',
    length: 4,
    last: /reads CHALLENGE.*writes OFFER/,
  },
  {
    name: 'a refusal that the lounge ignores, though accepting would end the wait',
    model: lounge(plant('lounge', { actions: { decline: nothing } })),
    property: 'a challenge and its end are told at once',
    length: 5,
    last: /reads DECLINE:A/,
  },
  {
    name: 'a challenge to someone who has left, though the challenger could withdraw it',
    model: lounge(
      plant('lounge', { actions: { dismiss: nothing } }),
      { A: ['challenges B', 'withdraws'], B: ['leaves'] },
      { whims: 3 },
    ),
    property: 'no challenge leaves anyone waiting for ever',
    length: 6,
    last: /A reads OFFER/,
  },
  {
    name: 'a challenge that a person still believes in after a cut',
    model: lounge(plant('member', { actions: { takeWelcome: nothing } }), {}, { cuts: 1 }),
    property: 'each person knows how things stand',
    length: 20,
    last: /A reads READY/,
  },
  {
    name: 'a lounge that throws',
    model: lounge(plant('lounge', { actions: { offer: () => assert.unreachable('oops') } })),
    property: 'no machine throws',
    length: 2,
    last: /reads CHALLENGE/,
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
