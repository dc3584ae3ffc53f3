import { seededRandom } from '../game/random.js';
import { peerMachine } from '../machines/classic/machine.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import { matchMachine } from '../machines/referee/match.js';
import { simulateClassic } from './classic.js';
import { fuzzParsers } from './fuzz.js';
import { simulateMini } from './mini.js';
import { World } from './world.js';

/** The machines under test. A test swaps one for a faulty copy, to show that the fault is found. */
export interface Subjects {
  readonly classic?: typeof peerMachine;
  readonly lobby?: typeof lobbyMachine;
  readonly match?: typeof matchMachine;
}

export interface Outcome {
  readonly failures: string[];
  /** Classic games that were played to a win, and those of them with the full fleet. */
  readonly games: number;
  readonly fullGames: number;
}

/** Even seeds are classic, odd ones refereed. */
function runSeed(seed: number, subjects: Subjects): World {
  const world = new World(seededRandom(seed));
  try {
    if (seed % 2 === 0) simulateClassic(world, subjects.classic ?? peerMachine);
    else simulateMini(world, { lobby: lobbyMachine, match: matchMachine, ...subjects });
    if (!world.violation) fuzzParsers(world);
  } catch (error) {
    world.expect(false, `nothing throws: ${String(error)}`);
  }
  return world;
}

export function simulateSeeds(first: number, count: number, subjects: Subjects = {}): Outcome {
  const failures: string[] = [];
  const games: boolean[] = [];
  for (let seed = first; seed < first + count; seed++) {
    const world = runSeed(seed, subjects);
    games.push(...world.games);
    if (!world.violation) continue;
    failures.push(
      `Seed ${seed} broke "${world.violation}". Replay: npm run simulate -- --seed ${seed}`,
    );
  }
  return { failures, games: games.length, fullGames: games.filter(Boolean).length };
}
