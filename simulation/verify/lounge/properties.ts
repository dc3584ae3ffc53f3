// The properties that compare a lounge with its people. Those of its wire alone are in witness.ts.
import { matchesState } from 'xstate';
import { required } from '../../../game/result.js';
import type { Beliefs, LocalState } from '../local-state.js';
import { isIn, unexcusedFailure } from '../properties.js';
import type { Goal } from '../search.js';
import { ONE_GAME } from '../witnesses.js';
import { localAt, SIDES, type World } from '../world.js';

const AGREEMENT = 'when nothing is in flight, each person knows how things stand';
const NO_WAIT = 'no challenge leaves anyone waiting for ever';
const IN_PLAY = ['CollectingBoards', 'Relaying'];

function gamesAt({ values }: LocalState): number {
  return values.filter((value) => IN_PLAY.some((state) => matchesState(state, value))).length;
}

/** Whether this person and the referee have each read all that the other has written. */
function isUpToDate({ links }: World, host: number): boolean {
  return links
    .filter(({ caller }) => caller.host === host)
    .every(
      (link) =>
        link.health === 'sound' &&
        SIDES.every((side) => link[side].phase === 'open' && link[side].inbox.length === 0),
    );
}

function shareOf(name: string, { challenges, seeker, seats }: Beliefs): string {
  const own = challenges.filter((pair) => pair.includes(name));
  return [own.sort().join(' '), seeker, seats[name]].join(';');
}

function hasChallenged(name: string, beliefs: Beliefs | undefined): boolean {
  return beliefs?.challenges.some(([challenger]) => challenger === name) ?? false;
}

function agrees(person: LocalState, lounge: Beliefs): boolean {
  const { beliefs, host } = person;
  if (!beliefs) return true;
  const isWaiting = hasChallenged(host.name, lounge) || lounge.seeker === host.name;
  return (
    shareOf(host.name, beliefs) === shareOf(host.name, lounge) &&
    isIn(person, 'Online.Inside.Waiting') === isWaiting
  );
}

export function loungeViolation(world: World): string | undefined {
  const referee = localAt(world, 0);
  // Two games need four people, and there are three.
  if (gamesAt(referee) > 1) return ONE_GAME;
  if (referee.testimony.omission) return referee.testimony.omission;
  for (const [host, person] of world.locals.entries()) {
    if (host > 0 && isUpToDate(world, host) && !agrees(person, required(referee.beliefs)))
      return AGREEMENT;
  }
  return unexcusedFailure(world.locals, world);
}

/** Neither this person nor the lounge has a challenge of theirs, and they are free or in a game. */
export function waitEnds(host: number): Goal {
  return {
    name: NO_WAIT,
    applies: () => true,
    isMet(world) {
      const {
        beliefs,
        isDone,
        host: { name },
      } = localAt(world, host);
      if (hasChallenged(name, localAt(world, 0).beliefs)) return false;
      return (
        isDone ||
        (beliefs !== undefined && isUpToDate(world, host) && !hasChallenged(name, beliefs))
      );
    },
  };
}
