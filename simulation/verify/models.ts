import type { Host } from './local-state.js';
import {
  classicClient,
  miniClient,
  REFEREE,
  referee,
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
import type { Model } from './search.js';
import { ClassicWitness, MiniWitness, RefereeWitness, TieWitness } from './witnesses.js';
import type { Faults } from './world.js';

const FIRST_PORT = 5001;

export const NO_FAULTS: Faults = { losses: 0, cuts: 0, races: 0 };

/** Either may win. Their ships differ, so that one cannot pass for the other. */
export const MINI_PLAYERS: readonly Player[] = [
  {
    ship: ['A1', 'A2'],
    plans: [
      ['B1', 'B2'],
      ['B1', 'A1', 'B2'],
    ],
  },
  { ship: ['B1', 'B2'], plans: [['A1', 'A2']] },
];

export const CLASSIC_PLAYER: Player = {
  ship: ['A1', 'A2'],
  plans: [
    ['A1', 'A2'],
    ['A1', 'B1', 'A2'],
  ],
};

/** They may fire at any open cell, so every game of their two ships is played. */
const FREE_PLAYERS: readonly Player[] = [{ ship: ['A1', 'A2'] }, { ship: ['A2', 'B2'] }];

/** The first shot wins, which leaves the states to discovery. */
export const BRIEF_PLAYER: Player = { ship: ['A1'], plans: [['A1']] };

function nameOf(index: number): string {
  return 'ABC'.charAt(index);
}

function gameOf(players: readonly Player[]): string {
  return [...new Set(players)]
    .map(
      ({ ship, plans }) =>
        `ship ${ship.join(' ')}, firing ${plans?.map((plan) => plan.join(' ')).join(' or ') ?? 'anywhere'}`,
    )
    .join('; ');
}

export function refereedModel(
  machines: Machines,
  players: readonly Player[],
  faults: Faults,
): Model {
  const clients = players.map((player, index): Host => ({
    name: nameOf(index),
    program: miniClient(machines, player),
    newWitnesses: () => [new MiniWitness()],
  }));
  const program = referee(machines);
  return {
    name: 'The referee and two clients',
    game: gameOf(players),
    hosts: [
      { name: REFEREE.host, program, newWitnesses: () => [new RefereeWitness()] },
      ...clients,
    ],
    faults,
    timing: 'free',
    violationIn: refereedViolation,
    goals: [REFEREED_END, PLAYED_OUT],
  };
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
      newWitnesses: () => [new ClassicWitness(player.ship)],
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

/** The slowest come first, so that the cores finish together. */
export function allModels(machines: Machines): Model[] {
  const three = [BRIEF_PLAYER, BRIEF_PLAYER, BRIEF_PLAYER];
  return [
    refereedModel(machines, MINI_PLAYERS, { losses: 0, cuts: 1, races: 2 }),
    // With three, two faults in one run make millions of states.
    classicModel(machines, three, { ...NO_FAULTS, races: 1 }),
    classicModel(machines, three, { ...NO_FAULTS, losses: 1 }),
    classicModel(machines, [CLASSIC_PLAYER, CLASSIC_PLAYER], {
      losses: 1,
      cuts: 1,
      races: Infinity,
    }),
    { ...classicModel(machines, FREE_PLAYERS, NO_FAULTS), timing: 'punctual' },
    refereedModel(machines, FREE_PLAYERS, NO_FAULTS),
    tieModel(machines),
    tieModel(machines, true),
  ];
}
