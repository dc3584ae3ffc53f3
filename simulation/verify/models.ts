import { TINY_SALVO_RULES } from '../../inspect/playground/scenarios.js';
import type { Host } from './local-state.js';
import { loungeModels } from './lounge/models.js';
import {
  classicClient,
  REFEREE,
  referee,
  refereedClient,
  RULES,
  type Machines,
  type Player,
} from './programs.js';
import {
  CLASSIC_END,
  classicViolation,
  PLAYED_OUT,
  REFEREED_END,
  refereedViolation,
  tieViolation,
} from './properties.js';
import { ClientWitness, RefereeWitness } from './refereed-witnesses.js';
import type { Model } from './search.js';
import { ClassicWitness, TieWitness } from './witnesses.js';
import { NO_FAULTS, type Faults } from './world.js';

const FIRST_PORT = 5001;
const RESUME_PAUSE_MS = 5000;

/** Either may win. Their ships differ, so that one cannot pass for the other. */
export const MINI_PLAYERS: readonly Player[] = [
  {
    ships: [['A1', 'A2']],
    plans: [
      ['B1', 'B2'],
      ['B1', 'A1', 'B2'],
    ],
  },
  { ships: [['B1', 'B2']], plans: [['A1', 'A2']] },
];

export const CLASSIC_PLAYER: Player = {
  ships: [['A1', 'A2']],
  plans: [
    ['A1', 'A2'],
    ['A1', 'B1', 'A2'],
  ],
};

/** They may fire at any open cell, so every game of their two ships is played. */
const FREE_PLAYERS: readonly Player[] = [{ ships: [['A1', 'A2']] }, { ships: [['A2', 'B2']] }];

/** The first shot wins, which leaves the states to discovery. */
export const BRIEF_PLAYER: Player = { ships: [['A1']], plans: [['A1']] };

/** One plan each, which leaves the states to whatever else a model explores. */
export const STEADY_PLAYERS = MINI_PLAYERS.map((one) => ({
  ...one,
  plans: one.plans?.slice(0, 1),
}));

/** Either may win. Volleys shrink, a shot misses, and a ship sinks in the middle of a volley. */
const SALVO_PLAYERS: readonly Player[] = [
  { ships: [['A1', 'A2'], ['B1']], plans: [['A2', 'A1', 'B1', 'B2']] },
  { ships: [['B1', 'B2'], ['A2']], plans: [['A1', 'B1', 'A2']] },
];

const SPECTATOR: Player = { ships: [], watches: true };

function nameOf(index: number): string {
  return 'ABC'.charAt(index);
}

function inWords({ ships, plans, mayResign, pings, watches }: Player): string {
  if (watches) return 'a spectator';
  const fleet = ships.map((ship) => `ship ${ship.join(' ')}`).join(', ');
  const shots = plans?.map((plan) => plan.join(' ')).join(' or ') ?? 'anywhere';
  return `${fleet}, firing ${shots}${pings ? ', pinging' : ''}${mayResign ? ', free to resign' : ''}`;
}

function gameOf(players: readonly Player[]): string {
  return [...new Set(players)].map(inWords).join('; ');
}

export function refereedModel(
  machines: Machines,
  players: readonly Player[],
  faults: Faults,
  rules = RULES,
): Model {
  const isWatched = players.includes(SPECTATOR);
  const clients = players.map((player, index): Host => ({
    name: nameOf(index),
    program: refereedClient(machines, rules, player),
    newWitnesses: () => [new ClientWitness(player.watches)],
    isSpared: isWatched && !player.watches,
  }));
  const host: Host = {
    name: REFEREE.host,
    program: referee(machines, rules),
    newWitnesses: () => [new RefereeWitness(rules.fleet.length)],
  };
  return {
    name: 'The referee and two clients',
    game: gameOf(players),
    hosts: [host, ...clients],
    faults,
    timing: 'free',
    violationIn: refereedViolation,
    goals: [REFEREED_END, PLAYED_OUT],
  };
}

export function salvoModel(machines: Machines, faults: Faults): Model {
  return { ...refereedModel(machines, SALVO_PLAYERS, faults, TINY_SALVO_RULES), name: 'Salvo' };
}

export function resigningModel(machines: Machines): Model {
  const players = STEADY_PLAYERS.map((one) => ({ ...one, mayResign: true }));
  return { ...refereedModel(machines, players, NO_FAULTS), name: 'Resigning at any moment' };
}

/** Faults strike the spectator alone, so the players must finish as if there were none. */
export function spectatorModel(machines: Machines, faults: Faults): Model {
  const model = refereedModel(machines, [...STEADY_PLAYERS, SPECTATOR], faults);
  return { ...model, name: 'A spectator who comes at any moment' };
}

/**
 * A client's heartbeat brings it back from a silent connection. The referee's is needed only when
 * the client does not come back, so it may resign into the silence. The other sends no `PING`.
 */
export function heartbeatModel(machines: Machines): Model {
  const players = STEADY_PLAYERS.map((one, index) =>
    index ? one : { ...one, pings: true, mayResign: true },
  );
  // A step is found by replay, so 120 attempts to resume at a halted referee would take most of the time.
  const seat = machines.seat.provide({ delays: { pause: RESUME_PAUSE_MS } });
  const model = refereedModel({ ...machines, seat }, players, { ...NO_FAULTS, silences: 1 });
  return { ...model, name: 'The heartbeat', timing: 'punctual' };
}

export function classicModel(
  machines: Machines,
  players: readonly Player[],
  faults: Faults,
  isPortShared = false,
): Model {
  const hosts = players.map((player, index): Host => {
    const gamePort = isPortShared ? FIRST_PORT : FIRST_PORT + index;
    return {
      name: nameOf(index),
      program: classicClient(machines, player, { gamePort, isPortShared }),
      newWitnesses: () => [new ClassicWitness(player.ships.flat())],
    };
  });
  return {
    name: players.length === 2 ? 'Two classic clients' : 'Three classic clients in discovery',
    game: `${gameOf(players)}; ${isPortShared ? 'the same port' : 'different ports'}`,
    hosts,
    faults,
    timing: 'free',
    violationIn: classicViolation,
    goals: [CLASSIC_END],
  };
}

/** A tie-break is made of delays, so with free timers it cannot be told from none. */
export function tieModel(machines: Machines, isPortShared = false): Model {
  const model = classicModel(machines, [BRIEF_PLAYER, BRIEF_PLAYER], NO_FAULTS, isPortShared);
  return {
    ...model,
    name: 'Two classic clients that start together',
    hosts: model.hosts.map((host) => ({
      ...host,
      newWitnesses: () => [...host.newWitnesses(), new TieWitness()],
    })),
    timing: 'punctual',
    violationIn: tieViolation,
  };
}

/** How every classic solo, and every later game of a series, meets its opponent. */
export function directModel(machines: Machines): Model {
  const model = classicModel(machines, [CLASSIC_PLAYER, CLASSIC_PLAYER], { ...NO_FAULTS, cuts: 1 });
  const hosts = model.hosts.map((host, index): Host => {
    const meeting = {
      by: index === 0 ? 'host' : 'join',
      host: nameOf(0),
      port: FIRST_PORT,
    } as const;
    const settings = { gamePort: FIRST_PORT, isPortShared: false, meeting };
    return { ...host, program: classicClient(machines, CLASSIC_PLAYER, settings) };
  });
  return {
    ...model,
    name: 'A classic host and a client that joins it',
    hosts,
    timing: 'punctual',
    hasNoLink: true,
  };
}

/** The slowest come first, so that the cores finish together. */
export function allModels(machines: Machines): Model[] {
  const three = [BRIEF_PLAYER, BRIEF_PLAYER, BRIEF_PLAYER];
  return [
    refereedModel(machines, MINI_PLAYERS, { ...NO_FAULTS, cuts: 1, races: 2 }),
    // With three, two faults in one run make millions of states.
    classicModel(machines, three, { ...NO_FAULTS, races: 1 }),
    ...loungeModels(machines),
    classicModel(machines, three, { ...NO_FAULTS, losses: 1 }),
    classicModel(machines, [CLASSIC_PLAYER, CLASSIC_PLAYER], {
      ...NO_FAULTS,
      losses: 1,
      cuts: 1,
      races: Infinity,
    }),
    { ...classicModel(machines, FREE_PLAYERS, NO_FAULTS), timing: 'punctual' },
    refereedModel(machines, FREE_PLAYERS, NO_FAULTS),
    spectatorModel(machines, { ...NO_FAULTS, cuts: 1 }),
    salvoModel(machines, { ...NO_FAULTS, cuts: 1 }),
    heartbeatModel(machines),
    resigningModel(machines),
    spectatorModel(machines, { ...NO_FAULTS, silences: 1 }),
    directModel(machines),
    tieModel(machines),
    tieModel(machines, true),
  ];
}
